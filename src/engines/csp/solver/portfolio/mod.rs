//! The methods side by side, in rounds of counted work.
//!
//! In a round each method starts from the same findings, and theirs are merged in a fixed order
//! afterwards. So the answer is the same whether they run in turn or on threads of their own.

mod exhauster;
mod findings;
mod restarter;
mod student;

use super::learn::Learner;
use super::plan::{Method, Plan, SYMMETRY_EFFORT};
use super::problem::{Condition, Problem};
use super::propagate::Strength;
use super::search::Tactic;
use super::strengthen::{Preserve, Strengthened, strengthen};
use crate::ground::budget::{Budget, Undecided};
use exhauster::Exhauster;
pub use findings::{Findings, Goal};
use restarter::Restarter;
use student::Student;

/// The longest round, and the shortest that is worth threads, in units of [`Plan::effort`].
const LONGEST_ROUND: u64 = 40;
const THREADED_ROUND: u64 = 4;

/// How many times over the first attempt may spend its effort, while it has few failures.
const FIRST_EXTENSIONS: u32 = 64;
const FEW_FAILURES: u64 = 400;

/// A problem, and the searches that have been built for it so far.
pub struct Portfolio {
    pub problem: Problem,
    plan: Plan,
    first_attempt: Restarter,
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

/// The methods for a problem that the first attempt did not settle.
struct Team {
    problem: Problem,
    plain: Problem,
    plan: Plan,
    restarter: Restarter,
    student: Option<Student>,
    /// The work of building the student, if it can be built.
    tuition: Option<u64>,
}

/// One method's turn in a round.
type Turn<'a> = Box<dyn FnOnce(&mut Findings) -> Result<(), Undecided> + Send + 'a>;

impl Team {
    fn new(
        Strengthened { problem, plain, .. }: Strengthened,
        plan: Plan,
        findings: &Findings,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let tactic =
            plan.tactic.unwrap_or(Tactic { strength: Strength::Matching, ..Tactic::USUAL });
        let restarter = Restarter::new(&problem, tactic, findings.is_distinct(), budget)?;
        Ok(Self {
            tuition: Learner::size(&problem, budget),
            problem,
            plain,
            plan,
            restarter,
            student: None,
        })
    }

    /// The percentages of a round for restarts, exhaustion and learning.
    fn shares(&self, spent: u64, exhauster: &Exhauster) -> [u64; 3] {
        let can_learn = self.tuition.is_some();
        match self.plan.only {
            Some(Method::Restarts) => [100, 0, 0],
            Some(Method::Learning) if can_learn => [0, 0, 100],
            Some(_) => [0, 100, 0],
            None if exhauster.remaining() < 30.0 * spent as f64 => {
                if can_learn {
                    [3, 85, 12]
                } else {
                    [10, 90, 0]
                }
            }
            None if !can_learn => [50, 50, 0],
            None if spent < 100 * self.plan.effort => [30, 10, 60],
            None => [8, 7, 85],
        }
    }

    fn pursue(
        &mut self,
        findings: &mut Findings,
        assumptions: &[Condition],
        is_last: bool,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        self.restarter.assume(assumptions);
        self.student.iter_mut().for_each(|student| student.assume(assumptions));
        let mut exhauster = Exhauster::new(&self.problem, self.plan, assumptions, findings);
        let unit = self.plan.effort.max(100);
        let (mut spent, mut next_tuning) = (0, if self.plan.only.is_some() { 0 } else { 8 * unit });
        while !findings.is_complete() {
            if spent >= next_tuning {
                if is_last && !findings.is_distinct() {
                    exhauster.seek_symmetries(&self.plain, spent / 4 + SYMMETRY_EFFORT, budget)?;
                }
                exhauster.reconsider(2 * unit + spent / 16, findings, budget)?;
                next_tuning = 3 * spent.max(unit);
                continue;
            }
            let round = (spent / 4).clamp(unit, LONGEST_ROUND * unit);
            let [restarts, exhaustion, learning] =
                self.shares(spent, &exhauster).map(|share| round * share / 100);
            let problem = &self.problem;
            let is_affordable = self.tuition.is_some_and(|tuition| tuition <= 2 * (spent + round));
            if self.student.is_none() && learning > 0 && is_affordable {
                self.student = Some(Student::new(problem, assumptions, 0, budget)?);
            }
            let (restarter, exhauster) = (&mut self.restarter, &mut exhauster);
            let mut turns: Vec<Turn> = Vec::new();
            if let Some(student) = &mut self.student {
                turns.push(Box::new(move |it| student.run(learning, it, problem, budget)));
            }
            turns.push(Box::new(move |it| restarter.run(restarts, it, problem, budget)));
            turns.push(Box::new(move |it| exhauster.run(exhaustion, it, budget)));
            let is_threaded = is_last && round >= THREADED_ROUND * unit && budget.threads() > 1;
            play(turns, findings, problem, is_threaded)?;
            spent += round;
        }
        Ok(())
    }
}

/// Plays one round. Once the findings are complete, no later turn can change them.
fn play(
    turns: Vec<Turn>,
    findings: &mut Findings,
    problem: &Problem,
    is_threaded: bool,
) -> Result<(), Undecided> {
    let before = findings.clone();
    let take = |turn: Turn| {
        let mut own = before.clone();
        turn(&mut own).map(|()| own)
    };
    std::thread::scope(|scope| {
        let mut turns = turns.into_iter();
        let first = turns.next();
        let threads: Vec<_> = turns
            .by_ref()
            .take(if is_threaded { usize::MAX } else { 0 })
            .map(|turn| scope.spawn(|| take(turn)))
            .collect();
        let joined = threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        for own in first.into_iter().chain(turns).map(take).chain(joined) {
            findings.merge(own?, problem);
            if findings.is_complete() {
                break;
            }
        }
        Ok(())
    })
}
