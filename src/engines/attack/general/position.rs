//! The general position as the searches see it.

use std::sync::Arc;

use super::attacks::trace;
use super::rules::{Cell, Spot};
use super::{Board, Step};
use crate::engines::attack::search::{MOVE_SLOTS, Position};
use crate::engines::attack::{Kind, Move};

impl Position for Board {
    /// The rights, then each man's spot and cell, sorted.
    type Key = Box<[u32]>;
    type Move = Step;

    fn key(&self) -> Self::Key {
        let rights =
            self.en_passant.map_or(0, Spot::index) << 8 | usize::from(self.castling.bits());
        let men = self.men.iter().map(|&spot| spot.index() << 8 | self.cell(spot).index());
        let mut key: Self::Key =
            std::iter::once(rights).chain(men).map(|word| word as u32).collect();
        key[1..].sort_unstable();
        key
    }

    fn key_heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        size_of::<u32>() * (self.men.len() + 1) + ALLOCATOR_OVERHEAD
    }

    /// Threads that shared the rules would contend for their reference count at every move.
    fn for_another_thread(&self) -> Self {
        Self { rules: Arc::new((*self.rules).clone()), ..self.clone() }
    }

    fn any_move(&self, found: impl FnMut(Step) -> bool) -> bool {
        self.any_step(found)
    }

    fn is_legal(&self, step: Step) -> bool {
        self.allows(step)
    }

    fn play(&self, step: Step) -> Self {
        self.after_step(step)
    }

    fn passed(&self) -> Self {
        self.with_turn(!self.turn)
    }

    fn in_check(&self) -> bool {
        self.is_in_check(self.turn)
    }

    fn mates_at_once(&self) -> bool {
        self.any_step(|step| self.may_check(step) && self.after_step(step).is_checkmate())
    }

    fn gain(&self, step: Step) -> i32 {
        let taken = self.cell(step.to).piece().map(|piece| piece.kind);
        taken.map_or(0, Kind::worth) + step.promotion.map_or(0, Kind::worth)
    }

    fn waiting_king_flights(&self) -> u32 {
        let waiting = !self.turn;
        let Some(king) = self.king_spots(waiting).next() else { return 0 };
        let without_king = |spot| if spot == king { Cell::EMPTY } else { self.cell(spot) };
        let around = self.rules.gait(self.cell(king)).rays.iter().map(|ray| king + ray.leap);
        around
            .filter(|&to| self.cell(to) == Cell::EMPTY || self.cell(to).is_prey_of(waiting))
            .filter(|&to| !self.men(self.turn).iter().any(|&man| self.hits(man, to, without_king)))
            .count() as u32
    }

    fn mobility(&self) -> u32 {
        let mut count = 0;
        for &from in self.men(self.turn) {
            for ray in self.rules.gait(self.cell(from)).rays.iter().filter(|ray| ray.moves) {
                trace(
                    ray,
                    from,
                    |spot| self.cell(spot),
                    |_, there| {
                        count += u32::from(there == Cell::EMPTY);
                        false
                    },
                );
            }
        }
        count
    }

    fn slot(step: Step) -> usize {
        (step.from.index() * 211 + step.to.index()) % MOVE_SLOTS
    }

    fn describe(&self, step: Step) -> Move {
        self.move_of(step)
    }
}

impl Board {
    /// False only for a move that certainly gives no check, which is then not worth making.
    fn may_check(&self, step: Step) -> bool {
        let moved = self.cell(step.from);
        let after = |spot| match spot {
            _ if spot == step.from => Cell::EMPTY,
            _ if spot == step.to => moved,
            _ => self.cell(spot),
        };
        step.promotion.is_some()
            || self.taken_in_passing(step).is_some()
            || self.castling_rook(step).is_some()
            || self.king_spots(!self.turn).any(|king| {
                !self.rules.rays_towards(moved, king - step.to).is_empty()
                    || self.men(self.turn).iter().any(|&man| self.hits(man, king, after))
            })
    }
}
