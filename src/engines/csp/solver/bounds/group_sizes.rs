//! Each point's size is that of its group, which the true edges make.
//!
//! A group is too large for some of its edges, or needs its last way out. A region in which points
//! could have some size is too small for that, or just large enough. Other constraints make the sizes
//! along a true edge equal. A run looks only around what differs from the run before.

use std::sync::Arc;

use super::state::{Bounds, BoundsPropagator, Fact, Item, Outcome};
use crate::model::Graph;

/// In a set of checks, bit 0 is a point's group, and bit `n` its region for the size `n`.
const GROUP: u64 = 1;

/// The items are the edges, the sizes, and for each point a 1 or a 0 for each of the first `listed` sizes.
struct Items {
    graph: Arc<Graph>,
    listed: usize,
}

impl Items {
    fn size(&self, point: usize) -> Item {
        Item::new(self.graph.ends.len() + point)
    }

    /// That a point has this size, or, past those listed, at least this size; and the opposite.
    fn has(&self, point: usize, size: usize) -> [Fact; 2] {
        if size > self.listed {
            return [
                self.size(point).at_least(size as i64),
                self.size(point).at_most(size as i64 - 1),
            ];
        }
        let first = self.graph.ends.len() + self.graph.points();
        let item = Item::new(first + point * self.listed + size - 1);
        [item.at_least(1), item.at_most(0)]
    }
}

/// The points that a breadth-first search has met, and the edges that led to them.
#[derive(Default)]
struct Flood {
    points: Vec<usize>,
    edges: Vec<usize>,
    stamps: Vec<u64>,
    stamp: u64,
}

impl Flood {
    fn fill(
        &mut self,
        graph: &Graph,
        start: usize,
        most: usize,
        goes: impl Fn(usize, usize) -> bool,
    ) {
        self.stamps.resize(graph.points(), 0);
        self.stamp += 1;
        self.stamps[start] = self.stamp;
        self.points.clear();
        self.points.push(start);
        self.edges.clear();
        let mut next = 0;
        while let Some(&point) = self.points.get(next) {
            next += 1;
            for (edge, other) in graph.links(point) {
                if self.points.len() >= most {
                    return;
                }
                if !self.holds(other) && goes(edge, other) {
                    self.stamps[other] = self.stamp;
                    self.points.push(other);
                    self.edges.push(edge);
                }
            }
        }
    }

    fn holds(&self, point: usize) -> bool {
        self.stamps[point] == self.stamp
    }

    /// The edges that leave, with their far ends.
    fn exits<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (usize, usize)> + 'a {
        self.points.iter().flat_map(|&point| graph.links(point)).filter(|link| !self.holds(link.1))
    }

    /// The edges that join its first points.
    fn tree(&self, points: usize) -> impl Iterator<Item = Fact> {
        self.edges.iter().take(points.saturating_sub(1)).map(|&edge| Item::new(edge).at_least(1))
    }
}

pub struct GroupSizes {
    items: Items,
    seen: Vec<i64>,
    /// The checks that each point is due. One that led to something stays, as that may be undone.
    due: Vec<u64>,
    pending: Vec<usize>,
    group: Flood,
    other: Flood,
}

impl BoundsPropagator for GroupSizes {
    fn propagate(&mut self, bounds: &mut Bounds) -> Outcome {
        bounds.work = bounds.updated.as_ref().map_or(2 * bounds.work, |it| 8 * it.len() as u64);
        self.pending.retain(|&point| self.due[point] != 0);
        self.note_changes(bounds);
        for at in 0..self.pending.len() {
            let point = self.pending[at];
            let mut checks = self.due[point];
            while checks != 0 {
                let (size, before) = (checks.trailing_zeros() as usize, bounds.inferred.len());
                checks &= checks - 1;
                match size {
                    0 => self.check_group(point, bounds)?,
                    _ => self.check_region(point, size, bounds)?,
                }
                self.due[point] &= !(u64::from(bounds.inferred.len() == before) << size);
            }
        }
        Ok(())
    }
}

impl GroupSizes {
    /// At most 62 sizes are listed.
    pub fn new(graph: Arc<Graph>, listed: usize) -> Self {
        let (due, (seen, group, other)) =
            (vec![(4 << listed) - 1; graph.points()], Default::default());
        let pending = (0..graph.points()).collect();
        Self { items: Items { graph, listed }, seen, due, pending, group, other }
    }

    fn note_changes(&mut self, bounds: &Bounds) {
        let lows = bounds.lows();
        self.seen.resize(lows.len(), 0);
        let all = 0..if bounds.updated.is_none() { lows.len() / 2 } else { 0 };
        for place in bounds.updated.iter().flatten().copied().chain(all) {
            for at in [2 * place, 2 * place + 1] {
                if std::mem::replace(&mut self.seen[at], lows[at]) != lows[at] {
                    self.note_change(place, at % 2 == 1);
                }
            }
        }
    }

    fn note_change(&mut self, place: usize, is_high: bool) {
        let Self { items: Items { graph, listed }, due, pending, .. } = self;
        let mut add = |point: usize, checks: u64| {
            pending.extend((due[point] == 0 && checks != 0).then_some(point));
            due[point] |= checks;
        };
        let Some(place) = place.checked_sub(graph.ends.len()) else {
            let checks = if is_high { (4 << *listed) - 1 } else { GROUP };
            return graph.ends[place].iter().for_each(|&end| add(end, checks));
        };
        let (point, checks) = match place.checked_sub(graph.points()) {
            Some(place) => (place / *listed, 2 << (place % *listed)),
            None => (place, GROUP | 2 << *listed),
        };
        add(point, checks);
        graph.links(point).filter(|_| is_high).for_each(|link| add(link.1, checks & !GROUP));
    }

