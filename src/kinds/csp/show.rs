//! Solutions, and sets of values, as exhibits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::layout;
use super::puzzle::Puzzle;
use super::scene::{Scene, given_numbers};
use super::variables::Array;
use crate::engines::csp::Assignment;
use crate::eval::{Answer, Cx, Value};
use crate::kinds::draw::{Knowledge, State};
use crate::model::{IntSet, VarId};
use crate::outcome::constraints::{
    Assignments, Cell, Declared, Layout, Shown, Subject, Values, braced,
};
use crate::outcome::drawing::Highlight;
use crate::outcome::{Exhibit, clip, count, series};

/// A set of more values than this is shown as its runs, and only this many of those.
const MAX_LISTED: usize = 30;
/// With more values than this in a set, pencil marks cannot be read.
const MAX_PENCILLED: u64 = 16;
/// A search that only a picture asks for may cost this many nodes.
pub const PICTURE_NODES: u64 = 20_000;
pub const ONE_OF_SEVERAL: &str = "One of several solutions.";
const MAX_NAMED_DIFFERENCES: usize = 6;

pub fn value(puzzle: &Puzzle, x: VarId, number: i64, cx: &Cx) -> String {
    clip(&cx.display(&puzzle.variables.decode(x, number)), 60)
}

/// The numbers in the order in which the variable's domain was written.
pub fn in_order(puzzle: &Puzzle, x: VarId, numbers: &IntSet) -> Vec<i64> {
    let Some(listed) = &puzzle.variables.array_of(x).listed else {
        return numbers.iter().collect();
    };
    listed.iter().copied().filter(|&number| numbers.contains(number)).collect()
}

pub fn values(puzzle: &Puzzle, x: VarId, numbers: &IntSet, cx: &Cx) -> Values {
    // A domain that is a set of integers has no order but ascending.
    let is_integers = puzzle.variables.array_of(x).listed.is_none();
    let (total, mut shown): (usize, Values) = if is_integers && numbers.len() > MAX_LISTED as u64 {
        let run = |&(low, high): &(i64, i64)| {
            if low == high { low.to_string() } else { format!("{low}..{high}") }
        };
        (numbers.ranges().len(), numbers.ranges().iter().take(MAX_LISTED).map(run).collect())
    } else {
        let listed = in_order(puzzle, x, numbers);
        let first = listed.iter().take(MAX_LISTED).map(|&number| value(puzzle, x, number, cx));
        (listed.len(), first.collect())
    };
    shown.extend((total > MAX_LISTED).then(|| "…".to_owned()));
    shown
}

fn cell(value: &Value, cx: &Cx) -> Cell {
    let truth = if let Value::Bool(truth) = value { Some(*truth) } else { None };
    let text = if value.is_none() { String::new() } else { clip(&cx.display(value), 60) };
    Cell { text, truth, ..Cell::default() }
}

/// The puzzle under each of these, with the same variables highlighted.
fn states(
    puzzle: &Puzzle,
    scene: &Scene,
    states: &[Knowledge],
    highlights: &[(VarId, Highlight)],
    cx: &Cx,
) -> Vec<Shown> {
    let givens = &given_numbers(puzzle);
    let show = |&knowledge| one(puzzle, scene, &State { knowledge, givens, highlights }, cx);
    states.iter().map(show).collect()
}

/// The puzzle in one state: as it is set, solved, or on the way.
pub fn one(puzzle: &Puzzle, scene: &Scene, state: &State, cx: &Cx) -> Shown {
    let fixed = |x, number: Option<&i64>| {
        cell(&number.map(|&it| puzzle.variables.decode(x, it)).into(), cx)
    };
    let fill = |x: VarId| match state.knowledge {
        Knowledge::Givens => fixed(x, state.givens.get(&x)),
        Knowledge::Solution(numbers) => fixed(x, numbers.get(x.index())),
        Knowledge::Partial(sets) => {
            let values = values(puzzle, x, &sets[x.index()], cx);
            let text = if sets[x.index()].len() == 1 { values.concat() } else { braced(&values) };
            Cell { text, ..Cell::default() }
        }
    };
    scene.show(state, fill, cx)
}

fn highlighted(
    puzzle: &Puzzle,
    solutions: &[&Assignment],
    highlights: &[(VarId, Highlight)],
    caption: Vec<String>,
    cx: &Cx,
) -> Exhibit {
    let all: Vec<Knowledge> = solutions.iter().map(|it| Knowledge::Solution(it)).collect();
    let show = |scene: &Scene| states(puzzle, scene, &all, highlights, cx);
    let shown = Scene::with(puzzle, true, |array| !array.hidden, cx, show);
    Exhibit::Assignments(Assignments { shown, caption, subject: Subject::Solutions })
}

pub fn solutions(puzzle: &Puzzle, shown: &[&Assignment], caption: Vec<String>, cx: &Cx) -> Exhibit {
    highlighted(puzzle, shown, &[], caption, cx)
}

