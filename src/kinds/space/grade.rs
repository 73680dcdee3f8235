//! `grade`: a verdict on a student's moves.

use std::rc::Rc;

use super::legend::Legend;
use super::moves::{Played, legal, play_names, read};
use super::puzzle::Space;
use crate::engines::space::Halt;
use crate::eval::{Answer, Argument, Call, Cx, Result};
use crate::kinds::grade::{self, Grade, Verdict, tidy_moves};
use crate::outcome::{Severity, count, grouped, some_of};
use crate::search::{Problem, Route, Word};

pub fn grade(space: &Rc<Space>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    space.needs_goal(call.span)?;
    let is_solvable = || Ok(space.cheapest(call.span, cx)?.is_ok());
    grade::grade(&call[0], || judge(space, call, cx), is_solvable)
}

fn judge(space: &Space, call: &Call, cx: &Cx) -> Result<Grade> {
    let (legend, start) = (space.legend(), &space.start);
    let (route, is_goal) = space.walk(None, cx, |walker, _| {
        Ok(attempt(walker, legend, start, &call[0], cx).map(|route| {
            let is_goal = route.as_ref().is_ok_and(|route| walker.is_goal(route.end()));
            (route, is_goal)
        }))
    })??;
    let route = match route {
        Ok(route) => route,
        Err(grade) => return Ok(grade),
    };
    let moves = count(grouped(route.moves.len() as u64), "move");
    if !is_goal {
        let state = legend.described(route.end(), cx);
        return Ok(
            Verdict::Wrong.because(format!("After {moves} the state is {state}, not a goal."))
        );
    }
    let least = space.cheapest(call.span, cx)?.as_ref().map_or(0, |best| best.cost);
    let is_counted = route.cost == route.moves.len() as i64 && space.shared.rules.has_one_cost();
    let price =
        if is_counted { format!("in {moves}") } else { format!("at a cost of {}", route.cost) };
    Ok(if route.cost == least {
        Verdict::Best.because(format!("It reaches a goal {price}, the least possible."))
    } else {
        Verdict::Valid.because(format!("It reaches a goal {price}, but {least} will do."))
    })
}

/// The route that an answer takes, or else its grade.
pub fn attempt(
    problem: &mut impl Problem<Halt = Halt>,
    legend: &Legend,
    start: &[Word],
    answer: &Argument,
    cx: &Cx,
) -> Result<std::result::Result<Route, Grade>> {
    let (tidied, first) = (tidy_moves(&cx.display(&answer.value)), legend.state(start));
    let reread = |text: &str| read(legend, &Argument::new(text.into(), answer.span), cx);
    // A route on a map is often written from the town where it starts.
    let onward = first.as_str().and_then(|town| {
        let (head, rest) = tidied.split_at_checked(town.len())?;
        (head.eq_ignore_ascii_case(town) && rest.starts_with(' ')).then_some(rest)
    });
    let names = read(legend, answer, cx).or_else(|_| reread(&tidied));
    let names = match names.or_else(|error| onward.map_or(Err(error), reread)) {
        Err(error) if error.severity == Severity::Undecided => return Err(error),
        Ok(names) if !names.is_empty() || problem.is_goal(start) => names,
        _ => {
            let known = some_of(legend.names.iter().map(|name| cx.brief(name)), 12, "and");
            let reason = format!("Cannot read {}. The moves are {known}.", cx.brief(&answer.value));
            return Ok(Err(Verdict::Unreadable.because(reason)));
        }
    };
    let mut played = play_names(problem, legend, start, &names, cx)?;
    if played.route.moves.is_empty()
        && played
            .illegal
            .as_ref()
            .is_some_and(|(name, _)| first.as_str().is_some() && *name == first)
    {
        played = play_names(problem, legend, start, &names[1..], cx)?;
    }
    let Played { route, illegal: Some((name, _)) } = played else { return Ok(Ok(played.route)) };
    let choices = legal(problem, legend, route.end(), cx)?;
    let choices = match some_of(choices.iter().map(|&it| cx.brief(&legend.name(it))), 8, "or") {
        names if names.is_empty() => "No move can be played there.".to_owned(),
        names => format!("There one can play {names}."),
    };
    let (number, name) = (route.moves.len() + 1, cx.brief(&name));
    let state = legend.described(route.end(), cx);
    let reason = format!("Move {number}, {name}, is not legal in the state {state}. {choices}");
    Ok(Err(Verdict::Wrong.because(reason)))
}
