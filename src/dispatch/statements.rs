//! Blocks, loops, branches and rules.

use super::state::Runner;
use crate::eval::{Held, Result};
use crate::outcome::{Diagnostic, Severity, Span};
use crate::syntax::ir::{Block, Clause, Expr, Name, Stmt, StmtKind};

impl<'p> Runner<'p> {
    /// An error from here ends the puzzle, or the file where there is none. Those that need not are
    /// recorded on the way.
    pub(super) fn statements(&mut self, block: &'p [Stmt]) -> Result<()> {
        block.iter().try_for_each(|statement| {
            self.reads.clear();
            self.shared(statement, Self::statement)
                .map_err(|error| self.with_cause(error.or_at(statement.span)))
        })
    }

    /// The statements of the spec itself. One that runs out of time does not take the others' with it.
    pub(super) fn main(&mut self) -> Result<()> {
        for statement in &self.world.program.main {
            self.world.puzzles_follow = holds_puzzle(statement);
            let ran = self.statements(std::slice::from_ref(statement));
            self.world.histories.clear();
            self.forget_calls();
            let declares = matches!(statement.kind, StmtKind::Piece { .. });
            match (ran, self.restart_clock()) {
                (Err(error), true) if error.severity == Severity::Undecided && !declares => {
                    self.report(error);
                }
                (ran, _) => ran?,
            }
        }
        self.check_literals()
    }

    pub(super) fn block(&mut self, block: &'p Block) -> Result<()> {
        if block.is_empty() {
            return Ok(());
        }
        let scope = self.open_scope();
        let result = self.deeper(|runner| runner.statements(block));
        // A board reads its pieces when its set-up ends, so they last as long as the puzzle.
        self.close_scope(scope, self.world.running.is_none());
        result
    }

    fn statement(&mut self, statement: &'p Stmt) -> Result<()> {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Puzzle(puzzle) => return self.puzzle_statement(puzzle, span),
            StmtKind::Let(pattern, value) => {
                if let Err(error) = self.bind_expr(pattern, value) {
                    let failed = self.recover(error);
                    pattern.for_each_name(&mut |name| self.hold(name, failed.clone()));
                }
            }
            StmtKind::Param(name, default) => {
                if let Err(error) = self.param(name, default) {
                    let failed = self.recover(error);
                    self.hold(name, failed);
                }
            }
            StmtKind::Def { name, parameters, body } => {
                self.hold(name, Held::Function(parameters, body));
            }
            StmtKind::Rule { name, parameters, body } => {
                self.hold(name, Held::Rule(parameters, body));
            }
            StmtKind::Use(name, arguments) => return self.use_rule(name, arguments, span),
            StmtKind::Enum(name, members) => self.declare_enum(name, members),
            StmtKind::Piece { name, betza, letter } => {
                return self.declare_piece(name, betza, letter.as_ref(), span);
            }
            StmtKind::Import(_, at) => self.take_import(*at),
            StmtKind::For(clauses, body) => return self.repeat(clauses, body, span),
            StmtKind::If(branches, otherwise) if self.is_in_move() => {
                return self.branch_on_state(branches, otherwise);
            }
            StmtKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    if self.condition(condition)? {
                        return self.block(body);
                    }
                }
                return self.block(otherwise);
            }
            StmtKind::Ask(question) => return self.question(question, false, span),
            StmtKind::Expect(question) => return self.question(question, true, span),
            StmtKind::Text(text) => return self.prose(text),
            StmtKind::Var(declaration) => return self.declare_vars(declaration, span),
            StmtKind::Setup(setup) if !setup.words.is_empty() => return self.draw(setup, span),
            StmtKind::Setup(setup) => {
                self.set_up(setup, span)?;
                return setup.body.as_ref().map_or(Ok(()), |body| self.move_body(body));
            }
            StmtKind::Broken(_) => {}
        }
        Ok(())
    }

    /// Reports a failed declaration, and gives what its names hold, so that the rest can still run.
    fn recover(&mut self, error: Diagnostic) -> Held<'p> {
        let failed = Held::Failed(Held::after(&error));
        self.report(self.with_cause(error));
        failed
    }

    fn repeat(&mut self, clauses: &'p [Clause], body: &'p Block, span: Span) -> Result<()> {
        let (outer, mut has_turned) = (self.world.loops.clone(), false);
        let ran = self.for_each(clauses, &mut |runner, origin| {
            has_turned = true;
            let last = std::mem::take(&mut runner.world.loops);
            runner.world.loops = runner.turn_of(clauses, origin, &outer, last);
            let ran = runner.block(body);
            ran.map(|()| true).map_err(|error| runner.in_turn(error, clauses, origin))
        });
        self.world.loops = outer;
        if !self.world.muted && self.world.program.expect_in_loop.contains_key(&span) {
            let end = |last: &Clause| last.filter.as_ref().unwrap_or(&last.source).span;
            let head = clauses[0].source.span.to(clauses.last().map_or(span, end));
            let of_puzzles = self.world.running.is_some() || body.iter().any(holds_puzzle);
            self.world.coverage.note_loop(span, head, has_turned, of_puzzles);
        }
        ran.map(drop)
    }

    fn use_rule(&mut self, name: &Name, arguments: &'p [Expr], span: Span) -> Result<()> {
        let &Held::Rule(parameters, body) = self.held(name)? else { return Ok(()) };
        self.cx.budget.check()?;
        self.pass(parameters, arguments)?;
        let noted = self.begin_library_use(name, parameters, span);
        self.world.uses.push(span);
        let ran = self.block(body);
        self.world.uses.pop();
        self.end_library_use(noted);
        ran.map_err(|error| Self::called_from(error, name, span))
    }
}

fn holds_puzzle(statement: &Stmt) -> bool {
    let mut inner = statement.blocks().into_iter().flatten();
    statement.puzzle().is_some() || inner.any(holds_puzzle)
}
