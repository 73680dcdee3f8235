//! What the threads of a search for a direct mate or a selfmate share.

use super::transposition::Entry;
use super::{Position, Table};
use crate::model::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The attacker mates.
    Mate,
    /// The defender is forced to mate.
    Selfmate,
}

pub struct MateSearch<'a, P: Position> {
    pub goal: Goal,
    pub table: &'a Table<P, Bounds>,
    pub budget: &'a Budget,
}

/// What is known of the number of moves that the attacker, who is to move, needs.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// This many are too few.
    pub disproved: u8,
    /// This many are enough.
    pub proved: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { disproved: 0, proved: u8::MAX }
    }
}

impl Entry for Bounds {
    fn merge(self, other: Self) -> Self {
        Self {
            disproved: self.disproved.max(other.disproved),
            proved: self.proved.min(other.proved),
        }
    }

    fn depth(self) -> u32 {
        self.disproved.into()
    }
}
