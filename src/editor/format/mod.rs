//! `puz fmt`: one layout for a spec. It sets spaces, indentation and the breaks between statements;
//! where a long expression breaks is left to its author.

pub(super) mod diagram;
mod names;
mod pieces;
mod printer;
#[cfg(test)]
mod tests;

use crate::outcome::{Diagnostic, SourceId, SyntaxError};
use crate::syntax::{self, Token};

/// The spec in its one layout, or why it does not parse.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let errors = |text| syntax::parse(SourceId::default(), text).1;
    let mistakes = errors(text);
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let tokens = syntax::tokens(text);
    let formatted = printer::print(&pieces::of(text, &tokens));
    if formatted == text || (errors(&formatted).is_empty() && are_alike(text, &tokens, &formatted))
    {
        return Ok(formatted);
    }
    Err(vec![SyntaxError::FormatterBug.into()])
}

/// Whether the new text has the same tokens in the same roles. Diagrams check themselves.
fn are_alike(old: &str, old_tokens: &[Token], new: &str) -> bool {
    let roles = |text: &str, tokens: &[Token]| -> Vec<_> {
        // `∉` becomes two keywords.
        let counted = tokens.iter().filter(|token| &text[token.range.clone()] != "not");
        counted.map(|token| (token.kind, token.statement_end.is_some())).collect()
    };
    roles(old, old_tokens) == roles(new, &syntax::tokens(new))
}
