//! `sliding`: tiles and blocks.

mod answers;
mod counts;
mod goal;
mod moves;
mod picture;
mod puzzle;
mod reasons;
mod search;
mod setup;
mod solutions;

use std::sync::Arc;

use super::Kind;
use crate::engines::sliding as engine;
pub use crate::engines::sliding::{Grid, TableName, TableStore, Tables};
use crate::eval::builtins::Builtin;
use crate::eval::operators::Want;
use crate::eval::value::{Argument, Call, Cx, Result, Signature, Subject, Value};
use crate::outcome::{Diagnostic, codes};

pub static KIND: Kind = Kind {
    name: "sliding",
    statements: || setup::ROWS.iter().map(|row| row.grammar).collect(),
    answers: puzzle::Sliding::signatures,
    functions: &[Builtin::new(
        Signature::new(
            "shuffled(rows, cols, seed)",
            "Rows of tiles from 1 and one `none`, uniformly random among the boards that can reach the default goal. A seed always gives the same board.",
            "sliding {\n  start shuffled(3, 3, 7)\n  expect solvable\n}",
        ),
        &[Want::Constant],
        shuffled,
    )],
    words: &moves::DIRECTIONS,
    local: |_| None,
    begin: |caches| Box::new(setup::Setup::new(Arc::clone(&caches.tables))),
};

fn shuffled(call: &Call, cx: &Cx) -> Result<Value> {
    let grid = read_size(&call[0], &call[1], cx)?;
    let tiles = engine::shuffled(grid, call[2].int(cx)?);
    Ok(Value::list(tiles.chunks(grid.cols).map(|row| Value::list(row.iter().copied()))))
}

fn read_size(rows: &Argument, cols: &Argument, cx: &Cx) -> Result<Grid> {
    let side = |given: &Argument, what| given.int_within(1, Grid::MAX_CELLS as i64, what, cx);
    let grid = Grid {
        rows: side(rows, "the number of rows")?,
        cols: side(cols, "the number of columns")?,
    };
    within_limit(grid).map_err(|error| error.or_at(rows.span.to(cols.span)))
}

fn within_limit(grid: Grid) -> Result<Grid> {
    if grid.cells() > Grid::MAX_CELLS {
        let message = format!("a board of {} by {} is too large", grid.rows, grid.cols);
        return Err(Diagnostic::error(&codes::sliding::BAD_START, message)
            .help("a sliding puzzle has at most 10,000 cells, as 100 by 100 does"));
    }
    Ok(grid)
}
