//! Lines between neighbouring points, as in Slitherlink.

use crate::outcome::constraints::{Cell, Lattice};
use crate::report::terminal::{Page, Text, Tone};

/// A point, by the lines that meet there: 1 up, 2 down, 4 left and 8 right.
const JUNCTIONS: [&str; 16] =
    ["·", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// A line that the other solution lacks is doubled.
pub fn lattice(page: &mut Page, lattice: &Lattice, cells: &[Cell]) {
    let Lattice { rows, cols, .. } = *lattice;
    let mut meeting = vec![vec![0; cols]; rows];
    let mut across = vec![vec![Text::spaces(3); cols]; rows];
    let mut down = vec![vec![Text::spaces(1); cols]; rows];
    let drawn = lattice.lines.iter().zip(cells).filter(|(_, cell)| cell.truth == Some(true));
    for (&[(row, col), end], cell) in drawn {
        let stroke =
            |plain: &str, doubled| if cell.marked { Tone::Bad.of(doubled) } else { plain.into() };
        let (from_start, from_end) = if end.0 == row {
            across[row][col] = stroke("───", "═══");
            (8, 4)
        } else {
            down[row][col] = stroke("│", "║");
            (2, 1)
        };
        meeting[row][col] |= from_start;
        meeting[end.0][end.1] |= from_end;
    }
    for row in 0..rows {
        let (mut points, mut between) = (Text::default(), Text::default());
        for col in 0..cols {
            points += JUNCTIONS[meeting[row][col]];
            between += down[row][col].clone();
            if col + 1 < cols {
                points += across[row][col].clone();
                between += Text::spaces(3);
            }
        }
        page.line(points);
        if row + 1 < rows {
            page.line(between);
        }
    }
}
