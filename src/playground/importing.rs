//! A spec made of what was pasted or dropped.

use serde_json::{Value, json};

use crate::formats::exchange::{self, Input, quoted};
use crate::outcome::{Source, SourceId, Sources};
use crate::syntax;

/// Null for a text that is a spec itself, or in no known format.
pub fn import(name: &str, text: &str) -> Value {
    if syntax::parse(SourceId(0), text).1.is_empty() {
        return Value::Null;
    }
    if is_bare_fen(text.trim()) {
        let position = quoted(text.trim());
        let spec = format!(
            "board \"Position\" {{\n  position {position}\n\n  ask safety\n  ask shortest_mate(3)\n}}\n"
        );
        return json!({ "format": "FEN", "text": spec, "puzzles": 1, "remarks": [] });
    }
    let mut sources = Sources::default();
    let source = sources.add(Source::new(name.to_owned(), text.to_owned()));
    let input = Input { name, source, text };
    let Ok(reader) = exchange::reader(None, input) else { return Value::Null };
    let made = (reader.read)(input);
    let remarks: Vec<_> = made.diagnostics.iter().map(|it| it.message.as_str()).collect();
    json!({ "format": reader.name, "text": made.text, "puzzles": made.puzzles, "remarks": remarks })
}

/// A position with no stipulation, which the readers of problems leave out.
fn is_bare_fen(text: &str) -> bool {
    const FIELDS: [&str; 6] = [
        "KQRBNPkqrbnp12345678/",
        "wb",
        "KQkqABCDEFGHabcdefgh-",
        "abcdefgh36-",
        "0123456789",
        "0123456789",
    ];
    let fields: Vec<_> = text.split(' ').filter(|it| !it.is_empty()).collect();
    let fits = |(field, letters): (&&str, &str)| field.chars().all(|it| letters.contains(it));
    text.matches('/').count() == 7
        && fields.len() <= FIELDS.len()
        && fields.iter().zip(FIELDS).all(fits)
}