    fn check_group(&mut self, point: usize, bounds: &mut Bounds) -> Outcome {
        let Self { items, group, other, .. } = self;
        let (graph, size) = (&*items.graph, items.size(point));
        let (low, high) = bounds.range(size);
        group.fill(graph, point, high as usize + 1, |edge, _| bounds.low(Item::new(edge)) == 1);
        let count = group.points.len();
        bounds.work += 24 * count as u64;
        bounds.infer(size.at_least(count as i64), |_, causes| causes.extend(group.tree(count)))?;
        let (mut ways, mut way_out, mut is_one_point) = (0, (0, 0), true);
        for (edge, beyond) in group.exits(graph) {
            if bounds.high(Item::new(edge)) == 0 {
                continue;
            }
            let (most, limited) = (high, point).min((bounds.high(items.size(beyond)), beyond));
            let room = (most as usize).saturating_sub(count);
            other.fill(graph, beyond, room + 1, |edge, _| bounds.low(Item::new(edge)) == 1);
            if other.points.len() > room && !other.points.iter().any(|&it| group.holds(it)) {
                bounds.infer(Item::new(edge).at_most(0), |_, causes| {
                    causes.extend(group.tree(count).chain(other.tree(room + 1)));
                    causes.push(items.size(limited).at_most((count + room) as i64));
                })?;
                continue;
            }
            is_one_point &= ways == 0 || way_out.1 == beyond;
            (ways, way_out) = (ways + 1, (edge, beyond));
        }
        let walls = |causes: &mut Vec<Fact>| {
            let closed = group
                .exits(graph)
                .filter(|link| ways == 0 || link.1 != way_out.1 || ways == 1 && *link != way_out);
            causes.extend(closed.map(|link| Item::new(link.0).at_most(0)));
        };
        if ways == 0 {
            return bounds.infer(size.at_most(count as i64), |_, causes| walls(causes));
        }
        if low > count as i64 && is_one_point {
            let beyond = items.size(way_out.1);
            let drawn = (ways == 1).then_some((Item::new(way_out.0).at_least(1), None));
            let equal = [
                (beyond.at_least(low), Some(size.at_least(low))),
                (beyond.at_most(high), Some(size.at_most(high))),
            ];
            for (fact, own) in drawn.into_iter().chain(equal.into_iter().filter(|_| ways > 1)) {
                bounds.infer(fact, |_, causes| {
                    walls(causes);
                    causes.extend(own.into_iter().chain([size.at_least(count as i64 + 1)]));
                })?;
            }
        }
        if low as usize > items.listed + 1 { self.check_large(point, low, bounds) } else { Ok(()) }
    }

    /// Fails if a point's least size is more than it has room for.
    fn check_large(&mut self, point: usize, low: i64, bounds: &mut Bounds) -> Outcome {
        let Self { items, other: region, .. } = self;
        let high = |bounds: &Bounds, point| bounds.high(items.size(point));
        let is_open = |bounds: &Bounds, edge| bounds.high(Item::new(edge)) == 1;
        region.fill(&items.graph, point, low as usize, |edge, other| {
            is_open(bounds, edge) && high(bounds, other) >= low
        });
        bounds.work += 10 * region.points.len() as u64;
        if region.points.len() >= low as usize {
            return Ok(());
        }
        bounds.fail(|bounds, causes| {
            let small = region.exits(&items.graph).filter(|link| is_open(bounds, link.0));
            let most =
                small.map(|link| high(bounds, link.1)).fold(region.points.len() as i64, i64::max);
            causes.push(items.size(point).at_least(most + 1));
            causes.extend(region.exits(&items.graph).map(|(edge, other)| {
                if high(bounds, other) <= most {
                    items.size(other).at_most(most)
                } else {
                    Item::new(edge).at_most(0)
                }
            }));
        })
    }

    fn check_region(&mut self, point: usize, size: usize, bounds: &mut Bounds) -> Outcome {
        let Self { items, other: region, .. } = self;
        let holds = |bounds: &Bounds, fact: Fact| bounds.low(fact.item) >= fact.low;
        let is_barred = |bounds: &Bounds, point| holds(bounds, items.has(point, size)[1]);
        if is_barred(bounds, point) {
            return Ok(());
        }
        region.fill(&items.graph, point, size + 1, |edge, other| {
            bounds.high(Item::new(edge)) == 1 && !is_barred(bounds, other)
        });
        bounds.work += 10 * region.points.len() as u64;
        let facts = || region.points.iter().map(|&point| items.has(point, size));
        let known = match region.points.len().cmp(&size) {
            std::cmp::Ordering::Less => None,
            std::cmp::Ordering::Equal
                if let Some([known, _]) = facts().find(|it| holds(bounds, it[0])) =>
            {
                Some(known)
            }
            _ => return Ok(()),
        };
        facts().try_for_each(|facts| {
            bounds.infer(facts[usize::from(known.is_none())], |bounds, causes| {
                causes.extend(known);
                causes.extend(region.exits(&items.graph).map(|(edge, other)| {
                    if is_barred(bounds, other) {
                        items.has(other, size)[1]
                    } else {
                        Item::new(edge).at_most(0)
                    }
                }));
            })
        })
    }
}
