//! From a conflict to the clause at its first unique implication point, less the literals that the
//! others imply (Sörensson and Biere, 2009).

use super::sat::Sat;
use super::trail::{Literal, Reason, Trail};

/// How far back a literal's reasons are followed to show it redundant.
const MOST_DEPTH: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by it.
    Covered,
    Needed,
}

#[derive(Default)]
pub struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// A stack of the reasons being read.
    reasons: Vec<Literal>,
    levels: LevelSet,
}

#[derive(Default)]
struct LevelSet {
    stamps: Vec<u64>,
    stamp: u64,
}

impl LevelSet {
    /// Makes this the set of the literals' levels, and returns its size.
    fn gather(&mut self, literals: &[Literal], trail: &Trail) -> u32 {
        self.stamp += 1;
        self.stamps.resize(self.stamps.len().max(trail.levels.len() + 1), 0);
        let levels = literals.iter().map(|&literal| trail.level_of(literal) as usize);
        levels
            .map(|level| {
                u32::from(std::mem::replace(&mut self.stamps[level], self.stamp) != self.stamp)
            })
            .sum()
    }
}

impl Analysis {
    pub fn add_atom(&mut self) {
        self.marks.push(Mark::None);
    }

    fn mark(&mut self, atom: usize, mark: Mark) {
        self.marks[atom] = mark;
        self.marked.push(atom);
    }
}

impl Sat {
    pub(super) fn touch(&mut self, clause: u32) {
        self.clauses.touch(clause, |literals| self.analysis.levels.gather(literals, &self.trail));
    }

    /// Pushes the false literals that gave an atom its value.
    fn push_reason(&mut self, atom: usize) {
        let (origin, out) = (self.trail.origins[atom], &mut self.analysis.reasons);
        let before = out.len();
        match origin.reason {
            Reason::Decision => {}
            Reason::Binary(other) => out.push(other),
            Reason::Clause(clause) => out.extend_from_slice(&self.clauses.literals(clause)[1..]),
            Reason::Sum(id, step) => {
                self.sums.explain(id, Some(step), origin.position, &mut self.trail, out);
            }
            Reason::Listed(start, end) => {
                out.extend_from_slice(&self.trail.causes[start as usize..end as usize]);
            }
        }
        self.trail.work += 6 + (out.len() - before) as u64;
    }

    /// Replaces the conflict, which has a literal of the current level, with the clause to learn.
    /// Its first literal is the one to assert and its second the latest. Returns its glue.
    pub(super) fn analyze(&mut self) -> u32 {
        let mut clause = std::mem::take(&mut self.conflict);
        self.analysis.reasons.append(&mut clause);
        clause.push(Literal::FALSE);
        let (mut open, mut position) = (0, self.trail.literals.len());
        clause[0] = loop {
            while let Some(literal) = self.analysis.reasons.pop() {
                let level = self.trail.level_of(literal);
                if level > 0 && self.analysis.marks[literal.atom()] == Mark::None {
                    self.analysis.mark(literal.atom(), Mark::Covered);
                    self.activity.bump(literal.atom());
                    self.trail.work += 6;
                    if level == self.trail.level() { open += 1 } else { clause.push(literal) }
                }
            }
            position -= 1;
            while self.analysis.marks[self.trail.literals[position].atom()] == Mark::None {
                position -= 1;
            }
            let literal = self.trail.literals[position];
            open -= 1;
            if open == 0 {
                break !literal;
            }
            self.push_reason(literal.atom());
            if let Reason::Clause(reason) = self.trail.origins[literal.atom()].reason {
                self.touch(reason);
            }
        };
        self.analysis.levels.gather(&clause, &self.trail);
        let asserted = clause[0];
        clause
            .retain(|&literal| literal == asserted || !self.follows_from_clause(literal.atom(), 0));
        for atom in self.analysis.marked.drain(..) {
            self.analysis.marks[atom] = Mark::None;
        }
        if let Some(latest) = (1..clause.len()).max_by_key(|&at| self.trail.level_of(clause[at])) {
            clause.swap(1, latest);
        }
        let glue = self.analysis.levels.gather(&clause[1..], &self.trail);
        self.conflict = clause;
        glue.max(1)
    }

    fn follows_from_clause(&mut self, atom: usize, depth: u32) -> bool {
        let (origin, levels) = (self.trail.origins[atom], &self.analysis.levels);
        if origin.reason == Reason::Decision
            || depth > MOST_DEPTH
            || levels.stamps[origin.level as usize] != levels.stamp
        {
            return false;
        }
        let start = self.analysis.reasons.len();
        self.push_reason(atom);
        let follows = (start..self.analysis.reasons.len()).all(|at| {
            let cause = self.analysis.reasons[at];
            match self.analysis.marks[cause.atom()] {
                Mark::None if self.trail.level_of(cause) > 0 => {
                    let follows = self.follows_from_clause(cause.atom(), depth + 1);
                    self.analysis
                        .mark(cause.atom(), if follows { Mark::Covered } else { Mark::Needed });
                    follows
                }
                mark => mark != Mark::Needed,
            }
        });
        self.analysis.reasons.truncate(start);
        follows
    }
}
