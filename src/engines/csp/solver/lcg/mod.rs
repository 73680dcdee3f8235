//! Lazy clause generation (Ohrimenko, Stuckey and Codish, 2009): conflict-driven clause learning
//! over the values and the bounds of integers, with propagators that explain their inferences.
//!
//! A bound is a literal as it stands, as in Aries (Bit-Monnot, 2023), so a wide domain costs nothing.

mod analysis;
mod branching;
mod channels;
mod clauses;
mod constraints;
mod edges;
mod encoding;
mod engine;
mod inequalities;
mod literal;
mod neighborhoods;
mod probing;
mod propagators;
mod relaxation;
mod restarts;
mod search;
mod trail;
mod usage;
mod values;
mod vsids;

use super::problem::{Condition, Constraint, Lit, Problem, Var};
use super::search::Step;
use crate::model::{Budget, Decided, IntSet, Reservation};
use encoding::Encoding;
pub use literal::Literal;
use neighborhoods::Neighborhoods;
pub use probing::Refutation;
use relaxation::Relaxation;
use search::Search;
use usage::Plan;

/// The largest encoding that is built, in literals.
const MOST_LITERALS: u64 = 30_000_000;
const BYTES_PER_LITERAL: usize = 32;
/// The conflicts that one neighbourhood may take.
const NEIGHBORHOOD_CONFLICTS: u64 = 50;

pub struct Lcg {
    encoding: Encoding,
    search: Search,
    assumptions: Vec<Literal>,
    neighborhoods: Neighborhoods,
    /// The number of conflicts at which the neighbourhood that is being searched is given up.
    deadline: Option<u64>,
    memory: Reservation,
    /// How many words of clauses `memory` covers.
    words: usize,
}

impl Lcg {
    /// About how many literals a problem's encoding would have, unless that is too many.
    pub fn size(problem: &Problem, budget: &Budget) -> Option<u64> {
        let size = Plan::new(problem)?.size;
        (size <= MOST_LITERALS && size as usize * BYTES_PER_LITERAL <= budget.memory_left() / 2)
            .then_some(size)
    }

    /// For a problem that has a [`Self::size`]. If `is_relaxed`, it is a branch and cut.
    pub fn new(problem: &Problem, is_relaxed: bool, budget: &Budget) -> Decided<Self> {
        let Plan { usages, by_value, is_definition, size } = Plan::new(problem).expect("a size");
        let memory = budget.reserve(size as usize * BYTES_PER_LITERAL)?;
        let mut encoding = Encoding::new(problem, usages, is_relaxed);
        let constraints =
            || problem.constraints.iter().enumerate().filter(|it| !is_definition[it.0]);
        let is_inverse = |it: &(usize, &Constraint)| matches!(it.1, Constraint::Inverse(..));
        constraints().filter(is_inverse).for_each(|it| encoding.by_values(it.1, problem));
        for var in problem.vars() {
            let usage = &encoding.vars[var.index()].usage;
            if usage.is_listed || usage.definition.is_some() || encoding.size(var) <= 2 {
                encoding.list_values(var);
            }
        }
        for (at, constraint) in constraints().filter(|it| !is_inverse(it)) {
            budget.check()?;
            if by_value[at] {
                encoding.by_values(constraint, problem);
            }
            if !by_value[at] || encoding.needs_bounds_too(constraint, problem) {
                encoding.by_bounds(constraint);
            }
        }
        for var in problem.visible() {
            if encoding.vars[var.index()].cases.is_empty() {
                encoding.integer(var);
            }
        }
        let objective = problem.objective.map(|var| encoding.integer(var).signed);
        let relaxation = is_relaxed.then(|| Relaxation::new(problem, objective, &mut encoding));
        let (search, words) = (Search::new(&encoding, relaxation), encoding.engine.clauses.words());
        let (assumptions, neighborhoods) = (Vec::new(), Neighborhoods::new(problem));
        Ok(Self { encoding, search, assumptions, neighborhoods, deadline: None, memory, words })
    }

    /// Goes back to the top of the whole search.
    fn rewind(&mut self) {
        self.deadline = None;
        self.search.assume(&self.assumptions, &mut self.encoding.engine);
    }

    pub fn literals(&mut self, conditions: impl Iterator<Item = Condition>) -> Vec<Literal> {
        self.rewind();
        let literals = conditions.map(|it| self.encoding.condition(it)).collect();
        self.search.branching.add_new_vars(&self.encoding);
        literals
    }

