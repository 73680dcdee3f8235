//! The answers that name constraints: `conflict`, `spare_clues` and `violations`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::constraint::{Constraint, Constraints};
use super::givens::outside_domain;
use super::puzzle::Puzzle;
use super::variables::{Array, Dimension};
use crate::engines::csp::{self as engine, Model, solver};
use crate::eval::Loops;
use crate::eval::value::{Answer, Argument, Cx, Result, Value};
use crate::model::budget::{Budget, Undecided};
use crate::model::term::{Comparison, Node, VarId};
use crate::outcome::source::Span;
use crate::outcome::wording::{clip, count, one_line};
use crate::outcome::{Diagnostic, Exhibit, Label, codes};

/// The search nodes that may go into explaining a failure, which nobody asked for outright.
const EVIDENCE_NODES: u64 = 2_000_000;
const MAX_LABELS: usize = 40;
const MAX_NAMES_AT_A_LABEL: usize = 6;

type Blamed = Vec<Rc<Constraint>>;

/// The set of their names, shown as a list under `heading`, and pointed at when an `expect` fails.
fn naming(blamed: Blamed, heading: &'static str, otherwise: &'static str, cx: &Cx) -> Answer {
    let names: Vec<String> = blamed.iter().map(|one| one.name(cx).to_owned()).collect();
    let answer = Answer::new(Value::set(names.iter().map(String::as_str)));
    let first = if names.is_empty() { otherwise } else { heading };
    let lines: Vec<String> = [first.to_owned()]
        .into_iter()
        .chain(names.iter().map(|name| format!("  {name}")))
        .collect();
    answer.shown(move |_| Ok(vec![Exhibit::Lines(lines.clone())])).evidenced(
        move |diagnostic, cx| {
            point_at(&blamed, diagnostic, cx);
            Ok(())
        },
    )
}

/// One label for each place, however many turns of a loop were there.
fn point_at(blamed: &[Rc<Constraint>], diagnostic: &mut Diagnostic, cx: &Cx) {
    let mut places: indexmap::IndexMap<Span, Vec<&str>> = indexmap::IndexMap::new();
    for constraint in blamed {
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
        texts.extend(
            (names.len() > texts.len()).then(|| format!("and {} more", names.len() - texts.len())),
        );
        let text = texts.join("; ");
        diagnostic.labels.push(Label { span, text });
    }
    let uses: BTreeSet<Span> = blamed.iter().filter_map(|constraint| constraint.used_at).collect();
    for span in uses.into_iter().take(MAX_LABELS) {
        diagnostic.labels.push(Label { span, text: "through this `use`".to_owned() });
    }
    if places.len() > MAX_LABELS {
        diagnostic
            .notes
            .push(format!("{} not marked.", count(places.len() - MAX_LABELS, "more place")));
    }
}

/// The constraints, and that the objective has to be defined where it might not be.
fn suspects(puzzle: &Puzzle) -> std::result::Result<(engine::OwnedModel, Constraints), Undecided> {
    let mut model = puzzle.with_model(engine::OwnedModel::new);
    let mut constraints = puzzle.constraints.clone();
    model.objective = None;
    if let Some((objective, span)) =
        puzzle.objective.filter(|goal| model.terms.is_partial(goal.0.term()))
    {
        let defined =
            model.add(Node::Compare(Comparison::Eq, objective.term(), objective.term()))?;
        model.constraints.push(defined);
        constraints.push(Constraint::new(defined, span, None, Loops::default()));
    }
    Ok((model, constraints))
}

/// A conflict of a puzzle that has no solution, and its positions among the suspects.
fn find_conflict(
    puzzle: &Puzzle,
    budget: &Budget,
) -> std::result::Result<(Blamed, Vec<usize>), Undecided> {
    let (model, constraints) = suspects(puzzle)?;
    let positions = engine::conflict(model.model(), budget)?;
    Ok((positions.iter().map(|&at| Rc::clone(&constraints.all[at])).collect(), positions))
}

pub fn point_at_conflict(puzzle: &Puzzle, diagnostic: &mut Diagnostic, cx: &Cx) {
    let Ok((blamed, _)) = find_conflict(puzzle, &cx.budget.limited(EVIDENCE_NODES)) else {
        diagnostic.notes.push(
            "There is no solution. `ask conflict` searches for longer for the cause.".to_owned(),
        );
        return;
    };
    diagnostic.notes.push(match blamed.len() {
        1 => "There is no solution: the marked constraint can never hold.".to_owned(),
        size => format!(
            "There is no solution: the {size} marked constraints cannot hold together, though any {} of them can.",
            size - 1
        ),
    });
    point_at(&blamed, diagnostic, cx);
}

