//! A step of the solving path, in the puzzle's own terms.

use super::puzzle::Puzzle;
use crate::engines::csp::path::{Step, Technique};
use crate::eval::{Cx, Value};
use crate::model::{IntSet, VarId};
use crate::outcome::{series, some_of};

const MOST_LISTED: usize = 8;

/// A constraint's name, or past those, the objective's.
pub fn reason_name<'a>(puzzle: &'a Puzzle, at: usize, cx: &Cx) -> &'a str {
    puzzle.constraints.all.get(at).map_or("the optimum", |it| it.name(cx))
}

/// The name of a variable's array, and its cell, as `(3, 4)`, or its edge, as `(3, 4)-(3, 5)`.
fn place(puzzle: &Puzzle, x: VarId, cx: &Cx) -> Option<String> {
    let array = puzzle.variables.array_of(x);
    let at = x.index() - array.ids.start as usize;
    let key = match &array.dimensions[..] {
        [only] => only.keys[at].clone(),
        [rows, cols] => Value::tuple([
            rows.keys[at / cols.keys.len()].clone(),
            cols.keys[at % cols.keys.len()].clone(),
        ]),
        _ => return None,
    };
    match key.as_slice()? {
        [from, to] if from.as_pair().and(to.as_pair()).is_some() => {
            Some(format!("{}–{}", cx.print(from), cx.print(to)))
        }
        _ => key.as_pair().map(|_| cx.print(&key)),
    }
}

/// A cell of the only grid needs no name.
fn subject(puzzle: &Puzzle, x: VarId, cx: &Cx) -> String {
    let is_alone = puzzle.variables.visible().count() == 1;
    place(puzzle, x, cx).filter(|_| is_alone).unwrap_or_else(|| puzzle.name_of(x))
}

fn values(puzzle: &Puzzle, x: VarId, numbers: &IntSet, cx: &Cx) -> String {
    if numbers.len() > MOST_LISTED as u64 {
        return format!("in {}", cx.brief(&puzzle.variables.decode_all(x, numbers)));
    }
    series(numbers.iter().map(|it| cx.display(&puzzle.variables.decode(x, it))), "or")
}

/// The same conclusion about some variables, such as "no star at (1, 2) or (1, 3)".
fn conclusion(
    puzzle: &Puzzle,
    vars: &[VarId],
    (is_left, numbers): &(bool, IntSet),
    cx: &Cx,
) -> String {
    let (x, name) = (vars[0], &puzzle.variables.array_of(vars[0]).name);
    let verb = if vars.len() == 1 { "is" } else { "are" };
    let places: Option<Vec<String>> = vars.iter().map(|&x| place(puzzle, x, cx)).collect();
    if let Some((Value::Bool(truth), places)) =
        numbers.min().map(|it| puzzle.variables.decode(x, it)).zip(places)
    {
        let places = |joint| some_of(places.into_iter(), MOST_LISTED, joint);
        return match (name.ends_with("ed"), truth) {
            (true, true) => format!("{} {verb} {name}", places("and")),
            (true, false) => format!("{} {verb} not {name}", places("and")),
            (false, true) => format!("{name} at {}", places("and")),
            (false, false) => format!("no {name} at {}", places("or")),
        };
    }
    let subjects = some_of(vars.iter().map(|&x| subject(puzzle, x, cx)), MOST_LISTED, "and");
    format!(
        "{subjects} {verb} {}{}",
        if *is_left { "" } else { "not " },
        values(puzzle, x, numbers, cx)
    )
}

/// `domains` are those before the step.
pub fn sentence(puzzle: &Puzzle, step: &Step, domains: &[IntSet], cx: &Cx) -> String {
    if let (Technique::HiddenSingle, [(x, left)]) = (step.technique, &step.narrowed[..]) {
        let value = values(puzzle, *x, left, cx);
        let article = match value.parse::<u32>() {
            Ok(8 | 11 | 18 | 80..=89) => "an ",
            Ok(_) => "a ",
            Err(_) => "",
        };
        return format!(
            "{} has one place left for {article}{value}: {}.",
            reason_name(puzzle, step.because[0], cx),
            subject(puzzle, *x, cx)
        );
    }
    // Each is said by the values that are left or by those that go, whichever are fewer.
    let mut alike = indexmap::IndexMap::<_, Vec<VarId>>::new();
    for (x, left) in &step.narrowed {
        let gone = domains[x.index()].difference(left);
        let said = if left.len() == 1 || left.len() < gone.len() {
            (true, left.clone())
        } else {
            (false, gone)
        };
        alike.entry((puzzle.variables.array_of(*x).ids.start, said)).or_default().push(*x);
    }
    alike.sort_by(|a, _, b, _| (b.1.0 && b.1.1.len() == 1).cmp(&(a.1.0 && a.1.1.len() == 1)));
    let mut conclusions: Vec<String> = alike
        .iter()
        .take(MOST_LISTED)
        .map(|(key, vars)| conclusion(puzzle, vars, &key.1, cx))
        .collect();
    conclusions.extend((alike.len() > MOST_LISTED).then(|| "and more".to_owned()));
    let reasons = step.because.iter().map(|&at| format!("“{}”", reason_name(puzzle, at, cx)));
    format!("By {}: {}.", some_of(reasons, MOST_LISTED, "and"), conclusions.join("; "))
}
