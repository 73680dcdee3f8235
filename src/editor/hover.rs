//! What a name is.

use super::outline::touches;
use super::{Document, Markup};
use crate::dispatch::resolve::{Declaration, Program};
use crate::eval::Signature;
use crate::kinds::{KindVocabulary, VOCABULARY, draw};
use crate::outcome::{Span, clip};
use crate::syntax::ir::Binding;

const LONGEST_LINE: usize = 200;
const MOST_COMMENT_LINES: usize = 20;

/// A built-in's entry.
pub fn entry(signature: &Signature, markup: Markup) -> String {
    let (usage, example) =
        (markup.code("puz", signature.usage), markup.code("puz", signature.example));
    format!("{usage}\n\n{}\n\n{example}", signature.summary)
}

impl Document {
    pub fn hover(&self, offset: u32, markup: Markup) -> Option<(Span, String)> {
        if let Some((span, declaration)) = self.outline.declaration_at(offset) {
            return Some((span, self.declared(declaration, markup)));
        }
        let Program { builtins, setups, shapes, .. } = &self.outline.analysis.program;
        if let Some(&span) = shapes.iter().find(|span| touches(**span, offset)) {
            let mut rows = draw::SHAPES.iter().map(|row| &row.signature);
            let row = rows.find(|row| row.name() == &self.source().text[span.range()])?;
            return Some((span, entry(row, markup)));
        }
        let used = builtins.iter().map(|&(span, binding)| (span, Some(binding)));
        let keywords = setups.iter().map(|&span| (span, None));
        let (span, binding) = keywords.chain(used).find(|(span, _)| touches(*span, offset))?;
        let name = &self.source().text[span.range()];
        let in_kind = |kind: &KindVocabulary| match binding {
            None => kind.statement(name).map(|(_, row)| row.signature),
            _ => kind.answer(name).copied(),
        };
        // The entry in the puzzle's own kind, or else in every kind that has one.
        let rows = match (binding, self.outline.kind_at(offset).and_then(in_kind)) {
            (Some(Binding::Function(at)), _) => {
                vec![VOCABULARY.functions[usize::from(at)].signature]
            }
            (_, Some(own)) => vec![own],
            (_, None) => VOCABULARY.kinds.iter().filter_map(in_kind).collect(),
        };
        let entries = rows.iter().map(|row| entry(row, markup));
        Some((span, entries.reduce(|all, next| all + "\n\n---\n\n" + &next)?))
    }

    /// The line that declares a name, below the comment that stands above it.
    pub(super) fn declared(&self, declaration: &Declaration, markup: Markup) -> String {
        let source = self.outline.analysis.sources.get(declaration.span.source);
        let starts = source.line_starts();
        let line = |index: usize| {
            let end = starts.get(index + 1).map_or(source.text.len(), |&next| next as usize);
            source.text[starts[index] as usize..end].trim()
        };
        let own = source.line(declaration.span.start) - 1;
        let above = (0..own).rev().take(MOST_COMMENT_LINES);
        let comment = above.take_while(|&index| line(index).starts_with('#'));
        let lines = (own - comment.count()..=own).map(|index| clip(line(index), LONGEST_LINE));
        markup.code("puz", &lines.collect::<Vec<_>>().join("\n"))
    }
}
