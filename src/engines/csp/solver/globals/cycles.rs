//! `acyclic` and `loop`: the true edges close no cycle, or are one cycle if there are any. An edge
//! that would close one too early is false.
//!
//! A run looks only at the trees around the edges that differ from the run before.

use std::sync::Arc;

use super::{Deductions, Truths};
use crate::model::Graph;

/// The most runs between two searches of the whole graph for edges that the loop cannot reach.
const LONGEST_PAUSE: u32 = 64;

/// A point's place in the tree that was last grown over it.
#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    tree: u64,
    depth: u32,
    /// The edge towards the root, and its other end.
    up: (u32, u32),
}

#[derive(Clone, Debug)]
pub struct Cycles {
    graph: Arc<Graph>,
    is_loop: bool,
    /// The edges as the last run saw them, how many were true, and the tree count when each changed.
    seen: Vec<Option<bool>>,
    drawn: usize,
    since: Vec<u64>,
    /// The points to look at. One that led to something stays, as that may have been undone.
    pending: Vec<usize>,
    branches: Vec<Branch>,
    trees: u64,
    members: Vec<usize>,
    pause: u32,
    skips: u32,
}

impl Cycles {
    pub fn new(graph: Arc<Graph>, is_loop: bool) -> Self {
        let (seen, since) = (vec![None; graph.ends.len()], vec![0; graph.ends.len()]);
        let branches = vec![Branch::default(); graph.points()];
        let (drawn, pending, trees, members, pause, skips) = Default::default();
        Self { graph, is_loop, seen, drawn, since, pending, branches, trees, members, pause, skips }
    }

    pub fn deduce(&mut self, edges: &Truths, out: &mut Deductions) -> bool {
        out.work = edges.len() as u64 / 2;
        self.note_changes(edges);
        let (first_tree, mut kept) = (self.trees + 1, 0);
        for at in 0..self.pending.len() {
            let point = self.pending[at];
            let is_fine = !self.is_loop || self.has_sound_degree(point, edges, out);
            let is_new = self.branches[point].tree < first_tree;
            let outcome = if is_fine && is_new {
                self.keep_open(point, edges, out)
            } else {
                is_fine.then_some(false)
            };
            let Some(stays) = outcome else {
                self.pending.drain(kept..at);
                self.pending.sort_unstable();
                self.pending.dedup();
                return false;
            };
            self.pending[kept] = point;
            kept += usize::from(stays);
        }
        self.pending.truncate(kept);
        if !self.is_loop || !out.found.is_empty() {
            return true;
        }
        if self.skips > 0 {
            self.skips -= 1;
            return true;
        }
        let is_possible = self.keep_in_reach(edges, out);
        let has_paid = !is_possible || !out.found.is_empty();
        self.pause = if has_paid { 0 } else { (2 * self.pause + 1).min(LONGEST_PAUSE) };
        self.skips = self.pause;
        is_possible
    }

    fn note_changes(&mut self, edges: &Truths) {
        const BLOCK: usize = 32;
        let blocks = self.seen.chunks_mut(BLOCK).zip(edges.chunks(BLOCK));
        for (first, (seen, now)) in (0..).step_by(BLOCK).zip(blocks) {
            // With no early exit, this comparison is a few vector instructions.
            if seen.iter().zip(now).map(|(a, b)| u8::from(a != b)).sum::<u8>() == 0 {
                continue;
            }
            for (edge, (seen, &now)) in (first..).zip(seen.iter_mut().zip(now)) {
                if *seen != now {
                    self.drawn += usize::from(now == Some(true));
                    self.drawn -= usize::from(*seen == Some(true));
                    (*seen, self.since[edge]) = (now, self.trees);
                    self.pending.extend(self.graph.ends[edge]);
                }
            }
        }
    }

    fn has_sound_degree(&self, point: usize, edges: &Truths, out: &mut Deductions) -> bool {
        let at_point = || self.graph.links(point).map(|link| link.0);
        let drawn = at_point().filter(|&edge| edges[edge] == Some(true)).count();
        let is_known = |edge: &usize| edges[*edge].is_some();
        let is_unsound = drawn > 2 || drawn == 1 && at_point().all(|edge| is_known(&edge));
        if is_unsound {
            out.because(|causes| causes.extend(at_point().filter(is_known)));
        }
        !is_unsound
    }

