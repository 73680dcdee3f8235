//! New puzzles from the recipe in a genre's rule file.

mod attempt;
mod clues;
mod dig;
mod plans;
mod recipe;
mod request;
mod text;

pub use super::resolve::library::genres;
use super::resolve::{Analysis, analyse_within};
use super::state::{Dispatcher, Runner, guarded};
use crate::eval::{Argument, Cx, Host, Result};
use crate::formats::exchange::quoted;
use crate::kinds::{Caches, range_of};
use crate::model::layout::Size;
use crate::outcome::{Diagnostic, GenerationError, Sources};
pub use attempt::Generator;
use plans::{Planner, start};
use recipe::Recipe;
pub use request::{Candidate, Difficulty, Request};

pub const LONGEST_SIDE: usize = 50;
const USUAL_SIDE: usize = 8;
const USUAL_MEDIUM: std::ops::RangeInclusive<i64> = 20..=34;

/// Reads the genre's recipe, for a spec called `name`, and lends `work` a generator. It needs a stack
/// of [`super::STACK_BYTES`].
pub fn with_generator(
    name: &str,
    request: &Request,
    host: &dyn Host,
    caches: &Caches,
    work: impl FnOnce(&mut Generator) -> Result<()>,
) -> std::result::Result<(), (Diagnostic, Sources)> {
    let (budget, text) = (host.start_clock(name), format!("import {}\n", quoted(&request.import)));
    let Analysis { mut sources, program, diagnostics } = analyse_within(name, text, host, &budget);
    let result = guarded(|| {
        diagnostics.into_iter().next().map_or(Ok(()), Err)?;
        let recipe = Recipe::find(&program, &request.genre)?;
        let cx = Cx::new(host, sources.clone(), budget);
        let mut generator =
            prepare(start(Dispatcher::new(&program, caches, false), cx)?, recipe, request)?;
        let result = work(&mut generator);
        sources = generator.blamed.unwrap_or(generator.planner.runner.cx.sources);
        result
    });
    host.stop_clock();
    result.map_err(|error| (error, sources))
}

/// Reads `let usual = {size: 9, medium: 20..34}`.
fn prepare<'p>(
    mut runner: Runner<'p>,
    recipe: Recipe<'p>,
    request: &'p Request,
) -> Result<Generator<'p>> {
    let usual = recipe
        .setting("usual")
        .map(|it| runner.strictly(|runner| runner.argument(it)))
        .transpose()?;
    let cx = &runner.cx;
    let [side, medium] = Argument::options(usual.as_ref(), "usual", ["size", "medium"], cx)?;
    let side =
        side.map_or(Ok(USUAL_SIDE), |it| it.int_within(2, LONGEST_SIDE as i64, "the size", cx))?;
    let range = |it: Argument| {
        range_of(&it.value).ok_or_else(|| it.mismatch("a range such as `20..34`", cx))
    };
    let medium = medium.map_or(Ok(USUAL_MEDIUM), range)?;
    let wanted = match &request.difficulty {
        Some(difficulty) => difficulty.given(medium),
        // With every clue gone that can go, most genres are harder than anyone would publish.
        None if recipe.setting("optional").is_some() => 0..=medium.end() + 10,
        None => 0..=Difficulty::MOST,
    };
    let (size, symmetry) =
        (request.size.unwrap_or(Size { rows: side, cols: side }), request.symmetry);
    if !symmetry.fits(size) {
        return Err(GenerationError::Lopsided { symmetry: symmetry.name() }.into());
    }
    Ok(Generator {
        planner: Planner { runner, recipe, size, symmetry },
        request,
        wanted,
        blamed: None,
    })
}
