//! The state of one file's run, and recording what happens in it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::coverage::Coverage;
use super::recording::{History, Sharing};
use super::resolve::{Program, Role};
use crate::eval::{Cx, Evaluator, Loops, Object, Piece, Result, Spellings, is_echo};
use crate::kinds::{Caches, KindVocabulary, LibraryUse, PuzzleBuilder, VOCABULARY};
use crate::model::Undecided;
use crate::outcome::{
    CheckError, Diagnostic, FileOutcome, PuzzleOutcome, SourceId, Span, bug::catch_bugs,
};

/// How many puzzles and questions one file may run.
pub const MAX_RESULTS: usize = 1_000_000;

pub type Runner<'p> = Evaluator<'p, Dispatcher<'p>>;

/// The state of one file's run, beside the values of its names.
#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Dispatcher<'p> {
    pub program: &'p Program,
    pub caches: &'p Caches,
    pub outcome: FileOutcome,
    pub running: Option<Running<'p>>,
    /// For each puzzle that may run again, by its place.
    pub histories: FxHashMap<Span, History<'p>>,
    /// The loops around the statement that is running, back to the start of its puzzle.
    pub loops: Loops,
    /// Each `use` that is running, the outermost first.
    pub uses: Vec<Span>,
    /// While set, questions are skipped and puzzles leave no outcome.
    pub muted: bool,
    pub in_question: bool,
    pub puzzles_met: usize,
    pub results: usize,
    pub coverage: Coverage,
    /// Whether the run only finds out which questions would be reached, in every puzzle.
    pub is_dry_run: bool,
    /// Whether a question outside the puzzles should leave the file a fresh clock if it runs out.
    pub puzzles_follow: bool,
    /// The names in scope that stand for their own spelling, in the order declared.
    pub words: Vec<Rc<str>>,
    /// The pieces and words of each import that has run.
    pub brought: Vec<Brought>,
}

/// What an `import` adds to the block that it stands in, beside names.
#[derive(Clone)]
pub struct Brought {
    pub pieces: Vec<Rc<Piece>>,
    pub words: Vec<Rc<str>>,
}

pub struct Running<'p> {
    pub vocabulary: &'static KindVocabulary,
    pub heading: Span,
    /// The answers that stand for terms, and so can be read during the set-up.
    pub terms: Option<Rc<Object>>,
    /// Until the first answer is read.
    pub builder: Option<Box<dyn PuzzleBuilder>>,
    /// From then on, with the place of that reading.
    pub finished: Option<(Result<Rc<Object>>, Span)>,
    /// The statements met so far that may stand only once.
    pub given: Vec<(&'static str, Span)>,
    /// How many names have been declared as variables.
    pub declarations: usize,
    /// Kept only if the host wants them.
    pub library_uses: Vec<LibraryUse>,
    pub sharing: Sharing<'p>,
    pub outer_loops: Loops,
    pub outcome: PuzzleOutcome,
}

impl<'p> Dispatcher<'p> {
    pub fn new(program: &'p Program, caches: &'p Caches, is_dry_run: bool) -> Self {
        let (outcome, running, loops, uses, muted, in_question, puzzles_met) = Default::default();
        let (results, coverage, puzzles_follow, words, brought, histories) = Default::default();
        Self {
            program,
            caches,
            outcome,
            running,
            histories,
            loops,
            uses,
            muted,
            in_question,
            puzzles_met,
            results,
            coverage,
            is_dry_run,
            puzzles_follow,
            words,
            brought,
        }
    }

    pub fn is_setting_up(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.builder.is_some())
    }
}

pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_bugs(work)?
}

fn spellings(program: &Program) -> Spellings {
    let words = VOCABULARY.words.iter().map(|&word| (word.into(), 1)).collect();
    let mut spellings = Spellings { words, ..Spellings::default() };
    for declared in &program.declarations {
        match declared.role {
            Role::Word => false,
            Role::Value | Role::Param => spellings.constants.insert(Rc::clone(&declared.name)),
            _ => spellings.others.insert(Rc::clone(&declared.name)),
        };
    }
    spellings
}

impl<'p> Runner<'p> {
    pub fn for_program(dispatcher: Dispatcher<'p>, mut cx: Cx<'p>) -> Self {
        let program = dispatcher.program;
        cx.spellings = spellings(program);
        Self::new(cx, dispatcher, &VOCABULARY.functions, program.declarations.len())
    }

    /// Adds the values of all the loops around the statement that is running.
    pub fn in_context(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = self.world.loops.annotate(diagnostic, &self.cx);
        let Some(running) = &self.world.running else { return diagnostic };
        running.outer_loops.annotate(diagnostic, &self.cx)
    }

    /// Records what went wrong outside any question.
    pub fn report(&mut self, error: Diagnostic) {
        if is_echo(&error) {
            return;
        }
        let error = self.in_context(error);
        let own = self.world.running.as_mut().map(|running| &mut running.outcome.diagnostics);
        own.unwrap_or(&mut self.world.outcome.diagnostics).push(error);
    }

    /// Gives the file a new clock if its time has run out, and tells whether there is time again.
    pub fn restart_clock(&mut self) -> bool {
        if self.cx.budget.status() != Err(Undecided::Time) {
            return false;
        }
        self.cx.host.stop_clock();
        self.cx.budget = self.cx.host.start_clock(&self.cx.sources.get(SourceId(0)).name);
        self.cx.budget.poll().is_ok()
    }

    pub fn count_result(&mut self) -> Result<()> {
        self.world.results += 1;
        if self.world.results > MAX_RESULTS {
            return Err(CheckError::TooManyResults { most: MAX_RESULTS }.into());
        }
        Ok(())
    }

    /// Where the result of a question goes.
    pub fn current_outcome(&mut self) -> &mut PuzzleOutcome {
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
