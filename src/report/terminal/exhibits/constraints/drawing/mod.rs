//! A drawn puzzle as text. Each cell, edge and corner has a slot, and edges with nothing on them
//! take no room where the picture stays regular without them.

mod slot;
mod slots;

use crate::outcome::drawing::Drawing;
use crate::report::terminal::{Page, Text, Tone};
use slot::Slot;
use slots::Slots;

pub fn drawing(page: &mut Page, drawing: &Drawing) {
    let Slots { rows, .. } = Slots::new(drawing);
    let rows: Vec<Vec<&Slot>> = rows.iter().map(|row| row.iter().collect()).collect();
    let cols: Vec<Vec<&Slot>> =
        (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();

    let is_regular = rows.iter().step_by(2).chain(cols.iter().step_by(2)).all(|it| is_even(it));
    let is_kept = |gap: &[&Slot]| {
        let is_needed =
            |(at, slot): (usize, &&Slot)| slot.has_mark() || (at % 2 == 1 && slot.has_line());
        gap.iter().enumerate().any(is_needed)
            || !is_regular && gap.iter().any(|slot| slot.is_in_grid)
    };

    let in_cell_columns = || cols.iter().skip(1).step_by(2).flatten();
    let content = in_cell_columns().map(|slot| slot.content_width()).max().unwrap_or(0).max(1);
    let needed = in_cell_columns().map(|slot| slot.width(content)).max().unwrap_or(0);
    let gap = |slots: &[&Slot], least: usize| {
        let widest = || slots.iter().map(|slot| slot.content_width()).max().unwrap_or(1);
        if is_kept(slots) { widest() } else { least }
    };
    let widths = |cell: usize, least: usize| -> Vec<usize> {
        let width =
            |(at, slots): (usize, &Vec<&Slot>)| if at % 2 == 1 { cell } else { gap(slots, least) };
        cols.iter().enumerate().map(width).collect()
    };
    let mut columns = widths(needed.max(content + 1).max(3), 0);
    if columns.iter().sum::<usize>() > page.width() && needed <= content {
        columns = widths(content, 1);
    }

    for (_, row) in rows.iter().enumerate().filter(|(at, row)| at % 2 == 1 || is_kept(row)) {
        let slots = row.iter().zip(&columns).filter(|(_, width)| **width > 0);
        page.line(slots.fold(Text::default(), |line, (slot, &width)| line + slot.text(width)));
    }
    for caption in &drawing.captions {
        page.wrapped(Tone::Faint.of(caption));
    }
}

/// Whether a line of edges has no mark, and a line either all along the grid or nowhere.
fn is_even(gap: &[&Slot]) -> bool {
    let mut edges = gap.iter().skip(1).step_by(2).filter(|slot| slot.is_in_grid);
    let first = edges.next().map(|slot| slot.arms);
    edges.all(|slot| Some(slot.arms) == first) && !gap.iter().any(|slot| slot.has_mark())
}
