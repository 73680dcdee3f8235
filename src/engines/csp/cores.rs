//! Conflicts in large models: an unsatisfiable core, made minimal by deletion with clause-set
//! refinement (Marques-Silva and Lynce, 2011).

use super::rotation::{Rotation, Status};
use super::solver::{Finding, Hypothesis, SelectiveSolver, Solver};
use super::{Model, conflict};
use crate::model::{Budget, Decided, TermId};

/// Up to this many constraints, each test can afford to compile them afresh.
const FEW_CONSTRAINTS: usize = 150;
/// The conflicts that a test may take at first. One that needs more waits until the core is smaller.
const FIRST_CONFLICTS: u64 = 100;
const MOST_CONFLICTS: u64 = 6400;
/// The work that goes into a core that nobody asked for outright: a second or two.
const CLASH_WORK: u64 = 400_000_000;

/// Some constraints that cannot hold together with those that are not in question.
pub struct Core {
    /// Ascending.
    pub positions: Vec<usize>,
    pub is_minimal: bool,
}

pub fn is_large(model: Model) -> bool {
    model.constraints.len() > FEW_CONSTRAINTS
}

/// For a model with no solution: clues that cannot hold together under all the other constraints,
/// as few as a limited effort finds.
pub fn clashing_clues(model: Model, clues: &[usize], budget: &Budget) -> Decided<Core> {
    let rules = others(model, clues);
    shrink(
        Model { constraints: &rules, ..model },
        model.constraints,
        clues.to_vec(),
        CLASH_WORK,
        budget,
    )
}

/// What [`conflict`] gives, for a model of any size. As few clues as can be are taken first.
pub fn conflict_of_clues(model: Model, clues: &[usize], budget: &Budget) -> Decided<Vec<usize>> {
    if !is_large(model) {
        return conflict(model, budget);
    }
    by_cores(model, clues, budget)
}

pub(super) fn by_cores(model: Model, clues: &[usize], budget: &Budget) -> Decided<Vec<usize>> {
    let (all, rules) = (model.constraints, others(model, clues));
    let mut found =
        shrink(Model { constraints: &rules, ..model }, all, clues.to_vec(), u64::MAX, budget)?
            .positions;
    let kept: Vec<TermId> = found.iter().map(|&at| all[at]).collect();
    let rules = (0..all.len()).filter(|at| clues.binary_search(at).is_err()).collect();
    found.extend(
        shrink(Model { constraints: &kept, ..model }, all, rules, u64::MAX, budget)?.positions,
    );
    found.sort_unstable();
    Ok(found)
}

/// The constraints that are not at these positions, which ascend.
pub(super) fn others(model: Model, positions: &[usize]) -> Vec<TermId> {
    let rest =
        model.constraints.iter().enumerate().filter(|it| positions.binary_search(&it.0).is_err());
    rest.map(|it| *it.1).collect()
}

/// A part of `core`, which are positions in `all`, that still fails together with the model.
fn shrink(
    hard: Model,
    all: &[TermId],
    mut core: Vec<usize>,
    mut work: u64,
    budget: &Budget,
) -> Decided<Core> {
    let (mut needed, mut conflicts) = (vec![false; all.len()], FIRST_CONFLICTS);
    while core.iter().any(|&at| !needed[at]) {
        if work == 0 || work < u64::MAX / 2 && conflicts > MOST_CONFLICTS {
            return Ok(Core { positions: core, is_minimal: false });
        }
        // What is needed is posted outright, so each round has a smaller and stronger model.
        let (kept, open): (Vec<usize>, Vec<usize>) = core.iter().partition(|&&at| needed[at]);
        let constraints: Vec<TermId> =
            kept.iter().map(|&at| all[at]).chain(hard.constraints.iter().copied()).collect();
        let (model, soft) = (
            Model { constraints: &constraints, ..hard },
            open.iter().map(|&at| all[at]).collect::<Vec<_>>(),
        );
        let solver = (conflicts <= MOST_CONFLICTS)
            .then(|| SelectiveSolver::new(model, &soft, false, budget));
        let (left, proved) = match solver.transpose()?.flatten() {
            Some(mut solver) => {
                solver.most_work = work;
                let whole = [&soft[..], &constraints].concat();
                let rotation = Rotation::new(Model { constraints: &whole, ..hard });
                let outcome = delete(&mut solver, rotation, soft.len(), conflicts, budget)?;
                work = work.saturating_sub(solver.work());
                outcome
            }
            None if work < u64::MAX / 2 => return Ok(Core { positions: core, is_minimal: false }),
            None => delete_plainly(model, &soft, budget).map(|left| (left.clone(), left))?,
        };
        conflicts *= if 2 * left.len() > open.len() { 4 } else { 1 };
        for at in proved {
            needed[open[at]] = true;
        }
        core = kept.into_iter().chain(left.iter().map(|&at| open[at])).collect();
        core.sort_unstable();
    }
    Ok(Core { positions: core, is_minimal: true })
}

/// The soft constraints that are left, and those of them that are shown to be needed. It stops once
/// most have gone. They are the first `count` constraints of the rotation's model.
fn delete(
    solver: &mut SelectiveSolver,
    mut rotation: Rotation,
    count: usize,
    conflicts: u64,
    budget: &Budget,
) -> Decided<(Vec<usize>, Vec<usize>)> {
    let mut core: Vec<usize> = (0..count).collect();
    for tried in (0..=count).rev() {
        if tried < count
            && (solver.work() > solver.most_work || count > 64 && 4 * core.len() < count)
        {
            break;
        }
        let is_open = |at: usize| rotation.status[at] == Status::Unknown;
        if tried < count && !is_open(tried) {
            continue;
        }
        // The first search leaves nothing out, and only finds a core.
        let rest: Vec<usize> = core.iter().copied().filter(|&at| at != tried).collect();
        match solver.solve(
            &rest,
            Hypothesis::Nothing,
            if tried < count { conflicts } else { 100 * conflicts },
        )? {
            Finding::Core(smaller) => {
                for at in core.into_iter().filter(|at| smaller.binary_search(at).is_err()) {
                    rotation.status[at] = Status::Dropped;
                }
                core = smaller;
            }
            Finding::Solution => rotation.note(tried, &solver.witness, budget)?,
            Finding::Unknown => {}
        }
    }
    let needed =
        core.iter().copied().filter(|&at| rotation.status[at] == Status::Necessary).collect();
    Ok((core, needed))
}

/// The same with the whole portfolio, and no limit.
fn delete_plainly(hard: Model, soft: &[TermId], budget: &Budget) -> Decided<Vec<usize>> {
    let (mut core, mut end, mut batch) = ((0..soft.len()).collect::<Vec<_>>(), soft.len(), 1);
    while end > 0 {
        let tried = end.saturating_sub(batch)..end;
        let rest = core.iter().filter(|at| !tried.contains(at)).map(|&at| soft[at]);
        let constraints: Vec<TermId> = hard.constraints.iter().copied().chain(rest).collect();
        if Solver::new(budget).solve(Model { constraints: &constraints, ..hard })?.is_none() {
            core.retain(|at| !tried.contains(at));
            (end, batch) = (tried.start, 2 * batch);
        } else {
            (end, batch) = (end - usize::from(batch == 1), batch.div_ceil(2));
        }
    }
    Ok(core)
}
