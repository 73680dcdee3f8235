//! `random_solution(seed, wishes...)`: the solution that a recipe plants.

use std::rc::Rc;

use super::puzzle::Puzzle;
use super::variables::Array;
use crate::engines::csp::{self as engine, Sample};
use crate::eval::operators::index;
use crate::eval::{Answer, Argument, Call, Cx, Result, Value, seeded};
use crate::model::VarId;
use crate::outcome::GenerationError;

pub fn answer(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    puzzle.needs_variables()?;
    let (mut random, mut wishes) = (seeded(&call[0], cx)?, Vec::new());
    for wish in &call.arguments[1..] {
        wishes.extend(random.shuffled(&read(puzzle, wish, cx).map_err(|it| it.or_at(wish.span))?));
    }
    let search =
        |model: engine::Model| engine::random_solution(model, &wishes, &mut random, &cx.budget);
    match puzzle.with_solutions(&cx.budget, search)? {
        Sample::GaveUp => Err(GenerationError::NoRandomSolution.into()),
        Sample::Unsatisfiable => {
            Ok(Answer::new(Value::None).none_because("the puzzle has no solution"))
        }
        Sample::Solution(found) => {
            let puzzle = Rc::clone(puzzle);
            let answer = Answer::new(puzzle.variables.solution(&found));
            Ok(answer.one_of_several(move |_, cx| Ok(!puzzle.is_unique(&cx.budget)?)))
        }
    }
}

fn read(puzzle: &Puzzle, wish: &Argument, cx: &Cx) -> Result<Vec<(VarId, i64)>> {
    let wrong = || wish.mismatch("a map from names of variables to values", cx);
    let arrays = &puzzle.variables.arrays;
    let by_name = Value::map(arrays.iter().zip(0_i64..).map(|(it, at)| (it.name.as_str(), at)));
    let mut wishes = Vec::new();
    for (name, wanted) in wish.constant()?.as_map().ok_or_else(wrong)?.iter() {
        let array = &arrays[index(&by_name, name, cx)?.as_int().unwrap_or_default() as usize];
        pair(array, &numbered(array), wanted, &mut wishes, cx)?;
    }
    Ok(wishes)
}

/// What a solution of another puzzle gives to the variables that this one has too.
pub fn shared(puzzle: &Puzzle, solution: &Value, cx: &Cx) -> Vec<(VarId, i64)> {
    let own = |array: &Array| {
        let (values, mut wishes) =
            (solution.as_map()?.get(&array.name.as_str().into())?, Vec::new());
        pair(array, &numbered(array), values, &mut wishes, cx).ok().map(|()| wishes)
    };
    puzzle.variables.visible().filter_map(own).flatten().collect()
}

fn numbered(array: &Array) -> Value {
    array.shaped(|x| Value::Int(x.0.into()))
}

/// `part` holds the numbers of some variables. One value is a wish for them all, and a set of their
/// indexes a wish that those be true.
fn pair(
    array: &Array,
    part: &Value,
    wanted: &Value,
    wishes: &mut Vec<(VarId, i64)>,
    cx: &Cx,
) -> Result<()> {
    let entries: Vec<(Value, Value)> = match (part, wanted) {
        (_, Value::None) => Vec::new(),
        (&Value::Int(x), _) => {
            let wrong = || cx.mismatch(&format!("a value that `{}` can take", array.name), wanted);
            wishes.push((VarId(x as u32), array.domain.encode(wanted).ok_or_else(wrong)?));
            Vec::new()
        }
        (_, Value::Map(map)) => map.iter().map(|(key, it)| (key.clone(), it.clone())).collect(),
        (_, Value::Set(set)) => {
            cx.make_room(set.len())?;
            set.iter().map(|key| (key, Value::Bool(true))).collect()
        }
        (_, Value::List(list)) if !list.is_tuple() => {
            (1..).map(Value::Int).zip(list.items().to_vec()).collect()
        }
        (Value::Map(map), _) => map.keys().map(|key| (key.clone(), wanted.clone())).collect(),
        _ => (1..).zip(part.members()).map(|(at, _)| (Value::Int(at), wanted.clone())).collect(),
    };
    entries.iter().try_for_each(|(key, it)| pair(array, &index(part, key, cx)?, it, wishes, cx))
}
