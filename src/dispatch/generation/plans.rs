//! Running a recipe: its `let`s for a seed, its `mend`, and its puzzle for some values.

use super::clues::{Optional, grid_of, rows};
use super::recipe::Recipe;
use crate::dispatch::state::{Dispatcher, Runner, guarded};
use crate::eval::{Argument, Cx, Held, Result, Value, World, is_echo};
use crate::kinds::Draft;
use crate::model::layout::{Size, Symmetry};
use crate::outcome::{GenerationError, Locate, Severity, Span};
use crate::syntax::ir::{Puzzle, StmtKind};

/// A value for each of the recipe's names.
pub type Plan = Vec<Value>;

pub struct Planner<'p> {
    pub runner: Runner<'p>,
    pub recipe: Recipe<'p>,
    pub size: Size,
    pub symmetry: Symmetry,
}

/// A runner that has run the imports, and asks no question.
pub fn start<'p>(dispatcher: Dispatcher<'p>, cx: Cx<'p>) -> Result<Runner<'p>> {
    let mut runner = Runner::for_program(dispatcher, cx);
    runner.strictly(Runner::run_imports)?;
    runner.world.muted = true;
    Ok(runner)
}

impl<'p> Runner<'p> {
    /// Gives the first error that the work reported, if any, in place of its result.
    pub(super) fn strictly<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reads.clear();
        let result = guarded(|| work(self));
        let outcome = std::mem::take(&mut self.world.outcome);
        let mut faults =
            outcome.all_diagnostics().filter(|it| it.severity != Severity::Warning && !is_echo(it));
        faults.next().map_or(result, |fault| Err(fault.clone()))
    }

    pub(super) fn draft(&mut self, puzzle: &'p Puzzle, span: Span) -> Result<Draft> {
        let value = self.strictly(|runner| Dispatcher::run_puzzle(runner, puzzle, span))?;
        Draft::of(value).ok_or_else(|| GenerationError::NoPuzzle.at(puzzle.kind.span))
    }
}

impl Planner<'_> {
    /// `None` if a `let` is, which is how a recipe gives a seed up.
    pub fn first(&mut self, seed: i64) -> Result<Option<Plan>> {
        // What earlier seeds left behind must not decide anything.
        self.runner.world.histories.clear();
        self.runner.forget_calls();
        let (size, mut plan) = (self.size, vec![Value::None; self.recipe.names.len()]);
        let place = |cell| Value::tuple(<[i64; 2]>::from(size.place(cell)));
        let images = |cell| Value::tuple(self.symmetry.images(cell, size).into_iter().map(place));
        for (value, name) in plan.iter_mut().zip(self.recipe.parameters) {
            *value = match &*name.text {
                "height" => Value::Int(size.rows as i64),
                "width" => Value::Int(size.cols as i64),
                "grid" => rows(&(0..size.cells()).map(images).collect::<Vec<_>>(), size),
                "seed" => Value::Int(seed),
                other => {
                    return Err(
                        GenerationError::NoSuchParameter { name: other.to_owned() }.at(name.span)
                    );
                }
            };
        }
        self.follow(plan, &[])
    }

    /// The plan with the `let`s that `mend` replaces, and all after them worked out again.
    pub fn mended(&mut self, plan: &Plan, doubt: &Value, seed: i64) -> Result<Option<Plan>> {
        let Some((parameters, body)) = self.recipe.mend() else { return Ok(None) };
        self.hold(plan);
        for (name, value) in parameters.iter().zip([doubt.clone(), Value::Int(seed)]) {
            self.runner.hold(name, Held::Value(value));
        }
        let changes = self.runner.strictly(|runner| runner.argument(body))?;
        let changes = self.by_position(&changes, "mend", "of the recipe", |at| {
            at >= self.recipe.parameters.len()
        })?;
        self.follow(plan.clone(), &changes)
    }

    fn by_position(
        &self,
        given: &Argument,
        part: &'static str,
        wanted: &'static str,
        suits: impl Fn(usize) -> bool,
    ) -> Result<Vec<(usize, Value)>> {
        let cx = &self.runner.cx;
        let map = given
            .value
            .as_map()
            .ok_or_else(|| given.mismatch("a map from the names of `let`s", cx))?;
        let entry = |(key, value): (&Value, &Value)| {
            let at = key.as_str().and_then(|it| self.recipe.position(it)).filter(|&at| suits(at));
            let missing =
                || GenerationError::NoSuchLet { part, name: cx.brief(key), wanted }.at(given.span);
            Ok((at.ok_or_else(missing)?, value.clone()))
        };
        map.iter().map(entry).collect()
    }

    fn hold(&mut self, plan: &Plan) {
        for (name, value) in self.recipe.names.iter().zip(plan) {
            self.runner.hold(name, Held::Value(value.clone()));
        }
    }

    fn follow(&mut self, mut plan: Plan, changes: &[(usize, Value)]) -> Result<Option<Plan>> {
        self.hold(&plan);
        let (first, mut next) = (changes.iter().map(|it| it.0).min(), self.recipe.parameters.len());
        for step in self.recipe.steps {
            let StmtKind::Let(pattern, expr) = &step.kind else {
                self.runner.strictly(|runner| runner.statements(std::slice::from_ref(step)))?;
                continue;
            };
            let start = next;
            pattern.for_each_name(&mut |_| next += 1);
            let change = |at| changes.iter().find(|it| it.0 == at).map(|it| &it.1);
            let is_replaced = start < next && (start..next).all(|at| change(at).is_some());
            if first.is_none_or(|first| start > first) && !is_replaced {
                self.runner.strictly(|runner| runner.bind_expr(pattern, expr))?;
            }
            for (at, name) in self.recipe.names.iter().enumerate().take(next).skip(start) {
                plan[at] = change(at).or(self.runner.value_of(name)).cloned().into();
                if plan[at].is_none() {
                    return Ok(None);
                }
                self.runner.hold(name, Held::Value(plan[at].clone()));
            }
        }
        Ok(Some(plan))
    }

    /// What `let optional = {name: blank}` says.
    pub fn optional(&self, plan: &Plan) -> Result<Vec<Optional>> {
        let Some((at, expr)) =
            self.recipe.position("optional").zip(self.recipe.setting("optional"))
        else {
            return Ok(Vec::new());
        };
        let given = Argument::new(plan[at].clone(), expr.span);
        let blanks = self.by_position(&given, "optional", "that the `csp` reads", |at| {
            self.recipe.is_read(at)
        })?;
        let optional = |(at, blank): (usize, Value)| {
            let wrong = || {
                self.runner
                    .cx
                    .mismatch("a grid, a list or a map of clues", &plan[at])
                    .or_at(expr.span)
            };
            Optional::new(at, &plan[at], &blank, self.size, self.symmetry).ok_or_else(wrong)
        };
        blanks.into_iter().map(optional).collect()
    }

    /// The puzzle for these values, with each grid as a diagram would give it.
    pub fn draft(&mut self, values: &Plan) -> Result<Draft> {
        for (at, name) in
            self.recipe.names.iter().enumerate().filter(|it| self.recipe.is_read(it.0))
        {
            let grid = grid_of(&values[at], self.size).filter(|_| values[at].as_map().is_some());
            let value = grid.map_or_else(|| values[at].clone(), |(size, cells)| rows(&cells, size));
            self.runner.hold(name, Held::Value(value));
        }
        // Only a puzzle inside something else shares its set-up between runs.
        self.runner.deeper(|runner| runner.draft(self.recipe.puzzle, self.recipe.span))
    }
}
