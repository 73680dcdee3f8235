//! The set-up statements, and the puzzle that they add up to.

use std::rc::Rc;
use std::sync::Arc;

use crate::engines::sliding::Tables;
use indexmap::IndexMap;

use super::goal::Goal;
use super::picture::{Mark, Picture, Placed, called};
use super::puzzle::{Aim, Legend, Sliding};
use crate::engines::sliding::{Family, Grid, Metric, Puzzle, Rules, Shape};
use crate::eval::value::{Argument, Cx, Object, Result, Signature, Value};
use crate::kinds::{Draft, Grammar, SetupRow, Statement};
use crate::outcome::source::Span;
use crate::outcome::wording::{count, series};
use crate::outcome::{Diagnostic, codes};

#[derive(Default)]
pub struct Setup {
    start: Option<Argument>,
    size: Option<(Grid, Span)>,
    goal: Option<Argument>,
    /// Where `notation blank` stands.
    blank_notation: Option<Span>,
    rails: bool,
    metric: Metric,
    tables: Arc<Tables>,
}

impl Setup {
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { tables, ..Self::default() }
    }
}

const NOTATIONS: &[&str] = &["tile", "blank"];
const METRICS: &[&str] = &["steps", "slides", "moves"];

const fn row(
    name: &'static str,
    signature: Signature,
    words: &'static [&'static str],
    run: fn(&mut Setup, Statement, &mut Cx) -> Result<()>,
) -> SetupRow<Setup> {
    SetupRow { grammar: Grammar { signature, once: Some(name), words }, run }
}

pub static ROWS: [SetupRow<Setup>; 6] = [
    row(
        "start",
        Signature::new(
            "start board",
            "The board. The blank is `none` or -1; failing those it is 0, a lone `x` among numbers, or the number rows × cols. Cells with one letter or word form one rigid piece, and `#` is a wall.",
            "sliding {\n  start [[1, 2, 3], [4, 5, 6], [-1, 7, 8]]\n  expect distance == 2\n}",
        ),
        &[],
        |setup, statement, _| {
            setup.start = statement.arguments.into_iter().next();
            Ok(())
        },
    ),
    row(
        "size",
        Signature::new(
            "size rows, cols",
            "The size that a flat list or a string is folded to.",
            "sliding {\n  size 2, 3\n  start [1, 2, 3, 4, 0, 5]\n  expect blank == (2, 2)\n}",
        ),
        &[],
        |setup, Statement { span, arguments, .. }, cx| {
            setup.size = Some((super::read_size(&arguments[0], &arguments[1], cx)?, span));
            Ok(())
        },
    ),
    row(
        "goal",
        Signature::new(
            "goal board",
            "A board, where `?` is any cell; or a map from a piece to its top-left cell. The default is ascending order with the blank at the bottom right.",
            "sliding {\n  start \"AA./B..\"\n  goal {A: (2, 2)}\n  expect distance == 2\n}",
        ),
        &[],
        |setup, statement, _| {
            setup.goal = statement.arguments.into_iter().next();
            Ok(())
        },
    ),
    row(
        "notation",
        Signature::new(
            "notation blank",
            "Moves name where the blank goes. By default, or with `notation tile`, they name where the tile goes.",
            "sliding {\n  start \"123456708\"\n  notation blank\n  expect solution == [Right]\n}",
        ),
        NOTATIONS,
        |setup, statement, cx| {
            let is_blank = choose(&statement.arguments[0], NOTATIONS, "notation", cx)? == 1;
            setup.blank_notation = is_blank.then_some(statement.span);
            Ok(())
        },
    ),
    row(
        "rails",
        Signature::new(
            "rails",
            "Pieces move only lengthwise, as in Rush Hour. Lower-case `o` is then a blank and `x` a wall.",
            "sliding {\n  start \"AAB/ooB/ooo\"\n  rails\n  goal {A: (1, 2)}\n  expect distance == 2\n}",
        ),
        &[],
        |setup, _, _| {
            setup.rails = true;
            Ok(())
        },
    ),
    row(
        "metric",
        Signature::new(
            "metric steps",
            "What counts as one move: one cell (`steps`, the default), any distance in a straight line (`slides`), or any path of one piece (`moves`).",
            "sliding {\n  start \"A../...\"\n  goal {A: (2, 3)}\n  metric slides\n  expect distance == 2\n}",
        ),
        METRICS,
        |setup, statement, cx| {
            let metrics = [Metric::Steps, Metric::Slides, Metric::Moves];
            setup.metric = metrics[choose(&statement.arguments[0], METRICS, "metric", cx)?];
            Ok(())
        },
    ),
];

