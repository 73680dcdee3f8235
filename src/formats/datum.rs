//! A value in a data file.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::outcome::{DataError, Diagnostic, Locate, Span, clip};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Datum {
    pub kind: DatumKind,
    /// Its place in the data file.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DatumKind {
    None,
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Datum>),
    /// In the file's order, with no key twice.
    Map(Vec<(Datum, Datum)>),
}

/// A spelling that two values share only if they are equal.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            DatumKind::None => write!(f, "none"),
            DatumKind::Bool(truth) => write!(f, "{truth}"),
            DatumKind::Int(number) => write!(f, "{number}"),
            DatumKind::Text(text) => write!(f, "{text:?}"),
            DatumKind::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            DatumKind::Map(entries) => {
                let mut entries: Vec<_> =
                    entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                entries.sort();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

pub fn refuse_repeats<'a>(keys: impl Iterator<Item = &'a Datum>, noun: &'static str) -> Result<()> {
    let mut seen = FxHashMap::default();
    for key in keys {
        let identity =
            if let DatumKind::Text(text) = &key.kind { Ok(text) } else { Err(key.to_string()) };
        if let Some(first) = seen.insert(identity, key.span) {
            let error = DataError::KeyTwice { noun, key: clip(&key.to_string(), 60) };
            return Err(error.label(key.span, "again here").label(first, "first here"));
        }
    }
    Ok(())
}
