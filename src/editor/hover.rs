//! What a name is.

use super::outline::Builtin;
use super::{Document, Markup};
use crate::dispatch::resolve::Declaration;
use crate::eval::value::Signature;
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::source::Span;
use crate::outcome::wording::clip;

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
        let (span, builtin) = self.outline.builtin_at(offset)?;
        let rows =
            signatures(builtin, &self.source().text[span.range()], self.outline.kind_at(offset));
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
        let comment = (0..own)
            .rev()
            .take(MOST_COMMENT_LINES)
            .take_while(|&above| line(above).starts_with('#'));
        let lines = (own - comment.count()..=own).map(|index| clip(line(index), LONGEST_LINE));
        markup.code("puz", &lines.collect::<Vec<_>>().join("\n"))
    }
}

/// The entry in the puzzle's own kind, or else in every kind that has one.
fn signatures(builtin: Builtin, name: &str, here: Option<&KindVocabulary>) -> Vec<Signature> {
    let in_kind = |kind: &KindVocabulary| match builtin {
        Builtin::Statement => kind.statement(name).map(|(_, row)| row.signature),
        _ => kind.answer(name).copied(),
    };
    match (builtin, here.and_then(in_kind)) {
        (Builtin::Function(number), _) => vec![VOCABULARY.functions[usize::from(number)].signature],
        (_, Some(own)) => vec![own],
        (_, None) => VOCABULARY.kinds.iter().filter_map(in_kind).collect(),
    }
}