/// Which of these words an argument is.
pub fn choose(given: &Argument, words: &[&'static str], what: &str, cx: &Cx) -> Result<usize> {
    let word = given.constant()?.as_str();
    words.iter().position(|&known| Some(known) == word).ok_or_else(|| {
        Diagnostic::error(
            &codes::values::BAD_VALUE,
            format!("there is no {what} named {}", cx.brief(&given.value)),
        )
        .or_at(given.span)
        .help(format!("choose {}", series(words.iter().map(|word| format!("`{word}`")), "or")))
        .suggest(word.unwrap_or_default(), words.iter().copied())
    })
}

impl Draft for Setup {
    fn apply(&mut self, row: usize, statement: Statement, cx: &mut Cx) -> Result<()> {
        (ROWS[row].run)(self, statement, cx)
    }

    fn finish(self: Box<Self>, heading: Span, cx: &mut Cx) -> Result<Rc<Object>> {
        let start = self.read_start(heading, cx)?;
        let pieces = start.names.keys().map(|name| Ok((name, start.pieces(name, cx)?)));
        let pieces: Vec<(&Value, Vec<Placed>)> = pieces.collect::<Result<_>>()?;
        if let Some((name, _)) =
            pieces.iter().find(|(_, placed)| self.rails && placed[0].0.height == placed[0].0.width)
        {
            return Err(Diagnostic::error(
                &codes::sliding::NO_LENGTH,
                format!("{} has no longer side to move along", called(name, cx)),
            )
            .label(start.span_of(name), "")
            .help("on `rails`, write `x` or `#` for what cannot move"));
        }
        let (aim, goal) = self.read_goal(&start, heading, cx)?;

        let mut alike: IndexMap<(Option<&Value>, Shape), Vec<_>> = IndexMap::new();
        for (name, placed) in pieces {
            let named = goal.targets.contains_key(name).then_some(name);
            for (shape, anchor) in placed {
                alike.entry((named, shape)).or_default().push((name.clone(), anchor));
            }
        }
        let (mut families, mut members) = (Vec::new(), Vec::new());
        for ((name, shape), own) in alike {
            let targets = name.map(|name| goal.targets[name].clone()).unwrap_or_default();
            families.push(Family {
                shape,
                members: members.len()..members.len() + own.len(),
                targets,
            });
            members.extend(own);
        }
        let (names, anchors) = members.into_iter().unzip();
        let Self { rails, metric, .. } = *self;
        let rules = Rules {
            grid: start.grid,
            walls: start.cells(&Mark::Wall),
            families,
            goal_blanks: goal.blanks,
            rails,
            metric,
        };
        let legend = Legend::new(names, aim, self.blank_notation.is_some());
        Ok(Object::new(Sliding::new(Puzzle::new(rules, anchors), Rc::new(legend), self.tables), cx))
    }
}

impl Setup {
    fn read_goal(&self, start: &Picture, heading: Span, cx: &Cx) -> Result<(Aim, Goal)> {
        let Some(given) = &self.goal else {
            check_repeats(start, None, cx)?;
            let goal = Goal::ascending(start, cx)?;
            return Ok(goal
                .map_or((Aim::Missing(heading), Goal::default()), |goal| (Aim::Ascending, goal)));
        };
        // Repeats come first, or a slip in the start would be blamed on the goal.
        let goal = if let Value::Map(map) = given.constant()? {
            check_repeats(start, None, cx)?;
            Goal::from_map(map, given, start, cx)?
        } else {
            let drawn = Picture::read(given, Some(start.grid), self.rails, Some(start), cx)?;
            check_repeats(start, Some(&drawn), cx)?;
            Goal::from_picture(&drawn, start, cx)?
        };
        if goal.targets.is_empty() && goal.blanks.is_empty() {
            return Err(Diagnostic::error(&codes::sliding::BAD_GOAL, "this goal asks for nothing")
                .or_at(given.span)
                .help("say where at least one piece is to go"));
        }
        Ok((Aim::Stated, goal))
    }

    fn read_start(&self, heading: Span, cx: &Cx) -> Result<Picture> {
        let Some(given) = &self.start else {
            return Err(Diagnostic::error(&codes::sliding::NO_START, "this puzzle has no `start`")
                .or_at(heading)
                .help("give the board before any question, as in `start [[1, 2], [none, 3]]`"));
        };
        let start = Picture::read(given, self.size.map(|(grid, _)| grid), self.rails, None, cx)?;
        let bad_start = |message: &str| Diagnostic::error(&codes::sliding::BAD_START, message);
        if let Some((_, span)) = self.size.filter(|&(grid, _)| grid != start.grid) {
            return Err(bad_start("the board is not of the stated size")
                .label(given.span, format!("this is {} by {}", start.grid.rows, start.grid.cols))
                .label(span, "rows, then columns")
                .help("a board in rows needs no `size`"));
        }
        if let Some(&cell) = start.cells(&Mark::Any).first() {
            return Err(bad_start("only a goal can leave a cell open")
                .or_at(start.spans[cell])
                .help("write `_` for a blank"));
        }
        let blanks = start.cells(&Mark::Blank).len();
        if blanks == 0 {
            let is_rush_hour = start.names.contains_key(&Value::from("o"));
            return Err(bad_start("this board has no blank").or_at(given.span).help(
                if is_rush_hour {
                    "`o` is a blank only with `rails`; otherwise write `_` or `.`"
                } else {
                    "write `_` in a diagram, or `none`, -1 or 0 in a list"
                },
            ));
        }
        if let Some(span) = self.blank_notation.filter(|_| blanks > 1) {
            return Err(Diagnostic::error(
                &codes::sliding::DOES_NOT_APPLY,
                "`notation blank` needs a board with one blank",
            )
            .label(span, "")
            .label(given.span, format!("this has {}", count(blanks, "blank")))
            .help("leave it out: moves here are `(piece, direction)`"));
        }
        Ok(start)
    }
}

/// Refuses a number that stands twice, unless the goal's picture repeats it too.
fn check_repeats(start: &Picture, goal: Option<&Picture>, cx: &Cx) -> Result<()> {
    let repeats = |picture: &Picture, name: &Value| {
        picture.names.get(name).is_some_and(|cells| cells.len() > 1)
    };
    let is_slip = |name: &&Value| {
        name.is_numeric() && repeats(start, name) && !goal.is_some_and(|goal| repeats(goal, name))
    };
    let Some(name) = start.names.keys().find(is_slip) else {
        return Ok(());
    };
    let cells = &start.names[name];
    let how_often = if cells.len() == 2 { "twice".to_owned() } else { count(cells.len(), "time") };
    let mut error = Diagnostic::error(&codes::sliding::TILE_TWICE, format!("{} stands {how_often}", called(name, cx)))
        .label(start.spans[cells[0]], "here")
        .label(start.spans[cells[1]], "and here")
        .help("give each tile its own number; for tiles that are alike, state a `goal` that repeats it too");
    let tiles: usize = start.names.values().map(Vec::len).sum();
    let first = usize::from(!start.names.contains_key(&Value::Int(0)));
    let missing: Vec<usize> = (first..first + tiles)
        .filter(|&number| !start.names.contains_key(&Value::from(number)))
        .collect();
    if let [number] = missing[..] {
        error = error.note(format!("Tile {number} is missing."));
    }
    Err(error)
}
