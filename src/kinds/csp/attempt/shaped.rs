//! An assignment that is shaped like a solution, or like a part of one.

use std::collections::BTreeSet;

use crate::engines::csp as engine;
use crate::eval::{Argument, Cx, Result, Value};
use crate::kinds::csp::givens::outside_domain;
use crate::kinds::csp::puzzle::Puzzle;
use crate::kinds::csp::variables::{Array, Dimension};
use crate::model::VarId;
use crate::outcome::{CspError, Locate, count};

/// A number for each variable that has been given a value.
pub type Values = Vec<Option<i64>>;

/// The positions of the constraints that the values break.
pub fn broken(puzzle: &Puzzle, values: &Values, cx: &Cx) -> Result<Vec<usize>> {
    let is_whole = unassigned(puzzle, values).next().is_none();
    let find = if is_whole { engine::violations } else { engine::already_broken };
    Ok(puzzle.with_model(|model| find(model, values, &cx.budget))?)
}

pub fn unassigned(puzzle: &Puzzle, values: &Values) -> impl Iterator<Item = VarId> {
    puzzle.variables.visible().flat_map(Array::variables).filter(|x| values[x.index()].is_none())
}

/// A variable that is left out, or is `none`, has no value.
pub fn read_assignment(puzzle: &Puzzle, assignment: &Argument, cx: &Cx) -> Result<Values> {
    let Value::Map(map) = assignment.constant()? else {
        return Err(assignment.mismatch("a map from the variables' names to their values", cx));
    };
    let arrays = &puzzle.variables.arrays;
    let names: BTreeSet<&str> = arrays.iter().map(|array| array.name.as_str()).collect();
    if let Some(key) = map.keys().find(|key| key.as_str().is_none_or(|key| !names.contains(key))) {
        let name = cx.display(key);
        let error = CspError::UnknownInAssignment { name: name.clone() };
        return Err(error.at(assignment.span).suggest(&name, names));
    }
    let mut values = Vec::new();
    for array in arrays {
        if let Some(value) = map.get(&array.name.as_str().into()) {
            let given = Argument::new(value.clone(), assignment.span);
            read_array(puzzle, array, &array.dimensions, &given, &mut values, cx)?;
        }
        values.resize(array.ids.end as usize, None);
    }
    Ok(values)
}

fn read_array(
    puzzle: &Puzzle,
    array: &Array,
    dimensions: &[Dimension],
    given: &Argument,
    values: &mut Values,
    cx: &Cx,
) -> Result<()> {
    // `none` may be a value of the domain.
    if given.value.is_none()
        && (!dimensions.is_empty() || array.domain.encode(&Value::None).is_none())
    {
        values.resize(values.len() + size(dimensions), None);
        return Ok(());
    }
    let Some((Dimension { keys, is_list }, inner)) = dimensions.split_first() else {
        let number = array.domain.encode(&given.value).ok_or_else(|| {
            let known = array.listed.iter().flatten().map(|&number| array.domain.decode(number));
            let name = puzzle.name_of(VarId(values.len() as u32));
            outside_domain(name, given, &known.collect::<Vec<_>>(), cx)
        })?;
        values.push(Some(number));
        return Ok(());
    };
    let parts: Option<Vec<Option<Argument>>> = match &given.value {
        Value::List(list) if *is_list && list.items().len() == keys.len() => {
            Some(given.parts(cx)?.into_iter().map(Some).collect())
        }
        Value::Map(map) if keys.iter().filter_map(|key| map.get(key)).count() == map.len() => {
            let part = |key| Some(Argument::new(map.get(key)?.clone(), given.span));
            Some(keys.iter().map(part).collect())
        }
        _ => None,
    };
    let parts = parts.ok_or_else(|| {
        let wanted = if *is_list {
            format!("a list of {}", count(keys.len(), "item"))
        } else {
            format!("a map with the keys {}", cx.brief(&Value::list(keys.iter().cloned())))
        };
        let (name, found) = (array.name.clone(), cx.describe(&given.value));
        let error = CspError::AssignmentDoesNotFit { name, wanted, found };
        error.at(given.span).label(array.span, "declared here")
    })?;
    for part in parts {
        match part {
            Some(part) => read_array(puzzle, array, inner, &part, values, cx)?,
            None => values.resize(values.len() + size(inner), None),
        }
    }
    Ok(())
}

fn size(dimensions: &[Dimension]) -> usize {
    dimensions.iter().map(|dimension| dimension.keys.len()).product()
}
