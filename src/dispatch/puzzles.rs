//! One puzzle from its set-up to its outcome.

use std::rc::Rc;

use super::recording::Sharing;
use super::sharing::for_each_output;
use super::state::{Dispatcher, Runner, Running, guarded};
use crate::eval::{Detail, Held, Literals, Loops, Object, Result, Value, World};
use crate::kinds::{Declaration, Statement, VOCABULARY, draw};
use crate::outcome::{
    CheckError, Diagnostic, Locate, NameError, PuzzleOutcome, Severity, Span, Status,
};
use crate::syntax::ir::{Puzzle, Setup, StmtKind, VarDeclaration};

impl<'p> World<'p> for Dispatcher<'p> {
    fn current_puzzle(runner: &mut Runner<'p>, reading: Span) -> Result<Rc<Object>> {
        let running = runner.running()?;
        if running.builder.is_some() {
            running.note_finish()?;
        }
        if let Some(builder) = running.builder.take() {
            let (heading, uses) = (running.heading, std::mem::take(&mut running.library_uses));
            if runner.cx.host.detail() == Detail::Rules && !runner.world.muted {
                runner.current_outcome().rules = builder.rule_uses(&uses, &runner.cx).map(Box::new);
            }
            let puzzle =
                runner.check_literals().and_then(|()| builder.finish(heading, &mut runner.cx));
            let puzzle = puzzle.map_err(|error| {
                let after = Held::after(&error.clone().or_at(heading));
                // A fault in the set-up has nothing to do with the loop that read the first answer.
                let loops = std::mem::take(&mut runner.world.loops);
                runner.report(error.or_at(heading));
                runner.world.loops = loops;
                after
            });
            runner.cx.puzzle = puzzle.clone().ok();
            runner.running()?.finished = Some((puzzle, reading));
        }
        runner.running()?.finished.as_ref().ok_or(CheckError::NoPuzzle)?.0.clone()
    }

    fn answerer(runner: &mut Runner<'p>, name: &str, reading: Span) -> Result<Rc<Object>> {
        let terms = runner.running()?.terms.clone().filter(|terms| terms.has(name));
        terms.map_or_else(|| Self::current_puzzle(runner, reading), Ok)
    }

    fn run_puzzle(runner: &mut Runner<'p>, puzzle: &'p Puzzle, span: Span) -> Result<Value> {
        let name = runner.label(puzzle.name.as_ref())?;
        // Other shards skip the question around it, so counting it would put them out of step.
        let wanted =
            !runner.world.muted && (runner.world.in_question || runner.is_wanted(name.as_deref()));
        let was_muted = std::mem::replace(&mut runner.world.muted, !wanted);
        let (reads, in_question) = (std::mem::take(&mut runner.reads), runner.world.in_question);
        let (value, outcome) = runner.run_body(puzzle, name, span);
        (runner.reads, runner.world.in_question, runner.world.muted) =
            (reads, in_question, was_muted);
        if !(outcome.results.is_empty()
            && outcome.prose.is_empty()
            && outcome.rules.is_none()
            && outcome.diagnostics.is_empty())
        {
            runner.world.outcome.puzzles.push(outcome);
        }
        value.map(Value::Object)
    }

    fn local(&self, name: &str) -> Option<Value> {
        (self.running.as_ref()?.vocabulary.kind.local)(name)
    }
}

