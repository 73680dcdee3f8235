//! The outline of a set of cells.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::picture::Point;
use crate::report::markup::put;

/// Walks clockwise round each border of the cells, keeping `inset` inside it. A cell is a column
/// and a row, and `corner` gives its top left.
pub fn outline(cells: &[Point], corner: impl Fn(Point) -> Point, inset: i32) -> String {
    let all: FxHashSet<Point> = cells.iter().copied().collect();
    // Each side of a cell that is a border: where it starts, and which way it runs.
    let mut borders = IndexSet::<(Point, Point)>::new();
    for &(x, y) in cells {
        let starts = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let sides = starts.into_iter().zip([(1, 0), (0, 1), (-1, 0), (0, -1)]);
        borders.extend(sides.filter(|(_, way)| !all.contains(&(x + way.1, y - way.0))));
    }
    let mut outline = String::new();
    while let Some(&first) = borders.first() {
        let (mut current, mut command) = (first, 'M');
        loop {
            let ((x, y), way) = current;
            let end = (x + way.0, y + way.1);
            // Where two cells meet only at a corner, turning left joins them.
            let turns = [(way.1, -way.0), way, (-way.1, way.0)];
            current = turns.iter().find_map(|&it| borders.swap_take(&(end, it))).unwrap_or(first);
            let ((x, y), turn) = (corner(end), current.1);
            let mut add = |(dx, dy): Point| {
                put!(outline, "{command}{} {}", x + inset * dx, y + inset * dy);
                command = 'L';
            };
            let inwards = (-(way.1 + turn.1), way.0 + turn.0);
            let inner = (end.0 + (inwards.0 - 1) / 2, end.1 + (inwards.1 - 1) / 2);
            if turn == turns[0] && !all.contains(&inner) {
                add((-way.1 - 2 * way.0, way.0 - 2 * way.1));

                add((2 * turn.0 - turn.1, turn.0 + 2 * turn.1));
            } else if turn != way {
                add(inwards);
            }
            if current == first {
                break;
            }
        }
        outline.push('z');
    }
    outline
}
