//! A diagram without its borders and labels.

use std::rc::Rc;

use crate::outcome::Span;

/// Rows of equal length, top row first. There is at least one cell.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub value: CellValue,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellValue {
    Blank,
    Int(i64),
    Text(Rc<str>),
}