impl<'p> Runner<'p> {
    fn running(&mut self) -> Result<&mut Running<'p>> {
        Ok(self.world.running.as_mut().ok_or(CheckError::NoPuzzle)?)
    }

    fn is_wanted(&mut self, name: Option<&str>) -> bool {
        let wanted =
            self.world.is_dry_run || self.cx.host.wants_puzzle(name, self.world.puzzles_met);
        self.world.puzzles_met += 1;
        self.world.puzzles_follow = true;
        self.world.outcome.left_out += usize::from(!wanted);
        wanted
    }

    pub(super) fn puzzle_statement(&mut self, puzzle: &'p Puzzle, span: Span) -> Result<()> {
        self.count_result()?;
        self.cx.budget.check()?;
        let name = self.label(puzzle.name.as_ref())?;
        if self.is_wanted(name.as_deref()) {
            let (_, outcome) = self.run_body(puzzle, name, span);
            self.world.outcome.puzzles.push(outcome);
        } else {
            self.world.coverage.expected |=
                puzzle.body.iter().any(|it| matches!(it.kind, StmtKind::Expect(_)));
        }
        Ok(())
    }

    /// Any error is in the outcome; the one returned only follows from it.
    fn run_body(
        &mut self,
        puzzle: &'p Puzzle,
        name: Option<String>,
        span: Span,
    ) -> (Result<Rc<Object>>, PuzzleOutcome) {
        let vocabulary = &VOCABULARY.kinds[VOCABULARY.kind(&puzzle.kind.text).unwrap_or_default()];
        let (kind, heading) = (vocabulary.kind, puzzle.kind.span);
        let budget = self.cx.host.start_clock(name.as_deref().unwrap_or(kind.name));
        let outer_budget = std::mem::replace(&mut self.cx.budget, budget);
        let outer_symbols = Rc::clone(&self.cx.symbols);
        let (scope, depth, uses) = (self.open_scope(), self.depth, self.world.uses.len());
        let (outer_loops, results) = (std::mem::take(&mut self.world.loops), self.world.results);
        let outer_literals = self.swap_literals(Literals::default());

        let object = loop {
            let sharing = self.start_sharing(span);
            let recorded =
                if let Sharing::Replaying(it) = &sharing { it.builder.again() } else { None };
            let builder = recorded.unwrap_or_else(|| (kind.begin)(self.world.caches));
            self.world.running = Some(Running {
                vocabulary,
                heading,
                terms: builder.terms(&self.cx),
                builder: Some(builder),
                finished: None,
                given: Vec::new(),
                declarations: 0,
                library_uses: Vec::new(),
                sharing,
                outer_loops: outer_loops.clone(),
                outcome: PuzzleOutcome { kind: Some(kind.name), span, ..Default::default() },
            });
            self.forget_variables();
            self.merge_literals(&outer_literals);
            let object = guarded(|| {
                self.statements(&puzzle.body)?;
                Dispatcher::current_puzzle(self, heading)
            });
            (self.depth, self.world.loops, self.world.in_question) =
                (depth, Loops::default(), false);
            self.world.uses.truncate(uses);
            if !self.end_sharing(span) {
                break object;
            }
            self.world.results = results;
            self.close_scope(scope, true);
        };
        let object = object.and_then(|object| self.check_literals().map(|()| object));
        self.forget_variables();
        let object = object.map_err(|error| self.end_early(error.or_at(heading)));
        let is_shown = self.cx.host.detail() != Detail::Values && !self.world.muted;
        if let Some(puzzle) = self.cx.puzzle.clone().filter(|_| is_shown) {
            self.current_outcome().exhibits =
                guarded(|| puzzle.exhibits(&mut self.cx)).unwrap_or_default();
        }

        let mut outcome = self.world.running.take().map(|it| it.outcome).unwrap_or_default();
        (outcome.nodes, outcome.time) = (self.cx.budget.nodes(), self.cx.host.stop_clock());
        (self.cx.budget, self.cx.symbols, self.cx.puzzle) = (outer_budget, outer_symbols, None);
        if self.cx.host.detail() == Detail::Pictures {
            outcome.loops = outer_loops.describe(&self.cx);
        }
        (outcome.name, self.world.loops) = (name, outer_loops);
        self.close_scope(scope, true);
        // A name that still held an answer would keep the puzzle's terms from the next run.
        for statement in &puzzle.body {
            for_each_output(statement, &mut |name| self.hold(name, Held::Value(Value::None)));
        }
        (object, outcome)
    }

    /// Records what ended the puzzle, unless it only repeats that the budget is spent.
    fn end_early(&mut self, error: Diagnostic) -> Diagnostic {
        let after = Held::after(&error);
        let outcome = self.current_outcome();
        let said = outcome.results.last().is_some_and(|last| last.status == Status::Undecided)
            || outcome.diagnostics.iter().any(|earlier| earlier.severity == Severity::Undecided);
        if !(said && error.severity == Severity::Undecided) {
            self.report(error);
        }
        after
    }

    pub(super) fn refuse_if_late(&self, statement: Span) -> Result<()> {
        let finished = self.world.running.as_ref().and_then(|running| running.finished.as_ref());
        let Some((_, reading)) = finished else { return Ok(()) };
        let error = NameError::LateSetup.label(statement, "this would change the puzzle");
        Err(error.label(*reading, "after this answer was read"))
    }

    pub(super) fn set_up(&mut self, setup: &'p Setup, span: Span) -> Result<()> {
        let (label, arguments) =
            (self.label(setup.label.as_ref())?, self.arguments(&setup.arguments)?);
        self.refuse_if_late(span)?;
        let (loops, used_at) = (self.world.loops.clone(), self.world.uses.first().copied());
        let statement = Statement { span, label, arguments, loops, used_at };
        let running = self.world.running.as_mut().ok_or(CheckError::NoPuzzle)?;
        let (row, grammar) =
            running.vocabulary.statement(&setup.keyword.text).ok_or(CheckError::NoPuzzle)?;
        if let Some(what) = grammar.once {
            if let Some(&(_, first)) = running.given.iter().find(|(given, _)| *given == what) {
                return Err(if first == span {
                    NameError::SetupRepeats { what }.label(span, "this runs more than once")
                } else {
                    let again = NameError::SetupTwice { what }.label(span, "given again here");
                    again.label(first, "first given here")
                });
            }
            running.given.push((what, span));
        }
        running.builder.as_mut().ok_or(CheckError::NoPuzzle)?.apply(row, statement, &mut self.cx)
    }

    pub(super) fn draw(&mut self, setup: &'p Setup, span: Span) -> Result<()> {
        let before = self.cx.symbols.borrow().size();
        let arguments = self.arguments(&setup.arguments)?;
        self.refuse_if_late(span)?;
        let layer = draw::Layer::read(&setup.words, &arguments, before, &self.cx)?;
        if !layer.aside.is_empty() {
            // A remembered result may hold a term whose number is now free.
            self.forget_calls();
        }
        self.running()?.builder.as_mut().ok_or(CheckError::NoPuzzle)?.draw(layer);
        Ok(())
    }

    pub(super) fn declare_vars(&mut self, written: &'p VarDeclaration, span: Span) -> Result<()> {
        let domain = self.argument(&written.domain)?;
        for (name, dimensions) in &written.names {
            let declaration = Declaration {
                name: Rc::clone(&name.text),
                span: name.span,
                hidden: written.hidden,
                dimensions: self.arguments(dimensions)?,
                domain: domain.clone(),
                loops: self.world.loops.clone(),
            };
            self.refuse_if_late(span)?;
            self.running()?.note_declaration()?;
            let builder = self.world.running.as_mut().and_then(|running| running.builder.as_mut());
            let value = builder.ok_or(CheckError::NoPuzzle)?.declare(declaration, &mut self.cx)?;
            self.hold(name, Held::Value(value));
        }
        Ok(())
    }
}
