//! Dominance among routes. A line that goes round three sides of a square could take the fourth, and
//! one that turns a corner could often turn the opposite one.
//!
//! Such a change leaves the same points joined. Where the other constraints are sure to allow it too,
//! the search keeps to solutions that admit none. Every solution leads to one of those by changes, so
//! undoing changes finds the rest.

use rustc_hash::FxHashMap;

use crate::engines::csp::formula::{Formula, Scratch};
use crate::engines::csp::{Assignment, Model, OwnedModel};
use crate::model::{Budget, Decided, Groups, Node, Square, TermId, Terms, VarId};

/// A constraint with more terms than this is not examined, and rules out any change to its edges.
const MOST_TERMS: usize = 64;

/// Toggling the four edges of a square, where some edges have these values.
struct Detour {
    before: Vec<(VarId, bool)>,
    toggled: [VarId; 4],
}

pub struct Detours(Vec<Detour>);

/// The constraints, read as being about one graph whose edges are variables.
struct Routing<'a> {
    terms: &'a Terms,
    groups: &'a Groups,
    vars: Vec<VarId>,
    edges: FxHashMap<VarId, usize>,
    parts: Vec<(TermId, bool)>,
    /// The parts that a change may affect: those that read each edge, and each point's group.
    at_edges: Vec<Vec<usize>>,
    at_points: Vec<Vec<usize>>,
    is_large: Vec<bool>,
    /// The points that are counted or asked about by name, which a line cannot leave or take in.
    is_named: Vec<bool>,
}

impl<'a> Routing<'a> {
    fn read(model: Model<'a>) -> Option<Self> {
        let terms = model.terms;
        let is_route = |&term: &TermId| match terms.node(term) {
            Node::SameGroup(groups, _) if groups.by_edges => Some(&**groups),
            _ => None,
        };
        let groups =
            model.constraints.iter().find_map(is_route).filter(|_| model.objective.is_none())?;
        let variable =
            |&term: &TermId| if let Node::Var(x) = terms.node(term) { Some(*x) } else { None };
        let vars: Vec<VarId> = groups.items.iter().map(variable).collect::<Option<_>>()?;
        let edges: FxHashMap<VarId, usize> = vars.iter().copied().zip(0..).collect();
        let is_plain = |x: &VarId| {
            terms.variables()[x.index()].domain.len() == 2 && !terms.variables()[x.index()].hidden
        };
        (edges.len() == vars.len() && vars.iter().all(is_plain)).then_some(())?;
        let (parts, points) = (terms.conjuncts(model.constraints), groups.graph.points());
        let (at_edges, at_points) = (vec![Vec::new(); vars.len()], vec![Vec::new(); points]);
        let (is_large, is_named) = (Vec::new(), vec![false; points]);
        let mut routing =
            Self { terms, groups, vars, edges, parts, at_edges, at_points, is_large, is_named };
        (0..routing.parts.len()).for_each(|part| routing.index(part));
        Some(routing)
    }

    fn index(&mut self, part: usize) {
        let (mut waiting, mut seen) = (vec![self.parts[part].0], rustc_hash::FxHashSet::default());
        while let Some(term) = waiting.pop() {
            match self.terms.node(term) {
                _ if !seen.insert(term) => {}
                Node::Var(x) => {
                    if let Some(&edge) = self.edges.get(x) {
                        self.at_edges[edge].push(part);
                    }
                }
                Node::SameGroup(groups, points) if **groups == *self.groups => {
                    for &point in points {
                        self.is_named[point as usize] = true;
                    }
                }
                Node::GroupSize { groups, point, among: Some(among) }
                    if **groups == *self.groups =>
                {
                    among.iter().for_each(|&point| self.is_named[point as usize] = true);
                    self.at_points[*point as usize].push(part);
                }
                Node::Edges { edges, .. } if self.are_the_edges(edges) => {}
                node => node.for_each_child(|child| waiting.push(child)),
            }
        }
        self.is_large.push(seen.len() > MOST_TERMS);
    }

    fn are_the_edges(&self, edges: &[(usize, usize, TermId)]) -> bool {
        let own = self.groups.graph.ends.iter().zip(self.groups.items.iter());
        own.map(|(&[a, b], &drawn)| (a, b, drawn)).eq(edges.iter().copied())
    }

    /// The change by which a line leaves the `left` points of a square, and takes in any `entered`.
    fn detour(&self, square: Square, left: &[usize], entered: Option<usize>) -> Option<Detour> {
        let graph = &self.groups.graph;
        let moved = || left.iter().copied().chain(entered);
        let mut before = Vec::new();
        for edge in square.edges {
            before.push((edge, graph.ends[edge].iter().any(|end| left.contains(end))));
        }
        let outer = |point: usize| {
            graph.links(point).map(|link| link.0).filter(|edge| !square.edges.contains(edge))
        };
        before.extend(moved().flat_map(outer).map(|edge| (edge, false)));
        let kept = square.points.into_iter().filter(|&point| moved().all(|it| it != point));
        let free: Vec<usize> =
            kept.flat_map(outer).filter(|&edge| before.iter().all(|it| it.0 != edge)).collect();
        let affected = square
            .edges
            .iter()
            .map(|&it| &self.at_edges[it])
            .chain(square.points.iter().map(|&it| &self.at_points[it]));
        let mut parts: Vec<usize> = affected.flatten().copied().collect();
        parts.sort_unstable();
        parts.dedup();
        (!moved().any(|point| self.is_named[point]) && !parts.iter().any(|&it| self.is_large[it]))
            .then_some(())?;
        let mut scene = Scene {
            routing: self,
            square,
            edges: before.clone(),
            apart: Vec::new(),
            counted: 0,
            among: None.into(),
        };
        scene.edges.extend(free.iter().map(|&edge| (edge, false)));
        let reads_edge =
            |part: &usize| scene.edges.iter().any(|it| self.at_edges[it.0].contains(part));
        let on_groups: Vec<usize> =
            parts.iter().copied().filter(|part| !reads_edge(part)).collect();
        while scene.counted <= scene.among.get().map_or(0, <[u32]>::len) as i64 {
            scene.apart = Vec::from_iter(entered);
            let can_be = scene.meets(&on_groups) != Some(false);
            for bits in (0..1_u32 << free.len()).take_while(|_| can_be) {
                (0..)
                    .zip(&mut scene.edges[before.len()..])
                    .for_each(|(at, edge)| edge.1 = bits >> at & 1 == 1);
                if scene.meets(&parts)? {
                    scene.toggle();
                    let apart = std::mem::replace(&mut scene.apart, left.to_vec());
                    scene.meets(&parts)?.then_some(())?;
                    scene.toggle();
                    scene.apart = apart;
                }
            }
            scene.counted += 1;
        }
        let before = before.into_iter().map(|(edge, truth)| (self.vars[edge], truth)).collect();
        Some(Detour { before, toggled: square.edges.map(|edge| self.vars[edge]) })
    }
}

