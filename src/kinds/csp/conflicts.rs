//! The answers that name constraints: `conflict`, `spare_clues` and `violations`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::attempt;
use super::constraint::Constraint;
use super::names::Names;
use super::puzzle::Puzzle;
use crate::engines::csp::{self as engine, OwnedModel};
use crate::eval::{Answer, Argument, Cx, Loops, Result, Value};
use crate::model::Decided;
use crate::outcome::{CspError, Diagnostic, Exhibit, Label, Span, clip, count, one_line, some_of};

/// The search nodes that may go into explaining a failure, which nobody asked for outright.
const EVIDENCE_NODES: u64 = 2_000_000;
const MAX_LABELS: usize = 40;
const MAX_NAMES_AT_A_LABEL: usize = 6;

/// The set of their names, shown as a list under `heading`, and pointed at when an `expect` fails.
fn naming(listed: Vec<Rc<Constraint>>, names: &Rc<Names>, heading: &str, cx: &Cx) -> Answer {
    let set = Value::set(listed.iter().map(|one| names.value(one.name(cx))));
    let lines = listed.iter().map(|one| format!("  {}", one.name(cx)));
    let lines: Vec<String> = [heading.to_owned()].into_iter().chain(lines).collect();
    let answer =
        Answer::new(names.guard(set)).shown(move |_| Ok(vec![Exhibit::Lines(lines.clone())]));
    answer.evidenced(move |diagnostic, cx| {
        point_at(&listed, diagnostic, cx);
        Ok(())
    })
}

/// One label for each place, however many turns of a loop were there.
fn point_at(listed: &[Rc<Constraint>], diagnostic: &mut Diagnostic, cx: &Cx) {
    let mut places: indexmap::IndexMap<Span, Vec<&str>> = indexmap::IndexMap::new();
    for constraint in listed {
        places.entry(constraint.span).or_default().push(constraint.name(cx));
    }
    for (&span, names) in places.iter().take(MAX_LABELS) {
        // The source text is right above the label, so only what the name adds to it is said.
        let source = one_line(cx.sources.text(span));
        let added = |name: &&str| match name.strip_prefix(&source) {
            Some("") => "this constraint".to_owned(),
            Some(rest)
                if let Some(loops) =
                    rest.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')')) =>
            {
                format!("where {}", clip(loops, 100))
            }
            _ => clip(name, 100),
        };
        let mut texts: Vec<String> = names.iter().take(MAX_NAMES_AT_A_LABEL).map(added).collect();
        let more = names.len() - texts.len();
        texts.extend((more > 0).then(|| format!("and {more} more")));
        diagnostic.labels.push(Label { span, text: texts.join("; ") });
    }
    let uses: BTreeSet<Span> = listed.iter().filter_map(|constraint| constraint.used_at).collect();
    let label = |span| Label { span, text: "through this `use`".to_owned() };
    diagnostic.labels.extend(uses.into_iter().take(MAX_LABELS).map(label));
    if let more @ 1.. = places.len().saturating_sub(MAX_LABELS) {
        diagnostic.notes.push(format!("{} not marked.", count(more, "more place")));
    }
}

/// The constraints, and that the objective has to be defined where it might not be.
fn candidates(puzzle: &Puzzle) -> Decided<(OwnedModel, Vec<Rc<Constraint>>)> {
    let mut model = puzzle.with_model(|model| Ok(OwnedModel::new(model)))?;
    model.drop_objective()?;
    let mut all = puzzle.constraints.all.clone();
    if let (Some(&defined), Some((_, span))) = (model.constraints.get(all.len()), puzzle.objective)
    {
        all.push(Rc::new(Constraint::new(defined, span, None, Loops::default())));
    }
    Ok((model, all))
}

fn at_positions(all: &[Rc<Constraint>], positions: &[usize]) -> Vec<Rc<Constraint>> {
    positions.iter().map(|&at| Rc::clone(&all[at])).collect()
}

fn clue_positions(all: &[Rc<Constraint>]) -> Vec<usize> {
    (0..all.len()).filter(|&at| all[at].is_clue).collect()
}

