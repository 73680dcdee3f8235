//! A puzzle as its `draw` statements show it, with nothing left that depends on a variable.

/// A row and a column, in half cells: the middle of cell `(r, c)` is `(2r, 2c)`. One odd number makes
/// the middle of an edge, and two make a corner.
pub type Point = (i32, i32);

#[derive(Clone, Debug)]
pub struct Drawing {
    /// The top left and the bottom right corner. They are the same in every drawing of a puzzle.
    pub extent: [Point; 2],
    /// In the order drawn.
    pub marks: Vec<Mark>,
    pub captions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub figure: Figure,
    pub style: Style,
    /// The cells of a grid or a cage, the course of a line, or else one point.
    pub points: Vec<Point>,
    /// Whether it is a part of the solution, and not of the puzzle.
    pub is_solved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Grid,
    Cage,
    Shade,
    Symbol(Symbol),
    /// One text, or several that share the place.
    Text(Vec<String>),
    /// The values that a text may still have.
    Pencil(Vec<String>),
    /// So many, side by side.
    Line(u8),
    Arrow,
    /// It is known that nothing stands here.
    Empty,
    Highlight(Highlight),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Circle,
    Square,
    Triangle,
    Star,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Highlight {
    /// What to have in mind, such as the cells that are still open.
    Soft,
    /// What to look at, such as the cells in which two solutions differ.
    Strong,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// `None` is the ink of the puzzle, or that of the solution.
    pub colour: Option<Colour>,
    /// Of a line, its width.
    pub size: Size,
    pub pattern: Pattern,
    /// Towards a side or a corner of its cell: -1, 0 or 1 down, and across.
    pub shift: Point,
    /// Whether a line stops at the edge of its first cell.
    pub is_half: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Black,
    White,
    Grey,
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pattern {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

/// The steps to the edges of a cell: up, down, left and right.
pub const SIDES: [Point; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn is_cell((row, col): Point) -> bool {
    row % 2 == 0 && col % 2 == 0
}

pub fn is_corner((row, col): Point) -> bool {
    row % 2 != 0 && col % 2 != 0
}

/// The corners at the ends of the edge that has its middle here.
pub fn ends_of_edge((row, col): Point) -> [Point; 2] {
    if row % 2 == 0 { [(row - 1, col), (row + 1, col)] } else { [(row, col - 1), (row, col + 1)] }
}

impl Mark {
    /// Its one point, or the middle of its first stretch.
    pub fn middle(&self) -> Point {
        let (first, second) = (self.points[0], self.points[self.points.len().min(2) - 1]);
        (first.0.midpoint(second.0), first.1.midpoint(second.1))
    }

    /// Whether it runs along the edges of the cells, and not through them.
    pub fn is_border(&self) -> bool {
        is_corner(self.points[0])
    }
}
