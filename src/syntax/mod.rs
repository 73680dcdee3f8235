//! Text to IR.

use crate::ir::{Block, Diagram, Expr};
use crate::outcome::{Diagnostic, codes};
use crate::source::{SourceId, Span};

fn absent() -> Diagnostic {
    Diagnostic::error(&codes::checks::INTERNAL, "this build has no parser")
}

pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

pub fn parse(_source: SourceId, _text: &str) -> (Block, Vec<Diagnostic>) {
    (Vec::new(), vec![absent()])
}

pub fn parse_expression(_source: SourceId, _text: &str) -> Result<Expr, Diagnostic> {
    Err(absent())
}

pub fn parse_diagram(_text: &str, _place: Span) -> Result<Diagram, Diagnostic> {
    Err(absent())
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(char::is_alphabetic) && !crate::ir::RESERVED.contains(&text)
}
