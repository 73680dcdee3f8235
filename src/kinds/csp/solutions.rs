//! The answers about solutions, and the evidence for an `expect` that they failed.

use std::rc::Rc;

use super::puzzle::Puzzle;
use super::variables::Array;
use super::{conflicts, show};
use crate::engines::csp::{self as engine, Assignment, Model, Solver};
use crate::eval::{Answer, Cx, Detail, MAX_ITEMS, Result, Value};
use crate::model::{Undecided, VarId};
use crate::outcome::{CspError, Diagnostic, Exhibit, count, grouped};

/// What one item of a solution takes, as a number and then as a value.
const BYTES_PER_ITEM: usize = 96;
/// About how many values, in a list of solutions, a person would still read.
const VALUES_SHOWN: usize = 2_000;

pub fn satisfiable(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let answer = Answer::new(puzzle.is_satisfiable(&cx.budget)?);
    let puzzle = Rc::clone(puzzle);
    Ok(answer.evidenced(move |diagnostic, cx| {
        match puzzle.feasible(&cx.budget)? {
            Some(one) => add_solution(diagnostic, "This meets every constraint:", &puzzle, one, cx),
            None => conflicts::point_at_conflict(&puzzle, diagnostic, cx),
        }
        Ok(())
    }))
}

fn add_solution(to: &mut Diagnostic, note: &str, puzzle: &Puzzle, one: &Assignment, cx: &Cx) {
    to.notes.push(note.to_owned());
    to.exhibits.push(show::solutions(puzzle, &[one], Vec::new(), cx));
}

/// Shows a conflict, the one solution, or two solutions.
pub fn evidenced(answer: Answer, puzzle: &Rc<Puzzle>) -> Answer {
    let puzzle = Rc::clone(puzzle);
    answer.evidenced(move |diagnostic, cx| {
        match puzzle.first_two(&cx.budget)? {
            [] => conflicts::point_at_conflict(&puzzle, diagnostic, cx),
            [one] => add_solution(diagnostic, "There is exactly one solution:", &puzzle, one, cx),
            [first, second, ..] => {
                diagnostic.notes.push("There is more than one solution. Here are two:".to_owned());
                diagnostic.exhibits.push(show::two_solutions(&puzzle, [first, second], cx));
            }
        }
        Ok(())
    })
}

/// For an answer that is `none` or empty just because there is no solution.
pub fn evidenced_if_unsatisfiable(
    answer: Answer,
    satisfiable: bool,
    puzzle: &Rc<Puzzle>,
) -> Answer {
    if satisfiable {
        return answer;
    }
    let sentence = |_: &mut Cx| Ok(vec![Exhibit::Lines(vec!["There is no solution.".to_owned()])]);
    evidenced(answer.none_because("the puzzle has no solution").shown(sentence), puzzle)
}

pub fn unique(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let answer = evidenced(Answer::new(puzzle.is_unique(&cx.budget)?), puzzle);
    let puzzle = Rc::clone(puzzle);
    Ok(answer.shown(move |cx| match puzzle.first_two(&cx.budget)? {
        [one, other] if cx.host.detail() == Detail::Pictures => {
            let verdict = "false: there is more than one solution. Here are two:".to_owned();
            Ok(vec![Exhibit::Lines(vec![verdict]), show::two_solutions(&puzzle, [one, other], cx)])
        }
        _ => Ok(Vec::new()),
    }))
}

pub fn solution_count(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let count = match puzzle.if_fewer_than_two(&cx.budget)? {
        Some(found) => found.len() as u128,
        None => puzzle.with_solutions(&cx.budget, |model| Solver::new(&cx.budget).count(model))?,
    };
    let count = i64::try_from(count).map_err(|_| {
        let exact =
            if count == u128::MAX { format!("at least {count}") } else { count.to_string() };
        Diagnostic::from(CspError::CountOverflow).note(format!("There are {exact} solutions."))
    })?;
    Ok(evidenced(Answer::new(count), puzzle))
}

pub fn optimum(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    if puzzle.objective.is_none() {
        return Err(CspError::NoObjective.into());
    }
    let Some((optimum, solution)) = puzzle.best(&cx.budget)?.cloned() else {
        return Ok(evidenced_if_unsatisfiable(Answer::new(Value::None), false, puzzle));
    };
    let puzzle = Rc::clone(puzzle);
    Ok(Answer::new(optimum).evidenced(move |diagnostic, cx| {
        diagnostic.notes.push(format!("This solution reaches {optimum}, and none does better:"));
        diagnostic.exhibits.push(show::solutions(&puzzle, &[&solution], Vec::new(), cx));
        Ok(())
    }))
}

