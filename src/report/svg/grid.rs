//! A constraint puzzle's variables as squares, with givens set apart from solved cells.

use super::drawing;
use super::paint::{self, Paint};
use super::picture::{Picture, Point, segment, text_width};
use crate::outcome::constraints::{Assignments, Cell, Declared, Lattice, Layout, Relation, Shown};
use crate::outcome::{clip, grouped};
use crate::report::markup::put;

const SIDE: i32 = 36;
/// Of a square that is only filled or empty.
const SMALL_SIDE: i32 = 22;
const MAX_CELLS: usize = 10_000;
const MAX_IN_A_ROW: usize = 400;
const ROW_WIDTH: i32 = 620;

const MARK: Paint = r##"class="mark" fill="#ffe2a8" stroke="#c64600" stroke-width="2""##;
const MARKED_LINE: Paint =
    r##"stroke="#ffb340" stroke-opacity=".6" stroke-width="13" stroke-linecap="round""##;
const DRAWN_LINE: Paint =
    r##"class="drawn" stroke="#1a5fb4" stroke-width="5" stroke-linecap="round""##;
const OPEN_LINE: Paint =
    r##"class="drawn" stroke="#1a5fb4" stroke-width="2" stroke-dasharray="3""##;

/// How a cell shows its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    /// A set of digits as pencil marks.
    Pencilled,
    /// True as a filled square.
    Shaded,
}

/// Every solution shown, side by side, with the caption.
pub fn assignments(all: &Assignments) -> Picture {
    Picture::flow(all.shown.iter().map(assignment), 24, 900).noted(&all.caption)
}

/// One solution: its drawing, its other lone variables in a row, and then each other array.
pub fn assignment(Shown { drawing, declared: solution }: &Shown) -> Picture {
    let needs_names = solution.len() > 1 || drawing.is_some();
    let parts = solution.chunk_by(|a, b| a.layout == Layout::Single && b.layout == Layout::Single);
    let part = |part: &[Declared]| {
        let first = &part[0];
        let picture = match &first.layout {
            Layout::Single => {
                let named = part.iter().filter_map(|it| Some((it.name.clone(), it.cells.first()?)));
                return labelled(named);
            }
            _ if let Some(lattice) = &first.lattice => lines(lattice, &first.cells),
            Layout::List if first.name.chars().count() <= 2 => {
                return labelled((0..).map(|at| first.name_of(at)).zip(&first.cells));
            }
            Layout::List => labelled((1..).map(|index: usize| index.to_string()).zip(&first.cells)),
            Layout::Keyed(keys) => labelled(keys.iter().cloned().zip(&first.cells)),
            Layout::Grid { .. } => declared(first),
        };
        if needs_names { picture.headed(&first.name, 14, paint::STRONG) } else { picture }
    };
    Picture::stack(drawing.iter().map(drawing::draw).chain(parts.map(part)), 12)
}

pub fn declared(declared: &Declared) -> Picture {
    let (cols, boxes) = match declared.layout {
        Layout::Grid { cols, boxes } => (cols, boxes),
        _ => (declared.cells.len(), None),
    };
    let title = format!("The grid {}", declared.name);
    Picture { title, ..squares(&declared.cells, cols.max(1), boxes) }
}

/// Rows of any values.
pub fn table(rows: &[Vec<String>]) -> Picture {
    let texts = rows.iter().flatten().map(|it| if it == "." { String::new() } else { it.clone() });
    let cells: Vec<Cell> = texts.map(|text| Cell { text, ..Cell::default() }).collect();
    squares(&cells, rows.first().map_or(1, Vec::len).max(1), None)
}

