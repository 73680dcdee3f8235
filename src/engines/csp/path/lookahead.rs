//! Steps that take several constraints: a value is supposed, and refuted.

use rustc_hash::FxHashMap;

use super::state::{Narrowings, State, Step, Technique};
use crate::engines::csp::Solver;
use crate::engines::csp::solver::{Chain, Finding, Hypothesis, SelectiveSolver};
use crate::engines::csp::support::without;
use crate::model::{Budget, Decided, IntSet, Node, VarId};

/// A variable with more values to lose than this is supposed to be in a range of them.
const MOST_VALUES: u64 = 32;
/// How many of the shortest chains are pruned to see which is simplest.
const PRUNED: usize = 16;
/// How many of the smallest cores of searches are made minimal.
const MINIMIZED: usize = 3;
const FIRST_CONFLICTS: u64 = 4;
/// Few constraints may have their solutions far from the puzzle's. A fresh search finds those sooner.
const MOST_CONFLICTS: u64 = 500;

/// Two solvers with every constraint soft. One never learns, so that its chains stay as a person would follow them.
pub struct Solvers<'s, 'a> {
    pub prober: &'s mut SelectiveSolver<'a>,
    pub searcher: &'s mut SelectiveSolver<'a>,
    pub cores: &'s mut Cores,
}

/// Cores found in earlier steps, which still hold, with the conflicts that each took.
pub type Cores = FxHashMap<Hypothesis, (Vec<usize>, u64)>;

/// What is false in every solution, and not yet ruled out.
fn hypotheses(state: &State) -> Vec<Hypothesis> {
    let mut all = Vec::new();
    for x in (0..state.domains.len() as u32).map(VarId).filter(|&x| state.is_open(x)) {
        let possible = &state.possible[x.index()];
        let wrong = state.domains[x.index()].difference(possible);
        if possible.len() == 1 && wrong.len() > 1 {
            all.extend(possible.min().map(|value| Hypothesis::IsNot(x, value)));
        }
        if wrong.len() <= MOST_VALUES {
            all.extend(wrong.iter().map(|value| Hypothesis::Within(x, value, value)));
        } else {
            all.extend(wrong.ranges().iter().map(|&(low, high)| Hypothesis::Within(x, low, high)));
        }
    }
    all
}

/// The values that a hypothesis allows.
fn supposed(hypothesis: Hypothesis, state: &State) -> (VarId, IntSet) {
    match hypothesis {
        Hypothesis::Within(x, low, high) => (x, IntSet::range(low, high)),
        Hypothesis::IsNot(x, value) => (x, without(&state.domains[x.index()], value)),
        Hypothesis::Nothing | Hypothesis::Breaks(_) => unreachable!("a step is about a variable"),
    }
}

fn denying(hypotheses: &[Hypothesis], state: &State) -> Narrowings {
    let mut left = std::collections::BTreeMap::new();
    for (x, values) in hypotheses.iter().map(|&it| supposed(it, state)) {
        let domain = left.entry(x).or_insert_with(|| state.domains[x.index()].clone());
        *domain = domain.difference(&values);
    }
    left.into_iter().collect()
}

impl Solvers<'_, '_> {
    pub fn next_step(&mut self, state: &State, budget: &Budget) -> Decided<Step> {
        let all = hypotheses(state);
        for &hypothesis in &all {
            self.prober.prepare(hypothesis);
        }
        let chain = self.shortest_chain(&all, state)?;
        let (hypothesis, because, technique, involved) =
            if let Some((hypothesis, Chain { core, vars })) = chain {
                (
                    hypothesis,
                    self.minimize(core, hypothesis, state, budget)?,
                    Technique::Lookahead,
                    vars,
                )
            } else if let Some((hypothesis, core, conflicts)) =
                self.smallest_core(&all, state, budget)?
            {
                let mut involved: Vec<VarId> =
                    core.iter().flat_map(|&at| state.open_in(at)).collect();
                involved.sort_unstable();
                involved.dedup();
                (hypothesis, core, Technique::Search(conflicts), involved)
            } else {
                return plain_step(state, budget);
            };
        // The same reasons often rule out more nearby.
        let mut refuted = vec![hypothesis];
        self.prober.select(&because)?;
        let is_local = |x: VarId| {
            because.iter().any(|&at| state.scopes[at].1 <= 64 && state.scopes[at].0.contains(&x))
        };
        for &other in all.iter().filter(|&&it| is_local(supposed(it, state).0)) {
            if self.prober.probe(other)?.is_some_and(|it| it.vars.len() <= involved.len()) {
                refuted.push(other);
            }
        }
        Ok(Step { narrowed: denying(&refuted, state), because, technique, involved })
    }

