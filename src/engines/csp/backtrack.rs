//! Backtracking search as it is taught, with forward checking (Haralick and Elliott, 1980) or
//! maintained arc consistency (Sabin and Freuder, 1994), up to its first solution.

use std::cmp::Reverse;

use super::Assignment;
use super::ac3::{Queue, Unary, prune_unary};
use super::graph::{ArcId, ConstraintGraph, LinkId};
use super::revise::{Effort, Revised, Reviser};
use crate::model::{Budget, IntSet, Reservation, VarId};

const BYTES_PER_RECORD: usize = 128;

/// What is worked out after each assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    None,
    ForwardChecking,
    Ac3,
}

/// Which variable is assigned next. Ties go to the one declared first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VariableOrder {
    /// These, each once, and then the others as declared.
    Fixed(Vec<VarId>),
    FewestValues,
    /// The fewest values, and then the most links to unassigned variables (Brélaz, 1979).
    Degree,
}

/// Ties go to the value that its domain lists first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOrder {
    Listed,
    LeastConstraining,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub inference: Inference,
    pub variables: VariableOrder,
    pub values: ValueOrder,
}

/// A domain's values in the order of `listed`, or else ascending.
pub fn in_order<'a>(
    domain: &'a IntSet,
    listed: Option<&'a [i64]>,
) -> impl Iterator<Item = i64> + 'a {
    let ascending = listed.is_none().then(|| domain.iter()).into_iter().flatten();
    ascending.chain(listed.into_iter().flatten().copied().filter(|&it| domain.contains(it)))
}

pub struct Backtrack {
    pub unary: Unary,
    /// What AC-3 removed before the first assignment.
    pub root: Inferred,
    /// The search tree in preorder.
    pub tries: Vec<Try>,
    /// How often a variable ran out of values.
    pub backtracks: usize,
    pub solution: Option<Assignment>,
    memory: Reservation,
}

/// One assignment, and what came of it.
pub struct Try {
    /// How many variables were assigned already.
    pub depth: usize,
    pub variable: VarId,
    pub value: i64,
    pub inferred: Inferred,
}

#[derive(Default)]
pub struct Inferred {
    /// The values removed, in the order that it happened.
    pub removed: Vec<(VarId, IntSet)>,
    pub dead_end: Option<DeadEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// With the variables assigned before it, the value breaks this part of a link.
    Breaks { link: LinkId, part: usize },
    /// Inference left this variable no value.
    Empties(VarId),
}

struct Search<'a> {
    reviser: Reviser<'a>,
    queue: Queue,
    method: Method,
    listed: &'a [Option<&'a [i64]>],
    domains: Vec<IntSet>,
    assigned: Vec<bool>,
}

impl Backtrack {
    /// `listed` has each variable's values in the order to try them, where that is not ascending.
    pub fn run(
        graph: &ConstraintGraph,
        mut method: Method,
        listed: &[Option<&[i64]>],
        budget: &Budget,
    ) -> Revised<Self> {
        let mut reviser = Reviser::new(graph, Effort::default(), budget);
        let (domains, unary) = prune_unary(&mut reviser)?;
        let (assigned, queue) = (vec![false; domains.len()], Queue::new(graph));
        if let VariableOrder::Fixed(order) = &mut method.variables {
            let all = order.iter().copied().chain((0..domains.len() as u32).map(VarId));
            *order = all.collect::<indexmap::IndexSet<_>>().into_iter().collect();
        }
        let inference = method.inference;
        let mut search = Search { reviser, queue, method, listed, domains, assigned };
        let (root, tries, backtracks, solution) = Default::default();
        let mut run = Self { unary, root, tries, backtracks, solution, memory: budget.reserve(0)? };
        let is_alive = run.unary.failed.is_none();
        if is_alive && inference == Inference::Ac3 {
            run.root = search.make_consistent(graph.arcs())?;
        }
        if is_alive && run.root.dead_end.is_none() && run.extend(&mut search, 0)? {
            run.solution = search.domains.iter().map(IntSet::min).collect();
        }
        Ok(run)
    }

    /// Assigns the remaining variables, and says whether that gave a solution.
    fn extend(&mut self, search: &mut Search, depth: usize) -> Revised<bool> {
        let Some(variable) = search.choose(depth)? else { return Ok(true) };
        let x = variable.index();
        let (domain, listed) = (search.domains[x].clone(), search.listed.get(x).copied().flatten());
        search.assigned[x] = true;
        let ranked = match search.method.values {
            ValueOrder::Listed => None,
            ValueOrder::LeastConstraining => {
                Some(search.ranked(variable, in_order(&domain, listed), &mut self.memory)?)
            }
        };
        for value in in_order(&domain, ranked.as_deref().or(listed)) {
            search.reviser.budget.spend(1)?;
            search.domains[x] = IntSet::range(value, value);
            let inferred = search.infer(variable)?;
            let (is_alive, at) = (inferred.dead_end.is_none(), self.tries.len());
            self.memory.grow(BYTES_PER_RECORD * (1 + inferred.removed.len()))?;
            self.tries.push(Try { depth, variable, value, inferred });
            // The recursion is as deep as the puzzle has variables.
            if is_alive && stacker::maybe_grow(1 << 20, 8 << 20, || self.extend(search, depth + 1))?
            {
                return Ok(true);
            }
            for (y, removed) in &self.tries[at].inferred.removed {
                search.domains[y.index()] = search.domains[y.index()].union(removed);
            }
        }
        (search.domains[x], search.assigned[x]) = (domain, false);
        self.backtracks += 1;
        Ok(false)
    }
}

