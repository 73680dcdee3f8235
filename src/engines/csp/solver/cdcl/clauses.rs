//! The clause database, and unit propagation by two watched literals (Moskewicz and others, 2001).

use super::trail::{Literal, Reason, Trail};

/// A clause is its length, its literal block distance (LBD), its last use, and then its literals.
const HEADER: usize = 3;
/// Learned clauses of at most this LBD are kept for good (Audemard and Simon, 2009).
const CORE_LBD: u32 = 2;
/// Those of at most this LBD are kept as long as they are used.
const TIER2_LBD: u32 = 6;

/// A learned clause that is worth passing on, and its LBD.
pub struct SharedClause(pub Vec<Literal>, pub u32);

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. If it is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

#[derive(Default)]
pub struct Clauses {
    arena: Vec<Literal>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// For each literal, those that it implies by clauses of two.
    implications: Vec<Vec<Literal>>,
    /// How many times the learned clauses have been reduced.
    age: u32,
}

impl Clauses {
    pub fn add_atom(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.implications.extend([Vec::new(), Vec::new()]);
    }

    pub fn words(&self) -> usize {
        self.arena.len()
    }

    /// Adds a clause, watched at its first two literals, and returns it as a reason for its first.
    /// The LBD of a given clause is 0.
    pub fn add(&mut self, literals: &[Literal], lbd: u32) -> Reason {
        if let [a, b] = *literals {
            self.implications[(!a).index()].push(b);
            self.implications[(!b).index()].push(a);
            return Reason::Binary(b);
        }
        let clause = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, lbd, self.age].map(Literal));
        self.arena.extend(literals);
        for (own, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[own.index()].push(Watch { blocker, clause });
        }
        Reason::Clause(clause)
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize].index()]
    }

    /// Notes that a clause took part in a conflict, and has perhaps come to have less LBD.
    pub fn touch(&mut self, clause: u32, lbd_of: impl FnOnce(&[Literal]) -> u32) {
        let lbd = self.arena[clause as usize + 1].0;
        if lbd > CORE_LBD {
            self.arena[clause as usize + 1].0 = lbd.min(lbd_of(self.literals(clause)));
            self.arena[clause as usize + 2].0 = self.age;
        }
    }

    /// Follows a true literal through the clauses of two. A conflict is the one that is false.
    #[inline]
    pub fn imply(&self, literal: Literal, trail: &mut Trail) -> Result<(), Literal> {
        let implications = &self.implications[literal.index()];
        trail.work += 6 + implications.len() as u64 / 2;
        for &implied in implications {
            match trail.truth(implied) {
                None => trail.assign(implied, Reason::Binary(!literal)),
                Some(false) => return Err(implied),
                Some(true) => {}
            }
        }
        Ok(())
    }

    /// Visits the longer clauses that watch a false literal. A conflict is a clause.
    #[inline]
    pub fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), u32> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut kept, mut next, mut outcome) = (0, 0, Ok(()));
        trail.work += watches.len() as u64;
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            let start = watch.clause as usize;
            let length = self.arena[start].index();
            let literals = &mut self.arena[start + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watches[kept - 1].blocker = other;
            trail.work += 4 + length as u64 / 16;
            if trail.is_true(other) {
                continue;
            }
            (literals[0], literals[1]) = (other, falsified);
            if let Some(found) = literals[2..].iter().position(|&it| !trail.is_false(it)) {
                literals.swap(1, found + 2);
                self.watches[literals[1].index()].push(Watch { blocker: other, ..watch });
                kept -= 1;
            } else if trail.is_false(other) {
                outcome = Err(watch.clause);
                break;
            } else {
                trail.assign(other, Reason::Clause(watch.clause));
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// At a fixed point of level 0, drops what that decides and the less useful learned clauses.
    pub fn reduce(&mut self, trail: &mut Trail) {
        let old = std::mem::take(&mut self.arena);
        trail.work += old.len() as u64;
        let next = |&start: &usize| Some(start + HEADER + old.get(start)?.index());
        let starts = std::iter::successors(Some(0), next).take_while(|&start| start < old.len());
        let rank = |start: usize| {
            let (length, lbd, idle) = (old[start].0, old[start + 1].0, self.age - old[start + 2].0);
            let is_kept = lbd <= CORE_LBD || lbd <= TIER2_LBD && idle <= 1;
            (!is_kept).then_some((idle.min(1), lbd, length))
        };
        let mut ranks: Vec<_> = starts.clone().filter_map(rank).collect();
        ranks.sort_unstable();
        let cutoff = ranks.get(ranks.len() * 2 / 5).copied();
        let is_kept = |&start: &usize| rank(start).is_none() || rank(start) < cutoff;
        let (starts, mut open): (Vec<_>, _) = (starts.filter(is_kept).collect(), Vec::new());
        self.watches.iter_mut().for_each(Vec::clear);
        for start in starts {
            let literals = &old[start + HEADER..][..old[start].index()];
            if literals.iter().all(|&literal| !trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| !trail.is_false(literal)));
                if let Reason::Clause(clause) = self.add(&open, old[start + 1].0) {
                    self.arena[clause as usize + 2] = old[start + 2];
                }
            }
        }
        self.age += 1;
    }
}
