//! The general position as the searches see it.

use std::{iter, sync::Arc};

use super::attacks::trace;
use super::board::{Board, MailboxMove};
use super::rules::{Cell, Index};
use crate::engines::attack::search::{MOVE_SLOTS, Position, Result};
use crate::engines::attack::{Kind, Move};
use crate::model::Budget;

impl Position for Board {
    /// The rights, then each piece's index and cell, sorted.
    type Key = Box<[u32]>;
    type Move = MailboxMove;

    fn key(&self) -> Self::Key {
        let rights = self.en_passant.map_or(0, Index::get) << 16 | usize::from(self.castling.rooks);
        let pieces = self.piece_list.iter().map(|&index| index.get() << 8 | self.cell(index).get());
        let mut key: Self::Key = iter::once(rights).chain(pieces).map(|it| it as u32).collect();
        key[1..].sort_unstable();
        key
    }

    fn key_heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        size_of::<u32>() * (self.piece_list.len() + 1) + ALLOCATOR_OVERHEAD
    }

    fn heap_bytes(&self) -> usize {
        self.cells.len() + 2 * self.key_heap_bytes()
    }

    /// Threads that shared the rules would contend for their reference count at every move.
    fn for_another_thread(&self) -> Self {
        Self { rules: Arc::new((*self.rules).clone()), ..self.clone() }
    }

    /// One node of a large, crowded board can take a millisecond.
    fn check_budget(budget: &Budget) -> Result<()> {
        budget.check()
    }

    fn any_move(&self, mut found: impl FnMut(MailboxMove) -> bool) -> bool {
        let pins = self.pin_mask();
        self.piece_list(self.turn).iter().any(|&from| self.any_move_from(from, &pins, &mut found))
    }

    fn is_legal(&self, mv: MailboxMove) -> bool {
        self.cell(mv.from).piece().is_some_and(|piece| piece.side == self.turn)
            && self.any_move_from(mv.from, &self.pin_mask(), &mut |legal| legal == mv)
    }

    fn play(&self, mv: MailboxMove) -> Self {
        self.make_move(mv)
    }

    fn passed(&self) -> Self {
        self.with_turn(!self.turn)
    }

    fn in_check(&self) -> bool {
        self.is_in_check(self.turn)
    }

    fn mates_at_once(&self) -> bool {
        self.any_move(|mv| self.may_check(mv) && self.make_move(mv).is_checkmate())
    }

    fn gain(&self, mv: MailboxMove) -> i32 {
        let taken = self.cell(mv.to).piece().filter(|piece| piece.side != self.turn);
        taken.map_or(0, |piece| piece.kind.value()) + mv.promotion.map_or(0, Kind::value)
    }

    fn waiting_king_flights(&self) -> u32 {
        let waiting = !self.turn;
        let Some(king) = self.king_indexes(waiting).next() else { return 0 };
        let around = self.rules.ray_table(self.cell(king)).rays.iter().map(|ray| king + ray.leap);
        let is_open = |cell: Cell| cell == Cell::EMPTY || cell.is_capturable_by(waiting);
        let is_safe = |to| !self.is_attacked(to, self.turn, self.cells_without(king));
        around.filter(|&to| is_open(self.cell(to)) && is_safe(to)).count() as u32
    }

    fn mobility(&self) -> u32 {
        let (mut count, cell_at) = (0, |index| self.cell(index));
        for &from in self.piece_list(self.turn) {
            for ray in self.rules.ray_table(self.cell(from)).rays.iter().filter(|ray| ray.moves) {
                trace(ray, from, cell_at, |_, there| {
                    count += u32::from(there == Cell::EMPTY);
                    false
                });
            }
        }
        count
    }

    fn slot(mv: MailboxMove) -> usize {
        (mv.from.get() * 211 + mv.to.get()) % MOVE_SLOTS
    }

    fn describe(&self, mv: MailboxMove) -> Move {
        let [from, to] = [mv.from, mv.to].map(|index| self.rules.square(index));
        Move { from, to, promotion: mv.promotion }
    }
}

impl Board {
    /// False only for a move that certainly gives no check, which is then not worth making.
    fn may_check(&self, mv: MailboxMove) -> bool {
        let (moved, after) = (self.cell(mv.from), self.cells_after(mv));
        mv.promotion.is_some()
            || self.en_passant_victim(mv).is_some()
            || self.castles(mv)
            || self.king_indexes(!self.turn).any(|king| {
                !self.rules.rays_towards(moved, king - mv.to).is_empty()
                    || self.is_attacked(king, self.turn, after)
            })
    }
}
