//! The loop that takes one step after another.

use super::lazy::LazySolver;
use super::lookahead::{Cores, Solvers, plain_step};
use super::single;
use super::state::{State, Step, Technique};
use crate::engines::csp::Model;
use crate::engines::csp::solver::Hypothesis;
use crate::model::{Budget, Decided, IntSet, VarId};

/// What is known of a constraint since its variables last changed.
#[derive(Clone)]
enum Status {
    Changed,
    Forces(Step),
    /// Its propagator finds nothing.
    Propagated,
    Exhausted,
}

struct Finder<'a> {
    state: State<'a>,
    budget: &'a Budget,
    prober: LazySolver<'a>,
    searcher: LazySolver<'a>,
    /// Whether the searcher has found the solution that each later search starts from.
    is_guided: bool,
    cores: Cores,
    statuses: Vec<Status>,
    /// The constraints on each variable.
    uses: Vec<Vec<usize>>,
}

/// The steps from the domains at the `start` to those that are `possible`, which are empty for hidden
/// variables. The model has a solution, and no objective. The path ends early once `goes_on` says so.
pub fn solving_path(
    model: Model,
    start: &[IntSet],
    possible: &[IntSet],
    mut goes_on: impl FnMut(&Step) -> bool,
    budget: &Budget,
) -> Decided<Vec<Step>> {
    let state = State::new(model, possible);
    let mut uses = vec![Vec::new(); start.len()];
    for (at, scope) in state.scopes.iter().enumerate() {
        scope.0.iter().for_each(|x| uses[x.index()].push(at));
    }
    let (prober, searcher, is_guided, cores) = Default::default();
    let statuses = vec![Status::Changed; state.scopes.len()];
    let mut finder = Finder { state, budget, prober, searcher, is_guided, cores, statuses, uses };
    (0..).map(VarId).zip(start).for_each(|(x, left)| finder.narrow(x, left));
    let (mut steps, mut memory) = (Vec::new(), budget.reserve(0)?);
    while (0..start.len() as u32).any(|x| finder.state.is_open(VarId(x))) {
        budget.check()?;
        let step = finder.single_step()?.map_or_else(|| finder.step_by_supposing(), Ok)?;
        for (x, left) in &step.narrowed {
            assert!(possible[x.index()].difference(left).is_empty(), "a step ruled out a solution");
            finder.narrow(*x, left);
        }
        memory.grow(256 + 8 * step.involved.len() + 64 * step.narrowed.len())?;
        let is_last = !goes_on(&step);
        steps.push(step);
        if is_last {
            break;
        }
    }
    Ok(steps)
}

impl Finder<'_> {
    fn narrow(&mut self, x: VarId, left: &IntSet) {
        let before = std::mem::replace(&mut self.state.domains[x.index()], left.clone());
        let lost = before.difference(left);
        self.prober.remove(x, &lost);
        self.searcher.remove(x, &lost);
        self.uses[x.index()].iter().for_each(|&at| self.statuses[at] = Status::Changed);
    }

    fn step_by_supposing(&mut self) -> Decided<Step> {
        let Self { state, budget, cores, .. } = self;
        let both = self.prober.get(state, budget)?.zip(self.searcher.get(state, budget)?);
        let Some((prober, searcher)) = both else { return plain_step(state, budget) };
        if !std::mem::replace(&mut self.is_guided, true) {
            let all: Vec<usize> = (0..state.scopes.len()).collect();
            searcher.solve(&all, Hypothesis::Nothing, u64::MAX)?;
        }
        Solvers { prober, searcher, cores }.next_step(state, budget)
    }

    /// The best step that takes one constraint.
    fn single_step(&mut self) -> Decided<Option<Step>> {
        let Self { state, statuses, prober, budget, .. } = self;
        for (at, status) in
            statuses.iter_mut().enumerate().filter(|it| matches!(it.1, Status::Changed))
        {
            *status = single::propagate(state, at, prober, budget)?
                .map_or(Status::Propagated, Status::Forces);
        }
        if !statuses.iter().any(|it| matches!(it, Status::Forces(_))) {
            for (at, status) in
                statuses.iter_mut().enumerate().filter(|it| matches!(it.1, Status::Propagated))
            {
                *status =
                    single::try_cases(state, at, budget)?.map_or(Status::Exhausted, Status::Forces);
            }
        }
        let steps = statuses
            .iter()
            .filter_map(|it| if let Status::Forces(step) = it { Some(step) } else { None });
        Ok(steps.min_by_key(|step| rank(step)).cloned())
    }
}

/// A glance comes before a scan and that before cases, a step that fills in a value before one that
/// does not, and a small constraint before a large one.
fn rank(step: &Step) -> impl Ord {
    let places = step.narrowed.iter().any(|it| it.1.len() == 1);

    (
        step.technique == Technique::Cases,
        step.technique == Technique::Scan,
        !places,
        step.involved.len(),
    )
}
