//! `deductions`, `hint` and `difficulty`.

use std::rc::Rc;

use super::constraint::Constraint;
use super::names::Names;
use super::path_frames::frames;
use super::puzzle::{Path, Puzzle};
use super::sentences::{reason_name, sentence};
use super::solutions;
use crate::engines::csp::path::{self as engine, Step};
use crate::engines::csp::{Model, possible};
use crate::eval::{Answer, Cx, Detail, Result, Value};
use crate::kinds::once;
use crate::model::{Comparison, Decided, IntSet, Node, TermId, Terms, Variable};
use crate::outcome::Exhibit;
use crate::outcome::constraints::{Assignments, SolvingPath};

/// Whether a constraint only says what is known from the start: it is a given, or what is assumed of
/// single variables, or values that a genre's rule reads off the diagram.
fn is_known(constraint: &Constraint, term: TermId, terms: &Terms) -> bool {
    let is_entry = constraint.is_given || constraint.is_assumed;
    let is_plain = |(term, truth): &(TermId, bool)| match *terms.node(*term) {
        Node::Compare(Comparison::Eq, a, b) => {
            *truth && matches!((terms.node(a), terms.node(b)), (Node::Var(_), Node::Const(_)))
        }
        ref node => matches!(node, Node::Var(_)),
    };
    let is_unary = |part: &(TermId, bool)| matches!(terms.scope(part.0)[..], [x] if !terms.variables()[x.index()].hidden);
    (is_entry || constraint.used_at.is_some())
        && terms.conjuncts(&[term]).iter().all(|it| (is_entry || is_plain(it)) && is_unary(it))
}

/// The path as far as `goes_on` allows; `None` if there is no solution.
pub fn find(puzzle: &Puzzle, goes_on: impl FnMut(&Step) -> bool, cx: &Cx) -> Decided<Option<Path>> {
    let (budget, solutions) = (&cx.budget, puzzle.first_two(&cx.budget)?);
    let Some(first) = solutions.first() else { return Ok(None) };
    puzzle.with_solutions(budget, |model| {
        let variables = model.terms.variables();
        let only = |(&value, x): (_, &Variable)| {
            if x.hidden { IntSet::default() } else { IntSet::range(value, value) }
        };
        let end = if solutions.len() == 1 {
            first.iter().zip(variables).map(only).collect()
        } else {
            possible(model, budget)?
        };
        let is_start = |at: &usize| {
            let constraint = puzzle.constraints.all.get(*at);
            constraint.is_some_and(|it| is_known(it, model.constraints[*at], model.terms))
        };
        let (known, reasons): (Vec<_>, Vec<_>) = (0..model.constraints.len()).partition(is_start);
        let at_positions = |positions: &[usize]| {
            positions.iter().map(|&at| model.constraints[at]).collect::<Vec<_>>()
        };
        let start = engine::start(Model { constraints: &at_positions(&known), ..model }, budget)?;
        let mut steps = engine::solving_path(
            Model { constraints: &at_positions(&reasons), ..model },
            &start,
            &end,
            goes_on,
            budget,
        )?;
        steps.iter_mut().flat_map(|step| &mut step.because).for_each(|at| *at = reasons[*at]);
        Ok(Some(Path { start, steps }))
    })
}

fn whole(puzzle: &Puzzle, cx: &Cx) -> Result<Option<Rc<Path>>> {
    puzzle.needs_variables()?;
    Ok(once(&puzzle.path, || find(puzzle, |_| true, cx).map(|it| it.map(Rc::new)))?.clone())
}

