//! Search by the sum of disjoint pattern databases (Korf and Felner, 2002), in several views.
//!
//! Nearly every look-up misses the processor's caches, and a plain depth-first search waits for
//! each miss in turn. This one takes a batch of neighbouring nodes down the tree together, a stage
//! at a time and without branching on what it reads, so that many misses are in flight at once.
//! Paths still come in dictionary order.

use super::board::TileBoard;
use super::ida_star::{Tree, Walk};
use crate::engines::sliding::pdb::{Entry, Lookup, MAX_PARTS, Reader, Transition};
use crate::engines::sliding::pruner::Move;

/// Nodes expanded together.
const BATCH: usize = 64;
/// Room for the cells of any board that has tables. Powers of two make bounds checks a mask.
const CELLS: usize = 32;
const CHILDREN: usize = 4 * BATCH;

/// How one tile's moves are looked up in one view.
#[derive(Clone, Copy)]
struct TileLookup<'a> {
    reader: Reader<'a>,
    part: usize,
    /// The table's own number for each move, by the tile's cell and direction.
    edges: [u8; 4 * CELLS],
}

pub struct Additive<'a, const VIEWS: usize> {
    /// By view, then by the tile's home.
    routes: [[TileLookup<'a>; CELLS]; VIEWS],
    start: Node<VIEWS>,
}

#[derive(Clone, Copy)]
struct Node<const VIEWS: usize> {
    entries: [[Entry; MAX_PARTS]; VIEWS],
    homes: [u8; CELLS],
    sums: [u16; VIEWS],
    /// The move that led here, and the index of the node that it was made from.
    step: Move,
    parent: u16,
}

/// A move that is being looked into.
#[derive(Clone, Copy)]
struct Child<const VIEWS: usize> {
    step: Move,
    parent: u16,
    tile: u8,
    /// Those of the tile's own parts.
    entries: [Entry; VIEWS],
    sums: [u16; VIEWS],
}

/// The nodes at one depth that came from one batch.
#[derive(Default)]
struct Level<const VIEWS: usize> {
    nodes: Vec<Node<VIEWS>>,
    expanded: usize,
}

pub struct Scratch<'a, const VIEWS: usize> {
    levels: Vec<Level<VIEWS>>,
    children: [Child<VIEWS>; CHILDREN],
    transitions: [&'a Transition; CHILDREN],
    crossings: [Transition; CHILDREN],
    bytes: [&'a u8; CHILDREN],
    read: [u8; CHILDREN],
}

impl<const VIEWS: usize> Default for Scratch<'_, VIEWS> {
    fn default() -> Self {
        let (step, entries) = (Move::default(), [Entry::default(); _]);
        let child = Child { step, parent: 0, tile: 0, entries, sums: [0; _] };
        Self {
            levels: Vec::new(),
            children: [child; _],
            transitions: [&Transition::NONE; _],
            crossings: [Transition::NONE; _],
            bytes: [&0; _],
            read: [0; _],
        }
    }
}

impl<'a, const VIEWS: usize> Additive<'a, VIEWS> {
    /// The board must be solvable.
    pub fn new(board: &TileBoard, views: &'a [Vec<Lookup>]) -> Self {
        let grid = board.grid;
        let mut start = Node {
            entries: [[Entry::default(); _]; _],
            homes: std::array::from_fn(|cell| board.homes.get(cell).map_or(0, |&home| home as u8)),
            sums: [0; _],
            step: Move { from: board.blank as u16, ..Move::default() },
            parent: 0,
        };
        let routes = std::array::from_fn(|view| {
            let mut routes = Vec::new();
            for (index, part) in views[view].iter().enumerate() {
                let tiles = board.tiles().filter(|&(_, home)| part.holds(home));
                let tiles = tiles.map(|(cell, home)| (part.frame[cell], part.frame[home]));
                let entry = part.table.locate(tiles.collect(), part.frame[board.blank]);
                start.entries[view][index] = entry;
                start.sums[view] += entry.distance();
                let mut edges = [0; _];
                for from in 0..grid.cells() {
                    for (way, to) in grid.neighbors(from) {
                        edges[4 * from + way as usize] =
                            part.table.edge(part.frame[from], part.frame[to]);
                    }
                }
                routes.push(TileLookup { reader: part.table.reader(), part: index, edges });
            }
            // Only the blank is in no part, and its route is never taken.
            let part_of = |home| views[view].iter().position(|part| part.holds(home)).unwrap_or(0);
            std::array::from_fn(|home| routes[part_of(home % grid.cells())])
        });
        Self { routes, start }
    }

    /// Keeps the children whose sum in one view is below `left`, and counts them.
    fn prune(
        &self,
        view: usize,
        parents: &[Node<VIEWS>],
        left: u16,
        count: usize,
        scratch: &mut Scratch<'a, VIEWS>,
    ) -> usize {
        let Scratch { children, transitions, crossings, bytes, read, .. } = scratch;
        let (routes, children) = (&self.routes[view], &mut children[..count]);
        for (child, transition) in children.iter_mut().zip(&mut *transitions) {
            let (parent, route) =
                (&parents[usize::from(child.parent)], &routes[usize::from(child.tile) % CELLS]);
            let old = parent.entries[view][route.part];
            let edge =
                (4 * usize::from(child.step.from) + child.step.direction as usize) % (4 * CELLS);
            *transition = route.reader.transition(old, route.edges[edge]);
            child.entries[view] = old;
            child.sums[view] = parent.sums[view] - old.distance();
        }
        gather(&transitions[..count], crossings);
        for ((child, &crossing), byte) in children.iter_mut().zip(&*crossings).zip(&mut *bytes) {
            let reader = &routes[usize::from(child.tile) % CELLS].reader;
            child.entries[view] = reader.cross(child.entries[view], crossing);
            *byte = reader.byte(child.entries[view]);
        }
        gather(&bytes[..count], read);
        let mut kept = 0;
        for (index, &byte) in read[..count].iter().enumerate() {
            let entry = children[index].entries[view].settle(byte);
            let sum = children[index].sums[view] + entry.distance();
            children[kept] = children[index];
            (children[kept].entries[view], children[kept].sums[view]) = (entry, sum);
            kept += usize::from(sum < left);
        }
        kept
    }

    /// Makes nodes of the children that were kept.
    fn descend(&self, from: &[Node<VIEWS>], kept: &[Child<VIEWS>], nodes: &mut Vec<Node<VIEWS>>) {
        nodes.clear();
        nodes.extend(kept.iter().map(|child| from[usize::from(child.parent)]));
        for (node, child) in nodes.iter_mut().zip(kept) {
            node.homes[usize::from(node.step.from) % CELLS] = child.tile;
            (node.step, node.parent, node.sums) = (child.step, child.parent, child.sums);
            let tile = usize::from(child.tile) % CELLS;
            for (view, entry) in child.entries.into_iter().enumerate() {
                node.entries[view][self.routes[view][tile].part] = entry;
            }
        }
    }
}

/// A loop so short that the processor has dozens of its reads in flight.
fn gather<T: Copy>(places: &[&T], values: &mut [T]) {
    values.iter_mut().zip(places).for_each(|(value, place)| *value = **place);
}

impl<'a, const VIEWS: usize> Tree for Additive<'a, VIEWS> {
    type Scratch = Scratch<'a, VIEWS>;

    fn estimate(&self) -> u32 {
        u32::from(self.start.sums.into_iter().fold(0, u16::max))
    }

    fn explore(&self, walk: &mut Walk, scratch: &mut Self::Scratch) {
        let mut levels = std::mem::take(&mut scratch.levels);
        levels.resize_with(levels.len().max(walk.depth + 1), Level::default);
        let mut start = self.start;
        start.step.next = walk.pruner.start(usize::from(start.step.from));
        levels[0] = Level { nodes: vec![start], expanded: 0 };
        let mut depth = 0;
        loop {
            let (upper, lower) = levels.split_at_mut(depth + 1);
            let level = &mut upper[depth];
            if level.expanded == level.nodes.len() {
                let Some(above) = depth.checked_sub(1) else { break };
                depth = above;
            } else if depth == walk.depth {
                let index = level.expanded;
                level.expanded += 1;
                if !(walk.arrive)(&path_to(upper, index)) {
                    break;
                }
            } else {
                let count = list_children(level, walk, depth, &mut scratch.children);
                if !walk.spend(count) {
                    break;
                }
                let left = (walk.length - depth) as u16;
                let prune = |count, view| self.prune(view, &level.nodes, left, count, scratch);
                let kept = (0..VIEWS).fold(count, prune);
                self.descend(&level.nodes, &scratch.children[..kept], &mut lower[0].nodes);
                lower[0].expanded = 0;
                depth += 1;
            }
        }
        scratch.levels = levels;
    }
}

/// Lists the moves of a level's next batch, or just the move that is forced, and counts them.
fn list_children<const VIEWS: usize>(
    level: &mut Level<VIEWS>,
    walk: &Walk,
    depth: usize,
    children: &mut [Child<VIEWS>; CHILDREN],
) -> usize {
    let forced = walk.prefix.get(depth);
    // Halving a level that is a little over a batch avoids a nearly empty second one.
    let waiting = level.nodes.len() - level.expanded;
    let batch = level.expanded..level.expanded + waiting.div_ceil(waiting.div_ceil(BATCH));
    level.expanded = batch.end;
    let mut count = 0;
    for (parent, node) in batch.clone().zip(&level.nodes[batch]) {
        // Always writing four is faster than a loop whose length cannot be predicted.
        let list = node.step.next;
        let steps = forced.map_or_else(|| walk.pruner.four_from(list), |&step| [step; 4]);
        for (child, step) in children[count..count + 4].iter_mut().zip(steps) {
            (child.step, child.parent) = (step, parent as u16);
            child.tile = node.homes[usize::from(step.from) % CELLS];
        }
        count += if forced.is_some() { 1 } else { list.len() };
    }
    count
}

fn path_to<const VIEWS: usize>(levels: &[Level<VIEWS>], mut index: usize) -> Vec<Move> {
    let mut path = Vec::new();
    for level in levels[1..].iter().rev() {
        path.push(level.nodes[index].step);
        index = usize::from(level.nodes[index].parent);
    }
    path.reverse();
    path
}
