//! Groups of joined cells, and moving the border between two regions.

use super::size::Size;
use crate::model::Random;

/// A region that gives cells away keeps at least so many, or one less if they are all fixed.
const SMALLEST: usize = 3;

/// The groups of cells with equal labels that are joined side to side, by their first cells.
pub fn groups(labels: &[Option<usize>], size: Size) -> Vec<Vec<usize>> {
    let (mut left, mut groups) = (labels.to_vec(), Vec::new());
    for start in 0..labels.len() {
        let Some(label) = left[start].take() else { continue };
        let (mut group, mut next) = (vec![start], 0);
        while let Some(&cell) = group.get(next) {
            group.extend(
                size.neighbors(cell).filter(|&it| left[it].take_if(|it| *it == label).is_some()),
            );
            next += 1;
        }
        groups.push(group);
    }
    groups
}

/// Hands a cell, and whatever that cuts off, to a region beside it. It is one of `wanted` if any can
/// go, or else as near as can be. The `fixed` cells stay.
pub fn reshape(
    labels: &mut [usize],
    size: Size,
    wanted: &[usize],
    fixed: &[usize],
    random: &mut Random,
) {
    let distance = |&cell: &usize| {
        let (row, col) = size.place(cell);
        let own = wanted.iter().filter(|&&it| labels[it] == labels[cell] && !fixed.contains(&it));
        own.map(|&it| size.place(it))
            .map(|it| it.0.abs_diff(row) + it.1.abs_diff(col))
            .min()
            .unwrap_or(u64::MAX)
    };
    let movable: Vec<usize> = (0..labels.len()).filter(|it| !fixed.contains(it)).collect();
    let mut movable = random.shuffled(&movable);
    movable.sort_by_cached_key(distance);
    for cell in movable {
        let own = labels[cell];
        let beside: Vec<_> =
            size.neighbors(cell).map(|it| labels[it]).filter(|&it| it != own).collect();
        let Some(taker) = random.choose(&beside) else { continue };
        let rest: Vec<_> =
            (0..labels.len()).map(|it| (it != cell && labels[it] == own).then_some(0)).collect();
        let mut pieces = groups(&rest, size);
        let is_held = |piece: &Vec<usize>| piece.iter().any(|it| fixed.contains(it));
        pieces.sort_by_key(|piece| (is_held(piece), piece.len()));
        let is_enough = |kept: Vec<usize>| {
            kept.len() + usize::from(kept.iter().all(|it| fixed.contains(it))) >= SMALLEST
        };
        if pieces.pop().is_some_and(is_enough) && !pieces.iter().any(is_held) {
            pieces.concat().into_iter().chain([cell]).for_each(|it| labels[it] = taker);
            return;
        }
    }
}
