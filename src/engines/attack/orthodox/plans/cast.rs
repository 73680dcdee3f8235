//! The men of a problem by number, with the moves that each side has.

use super::distances::{Atlas, Distances, Target};
use super::sketch::{LOSER, WINNER};
use crate::engines::attack::Side;
use crate::engines::attack::orthodox::Orthodox;
use crate::engines::attack::orthodox::bits::{Bits, Sq, squares};
use crate::engines::attack::search::Schedule;
use crate::model::Goal;

pub const MOST_MEN: usize = 32;

/// A target for each man.
pub type Plan = [Target; MOST_MEN];

pub struct Cast {
    pub winner: Side,
    pub goal: Goal,
    /// By role. A mating move is planned apart, and a stalemating move counts as any other.
    pub moves: [u8; 2],
    /// By role: a bit for each of its men.
    pub roles: [Bits; 2],
    pub kings: [usize; 2],
    pub starts: Vec<Sq>,
    pub atlas: Atlas,
    from_starts: Vec<Distances>,
}

impl Cast {
    /// `None` with too many men, or with the castling of Chess960, which can discover a check.
    pub fn new(root: &Orthodox, schedule: Schedule) -> Option<Self> {
        let winner = if schedule.winner_starts() { root.turn } else { !root.turn };
        let starts: Vec<_> = squares(root.men(winner)).chain(squares(root.men(!winner))).collect();
        if starts.len() > MOST_MEN || !root.has_orthodox_castling() {
            return None;
        }
        let mut moves = schedule.moves_of_sides();
        let atlas = Atlas::new(root, Side::BOTH.map(|side| moves[usize::from(side != winner)]));
        moves[WINNER] += u8::from(schedule.goal == Goal::Stalemate);
        let winners = (1 << root.men(winner).count_ones()) - 1;
        let mut roles = [winners; 2];
        roles[LOSER] ^= (1 << starts.len()) - 1;
        let king = |side| starts.iter().position(|at| at.bit() == root.men(side) & root.kings());
        let kings = [king(winner)?, king(!winner)?];
        let from_start = |&at: &Sq| {
            let side = if root.men(winner) & at.bit() == 0 { !winner } else { winner };
            atlas.from(side, root.kind_at(at), at).clone()
        };
        let from_starts = starts.iter().map(from_start).collect();
        Some(Self { winner, goal: schedule.goal, moves, roles, kings, starts, atlas, from_starts })
    }

    #[inline]
    pub fn role(&self, man: usize) -> usize {
        (self.roles[LOSER] >> man & 1) as usize
    }

    /// From the man's place in the diagram.
    #[inline]
    pub fn distances(&self, man: usize) -> &Distances {
        &self.from_starts[man]
    }
}
