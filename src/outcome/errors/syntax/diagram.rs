//! What can be wrong with a diagram.

use crate::outcome::wording::count;

const BRACKETS: &str = "put every row in one pair of brackets, or none of them; a bracket that is a cell goes in quotes";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-diagram"))]
pub enum DiagramError {
    #[error("this cannot be read as a diagram")]
    #[diagnostic(help("write its rows one to a line"))]
    Unreadable,
    #[error("this diagram has no cells")]
    #[diagnostic(help("write its rows one to a line, with `.` for a blank cell"))]
    Empty,
    #[error("these tabs could hold an empty cell, or be mere spacing")]
    #[diagnostic(help(
        "write `.` for each blank cell, and separate cells by one tab or by spaces"
    ))]
    AmbiguousTabs,
    #[error("this could be an empty header or a row of blanks")]
    #[diagnostic(help("remove it, or write `.` in its cells"))]
    AmbiguousHeader,
    #[error("these files do not match the width of the board")]
    #[diagnostic(help("give one letter to each column"))]
    WrongFiles,
    #[error("this number does not fit in 64 bits")]
    #[diagnostic(help("put spaces between the cells in every row, or in none"))]
    NumberTooLarge,
    #[error("a `;` does not separate the cells or rows of a diagram")]
    #[diagnostic(help("separate cells with spaces or commas, and rows with line breaks or `/`"))]
    Semicolon,
    #[error("this bracket does not start or end a row")]
    #[diagnostic(help("{}", BRACKETS))]
    StrayBracket,
    #[error("this bracket matches none before it")]
    #[diagnostic(help("{}", BRACKETS))]
    UnopenedBracket,
    #[error("this bracket is never closed")]
    #[diagnostic(help("{}", BRACKETS))]
    UnclosedBracket,
    #[error("a diagram has rows of cells, and nothing deeper")]
    #[diagnostic(help("{}", BRACKETS))]
    TooDeep,
    #[error("this row is nested unlike the first")]
    #[diagnostic(help("{}", BRACKETS))]
    UnevenNesting,
    #[error("this stands outside the rows' brackets")]
    #[diagnostic(help("{}", BRACKETS))]
    OutsideRows,
}

/// Rows count from 1.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("row {row} of this diagram has {}, but row {model} has {width}", count(.cells, "cell"))]
#[diagnostic(code("ragged-diagram"), help("{}", self.advice()))]
pub struct Ragged {
    pub row: usize,
    pub cells: usize,
    pub model: usize,
    pub width: usize,
    pub holds_statement: bool,
    pub holds_comment: bool,
}

impl Ragged {
    fn advice(&self) -> &'static str {
        if self.holds_statement {
            "there is a statement among the rows: is the diagram's `}` missing?"
        } else if self.holds_comment {
            "in a diagram `#` is a cell, so put comments outside it"
        } else if self.cells == 1 || self.width == 1 {
            "put spaces between the cells in every row, or in none"
        } else {
            "give every row the same number of cells, with `.` for a blank one"
        }
    }
}
