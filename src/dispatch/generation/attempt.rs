//! One attempt at a puzzle: plan it, mend it until it has one solution, dig clues out, and grade it.

use std::ops::RangeInclusive;

use super::clues::{grid_of, is_symmetric};
use super::dig::Dig;
use super::plans::{Plan, Planner, start};
use super::request::{Candidate, Request};
use super::text;
use crate::dispatch::resolve::{Analysis, analyse_within};
use crate::dispatch::state::Dispatcher;
use crate::eval::{Cx, Result, Value};
use crate::formats::exchange::quoted;
use crate::kinds::grading::{Grade, fit};
use crate::model::Random;
use crate::model::layout::Symmetry;
use crate::outcome::codes::csp::NOT_GENERATED;
use crate::outcome::{GenerationError, SourceId, Sources};

/// A plan is given up after so many mends in a row, and one for each cell, leave no less in doubt.
const PATIENCE: usize = 30;
/// One in so many mends that leave more in doubt is kept all the same.
const UPHILL: usize = 5;

pub struct Generator<'p> {
    pub(super) planner: Planner<'p>,
    pub(super) request: &'p Request,
    pub(super) wanted: RangeInclusive<i64>,
    /// Those of the spec in which an error arose, if that is not the recipe.
    pub(super) blamed: Option<Sources>,
}

/// A search that gave up spoils one plan, and no more.
fn unless_given_up<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if *error.code == NOT_GENERATED { Ok(None) } else { Err(error) })
}

fn next_seed(random: &mut Random) -> i64 {
    random.below(1 << 48) as i64
}

impl Generator<'_> {
    pub fn wanted(&self) -> &RangeInclusive<i64> {
        &self.wanted
    }

    /// A puzzle as asked, which depends only on the request and the attempt's number; or else the
    /// nearest that it met. Grading goes `margin` past the wanted range.
    pub fn attempt(&mut self, number: usize, margin: i64) -> Result<Option<Candidate>> {
        let mut random = Random::from_text(&format!("{} {number}", self.request.seed));
        let Some(dig) = self.unique(&mut random)? else { return Ok(None) };
        let mut nearest = None;
        let is_sound = match dig.quickly(&mut self.planner)? {
            Some(drops) => self.fit(&dig, drops, margin, &mut nearest)?,
            None => false,
        };
        if !is_sound && !dig.optional.is_empty() {
            let drops = dig.slowly(&mut self.planner)?;
            self.fit(&dig, drops, margin, &mut nearest)?;
        }
        Ok(nearest)
    }

    /// A plan that has one solution with all its clues.
    fn unique(&mut self, random: &mut Random) -> Result<Option<Dig>> {
        let Some(mut plan) = unless_given_up(self.planner.first(next_seed(random)))? else {
            return Ok(None);
        };
        let most = if self.planner.recipe.mend().is_some() { usize::MAX } else { 0 };
        let Some((mut open, mut doubt)) = self.doubt(&plan, most, random)? else { return Ok(None) };
        let rounds = if most > 0 { PATIENCE + self.planner.size.cells() } else { 0 };
        let (mut least, mut patience) = (open, rounds);
        while open > 0 && patience > 0 {
            patience -= 1;
            // A small difference is the likelier to have one cause.
            let picks = [0; 2].map(|_| &doubt[random.index(doubt.len())]);
            let places = std::cmp::min_by_key(picks[0], picks[1], |it| it.weight());
            let mended = unless_given_up(self.planner.mended(&plan, places, next_seed(random)))?;
            let Some(mended) = mended.filter(|it| self.differ(it, &plan)) else { continue };
            let most = if random.index(UPHILL) == 0 { open + open / 2 + 4 } else { open };
            if let Some(better) = self.doubt(&mended, most, random)?.filter(|it| it.0 <= most) {
                (plan, (open, doubt)) = (mended, better);
            }
            if open < least {
                (least, patience) = (open, rounds);
            }
        }
        (open == 0).then(|| Dig::new(&self.planner, &plan, random)).transpose()
    }

    fn differ(&self, one: &Plan, other: &Plan) -> bool {
        self.planner.recipe.reads.iter().any(|&(_, at)| one[at] != other[at])
    }

    fn doubt(
        &mut self,
        plan: &Plan,
        most: usize,
        random: &mut Random,
    ) -> Result<Option<(usize, Vec<Value>)>> {
        let full = Dig::new(&self.planner, plan, random)?.without(&[]);
        let intended = self.planner.recipe.position("plan").map(|at| &plan[at]);
        self.planner.draft(&full)?.doubt(intended, most, &self.planner.runner.cx)
    }

    /// Tells whether every puzzle that it graded had one solution.
    fn fit(
        &mut self,
        dig: &Dig,
        drops: Vec<usize>,
        margin: i64,
        nearest: &mut Option<Candidate>,
    ) -> Result<bool> {
        let (wanted, mut is_sound) = (self.wanted.clone(), true);
        fit(drops, &wanted, |dropped| {
            let (plan, planner) = (dig.without(dropped), &self.planner);
            let statements =
                text::statements(&planner.recipe, &plan, planner.size, &planner.runner.cx)?;
            let grade = self.run(&statements, wanted.end() + margin)?;
            let (distance, is_symmetric) = (grade.distance(&wanted), self.is_symmetric(dig, &plan));
            let candidate = Candidate { statements, grade, distance, is_symmetric };
            is_sound &= grade != Grade::NotUnique;
            if is_sound && nearest.as_ref().is_none_or(|it| candidate.rank() <= it.rank()) {
                *nearest = Some(candidate);
            }
            Ok(grade)
        })?;
        Ok(is_sound)
    }

    /// The symmetry is that of the optional clues, or without any, of every grid.
    fn is_symmetric(&self, dig: &Dig, plan: &Plan) -> bool {
        let Planner { recipe, size, symmetry, .. } = &self.planner;
        if *symmetry == Symmetry::None {
            return true;
        }
        let mut optional = dig.optional.iter().filter_map(|it| it.size).peekable();
        if optional.peek().is_some() {
            return optional.all(|it| symmetry.fits(it));
        }
        let mut grids = recipe.reads.iter().filter_map(|it| grid_of(&plan[it.1], *size)).peekable();
        grids.peek().is_some() && grids.all(|(size, cells)| is_symmetric(size, &cells, *symmetry))
    }

    /// Grades a puzzle from its text, as `puz check` will.
    fn run(&mut self, statements: &str, most: i64) -> Result<Grade> {
        let own = &self.planner.runner;
        let (host, budget) = (own.cx.host, own.cx.budget.clone());
        let text = format!("import {}\n\ncsp {{\n{statements}}}\n", quoted(&self.request.import));
        let name = &own.cx.sources.get(SourceId(0)).name;
        let Analysis { sources, program, diagnostics } = analyse_within(name, text, host, &budget);
        let grade = || {
            diagnostics.into_iter().next().map_or(Ok(()), Err)?;
            let dispatcher = Dispatcher::new(&program, own.world.caches, false);
            let mut runner = start(dispatcher, Cx::new(host, sources.clone(), budget))?;
            let (puzzle, span) =
                program.main.last().and_then(|it| it.puzzle()).ok_or(GenerationError::NoPuzzle)?;
            runner.draft(puzzle, span)?.grade(most, &mut runner.cx)
        };
        let grade = grade();
        self.blamed = grade.is_err().then_some(sources);
        grade
    }
}
