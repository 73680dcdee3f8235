//! What conflict analysis has seen: atoms, and decision levels.

use super::trail::{Literal, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    None,
    /// In the clause, or implied by it.
    Covered,
    Needed,
}

#[derive(Default)]
pub struct Seen {
    pub marks: Vec<Mark>,
    pub marked: Vec<usize>,
    /// A stack of the reasons being read.
    pub reasons: Vec<Literal>,
    pub levels: LevelSet,
}

#[derive(Default)]
pub struct LevelSet {
    pub stamps: Vec<u64>,
    pub stamp: u64,
}

impl LevelSet {
    /// Makes this the set of the literals' levels, and returns its size.
    pub fn gather(&mut self, literals: &[Literal], trail: &Trail) -> u32 {
        self.stamp += 1;
        self.stamps.resize(self.stamps.len().max(trail.levels.len() + 1), 0);
        let mut stamp =
            |level: u32| std::mem::replace(&mut self.stamps[level as usize], self.stamp);
        literals.iter().map(|&it| u32::from(stamp(trail.level_of(it)) != self.stamp)).sum()
    }
}

impl Seen {
    pub fn mark(&mut self, atom: usize, mark: Mark) {
        self.marks[atom] = mark;
        self.marked.push(atom);
    }
}