    /// The supposition that fails by propagation through the fewest constraints, and then variables.
    fn shortest_chain(
        &mut self,
        all: &[Hypothesis],
        state: &State,
    ) -> Decided<Option<(Hypothesis, Chain)>> {
        let rank = |it: &(Hypothesis, Chain)| (it.1.core.len(), it.1.vars.len());
        let mut chains = Vec::new();
        self.prober.select(&(0..state.scopes.len()).collect::<Vec<_>>())?;
        for &hypothesis in all {
            chains.extend(self.prober.probe(hypothesis)?.map(|chain| (hypothesis, chain)));
        }
        chains.sort_by_key(rank);
        chains.truncate(PRUNED);
        for (hypothesis, chain) in &mut chains {
            for tried in chain.core.clone().into_iter().rev() {
                let Ok(at) = chain.core.binary_search(&tried) else { continue };
                self.prober.select(&[&chain.core[..at], &chain.core[at + 1..]].concat())?;
                *chain = self.prober.probe(*hypothesis)?.unwrap_or_else(|| chain.clone());
            }
            if chain.core.len() <= 2 {
                break;
            }
        }
        Ok(chains.into_iter().min_by_key(rank))
    }

    /// Of the suppositions that take the least search, the one with the smallest minimal core.
    fn smallest_core(
        &mut self,
        all: &[Hypothesis],
        state: &State,
        budget: &Budget,
    ) -> Decided<Option<(Hypothesis, Vec<usize>, u64)>> {
        let constraints = (0..state.scopes.len()).collect::<Vec<_>>();
        let (mut limit, mut spent) = (FIRST_CONFLICTS, 0);
        while !all.iter().any(|it| self.cores.contains_key(it)) {
            for &hypothesis in all {
                let before = self.searcher.conflicts();
                match self.searcher.solve(&constraints, hypothesis, limit)? {
                    Finding::Core(core) => {
                        self.cores
                            .insert(hypothesis, (core, spent + self.searcher.conflicts() - before));
                    }
                    Finding::Unknown if self.searcher.conflicts() - before < limit => {
                        return Ok(None);
                    }
                    _ => {}
                }
            }
            (limit, spent) = (4 * limit, spent + limit);
        }
        let mut found: Vec<_> =
            all.iter().filter_map(|it| Some((*it, self.cores.get(it)?.clone()))).collect();
        found.sort_by_key(|it| it.1.0.len());
        found.truncate(MINIMIZED);
        for (hypothesis, (core, conflicts)) in &mut found {
            *core = self.minimize(std::mem::take(core), *hypothesis, state, budget)?;
            self.cores.insert(*hypothesis, (core.clone(), *conflicts));
        }
        Ok(found
            .into_iter()
            .min_by_key(|it| it.1.0.len())
            .map(|(it, (core, conflicts))| (it, core, conflicts)))
    }

    /// Drops each constraint that the refutation can do without, the last written first.
    fn minimize(
        &mut self,
        mut core: Vec<usize>,
        hypothesis: Hypothesis,
        state: &State,
        budget: &Budget,
    ) -> Decided<Vec<usize>> {
        for tried in core.clone().into_iter().rev() {
            let Some(at) = core.binary_search(&tried).ok().filter(|_| core.len() > 1) else {
                continue;
            };
            let rest = [&core[..at], &core[at + 1..]].concat();
            match self.searcher.solve(&rest, hypothesis, MOST_CONFLICTS)? {
                Finding::Core(smaller) => core = smaller,
                Finding::Unknown if is_refuted(&rest, hypothesis, state, budget)? => core = rest,
                _ => {}
            }
        }
        Ok(core)
    }
}

fn is_refuted(
    constraints: &[usize],
    hypothesis: Hypothesis,
    state: &State,
    budget: &Budget,
) -> Decided<bool> {
    let (mut model, (x, values)) = (state.with_only(constraints)?, supposed(hypothesis, state));
    let variable = model.add(Node::Var(x))?;
    model.require(Node::Member(variable, values))?;
    Ok(Solver::new(budget).solve(model.model())?.is_none())
}

/// A step by the portfolio alone, where the numbers are too large for clause learning.
pub fn plain_step(state: &State, budget: &Budget) -> Decided<Step> {
    let (hypothesis, mut because) =
        (hypotheses(state)[0], (0..state.scopes.len()).collect::<Vec<_>>());
    for at in (0..because.len()).rev() {
        let rest = [&because[..at], &because[at + 1..]].concat();
        if is_refuted(&rest, hypothesis, state, budget)? {
            because = rest;
        }
    }
    let involved = vec![supposed(hypothesis, state).0];
    Ok(Step {
        narrowed: denying(&[hypothesis], state),
        because,
        technique: Technique::Search(1),
        involved,
    })
}
