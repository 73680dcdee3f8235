//! Solutions as grids, lines or one table.

use super::drawing::drawing;
use super::flow;
use super::lattice::lattice;
use crate::outcome::constraints::{Assignments, Cell, Declared, Layout, Shown, is_set};
use crate::report::terminal::{Align, Page, Text, Tone};

pub fn assignments(page: &mut Page, assignments: &Assignments) {
    match assignments.shown.as_slice() {
        [only] => block(page, only),
        shown if table(page, shown) => {}
        shown => page.side_by_side(shown, block),
    }
    page.sentences(&assignments.caption);
}

/// As it would be pasted into a spec.
pub fn diagram(page: &mut Page, declared: &Declared) {
    page.line("diagram {");
    page.indented(|page| {
        grid(page, declared, |cell| if cell.text.is_empty() { "." } else { &cell.text }.into());
    });
    page.line("}");
}

fn marked(cell: &Cell, text: &str) -> Text {
    match cell {
        Cell { marked: true, .. } => Tone::Bad.of(format!("[{text}]")),
        Cell { given: true, .. } => Tone::Strong.of(text),
        _ => text.into(),
    }
}

/// A column to a variable and a row to a solution. False if there is a grid, or it would not fit.
fn table(page: &mut Page, shown: &[Shown]) -> bool {
    let Some(Shown { drawing: None, declared: first }) = shown.first() else { return false };
    let names = first.iter().flat_map(|one| (0..one.cells.len()).map(|at| one.name_of(at)));
    let names: Vec<String> = names.collect();
    let row = |solution: &Shown| {
        solution
            .declared
            .iter()
            .flat_map(|one| &one.cells)
            .map(|cell| marked(cell, &cell.text))
            .collect()
    };
    let rows: Vec<Vec<Text>> = shown.iter().map(row).collect();
    let width = |(at, name): (usize, &String)| {
        rows.iter().map(|row| row[at].width()).fold(Text::from(name).width(), usize::max) + 2
    };
    let fits = names.iter().enumerate().map(width).sum::<usize>() <= page.width()
        && !first.iter().any(is_picture);
    if fits {
        let columns: Vec<_> = names.iter().map(|name| (name.as_str(), Align::Right)).collect();
        page.table(&columns, rows);
    }
    fits
}

fn block(page: &mut Page, Shown { drawing: drawn, declared: solution }: &Shown) {
    if let Some(drawn) = drawn {
        drawing(page, drawn);
    }
    let mut singles = Vec::new();
    for declared in solution {
        let entries = declared.cells.iter().enumerate().map(|(at, cell)| {
            let sign = if is_set(&cell.text) { " ∈ " } else { " = " };
            Text::from(declared.name_of(at)) + sign + marked(cell, &cell.text)
        });
        if declared.layout == Layout::Single {
            singles.extend(entries);
            continue;
        }
        flow(page, singles.drain(..));
        match declared.layout {
            _ if is_picture(declared) && solution.len() == 1 && drawn.is_none() => {
                picture(page, declared);
            }
            _ if is_picture(declared) => {
                page.line(format!("{}:", declared.name));
                page.indented(|page| picture(page, declared));
            }
            Layout::List if !declared.cells.iter().any(|cell| is_set(&cell.text)) => {
                let cells = declared.cells.iter().map(|cell| marked(cell, &cell.text));
                let list = Text::join(cells, &", ".into());
                page.hanging(format!("{} = ", declared.name), Text::from("[") + list + "]");
            }
            _ => flow(page, entries),
        }
    }
    flow(page, singles);
}

fn is_picture(declared: &Declared) -> bool {
    declared.lattice.is_some() || matches!(declared.layout, Layout::Grid { .. })
}

fn picture(page: &mut Page, declared: &Declared) {
    if let Some(points) = &declared.lattice {
        return lattice(page, points, &declared.cells);
    }
    let has_marks = declared.cells.iter().any(|cell| cell.marked);
    let has_blanks = declared.cells.iter().any(|cell| cell.text.is_empty() && !cell.is_gap);
    grid(page, declared, |cell| {
        let text = match cell.truth {
            _ if cell.is_gap => " ",
            Some(true) => "■",
            Some(false) if has_blanks => "□",
            None if !cell.text.is_empty() => &cell.text,
            _ => "·",
        };
        // Where some cells stand in brackets, the others leave room for them.
        let margin = || Text::spaces(usize::from(has_marks && !cell.marked));
        margin() + marked(cell, text) + margin()
    });
}

fn grid(page: &mut Page, declared: &Declared, text: impl Fn(&Cell) -> Text) {
    let (cols, boxes) = match declared.layout {
        Layout::Grid { cols, boxes } => (cols, boxes),
        _ => (declared.cells.len().max(1), None),
    };
    let (box_rows, box_cols) = boxes.unwrap_or((usize::MAX, cols));
    let texts: Vec<Text> = declared.cells.iter().map(text).collect();
    let size = texts.iter().map(Text::width).max().unwrap_or(0);
    let rule = vec!["-".repeat(box_cols * (size + 1) - 1); cols / box_cols].join("-+-");
    for (row, cells) in texts.chunks(cols).enumerate() {
        if row > 0 && row % box_rows == 0 {
            page.line(Tone::Faint.of(&rule));
        }
        let boxes = cells.chunks(box_cols).map(|cells| Text::row(cells.iter().cloned(), size));
        page.line(Text::join(boxes, &(Tone::Faint.of(" |") + " ")));
    }
}
