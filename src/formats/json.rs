//! JSON. `serde_json` judges the text but keeps no places, so a second pass finds the tokens.

use serde::de::IgnoredAny;

use super::tree::{Meter, Subtree, Tree, bad_number};
use super::{Datum, DatumKind};
use crate::outcome::Diagnostic;
use crate::outcome::codes::data;
use crate::outcome::source::{SourceId, Span};

pub fn read(source: SourceId, text: &str, mut meter: Meter) -> Result<Datum, Diagnostic> {
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
        let before: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary((before + error.column()).saturating_sub(1));
        invalid(&error, Span::new(source, at..text.ceil_char_boundary(at + 1)))
    })?;

    let mut tree = Tree::default();
    let mut at = 0;
    while let Some(&first) = text.as_bytes().get(at) {
        let token = &text[at..at + token_length(&text.as_bytes()[at..])];
        let span = Span::new(source, at..at + token.len());
        at += token.len();
        let kind = match first {
            b'[' | b'{' => {
                meter.count(1, span)?;
                tree.open(span)?;
                continue;
            }
            b']' | b'}' => {
                let closed = tree.close(first == b'}', Some(span))?;
                tree.add(closed)?;
                continue;
            }
            b'"' => {
                DatumKind::Text(serde_json::from_str(token).map_err(|error| invalid(&error, span))?)
            }
            b't' | b'f' => DatumKind::Bool(first == b't'),
            b'n' => DatumKind::None,
            b'-' | b'0'..=b'9' => DatumKind::Int(
                token
                    .parse()
                    .map_err(|_| bad_number(token, !token.contains(['.', 'e', 'E']), span))?,
            ),
            _ => continue,
        };
        let leaf = Subtree::leaf(kind, span);
        meter.count(leaf.weight, span)?;
        tree.add(leaf)?;
    }
    Ok(tree.root.expect("valid JSON holds a value"))
}

/// The length of the token that starts a rest of valid JSON.
fn token_length(rest: &[u8]) -> usize {
    if rest[0] == b'"' {
        let mut end = 1;
        while rest[end] != b'"' {
            end += if rest[end] == b'\\' { 2 } else { 1 };
        }
        return end + 1;
    }
    let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    rest.iter().take_while(in_word).count().max(1)
}

fn invalid(error: &serde_json::Error, span: Span) -> Diagnostic {
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    Diagnostic::error(&data::BAD_DATA, "this file is not valid JSON")
        .label(span, reason.replace("EOF while parsing", "the file ends inside"))
        .help("JSON is one value, with straight double quotes, no comments and no trailing commas; a `.yaml` file is more lenient")
}