/// In a large puzzle the author wants the clues, and not the many rules that they break.
fn point_at_clash(puzzle: &Puzzle, diagnostic: &mut Diagnostic, cx: &Cx) -> Option<()> {
    let (model, all) = candidates(puzzle).ok().filter(|it| engine::is_large(it.0.model()))?;
    let core = engine::clashing_clues(model.model(), &clue_positions(&all), &cx.budget).ok()?;
    let listed = Some(at_positions(&all, &core.positions)).filter(|it| !it.is_empty())?;
    let names = some_of(listed.iter().map(|it| it.name(cx).to_owned()), MAX_LABELS, "and");
    diagnostic.notes.push(match listed.len() {
        1 => format!("There is no solution: under the rules, the clue {names} can never hold."),
        size if core.is_minimal => format!(
            "There is no solution: under the rules, these {size} clues clash, though any {} of them can hold: {names}.",
            size - 1
        ),
        size => format!("There is no solution: under the rules, these {size} clues clash: {names}. `ask conflict` may find fewer."),
    });
    point_at(&listed, diagnostic, cx);
    Some(())
}

pub fn point_at_conflict(puzzle: &Puzzle, diagnostic: &mut Diagnostic, cx: &Cx) {
    if point_at_clash(puzzle, diagnostic, cx).is_some() {
        return;
    }
    let listed = candidates(puzzle).and_then(|(model, all)| {
        let budget = cx.budget.limited(EVIDENCE_NODES);
        let positions = engine::conflict_of_clues(model.model(), &clue_positions(&all), &budget)?;
        Ok(at_positions(&all, &positions))
    });
    let Ok(listed) = listed else {
        let note = "There is no solution. `ask conflict` searches for longer for the cause.";
        return diagnostic.notes.push(note.to_owned());
    };
    diagnostic.notes.push(match listed.len() {
        1 => "There is no solution: the marked constraint can never hold.".to_owned(),
        size => format!(
            "There is no solution: the {size} marked constraints cannot hold together, though any {} of them can.",
            size - 1
        ),
    });
    point_at(&listed, diagnostic, cx);
}

pub fn conflict(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    puzzle.needs_constraints("conflict")?;
    let (model, all) = candidates(puzzle)?;
    let is_satisfiable = puzzle.is_satisfiable(&cx.budget)?;
    let positions = if is_satisfiable {
        Vec::new()
    } else {
        engine::conflict_of_clues(model.model(), &clue_positions(&all), &cx.budget)?
    };
    let heading = match positions.len() {
        0 => "No conflict: the puzzle has a solution.",
        1 => "This can never hold:",
        _ => "These cannot hold together:",
    };
    let names = Names::new("constraint", all.iter().map(|one| one.name(cx)));
    let (answer, puzzle) =
        (naming(at_positions(&all, &positions), &names, heading, cx), Rc::clone(puzzle));
    Ok(answer.one_of_several(move |_, cx| {
        Ok(engine::has_other_conflict(candidates(&puzzle)?.0.model(), &positions, &cx.budget)?)
    }))
}

pub fn spare_clues(puzzle: &Puzzle, cx: &Cx) -> Result<Answer> {
    let all = &puzzle.constraints.all;
    let clues = clue_positions(all);
    if clues.is_empty() {
        return Err(CspError::NoClues.into());
    }
    let spare = puzzle.with_model(|model| engine::spare_clues(model, &clues, &cx.budget))?;
    let names =
        Names::of_clues(clues.iter().map(|&at| all[at].name(cx)), puzzle.constraint_names(cx));
    let heading =
        if spare.is_empty() { "Every clue is needed." } else { "Any one of these could go:" };
    Ok(naming(at_positions(all, &spare), &names, heading, cx))
}

pub fn violations(puzzle: &Puzzle, assignment: &Argument, cx: &Cx) -> Result<Answer> {
    let values = attempt::read_assignment(puzzle, assignment, cx)?;
    puzzle.needs_constraints("violations")?;
    let broken = attempt::broken(puzzle, &values, cx)?;
    let heading = if broken.is_empty() { "It breaks no constraint." } else { "It breaks:" };
    let broken = at_positions(&puzzle.constraints.all, &broken);
    Ok(naming(broken, &puzzle.constraint_names(cx), heading, cx))
}
