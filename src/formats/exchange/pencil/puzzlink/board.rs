//! What a genre's reader and its writer work on.

use super::body::{self, Body};
use crate::formats::exchange::pencil::grid::{Grid, Size};
use crate::formats::exchange::pencil::spec::{self, Puzzle};
use crate::formats::exchange::pencil::stated::Stated;
use crate::formats::exchange::pencil::{Read, Written};
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

/// How one genre's clues are read from a body and written to one.
#[derive(Clone, Copy)]
pub struct Codec {
    /// The variant flags that the reader sees to.
    pub flags: &'static str,
    /// Defines the arguments of the genre's rule, and states whatever comes after its `use`.
    pub read: fn(&mut Board) -> Read<()>,
    pub write: fn(&mut Draft) -> Written<()>,
}

/// An address that is being read.
pub struct Board<'a> {
    pub size: Size,
    pub flags: &'a str,
    pub body: Body<'a>,
    pub puzzle: Puzzle,
    /// The cells of the largest room, where that bounds the numbers.
    pub largest: usize,
}

impl Board<'_> {
    pub fn grid(&self, cells: Vec<Plain>) -> Grid {
        Grid { size: self.size, cells }
    }

    pub fn numbers(&mut self) -> Read<Grid> {
        let cells = self.body.numbers(self.size.cells())?;
        Ok(self.grid(cells))
    }

    pub fn define_clues(&mut self, clues: &Grid) {
        self.puzzle.define("clues", spec::diagram(clues));
    }

    pub fn side(&self) -> Read<usize> {
        let Size { rows, cols } = self.size;
        let oblong = || Unreadable::no_rule(format!("this genre on a grid of {rows} by {cols}"));
        Some(rows).filter(|&rows| rows == cols).ok_or_else(oblong)
    }

    /// Blanks each `?`, in a genre where it says nothing.
    pub fn without_questions(&mut self, mut grid: Grid) -> Grid {
        let is_question = |mark: &Plain| mark.as_text() == Some("?");
        let places: Vec<_> = grid.marks().filter(|it| is_question(it.1)).map(|it| it.0).collect();
        if !places.is_empty() {
            let listed = spec::some_places(&places);
            self.puzzle.cosmetics.push(format!("a `?`, which constrains nothing, at {listed}"));
        }
        for place in places {
            grid.set(place, Plain::None);
        }
        grid
    }

    /// Numbers from 1 up, or blanks. `givens` would take a 0 for a blank.
    pub fn givens(&mut self, largest: usize) -> Read<Grid> {
        let numbers = self.numbers()?;
        let givens = self.without_questions(numbers);
        let fits =
            |mark: &Plain| mark.as_int().is_some_and(|it| (1..=largest as i64).contains(&it));
        if let Some((place, mark)) = givens.marks().find(|it| !fits(it.1)) {
            return Err(Unreadable::expected(format!("1 to {largest} at {place:?}"), mark));
        }
        Ok(givens)
    }

    /// Whether each link of [`Size::links`] crosses a wall.
    pub fn walls(&mut self) -> Read<Vec<bool>> {
        let Size { rows, cols } = self.size;
        Ok([self.body.bits(rows * (cols - 1))?, self.body.bits((rows - 1) * cols)?].concat())
    }

    /// Refuses the cells that the address may go on to cut out of the grid.
    pub fn refuse_holes(&mut self) -> Read<()> {
        if !self.body.is_at_end() && self.body.bits(self.size.cells())?.contains(&true) {
            return Err(Unreadable::no_rule("cells that are cut out of the grid"));
        }
        Ok(())
    }
}

/// An address that is being written.
pub struct Draft<'a, 'p> {
    pub stated: &'a mut Stated<'p>,
    /// The first argument of the genre's rule.
    pub variables: &'p Plain,
    /// Its arguments after the variables.
    pub clues: &'p [Plain],
    pub name: &'static str,
    pub size: Size,
    pub body: String,
    pub largest: usize,
}

impl Draft<'_, '_> {
    /// One of the clues as a grid, whose size is then the puzzle's.
    pub fn grid(&mut self, index: usize) -> Written<Grid> {
        Grid::of(&self.clues[index]).inspect(|grid| self.size = grid.size)
    }

    pub fn numbers(&mut self, cells: &[Plain]) -> Written<()> {
        self.body += &body::numbers(cells)?;
        Ok(())
    }

    pub fn walls(&mut self, walls: &[bool]) {
        let (across, down) = walls.split_at(self.size.rows * (self.size.cols - 1));
        self.body.extend([body::bits(across), body::bits(down)]);
    }
}