/// A row for each value of the first variable, a column for each of the second, and a dot for each
/// pair that is allowed.
pub fn relation(Relation { names, domains: [down, across], pairs }: &Relation) -> Picture {
    let widest = |texts: &[String]| texts.iter().map(|it| text_width(it, 14)).max().unwrap_or(0);
    let (width, height) = ((widest(across) + 12).max(28), 28);
    let (left, top) = (text_width(&names[0], 14) + widest(down) + 24, 44);
    let (cols, rows) = (across.len() as i32, down.len() as i32);
    let right = left + (cols * width).max(i32::midpoint(cols * width, text_width(&names[1], 14)));
    let title = format!("The pairs that {} and {} may take", names[0], names[1]);
    let mut picture = Picture::new(right + 2, top + rows * height + 2, title);
    let centre = |row: usize, col: usize| {
        (left + col as i32 * width + width / 2, top + row as i32 * height + height / 2)
    };
    picture.text_from((0, top + rows * height / 2), 14, paint::STRONG, &names[0]);
    picture.text((left + cols * width / 2, 10), 14, paint::STRONG, &names[1]);
    for (row, value) in down.iter().enumerate() {
        picture.text((left - widest(down) / 2 - 8, centre(row, 0).1), 14, paint::INK, value);
    }
    for (col, value) in across.iter().enumerate() {
        picture.text((centre(0, col).0, top - 12), 14, paint::INK, value);
    }
    for &(row, col) in pairs {
        picture.circle(centre(row, col), 6, paint::ACCENT);
    }
    picture.path(&grid_lines((left, top), (cols, rows), (width, height)), paint::HAIRLINE);
    picture.rect((left, top), (cols * width, rows * height), 0, paint::LINE);
    picture
}

/// The lines between cells, for a number of them across and down.
fn grid_lines((x, y): Point, (cols, rows): Point, (width, height): Point) -> String {
    let mut lines = String::new();
    (1..cols).for_each(|col| put!(lines, "M{} {y}v{}", x + col * width, rows * height));
    (1..rows).for_each(|row| put!(lines, "M{x} {}h{}", y + row * height, cols * width));
    lines
}

fn squares(all: &[Cell], cols: usize, boxes: Option<(usize, usize)>) -> Picture {
    let cells = &all[..all.len().min(MAX_CELLS / cols * cols)];
    let is_shaded = cells.iter().any(|cell| cell.truth.is_some())
        && cells.iter().all(|cell| cell.truth.is_some() || cell.text.is_empty());
    let style = if is_shaded { Style::Shaded } else { Style::Pencilled };
    let size = match cells.len() {
        145.. if is_shaded => (SMALL_SIDE, SMALL_SIDE),
        _ if is_shaded => (SIDE, SIDE),
        _ => (cells.iter().map(|cell| room(cell, style)).max().unwrap_or(SIDE), SIDE),
    };
    let counts = (cols as i32, (cells.len() / cols) as i32);
    let whole = (counts.0 * size.0, counts.1 * size.1);
    let mut picture = Picture::new(whole.0 + 4, whole.1 + 4, "A grid");
    let corner = |at: usize| (2 + (at % cols) as i32 * size.0, 2 + (at / cols) as i32 * size.1);
    let mut givens = String::new();
    for (x, y) in (0..cells.len()).filter(|&at| cells[at].given).map(corner) {
        put!(givens, "M{x} {y}h{0}v{1}h-{0}z", size.0, size.1);
    }
    picture.path(&givens, paint::SHADE);
    picture.path(&grid_lines((2, 2), counts, size), paint::HAIRLINE);
    let paint = if givens.is_empty() { paint::INK } else { paint::ACCENT };
    for (at, cell) in cells.iter().enumerate() {
        fill(&mut picture, (corner(at), size), cell, paint, style);
    }
    if let Some((down, across)) = boxes.map(|(down, across)| (down as i32, across as i32)) {
        let (counts, size) =
            ((counts.0 / across, counts.1 / down), (size.0 * across, size.1 * down));
        picture.path(&grid_lines((2, 2), counts, size), paint::RULE);
    }
    picture.rect((2, 2), whole, 0, paint::RULE);
    picture.noted(left_out(all.len() - cells.len()))
}

/// Points, joined where the cell of the line between them is true.
fn lines(lattice: &Lattice, cells: &[Cell]) -> Picture {
    const MARGIN: i32 = 7;
    let spot =
        |(row, col): (usize, usize)| (MARGIN + col as i32 * SIDE, MARGIN + row as i32 * SIDE);
    let outline = |is_wanted: fn(&Cell) -> bool| -> String {
        let lines = lattice.lines.iter().zip(cells).take(MAX_CELLS);
        let wanted = lines.filter(|(_, cell)| is_wanted(cell));
        wanted.map(|(&[from, to], _)| segment(spot(from), spot(to))).collect()
    };
    let (right, bottom) = spot((lattice.rows.saturating_sub(1), lattice.cols.saturating_sub(1)));
    let mut picture = Picture::new(right + MARGIN, bottom + MARGIN, "Lines between points");
    picture.path(&outline(|cell| cell.marked), MARKED_LINE);
    picture.path(&outline(|_| true), paint::HAIRLINE);
    picture.path(&outline(|cell| cell.truth == Some(true)), DRAWN_LINE);
    picture.path(&outline(|cell| cell.text.starts_with('{')), OPEN_LINE);
    picture.noted(left_out(cells.len().saturating_sub(MAX_CELLS)))
}

