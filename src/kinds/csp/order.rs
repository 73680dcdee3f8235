//! The options of `generate`: a symmetry, and a range of difficulty.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::constraint::Constraint;
use super::givens::{Cells, Shape};
use super::grading::{self, Grade};
use super::puzzle::Puzzle;
use crate::engines::csp::{self as engine, Dug};
use crate::eval::{Argument, Cx, Loops, Result, Value};
use crate::model::layout::{Size, Symmetry};
use crate::model::{Comparison, Node, VarId};
use crate::outcome::{GenerationError, Locate, Span};

/// How many grids are filled and dug before a difficulty is given up.
const MOST_GRIDS: u64 = 1000;

/// A value or a blank for each variable.
type Givens = Vec<Option<i64>>;

pub struct Order {
    /// The positions, among the variables, that are blanked together.
    orbits: Vec<Vec<usize>>,
    difficulty: Option<RangeInclusive<i64>>,
}

impl Order {
    pub fn read(options: Option<&Argument>, places: &Cells, cx: &Cx) -> Result<Self> {
        let [symmetry, difficulty] =
            Argument::options(options, "generate", ["symmetry", "difficulty"], cx)?;
        let cols = if let Shape::Grid { cols } = places.shape { cols } else { places.cells.len() };
        let size = Size { rows: places.cells.len() / cols, cols };
        let symmetry = symmetry.filter(|it| !it.value.is_none());
        let chosen =
            symmetry.as_ref().map_or(Ok(Symmetry::None), |it| it.one_of(&Symmetry::NAMES, cx))?;
        let mut numbers = 0..;
        let positions: Vec<_> =
            places.cells.iter().map(|it| it.as_ref().and_then(|_| numbers.next())).collect();
        let orbits = chosen.orbits(size);
        let is_even = |orbit: &Vec<usize>| {
            orbit.iter().all(|&it| positions[it].is_some() == positions[orbit[0]].is_some())
        };
        if let Some(given) = symmetry.filter(|_| !(chosen.fits(size) && orbits.iter().all(is_even)))
        {
            return Err(GenerationError::Lopsided { symmetry: chosen.name() }.at(given.span));
        }
        let orbits =
            orbits.iter().filter_map(|it| it.iter().map(|&cell| positions[cell]).collect());
        let range = |it: Argument| {
            range_of(&it.value).ok_or_else(|| it.mismatch("a range such as `20..40`", cx))
        };
        Ok(Self { orbits: orbits.collect(), difficulty: difficulty.map(range).transpose()? })
    }

    /// `None` if no givens leave exactly one solution.
    pub fn fill(
        &self,
        puzzle: &Puzzle,
        cells: &[VarId],
        seed: u64,
        at: Span,
        cx: &Cx,
    ) -> Result<Option<Givens>> {
        let mut nearest = Grade::NotUnique;
        for tried in 0..MOST_GRIDS {
            let seed = seed ^ tried << 48;
            let dug = puzzle
                .with_model(|it| engine::generate(it, cells, &self.orbits, seed, &cx.budget))?;
            let Some(Dug { filled, dropped }) = dug else { return Ok(None) };
            let without = |dropped: &[usize]| {
                let mut givens: Givens = filled.iter().copied().map(Some).collect();
                dropped.iter().flat_map(|&it| &self.orbits[it]).for_each(|&it| givens[it] = None);
                givens
            };
            let Some(wanted) = &self.difficulty else { return Ok(Some(without(&dropped))) };
            let grade = |dropped: &[usize]| {
                let given = with_givens(puzzle, cells, &without(dropped), at, cx)?;
                let grade =
                    grading::grade(&given, wanted.end().saturating_add(tried as i64 / 8), cx)?;
                nearest = std::cmp::min_by_key(nearest, grade, |it| it.distance(wanted));
                Ok(grade)
            };
            if let Some(dropped) = grading::fit(dropped, wanted, grade)? {
                return Ok(Some(without(&dropped)));
            }
        }
        let error = GenerationError::NoSuchGrid { tried: MOST_GRIDS }.at(at);
        Err(match nearest {
            Grade::Exactly(grade) => {
                error.note(format!("The nearest had a difficulty of {grade}."))
            }
            _ => error,
        })
    }
}

/// A range of whole numbers, or one alone.
pub fn range_of(value: &Value) -> Option<RangeInclusive<i64>> {
    let clamped = |it: i64| it.clamp(-1, i32::MAX.into());
    match value {
        &Value::Int(only) => Some(clamped(only)..=clamped(only)),
        Value::Set(set) if let &[(low, high)] = set.as_ints()?.ranges() => {
            Some(clamped(low)..=clamped(high))
        }
        _ => None,
    }
}

fn with_givens(
    puzzle: &Puzzle,
    cells: &[VarId],
    givens: &Givens,
    at: Span,
    cx: &Cx,
) -> Result<Puzzle> {
    let mut constraints = puzzle.constraints.clone();
    for (&x, value) in cells.iter().zip(givens).filter_map(|(x, it)| Some((x, (*it)?))) {
        let (x, value) = (cx.add_term(Node::Var(x))?, cx.add_term(Node::Const(value))?);
        let given = Constraint::new(
            cx.add_term(Node::Compare(Comparison::Eq, x, value))?,
            at,
            None,
            Loops::default(),
        );
        constraints.push(Constraint { is_given: true, is_clue: true, ..given });
    }
    Ok(Puzzle::new(Rc::clone(&puzzle.variables), constraints, puzzle.objective, cx))
}