    /// Replaces the assumptions. What has been learned does not depend on them.
    pub fn assume(&mut self, conditions: &[Condition]) {
        self.assumptions = self.literals(conditions.iter().copied());
        self.rewind();
    }

    /// From now on, one of the conditions must hold.
    pub fn require_any(&mut self, conditions: impl Iterator<Item = Condition>) {
        let clause = self.literals(conditions);
        self.encoding.engine.add_clause(&clause);
    }

    /// Just after [`Step::Solution`], rules out its values of the visible variables.
    pub fn exclude_solution(&mut self, problem: &Problem) {
        let mut literals = Vec::new();
        for var in problem.visible() {
            self.encoding.describe(var, &mut literals);
        }
        self.search.exclude(&literals, &mut self.encoding.engine);
    }

    /// Breaks a symmetry: the first literals, in order, are no less than their images (Crawford and
    /// others, 1996).
    pub fn require_lex_leader(&mut self, pairs: &[[Lit; 2]]) {
        let literals = self.literals(pairs.as_flattened().iter().map(|&lit| Condition::Holds(lit)));
        let (encoding, mut is_tied) = (&mut self.encoding, Literal::TRUE);
        for &[own, image] in literals.as_chunks().0 {
            let next = encoding.auxiliary();
            for clause in [[own, !image], [own, next], [!image, next]] {
                encoding.engine.add_clause(&[!is_tied, clause[0], clause[1]]);
            }
            is_tied = next;
        }
        self.search.branching.add_new_vars(encoding);
    }

    /// Prefers the values of this solution.
    pub fn follow(&mut self, solution: &[i64]) {
        self.rewind();
        let branching = &mut self.search.branching;
        for (var, &value) in (0..self.encoding.vars.len() as u32).map(Var).zip(solution) {
            self.encoding.translate(var, value, |var, value| {
                (branching.phases[var], branching.targets[var]) = (value, value);
            });
        }
        self.search.has_guide = true;
    }

    pub fn work(&self) -> u64 {
        self.encoding.engine.trail.work
    }

    pub fn conflicts(&self) -> u64 {
        self.search.restarts.conflicts
    }

    /// The work of a tree that is as deep as its conflicts, as a power of 2, once it has met a few.
    pub fn tree_size(&self) -> Option<u64> {
        let conflicts = Some(self.conflicts()).filter(|&it| it > 2)?;
        Some(self.search.depths / conflicts + u64::from((self.work() / conflicts + 1).ilog2()))
    }

    /// Whether more work could get it anywhere.
    pub fn is_stuck(&self) -> bool {
        self.search.is_stuck
    }

    /// The bound on the objective that the relaxation has given at the root, if it has been solved.
    pub fn relaxed_bound(&self, objective: Var) -> Option<i64> {
        self.search.relaxation.as_ref().filter(|it| it.has_solved_root)?;
        let integer = self.encoding.vars[objective.index()].integer?;
        Some(self.encoding.engine.trail.root(integer.signed).0 + integer.offset)
    }

    /// Works on the root until its relaxation is solved, or its work has reached `limit`.
    pub fn solve_root(&mut self, limit: u64, budget: &Budget) -> Decided<Step> {
        self.solve(limit, 0, budget)
    }

    /// Just after that, how far above its bound the objective may be for the reduced costs to leave a
    /// core of this relative size.
    pub fn core_margin(&self, size: usize) -> Option<i64> {
        Some(self.search.relaxation.as_ref()?.core_margin(size)? as i64)
    }

    /// Searches until it has a solution, or until its work has reached `limit`.
    pub fn advance(&mut self, limit: u64, budget: &Budget) -> Decided<Step> {
        if self.deadline.is_some() {
            self.rewind();
        }
        self.solve(limit, u64::MAX, budget)
    }

