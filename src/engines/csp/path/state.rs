//! What is known so far, and a step from there.

use crate::engines::csp::{Model, OwnedModel, fixed_by, possible};
use crate::model::{Budget, Decided, IntSet, Node, TermId, VarId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// An `all_different` takes the values of its known variables from the others.
    Elimination,
    /// An `all_different` that uses every value has one place left for one.
    HiddenSingle,
    /// One constraint's propagator.
    Propagation,
    /// The same, where it has to be read through and more than one variable is open.
    Scan,
    /// Trying every way to meet one constraint.
    Cases,
    /// A supposition fails by propagation.
    Lookahead,
    /// A supposition takes so many dead ends to refute.
    Search(u64),
}

/// Variables, ascending, each with the values that it has left.
pub type Narrowings = Vec<(VarId, IntSet)>;

#[derive(Clone, Debug)]
pub struct Step {
    pub narrowed: Narrowings,
    /// Positions among the constraints, ascending.
    pub because: Vec<usize>,
    pub technique: Technique,
    /// The open variables that the reasoning passes through, ascending.
    pub involved: Vec<VarId>,
}

pub struct State<'a> {
    pub model: Model<'a>,
    /// Those of hidden variables stay as they were declared.
    pub domains: Vec<IntSet>,
    /// Where the path ends: the values that each visible variable has in some solution.
    pub possible: &'a [IntSet],
    /// The visible variables of each constraint, and how many it has in all.
    pub scopes: Vec<(Vec<VarId>, usize)>,
}

impl<'a> State<'a> {
    pub fn new(model: Model<'a>, possible: &'a [IntSet]) -> Self {
        let variables = model.terms.variables();
        let scope = |&term: &TermId| {
            let mut scope = model.terms.scope(term);
            let size = scope.len();
            scope.retain(|x| !variables[x.index()].hidden);
            (scope, size)
        };
        let domains = variables.iter().map(|it| it.domain.clone()).collect();
        Self { model, domains, possible, scopes: model.constraints.iter().map(scope).collect() }
    }

    /// Whether a visible variable has a value left to lose.
    pub fn is_open(&self, x: VarId) -> bool {
        let possible = &self.possible[x.index()];
        !possible.is_empty() && self.domains[x.index()].len() > possible.len()
    }

    pub fn value(&self, x: VarId) -> Option<i64> {
        self.domains[x.index()].min().filter(|_| self.domains[x.index()].len() == 1)
    }

    pub fn open_in(&self, constraint: usize) -> impl Iterator<Item = VarId> {
        self.scopes[constraint].0.iter().copied().filter(|&x| self.is_open(x))
    }

    /// Those of some variables that would lose a value by keeping only what `left` gives.
    pub fn narrowings(
        &self,
        vars: impl Iterator<Item = VarId>,
        left: impl Fn(VarId) -> IntSet,
    ) -> Narrowings {
        let narrowed = vars.map(|x| (x, left(x).intersection(&self.domains[x.index()])));
        narrowed.filter(|(x, left)| left.len() < self.domains[x.index()].len()).collect()
    }

    /// The model with just these constraints, and what is known.
    pub fn with_only(&self, constraints: &[usize]) -> Decided<OwnedModel> {
        let mut own = OwnedModel::new(self.model);
        own.constraints = constraints.iter().map(|&at| self.model.constraints[at]).collect();
        for (x, domain) in (0..).map(VarId).zip(&self.domains) {
            let variable = own.add(Node::Var(x))?;
            own.require(Node::Member(variable, domain.clone()))?;
        }
        Ok(own)
    }
}

/// The domains that are left by constraints whose every conjunct is about one variable.
pub fn start(model: Model, budget: &Budget) -> Decided<Vec<IntSet>> {
    let terms = model.terms;
    let mut domains: Vec<IntSet> = terms.variables().iter().map(|it| it.domain.clone()).collect();
    for (term, truth) in terms.conjuncts(model.constraints) {
        let x = terms.scope(term)[0].index();
        domains[x] = if let Some((_, value)) = fixed_by(term, terms).filter(|_| truth) {
            IntSet::range(value, value)
        } else {
            let mut alone = OwnedModel::excerpt(terms, &[term], |_| &domains[x])?;
            if !truth {
                alone.constraints[0] = alone.add(Node::Not(alone.constraints[0]))?;
            }
            possible(alone.model(), budget)?.swap_remove(0)
        };
    }
    Ok(domains)
}
