//! Resolves the names in statements, and checks that each stands where it may.

use super::names::Usage;
use super::places::{Kinds, Place};
use super::{Resolver, Role};
use crate::eval::host::Param;
use crate::kinds::VOCABULARY;
use crate::outcome::source::{Source, Span};
use crate::outcome::wording::series;
use crate::outcome::{Diagnostic, codes::names as codes};
use crate::syntax::ir::{
    Binding, Block, Expr, ExprKind, Name, Puzzle, Setup, Slot, Stmt, StmtKind, VarDeclaration,
};
use crate::syntax::parse_expression;

impl Resolver<'_> {
    fn block(&mut self, block: &mut Block) {
        self.in_scope(|resolver| resolver.statements(block));
    }

    pub(super) fn statements(&mut self, block: &mut Block) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        if matches!(statement.kind, StmtKind::Expect(_)) && !self.place.in_import {
            self.program.first_expect.get_or_insert(span);
        }
        match &mut statement.kind {
            StmtKind::Puzzle(puzzle) => self.puzzle(puzzle),
            StmtKind::Let(pattern, value) => {
                self.expr(value);
                self.declare_pattern(pattern);
            }
            StmtKind::Param(name, default) => self.param(name, default),
            StmtKind::Def { name, parameters, body } => {
                self.callable(name, Role::Function(parameters.len()), parameters, |resolver| {
                    resolver.expr(body);
                });
            }
            StmtKind::Rule { name, parameters, body } => {
                let rule = name.span;
                self.callable(name, Role::Rule(parameters.len()), parameters, |resolver| {
                    resolver.repeated(rule, body);
                });
            }
            StmtKind::Use(name, arguments) => {
                self.name(name, Usage::Use(arguments.len()));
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
                resolver.repeated(keyword(span, "for"), body);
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

    pub(super) fn puzzle(&mut self, puzzle: &mut Puzzle) {
        self.need(Kinds::OUTSIDE, &puzzle.kind);
        self.exprs(&mut puzzle.name);
        let Some(kind) = VOCABULARY.kind(&puzzle.kind.text) else {
            let message = format!("there is no kind of puzzle named `{}`", puzzle.kind.text);
            return self
                .report(Diagnostic::error(&codes::UNKNOWN_NAME, message).or_at(puzzle.kind.span));
        };
        let inside = Place {
            puzzle: Some((kind, puzzle.kind.span)),
            repeated_by: None,
            ..self.place.clone()
        };
        let outside = std::mem::replace(&mut self.place, inside);
        self.block(&mut puzzle.body);
        self.place = outside;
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
    ) {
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
    }

    fn param(&mut self, name: &mut Name, default: &mut Expr) {
        self.expr(default);
        let slot = self.allot(name, Role::Param);
        if let Some(Param::Text(text)) = self.host.param(&name.text) {
            self.read_override(slot, &name.text, text);
        }
        self.reveal(slot, name.span, false);
    }

    /// Its errors count only if the default turns out not to be a string, so they are put by.
    fn read_override(&mut self, slot: Slot, name: &str, text: String) {
        let id = self.sources.add(Source::new(format!("-D {name}"), text));
        let given = parse_expression(id, &self.sources.get(id).text).and_then(|mut expr| {
            let (known, unknown) = (self.diagnostics.len(), self.unknown.len());
            self.expr(&mut expr);
            self.unknown.truncate(unknown);
            self.diagnostics.drain(known..).next().map_or(Ok(expr), Err)
        });
        self.program.overrides.insert(slot, given);
    }

    fn variables(&mut self, declaration: &mut VarDeclaration, span: Span) {
        let word = if declaration.hidden { "hidden" } else { "var" };
        if let Some(kinds) = Kinds::such_that(|kind| kind.statement("var").is_some()) {
            self.need(kinds, &Name::new("var", keyword(span, word)));
        }
        if let Some(by) = self.place.repeated_by.filter(|_| !declaration.hidden) {
            self.report(
                Diagnostic::error(&codes::VAR_REPEATS, "a variable of the solution cannot be declared in a loop or a rule")
                    .label(keyword(span, word), "")
                    .label(by, "this can run it more than once")
                    .help("declare it once, outside, as in `var x[1..n] in ...`; for a helper, write `hidden var`"),
            );
        }
        self.exprs(
            declaration
                .names
                .iter_mut()
                .flat_map(|(_, dimensions)| dimensions)
                .chain([&mut declaration.domain]),
        );
        declaration.names.iter_mut().for_each(|(name, _)| self.declare(name, Role::Variable));
    }

    fn setup(&mut self, setup: &mut Setup) {
        let keyword = &setup.keyword.text;
        if let Some(kinds) = Kinds::such_that(|kind| kind.statement(keyword).is_some()) {
            self.need(kinds, &setup.keyword);
        }
        let here = self
            .place
            .puzzle
            .map(|(kind, _)| kind)
            .filter(|&kind| VOCABULARY.kinds[kind].statement(keyword).is_some());
        let kinds = VOCABULARY
            .kinds
            .iter()
            .enumerate()
            .filter(|(at, _)| here.is_none_or(|kind| kind == *at));
        let words: Vec<&str> = kinds
            .filter_map(|(_, kind)| kind.statement(keyword))
            .flat_map(|(_, row)| row.words)
            .copied()
            .collect();
        self.exprs(&mut setup.label);
        for argument in &mut setup.arguments {
            match &mut argument.kind {
                ExprKind::Name(name) if words.contains(&&*name.text) => {
                    name.binding = Binding::Word;
                }
                ExprKind::Name(name)
                    if !words.is_empty() && self.scopes.lookup(&name.text).is_none() =>
                {
                    self.report(
                        Diagnostic::error(
                            &codes::UNKNOWN_NAME,
                            format!("there is no `{keyword} {}`", name.text),
                        )
                        .label(name.span, "")
                        .help(format!(
                            "write {}",
                            series(words.iter().map(|word| format!("`{keyword} {word}`")), "or")
                        )),
                    );
                }
                _ => self.expr(argument),
            }
        }
    }
}

fn keyword(statement: Span, word: &str) -> Span {
    Span { end: statement.start + word.len() as u32, ..statement }
}
