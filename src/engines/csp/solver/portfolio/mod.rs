//! Finds a few solutions, or the best: by one plain attempt, and then by several methods in turn.

mod exhauster;
mod findings;
mod restarter;
mod round;
mod school;
mod team;

use super::plan::Plan;
use super::problem::{Condition, Problem};
use super::strengthen::{Preserve, strengthen};
use crate::model::budget::{Budget, Undecided};
pub use findings::{Findings, Goal};
use restarter::Restarter;
use team::Team;

/// How many times over the first attempt may spend its effort, while it has few failures.
const FIRST_EXTENSIONS: u32 = 64;
const FEW_FAILURES: u64 = 400;

/// A problem, and the searches that have been built for it so far.
pub struct Portfolio {
    pub problem: Problem,
    plan: Plan,
    pub first_attempt: Restarter,
    first_effort: u64,
    /// Whether it will be asked again, under other assumptions.
    is_reused: bool,
    team: Option<Team>,
}

impl Portfolio {
    /// Every later goal must be like this one.
    pub fn new(
        problem: Problem,
        goal: Goal,
        is_reused: bool,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let plan = Plan::current();
        let first_attempt = Restarter::new(
            &problem,
            plan.first_tactic(),
            Findings::new(goal).is_distinct(),
            budget,
        )?;
        Ok(Self {
            first_effort: plan.first_effort(&problem),
            problem,
            plan,
            first_attempt,
            is_reused,
            team: None,
        })
    }

    /// The solutions that the goal asks for, or all there are.
    pub fn pursue(
        &mut self,
        goal: Goal,
        assumptions: &[Condition],
        budget: &Budget,
    ) -> Result<Vec<Vec<i64>>, Undecided> {
        let mut findings = Findings::new(goal);
        self.first_attempt.assume(assumptions);
        let failures = self.first_attempt.failures();
        // A search that meets few dead ends is getting somewhere, however slow its steps.
        for _ in 0..FIRST_EXTENSIONS {
            self.first_attempt.run(self.first_effort, &mut findings, &self.problem, budget)?;
            if findings.is_complete() || self.first_attempt.failures() - failures > FEW_FAILURES {
                break;
            }
        }
        if findings.is_complete() {
            return Ok(findings.solutions);
        }
        if self.team.is_none() {
            let preserve = if self.is_reused || findings.is_distinct() {
                Preserve::Solutions
            } else {
                Preserve::Optimum
            };
            let Some(strengthened) = strengthen(&self.problem, preserve, budget)? else {
                return Ok(Vec::new());
            };
            self.team = Some(Team::new(strengthened, self.plan, &findings, budget)?);
        }
        if let Some(team) = &mut self.team {
            team.pursue(&mut findings, assumptions, !self.is_reused, budget)?;
        }
        Ok(findings.solutions)
    }
}
