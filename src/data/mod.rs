//! The formats that `load` reads, as one tree with spans.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Datum {
    pub kind: DatumKind,
    /// Its place in the data file, or as near as the format's reader can tell.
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
