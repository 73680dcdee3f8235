//! `group_size` and `same_group`.
//!
//! Where few points are asked about, each gets a literal for every point that could be in its group.
//! Where most are, every point gets a size, and one propagator ties those to the edges.

use std::rc::Rc;
use std::sync::Arc;

use super::super::globals::{Connected, Global};
use super::super::problem::{Constraint, Lit, Sum, View};
use super::Compiler;
use super::grouping::Members;
use crate::model::{Decided, Graph, Groups, IntSet};

/// The sizes that get a literal each: those up to the largest that is given, within these limits.
const LISTED_SIZES: (i64, i64) = (9, 40);
/// Up to this many values, two equal variables are encoded value by value anyway.
const FEW_VALUES: u64 = 16;

impl<'a> Compiler<'a> {
    pub(super) fn group_size(
        &mut self,
        groups: &'a Groups,
        point: usize,
        among: Option<&[u32]>,
    ) -> Decided<View> {
        let sum = if let Some(among) = among {
            self.members_among(groups, point, among)?
        } else if 2 * self.groupings[groups].measured.len() > groups.graph.points() {
            if self.groupings[groups].sizes.is_empty() {
                self.groupings.entry(groups).or_default().sizes = self.sizes(groups)?;
            }
            return Ok(self.groupings[groups].sizes[point]);
        } else {
            Sum {
                lits: self.members(groups, point)?.values().map(|&lit| (1, lit)).collect(),
                ..Sum::default()
            }
        };
        Ok(self.builder.total(sum))
    }

    /// How many of some points are in this one's group.
    pub(super) fn members_among(
        &mut self,
        groups: &'a Groups,
        point: usize,
        among: &[u32],
    ) -> Decided<Sum> {
        let (mut sum, known) = (Sum::default(), &self.groupings.entry(groups).or_default().members);
        let built: Vec<_> = among.iter().map(|&it| known.get(&(it as usize)).cloned()).collect();
        for (&other, members) in among.iter().zip(built) {
            let members = members.map_or_else(|| self.members(groups, other as usize), Ok)?;
            sum.lits.extend(members.get(&point).map(|&lit| (1, lit)));
        }
        Ok(sum)
    }

    pub(super) fn same_group(&mut self, groups: &'a Groups, [a, b]: [usize; 2]) -> Decided<Lit> {
        let known = self.groupings.entry(groups).or_default();
        let [a, b] = if known.members.contains_key(&b) { [b, a] } else { [a, b] };
        Ok(self.members(groups, a)?.get(&b).copied().unwrap_or(Lit::FALSE))
    }

    /// What must hold for the group of `source` to go along an edge to a point.
    fn admits(
        &mut self,
        groups: &Groups,
        source: usize,
        (edge, point): (usize, usize),
    ) -> Decided<Lit> {
        if groups.by_edges {
            return self.lit(groups.items[edge]);
        }
        // A cell that is undefined still has a value here.
        let [a, b] = [self.view(groups.items[source])?, self.view(groups.items[point])?];
        Ok(self.builder.equal(a, b))
    }

    fn members(&mut self, groups: &'a Groups, source: usize) -> Decided<Members> {
        let known = self.groupings.entry(groups).or_default();
        if let Some(members) = known.members.get(&source) {
            return Ok(Rc::clone(members));
        }
        let most = known.most.get(&source).map(|&most| most as usize);
        // The points that are near enough, each with its literal and its distance.
        let mut near = indexmap::IndexMap::from([(source, (Lit::TRUE, 0))]);
        let (mut next, mut ends, mut middles) = (0, Vec::new(), Vec::new());
        while let Some((&point, &(own, distance))) = near.get_index(next) {
            self.account()?;
            let mut supports = vec![!own];
            for link in groups.graph.links(point) {
                let admits = self.admits(groups, source, link)?;
                let is_near = most.is_none_or(|most| distance + 1 < most);
                if is_near && !near.contains_key(&link.1) && !self.builder.problem.is_false(admits)
                {
                    let member = self.builder.flag();
                    near.insert(link.1, (member, distance + 1));
                    if !groups.by_edges {
                        self.builder.clause(vec![!member, admits]);
                    }
                }
                let found = near.get_full(&link.1).map(|(at, _, it)| (at, it.0));
                let (at, beyond) = found.unwrap_or((0, Lit::FALSE));
                self.builder.clause(vec![!own, !admits, beyond]);
                supports.push(beyond);
                if at > next {
                    ends.push([next, at]);
                    middles.extend(groups.by_edges.then_some(admits));
                } else if groups.by_edges && found.is_some() {
                    self.builder.clause(vec![!beyond, !admits, own]);
                }
            }
            if point != source && !groups.by_edges {
                self.builder.clause(supports);
            }
            next += 1;
        }
        let graph = Graph::new(near.len(), ends);
        let connected = if groups.by_edges {
            Connected::along_edges(&graph)
        } else {
            Connected::new(graph.into(), most)
        };
        let cells = near.values().map(|it| it.0).chain(middles).collect();
        let global = Box::new(Global::Connected(connected));
        self.builder.post(Constraint::Global { truth: Lit::TRUE, cells, global });
        let members: Members = Rc::new(near.iter().map(|(&point, it)| (point, it.0)).collect());
        self.groupings.entry(groups).or_default().members.insert(source, Rc::clone(&members));
        Ok(members)
    }

    fn sizes(&mut self, groups: &'a Groups) -> Decided<Vec<View>> {
        let (graph, known) = (&groups.graph, &self.groupings[groups]);
        let mut sizes = Vec::new();
        for point in 0..graph.points() {
            let most = known.most.get(&point).map_or(i64::MAX, |&most| most);
            let range = IntSet::range(1, most.min(graph.points() as i64));
            let size =
                known.equals.get(&point).copied().unwrap_or_else(|| self.builder.var(&range));
            self.builder.restrict(size.into(), &range);
            sizes.push(View::from(size));
        }
        let problem = &self.builder.problem;
        let given = sizes.iter().filter_map(|&size| problem.fixed(size)).max().unwrap_or(0);
        let largest = sizes.iter().map(|&size| problem.bounds(size).1).max().unwrap_or(1);
        let listed = given.clamp(LISTED_SIZES.0, LISTED_SIZES.1).min(largest).max(1);
        let mut items = Vec::new();
        for (edge, &[a, b]) in graph.ends.iter().enumerate() {
            self.account()?;
            let (drawn, [a, b]) = (self.admits(groups, a, (edge, b))?, [sizes[a], sizes[b]]);
            let equal = self.builder.equal(a, b);
            self.builder.clause(vec![!drawn, equal]);
            items.push(self.builder.indicator(drawn));
            let size = |view: View| self.builder.problem.domain(view.var).size();
            let is_wide = size(a).min(size(b)) > 1 && size(a).max(size(b)) > FEW_VALUES;
            for value in (1..=listed).filter(|_| is_wide) {
                let [a, b] = [a, b].map(|size| self.builder.is(size, value));
                for [x, y, z] in [[equal, a, b], [equal, b, a], [a, b, equal]] {
                    self.builder.clause(vec![!x, !y, z]);
                }
            }
        }
        items.extend(&sizes);
        for (&size, value) in sizes.iter().flat_map(|it| (1..=listed).map(move |value| (it, value)))
        {
            let has = self.builder.is(size, value);
            items.push(self.builder.indicator(has));
        }
        let (graph, listed) = (Arc::clone(graph), listed as usize);
        self.builder.post(Constraint::GroupSizes { graph, listed, items });
        Ok(sizes)
    }
}
