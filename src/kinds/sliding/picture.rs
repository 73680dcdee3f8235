//! Reads a board as it was written: which cells are blanks, walls and pieces.

use indexmap::IndexMap;

use super::hint::hint;
use crate::engines::sliding::{Cell, Grid, Shape};
use crate::eval::{Argument, Cx, Layout, Result, Value};
use crate::outcome::{Locate, Span, StartError};

#[derive(Clone, PartialEq, Eq)]
pub enum Mark {
    Blank,
    Wall,
    Any,
    /// An integer or a string.
    Name(Value),
}

impl Mark {
    pub fn read(given: &Argument, rails: bool, cx: &Cx) -> Result<Self> {
        let number = |it| if it == -1 { Self::Blank } else { Self::Name(Value::Int(it)) };
        Ok(match given.constant()? {
            Value::None => Self::Blank,
            Value::Int(value) => number(*value),
            Value::Str(text) => match text.text.trim() {
                "" | "." | "_" | "*" | "-" => Self::Blank,
                "o" if rails => Self::Blank,
                "x" if rails => Self::Wall,
                "#" => Self::Wall,
                "?" => Self::Any,
                word => word.parse().map_or_else(|_| Self::Name(word.into()), number),
            },
            _ => return Err(given.mismatch("a number, a name or `none` for a cell", cx)),
        })
    }
}

/// A piece's shape and anchor.
pub type Placed = (Shape, Cell);

pub struct Picture {
    pub grid: Grid,
    pub marks: Vec<Mark>,
    pub spans: Vec<Span>,
    pub span: Span,
    /// The cells of each name, both in reading order.
    pub names: IndexMap<Value, Vec<Cell>>,
}

impl Picture {
    /// A name that is a piece of `start` never stands for the blank.
    pub fn read(
        given: &Argument,
        size: Option<Grid>,
        rails: bool,
        start: Option<&Self>,
        cx: &Cx,
    ) -> Result<Self> {
        let layout = Layout::read(given, size.map(|grid| (grid.rows, grid.cols)), cx);
        let layout = layout.map_err(|error| match hint(&given.value, size) {
            Some(hint) => error.help(hint.to_string()),
            None => error,
        })?;
        let (rows, cols) = layout.size();
        let grid = within_limit(Grid { rows, cols }, given.span)?;
        let cells = || layout.rows.iter().flatten();
        let mut marks: Vec<_> =
            cells().map(|it| Mark::read(it, rails, cx)).collect::<Result<_>>()?;
        if !marks.contains(&Mark::Blank) {
            let is_word = |mark: &&Mark| matches!(mark, Mark::Name(Value::Str(_)));
            let lone_x = (marks.iter().filter(is_word).count() == 1).then(|| Value::from("x"));
            let stand_ins = [Some(Value::Int(0)), lone_x, Some(grid.cells().into())];
            let is_free = |name: &Value| start.is_none_or(|start| start.copies(name) == 0);
            let mut free = stand_ins.into_iter().flatten().filter(is_free).map(Mark::Name);
            if let Some(blank) = free.find(|mark| marks.contains(mark)) {
                marks.iter_mut().filter(|it| **it == blank).for_each(|it| *it = Mark::Blank);
            }
        }
        let mut names: IndexMap<Value, Vec<Cell>> = IndexMap::new();
        for (cell, mark) in marks.iter().enumerate() {
            if let Mark::Name(name) = mark {
                names.entry(name.clone()).or_default().push(cell);
            }
        }
        let spans = cells().map(|cell| cell.span).collect();
        Ok(Self { grid, marks, spans, span: given.span, names })
    }

    /// How many cells bear a name.
    pub fn copies(&self, name: &Value) -> usize {
        self.names.get(name).map_or(0, Vec::len)
    }

    pub fn size_label(&self) -> String {
        format!("this is {} by {}", self.grid.rows, self.grid.cols)
    }

    pub fn cells(&self, wanted: &Mark) -> Vec<Cell> {
        (0..self.marks.len()).filter(|&cell| self.marks[cell] == *wanted).collect()
    }

    /// Where a name that it has is first written.
    pub fn span_of(&self, name: &Value) -> Span {
        self.spans[self.names[name][0]]
    }

    /// The pieces of a name that it has: a tile for each cell of a number, or else one for them all.
    pub fn pieces(&self, name: &Value, cx: &Cx) -> Result<Vec<Placed>> {
        let cells = &self.names[name];
        if name.is_numeric() {
            return Ok(cells.iter().map(|&cell| Shape::of(self.grid, &[cell])).collect());
        }
        let Some(stray) = self.grid.first_disconnected(cells) else {
            return Ok(vec![Shape::of(self.grid, cells)]);
        };
        Err(StartError::BrokenPiece { piece: called(name, cx) }
            .label(self.spans[stray], "this cell")
            .label(self.spans[cells[0]], "is not joined to this one"))
    }
}

/// "tile 5", "piece A".
pub fn called(name: &Value, cx: &Cx) -> String {
    format!("{} {}", if name.is_numeric() { "tile" } else { "piece" }, spelt(name, cx))
}

pub fn spelt(name: &Value, cx: &Cx) -> String {
    crate::outcome::wording::clip(&cx.display(name), 20)
}

/// `(row, col)`, from 1.
pub fn place(grid: Grid, cell: Cell) -> Value {
    let (row, col) = grid.row_col(cell);
    Value::tuple([row + 1, col + 1])
}

/// The cell at a `(row, col)` that is on the board.
pub fn cell_at(grid: Grid, (row, col): (i64, i64)) -> Option<Cell> {
    let on_board = (1..=grid.rows as i64).contains(&row) && (1..=grid.cols as i64).contains(&col);
    on_board.then(|| grid.cell(row as usize - 1, col as usize - 1))
}

pub fn read_size(rows: &Argument, cols: &Argument, cx: &Cx) -> Result<Grid> {
    let side = |given: &Argument, what| given.int_within(1, Grid::MAX_CELLS as i64, what, cx);
    let span = rows.span.to(cols.span);
    let (rows, cols) = (side(rows, "the number of rows")?, side(cols, "the number of columns")?);
    within_limit(Grid { rows, cols }, span)
}

fn within_limit(grid @ Grid { rows, cols }: Grid, span: Span) -> Result<Grid> {
    if grid.cells() > Grid::MAX_CELLS {
        return Err(StartError::TooLarge { rows, cols }.at(span));
    }
    Ok(grid)
}
