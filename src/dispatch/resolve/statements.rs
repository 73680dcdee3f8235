//! Resolves the names in statements, and checks that each stands where it may.

use super::names::Usage;
use super::places::Kinds;
use super::{Resolver, Role, Scope};
use crate::eval::{Param, Questions};
use crate::kinds::{KindVocabulary, VOCABULARY, draw};
use crate::outcome::{Diagnostic, Locate, NameError, Source, Span, series};
use crate::syntax::ir::{
    Binding, Block, Expr, ExprKind, Name, Puzzle, Question, Setup, Slot, Stmt, StmtKind,
    VarDeclaration,
};
use crate::syntax::parse_expression;

impl Resolver<'_> {
    fn block(&mut self, block: &mut Block) {
        self.in_scope(|resolver| resolver.statements(block));
    }

    pub(super) fn statements(&mut self, block: &mut Block) {
        match self.host.questions() {
            Questions::Own => {}
            Questions::Labels => block.retain_mut(keep_label),
            Questions::None | Questions::Instead(_) => block.retain(|it| {
                !matches!(it.kind, StmtKind::Ask(_) | StmtKind::Expect(_) | StmtKind::Text(_))
            }),
        }
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        if matches!(statement.kind, StmtKind::Expect(_)) {
            self.expect.get_or_insert(span);
            self.program.first_expect =
                self.program.first_expect.or((!self.place.in_import).then_some(span));
        }
        if let StmtKind::Def { name, .. } | StmtKind::Rule { name, .. } = &statement.kind {
            self.program.scopes.push((Span { start: name.span.end, ..span }, Scope::Statement));
        } else if matches!(
            statement.kind,
            StmtKind::For(..) | StmtKind::If(..) | StmtKind::Setup(Setup { body: Some(_), .. })
        ) {
            self.program.scopes.push((span, Scope::Statement));
        }
        match &mut statement.kind {
            StmtKind::Puzzle(puzzle) => self.puzzle(puzzle, span),
            StmtKind::Let(pattern, value) => {
                self.expr(value);
                self.declare_pattern(pattern);
            }
            StmtKind::Param(name, default) => self.param(name, default),
            StmtKind::Def { name, parameters, body } => {
                let role = Role::Function(parameters.len());
                self.callable(name, role, parameters, |resolver| resolver.expr(body));
            }
            StmtKind::Rule { name, parameters, body } => {
                let (rule, outer) = (name.span, self.expect.take());
                let role = Role::Rule(parameters.len());
                let slot = self.callable(name, role, parameters, |it| it.repeated(rule, body));
                let inner = std::mem::replace(&mut self.expect, outer);
                self.expect_in_rule.extend(inner.map(|expect| (slot, expect)));
            }
            StmtKind::Use(name, arguments) => {
                self.name(name, Usage::Use(arguments));
                self.exprs(arguments);
            }
            StmtKind::Enum(name, members) => {
                self.declare(name, Role::Value);
                for member in members {
                    self.declare(member, Role::Word);
                }
            }
            StmtKind::Piece { name, betza, letter } => {
                self.exprs(std::iter::once(betza).chain(letter));
                self.declare(name, Role::Word);
            }
            StmtKind::Import(path, at) => self.import(path, *at),
            StmtKind::For(clauses, body) => self.in_scope(|resolver| {
                resolver.clauses(clauses);
                let outer = resolver.expect.take();
                resolver.repeated(keyword(span, "for"), body);
                resolver.program.expect_in_loop.extend(resolver.expect.map(|first| (span, first)));
                resolver.expect = outer.or(resolver.expect);
            }),
            StmtKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    self.expr(condition);
                    self.block(body);
                }
                self.block(otherwise);
            }
            StmtKind::Ask(question) | StmtKind::Expect(question) => {
                self.exprs(question.label.iter_mut().chain([&mut question.expr]));
            }
            StmtKind::Text(text) => self.expr(text),
            StmtKind::Var(declaration) => self.variables(declaration, span),
            StmtKind::Setup(setup) => self.setup(setup),
            StmtKind::Broken(names) => {
                for name in names {
                    let slot = self.allot(name, Role::Broken);
                    self.reveal(slot, name.span, true);
                }
            }
        }
    }

    pub(super) fn puzzle(&mut self, puzzle: &mut Puzzle, span: Span) {
        self.need(Kinds::OUTSIDE, &puzzle.kind);
        let Some(kind) = VOCABULARY.kind(&puzzle.kind.text) else {
            let name = puzzle.kind.text.to_string();
            return self.report(NameError::UnknownKind { name }.at(puzzle.kind.span));
        };
        self.program.scopes.push((span, Scope::Puzzle(kind)));
        self.exprs(&mut puzzle.name);
        let outside = self.place.clone();
        (self.place.puzzle, self.place.repeated_by) = (Some((kind, puzzle.kind.span)), None);
        self.in_scope(|resolver| {
            resolver.statements(&mut puzzle.body);
            if let Questions::Instead(text) = resolver.host.questions()
                && !resolver.place.in_import
            {
                puzzle.body.extend(resolver.hosts_question(text));
            }
        });
        self.place = outside;
    }

    /// It is an error only if no puzzle knows the question.
    fn hosts_question(&mut self, text: &str) -> Option<Stmt> {
        let expr = self.trial("the question".to_owned(), text.to_owned());
        if expr.is_ok() || self.asked.is_none() {
            self.asked = Some(expr.clone().map(drop));
        }
        let expr = expr.ok()?;
        Some(Stmt { span: expr.span, kind: StmtKind::Ask(Question { label: None, expr }) })
    }

    fn repeated(&mut self, by: Span, body: &mut Block) {
        let before = self.place.repeated_by.replace(by);
        self.block(body);
        self.place.repeated_by = before;
    }

    fn callable(
        &mut self,
        name: &mut Name,
        role: Role,
        parameters: &mut [Name],
        body: impl FnOnce(&mut Self),
    ) -> Slot {
        let slot = self.allot(name, role);
        self.place.within.push(slot);
        self.in_scope(|resolver| {
            for parameter in parameters {
                resolver.declare(parameter, Role::Value);
            }
            body(resolver);
        });
        self.place.within.pop();
        self.reveal(slot, name.span, false);
        slot
    }

    fn param(&mut self, name: &mut Name, default: &mut Expr) {
        self.expr(default);
        let slot = self.allot(name, Role::Param);
        if let Some(Param::Text(text)) = self.host.param(&name.text) {
            // Its error counts only if the default turns out not to be a string.
            let given = self.trial(format!("-D {}", name.text), text);
            self.program.overrides.insert(slot, given);
        }
        self.reveal(slot, name.span, false);
    }

    /// Parses and resolves an expression from outside the spec, and reports nothing.
    fn trial(&mut self, name: String, text: String) -> Result<Expr, Diagnostic> {
        let id = self.sources.add(Source::new(name, text));
        parse_expression(id, &self.sources.get(id).text).and_then(|mut expr| {
            let (known, unknown) = (self.diagnostics.len(), self.unknown.len());
            self.expr(&mut expr);
            self.unknown.truncate(unknown);
            self.diagnostics.drain(known..).next().map_or(Ok(expr), Err)
        })
    }

    fn variables(&mut self, declaration: &mut VarDeclaration, span: Span) {
        let word = if declaration.hidden { "hidden" } else { "var" };
        if let Some(kinds) = Kinds::such_that(|kind| kind.statement("var").is_some()) {
            self.need(kinds, &Name::new("var", keyword(span, word)));
        }
        if let Some(by) = self.place.repeated_by.filter(|_| !declaration.hidden) {
            let error = NameError::VarRepeats.at(keyword(span, word));
            self.report(error.label(by, "this can run it more than once"));
        }
        let dimensions = declaration.names.iter_mut().flat_map(|(_, dimensions)| dimensions);
        for written in dimensions.chain([&mut declaration.domain]) {
            self.expr(written);
            self.refuse_range_in_brackets(written, usize::MAX);
        }
        declaration.names.iter_mut().for_each(|(name, _)| self.declare(name, Role::Variable));
    }

    fn setup(&mut self, setup: &mut Setup) {
        self.program.setups.push(setup.keyword.span);
        let keyword = &setup.keyword.text;
        if let Some(kinds) = Kinds::such_that(|kind| kind.statement(keyword).is_some()) {
            self.need(kinds, &setup.keyword);
        }
        if let Some(shape) = setup.words.last() {
            self.program.shapes.push(shape.span);
            let arguments: Vec<Span> = setup.arguments.iter().map(|it| it.span).collect();
            if let Err(error) = draw::check(&setup.words, &arguments, &self.sources) {
                self.report(error);
            }
        }
        let row_of = |kind: &'static KindVocabulary| Some(kind.statement(keyword)?.1);
        let here = self.place.puzzle.and_then(|(kind, _)| row_of(&VOCABULARY.kinds[kind]));
        let anywhere = VOCABULARY.kinds.iter().filter_map(row_of).filter(|_| here.is_none());
        let words: Vec<&str> =
            here.into_iter().chain(anywhere).flat_map(|row| row.words).copied().collect();
        self.exprs(&mut setup.label);
        for argument in &mut setup.arguments {
            match &mut argument.kind {
                ExprKind::Name(name) if words.contains(&&*name.text) => {
                    name.binding = Binding::Word;
                }
                ExprKind::Name(name)
                    if !words.is_empty() && self.scopes.lookup(&name.text).is_none() =>
                {
                    let known =
                        series(words.iter().map(|word| format!("`{keyword} {word}`")), "or");
                    let (keyword, word) = (keyword.to_string(), name.text.to_string());
                    self.report(NameError::UnknownWord { keyword, word, known }.at(name.span));
                }
                _ => self.expr(argument),
            }
        }
        setup.body.iter_mut().for_each(|body| self.block(body));
    }
}

/// Makes a labelled `ask` ask for nothing, and tells whether the statement is one to keep.
fn keep_label(statement: &mut Stmt) -> bool {
    if let StmtKind::Ask(Question { label: Some(label), expr }) = &mut statement.kind {
        *expr = Expr { kind: ExprKind::None, span: label.span };
        return true;
    }
    !matches!(statement.kind, StmtKind::Ask(_) | StmtKind::Expect(_))
}

fn keyword(statement: Span, word: &str) -> Span {
    Span { end: statement.start + word.len() as u32, ..statement }
}
