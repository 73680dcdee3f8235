//! The constraint graph: the constraints as written, split into parts and sorted by width.

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Model;
use crate::model::{Budget, Comparison, Decided, Node, Reservation, TermId, Terms, VarId};

/// What one part costs, with its term, its link and its two arcs.
const BYTES_PER_PART: usize = 400;

/// An arc `(X, Y)` or `(X, W)`. Arcs are numbered in the order of AC-3's first queue.
pub type ArcId = EdgeIndex;

/// Where an arc points. Variables sort as declared, and wide constraints after them as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vertex {
    Variable(VarId),
    Wide(LinkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub usize);

/// What is revised as one: every part on some pair of variables, or one part of any other width.
#[derive(Debug)]
pub struct Link {
    /// In the order of declaration.
    pub scope: Vec<VarId>,
    pub parts: Vec<TermId>,
    /// For each part, the position in the model of the constraint that it comes from.
    pub sources: Vec<usize>,
}

pub struct ConstraintGraph {
    /// The model's terms, and those of the pairs that `all_different` was split into.
    pub terms: Terms,
    links: Vec<Link>,
    /// For each constraint, whether its parts lie in several links.
    is_split: Vec<bool>,
    /// The variables come first, so a variable's node has the variable's number.
    arcs: DiGraph<Vertex, LinkId>,
    _memory: Reservation,
}

impl ConstraintGraph {
    pub fn new(model: Model, budget: &Budget) -> Decided<Self> {
        let mut terms = model.terms.clone();
        let mut memory = budget.reserve(0)?;
        let mut links: Vec<Link> = Vec::new();
        let mut edges = FxHashMap::default();
        let mut is_split = vec![false; model.constraints.len()];
        for (source, &constraint) in model.constraints.iter().enumerate() {
            let mut first_link = None;
            for part in split(&mut terms, constraint, budget, &mut memory)? {
                budget.check()?;
                let scope = terms.scope(part);
                let at = match scope[..] {
                    [x, y] => *edges.entry((x, y)).or_insert(links.len()),
                    _ => links.len(),
                };
                if at == links.len() {
                    links.push(Link { scope, parts: Vec::new(), sources: Vec::new() });
                }
                is_split[source] |= *first_link.get_or_insert(at) != at;
                links[at].parts.push(part);
                links[at].sources.push(source);
            }
        }
        let arcs = connect(terms.variables().len(), &links);
        Ok(Self { terms, links, is_split, arcs, _memory: memory })
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id.0]
    }

    pub fn is_split(&self, constraint: usize) -> bool {
        self.is_split[constraint]
    }

    /// Every link, in the order written.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.iter().enumerate().map(|(at, link)| (LinkId(at), link))
    }

    /// The links on more than two variables.
    pub fn wide_links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links().filter(|(_, link)| link.scope.len() > 2)
    }

    /// The link between two variables, given in either order.
    pub fn edge(&self, x: VarId, y: VarId) -> Option<LinkId> {
        self.arcs.find_edge(node(x), node(y)).map(|arc| self.arcs[arc])
    }

    pub fn arcs(&self) -> impl ExactSizeIterator<Item = ArcId> + use<> {
        self.arcs.edge_indices()
    }

    /// The variable that revising the arc prunes, and what it is revised against.
    pub fn ends(&self, arc: ArcId) -> (VarId, Vertex) {
        let edge = &self.arcs.raw_edges()[arc.index()];
        (VarId(edge.source().index() as u32), self.arcs[edge.target()])
    }

    pub fn link_of(&self, arc: ArcId) -> LinkId {
        self.arcs[arc]
    }

    /// The arcs `(X, Y)` and `(X, W)` of one variable X, in no particular order.
    pub fn arcs_from(&self, x: VarId) -> impl Iterator<Item = ArcId> {
        self.arcs.edges_directed(node(x), Outgoing).map(|arc| arc.id())
    }

    /// The arcs whose support depends on X, in order: each `(Z, X)`, and each `(Z, W)` of a wide
    /// constraint on X with Z other than X.
    pub fn dependents(&self, x: VarId) -> Vec<ArcId> {
        let targets = self.arcs.neighbors_directed(node(x), Outgoing);
        let wide = targets.filter(|&target| matches!(self.arcs[target], Vertex::Wide(_)));
        let arcs = wide.chain([node(x)]).flat_map(|to| self.arcs.edges_directed(to, Incoming));
        let mut arcs: Vec<_> = arcs.filter(|it| it.source() != node(x)).map(|it| it.id()).collect();
        arcs.sort_unstable();
        arcs
    }
}

fn node(variable: VarId) -> NodeIndex {
    NodeIndex::new(variable.index())
}

fn connect(variables: usize, links: &[Link]) -> DiGraph<Vertex, LinkId> {
    let mut graph = DiGraph::new();
    for id in 0..variables {
        graph.add_node(Vertex::Variable(VarId(id as u32)));
    }
    let mut arcs = Vec::new();
    for (id, link) in (0..).map(LinkId).zip(links) {
        match link.scope[..] {
            [] | [_] => {}
            [x, y] => arcs.extend([(node(x), node(y), id), (node(y), node(x), id)]),
            _ => {
                let wide = graph.add_node(Vertex::Wide(id));
                arcs.extend(link.scope.iter().map(|&x| (node(x), wide, id)));
            }
        }
    }
    arcs.sort_unstable();
    for (from, to, link) in arcs {
        graph.add_edge(from, to, link);
    }
    graph
}

/// The parts of one constraint, from left to right, each once.
fn split(
    terms: &mut Terms,
    constraint: TermId,
    budget: &Budget,
    memory: &mut Reservation,
) -> Decided<Vec<TermId>> {
    let (mut parts, mut seen, mut waiting) = (Vec::new(), FxHashSet::default(), vec![constraint]);
    while let Some(term) = waiting.pop() {
        match terms.node(term) {
            _ if !seen.insert(term) => {}
            Node::And(items) => waiting.extend(items.iter().rev()),
            &Node::AllDifferent { width, ref items } if items.len() > 2 * width => {
                let tuples: Vec<Vec<TermId>> = items.chunks(width).map(<[_]>::to_vec).collect();
                memory.grow(tuples.len().saturating_pow(2).saturating_mul(BYTES_PER_PART) / 2)?;
                for (at, first) in tuples.iter().enumerate() {
                    budget.check()?;
                    for second in &tuples[at + 1..] {
                        let pair = terms.add(match (&first[..], &second[..]) {
                            (&[a], &[b]) => Node::Compare(Comparison::Ne, a, b),
                            (a, b) => Node::AllDifferent { width, items: [a, b].concat().into() },
                        });
                        parts.push(pair.expect("a pair is no deeper than the whole"));
                    }
                }
            }
            _ => {
                memory.grow(BYTES_PER_PART)?;
                parts.push(term);
            }
        }
    }
    Ok(parts)
}
