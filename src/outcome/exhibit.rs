//! Things to show a person, as data that each report draws in its own way.

#[derive(Clone, Debug)]
pub enum Exhibit {
    /// A sentence to a line.
    Lines(Vec<String>),
    /// Rows of cells, to be set in aligned columns.
    Grid(Vec<Vec<String>>),
}
