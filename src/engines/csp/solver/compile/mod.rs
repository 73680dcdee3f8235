//! Turns a model's terms into a flat [`Problem`].
//!
//! A partial term becomes a total one, with an arbitrary fixed value where it is undefined, and a
//! literal that says whether it is defined.

mod disjunctions;
mod domains;
mod edges;
mod globals;
mod grouping;
mod groups;
mod integers;
mod logic;
mod schedules;
mod selectors;
mod sequences;
mod tabulate;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::problem::{Builder, Constraint, Domain, Lit, Problem, Sum, Var, View};
use crate::engines::csp::{Model, Objective};
use crate::model::{Budget, Comparison, Decided, Groups, Reservation, TermId, Terms, VarId};

use domains::accepted;

/// What the searches take in all, for each number that it takes to write a problem down.
const BYTES_PER_NUMBER: usize = 96;
/// How many evaluations of a node one model may spend on tables of several variables.
const TABULATION_WORK: usize = 4_000_000;
/// The largest term that is tabulated. Nested ones would be evaluated again and again.
const MOST_VARS: usize = 4;
const MOST_NODES: u32 = 2000;

/// With `optimizing`, the problem gets an objective; otherwise that only has to be defined.
pub fn compile(model: Model, optimizing: bool, budget: &Budget) -> Decided<(Problem, Reservation)> {
    post_all(model, &[], optimizing, budget)?.finish()
}

/// The model, and for each further constraint a selector: a literal that makes it hold. With
/// `negatable`, a second literal follows each, which makes it fail.
pub fn compile_with_selectors(
    model: Model,
    soft: &[TermId],
    negatable: bool,
    budget: &Budget,
) -> Decided<(Problem, Reservation, Vec<Lit>)> {
    let (mut compiler, mut selectors) = (post_all(model, soft, false, budget)?, Vec::new());
    for &term in soft {
        for truth in [true, false].into_iter().take(1 + usize::from(negatable)) {
            selectors.push(compiler.selector(term, truth)?);
        }
    }
    compiler.finish().map(|(problem, memory)| (problem, memory, selectors))
}

fn post_all<'a>(
    model: Model<'a>,
    soft: &[TermId],
    optimizing: bool,
    budget: &'a Budget,
) -> Decided<Compiler<'a>> {
    let terms = model.terms;
    let mut parts = terms.conjuncts(model.constraints);
    let domains = domains::narrowed_domains(terms, &mut parts);
    let mut builder = Builder::new(Problem {
        domains: vec![Domain::Small { base: 0, mask: 1 }],
        hidden: terms.variables().iter().map(|var| var.hidden).collect(),
        ..Problem::default()
    });
    for (domain, declared) in domains.iter().zip(terms.variables()) {
        if domain.is_empty() {
            builder.contradict();
        }
        builder.var(if domain.is_empty() { &declared.domain } else { domain });
    }
    let (scopes, memory) = (vec![None; terms.len()], budget.reserve(0)?);
    let (known, tabulation_left) = (Compiled::default(), TABULATION_WORK);
    let (separations, accounted) = Default::default();
    let mut compiler = Compiler {
        terms,
        budget,
        builder,
        scopes,
        known,
        groupings: grouping::survey(model, &parts, soft),
        separations,
        tabulation_left,
        memory,
        accounted,
    };
    // What narrows one variable goes first, so that the rest is built over smaller domains.
    parts.sort_by_cached_key(|part| !compiler.is_unary(part.0));
    parts.into_iter().try_for_each(|(term, truth)| compiler.post(term, truth))?;
    compiler.add_cliques_of_boxes()?;
    model.objective.map_or(Ok(()), |objective| compiler.objective(objective, optimizing))?;
    Ok(compiler)
}

/// The start of a box on each axis.
type Corner = Vec<Var>;

struct Compiler<'a> {
    terms: &'a Terms,
    budget: &'a Budget,
    builder: Builder,
    scopes: Vec<Option<Scope>>,
    known: Compiled,
    groupings: FxHashMap<&'a Groups, grouping::Grouping>,
    /// For each box, those that it is apart from, and its size on each axis as that constraint has it.
    separations: BTreeMap<Corner, BTreeMap<Corner, Vec<i64>>>,
    tabulation_left: usize,
    memory: Reservation,
    /// How many constraints `memory` covers.
    accounted: usize,
}

/// What terms have been compiled to, in each form that was asked for.
#[derive(Default)]
struct Compiled {
    lits: FxHashMap<TermId, Lit>,
    views: FxHashMap<TermId, View>,
    sums: FxHashMap<TermId, Sum>,
    definitions: FxHashMap<TermId, Lit>,
    /// The quotient and the remainder of a view by a constant.
    divisions: FxHashMap<(View, i64), [View; 2]>,
}

/// The undecided variables of a term, unless it is too large to tabulate.
type Scope = Option<SmallScope>;

#[derive(Clone, Copy)]
struct SmallScope {
    vars: [Var; MOST_VARS],
    len: usize,
    nodes: u32,
}

impl SmallScope {
    fn join(mut self, other: Self) -> Scope {
        for var in &other.vars[..other.len] {
            if !self.vars[..self.len].contains(var) {
                *self.vars.get_mut(self.len)? = *var;
                self.len += 1;
            }
        }
        self.nodes += other.nodes;
        (self.nodes <= MOST_NODES).then_some(self)
    }
}

impl Compiler<'_> {
    fn finish(mut self) -> Decided<(Problem, Reservation)> {
        self.account()?;
        if self.builder.problem.has_impossible_cycle() {
            self.builder.problem.constraints = vec![Constraint::Clause(Vec::new())];
        }
        Ok((self.builder.problem, self.memory))
    }

    fn objective(&mut self, objective: Objective, optimizing: bool) -> Decided<()> {
        let term = objective.term();
        let sign = if objective == Objective::Minimize(term) { 1 } else { -1 };
        self.require_defined(&[term])?;
        if optimizing {
            let mut cost = self.sum(term)?.scaled(sign);
            cost.simplify(&self.builder.problem);
            // Only the order of the costs matters, so a common factor can go.
            let divisor = cost.divisor();
            cost.divide_weights(divisor);
            cost.constant /= divisor;
            self.builder.problem.objective = Some(self.builder.total(cost).var);
        }
        Ok(())
    }

    /// Reserves memory for the constraints added since the last call, and heeds the budget.
    fn account(&mut self) -> Decided<()> {
        let added = &self.builder.problem.constraints[self.accounted..];
        self.accounted += added.len();
        let size: usize = added.iter().map(Constraint::size).sum();
        if size > 0 {
            self.memory.grow(size * BYTES_PER_NUMBER)?;
        }
        self.budget.check()
    }
}

fn negated(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Eq => Comparison::Ne,
        Comparison::Ne => Comparison::Eq,
        Comparison::Lt => Comparison::Ge,
        Comparison::Le => Comparison::Gt,
        Comparison::Gt => Comparison::Le,
        Comparison::Ge => Comparison::Lt,
    }
}

fn var_of(id: VarId) -> Var {
    Var::declared(id.index())
}
