//! The learning searches, which are told of each solution and pass their best clauses on.
//!
//! One starts, and a second joins it on a long problem, whatever the number of threads. Idle cores
//! beyond those get auditors, which only listen, and may only report that nothing is left to find.
//! That is true whenever it is found out, so no answer depends on them.

use super::super::learn::{Learner, Lesson};
use super::super::plan::Plan;
use super::super::problem::{Builder, Condition, Problem};
use super::super::search::Step;
use super::findings::{Findings, differences};
use super::round::Turn;
use crate::model::budget::{Budget, Undecided};

const STUDENTS: usize = 2;
/// After how many units of effort the second student starts.
const SECOND_TERM: u64 = 1000;

pub struct School {
    plan: Plan,
    /// The problem with its interchangeable values put in order, if it has any.
    ordered: Option<Problem>,
    /// The work of building one search.
    tuition: u64,
    spent: u64,
    assumptions: Vec<Condition>,
    /// The students, and then the auditors.
    members: Vec<Member>,
    /// Each shared clause, and who learned it.
    lessons: Vec<(usize, Lesson)>,
}

struct Member {
    learner: Learner,
    /// The solutions that it has been told not to find again.
    excluded: Vec<Vec<i64>>,
    bound: Option<i64>,
    lessons_read: usize,
}

impl School {
    /// `None` if the problem is too large to be written as clauses.
    pub fn new(problem: &Problem, plan: Plan, budget: &Budget) -> Option<Self> {
        let ordered = (!problem.interchanges.is_empty()).then(|| {
            let mut builder = Builder::new(problem.clone());
            problem.interchanges.iter().for_each(|each| builder.order_appearances(each));
            builder.problem
        });
        let tuition = Learner::size(ordered.as_ref().unwrap_or(problem), budget)?;
        Some(Self {
            plan,
            ordered,
            tuition,
            spent: 0,
            assumptions: Vec::new(),
            members: Vec::new(),
            lessons: Vec::new(),
        })
    }

    pub fn assume(&mut self, conditions: &[Condition]) {
        conditions.clone_into(&mut self.assumptions);
        self.members.iter_mut().for_each(|member| member.learner.assume(conditions));
    }

    /// Divides some work among the students, and gives each auditor as much as one of them.
    pub fn turns<'a>(
        &'a mut self,
        work: u64,
        spare_threads: usize,
        problem: &'a Problem,
        budget: &'a Budget,
    ) -> Result<Vec<Turn<'a>>, Undecided> {
        self.spent += work;
        let is_long = self.spent >= SECOND_TERM * self.plan.unit() + 20 * self.tuition;
        let wanted = if is_long {
            STUDENTS.max(1 + spare_threads)
        } else {
            usize::from(self.tuition <= 3 * self.spent)
        };
        let (seed, stated) = (self.members.len(), self.ordered.as_ref().unwrap_or(problem));
        if seed < wanted && (seed < STUDENTS || Learner::size(stated, budget).is_some()) {
            let mut learner = Learner::new(stated, seed as u64, budget)?;
            learner.assume(&self.assumptions);
            self.members.push(Member {
                learner,
                excluded: Vec::new(),
                bound: None,
                lessons_read: 0,
            });
        }
        let students = self.members.len().min(STUDENTS);
        for (place, member) in self.members.iter_mut().enumerate().filter(|_| is_long) {
            let lessons = member.learner.take_lessons().into_iter().filter(|_| place < STUDENTS);
            self.lessons.extend(lessons.map(|lesson| (place, lesson)));
        }
        let lessons = &self.lessons;
        let turn = |(place, member): (usize, &'a mut Member)| -> Turn<'a> {
            Box::new(move |findings| {
                let unread = &lessons[std::mem::replace(&mut member.lessons_read, lessons.len())..];
                unread.iter().filter(|it| it.0 != place).for_each(|it| member.learner.learn(&it.1));
                member.run(work / students as u64, place < STUDENTS, findings, problem, budget)
            })
        };
        Ok(self
            .members
            .iter_mut()
            .enumerate()
            .take(students.max(1 + spare_threads))
            .map(turn)
            .collect())
    }
}

impl Member {
    fn run(
        &mut self,
        work: u64,
        is_student: bool,
        findings: &mut Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let limit = self.learner.work() + work;
        while !findings.is_complete() {
            self.catch_up(findings, problem);
            match self.learner.advance(limit, budget)? {
                Step::Solution if is_student => {
                    findings.record(self.learner.solution(problem), problem);
                }
                Step::Exhausted => findings.is_exhausted = true,
                _ => break,
            }
        }
        Ok(())
    }

    fn catch_up(&mut self, findings: &Findings, problem: &Problem) {
        if let Some((var, most)) = findings.bound() {
            if self.bound.replace(most) != Some(most) {
                self.learner.require_any([Condition::AtMost(var, most)].into_iter());
                self.learner.follow(&findings.solutions[0]);
            }
            return;
        }
        for solution in &findings.solutions {
            if !self.excluded.contains(solution) {
                self.learner.require_any(differences(solution, problem));
                self.learner.follow(solution);
                self.excluded.push(solution.clone());
            }
        }
    }
}
