//! Who attacks what.

use super::board::{Board, MailboxMove};
use super::rules::{Cell, Index, Ray};
use crate::engines::attack::{Kind, Side, Square};
use crate::model::geometry::Hop;

/// The cells as a function, so that a move can be tried without making it.
pub trait Cells: Fn(Index) -> Cell + Copy {}
impl<F: Fn(Index) -> Cell + Copy> Cells for F {}

/// Visits each index where the ray can end, with what stands there, until `found` says so.
#[inline]
pub fn trace(
    ray: &Ray,
    from: Index,
    cell_at: impl Fn(Index) -> Cell,
    mut found: impl FnMut(Index, Cell) -> bool,
) -> bool {
    let mut needs_hurdle = ray.hop != Hop::Never;
    let mut index = from;
    for _ in 0..ray.range {
        if ray.passed().iter().any(|&offset| cell_at(index + offset) != Cell::EMPTY) {
            break;
        }
        index = index + ray.leap;
        let cell = cell_at(index);
        if cell == Cell::WALL {
            break;
        }
        if needs_hurdle {
            needs_hurdle = cell == Cell::EMPTY;
        } else if found(index, cell) {
            return true;
        } else if cell != Cell::EMPTY || ray.hop == Hop::Grasshopper {
            break;
        }
    }
    false
}

impl Board {
    /// The squares that the piece attacks, its own side's pieces included.
    pub fn attacks(&self, square: Square) -> Vec<Square> {
        self.attacked_from(square, |index| self.cell(index))
    }

    /// The squares that the piece would attack with only the walls on the board.
    pub fn reach(&self, square: Square) -> Vec<Square> {
        let bare = |index| if self.cell(index) == Cell::WALL { Cell::WALL } else { Cell::EMPTY };
        self.attacked_from(square, bare)
    }

    /// Every square that a side attacks, some more than once.
    pub fn attacked_by(&self, side: Side) -> impl Iterator<Item = Square> {
        self.pieces(side).into_iter().flat_map(|(square, _)| self.attacks(square))
    }

    pub fn attackers(&self, square: Square, side: Side) -> Vec<Square> {
        let target = self.rules.index(square);
        let attacks = |&piece: &Index| self.attacks_index(piece, target, |index| self.cell(index));
        self.sorted_squares(self.piece_list(side).iter().copied().filter(attacks))
    }

    /// Each piece that attacks a king of this side, with that king.
    pub fn checks(&self, side: Side) -> Vec<(Square, Square)> {
        let on_king = |king| self.attackers(king, !side).into_iter().map(move |from| (from, king));
        self.kings(side).into_iter().flat_map(on_king).collect()
    }

    pub fn is_in_check(&self, side: Side) -> bool {
        self.king_indexes(side).any(|king| self.is_attacked(king, !side, |index| self.cell(index)))
    }

    /// Each piece, kings aside, whose removal would open an attack on its king, with the attacker.
    pub fn pins(&self, side: Side) -> Vec<(Square, Square)> {
        let mut pins = Vec::new();
        for king in self.king_indexes(side) {
            for &enemy in self.piece_list(!side) {
                let is_aimed = !self.rules.rays_towards(self.cell(enemy), king - enemy).is_empty();
                if !is_aimed || self.attacks_index(enemy, king, |index| self.cell(index)) {
                    continue;
                }
                for &piece in self.piece_list(side) {
                    let is_king = self.cell(piece).kind() == Kind::KING;
                    if !is_king && self.attacks_index(enemy, king, self.cells_without(piece)) {
                        pins.push((self.rules.square(piece), self.rules.square(enemy)));
                    }
                }
            }
        }
        pins.sort_unstable();
        pins.dedup();
        pins
    }

    /// Does a move that is neither castling nor en passant leave the mover's kings unattacked?
    pub(super) fn keeps_kings_safe(&self, mv: MailboxMove) -> bool {
        let after = self.cells_after(mv);
        self.king_indexes(self.turn).all(|king| {
            let king = if king == mv.from { mv.to } else { king };
            let mut enemies = self.piece_list(!self.turn).iter();
            !enemies.any(|&piece| piece != mv.to && self.attacks_index(piece, king, after))
        })
    }

    #[inline]
    pub(super) fn cells_without(&self, lifted: Index) -> impl Cells {
        move |index| if index == lifted { Cell::EMPTY } else { self.cell(index) }
    }

    /// The cells after a plain move, without making it.
    #[inline]
    pub(super) fn cells_after(&self, mv: MailboxMove) -> impl Cells {
        let moved = self.cell(mv.from);
        move |index| match index {
            _ if index == mv.from => Cell::EMPTY,
            _ if index == mv.to => moved,
            _ => self.cell(index),
        }
    }

    #[inline]
    pub(super) fn is_attacked(&self, target: Index, by: Side, cell_at: impl Cells) -> bool {
        self.piece_list(by).iter().any(|&piece| self.attacks_index(piece, target, cell_at))
    }

    #[inline]
    fn attacks_index(&self, from: Index, to: Index, cell_at: impl Cells) -> bool {
        let rays = self.rules.rays_towards(self.cell(from), to - from);
        rays.iter().any(|ray| trace(ray, from, cell_at, |index, _| index == to))
    }

    fn attacked_from(&self, square: Square, cell_at: impl Cells) -> Vec<Square> {
        let Some(piece) = self.piece_at(square) else { return Vec::new() };
        let (from, mut indexes) = (self.rules.index(square), Vec::new());
        for ray in self.rules.ray_table(Cell::holding(piece)).rays.iter().filter(|it| it.captures) {
            trace(ray, from, cell_at, |index, _| {
                indexes.push(index);
                false
            });
        }
        self.sorted_squares(indexes)
    }
}
