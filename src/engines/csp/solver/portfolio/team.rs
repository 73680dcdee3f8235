//! The methods for a problem that the first attempt did not settle, and each one's share of the work.

use super::super::plan::{Plan, SYMMETRY_EFFORT, Shares};
use super::super::problem::{Condition, Constraint, Problem};
use super::super::propagate::Strength;
use super::super::search::Tactic;
use super::super::strengthen::Strengthened;
use super::Findings;
use super::exhauster::Exhauster;
use super::restarter::Restarter;
use super::round::{Turn, play};
use super::school::School;
use crate::model::budget::{Budget, Undecided};

/// In units of effort: the longest round, and the shortest that is worth threads.
const LONGEST_ROUND: u64 = 40;
const THREADED_ROUND: u64 = 4;

/// The longest `all_different` that restarts can afford to match at every node.
const MOST_MATCHED: usize = 64;

pub struct Team {
    problem: Problem,
    plain: Problem,
    plan: Plan,
    restarter: Restarter,
    school: Option<School>,
}

impl Team {
    pub fn new(
        Strengthened { problem, plain, .. }: Strengthened,
        plan: Plan,
        findings: &Findings,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let is_long = |it: &Constraint| matches!(it, Constraint::AllDifferent(items) if items.len() > MOST_MATCHED);
        let strength = if problem.constraints.iter().any(is_long) {
            Strength::Medium
        } else {
            Strength::Matching
        };
        let tactic = plan.tactic.unwrap_or(Tactic { strength, ..Tactic::USUAL });
        let restarter = Restarter::new(&problem, tactic, findings.is_distinct(), budget)?;
        Ok(Self { school: School::new(&problem, plan, budget), problem, plain, plan, restarter })
    }

    fn shares(&self, spent: u64, exhauster: &Exhauster) -> Shares {
        let can_learn = self.school.is_some();
        let outlook = exhauster.remaining() / spent as f64;
        match self.plan.shares {
            Some(forced) if can_learn || forced.learning == 0 => forced,
            _ if !can_learn && outlook < 30.0 => Shares::new(10, 90),
            _ if !can_learn => Shares::new(50, 50),
            _ if outlook < 6.0 => Shares::new(3, 85),
            _ if outlook < 20.0 => Shares::new(6, 52),
            _ if outlook < 40.0 => Shares::new(6, 25),
            _ if spent < 50 * self.plan.effort => Shares::new(25, 10),
            _ => Shares::new(7, 5),
        }
    }

    /// Works until the findings are complete. Unless this `is_last`, it has to leave the searches
    /// in a state that does not depend on threads, and to keep every solution.
    pub fn pursue(
        &mut self,
        findings: &mut Findings,
        assumptions: &[Condition],
        is_last: bool,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        self.restarter.assume(assumptions);
        self.school.iter_mut().for_each(|school| school.assume(assumptions));
        let mut exhauster = Exhauster::new(&self.problem, self.plan, assumptions, findings);
        let unit = self.plan.unit();
        let (mut spent, mut next_tuning) =
            (0, if self.plan.shares.is_some() { 0 } else { 8 * unit });
        while !findings.is_complete() {
            if spent >= next_tuning {
                if is_last && !findings.is_distinct() {
                    exhauster.seek_symmetries(&self.plain, spent / 8 + SYMMETRY_EFFORT, budget)?;
                }
                exhauster.reconsider(2 * unit + spent / 16, findings, budget)?;
                next_tuning = 3 * spent.max(unit);
                continue;
            }
            let round = (spent / 4).clamp(unit, LONGEST_ROUND * unit);
            let shares = self.shares(spent, &exhauster);
            let [restarts, exhaustion, learning] =
                [shares.restarts, shares.exhaustion, shares.learning]
                    .map(|share| round * share / 100);
            let threads =
                if is_last && round >= THREADED_ROUND * unit { budget.threads() } else { 1 };
            let (problem, restarter) = (&self.problem, &mut self.restarter);
            let mut turns: Vec<Turn> = Vec::new();
            if let Some(school) = self.school.as_mut().filter(|_| learning > 0) {
                let spare_threads = if learning > exhaustion { threads - 1 } else { 0 };
                turns.extend(school.turns(learning, spare_threads, problem, budget)?);
            }
            turns.extend(exhauster.turns(exhaustion, budget)?);
            turns.push(Box::new(move |it| restarter.run(restarts, it, problem, budget)));
            play(turns, findings, problem, threads)?;
            findings.is_exhausted |= exhauster.is_finished();
            spent += round;
        }
        Ok(())
    }
}
