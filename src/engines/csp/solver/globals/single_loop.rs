//! `loop`: the true edges, if there are any, are one cycle. Subtour elimination keeps a path from
//! closing early, and edges that are out of reach are false.

use super::{Deductions, Truths};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct SingleLoop {
    ends: Vec<(usize, usize)>,
    /// For each point, its edges and the points that they lead to.
    links: Vec<Vec<(u32, u32)>>,
    /// The group of each point.
    groups: Vec<u32>,
    members: Vec<u32>,
}

impl SingleLoop {
    pub fn new(points: usize, edges: &[(usize, usize)]) -> Self {
        let mut links = vec![Vec::new(); points];
        for (edge, &(a, b)) in edges.iter().enumerate() {
            links[a].push((edge as u32, b as u32));
            links[b].push((edge as u32, a as u32));
        }
        Self { ends: edges.to_vec(), links, groups: vec![NONE; points], members: Vec::new() }
    }

    pub fn deduce(&mut self, edges: &Truths, out: &mut Deductions) -> bool {
        let Some(first) = edges.iter().position(|&edge| edge == Some(true)) else { return true };
        let is_sound = self.has_sound_degrees(edges, out) && self.keep_paths_open(edges, out);
        is_sound && (!out.found.is_empty() || self.keep_in_reach(first, edges, out))
    }

    fn has_sound_degrees(&self, edges: &Truths, out: &mut Deductions) -> bool {
        for links in &self.links {
            let at_point = || links.iter().map(|link| link.0 as usize);
            let drawn = at_point().filter(|&edge| edges[edge] == Some(true)).count();
            let is_known = |edge: &usize| edges[*edge].is_some();
            if drawn > 2 || drawn == 1 && at_point().all(|edge| is_known(&edge)) {
                out.because(|causes| causes.extend(at_point().filter(is_known)));
                return false;
            }
        }
        true
    }

    /// Gathers in `members` the points that `start` reaches along the edges that are `usable`.
    fn gather(&mut self, start: usize, usable: impl Fn(usize) -> bool) {
        self.members.clear();
        self.members.push(start as u32);
        self.groups[start] = start as u32;
        let mut next = 0;
        while let Some(&point) = self.members.get(next) {
            next += 1;
            for &(edge, other) in &self.links[point as usize] {
                if usable(edge as usize) && self.groups[other as usize] == NONE {
                    self.groups[other as usize] = start as u32;
                    self.members.push(other);
                }
            }
        }
    }

    /// Each edge at the members, and whether it stays among them. One that does comes once.
    fn edges_at_members(&self) -> impl Iterator<Item = (usize, bool)> {
        self.members.iter().flat_map(move |&point| {
            self.links[point as usize].iter().filter_map(move |&(edge, other)| {
                let inside = self.groups[other as usize] == self.groups[point as usize];
                (!inside || point < other).then_some((edge as usize, inside))
            })
        })
    }

    /// A cycle is the whole loop, so it must not close while another edge is drawn.
    fn keep_paths_open(&mut self, edges: &Truths, out: &mut Deductions) -> bool {
        let is_drawn = |edge: usize| edges[edge] == Some(true);
        let total = (0..edges.len()).filter(|&edge| is_drawn(edge)).count();
        self.groups.fill(NONE);
        for edge in (0..edges.len()).filter(|&edge| is_drawn(edge)) {
            let start = self.ends[edge].0;
            if self.groups[start] != NONE {
                continue;
            }
            self.gather(start, is_drawn);
            let (mut drawn, mut chords) = (0, 0);
            for (edge, inside) in self.edges_at_members() {
                drawn += usize::from(is_drawn(edge));
                chords += usize::from(inside && edges[edge].is_none());
            }
            let is_closed = drawn >= self.members.len();
            if drawn == total || !is_closed && chords == 0 {
                continue;
            }
            out.because(|causes| {
                causes.extend(self.edges_at_members().map(|it| it.0).filter(|&it| is_drawn(it)));
                let is_elsewhere = |edge: usize| self.groups[self.ends[edge].0] != start as u32;
                causes.extend((0..edges.len()).find(|&edge| is_drawn(edge) && is_elsewhere(edge)));
            });
            if is_closed {
                return false;
            }
            for (edge, _) in self.edges_at_members().filter(|it| it.1 && edges[it.0].is_none()) {
                out.conclude(edge, false);
            }
        }
        true
    }

    /// Edges that no path can join to the drawn edge `first` are not drawn.
    fn keep_in_reach(&mut self, first: usize, edges: &Truths, out: &mut Deductions) -> bool {
        let is_usable = |edge: usize| edges[edge] != Some(false);
        self.groups.fill(NONE);
        self.gather(self.ends[first].0, is_usable);
        for edge in (0..edges.len()).filter(|&edge| is_usable(edge)) {
            if self.groups[self.ends[edge].0] != NONE {
                continue;
            }
            self.gather(self.ends[edge].0, is_usable);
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
