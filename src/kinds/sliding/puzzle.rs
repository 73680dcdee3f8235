//! A sliding puzzle as a value: the engine's puzzle, its pieces' names, and what is known of it.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::engines::sliding::Tables;

use indexmap::IndexMap;

use super::picture::spelt;
use crate::engines::sliding::{
    self as engine, Content, Direction, Piece, Puzzle, Solution, Step, Verdict,
};
use crate::eval::value::{Cx, Member, Result, Subject, Value};
use crate::outcome::sliding::{Frame, Spot};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, Exhibit, codes};

/// Where the goal comes from.
#[derive(Clone, Copy)]
pub enum Aim {
    Ascending,
    Stated,
    /// There is none, in the puzzle with this heading.
    Missing(Span),
}

/// What a puzzle shares with those that `after` makes from it.
pub struct Legend {
    names: Vec<Value>,
    pieces: IndexMap<Value, Vec<Piece>>,
    aim: Aim,
    blank_notation: bool,
}

impl Legend {
    pub fn new(names: Vec<Value>, aim: Aim, blank_notation: bool) -> Self {
        let mut pieces: IndexMap<Value, Vec<Piece>> = IndexMap::default();
        for (index, name) in names.iter().enumerate() {
            pieces.entry(name.clone()).or_default().push(Piece(index));
        }
        Self { names, pieces, aim, blank_notation }
    }

    pub fn name(&self, piece: Piece) -> &Value {
        &self.names[piece.0]
    }

    pub fn pieces_named(&self, name: &Value) -> &[Piece] {
        self.pieces.get(name).map_or(&[], Vec::as_slice)
    }

    /// Turns the way that a tile goes into the move's name, and back.
    pub fn translate(&self, direction: Direction) -> Direction {
        if self.blank_notation { direction.opposite() } else { direction }
    }
}

/// A solution, or why there is none.
type Solved<T> = std::result::Result<T, Verdict>;

pub struct Sliding {
    pub puzzle: Puzzle,
    pub legend: Rc<Legend>,
    pub tables: Arc<Tables>,
    shortest: OnceCell<Solved<Solution>>,
    quick: OnceCell<Solved<Vec<Step>>>,
    layers: OnceCell<Vec<u64>>,
}

impl Sliding {
    pub fn new(puzzle: Puzzle, legend: Rc<Legend>, tables: Arc<Tables>) -> Self {
        Self {
            puzzle,
            legend,
            tables,
            shortest: OnceCell::new(),
            quick: OnceCell::new(),
            layers: OnceCell::new(),
        }
    }

    /// The puzzle, for an answer that is about its goal.
    pub fn with_goal(&self, asked: Span) -> Result<&Puzzle> {
        let Aim::Missing(heading) = self.legend.aim else { return Ok(&self.puzzle) };
        Err(Diagnostic::error(&codes::sliding::NO_GOAL, "this puzzle has no goal")
            .label(asked, "this needs one")
            .label(heading, "only single tiles have a default goal")
            .help("say where a piece is to go, as in `goal {A: (4, 2)}`"))
    }

    pub fn shortest(&self, asked: Span, cx: &Cx) -> Result<Solved<&Solution>> {
        let puzzle = self.with_goal(asked)?;
        let known = once(&self.shortest, || {
            let tables = Arc::clone(&self.tables);
            let found = engine::shortest(puzzle, &tables, &cx.budget);
            found.map_err(|stopped| super::reasons::undecided(puzzle, stopped, &tables))
        })?;
        Ok(known.as_ref().map_err(|&verdict| verdict))
    }

    pub fn quick(&self, asked: Span, cx: &Cx) -> Result<Solved<&[Step]>> {
        let puzzle = self.with_goal(asked)?;
        // Among blocks a greedy search gains little, and wanders.
        if !puzzle.rules().only_tiles() {
            return Ok(self.shortest(asked, cx)?.map(|solution| solution.steps.as_slice()));
        }
        let known = once(&self.quick, || Ok(engine::quick_solution(puzzle, &cx.budget)?))?;
        Ok(known.as_deref().map_err(|&verdict| verdict))
    }

    pub fn verdict(&self, asked: Span, cx: &Cx) -> Result<Verdict> {
        match engine::at_a_glance(self.with_goal(asked)?, &cx.budget)? {
            Some(verdict) => Ok(verdict),
            None => Ok(self.quick(asked, cx)?.err().unwrap_or(Verdict::Found)),
        }
    }

    pub fn layers(&self, cx: &Cx) -> Result<&[u64]> {
        Ok(once(&self.layers, || Ok(engine::layers(&self.puzzle, &cx.budget)?))?)
    }

    /// A position of this puzzle, to show.
    pub fn frame(
        &self,
        position: &Puzzle,
        caption: impl Into<String>,
        moved: Option<Piece>,
        cx: &Cx,
    ) -> Frame {
        let spot = |content: &Content| match *content {
            Content::Blank => Spot::Blank,
            Content::Wall => Spot::Wall,
            Content::Piece(piece) => self.spot(piece, cx),
        };
        let rows = position.contents().chunks(position.rules().grid.cols);
        let rows = rows.map(|row| row.iter().map(spot).collect()).collect();
        Frame { caption: caption.into(), rows, moved: moved.map(|piece| piece.0) }
    }

    pub fn goal_frame(&self, cx: &Cx) -> Frame {
        let rules = self.puzzle.rules();
        let mut spots = vec![Spot::Any; rules.grid.cells()];
        rules.walls.iter().for_each(|&cell| spots[cell] = Spot::Wall);
        rules.goal_blanks.iter().for_each(|&cell| spots[cell] = Spot::Blank);
        for family in &rules.families {
            for (piece, &anchor) in family.members.clone().zip(&family.targets) {
                family
                    .shape
                    .cells(anchor)
                    .for_each(|cell| spots[cell] = self.spot(Piece(piece), cx));
            }
        }
        let rows = spots.chunks(rules.grid.cols).map(<[_]>::to_vec).collect();
        Frame { caption: "goal".to_owned(), rows, moved: None }
    }

    fn spot(&self, piece: Piece, cx: &Cx) -> Spot {
        Spot::Piece { name: spelt(self.legend.name(piece), cx), id: piece.0 }
    }
}

impl Subject for Sliding {
    const NAME: &'static str = "sliding";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = super::answers::ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        Ok(vec![Exhibit::Sliding(match self.legend.aim {
            Aim::Stated => vec![self.frame(&self.puzzle, "start", None, cx), self.goal_frame(cx)],
            Aim::Ascending | Aim::Missing(_) => vec![self.frame(&self.puzzle, "", None, cx)],
        })])
    }
}

fn once<T>(cell: &OnceCell<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let value = work()?;
    Ok(cell.get_or_init(|| value))
}