    /// The same, but in neighbourhoods of the solution that it follows.
    pub fn improve(&mut self, solution: &[i64], limit: u64, budget: &Budget) -> Decided<Step> {
        while self.work() < limit && !self.is_stuck() {
            let deadline = self.deadline.unwrap_or_else(|| {
                let values = &self.search.branching.targets;
                let kept = self.neighborhoods.next(solution, values, &self.encoding);
                self.encoding.engine.trail.work += 4 * values.len() as u64;
                self.search
                    .assume(&[kept, self.assumptions.clone()].concat(), &mut self.encoding.engine);
                *self.deadline.insert(self.search.restarts.conflicts + NEIGHBORHOOD_CONFLICTS)
            });
            match self.solve(limit, deadline, budget)? {
                Step::Solution => return Ok(Step::Solution),
                Step::Exhausted
                    if self.search.core.iter().all(|it| self.assumptions.contains(it)) =>
                {
                    return Ok(Step::Exhausted);
                }
                Step::Paused if self.search.restarts.conflicts < deadline => {}
                step => {
                    self.neighborhoods.adapt(step == Step::Exhausted);
                    self.rewind();
                }
            }
        }
        Ok(Step::Paused)
    }

    fn solve(&mut self, limit: u64, conflicts: u64, budget: &Budget) -> Decided<Step> {
        let step = self.search.solve(&mut self.encoding.engine, limit, conflicts, budget)?;
        let grown = self.encoding.engine.clauses.words().saturating_sub(self.words);
        self.words += grown;
        self.memory.grow(grown * 16).map(|()| step)
    }

    /// Searches under just these assumptions, for at most so many more conflicts, or until its work
    /// has reached `limit`.
    pub fn solve_under(
        &mut self,
        assumptions: &[Literal],
        limit: u64,
        conflicts: u64,
        budget: &Budget,
    ) -> Decided<Step> {
        self.search.assume(assumptions, &mut self.encoding.engine);
        self.solve(limit, self.conflicts().saturating_add(conflicts), budget)
    }

    /// Just after [`Step::Exhausted`], some of the assumptions that cannot all hold.
    pub fn core(&self) -> &[Literal] {
        &self.search.core
    }

    /// Assumes some literals on top of `depth` earlier probes, and propagates without learning.
    pub fn probe(
        &mut self,
        depth: u32,
        literals: &[Literal],
        budget: &Budget,
    ) -> Decided<Option<Refutation>> {
        self.search.backtrack(depth, &mut self.encoding.engine);
        probing::probe(literals, &mut self.encoding.engine, budget)
    }

    /// The values that a variable has left, or some more.
    pub fn domain(&self, var: Var) -> IntSet {
        self.encoding.domain(var)
    }

    /// The numbers of the engine's variables that stand for one.
    pub fn engine_vars(&self, var: Var) -> Vec<usize> {
        let mut vars = Vec::new();
        self.encoding.translate(var, 0, |var, _| vars.push(var));
        vars
    }

    /// The value of every variable of the problem, just after [`Step::Solution`].
    pub fn solution(&self, problem: &Problem) -> Vec<i64> {
        problem.vars().map(|var| self.encoding.value(var)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::compile::compile;
    use super::*;
    use crate::engines::csp::testing::{Brute, random_models};

    #[test]
    fn no_solution_meets_a_core_of_the_assumptions() {
        let (budget, mut smaller) = (Budget::unlimited(1), 0);
        for case in random_models(150) {
            let (all, mut rng) =
                (Brute::new(case.model()).feasible, fastrand::Rng::with_seed(case.seed));
            let problem = compile(case.model(), false, &budget).unwrap().0;
            if all.is_empty() || Lcg::size(&problem, &budget).is_none() {
                continue;
            }
            let mut lcg = Lcg::new(&problem, rng.bool(), &budget).unwrap();
            for _ in 0..5 {
                let values: Vec<i64> =
                    (0..all[0].len()).map(|at| all[rng.usize(..all.len())][at]).collect();
                let conditions =
                    problem.declared().zip(&values).map(|(var, &it)| Condition::Is(var, it));
                lcg.assume(&conditions.collect::<Vec<_>>());
                let step = lcg.advance(u64::MAX, &budget).unwrap();
                assert_eq!(step == Step::Solution, all.contains(&values), "{case}");
                if step == Step::Exhausted {
                    let core = (0..values.len())
                        .filter(|&at| lcg.search.core.contains(&lcg.assumptions[at]));
                    assert!(
                        all.iter().all(|it| core.clone().any(|at| it[at] != values[at])),
                        "{case}"
                    );
                    smaller += usize::from(core.count() < values.len());
                }
            }
        }
        assert!(smaller > 0, "only {smaller} cores left an assumption out");
    }
}
