//! `sliding`: tiles and blocks.

mod answers;
mod counts;
mod goal;
mod grade;
mod hint;
mod moves;
mod picture;
mod puzzle;
mod reasons;
mod scramble;
mod search;
mod setup;
mod solutions;

use std::sync::Arc;

use super::Kind;
use crate::engines::sliding as engine;
pub use crate::engines::sliding::{Grid, TableName, TableStore, Tables};
use crate::eval::{Builtin, Call, Cx, Result, Subject, Value, seeded};

pub static KIND: Kind = Kind {
    name: "sliding",
    statements: || setup::ROWS.iter().map(|row| row.grammar).collect(),
    answers: puzzle::Sliding::signatures,
    functions: &[Builtin::on_constants(
        "shuffled(rows, cols, seed)",
        "Rows of tiles from 1 and one `none`, uniformly random among the boards that can reach the default goal. A seed, which is an integer or a string, always gives the same board.",
        "sliding {\n  start shuffled(3, 3, 7)\n  expect solvable\n}",
        shuffled,
    )],
    words: &engine::DIRECTIONS,
    local: moves::direction_named,
    begin: |caches| Box::new(setup::Setup::new(Arc::clone(&caches.tables))),
};

fn shuffled(call: &Call, cx: &Cx) -> Result<Value> {
    let grid = picture::read_size(&call[0], &call[1], cx)?;
    let tiles = engine::shuffled(grid, seeded(&call[2], cx)?);
    Ok(Value::list(tiles.chunks(grid.cols).map(|row| Value::list(row.iter().copied()))))
}
