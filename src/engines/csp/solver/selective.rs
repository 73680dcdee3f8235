//! A model in which some constraints are soft: each question says which of them are to hold.

use rustc_hash::FxHashMap;

use super::compile::compile_with_selectors;
use super::lcg::{Lcg, Literal, Refutation};
use super::problem::{Condition, Problem, Var};
use super::search::Step;
use crate::engines::csp::Model;
use crate::engines::csp::formula::{Formula, Scratch};
use crate::model::{Budget, Decided, IntSet, Reservation, TermId, VarId};

/// The work of compiling and encoding, for each variable.
const SET_UP_WORK: u64 = 500;

/// What a question supposes, beside the soft constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hypothesis {
    Nothing,
    /// This soft constraint fails. The solver has to be negatable.
    Breaks(usize),
    Within(VarId, i64, i64),
    IsNot(VarId, i64),
}

pub enum Finding {
    Solution,
    /// Some of the soft constraints, ascending, that cannot hold together with the rest of the question.
    Core(Vec<usize>),
    Unknown,
}

/// A contradiction that propagation alone reaches.
#[derive(Clone, Debug)]
pub struct Chain {
    /// The soft constraints that it takes, ascending.
    pub core: Vec<usize>,
    /// The declared variables that it passes through, ascending.
    pub vars: Vec<VarId>,
}

pub struct SelectiveSolver<'a> {
    model: Model<'a>,
    soft: &'a [TermId],
    budget: &'a Budget,
    problem: Problem,
    lcg: Lcg,
    /// For each soft constraint: the literal that makes it hold, and any that makes it fail.
    selectors: Vec<Literal>,
    negations: Vec<Literal>,
    positions: FxHashMap<Literal, usize>,
    hypotheses: FxHashMap<Hypothesis, Vec<Literal>>,
    /// The declared variable that each of the engine's stands for.
    owners: FxHashMap<usize, VarId>,
    /// The first solution found, which later searches start from.
    guide: Option<Vec<i64>>,
    /// The declared variables' values in the last solution found.
    pub witness: Vec<i64>,
    /// No search goes on once the work has reached this.
    pub most_work: u64,
    checker: Option<(Formula<'a>, Formula<'a>, Scratch)>,
    _memory: Reservation,
}

impl<'a> SelectiveSolver<'a> {
    /// `None` if the numbers are too large for clause learning.
    pub fn new(
        model: Model<'a>,
        soft: &'a [TermId],
        negatable: bool,
        budget: &'a Budget,
    ) -> Decided<Option<Self>> {
        let (problem, memory, lits) = compile_with_selectors(model, soft, negatable, budget)?;
        if Lcg::size(&problem, budget).is_none() {
            return Ok(None);
        }
        let mut lcg = Lcg::new(&problem, false, budget)?;
        let literals = lcg.literals(lits.into_iter().map(Condition::Holds));
        let own = || literals.chunks(1 + usize::from(negatable));
        let selectors: Vec<Literal> = own().map(|it| it[0]).collect();
        let negations = own().filter_map(|it| it.get(1).copied()).collect();
        let positions = selectors.iter().copied().zip(0..).collect();
        let (hypotheses, owners, guide, checker) = Default::default();
        Ok(Some(Self {
            model,
            soft,
            budget,
            problem,
            lcg,
            selectors,
            negations,
            positions,
            hypotheses,
            owners,
            guide,
            witness: Vec::new(),
            most_work: u64::MAX,
            checker,
            _memory: memory,
        }))
    }

    /// Makes the literals of a hypothesis, which undoes any probe, unless it has them.
    pub fn prepare(&mut self, hypothesis: Hypothesis) -> &[Literal] {
        self.hypotheses.entry(hypothesis).or_insert_with(|| {
            let var = |x: VarId| Var::declared(x.index());
            let conditions = match hypothesis {
                Hypothesis::Nothing => Vec::new(),
                Hypothesis::Breaks(at) => return vec![self.negations[at]],
                Hypothesis::Within(x, low, high) if low == high => vec![Condition::Is(var(x), low)],
                Hypothesis::Within(x, low, high) => {
                    vec![Condition::Above(var(x), low - 1), Condition::AtMost(var(x), high)]
                }
                Hypothesis::IsNot(x, value) => vec![Condition::IsNot(var(x), value)],
            };
            self.owners.clear();
            self.lcg.literals(conditions.into_iter())
        })
    }

    /// Has later searches start from this solution of the declared variables.
    pub fn start_from(&mut self, solution: &[i64]) -> Decided<()> {
        let values = self.problem.declared().zip(solution).map(|(var, &it)| Condition::Is(var, it));
        let mut assumptions = self.lcg.literals(values);
        assumptions.extend(&self.selectors);
        if self.lcg.solve_under(&assumptions, u64::MAX, u64::MAX, self.budget)? == Step::Solution {
            self.guide = Some(self.lcg.solution(&self.problem));
        }
        Ok(())
    }

