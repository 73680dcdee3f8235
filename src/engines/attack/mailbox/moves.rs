//! Legal moves on the general position.

use super::attacks::trace;
use super::board::{Board, MailboxMove};
use super::rules::{Cell, Index, Ray};
use crate::engines::attack::search::Position;
use crate::engines::attack::{Castling, Kind, Move, Square};
use crate::model::Goal;

/// Is given moves until it says that it has found what it was looking for.
pub trait Visitor: FnMut(MailboxMove) -> bool {}
impl<F: FnMut(MailboxMove) -> bool> Visitor for F {}

/// The squares that a move must touch to expose a king: pinned pieces, and the lines of hoppers
/// and lame leapers. Only such moves are tested for legality.
///
/// Squares share bits, which costs a needless trial now and then and nothing else.
#[derive(Clone, Copy)]
pub struct PinMask {
    indexes: [u64; 4],
    /// Arriving somewhere can matter, and not only leaving.
    includes_empty: bool,
}

impl PinMask {
    const NOWHERE: Self = Self { indexes: [0; 4], includes_empty: false };
    const EVERYWHERE: Self = Self { indexes: [u64::MAX; 4], includes_empty: true };

    fn add(&mut self, index: Index) {
        self.indexes[index.get() / 64 % 4] |= 1 << (index.get() % 64);
    }

    fn has(&self, index: Index) -> bool {
        self.indexes[index.get() / 64 % 4] >> (index.get() % 64) & 1 == 1
    }
}