/// Each step's sentence, and its value.
fn describe(puzzle: &Puzzle, path: &Path, cx: &Cx) -> Result<Vec<(String, Value)>> {
    let all = 0..puzzle.constraints.all.len() + usize::from(puzzle.objective.is_some());
    let (variables, reasons) = (
        puzzle.variable_names(),
        Names::new("constraint", all.map(|at| reason_name(puzzle, at, cx))),
    );
    let (mut domains, mut described) = (path.start.clone(), Vec::new());
    for step in &path.steps {
        cx.budget.check()?;
        let text = sentence(puzzle, step, &domains, cx);
        let (mut places, mut removes) = (Vec::new(), Vec::new());
        for (x, left) in &step.narrowed {
            let (name, before) = (
                variables.value(puzzle.name_of(*x)),
                std::mem::replace(&mut domains[x.index()], left.clone()),
            );
            match left.min().filter(|_| left.len() == 1) {
                Some(value) => places.push((name, puzzle.variables.decode(*x, value))),
                None => {
                    removes.push((name, puzzle.variables.decode_all(*x, &before.difference(left))));
                }
            }
        }
        let because =
            Value::set(step.because.iter().map(|&at| reasons.value(reason_name(puzzle, at, cx))));
        let fields = [
            ("places", variables.guard(Value::map(places))),
            ("removes", variables.guard(Value::map(removes))),
            ("because", reasons.guard(because)),
            ("text", text.as_str().into()),
        ];
        described.push((text, Value::map(fields)));
    }
    Ok(described)
}

fn unsolvable(puzzle: &Rc<Puzzle>) -> Answer {
    solutions::evidenced_if_unsatisfiable(Answer::new(Value::None), false, puzzle)
}

pub fn deductions(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let Some(path) = whole(puzzle, cx)? else { return Ok(unsolvable(puzzle)) };
    let (texts, values): (Vec<_>, Vec<_>) = describe(puzzle, &path, cx)?.into_iter().unzip();
    let puzzle = Rc::clone(puzzle);
    Ok(Answer::new(Value::list(values)).shown(move |cx| {
        if texts.is_empty() {
            return Ok(vec![Exhibit::Lines(vec![
                "Nothing more follows from the clues.".to_owned(),
            ])]);
        }
        let frames = if cx.host.detail() == Detail::Pictures {
            frames(&puzzle, &path, cx)
        } else {
            Vec::new()
        };
        Ok(vec![Exhibit::SolvingPath(SolvingPath { steps: texts.clone(), frames })])
    }))
}

pub fn hint(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let Some(path) = find(puzzle, |_| false, cx)? else { return Ok(unsolvable(puzzle)) };
    let Some((text, value)) = describe(puzzle, &path, cx)?.pop() else {
        return Ok(Answer::new(Value::None).none_because("nothing more follows from the clues"));
    };
    let puzzle = Rc::clone(puzzle);
    Ok(Answer::new(value).shown(move |cx| {
        // A solver who keeps no pencil marks wants to know which cell can be filled.
        let places = |step: &Step| step.narrowed.iter().any(|it| it.1.len() == 1);
        let mut lines = vec![text.clone()];
        if !places(&path.steps[0])
            && let Ok(Some(longer)) = find(&puzzle, |step| !places(step), cx)
            && longer.steps.last().is_some_and(places)
        {
            let last = describe(&puzzle, &longer, cx)?.pop().map(|it| it.0).unwrap_or_default();
            lines.push(format!(
                "Step {} is the first to fill in a value. {last}",
                longer.steps.len()
            ));
        }
        let picture = (cx.host.detail() == Detail::Pictures).then(|| {
            let shown = frames(&puzzle, &path, cx).split_off(1);
            Exhibit::Assignments(Assignments { shown, ..Assignments::default() })
        });
        Ok([Exhibit::Lines(lines)].into_iter().chain(picture).collect())
    }))
}

pub fn difficulty(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let path = if puzzle.is_unique(&cx.budget)? { whole(puzzle, cx)? } else { None };
    let Some(path) = path else {
        let answer =
            Answer::new(Value::None).none_because("the puzzle does not have exactly one solution");
        return Ok(solutions::evidenced(answer, puzzle));
    };
    let puzzle = Rc::clone(puzzle);
    Ok(Answer::new(engine::difficulty(&path.steps)).evidenced(move |diagnostic, cx| {
        let hardest = (0..path.steps.len()).rev().max_by_key(|&at| engine::effort(&path.steps[at]));
        if let Some(at) = hardest {
            let text = describe(&puzzle, &path, cx)?.swap_remove(at).0;
            diagnostic.notes.push(format!(
                "The hardest of the {} steps is step {}. {text}",
                path.steps.len(),
                at + 1
            ));
        }
        Ok(())
    }))
}
