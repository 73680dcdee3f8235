//! A binary constraint as explicit allowed pairs.

use super::formula::{Formula, Scratch};
use super::graph::ConstraintGraph;
use super::{OwnedModel, Solver};
use crate::model::{Budget, Decided, Undecided, VarId};

/// With more pairs than this to test, the solver lists the allowed ones.
const MAX_TESTED: u64 = 1 << 22;

/// What a pair costs once it has become a value of the language.
const BYTES_PER_PAIR: usize = 160;

type Pairs = Vec<(i64, i64)>;

/// The pairs of declared values, ascending, that every constraint on just `x` and `y` allows.
pub fn relation(graph: &ConstraintGraph, x: VarId, y: VarId, budget: &Budget) -> Decided<Pairs> {
    let terms = &graph.terms;
    let domain = |variable: VarId| &terms.variables()[variable.index()].domain;
    let parts = graph.edge(x, y).map_or(&[][..], |id| &graph.link(id).parts);
    let room = budget.memory_left() / BYTES_PER_PAIR;
    let mut pairs = Vec::new();
    if domain(x).len().saturating_mul(domain(y).len()) <= MAX_TESTED {
        let (formula, mut scratch) = (Formula::new(terms, parts), Scratch::new(terms));
        let mut assignment = vec![0; terms.variables().len()];
        for a in domain(x).iter() {
            budget.check()?;
            for b in domain(y).iter() {
                (assignment[x.index()], assignment[y.index()]) = (a, b);
                if formula.holds(&assignment, &mut scratch) {
                    pairs.push((a, b));
                }
            }
        }
    } else if parts.is_empty() {
        return Err(Undecided::Memory);
    } else {
        let alone = OwnedModel::excerpt(terms, parts, domain)?;
        let found = Solver::new(budget).first_solutions(alone.model(), room + 1)?;
        pairs.extend(found.iter().map(|both| (both[usize::from(y < x)], both[usize::from(x < y)])));
        pairs.sort_unstable();
    }
    if pairs.len() > room { Err(Undecided::Memory) } else { Ok(pairs) }
}