pub fn solution(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let Some(solution) = puzzle.solution(&cx.budget)?.cloned().map(Rc::new) else {
        return Ok(evidenced_if_unsatisfiable(Answer::new(Value::None), false, puzzle));
    };
    let answer = Answer::new(puzzle.variables.guard(puzzle.variables.solution(&solution)));
    let (shown, compared) = ((Rc::clone(puzzle), Rc::clone(&solution)), Rc::clone(puzzle));
    Ok(answer
        .shown(move |cx| {
            let (puzzle, solution) = &shown;
            let is_printed = cx.host.detail() == Detail::Pictures && !puzzle.layers.is_empty();
            let has_several = is_printed
                && matches!(puzzle.first_two(&cx.budget.limited(show::PICTURE_NODES)), Ok([_, _]));
            let caption = has_several.then(|| show::ONE_OF_SEVERAL.to_owned());
            Ok(vec![show::solutions(puzzle, &[solution], Vec::from_iter(caption), cx)])
        })
        .one_of_several(move |keys, cx| part_can_differ(&compared, &solution, keys, cx)))
}

/// Whether some other solution differs from this one in the part that `keys` lead to.
fn part_can_differ(puzzle: &Puzzle, solution: &[i64], keys: &[Value], cx: &Cx) -> Result<bool> {
    let budget = &cx.budget;
    let [first, second] = puzzle.first_two(budget)? else { return Ok(false) };
    let name = keys.first().and_then(Value::as_str);
    let array = puzzle.variables.visible().find(|array| Some(array.name.as_str()) == name);
    let Some(array) = array else { return Ok(true) };
    let part: Vec<VarId> = array.part(&keys[1..]).map(VarId).collect();
    if part.iter().any(|x| first[x.index()] != second[x.index()]) {
        return Ok(true);
    }
    Ok(puzzle.with_solutions(budget, |model| engine::can_differ(model, solution, &part, budget))?)
}

pub fn solutions(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let (mut first, mut values) = (all_solutions(puzzle, cx)?, Vec::new());
    for assignment in &first {
        cx.budget.check()?;
        values.push(puzzle.variables.solution(assignment));
    }
    let (value, total, shown) = (Value::set(values), first.len(), Rc::clone(puzzle));
    let visible: Vec<VarId> = puzzle.variables.visible().flat_map(Array::variables).collect();
    first.sort_unstable_by(|a, b| {
        visible.iter().map(|x| a[x.index()]).cmp(visible.iter().map(|x| b[x.index()]))
    });
    first.truncate((VALUES_SHOWN / visible.len().max(1)).clamp(2, 100));
    let answer = Answer::new(value).shown(move |cx| {
        let mut caption = count(grouped(total as u64), "solution");
        if first.len() < total {
            caption = format!("{caption}, of which the first {} are shown", first.len());
        }
        caption.push('.');
        Ok(vec![show::solutions(&shown, &first.iter().collect::<Vec<_>>(), vec![caption], cx)])
    });
    Ok(evidenced_if_unsatisfiable(answer, total > 0, puzzle))
}

fn all_solutions(puzzle: &Puzzle, cx: &Cx) -> Result<Vec<Assignment>> {
    let Some(one) = puzzle.solution(&cx.budget)? else { return Ok(Vec::new()) };
    let weight = puzzle.variables.solution(one).weight();
    let most = (MAX_ITEMS / weight) as usize;
    let bytes_each = weight as usize * BYTES_PER_ITEM + size_of_val(one.as_slice());
    let limit = most.min(cx.budget.memory_left() / bytes_each) + 1;
    let search = |model: Model| Solver::new(&cx.budget).first_solutions(model, limit);
    let found = puzzle.with_solutions(&cx.budget, search)?;
    if found.len() > most {
        return Err(CspError::TooManySolutions { most }.into());
    }
    if found.len() == limit { Err(Undecided::Memory.into()) } else { Ok(found) }
}

pub fn possible(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let sets = puzzle.with_solutions(&cx.budget, |model| engine::possible(model, &cx.budget))?;
    let satisfiable = sets.iter().any(|it| !it.is_empty()) || puzzle.is_satisfiable(&cx.budget)?;
    Ok(evidenced_if_unsatisfiable(show::sets(puzzle, sets, false), satisfiable, puzzle))
}
