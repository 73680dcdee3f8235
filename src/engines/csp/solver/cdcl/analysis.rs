//! First-UIP conflict analysis (Zhang and others, 2001), with recursive minimisation of the learned
//! clause (Sörensson and Biere, 2009).

use super::sat::Sat;
use super::seen::Mark;
use super::trail::{Literal, Reason};

/// How far back a literal's reasons are followed to show it redundant.
const MOST_DEPTH: u32 = 40;

impl Sat {
    pub(super) fn touch(&mut self, clause: u32) {
        self.clauses.touch(clause, |literals| self.seen.levels.gather(literals, &self.trail));
    }

    /// Pushes the false literals that gave an atom its value.
    fn push_reason(&mut self, atom: usize) {
        let out = &mut self.seen.reasons;
        let before = out.len();
        match self.trail.data[atom].reason {
            Reason::Decision => {}
            Reason::Binary(other) => out.push(other),
            Reason::Clause(clause) => out.extend_from_slice(&self.clauses.literals(clause)[1..]),
            Reason::Sum(id, step) => self.sums.explain(id, Some(step), &mut self.trail, out),
            Reason::Listed(start, end) => out.extend_from_slice(self.trail.listed(start, end)),
        }
        self.trail.work += 6 + (out.len() - before) as u64;
    }

    /// Replaces the conflict, which has a literal of the current level, with the clause to learn.
    /// Its first literal is the one to assert and its second the latest. Returns its LBD.
    pub(super) fn analyze(&mut self) -> u32 {
        let mut clause = std::mem::take(&mut self.conflict);
        self.seen.reasons.append(&mut clause);
        clause.push(Literal::FALSE);
        let (mut open, mut position) = (0, self.trail.literals.len());
        clause[0] = loop {
            while let Some(literal) = self.seen.reasons.pop() {
                let level = self.trail.level_of(literal);
                if level > 0 && self.seen.marks[literal.atom()] == Mark::None {
                    self.seen.mark(literal.atom(), Mark::Covered);
                    self.activity.bump(literal.atom());
                    self.trail.work += 6;
                    if level == self.trail.level() { open += 1 } else { clause.push(literal) }
                }
            }
            position -= 1;
            while self.seen.marks[self.trail.literals[position].atom()] == Mark::None {
                position -= 1;
            }
            let literal = self.trail.literals[position];
            open -= 1;
            if open == 0 {
                break !literal;
            }
            self.push_reason(literal.atom());
            if let Reason::Clause(reason) = self.trail.data[literal.atom()].reason {
                self.touch(reason);
            }
        };
        self.seen.levels.gather(&clause, &self.trail);
        let asserted = clause[0];
        clause.retain(|&it| it == asserted || !self.follows_from_clause(it.atom(), 0));
        self.seen.marked.drain(..).for_each(|atom| self.seen.marks[atom] = Mark::None);
        if let Some(latest) = (1..clause.len()).max_by_key(|&at| self.trail.level_of(clause[at])) {
            clause.swap(1, latest);
        }
        let lbd = self.seen.levels.gather(&clause[1..], &self.trail);
        self.conflict = clause;
        lbd.max(1)
    }

    fn follows_from_clause(&mut self, atom: usize, depth: u32) -> bool {
        let (origin, levels) = (self.trail.data[atom], &self.seen.levels);
        let is_in_clause = levels.stamps[origin.level as usize] == levels.stamp;
        if origin.reason == Reason::Decision || depth > MOST_DEPTH || !is_in_clause {
            return false;
        }
        let start = self.seen.reasons.len();
        self.push_reason(atom);
        let follows = (start..self.seen.reasons.len()).all(|at| {
            let cause = self.seen.reasons[at];
            match self.seen.marks[cause.atom()] {
                Mark::None if self.trail.level_of(cause) > 0 => {
                    let follows = self.follows_from_clause(cause.atom(), depth + 1);
                    let mark = if follows { Mark::Covered } else { Mark::Needed };
                    self.seen.mark(cause.atom(), mark);
                    follows
                }
                mark => mark != Mark::Needed,
            }
        });
        self.seen.reasons.truncate(start);
        follows
    }
}
