//! A parsed spec: plain data with spans.

mod diagram;
mod name;
mod tree;

pub use diagram::{Cell, CellValue, Diagram};
pub use name::{Binding, Name, RESERVED, Slot};
pub use tree::{
    BinaryOp, Block, Clause, Collect, Expr, ExprKind, MapKey, Pattern, Puzzle, Question, Relation,
    Setup, Stmt, StmtKind, TextPart, VarDeclaration,
};