impl Board {
    /// Sorted by the square left, then by the square reached.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(|mv| moves.push(self.describe(mv)));
        moves.sort_unstable();
        moves
    }

    /// Where the piece could go if its side were to move.
    pub fn destinations(&self, square: Square) -> Vec<Square> {
        let Some(piece) = self.piece_at(square) else { return Vec::new() };
        let board = self.with_turn(piece.side);
        let mut indexes = Vec::new();
        board.any_move_from(self.rules.index(square), &PinMask::EVERYWHERE, &mut |mv| {
            indexes.push(self.rules.index(board.destination(self.describe(mv))));
            false
        });
        self.sorted_squares(indexes)
    }

    pub fn can_move(&self) -> bool {
        self.any_move(|_| true)
    }

    pub fn is_checkmate(&self) -> bool {
        self.is_mated()
    }

    /// Is the side to move mated, or stalemated?
    pub fn has_ended_in(&self, goal: Goal) -> bool {
        self.is_over(goal)
    }

    pub(super) fn pin_mask(&self) -> PinMask {
        let mut pins = PinMask::NOWHERE;
        for king in self.king_indexes(self.turn) {
            pins.add(king);
            for &enemy in self.piece_list(!self.turn) {
                for ray in self.rules.rays_towards(self.cell(enemy), king - enemy) {
                    if trace(ray, enemy, |index| self.cell(index), |index, _| index == king) {
                        return PinMask::EVERYWHERE;
                    }
                    self.add_pins(ray, enemy, king, &mut pins);
                }
            }
        }
        pins
    }

    fn add_pins(&self, ray: &Ray, enemy: Index, king: Index, pins: &mut PinMask) {
        let leaps = std::iter::successors(Some(enemy), |&index| Some(index + ray.leap));
        let starts = leaps.take_while(|&index| index != king);
        if ray.is_plain() {
            let mut blockers = starts.skip(1).filter(|&index| self.cell(index) != Cell::EMPTY);
            if let (Some(blocker), None) = (blockers.next(), blockers.next()) {
                pins.add(blocker);
            }
        } else {
            pins.includes_empty = true;
            for start in starts {
                pins.add(start);
                ray.passed().iter().for_each(|&offset| pins.add(start + offset));
            }
        }
    }

    #[inline]
    pub fn any_move_from(&self, from: Index, pins: &PinMask, found: &mut impl Visitor) -> bool {
        let moved = self.cell(from);
        if moved.kind() == Kind::PAWN {
            return self.any_pawn_move(from, pins, found);
        }
        let ray_table = self.rules.ray_table(moved);
        let is_pinned = pins.has(from);
        if ray_table.is_simple && !is_pinned && !pins.includes_empty {
            return self.any_simple_move(from, &ray_table.rays, found);
        }
        let (mut reached, cell_at) = (Vec::new(), |index| self.cell(index));
        let found_on_ray = ray_table.rays.iter().any(|ray| {
            trace(ray, from, cell_at, |to, there| {
                let lands = match there {
                    Cell::EMPTY => ray.moves,
                    _ => ray.captures && there.is_capturable_by(self.turn),
                };
                if !lands || ray_table.overlaps && reached.contains(&to) {
                    return false;
                }
                if ray_table.overlaps {
                    reached.push(to);
                }
                let mv = MailboxMove::new(from, to);
                (!(is_pinned || pins.has(to)) || self.keeps_kings_safe(mv)) && found(mv)
            })
        });
        found_on_ray || moved.kind() == Kind::KING && self.any_castling(from, found)
    }

    /// The common case, in which nothing need be asked of a move but what stands at its end.
    #[inline]
    fn any_simple_move(&self, from: Index, rays: &[Ray], found: &mut impl Visitor) -> bool {
        for ray in rays {
            let mut to = from;
            for _ in 0..ray.range {
                to = to + ray.leap;
                let there = self.cell(to);
                let lands = (there == Cell::EMPTY) | there.is_capturable_by(self.turn);
                if lands && found(MailboxMove::new(from, to)) {
                    return true;
                }
                if there != Cell::EMPTY {
                    break;
                }
            }
        }
        false
    }

    fn any_pawn_move(&self, from: Index, pins: &PinMask, found: &mut impl Visitor) -> bool {
        let forwards = self.rules.forwards(self.turn);
        let mut arrive = |to: Index, is_en_passant: bool| {
            let mv = MailboxMove::new(from, to);
            let is_legal = if is_en_passant {
                !self.make_move(mv).is_in_check(self.turn)
            } else {
                !(pins.has(from) || pins.has(to)) || self.keeps_kings_safe(mv)
            };
            if !is_legal || !self.rules.is_on_row(to, !self.turn, 0) {
                return is_legal && found(mv);
            }
            let promoted = |&kind| MailboxMove { promotion: Some(kind), ..mv };
            self.rules.promotions.iter().map(promoted).any(&mut *found)
        };
        let ahead = from + forwards;
        let is_empty = |index| self.cell(index) == Cell::EMPTY;
        if is_empty(ahead) {
            let may_double = self.rules.is_on_row(from, self.turn, 1) && is_empty(ahead + forwards);
            if arrive(ahead, false) || may_double && arrive(ahead + forwards, false) {
                return true;
            }
        }
        [ahead + -1, ahead + 1].into_iter().any(|to| {
            let en_passant = Some(to) == self.en_passant;
            (en_passant || self.cell(to).is_capturable_by(self.turn)) && arrive(to, en_passant)
        })
    }

    fn any_castling(&self, from: Index, found: &mut impl Visitor) -> bool {
        let mut rights = self.castling.rights().filter(|right| self.rules.index(right.1) == from);
        rights.any(|(_, king, rook)| {
            let [king_to, rook_to] = Castling::destinations(king, rook);
            let mv = |col| MailboxMove::new(from, self.rules.index(Square { col, ..king }));
            let cols = |one: Square, other: Square| one.col.min(other.col)..=one.col.max(other.col);
            let is_own = |col| col == king.col || col == rook.col;
            let is_free = |col| is_own(col) || self.cell(mv(col).to) == Cell::EMPTY;
            let mut crossed =
                cols(king, king_to).filter(|&col| col != king.col && col != king_to.col);
            cols(king, king_to).chain(cols(rook, rook_to)).all(is_free)
                && !self.is_in_check(self.turn)
                && crossed.all(|col| self.keeps_kings_safe(mv(col)))
                && !self.make_move(mv(rook.col)).is_in_check(self.turn)
                && found(mv(rook.col))
        })
    }
}
