//! `generate(x, seed)`: a new puzzle from a rule set.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::givens::{Cells, Shape};
use super::order::Order;
use super::puzzle::Puzzle;
use super::scene::given_numbers;
use super::show;
use crate::engines::csp as engine;
use crate::eval::{Answer, Argument, Call, Cx, Result, Value};
use crate::model::VarId;
use crate::outcome::constraints::{Cell, Declared, Layout};
use crate::outcome::{CspError, Exhibit, Locate, count};

pub fn generate(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    let places = Cells::of(&call[0], cx)?;
    let cells = variables(puzzle, &places, &call[0])?;
    puzzle.needs_constraints("generate")?;
    let seed = call[1].int(cx)? as u64;
    let order = Order::read(call.arguments.get(2), &places, cx)?;
    let Some(numbers) = order.fill(puzzle, &cells, seed, call.span, cx)? else {
        let reason = if puzzle.is_satisfiable(&cx.budget)? {
            "even a full grid leaves the other variables more than one solution"
        } else {
            "the puzzle has no solution"
        };
        return Ok(Answer::new(Value::None).none_because(reason));
    };
    let mut all_givens = given_numbers(puzzle);
    all_givens.extend(cells.iter().zip(&numbers).filter_map(|(&x, &it)| Some((x, it?))));
    let mut values =
        cells.iter().zip(numbers).map(|(&x, it)| Some(puzzle.variables.decode(x, it?)));
    let values: Vec<Value> =
        places.cells.iter().map(|cell| cell.as_ref().and_then(|_| values.next()?).into()).collect();
    let list = |values: &[Value]| Value::list(values.iter().cloned());
    let mut answer = Answer::new(match &places.shape {
        Shape::Grid { cols } => Value::list(values.chunks(*cols).map(list)),
        Shape::List => list(&values),
        Shape::Keyed(keys) => Value::map(keys.iter().cloned().zip(values.iter().cloned())),
    });
    if let Some(diagram) = diagram(puzzle, &places, cells[0], &values) {
        let givens = count(values.iter().filter(|value| !value.is_none()).count(), "given");
        let caption = move || Exhibit::Lines(vec![format!("{givens}.")]);
        let puzzle = Rc::clone(puzzle);
        answer = answer.shown(move |cx| {
            let drawing = show::unsolved(&puzzle, &all_givens, cx).drawing.map(Box::new);
            Ok(vec![Exhibit::Diagram(diagram.clone(), drawing), caption()])
        });
    }
    Ok(answer.one_of_several(|_, _| Ok(true)))
}

fn variables(puzzle: &Puzzle, places: &Cells, grid: &Argument) -> Result<Vec<VarId>> {
    let mut seen = FxHashSet::default();
    let variable = |cell: &Value| {
        let refuse = |fault: String| Err(CspError::CannotGenerate.label(grid.span, fault));
        let Some(x) = puzzle.variables.find(cell) else {
            return refuse("this holds something that is not a variable".to_owned());
        };
        let (array, name) = (puzzle.variables.array_of(x), || puzzle.name_of(x));
        if array.hidden {
            refuse(format!("{} is hidden", name()))
        } else if array.domain.encode(&Value::None).is_some() {
            refuse(format!("{} can be `none`, which a given cannot tell from a blank", name()))
        } else if !seen.insert(x) {
            refuse(format!("this holds {} twice", name()))
        } else {
            Ok(x)
        }
    };
    places.cells.iter().flatten().map(variable).collect()
}

/// `None` unless the values would read back the same from a diagram.
fn diagram(puzzle: &Puzzle, places: &Cells, first: VarId, values: &[Value]) -> Option<Declared> {
    let Shape::Grid { cols: cols @ 2.. } = places.shape else { return None };
    let is_one_cell = |word: &str| {
        matches!(word.as_bytes(), [b'0'..=b'9'])
            || !word.is_empty() && word.chars().all(char::is_alphabetic)
    };
    let cell = |value: &Value| {
        let text = match (value.as_int(), value.as_str()) {
            (Some(number), _) => number.to_string(),
            (_, Some(word)) if is_one_cell(word) => word.to_owned(),
            _ => value.is_none().then(String::new)?,
        };
        Some(Cell { given: !value.is_none(), text, ..Cell::default() })
    };
    let boxes = puzzle.as_written(|it| engine::box_size(it, first, values.len() / cols, cols));
    Some(Declared {
        name: puzzle.variables.array_of(first).name.clone(),
        layout: Layout::Grid { cols, boxes },
        cells: values.iter().map(cell).collect::<Option<_>>()?,
        lattice: None,
    })
}
