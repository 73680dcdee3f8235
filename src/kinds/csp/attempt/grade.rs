//! `grade`: a verdict on a student's assignment.

use super::shaped::{Values, broken, read_assignment, unassigned};
use super::text;
use crate::engines::csp as engine;
use crate::eval::{Answer, Argument, Cx, Result};
use crate::kinds::csp::puzzle::Puzzle;
use crate::kinds::csp::scene::given_numbers;
use crate::kinds::csp::show;
use crate::kinds::grade::{self, Grade, Verdict};
use crate::outcome::{clip, some_of};

/// A reason names at most so many constraints, or variables.
const MAX_NAMED: usize = 4;

pub fn grade(puzzle: &Puzzle, answer: &Argument, cx: &Cx) -> Result<Answer> {
    puzzle.needs_constraints("grade")?;
    let is_solvable = || match puzzle.objective {
        Some(_) => Ok(puzzle.best(&cx.budget)?.is_some()),
        None => Ok(puzzle.is_satisfiable(&cx.budget)?),
    };
    grade::grade(answer, || judge(puzzle, answer, cx), is_solvable)
}

fn judge(puzzle: &Puzzle, answer: &Argument, cx: &Cx) -> Result<Grade> {
    let read = match read_assignment(puzzle, answer, cx) {
        Ok(values) => Ok(values),
        Err(_) => text::read(puzzle, &cx.display(&answer.value), cx)?,
    };
    let mut values = match read {
        Ok(values) => values,
        Err(grade) => return Ok(grade),
    };
    for (x, number) in given_numbers(puzzle) {
        values[x.index()].get_or_insert(number);
    }
    let faults = faults(puzzle, &values, cx)?;
    if !faults.is_empty() {
        return Ok(Verdict::Wrong.because(faults.join(" ")));
    }
    let meets = "It meets every constraint";
    if puzzle.objective.is_none() {
        return Ok(Verdict::Best.because(format!("{meets}.")));
    }
    let own = puzzle.with_model(|model| engine::objective_with(model, &values, &cx.budget))?;
    Ok(match own.zip(puzzle.best(&cx.budget)?) {
        None => Verdict::Wrong.because("With these values the objective is undefined."),
        Some((own, best)) if own == best.0 => {
            Verdict::Best.because(format!("{meets}, and reaches {own}, the best possible."))
        }
        Some((own, (best, _))) => {
            Verdict::Valid.because(format!("{meets} and reaches {own}, but {best} is possible."))
        }
    })
}

/// A sentence for what the values break, and one for what they leave open.
fn faults(puzzle: &Puzzle, values: &Values, cx: &Cx) -> Result<Vec<String>> {
    let named = |at: usize| {
        let constraint = &puzzle.constraints.all[at];
        let scope = puzzle.as_written(|model| model.terms.scope(constraint.term));
        let given = scope.iter().filter(|_| scope.len() <= MAX_NAMED).filter_map(|&x| {
            let value = show::value(puzzle, x, values[x.index()]?, cx);
            Some(format!("{} = {value}", puzzle.name_of(x)))
        });
        let (name, given) = (clip(constraint.name(cx), 100), given.collect::<Vec<_>>().join(", "));
        if given.is_empty() {
            format!("“{name}”")
        } else {
            format!("“{name}” with {given}")
        }
    };
    let broken = some_of(broken(puzzle, values, cx)?.into_iter().map(named), MAX_NAMED, "and");
    let open: Vec<_> = unassigned(puzzle, values).collect();
    let open = some_of(open.into_iter().map(|x| puzzle.name_of(x)), MAX_NAMED, "and");
    let sentences = [("It breaks", broken), ("It gives no value to", open)].into_iter();
    Ok(sentences.filter(|it| !it.1.is_empty()).map(|(lead, it)| format!("{lead} {it}.")).collect())
}
