//! Moves as a spec writes them: reading and playing them.

use super::legend::Legend;
use super::notation::{read_text, unknown};
use crate::engines::space::Halt;
use crate::eval::{Argument, Cx, Result, Value};
use crate::outcome::{Locate, SpaceError, Span, some_of};
use crate::search::{Problem, Route, Successors, Word};

/// Moves that were played up to the first that is not legal.
pub struct Played {
    pub route: Route,
    /// That move's name, and where it is written.
    pub illegal: Option<(Value, Span)>,
}

pub fn play(
    problem: &mut impl Problem<Halt = Halt>,
    legend: &Legend,
    start: &[Word],
    given: &Argument,
    cx: &Cx,
) -> Result<Played> {
    play_names(problem, legend, start, &read(legend, given, cx)?, cx)
}

pub fn play_names(
    problem: &mut impl Problem<Halt = Halt>,
    legend: &Legend,
    start: &[Word],
    names: &[(usize, Span)],
    cx: &Cx,
) -> Result<Played> {
    let (mut route, mut next) = (Route::at(start), Successors::default());
    for &(name, span) in names {
        cx.budget.check()?;
        next.list(problem, route.end()).map_err(|halt| legend.explain(halt, cx))?;
        match next.iter().find(|it| legend.moves[it.1 as usize].name as usize == name) {
            Some(found) => route.push(found),
            None => return Ok(Played { route, illegal: Some((legend.names[name].clone(), span)) }),
        }
    }
    Ok(Played { route, illegal: None })
}

pub fn play_legally(
    problem: &mut impl Problem<Halt = Halt>,
    legend: &Legend,
    start: &[Word],
    given: &Argument,
    cx: &Cx,
) -> Result<Route> {
    let Played { route, illegal } = play(problem, legend, start, given, cx)?;
    let Some((name, span)) = illegal else { return Ok(route) };
    let error = SpaceError::Illegal { number: route.moves.len() + 1, name: cx.brief(&name) };
    let legal = legal(problem, legend, route.end(), cx)?;
    let help = match some_of(legal.iter().map(|&label| cx.brief(&legend.name(label))), 8, "or") {
        names if names.is_empty() => "no move can be played there".to_owned(),
        names => format!("there, play {names}"),
    };
    Err(legend.showing(error.at(span).help(help), route.end(), cx))
}

/// The labels of a state's moves.
pub fn legal(
    problem: &mut impl Problem<Halt = Halt>,
    legend: &Legend,
    state: &[Word],
    cx: &Cx,
) -> Result<Vec<u32>> {
    let mut next = Successors::default();
    next.list(problem, state).map_err(|halt| legend.explain(halt, cx))?;
    Ok(next.iter().map(|it| it.1).collect())
}

/// Each move's place among the names, and where it is written.
pub fn read(legend: &Legend, given: &Argument, cx: &Cx) -> Result<Vec<(usize, Span)>> {
    let value = given.constant()?;
    let is_list = value.as_slice().is_some() && !value.is_tuple();
    let known = |value: &Value| legend.names.get_index_of(value);
    let items = match (known(value), value.as_slice()) {
        // A list equals a tuple of the same items, but is still a list of moves.
        (Some(name), _) if !is_list || !legend.names[name].is_tuple() => {
            return Ok(vec![(name, given.span)]);
        }
        (_, Some(_)) if is_list || !legend.names.iter().any(Value::is_tuple) => given.parts(cx)?,
        _ if let Some(text) = value.as_str() => {
            let names = read_text(legend, text, cx).map_err(|error| error.or_at(given.span))?;
            return Ok(names.into_iter().map(|name| (name, given.span)).collect());
        }
        _ if value.is_none() => return Err(given.mismatch("a list of moves", cx)),
        _ => return Err(unknown(legend, value, cx).or_at(given.span)),
    };
    let name = |item: &Argument| {
        let name =
            known(&item.value).ok_or_else(|| unknown(legend, &item.value, cx).or_at(item.span))?;
        Ok((name, item.span))
    };
    items.iter().map(name).collect()
}
