//! What stands where in a spec: its names, its scopes and its puzzles.

use rustc_hash::FxHashSet;

use crate::dispatch::resolve::{Analysis, Declaration, Program, Role};
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::source::{SourceId, Span};
use crate::outcome::{Diagnostic, FileOutcome};
use crate::syntax::ir::{
    Binding, Block, Clause, Collect, Expr, ExprKind, MapKey, Name, Puzzle, Stmt, StmtKind, TextPart,
};

pub struct Outline {
    pub analysis: Analysis,
    found: Found,
}

/// A name that no spec declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Statement,
    Answer,
    Function(u16),
}

#[derive(Default)]
struct Found {
    builtins: Vec<(Span, Builtin)>,
    /// The uses of names that stand for a fixed word or square.
    constants: FxHashSet<Span>,
    /// Each comes after all that enclose it. The flag marks a comprehension, whose names are also
    /// seen before their clause.
    scopes: Vec<(Span, bool)>,
    puzzles: Vec<(Span, Option<usize>)>,
}

/// The cursor may also stand just after something.
fn touches(span: Span, offset: u32) -> bool {
    span.source == SourceId(0) && (span.start..=span.end).contains(&offset)
}

impl Outline {
    pub fn of(analysis: Analysis) -> Self {
        let Program { main, imports, uses, declarations, .. } = &analysis.program;
        let mut found = Found::default();
        imports.iter().chain([main]).for_each(|block| found.block(block));
        let words = uses.iter().filter(|(_, slot)| declarations[slot.index()].role == Role::Word);
        found.constants.extend(words.map(|(span, _)| span));
        Self { analysis, found }
    }

    pub fn refused(name: &str, text: String, fault: Diagnostic) -> Self {
        let FileOutcome { sources, diagnostics, .. } =
            FileOutcome::refused(name, text, vec![fault]);
        Self::of(Analysis { sources, program: Program::default(), diagnostics })
    }

    pub fn is_constant(&self, name: Span) -> bool {
        self.found.constants.contains(&name)
    }

    /// The name that is used or declared at an offset, and its declaration.
    pub fn declaration_at(&self, offset: u32) -> Option<(Span, &Declaration)> {
        let Program { uses, declarations, .. } = &self.analysis.program;
        let used = uses.iter().map(|(span, slot)| (*span, &declarations[slot.index()]));
        used.chain(declarations.iter().map(|it| (it.span, it)))
            .find(|(span, _)| touches(*span, offset))
    }

    pub fn builtin_at(&self, offset: u32) -> Option<(Span, Builtin)> {
        self.found.builtins.iter().copied().find(|(span, _)| touches(*span, offset))
    }

    /// The start of the file whose path stands at an offset.
    pub fn import_at(&self, offset: u32) -> Option<Span> {
        let Program { imported, imports, .. } = &self.analysis.program;
        let (_, &import) = imported.iter().find(|(path, _)| touches(**path, offset))?;
        Some(Span::new(imports.get(import)?.first()?.span.source, 0..0))
    }

    /// The kind of the puzzle around an offset.
    pub fn kind_at(&self, offset: u32) -> Option<&'static KindVocabulary> {
        let (_, kind) = self.found.puzzles.iter().rfind(|(span, _)| touches(*span, offset))?;
        Some(&VOCABULARY.kinds[(*kind)?])
    }

    /// Whether an offset lies in a puzzle, a rule, a function or a loop.
    pub fn is_nested(&self, offset: u32) -> bool {
        self.found.scopes.iter().any(|(span, _)| touches(*span, offset))
    }

    /// The declarations that can be seen from an offset, the latest first.
    pub fn visible_at(&self, offset: u32) -> impl Iterator<Item = &Declaration> {
        // Scopes nest, so the outermost closed ones are disjoint and hide all that is in them.
        let mut closed: Vec<Span> = self
            .found
            .scopes
            .iter()
            .map(|it| it.0)
            .filter(|span| !touches(*span, offset))
            .collect();
        closed.sort_by_key(|span| (span.source, span.start, std::cmp::Reverse(span.end)));
        closed.dedup_by(|inner, outer| outer.contains(*inner));
        let comprehension = self
            .found
            .scopes
            .iter()
            .find(|&&(span, sees_ahead)| sees_ahead && touches(span, offset));
        let horizon = comprehension.map_or(offset, |(span, _)| span.end);
        self.analysis.program.declarations.iter().rev().filter(
            move |Declaration { span, .. }| {
                let before = closed.partition_point(|scope| {
                    (scope.source, scope.start) <= (span.source, span.start)
                });
                let is_hidden = closed[..before].last().is_some_and(|scope| scope.contains(*span));
                !is_hidden && (span.source != SourceId(0) || span.end < horizon)
            },
        )
    }
}

