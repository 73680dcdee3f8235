//! An answer as `--print` writes it.

#[derive(Debug)]
pub enum Listing {
    Lines(Vec<String>),
    /// The entries of one map.
    Pairs(Vec<[Field; 2]>),
    /// Each field with the name of its column.
    Rows(Vec<Vec<(String, Field)>>),
}

#[derive(Debug)]
pub enum Field {
    Number(i64),
    Text(String),
}