pub fn conflict(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let (blamed, positions) = if puzzle.is_satisfiable(&cx.budget)? {
        Default::default()
    } else {
        find_conflict(puzzle, &cx.budget)?
    };
    let heading =
        if blamed.len() == 1 { "This can never hold:" } else { "These cannot hold together:" };
    let answer = naming(blamed, heading, "No conflict: the puzzle has a solution.", cx);
    let puzzle = Rc::clone(puzzle);
    // Any other minimal conflict leaves out some member of this one.
    Ok(answer.one_of_several(move |_, cx| {
        let (model, _) = suspects(&puzzle)?;
        for &member in &positions {
            let mut rest = model.constraints.clone();
            rest.remove(member);
            if solver::solve(Model { constraints: &rest, ..model.model() }, &cx.budget)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }))
}

fn at_positions(puzzle: &Puzzle, positions: &[usize]) -> Blamed {
    positions.iter().map(|&at| Rc::clone(&puzzle.constraints.all[at])).collect()
}

pub fn spare_clues(puzzle: &Puzzle, cx: &Cx) -> Result<Answer> {
    let all = &puzzle.constraints.all;
    let clues: Vec<usize> = (0..all.len()).filter(|&at| all[at].is_clue).collect();
    let spare = puzzle.with_model(|model| engine::spare_clues(model, &clues, &cx.budget))?;
    let otherwise =
        if clues.is_empty() { "The puzzle has no `clue`." } else { "Every clue is needed." };
    Ok(naming(at_positions(puzzle, &spare), "Any one of these could go:", otherwise, cx))
}

pub fn violations(puzzle: &Puzzle, assignment: &Argument, cx: &Cx) -> Result<Answer> {
    let values = read_assignment(puzzle, assignment, cx)?;
    let broken = puzzle.with_model(|model| engine::violations(model, &values, &cx.budget))?;
    Ok(naming(at_positions(puzzle, &broken), "It breaks:", "It breaks no constraint.", cx))
}

fn wrong_shape(message: String, span: Span) -> Diagnostic {
    Diagnostic::error(&codes::csp::SHAPES_DIFFER, message).label(span, "")
}

/// A number for each variable that a map shaped like a solution gives a value.
fn read_assignment(puzzle: &Puzzle, assignment: &Argument, cx: &Cx) -> Result<Vec<Option<i64>>> {
    let Value::Map(map) = assignment.constant()? else {
        return Err(assignment.mismatch("a map from the variables' names to their values", cx));
    };
    let arrays = &puzzle.variables.arrays;
    let names = || arrays.iter().map(|array| array.name.as_str());
    if let Some(stranger) = map.keys().find(|key| !names().any(|name| key.as_str() == Some(name))) {
        let name = cx.display(stranger);
        return Err(wrong_shape(
            format!("the puzzle has no variable named `{}`", clip(&name, 60)),
            assignment.span,
        )
        .help("an assignment is shaped like a solution")
        .suggest(&name, names()));
    }
    let mut values = Vec::new();
    for array in arrays {
        match map.get(&array.name.as_str().into()) {
            Some(value) => {
                let given = Argument::new(value.clone(), assignment.span);
                read_array(puzzle, array, &array.dimensions, &given, &mut values, cx)?;
            }
            None if array.hidden => values.resize(array.ids.end as usize, None),
            None => {
                return Err(wrong_shape(
                    format!("the assignment gives `{}` no value", array.name),
                    assignment.span,
                )
                .label(array.span, "declared here")
                .help(
                    "give every variable a value; to test a few, use `assuming(...).satisfiable`",
                ));
            }
        }
    }
    Ok(values)
}

fn read_array(
    puzzle: &Puzzle,
    array: &Array,
    dimensions: &[Dimension],
    given: &Argument,
    values: &mut Vec<Option<i64>>,
    cx: &Cx,
) -> Result<()> {
    let Some((Dimension { keys, is_list }, inner)) = dimensions.split_first() else {
        let name = || puzzle.name_of(VarId(values.len() as u32));
        let number =
            array.domain.encode(&given.value).ok_or_else(|| outside_domain(&name(), given, cx))?;
        values.push(Some(number));
        return Ok(());
    };
    let parts: Option<Vec<Argument>> = match &given.value {
        Value::List(list) if *is_list && list.items().len() == keys.len() => Some(given.parts(cx)?),
        Value::Map(map) if map.len() == keys.len() => {
            keys.iter().map(|key| Some(Argument::new(map.get(key)?.clone(), given.span))).collect()
        }
        _ => None,
    };
    let parts = parts.ok_or_else(|| {
        let wanted = if *is_list {
            format!("a list of {}", count(keys.len(), "item"))
        } else {
            format!("a map with the keys {}", cx.brief(&Value::list(keys.iter().cloned())))
        };
        wrong_shape(
            format!("`{}` needs {wanted} here, not {}", array.name, cx.describe(&given.value)),
            given.span,
        )
        .label(array.span, "declared here")
        .help("an assignment is shaped like a solution")
    })?;
    parts.iter().try_for_each(|part| read_array(puzzle, array, inner, part, values, cx))
}