/// Two solutions, with their differences marked.
pub fn two_solutions(puzzle: &Puzzle, both: [&Assignment; 2], cx: &Cx) -> Exhibit {
    let differs = |x: &VarId| both[0][x.index()] != both[1][x.index()];
    let differences = puzzle.variables.visible().flat_map(Array::variables).filter(differs);
    let marks: Vec<_> = differences.map(|x| (x, Highlight::Strong)).collect();
    let places = match marks.len() {
        ..=MAX_NAMED_DIFFERENCES => series(marks.iter().map(|it| puzzle.name_of(it.0)), "and"),
        many => format!("the {}", count(many, "marked place")),
    };
    highlighted(puzzle, &both, &marks, vec![format!("They differ in {places}.")], cx)
}

/// What the back of a book has to say of a puzzle.
pub fn key(puzzle: &Puzzle, cx: &Cx) -> Exhibit {
    let found = puzzle.first_two(&cx.budget);
    let sentence = |text: &str| solutions(puzzle, &[], vec![text.to_owned()], cx);
    let mut key = match found {
        Ok([only]) => solutions(puzzle, &[only], Vec::new(), cx),
        Ok([first, second, ..]) => two_solutions(puzzle, [first, second], cx),
        Ok([]) => sentence("There is no solution."),
        Err(_) => sentence("The search for a solution was cut short."),
    };
    if let Exhibit::Assignments(Assignments { shown, caption, subject }) = &mut key {
        if shown.len() > 1 {
            caption.insert(0, "There is more than one solution. Here are two.".to_owned());
        }
        *subject = Subject::Key(found.map(<[_]>::len));
    }
    key
}

/// A set of values for each variable, shaped like a solution. A lone value is shown as itself.
pub fn sets(puzzle: &Rc<Puzzle>, sets: Vec<IntSet>, with_hidden: bool) -> Answer {
    let is_wanted = move |array: &Array| with_hidden || !array.hidden;
    let shaped = |array: &Array| array.shaped(|x| array.domain.decode_all(&sets[x.index()]));
    let arrays = puzzle.variables.arrays.iter().filter(|array| is_wanted(array));
    let map = Value::map(arrays.map(|array| (array.name.as_str(), shaped(array))));
    let puzzle = Rc::clone(puzzle);
    Answer::new(puzzle.variables.guard(map)).shown(move |cx| {
        let visible = || puzzle.variables.visible().flat_map(Array::variables);
        let is_drawn = visible().all(|x| (1..=MAX_PENCILLED).contains(&sets[x.index()].len()));
        let open = visible().filter(|x| sets[x.index()].len() > 1);
        let open: Vec<_> = open.map(|x| (x, Highlight::Soft)).collect();
        let show = |scene: &Scene| states(&puzzle, scene, &[Knowledge::Partial(&sets)], &open, cx);
        let shown = Scene::with(&puzzle, is_drawn, is_wanted, cx, show);
        Ok(vec![Exhibit::Assignments(Assignments { shown, ..Assignments::default() })])
    })
}

/// The drawing and the grids that have givens, with nothing else filled in.
pub fn unsolved(puzzle: &Puzzle, givens: &FxHashMap<VarId, i64>, cx: &Cx) -> Shown {
    let has_givens =
        |array: &Array| !array.hidden && array.variables().any(|x| givens.contains_key(&x));
    let state = State { knowledge: Knowledge::Givens, givens, highlights: &[] };
    let mut shown = Scene::with(puzzle, true, has_givens, cx, |it| one(puzzle, it, &state, cx));
    shown.declared.retain(|declared| matches!(declared.layout, Layout::Grid { .. }));
    shown
}

/// The puzzle as it is set, if that has a picture.
pub fn set_up(puzzle: &Puzzle, cx: &Cx) -> Option<Exhibit> {
    let shown = unsolved(puzzle, &given_numbers(puzzle), cx);
    (shown.drawing.is_some() || !shown.declared.is_empty()).then_some(())?;
    let lacks_clues = shown.drawing.is_none() && !puzzle.layers.is_empty();
    let caption = lacks_clues.then(|| {
        "Only the givens are shown: the drawing is too large, or its grids overlap.".to_owned()
    });
    let subject = if lacks_clues { Subject::Other } else { Subject::SetUp };
    let (shown, caption) = (vec![shown], Vec::from_iter(caption));
    Some(Exhibit::Assignments(Assignments { shown, caption, subject }))
}

/// A value that is shaped like one of the puzzle's grids, as `solution.x` is.
pub fn grid(puzzle: &Puzzle, value: &Value, cx: &Cx) -> Option<Exhibit> {
    let rows = value.as_slice().filter(|_| value.is_plain() && !value.is_tuple())?;
    let rows: Vec<&[Value]> =
        rows.iter().map(|row| row.as_slice().filter(|_| !row.is_tuple())).collect::<Option<_>>()?;
    let fits = |array: &&Array| {
        let [down, across] = &array.dimensions[..] else { return false };
        down.keys.len() == rows.len() && rows.iter().all(|row| row.len() == across.keys.len())
    };
    let array = puzzle.variables.arrays.iter().find(fits)?;
    let (layout @ Layout::Grid { .. }, _) = layout(puzzle, array, cx) else { return None };
    let cells = rows.iter().flat_map(|row| row.iter().map(|value| cell(value, cx))).collect();
    let declared = vec![Declared { name: array.name.clone(), layout, cells, lattice: None }];
    let shown = vec![Shown { drawing: None, declared }];
    Some(Exhibit::Assignments(Assignments { shown, ..Assignments::default() }))
}
