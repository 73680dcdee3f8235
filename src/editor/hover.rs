//! What a name is.

use serde_json::{Value, json};

use super::outline::Builtin;
use super::{Document, Position, Range, fenced};
use crate::dispatch::resolve::Declaration;
use crate::eval::value::Signature;
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::wording::clip;

const LONGEST_LINE: usize = 200;
const MOST_COMMENT_LINES: usize = 20;

/// A built-in's entry, as Markdown.
pub fn entry(signature: &Signature) -> String {
    let (usage, example) = (fenced("puz", signature.usage), fenced("puz", signature.example));
    format!("{usage}\n\n{}\n\n{example}", signature.summary)
}

impl Document {
    pub fn hover(&self, position: Position) -> Option<Value> {
        let offset = position.offset(self.source());
        let (span, text) = if let Some((span, declaration)) = self.outline.declaration_at(offset) {
            (span, self.declared(declaration))
        } else {
            let (span, builtin) = self.outline.builtin_at(offset)?;
            let entries = signatures(
                builtin,
                &self.source().text[span.range()],
                self.outline.kind_at(offset),
            );
            (span, entries.iter().map(entry).reduce(|all, next| all + "\n\n---\n\n" + &next)?)
        };
        Some(json!({
            "contents": { "kind": "markdown", "value": text },
            "range": Range::of(self.source(), span),
        }))
    }

    /// The line that declares a name, below the comment that stands above it.
    pub(super) fn declared(&self, declaration: &Declaration) -> String {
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
        fenced("puz", &lines.collect::<Vec<_>>().join("\n"))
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