    /// Grows a tree, in `members`, over the points that `root` reaches along usable edges.
    fn grow(&mut self, root: usize, is_usable: impl Fn(usize) -> bool) {
        self.trees += 1;
        self.branches[root] = Branch { tree: self.trees, depth: 0, up: (u32::MAX, 0) };
        self.members.clear();
        self.members.push(root);
        let mut next = 0;
        while let Some(&point) = self.members.get(next) {
            next += 1;
            let depth = self.branches[point].depth + 1;
            for (edge, other) in self.graph.links(point) {
                if is_usable(edge) && self.branches[other].tree != self.trees {
                    let up = (edge as u32, point as u32);
                    self.branches[other] = Branch { tree: self.trees, depth, up };
                    self.members.push(other);
                }
            }
        }
    }

    /// Each edge at the members, and whether it stays among them. One that does comes once.
    fn edges_at_members(&self) -> impl Iterator<Item = (usize, bool)> {
        self.members.iter().flat_map(move |&point| {
            self.graph.links(point).filter_map(move |(edge, other)| {
                let is_inside = self.branches[other].tree == self.trees;
                (!is_inside || point < other).then_some((edge, is_inside))
            })
        })
    }

    /// Rules out the chords of a point's tree. Says whether it has any, or `None` if one is drawn.
    fn keep_open(&mut self, root: usize, edges: &Truths, out: &mut Deductions) -> Option<bool> {
        self.grow(root, |edge| edges[edge] == Some(true));
        out.work += 12 * self.members.len() as u64;
        let is_branch = |edge: usize| {
            self.graph.ends[edge].iter().any(|&end| self.branches[end].up.0 as usize == edge)
        };
        let inner = self.edges_at_members().filter(|it| it.1 && edges[it.0] != Some(false));
        let chords: Vec<usize> = inner.map(|it| it.0).filter(|&edge| !is_branch(edge)).collect();
        let closing = chords.iter().filter(|&&edge| edges[edge].is_some()).count();
        if chords.is_empty() || self.is_loop && self.members.len() - 1 + closing == self.drawn {
            return Some(!chords.is_empty());
        }
        let elsewhere = (self.is_loop && out.explaining)
            .then(|| self.oldest_drawn(edges, |point| self.branches[point].tree != self.trees));
        for &chord in chords.iter().filter(|&&edge| closing == 0 || edges[edge].is_some()) {
            out.because(|causes| {
                self.path_between(self.graph.ends[chord], causes);
                causes
                    .extend(elsewhere.flatten().into_iter().chain((closing > 0).then_some(chord)));
            });
            if closing > 0 {
                return None;
            }
            out.conclude(chord, false);
        }
        Some(true)
    }

    fn path_between(&self, mut ends: [usize; 2], edges: &mut Vec<usize>) {
        while ends[0] != ends[1] {
            let deeper = usize::from(self.branches[ends[1]].depth > self.branches[ends[0]].depth);
            let (edge, parent) = self.branches[ends[deeper]].up;
            edges.push(edge as usize);
            ends[deeper] = parent as usize;
        }
    }

    /// Of the true edges at such points, the one that is likeliest to be true for good.
    fn oldest_drawn(&self, edges: &Truths, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let drawn = (0..edges.len()).filter(|&edge| edges[edge] == Some(true));
        drawn.filter(|&edge| is_wanted(self.graph.ends[edge][0])).min_by_key(|&it| self.since[it])
    }

    /// Edges that no path can join to a drawn one are not drawn.
    fn keep_in_reach(&mut self, edges: &Truths, out: &mut Deductions) -> bool {
        let Some(first) = self.oldest_drawn(edges, |_| true) else { return true };
        let is_usable = |edge: usize| edges[edge] != Some(false);
        out.work += 5 * edges.len() as u64;
        self.grow(self.graph.ends[first][0], is_usable);
        let main_tree = self.trees;
        for edge in (0..edges.len()).filter(|&edge| is_usable(edge)) {
            if self.branches[self.graph.ends[edge][0]].tree >= main_tree {
                continue;
            }
            self.grow(self.graph.ends[edge][0], is_usable);
            let unreachable = self.edges_at_members().find(|link| edges[link.0] == Some(true));
            out.because(|causes| {
                causes.push(first);
                causes.extend(unreachable.map(|link| link.0));
                causes.extend(self.edges_at_members().filter(|link| !link.1).map(|link| link.0));
            });
            if unreachable.is_some() {
                return false;
            }
            for (edge, _) in self.edges_at_members().filter(|link| is_usable(link.0)) {
                out.conclude(edge, false);
            }
        }
        true
    }
}
