//! Supports: which of a variable's values are in some solution, found with the solver.

use super::intervals::IntervalCheck;
use super::solver::{Assumption, Session, Solver};
use super::{Assignment, Model, OwnedModel};
use crate::model::{Budget, Comparison, Decided, IntSet, Node, TermId, Terms, Undecided, VarId};

/// A domain larger than this is settled range by range, not value by value.
const LISTED: u64 = 64;
const MAX_LISTED: u64 = 4096;

/// Why some exact work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    Budget(Undecided),
    TooMuchWork,
}

impl From<Undecided> for GaveUp {
    fn from(reason: Undecided) -> Self {
        Self::Budget(reason)
    }
}

/// A search for solutions that use given values. The model has no objective.
pub struct SupportSearch<'a> {
    model: Model<'a>,
    budget: &'a Budget,
    session: Option<Session<'a>>,
    solves_left: u64,
    /// The solutions found, which support the values of the other variables too.
    pub witnesses: Vec<Assignment>,
}

impl<'a> SupportSearch<'a> {
    pub fn new(model: Model<'a>, max_solves: u64, budget: &'a Budget) -> Self {
        Self { model, budget, session: None, solves_left: max_solves, witnesses: Vec::new() }
    }

    /// Those of `open`, a part of the variable's domain, that are in no solution.
    pub fn unsupported(&mut self, variable: VarId, mut open: IntSet) -> Result<IntSet, GaveUp> {
        let domain = &self.model.terms.variables()[variable.index()].domain;
        if domain.len() > LISTED {
            return self.unsupported_ranges(variable, open);
        }
        while !open.is_empty() {
            self.spend()?;
            let session = match &mut self.session {
                Some(session) => session,
                empty => empty.insert(Session::new(self.model, Solver::new(self.budget))?),
            };
            let Some(witness) = session.solve(&within(variable, domain, &open))? else { break };
            open = without(&open, witness[variable.index()]);
            self.witnesses.push(witness);
        }
        Ok(open)
    }

    fn unsupported_ranges(&mut self, variable: VarId, open: IntSet) -> Result<IntSet, GaveUp> {
        let mut intervals = IntervalCheck::new(self.model.terms, self.model.constraints);
        let (mut unsupported, mut waiting) = (Vec::new(), vec![open]);
        'sets: while let Some(mut open) = waiting.pop() {
            // Under an inequality, the solution at one end holds over the whole set.
            for probe in [None, Some(IntSet::min as fn(&IntSet) -> _), Some(IntSet::max)] {
                let Some(limits) = open.min().zip(open.max()) else { continue 'sets };
                let end = probe.and_then(|end| end(&open));
                let tried = end.map_or_else(|| open.clone(), |end| IntSet::range(end, end));
                let settled = if let Some(witness) = self.solve_within(variable, &tried)? {
                    let (low, high) = intervals.around(&witness, variable, limits);
                    IntSet::range(low, high)
                } else {
                    unsupported.extend(tried.ranges());
                    tried
                };
                open = open.difference(&settled);
            }
            if let Some((low, high)) = open.min().zip(open.max()) {
                let lower = IntSet::range(low, low.midpoint(high));
                waiting.extend([open.difference(&lower), open.intersection(&lower)]);
            }
        }
        Ok(IntSet::from_ranges(unsupported))
    }

    fn solve_within(&mut self, x: VarId, values: &IntSet) -> Result<Option<Assignment>, GaveUp> {
        self.spend()?;
        let mut narrowed = OwnedModel::new(self.model);
        let term = narrowed.add(Node::Var(x))?;
        narrowed.require(Node::Member(term, values.clone()))?;
        Ok(Solver::new(self.budget).solve(narrowed.model())?)
    }

    fn spend(&mut self) -> Result<(), GaveUp> {
        self.solves_left = self.solves_left.checked_sub(1).ok_or(GaveUp::TooMuchWork)?;
        Ok(self.budget.check()?)
    }
}

pub fn without(set: &IntSet, value: i64) -> IntSet {
    set.difference(&IntSet::range(value, value))
}

/// For each visible variable, the values that it takes in some solution of a model that has no
/// objective. A hidden variable gets the empty set.
pub fn possible(model: Model, budget: &Budget) -> Decided<Vec<IntSet>> {
    let variables = model.terms.variables();
    let mut possible = vec![IntSet::default(); variables.len()];
    let first = Solver::new(budget).first_solutions(model, 2)?;
    if first.len() < 2 {
        for (at, &value) in first.iter().flatten().enumerate().filter(|it| !variables[it.0].hidden)
        {
            possible[at] = IntSet::range(value, value);
        }
        return Ok(possible);
    }
    let mut session = Session::new(model, Solver::new(budget))?;
    let domains = session.domains()?;
    let mut unseen = domains.clone();
    // Steering each search to the values not seen yet lets a few solutions support a long chain.
    let strike = |unseen: &mut [IntSet], solution: Assignment, session: &mut Session| {
        for (values, value) in unseen.iter_mut().zip(solution).filter(|it| it.0.contains(it.1)) {
            *values = without(values, value);
        }
        session.prefer(unseen.iter().map(IntSet::min))
    };
    first.into_iter().try_for_each(|solution| strike(&mut unseen, solution, &mut session))?;
    // The more variables a solution supports, the more values are worth trying one by one.
    let listed = (variables.len() as u64).clamp(LISTED, MAX_LISTED);
    for at in (0..variables.len()).filter(|&at| !variables[at].hidden) {
        let (variable, domain) = (VarId(at as u32), &domains[at]);
        if domain.len() > listed {
            let mut search = SupportSearch::new(model, u64::MAX, budget);
            let reason = |why| if let GaveUp::Budget(it) = why { it } else { Undecided::Time };
            unseen[at] = search.unsupported_ranges(variable, unseen[at].clone()).map_err(reason)?;
        }
        while domain.len() <= listed
            && !unseen[at].is_empty()
            && let Some(solution) = session.solve(&within(variable, domain, &unseen[at]))?
        {
            strike(&mut unseen, solution, &mut session)?;
        }
        possible[at] = domain.difference(&std::mem::take(&mut unseen[at]));
    }
    Ok(possible)
}

/// That a variable takes one of some values of its domain.
fn within(variable: VarId, domain: &IntSet, values: &IntSet) -> Vec<Assumption> {
    domain.difference(values).iter().map(|value| Assumption::IsNot(variable, value)).collect()
}

/// Whether a true-or-false term holds for some values of its variables.
pub fn can_hold(term: TermId, terms: &Terms, budget: &Budget) -> Decided<bool> {
    let domain = |x: VarId| &terms.variables()[x.index()].domain;
    if let Some((x, number)) = super::fixed_by(term, terms) {
        return Ok(domain(x).contains(number));
    }
    Ok(Solver::new(budget).solve(OwnedModel::excerpt(terms, &[term], domain)?.model())?.is_some())
}

/// Whether another solution differs from the `known` one in any of some variables.
pub fn can_differ(model: Model, known: &[i64], part: &[VarId], budget: &Budget) -> Decided<bool> {
    let mut other = OwnedModel::new(model);
    let differences = part.iter().map(|&x| other.compare(x, Comparison::Ne, known[x.index()]));
    let differences = differences.collect::<Result<_, _>>()?;
    other.require(Node::Or(differences))?;
    Ok(Solver::new(budget).solve(other.model())?.is_some())
}