/// The edges around a square, the square's first, and the groups of its points.
struct Scene<'a> {
    routing: &'a Routing<'a>,
    square: Square,
    edges: Vec<(usize, bool)>,
    /// The points that have no edge. The others are in one group, with so many of the counted points.
    apart: Vec<usize>,
    counted: i64,
    among: std::cell::Cell<Option<&'a [u32]>>,
}

impl Scene<'_> {
    fn toggle(&mut self) {
        self.edges[..4].iter_mut().for_each(|edge| edge.1 = !edge.1);
    }

    /// `None` if that depends on more than the scene.
    fn meets(&self, parts: &[usize]) -> Option<bool> {
        let is_beyond = std::cell::Cell::new(false);
        let holds = |&at: &usize| {
            (self.value(self.routing.parts[at].0, &is_beyond) == Some(1))
                == self.routing.parts[at].1
        };
        Some(parts.iter().all(holds)).filter(|_| !is_beyond.get())
    }

    fn value(&self, term: TermId, is_beyond: &std::cell::Cell<bool>) -> Option<i64> {
        let known = match self.routing.terms.node(term) {
            Node::Var(x) => {
                self.edges.iter().find(|it| self.routing.vars[it.0] == *x).map(|it| it.1.into())
            }
            Node::GroupSize { groups, point, among: Some(among) }
                if self.square.points.contains(&(*point as usize)) =>
            {
                let is_same = **groups == *self.routing.groups
                    && self.among.replace(Some(among)).is_none_or(|it| *it == **among);
                is_same.then_some(if self.apart.contains(&(*point as usize)) {
                    0
                } else {
                    self.counted
                })
            }
            Node::GroupSize { .. } | Node::SameGroup(..) | Node::Edges { .. } => None,
            node => return node.value(|child| self.value(child, is_beyond), |_| 0),
        };
        is_beyond.set(is_beyond.get() || known.is_none());
        known
    }
}

impl Detours {
    /// `None` unless the model asks for points to be joined, and some change is sure to be allowed.
    pub fn find(model: Model, budget: &Budget) -> Decided<Option<Self>> {
        let Some(routing) = Routing::read(model) else { return Ok(None) };
        let mut all = Vec::new();
        for square in routing.groups.graph.squares() {
            budget.check()?;
            for side in 0..4 {
                let [point, next, opposite] =
                    [0, 1, 2].map(|ahead| square.points[(side + ahead) % 4]);
                all.extend(routing.detour(square, &[point, next], None));
                // Corners only move one way, so that changes come to an end.
                all.extend(
                    (point < opposite)
                        .then(|| routing.detour(square, &[point], Some(opposite)))
                        .flatten(),
                );
            }
        }
        Ok((!all.is_empty()).then_some(Self(all)))
    }

    /// The model, less the solutions that admit a change.
    pub fn forbidden(&self, model: Model) -> Decided<OwnedModel> {
        let mut direct = OwnedModel::new(model);
        for detour in &self.0 {
            let mut differences = Vec::new();
            for &(x, truth) in &detour.before {
                let edge = direct.add(Node::Var(x))?;
                differences.push(if truth { direct.add(Node::Not(edge))? } else { edge });
            }
            direct.require(Node::Or(differences.into()))?;
        }
        Ok(direct)
    }

    /// Adds the solutions that lead to these by changes, until there are `limit`.
    pub fn expand(
        &self,
        mut found: Vec<Assignment>,
        limit: usize,
        model: Model,
    ) -> Vec<Assignment> {
        let (formula, mut scratch, mut next) = (Formula::of(model), Scratch::new(model.terms), 0);
        let variables = model.terms.variables();
        let is_like = |a: &Assignment, b: &Assignment| {
            (0..a.len()).all(|at| a[at] == b[at] || variables[at].hidden)
        };
        while let Some(mut other) = found.get(next).cloned() {
            next += 1;
            for detour in &self.0 {
                let toggle =
                    |one: &mut Assignment| detour.toggled.iter().for_each(|x| one[x.index()] ^= 1);
                toggle(&mut other);
                let admits =
                    detour.before.iter().all(|&(x, truth)| other[x.index()] == i64::from(truth));
                if admits
                    && found.len() < limit
                    && !found.iter().any(|it| is_like(it, &other))
                    && formula.holds(&other, &mut scratch)
                {
                    found.push(other.clone());
                }
                toggle(&mut other);
            }
        }
        found
    }
}