/// Cells in a row, each under its label.
fn labelled<'a>(cells: impl Iterator<Item = (String, &'a Cell)>) -> Picture {
    let all: Vec<(String, &Cell)> = cells.map(|(label, cell)| (clip(&label, 30), cell)).collect();
    let cells = &all[..all.len().min(MAX_IN_A_ROW)];
    let needs =
        |(label, cell): &(String, &Cell)| room(cell, Style::Plain).max(text_width(label, 12) + 10);
    let width = cells.iter().map(needs).max().unwrap_or(SIDE);
    let rows = cells.len().div_ceil((ROW_WIDTH / width).max(1) as usize);
    let row = |cells: &[(String, &Cell)]| {
        let count = cells.len() as i32;
        let mut picture = Picture::new(count * width + 2, SIDE + 20, "Variables and their values");
        for ((label, cell), x) in cells.iter().zip((1..).step_by(width as usize)) {
            picture.text((x + width / 2, 8), 12, paint::FAINT, label);
            fill(&mut picture, ((x, 18), (width, SIDE)), cell, paint::INK, Style::Plain);
        }
        picture.path(&grid_lines((1, 18), (count, 1), (width, SIDE)), paint::HAIRLINE);
        picture.rect((1, 18), (count * width, SIDE), 0, paint::LINE);
        picture
    };
    let rows = cells.chunks(cells.len().div_ceil(rows.max(1)).max(1));
    Picture::stack(rows.map(row), 8).noted(left_out(all.len() - cells.len()))
}

fn left_out(cells: usize) -> Option<String> {
    (cells > 0).then(|| format!("Cut here: {} more cells are not drawn.", grouped(cells as u64)))
}

/// The digits of a set that can be pencilled in, each in its own ninth of the cell.
fn pencil_marks(cell: &Cell, style: Style) -> Option<Vec<i32>> {
    let digit = |text: &str| text.parse().ok().filter(|digit| (1..=9).contains(digit));
    let set = Some(&cell.text).filter(|_| style == Style::Pencilled)?;
    set.strip_prefix('{')?.strip_suffix('}')?.split(", ").map(digit).collect()
}

fn font_size(cell: &Cell) -> i32 {
    if cell.text.chars().count() <= 2 { 19 } else { 15 }
}

/// How wide a cell has to be.
fn room(cell: &Cell, style: Style) -> i32 {
    let width = || (text_width(&cell.text, font_size(cell)) + 12).max(SIDE);
    if pencil_marks(cell, style).is_some() { SIDE } else { width() }
}

/// `area` is the top left and the size.
fn fill(picture: &mut Picture, area: (Point, Point), cell: &Cell, paint: Paint, style: Style) {
    let ((x, y), size) = area;
    let centre = (x + size.0 / 2, y + size.1 / 2);
    let paint = if cell.given { paint::STRONG } else { paint };
    if cell.is_gap {
        picture.rect((x, y), size, 0, paint::FAINT);
    } else if cell.marked {
        picture.rect((x + 2, y + 2), (size.0 - 4, size.1 - 4), 4, MARK);
    }
    if style == Style::Shaded {
        let inset = if cell.marked { 6 } else { 2 };
        let square = (size.0 - 2 * inset, size.1 - 2 * inset);
        match cell.truth {
            Some(true) => picture.rect((x + inset, y + inset), square, 1, paint),
            Some(false) if cell.given => picture.circle(centre, 2, paint),
            _ => {}
        }
    } else if let Some(digits) = pencil_marks(cell, style) {
        for digit in digits {
            let at = (centre.0 + ((digit - 1) % 3 - 1) * 11, centre.1 + ((digit - 1) / 3 - 1) * 11);
            picture.text(at, 11, paint::FAINT, &digit.to_string());
        }
    } else if !cell.text.is_empty() {
        picture.text(centre, font_size(cell), paint, &cell.text);
    }
}
