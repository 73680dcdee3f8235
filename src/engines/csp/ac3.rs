//! AC-3 as it is taught (Mackworth 1977), with the queue order that the language fixes.

use std::collections::VecDeque;

use super::graph::{ArcId, ConstraintGraph, LinkId};
use super::revise::{Effort, Revised, Reviser};
use crate::model::{Budget, IntSet, Reservation, VarId};

const BYTES_PER_STEP: usize = 128;

/// A whole run. The queue is first in, first out, so one list holds its every state.
pub struct Ac3 {
    pub unary: Unary,
    /// Every arc that joined the queue, in order. Step `i` revises `queued[i]`, after which the
    /// queue is `queued[i + 1..steps[i].queue_end]`.
    pub queued: Vec<ArcId>,
    pub steps: Vec<Step>,
    pub domains: Vec<IntSet>,
    pub consistent: bool,
    _memory: Reservation,
}

pub struct Step {
    pub removed: IntSet,
    pub queue_end: usize,
}

/// What the constraints on fewer than two variables did, before any arc was revised.
#[derive(Default)]
pub struct Unary {
    /// Those that removed something, in the order written.
    pub prunings: Vec<(VarId, LinkId, IntSet)>,
    /// The one that emptied a domain, or that is false whatever the variables are.
    pub failed: Option<LinkId>,
}

impl Ac3 {
    pub fn run(graph: &ConstraintGraph, effort: Effort, budget: &Budget) -> Revised<Self> {
        let mut reviser = Reviser::new(graph, effort, budget);
        let (mut domains, unary) = prune_unary(&mut reviser)?;
        let mut memory = budget.reserve(0)?;
        let (mut queued, mut steps) = (Vec::new(), Vec::new());
        let mut consistent = unary.failed.is_none();
        if consistent {
            queued.extend(graph.arcs());
            let record = |_, removed: IntSet, joined: &[ArcId]| {
                queued.extend(joined);
                memory.grow(BYTES_PER_STEP + size_of_val(removed.ranges()))?;
                steps.push(Step { removed, queue_end: queued.len() });
                Ok(())
            };
            consistent = Queue::new(graph).run(graph.arcs(), &mut reviser, &mut domains, record)?;
        }
        Ok(Self { unary, queued, steps, domains, consistent, _memory: memory })
    }
}

/// The declared domains, less what the constraints on one variable rule out.
pub fn prune_unary(reviser: &mut Reviser) -> Revised<(Vec<IntSet>, Unary)> {
    let graph = reviser.graph;
    let variables = graph.terms.variables();
    let mut domains: Vec<IntSet> = variables.iter().map(|x| x.domain.clone()).collect();
    let mut unary = Unary::default();
    for (id, link) in graph.links() {
        let holds = match link.scope[..] {
            [] => reviser.broken(id, &domains).is_none(),
            [x] => {
                let removed = reviser.unsupported(x, id, &domains)?;
                if !removed.is_empty() {
                    domains[x.index()] = domains[x.index()].difference(&removed);
                    unary.prunings.push((x, id, removed));
                }
                !domains[x.index()].is_empty()
            }
            _ => true,
        };
        if !holds {
            unary.failed = Some(id);
            break;
        }
    }
    Ok((domains, unary))
}

/// The arcs that wait to be revised, each at most once.
pub struct Queue {
    arcs: VecDeque<ArcId>,
    waiting: Vec<bool>,
}

impl Queue {
    pub fn new(graph: &ConstraintGraph) -> Self {
        Self { arcs: VecDeque::new(), waiting: vec![false; graph.arcs().len()] }
    }

    /// False if the arc was waiting already.
    fn push(&mut self, arc: ArcId) -> bool {
        let is_new = !std::mem::replace(&mut self.waiting[arc.index()], true);
        self.arcs.extend(is_new.then_some(arc));
        is_new
    }

    fn pop(&mut self) -> Option<ArcId> {
        self.arcs.pop_front().inspect(|arc| self.waiting[arc.index()] = false)
    }

    /// Starts from these arcs, and revises until the queue is empty (true) or a domain is (false).
    /// `record` is told each step's arc, the values that it removed and the arcs that joined.
    pub fn run(
        &mut self,
        arcs: impl IntoIterator<Item = ArcId>,
        reviser: &mut Reviser,
        domains: &mut [IntSet],
        mut record: impl FnMut(ArcId, IntSet, &[ArcId]) -> Revised<()>,
    ) -> Revised<bool> {
        let graph = reviser.graph;
        while self.pop().is_some() {}
        for arc in arcs {
            self.push(arc);
        }
        while let Some(arc) = self.pop() {
            let (x, link) = (graph.ends(arc).0, graph.link_of(arc));
            let removed = reviser.unsupported(x, link, domains)?;
            let mut joined = Vec::new();
            if !removed.is_empty() {
                domains[x.index()] = domains[x.index()].difference(&removed);
                if domains[x.index()].is_empty() {
                    record(arc, removed, &[])?;
                    return Ok(false);
                }
                joined = graph.dependents(x);
                joined.retain(|&other| graph.link_of(other) != link && self.push(other));
            }
            record(arc, removed, &joined)?;
        }
        Ok(true)
    }
}
