//! What stands where in a spec: its names, its scopes and its puzzles.

use rustc_hash::FxHashSet;

use crate::dispatch::resolve::{Analysis, Declaration, Program, Role, Scope};
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::{Diagnostic, FileOutcome, SourceId, Span};
use crate::syntax::ir::Binding;

pub struct Outline {
    pub analysis: Analysis,
    /// The uses of names that stand for a fixed word or square.
    constants: FxHashSet<Span>,
}

/// The cursor may also stand just after something.
pub fn touches(span: Span, offset: u32) -> bool {
    span.source == SourceId(0) && (span.start..=span.end).contains(&offset)
}

impl Outline {
    pub fn of(analysis: Analysis) -> Self {
        let Program { uses, builtins, declarations, .. } = &analysis.program;
        let declared =
            uses.iter().filter(|(_, slot)| declarations[slot.index()].role == Role::Word);
        let built_in = builtins.iter().filter(|it| matches!(it.1, Binding::Word | Binding::Local));
        let constants = declared.map(|it| it.0).chain(built_in.map(|it| it.0)).collect();
        Self { analysis, constants }
    }

    pub fn refused(name: &str, text: String, fault: Diagnostic) -> Self {
        let FileOutcome { sources, diagnostics, .. } =
            FileOutcome::refused(name, text, vec![fault]);
        Self::of(Analysis { sources, program: Program::default(), diagnostics })
    }

    pub fn is_constant(&self, name: Span) -> bool {
        self.constants.contains(&name)
    }

    /// The name that is used or declared at an offset, and its declaration.
    pub fn declaration_at(&self, offset: u32) -> Option<(Span, &Declaration)> {
        let Program { uses, declarations, .. } = &self.analysis.program;
        let used = uses.iter().map(|(span, slot)| (*span, &declarations[slot.index()]));
        used.chain(declarations.iter().map(|it| (it.span, it)))
            .find(|(span, _)| touches(*span, offset))
    }

    /// The start of the file whose path stands at an offset.
    pub fn import_at(&self, offset: u32) -> Option<Span> {
        let Program { imported, imports, .. } = &self.analysis.program;
        let (_, &import) = imported.iter().find(|(path, _)| touches(**path, offset))?;
        Some(Span::new(imports.get(import)?.first()?.span.source, 0..0))
    }

    /// The scopes around an offset, the outermost first.
    fn around(&self, offset: u32) -> impl Iterator<Item = &(Span, Scope)> {
        self.analysis.program.scopes.iter().filter(move |(span, _)| touches(*span, offset))
    }

    /// The kind of the puzzle around an offset.
    pub fn kind_at(&self, offset: u32) -> Option<&'static KindVocabulary> {
        self.around(offset).fold(None, |outer, (_, scope)| match scope {
            Scope::Puzzle(kind) => Some(&VOCABULARY.kinds[*kind]),
            _ => outer,
        })
    }

    /// Whether an offset lies in a puzzle, a rule, a function or a loop.
    pub fn is_nested(&self, offset: u32) -> bool {
        self.around(offset).next().is_some()
    }

    /// The declarations that can be seen from an offset, the latest first.
    pub fn visible_at(&self, offset: u32) -> impl Iterator<Item = &Declaration> {
        let Program { scopes, declarations, .. } = &self.analysis.program;
        // Scopes nest, so the outermost closed ones are disjoint and hide all that is in them.
        let mut closed: Vec<Span> =
            scopes.iter().map(|it| it.0).filter(|span| !touches(*span, offset)).collect();
        closed.sort_by_key(|span| (span.source, span.start, std::cmp::Reverse(span.end)));
        closed.dedup_by(|inner, outer| outer.contains(*inner));
        let comprehension = self.around(offset).find(|(_, scope)| *scope == Scope::Comprehension);
        let horizon = comprehension.map_or(offset, |(span, _)| span.end);
        declarations.iter().rev().filter(move |Declaration { span, .. }| {
            let before =
                closed.partition_point(|it| (it.source, it.start) <= (span.source, span.start));
            let is_hidden = closed[..before].last().is_some_and(|scope| scope.contains(*span));
            !is_hidden && (span.source != SourceId(0) || span.end < horizon)
        })
    }
}