impl Search<'_> {
    fn choose(&mut self, depth: usize) -> Revised<Option<VarId>> {
        if let VariableOrder::Fixed(order) = &self.method.variables {
            return Ok(order.get(depth).copied());
        }
        let mut best = None;
        for x in (0..self.domains.len() as u32).map(VarId) {
            if !self.assigned[x.index()] {
                let arcs = self.reviser.graph.arcs_from(x);
                let arcs = arcs.filter(|_| self.method.variables == VariableOrder::Degree);
                let degree = arcs.filter(|&arc| !self.is_closed(arc)).count();
                let rank = (self.legal(x)?.len(), Reverse(degree), x);
                best = Some(best.unwrap_or(rank).min(rank));
            }
        }
        Ok(best.map(|best| best.2))
    }

    /// The values of an unassigned variable that break nothing together with the assigned ones.
    fn legal(&mut self, x: VarId) -> Revised<IntSet> {
        let mut legal = self.domains[x.index()].clone();
        // Inference has removed the others already.
        if self.method.inference == Inference::None {
            for arc in self.closed_arcs(x) {
                legal = legal.difference(&self.unsupported(arc)?);
            }
        }
        Ok(legal)
    }

    /// The values of `x`, which counts as assigned, by how many legal values each leaves the others.
    fn ranked(
        &mut self,
        x: VarId,
        values: impl Iterator<Item = i64>,
        memory: &mut Reservation,
    ) -> Revised<Vec<i64>> {
        let graph = self.reviser.graph;
        let mut arcs = graph.dependents(x);
        arcs.retain(|&arc| !self.assigned[graph.ends(arc).0.index()] && self.is_closed(arc));
        self.assigned[x.index()] = false;
        // Arcs are in the order of the variable that they prune.
        let neighbours = arcs.chunk_by(|&a, &b| graph.ends(a).0 == graph.ends(b).0);
        let neighbours = neighbours.map(|arcs| Ok((self.legal(graph.ends(arcs[0]).0)?, arcs)));
        let neighbours = neighbours.collect::<Revised<Vec<_>>>()?;
        self.assigned[x.index()] = true;
        let mut ranked = Vec::new();
        for value in values {
            self.reviser.budget.spend(1)?;
            memory.grow(size_of::<(u128, i64)>())?;
            self.domains[x.index()] = IntSet::range(value, value);
            let mut left = 0;
            for (legal, arcs) in &neighbours {
                let narrow =
                    |rest: IntSet, &arc| Revised::Ok(rest.difference(&self.unsupported(arc)?));
                left += u128::from(arcs.iter().try_fold(legal.clone(), narrow)?.len());
            }
            ranked.push((Reverse(left), value));
        }
        ranked.sort_by_key(|rank| rank.0);
        Ok(ranked.into_iter().map(|rank| rank.1).collect())
    }

    fn infer(&mut self, x: VarId) -> Revised<Inferred> {
        let graph = self.reviser.graph;
        let mut inferred = Inferred::default();
        if self.method.inference == Inference::None {
            let mut links = self.closed_arcs(x).into_iter().map(|arc| graph.link_of(arc));
            inferred.dead_end = links.find_map(|link| {
                let part = self.reviser.broken(link, &self.domains)?;
                Some(DeadEnd::Breaks { link, part })
            });
            return Ok(inferred);
        }
        let mut arcs = graph.dependents(x);
        arcs.retain(|&arc| !self.assigned[graph.ends(arc).0.index()]);
        if self.method.inference == Inference::Ac3 {
            return self.make_consistent(arcs);
        }
        arcs.retain(|&arc| self.is_closed(arc));
        for arc in arcs {
            let (z, removed) = (graph.ends(arc).0, self.unsupported(arc)?);
            if removed.is_empty() {
                continue;
            }
            self.domains[z.index()] = self.domains[z.index()].difference(&removed);
            inferred.removed.push((z, removed));
            if self.domains[z.index()].is_empty() {
                inferred.dead_end = Some(DeadEnd::Empties(z));
                break;
            }
        }
        Ok(inferred)
    }

    fn make_consistent(&mut self, arcs: impl IntoIterator<Item = ArcId>) -> Revised<Inferred> {
        let (graph, mut removed) = (self.reviser.graph, Vec::new());
        let record = |arc, values: IntSet, _: &[ArcId]| {
            removed.extend((!values.is_empty()).then_some((graph.ends(arc).0, values)));
            Ok(())
        };
        let consistent = self.queue.run(arcs, &mut self.reviser, &mut self.domains, record)?;
        let dead_end = removed.last().filter(|_| !consistent).map(|last| DeadEnd::Empties(last.0));
        Ok(Inferred { removed, dead_end })
    }

    fn unsupported(&mut self, arc: ArcId) -> Revised<IntSet> {
        let graph = self.reviser.graph;
        self.reviser.unsupported(graph.ends(arc).0, graph.link_of(arc), &self.domains)
    }

    /// Whether every variable of the arc's link is assigned, its own aside.
    fn is_closed(&self, arc: ArcId) -> bool {
        let graph = self.reviser.graph;
        let (x, scope) = (graph.ends(arc).0, &graph.link(graph.link_of(arc)).scope);
        scope.iter().all(|&y| y == x || self.assigned[y.index()])
    }

    fn closed_arcs(&self, x: VarId) -> Vec<ArcId> {
        let arcs = self.reviser.graph.arcs_from(x);
        let mut closed: Vec<ArcId> = arcs.filter(|&arc| self.is_closed(arc)).collect();
        closed.sort_unstable();
        closed
    }
}
