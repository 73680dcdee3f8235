//! JSON, read a level at a time as `serde_json`'s raw values, whose addresses are their places.

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::datum::{Datum, DatumKind};
use super::scalar::{bad_number, whole_number};
use super::tree::{Meter, Subtree, Tree};
use crate::outcome::{DataError, Diagnostic, Locate, SourceId, Span};

pub fn read(source: SourceId, text: &str, meter: Meter) -> Result<Datum, Diagnostic> {
    let root = serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let before: usize = lines.map(str::len).sum();
        let at = text.floor_char_boundary((before + error.column()).saturating_sub(1));
        invalid(&error, Span::new(source, at..text.ceil_char_boundary(at + 1)))
    })?;
    let mut reader = Reader { source, text, meter, tree: Tree::default() };
    reader.add(root)?;
    Ok(reader.tree.root.expect("valid JSON holds a value"))
}

struct Reader<'a> {
    source: SourceId,
    text: &'a str,
    meter: Meter<'a>,
    tree: Tree,
}

impl Reader<'_> {
    fn add(&mut self, value: &RawValue) -> Result<(), Diagnostic> {
        let raw = value.get();
        let start = raw.as_ptr().addr() - self.text.as_ptr().addr();
        let span = Span::new(self.source, start..start + raw.len());
        let invalid = |error| invalid(&error, span);
        let kind = match raw.as_bytes()[0] {
            bracket @ (b'[' | b'{') => {
                self.meter.count(1, span)?;
                self.tree.open(Span::new(self.source, start..start + 1))?;
                let children = value.deserialize_any(Children).map_err(invalid)?;
                children.into_iter().try_for_each(|child| self.add(child))?;
                let closed = self.tree.close(bracket == b'{', Some(span))?;
                return self.tree.add(closed);
            }
            b'"' if !raw.contains('\\') => DatumKind::Text(raw[1..raw.len() - 1].to_owned()),
            b'"' => DatumKind::Text(serde_json::from_str(raw).map_err(invalid)?),
            b't' | b'f' => DatumKind::Bool(raw == "true"),
            b'n' => DatumKind::None,
            _ if let Some(number) = whole_number(raw, '.') => DatumKind::Int(number),
            _ => return Err(bad_number(raw, !raw.contains(['.', 'e', 'E']), span)),
        };
        let leaf = Subtree::leaf(kind, span);
        self.meter.count(leaf.weight, span)?;
        self.tree.add(leaf)
    }
}

/// An array's items, or an object's keys and values in turn, repeated keys included.
struct Children;

impl<'de> Visitor<'de> for Children {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
            children.extend([key, value]);
        }
        Ok(children)
    }
}

fn invalid(error: &serde_json::Error, span: Span) -> Diagnostic {
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    DataError::InvalidJson.label(span, reason.replace("EOF while parsing", "the file ends inside"))
}
