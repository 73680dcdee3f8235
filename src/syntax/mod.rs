//! Text to IR. The syntax is defined in `grammar/`; this is the only importer of pest.

mod brackets;
mod decode;
mod diagram;
mod expression;
mod grammar;
mod invisible;
pub mod ir;
mod limits;
mod literal;
mod mistakes;
mod reader;
mod recovery;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

use crate::model::Budget;
use crate::outcome::{Diagnostic, SourceId, Span};
use crate::syntax::ir::{Block, Diagram, Expr};
pub use decode::{Encoding, decode};
use grammar::Rule;
pub use grammar::{KEYWORDS, is_invisible, is_line_end, is_minus, is_name, line_before};
use limits::check_size;
pub use limits::{MAX_FILE_BYTES, MAX_SPEC_BYTES};
use reader::{Children, Reader};
use text::Text;
pub use tokens::{Token, TokenKind, tokens};

/// Parses a spec. A statement with a mistake is kept as a broken one, and parsing goes on.
pub fn parse(source: SourceId, text: &str) -> (Block, Vec<Diagnostic>) {
    parse_within(source, text, &Budget::unlimited(1))
}

/// The same, but with an undecided diagnostic and no statements if the budget runs out.
pub fn parse_within(source: SourceId, text: &str, budget: &Budget) -> (Block, Vec<Diagnostic>) {
    let room = check_size(text).and_then(|()| Ok(budget.reserve(limits::peak_bytes(text))?));
    if let Err(refusal) = room {
        return (Vec::new(), vec![refusal]);
    }
    let (mut reader, mut unread) = (Reader::new(source, text), None);
    let nodes =
        grammar::statements(text).map_while(|node| node.map_err(|at| unread = Some(at)).ok());
    let block = reader.statements(nodes.take_while(|_| budget.check().is_ok()));
    if let Err(reason) = budget.check() {
        return (Vec::new(), vec![reason.into()]);
    }
    reader.diagnostics.extend(unread.map(|offset| reader.too_deep(offset)));
    // Other errors may only follow from a character that cannot be seen, so it is reported alone.
    invisible::find(reader.text)
        .map_or((block, reader.diagnostics), |error| (Vec::new(), vec![error]))
}

/// Parses a text that is one expression and nothing else.
pub fn parse_expression(source: SourceId, text: &str) -> Result<Expr, Diagnostic> {
    let mut reader = Reader::new(source, text);
    check_size(text)?;
    let nodes = grammar::nodes(Rule::lone_expression, text).ok_or_else(|| reader.too_deep(0))?;
    let mut nodes = Children { nodes: nodes.peekable(), whole: text };
    let expr = reader.expression(&mut nodes)?;
    reader.finish(&mut nodes)?;
    reader.diagnostics.into_iter().next().map_or(Ok(expr), Err)
}

/// Reads a string as a diagram. If `place` is exactly as long as the text, each cell gets its own
/// span within it; otherwise each gets `place`.
pub fn parse_diagram(text: &str, place: Span) -> Result<Diagram, Diagnostic> {
    check_size(text).map_err(|refusal| refusal.or_at(place))?;
    diagram::read(Text { text, place })
}
