//! What happens to each part of a constraint graph at each step of AC-3, or of a search.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::outcome::constraints::{DirectedArc, Graph, Removal, SearchTree, Target, Trace, Values};
use crate::outcome::repairs::Repairs;
use crate::report::timeline::{EVER, State, When};

/// Nodes are numbered as the variables are, and then come the wide constraints.
pub struct Script {
    pub nodes: Vec<When>,
    pub domains: Vec<Domain>,
    /// When each arc, from a node to a node, is being revised.
    pub arcs: BTreeMap<[usize; 2], When>,
    /// When each line is that of a broken constraint.
    pub broken: BTreeMap<[usize; 2], When>,
}

pub enum Domain {
    /// Every declared value, to be struck out when it goes.
    Listed(Vec<When>),
    /// Too many to list, so each state of the domain is written anew.
    Rewritten(Vec<(Values, When)>),
}

impl Script {
    /// The graph as declared.
    pub fn still(graph: &Graph) -> Self {
        let domain = |values: &Values| {
            if values.iter().any(|value| value.contains("..") || value == "…") {
                Domain::Rewritten(Vec::new())
            } else {
                Domain::Listed(vec![When::default(); values.len()])
            }
        };
        Self {
            nodes: vec![When::default(); graph.variables.len() + graph.wide.len()],
            domains: graph.variables.iter().map(|variable| domain(&variable.domain)).collect(),
            arcs: BTreeMap::new(),
            broken: BTreeMap::new(),
        }
    }

    /// Step 0 is the start, with the constraints on one variable applied. Step `i` is the `i`th
    /// revision, up to `steps`. One more step shows the domains at the very end.
    pub fn of_ac3(trace: &Trace, steps: usize) -> Self {
        let mut builder = ScriptBuilder::new(&trace.graph, &trace.unary);
        for (step, (revision, &arc)) in (1..).zip(trace.steps.iter().zip(&trace.arcs).take(steps)) {
            let [from, to] = ends(&trace.graph, arc);
            builder.script.nodes[from].add_at(State::Lit, step);
            builder.script.nodes[to].add_at(State::Read, step);
            builder.script.arcs.entry([from, to]).or_default().add_at(State::Shown, step);
            if let Some(removal) = &revision.removal {
                builder.narrow(removal.variable, &removal.remaining, step);
            }
        }
        for (variable, values) in trace.domains.iter().enumerate() {
            builder.narrow(variable, values, steps + 1);
        }
        builder.finish()
    }

    /// Step 0 is the start, and step `i` the `i`th assignment, up to `steps`.
    pub fn of_search(tree: &SearchTree, steps: usize) -> Self {
        let mut builder = ScriptBuilder::new(&tree.graph, &tree.root);
        // For each assignment on the path, its variable and the domains that it replaced.
        let mut path: Vec<(usize, Vec<(usize, Values)>)> = Vec::new();
        for (step, node) in (1..).zip(tree.nodes.iter().take(steps)) {
            for (_, replaced) in path.split_off(node.depth.min(path.len())).into_iter().rev() {
                for (variable, values) in replaced.into_iter().rev() {
                    builder.narrow(variable, &values, step);
                }
            }
            for (assigned, _) in &path {
                builder.script.nodes[*assigned].add_at(State::Read, step);
            }
            builder.script.nodes[node.variable].add_at(State::Lit, step);
            let own = vec![node.value.clone()];
            let inferred = node.removals.iter().map(|it| (it.variable, &it.remaining));
            let changes = [(node.variable, &own)].into_iter().chain(inferred);
            let replaced =
                changes.map(|(variable, left)| (variable, builder.narrow(variable, left, step)));
            path.push((node.variable, replaced.collect()));
        }
        builder.finish()
    }

    /// Step 0 is the start, and step `i` the `i`th repair. A variable shows only its value.
    pub fn of_repairs(run: &Repairs) -> Self {
        let mut builder = ScriptBuilder::new(&run.graph, &[]);
        for (variable, value) in run.start.iter().enumerate() {
            builder.script.domains[variable] = Domain::Rewritten(Vec::new());
            builder.narrow(variable, &vec![value.clone()], 0);
        }
        for (step, repair) in (1..).zip(&run.steps) {
            builder.script.nodes[repair.variable].add_at(State::Lit, step);
            builder.narrow(repair.variable, &vec![repair.value.clone()], step);
        }
        let conflicts =
            [&run.conflicts].into_iter().chain(run.steps.iter().map(|it| &it.conflicts));
        for (step, conflicts) in conflicts.enumerate() {
            let end = if step == run.steps.len() { EVER } else { step + 1 };
            for &line in &conflicts.lines {
                builder.script.broken.entry(line).or_default().add(State::Shown, step..end);
            }
        }
        builder.finish()
    }

    /// When a listed value of a variable is struck out.
    pub fn value(&self, variable: usize, at: usize) -> When {
        match &self.domains[variable] {
            Domain::Listed(values) => values.get(at).cloned().unwrap_or_default(),
            Domain::Rewritten(_) => When::default(),
        }
    }
}

/// The nodes that an arc leads from and to.
pub fn ends(graph: &Graph, arc: DirectedArc) -> [usize; 2] {
    match arc.to {
        Target::Variable(to) => [arc.from, to],
        Target::Wide(to) => [arc.from, graph.variables.len() + to],
    }
}

/// A script in the making, with every state that each domain has been in.
struct ScriptBuilder<'a> {
    graph: &'a Graph,
    script: Script,
    /// For each variable that changes, the steps at which it does, and to what.
    changes: FxHashMap<usize, Vec<(usize, Values)>>,
}

impl<'a> ScriptBuilder<'a> {
    fn new(graph: &'a Graph, first: &[Removal]) -> Self {
        let mut builder =
            Self { graph, script: Script::still(graph), changes: FxHashMap::default() };
        for removal in first {
            builder.narrow(removal.variable, &removal.remaining, 0);
        }
        builder
    }

    /// Returns the domain that this replaces.
    fn narrow(&mut self, variable: usize, values: &Values, step: usize) -> Values {
        let declared = || vec![(0, self.graph.variables[variable].domain.clone())];
        let changes = self.changes.entry(variable).or_insert_with(declared);
        let before = changes[changes.len() - 1].1.clone();
        changes.pop_if(|last| last.0 == step);
        changes.push((step, values.clone()));
        before
    }

    fn finish(mut self) -> Script {
        for (variable, changes) in self.changes {
            let declared = &self.graph.variables[variable].domain;
            let ends = changes.iter().skip(1).map(|change| change.0).chain([EVER]);
            let mut before = declared;
            for ((start, values), end) in changes.iter().zip(ends) {
                match &mut self.script.domains[variable] {
                    Domain::Rewritten(states) => {
                        states.push((values.clone(), When::during(State::Shown, *start..end)));
                    }
                    Domain::Listed(whens) => {
                        let gone =
                            declared.iter().zip(whens).filter(|(it, _)| !values.contains(it));
                        for (value, when) in gone {
                            if before.contains(value) {
                                when.add_at(State::Fresh, *start);
                            }
                            when.add(State::Struck, *start..end);
                        }
                    }
                }
                before = values;
            }
        }
        self.script
    }
}