impl Found {
    fn block(&mut self, block: &Block) {
        for stmt in block {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, Stmt { kind, span }: &Stmt) {
        let after = |name: &Name| (Span { start: name.span.end, ..*span }, false);
        match kind {
            StmtKind::Puzzle(puzzle) => self.puzzle(puzzle, *span),
            StmtKind::Let(_, value) | StmtKind::Param(_, value) => self.expr(value),
            StmtKind::Def { name, body, .. } => {
                self.scopes.push(after(name));
                self.expr(body);
            }
            StmtKind::Rule { name, body, .. } => {
                self.scopes.push(after(name));
                self.block(body);
            }
            StmtKind::Use(_, arguments) => self.all(arguments),
            StmtKind::Piece { betza, letter, .. } => self.all(letter.iter().chain([betza])),
            StmtKind::For(clauses, body) => {
                self.scopes.push((*span, false));
                self.clauses(clauses);
                self.block(body);
            }
            StmtKind::If(branches, otherwise) => {
                self.scopes.push((*span, false));
                self.all(branches.iter().map(|(condition, _)| condition));
                branches
                    .iter()
                    .map(|(_, body)| body)
                    .chain([otherwise])
                    .for_each(|body| self.block(body));
            }
            StmtKind::Ask(question) | StmtKind::Expect(question) => {
                self.all(question.label.iter().chain([&question.expr]));
            }
            StmtKind::Var(declared) => {
                self.all(
                    declared
                        .names
                        .iter()
                        .flat_map(|(_, dimensions)| dimensions)
                        .chain([&declared.domain]),
                );
            }
            StmtKind::Setup(setup) => {
                self.builtins.push((setup.keyword.span, Builtin::Statement));
                self.all(setup.label.iter().chain(&setup.arguments));
            }
            StmtKind::Enum(..) | StmtKind::Import(..) | StmtKind::Broken(_) => {}
        }
    }

    fn puzzle(&mut self, puzzle: &Puzzle, span: Span) {
        self.puzzles.push((span, VOCABULARY.kind(&puzzle.kind.text)));
        self.scopes.push((span, false));
        self.all(&puzzle.name);
        self.block(&puzzle.body);
    }

    fn clauses(&mut self, clauses: &[Clause]) {
        self.all(clauses.iter().flat_map(|clause| clause.filter.iter().chain([&clause.source])));
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, Expr { kind, span }: &Expr) {
        match kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Diagram(_) => {}
            ExprKind::Name(name) => self.name(name),
            ExprKind::Text(parts) => self.all(parts.iter().filter_map(|part| match part {
                TextPart::Filled(expr) => Some(expr),
                TextPart::Literal(_) => None,
            })),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                self.all(items);
            }
            ExprKind::Map(entries) => {
                for (key, value) in entries {
                    if let MapKey::Computed(key) = key {
                        self.expr(key);
                    }
                    self.expr(value);
                }
            }
            ExprKind::Comprehension(collect, clauses) => {
                self.scopes.push((*span, true));
                match &**collect {
                    Collect::List(item) | Collect::Set(item) => self.expr(item),
                    Collect::Map(key, value) => self.all([key, value]),
                }
                self.clauses(clauses);
            }
            ExprKind::Puzzle(puzzle) => self.puzzle(puzzle, *span),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => self.expr(inner),
            ExprKind::Binary(first, links) => {
                self.all(links.iter().map(|link| &link.2).chain([&**first]));
            }
            ExprKind::Compare(first, links) => {
                self.all(links.iter().map(|link| &link.2).chain([&**first]));
            }
            ExprKind::If { condition, then, otherwise } => {
                self.all([condition, then, otherwise].map(|it| &**it));
            }
            ExprKind::Call(name, arguments) => {
                self.name(name);
                self.all(arguments);
            }
            ExprKind::Index(base, indexes) => self.all(indexes.iter().chain([&**base])),
            ExprKind::Field(base, name, arguments) => {
                self.builtins.push((name.span, Builtin::Answer));
                self.all(arguments.iter().flatten().chain([&**base]));
            }
        }
    }

    fn name(&mut self, name: &Name) {
        match name.binding {
            Binding::Answer => self.builtins.push((name.span, Builtin::Answer)),
            Binding::Function(number) => self.builtins.push((name.span, Builtin::Function(number))),
            Binding::Word | Binding::Local => self.constants.extend([name.span]),
            Binding::User(_) | Binding::Unresolved => {}
        }
    }
}
