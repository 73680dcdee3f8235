//! Runs statements, holds the current puzzle, and routes set-up and questions to its kind.

mod coverage;
mod declarations;
pub mod generation;
mod inputs;
mod library_uses;
mod moves;
mod prose;
mod puzzles;
mod questions;
mod recording;
pub mod resolve;
mod sharing;
mod state;
mod statements;

use crate::eval::{Cx, Host};
use crate::kinds::Caches;
use crate::outcome::{FileOutcome, Severity};
pub use resolve::analyse;
use resolve::{Analysis, Program, analyse_within};
use state::{Dispatcher, Runner, guarded};

/// The stack that the deepest spec needs. Most of it is never touched.
pub const STACK_BYTES: usize = 256 << 20;

/// Runs one spec, on a stack of [`STACK_BYTES`].
pub fn run(name: &str, text: String, host: &dyn Host, caches: &Caches) -> FileOutcome {
    let budget = host.start_clock(name);
    let outcome = guarded(|| {
        let Analysis { sources, program, diagnostics } = analyse_within(name, text, host, &budget);
        if !diagnostics.is_empty() {
            return Ok(FileOutcome { sources, diagnostics, ..FileOutcome::default() });
        }
        Ok(run_program(&program, Cx::new(host, sources, budget), caches))
    });
    host.stop_clock();
    outcome.unwrap_or_else(|bug| FileOutcome::refused(name, String::new(), vec![bug]))
}

fn run_program<'p>(program: &'p Program, cx: Cx<'p>, caches: &'p Caches) -> FileOutcome {
    let Runner { cx, world, .. } = execute(Dispatcher::new(program, caches, false), cx);
    let (mut outcome, mut coverage) = (world.outcome, world.coverage);
    outcome.params = Some(program.params().collect());

    // Work that was cut short might have reached any `expect`.
    let is_finished = |severity| matches!(severity, Severity::Warning | Severity::Failure);
    let is_whole = |run: &FileOutcome| run.all_diagnostics().all(|it| is_finished(it.severity));
    let (mut is_known, answers_for_file) = (is_whole(&outcome), cx.host.wants_loose_questions());
    if is_known && outcome.left_out > 0 && coverage.is_in_doubt(program, answers_for_file) {
        let cx = Cx::new(cx.host, cx.sources.clone(), cx.budget);
        let dry_run = execute(Dispatcher::new(program, caches, true), cx).world;
        coverage.merge(&dry_run.coverage);
        is_known = is_whole(&dry_run.outcome);
    }
    if is_known {
        outcome.diagnostics.extend(coverage.failures(program, answers_for_file));
    }
    FileOutcome { sources: cx.sources, ..outcome }
}

fn execute<'p>(dispatcher: Dispatcher<'p>, cx: Cx<'p>) -> Runner<'p> {
    let mut runner = Runner::for_program(dispatcher, cx);
    if let Err(error) = guarded(|| runner.run_imports().and_then(|()| runner.main())) {
        runner.report(error);
    }
    runner
}