    /// From now on, a variable is outside this range.
    pub fn remove(&mut self, x: VarId, (low, high): (i64, i64)) {
        let var = Var::declared(x.index());
        if high - low < 64 && self.problem.domain(var).size() <= 64 || low == high {
            (low..=high)
                .for_each(|it| self.lcg.require_any([Condition::IsNot(var, it)].into_iter()));
        } else {
            self.lcg.require_any(
                [Condition::AtMost(var, low - 1), Condition::Above(var, high)].into_iter(),
            );
        }
    }

    pub fn conflicts(&self) -> u64 {
        self.lcg.conflicts()
    }

    /// That of building it too.
    pub fn work(&self) -> u64 {
        self.lcg.work() + SET_UP_WORK * self.problem.domains.len() as u64
    }

    /// Searches, for at most so many conflicts, with just these soft constraints.
    pub fn solve(
        &mut self,
        chosen: &[usize],
        hypothesis: Hypothesis,
        conflicts: u64,
    ) -> Decided<Finding> {
        let mut assumptions: Vec<Literal> =
            self.selectors.iter().chain(&self.negations).map(|&it| !it).collect();
        for &at in chosen {
            assumptions[at] = self.selectors[at];
        }
        if let Hypothesis::Breaks(at) = hypothesis {
            assumptions.swap_remove(self.selectors.len() + at);
        }
        assumptions.extend(self.prepare(hypothesis));
        if let Some(guide) = &self.guide {
            self.lcg.follow(guide);
        }
        Ok(match self.lcg.solve_under(&assumptions, self.most_work, conflicts, self.budget)? {
            Step::Paused => Finding::Unknown,
            Step::Exhausted => Finding::Core(self.among(chosen, self.lcg.core())),
            Step::Solution => {
                let solution = self.lcg.solution(&self.problem);
                assert!(
                    self.meets(&solution[1..], chosen, hypothesis),
                    "the solver broke a constraint"
                );
                solution[1..=self.problem.hidden.len()].clone_into(&mut self.witness);
                self.guide.get_or_insert(solution);
                Finding::Solution
            }
        })
    }

    fn among(&self, chosen: &[usize], literals: &[Literal]) -> Vec<usize> {
        // Selectors that can never be true share one literal.
        let never = chosen.iter().find(|&&at| self.selectors[at] == Literal::FALSE);
        let position =
            |it: &Literal| if *it == Literal::FALSE { never } else { self.positions.get(it) };
        let mut core: Vec<usize> = literals.iter().filter_map(position).copied().collect();
        core.sort_unstable();
        core.dedup();
        core
    }

    fn meets(&mut self, assignment: &[i64], chosen: &[usize], hypothesis: Hypothesis) -> bool {
        let Self { model, soft, .. } = *self;
        let (hard, rest, scratch) = self.checker.get_or_insert_with(|| {
            (Formula::of(model), Formula::new(model.terms, soft), Scratch::new(model.terms))
        });
        rest.holds(assignment, scratch);
        let is_sound = hard.holds(assignment, scratch);
        let holds = |at: usize| scratch.value(soft[at]) == Some(1);
        is_sound
            && chosen.iter().all(|&at| holds(at))
            && match hypothesis {
                Hypothesis::Nothing => true,
                Hypothesis::Breaks(at) => !holds(at),
                Hypothesis::Within(x, low, high) => (low..=high).contains(&assignment[x.index()]),
                Hypothesis::IsNot(x, value) => assignment[x.index()] != value,
            }
    }

    /// Propagates just these soft constraints, which have to leave a solution.
    pub fn select(&mut self, chosen: &[usize]) -> Decided<()> {
        let selectors: Vec<Literal> = chosen.iter().map(|&at| self.selectors[at]).collect();
        let refutation = self.lcg.probe(0, &selectors, self.budget)?;
        assert!(refutation.is_none(), "propagation ruled out a solution");
        Ok(())
    }

    /// After [`Self::select`], the values that a variable has left, or some more.
    pub fn domain(&self, x: VarId) -> IntSet {
        self.lcg.domain(Var::declared(x.index()))
    }

    /// After [`Self::select`], whether a prepared hypothesis fails by propagation.
    pub fn probe(&mut self, hypothesis: Hypothesis) -> Decided<Option<Chain>> {
        let refutation = self.lcg.probe(1, &self.hypotheses[&hypothesis], self.budget)?;
        let Some(Refutation { assumptions, vars }) = refutation else { return Ok(None) };
        if self.owners.is_empty() {
            for (x, var) in (0..).map(VarId).zip(self.problem.declared()) {
                self.owners.extend(self.lcg.engine_vars(var).into_iter().map(|it| (it, x)));
            }
        }
        let mut vars: Vec<VarId> =
            vars.iter().filter_map(|it| self.owners.get(it).copied()).collect();
        vars.sort_unstable();
        vars.dedup();
        Ok(Some(Chain { core: self.among(&[], &assumptions), vars }))
    }
}
