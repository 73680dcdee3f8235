//! Who attacks what.

use super::rules::{Cell, Ray, Spot};
use super::{Board, Step};
use crate::engines::attack::{Kind, Side, Square};
use crate::model::geometry::Hop;

/// Visits each spot where the ray can end, with what stands there, until `found` says so.
///
/// The cells come from a function, so that a move can be tried without making it.
#[inline]
pub fn trace(
    ray: &Ray,
    from: Spot,
    cell_at: impl Fn(Spot) -> Cell,
    mut found: impl FnMut(Spot, Cell) -> bool,
) -> bool {
    let mut needs_hurdle = ray.hop != Hop::Never;
    let mut spot = from;
    for _ in 0..ray.range {
        if ray.passed().iter().any(|&offset| cell_at(spot + offset) != Cell::EMPTY) {
            break;
        }
        spot = spot + ray.leap;
        let cell = cell_at(spot);
        if cell == Cell::WALL {
            break;
        }
        if needs_hurdle {
            needs_hurdle = cell == Cell::EMPTY;
        } else if found(spot, cell) {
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
        self.attacked_from(square, |spot| self.cell(spot))
    }

    /// The squares that the piece would attack with only the walls on the board.
    pub fn reach(&self, square: Square) -> Vec<Square> {
        let bare = |spot| if self.cell(spot) == Cell::WALL { Cell::WALL } else { Cell::EMPTY };
        self.attacked_from(square, bare)
    }

    pub fn attackers(&self, square: Square, side: Side) -> Vec<Square> {
        let target = self.rules.spot(square);
        let men = self.men(side).iter().copied();
        self.sorted_squares(men.filter(|&man| self.hits(man, target, |spot| self.cell(spot))))
    }

    /// Each piece that attacks a king of this side, with that king.
    pub fn checks(&self, side: Side) -> Vec<(Square, Square)> {
        let on_king = |king| self.attackers(king, !side).into_iter().map(move |from| (from, king));
        self.kings(side).into_iter().flat_map(on_king).collect()
    }

    pub fn is_in_check(&self, side: Side) -> bool {
        self.king_spots(side).any(|king| {
            self.men(!side).iter().any(|&man| self.hits(man, king, |spot| self.cell(spot)))
        })
    }

    /// Each piece, kings aside, whose going would open an attack on its king, with the attacker.
    pub fn pins(&self, side: Side) -> Vec<(Square, Square)> {
        let mut pins = Vec::new();
        for king in self.king_spots(side) {
            for &enemy in self.men(!side) {
                if self.rules.rays_towards(self.cell(enemy), king - enemy).is_empty()
                    || self.hits(enemy, king, |spot| self.cell(spot))
                {
                    continue;
                }
                for &man in self.men(side) {
                    let without = |spot| if spot == man { Cell::EMPTY } else { self.cell(spot) };
                    if self.cell(man).kind() != Kind::KING && self.hits(enemy, king, without) {
                        pins.push((self.rules.square(man), self.rules.square(enemy)));
                    }
                }
            }
        }
        pins.sort_unstable();
        pins.dedup();
        pins
    }

    /// Does a move that is neither castling nor en passant leave the mover's kings unattacked?
    pub(super) fn keeps_kings_safe(&self, step: Step) -> bool {
        let moved = self.cell(step.from);
        let after = |spot| match spot {
            _ if spot == step.from => Cell::EMPTY,
            _ if spot == step.to => moved,
            _ => self.cell(spot),
        };
        self.king_spots(self.turn).all(|king| {
            let king = if king == step.from { step.to } else { king };
            !self.men(!self.turn).iter().any(|&man| man != step.to && self.hits(man, king, after))
        })
    }

    #[inline]
    pub(super) fn hits(&self, from: Spot, to: Spot, cell_at: impl Fn(Spot) -> Cell + Copy) -> bool {
        let rays = self.rules.rays_towards(self.cell(from), to - from);
        rays.iter().any(|ray| trace(ray, from, cell_at, |spot, _| spot == to))
    }

    fn attacked_from(&self, square: Square, cell_at: impl Fn(Spot) -> Cell + Copy) -> Vec<Square> {
        let from = self.rules.spot(square);
        let mut spots = Vec::new();
        if self.piece_at(square).is_some() {
            for ray in self.rules.gait(self.cell(from)).rays.iter().filter(|ray| ray.captures) {
                trace(ray, from, cell_at, |spot, _| {
                    spots.push(spot);
                    false
                });
            }
        }
        self.sorted_squares(spots)
    }
}
