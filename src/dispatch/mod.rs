//! Runs statements, holds the current puzzle, and routes set-up and questions to its kind.

mod declarations;
mod puzzles;
mod questions;
pub mod resolve;
mod statements;

use std::rc::Rc;

pub use crate::dispatch::resolve::analyse;
use crate::dispatch::resolve::{Program, Role, analyse_within};
use crate::eval::host::Host;
use crate::eval::value::{Cx, Result, Spellings};
use crate::eval::{Evaluator, Loops, is_echo};
use crate::kinds::{Caches, VOCABULARY};
use crate::outcome::bug::catch_bugs;
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, Severity, codes::checks as codes};
use declarations::Brought;
use puzzles::Running;

/// How many puzzles and questions one file may run.
pub const MAX_RESULTS: usize = 1_000_000;

type Runner<'p> = Evaluator<'p, Dispatcher<'p>>;

/// The state of one file's run, beside the values of its names.
struct Dispatcher<'p> {
    program: &'p Program,
    caches: &'p Caches,
    outcome: FileOutcome,
    running: Option<Running>,
    /// The loops around the statement that is running, back to the start of its puzzle.
    loops: Loops,
    /// Each `use` that is running, the outermost first.
    uses: Vec<Span>,
    /// While set, questions are passed over and puzzles leave no outcome.
    muted: bool,
    in_question: bool,
    puzzles_met: usize,
    results: usize,
    expectations_run: usize,
    /// The names in scope that stand for their own spelling, in the order declared.
    words: Vec<Rc<str>>,
    /// The pieces and words of each import that has run.
    brought: Vec<Brought>,
}

/// The stack that the deepest spec needs. Most of it is never touched.
pub const STACK_BYTES: usize = 256 << 20;

/// Runs one spec, on a stack of [`STACK_BYTES`].
pub fn run(name: &str, text: String, host: &dyn Host, caches: &Caches) -> FileOutcome {
    let budget = host.start_clock(name);
    let outcome = guarded(|| {
        let analysis = analyse_within(name, text, host, &budget);
        if !analysis.diagnostics.is_empty() {
            return Ok(FileOutcome {
                sources: analysis.sources,
                diagnostics: analysis.diagnostics,
                ..FileOutcome::default()
            });
        }
        let mut cx = Cx::new(host, analysis.sources, budget);
        cx.spellings = spellings(&analysis.program);
        Ok(run_program(&analysis.program, cx, caches))
    });
    host.stop_clock();
    outcome.unwrap_or_else(|bug| FileOutcome::refused(name, String::new(), vec![bug]))
}

fn run_program<'p>(program: &'p Program, cx: Cx<'p>, caches: &'p Caches) -> FileOutcome {
    let params = program.declarations.iter().filter(|declared| declared.role == Role::Param);
    let dispatcher = Dispatcher {
        program,
        caches,
        outcome: FileOutcome {
            params: Some(params.map(|param| param.name.to_string()).collect()),
            ..FileOutcome::default()
        },
        running: None,
        loops: Loops::default(),
        uses: Vec::new(),
        muted: false,
        in_question: false,
        puzzles_met: 0,
        results: 0,
        expectations_run: 0,
        words: Vec::new(),
        brought: Vec::new(),
    };
    let mut runner = Runner::new(cx, dispatcher, &VOCABULARY.functions, program.declarations.len());
    if let Err(error) = guarded(|| {
        runner
            .run_imports()
            .and_then(|()| runner.statements(&program.main))
            .and_then(|()| runner.check_literals())
    }) {
        runner.report(error);
    }
    let mut outcome = FileOutcome { sources: runner.cx.sources, ..runner.world.outcome };
    outcome.diagnostics.extend(runner.cx.warnings);
    let ran_everything = outcome.left_out == 0
        && runner.cx.host.wants_loose_questions()
        && outcome.worst() < Some(Severity::Undecided);
    if let Some(expect) =
        program.first_expect.filter(|_| ran_everything && runner.world.expectations_run == 0)
    {
        outcome.diagnostics.push(
            Diagnostic::new(Severity::Failure, &codes::NEVER_RAN, "this file has an `expect`, and none ran")
                .label(expect, "this never ran")
                .help("look for a loop over nothing, a condition that is never true, or a rule that is never used"),
        );
    }
    outcome
}

fn spellings(program: &Program) -> Spellings {
    let mut spellings = Spellings {
        words: VOCABULARY.words.iter().map(|&word| (word.into(), 1)).collect(),
        ..Spellings::default()
    };
    for declared in &program.declarations {
        match declared.role {
            Role::Word => false,
            Role::Value | Role::Param => spellings.constants.insert(Rc::clone(&declared.name)),
            _ => spellings.others.insert(Rc::clone(&declared.name)),
        };
    }
    spellings
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_bugs(work)?
}

impl Runner<'_> {
    /// Adds the values of all the loops around the statement that is running.
    fn in_context(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = self.world.loops.annotate(diagnostic, &self.cx);
        match &self.world.running {
            Some(running) => running.outer_loops.annotate(diagnostic, &self.cx),
            None => diagnostic,
        }
    }

    /// Records what went wrong outside any question.
    fn report(&mut self, error: Diagnostic) {
        if is_echo(&error) {
            return;
        }
        let error = self.in_context(error);
        match &mut self.world.running {
            Some(running) => running.outcome.diagnostics.push(error),
            None => self.world.outcome.diagnostics.push(error),
        }
    }

    fn count_result(&mut self) -> Result<()> {
        self.world.results += 1;
        if self.world.results > MAX_RESULTS {
            return Err(Diagnostic::error(
                &codes::TOO_LARGE,
                format!("one file may run at most {MAX_RESULTS} puzzles and questions"),
            )
            .help("check many cases at once, as in `expect all(... for x in xs)`"));
        }
        Ok(())
    }

    /// Where the result of a question goes.
    fn current_outcome(&mut self) -> &mut PuzzleOutcome {
        if let Some(running) = &mut self.world.running {
            return &mut running.outcome;
        }
        let puzzles = &mut self.world.outcome.puzzles;
        if puzzles.last().is_none_or(|last| last.kind.is_some()) {
            puzzles.push(PuzzleOutcome::default());
        }
        let last = puzzles.len() - 1;
        &mut puzzles[last]
    }
}
