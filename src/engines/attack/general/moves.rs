//! Legal moves on the general position.

use super::attacks::trace;
use super::rules::{Cell, Ray, Spot};
use super::{Board, Step};
use crate::engines::attack::{Kind, Move, Square};

/// The spots at which a move could expose a king. Only moves that touch one are tried out.
///
/// Spots share bits, which costs a needless trial now and then and nothing else.
#[derive(Clone, Copy)]
struct Risks {
    spots: [u64; 4],
    /// Arriving somewhere can matter, and not only leaving.
    on_empty_spots: bool,
}

impl Risks {
    const NOWHERE: Self = Self { spots: [0; 4], on_empty_spots: false };
    const EVERYWHERE: Self = Self { spots: [u64::MAX; 4], on_empty_spots: true };

    fn add(&mut self, spot: Spot) {
        self.spots[spot.index() / 64 % 4] |= 1 << (spot.index() % 64);
    }

    fn has(&self, spot: Spot) -> bool {
        self.spots[spot.index() / 64 % 4] >> (spot.index() % 64) & 1 == 1
    }
}

impl Board {
    /// Sorted by the square left, then by the square reached.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.any_step(|step| {
            moves.push(self.move_of(step));
            false
        });
        moves.sort_unstable();
        moves
    }

    /// Where the piece could go if its side were to move.
    pub fn destinations(&self, square: Square) -> Vec<Square> {
        let Some(piece) = self.piece_at(square) else { return Vec::new() };
        let board = self.with_turn(piece.side);
        let mut spots = Vec::new();
        board.any_step_from(self.rules.spot(square), &Risks::EVERYWHERE, &mut |step| {
            spots.push(step.to);
            false
        });
        self.sorted_squares(spots)
    }

    pub fn can_move(&self) -> bool {
        self.any_step(|_| true)
    }

    pub fn is_checkmate(&self) -> bool {
        self.is_in_check(self.turn) && !self.can_move()
    }

    /// Visits the legal moves until `found` says so.
    pub(super) fn any_step(&self, mut found: impl FnMut(Step) -> bool) -> bool {
        let risks = self.risks();
        self.men(self.turn).iter().any(|&from| self.any_step_from(from, &risks, &mut found))
    }

    pub(super) fn allows(&self, step: Step) -> bool {
        self.cell(step.from).piece().is_some_and(|piece| piece.side == self.turn)
            && self.any_step_from(step.from, &self.risks(), &mut |legal| legal == step)
    }

    fn risks(&self) -> Risks {
        let mut risks = Risks::NOWHERE;
        for king in self.king_spots(self.turn) {
            risks.add(king);
            for &enemy in self.men(!self.turn) {
                for ray in self.rules.rays_towards(self.cell(enemy), king - enemy) {
                    if trace(ray, enemy, |spot| self.cell(spot), |spot, _| spot == king) {
                        return Risks::EVERYWHERE;
                    }
                    self.add_risks(ray, enemy, king, &mut risks);
                }
            }
        }
        risks
    }

    fn add_risks(&self, ray: &Ray, enemy: Spot, king: Spot, risks: &mut Risks) {
        let leaps = std::iter::successors(Some(enemy), |&spot| Some(spot + ray.leap));
        let starts = leaps.take_while(|&spot| spot != king);
        if ray.is_plain() {
            let mut shields = starts.skip(1).filter(|&spot| self.cell(spot) != Cell::EMPTY);
            if let (Some(shield), None) = (shields.next(), shields.next()) {
                risks.add(shield);
            }
        } else {
            risks.on_empty_spots = true;
            for start in starts {
                risks.add(start);
                ray.passed().iter().for_each(|&offset| risks.add(start + offset));
            }
        }
    }

    #[inline]
    fn any_step_from(
        &self,
        from: Spot,
        risks: &Risks,
        found: &mut impl FnMut(Step) -> bool,
    ) -> bool {
        let moved = self.cell(from);
        if moved.kind() == Kind::PAWN {
            return self.any_pawn_step(from, risks, found);
        }
        let gait = self.rules.gait(moved);
        let leaves_risk = risks.has(from);
        if gait.is_simple && !leaves_risk && !risks.on_empty_spots {
            return self.any_simple_step(from, &gait.rays, found);
        }
        let mut reached = Vec::new();
        let found_on_ray = gait.rays.iter().any(|ray| {
            trace(
                ray,
                from,
                |spot| self.cell(spot),
                |to, there| {
                    let lands = match there {
                        Cell::EMPTY => ray.moves,
                        _ => ray.captures && there.is_prey_of(self.turn),
                    };
                    if !lands || gait.overlaps && reached.contains(&to) {
                        return false;
                    }
                    if gait.overlaps {
                        reached.push(to);
                    }
                    let step = Step { from, to, promotion: None };
                    (!(leaves_risk || risks.has(to)) || self.keeps_kings_safe(step)) && found(step)
                },
            )
        });
        found_on_ray || moved.kind() == Kind::KING && self.any_castling(from, found)
    }

    /// The common case, in which nothing need be asked of a step but what stands at its end.
    #[inline]
    fn any_simple_step(
        &self,
        from: Spot,
        rays: &[Ray],
        found: &mut impl FnMut(Step) -> bool,
    ) -> bool {
        for ray in rays {
            let mut to = from;
            for _ in 0..ray.range {
                to = to + ray.leap;
                let there = self.cell(to);
                let lands = (there == Cell::EMPTY) | there.is_prey_of(self.turn);
                if lands && found(Step { from, to, promotion: None }) {
                    return true;
                }
                if there != Cell::EMPTY {
                    break;
                }
            }
        }
        false
    }

    fn any_pawn_step(
        &self,
        from: Spot,
        risks: &Risks,
        found: &mut impl FnMut(Step) -> bool,
    ) -> bool {
        let forwards = self.rules.forwards(self.turn);
        let mut arrive = |to: Spot, is_passing: bool| {
            let step = Step { from, to, promotion: None };
            let is_legal = if is_passing {
                !self.after_step(step).is_in_check(self.turn)
            } else {
                !(risks.has(from) || risks.has(to)) || self.keeps_kings_safe(step)
            };
            if !is_legal || !self.rules.is_on_row(to, !self.turn, 0) {
                return is_legal && found(step);
            }
            self.rules.promotions.iter().any(|&kind| found(Step { promotion: Some(kind), ..step }))
        };
        let ahead = from + forwards;
        let is_empty = |spot| self.cell(spot) == Cell::EMPTY;
        if is_empty(ahead) {
            let may_double = self.rules.is_on_row(from, self.turn, 1) && is_empty(ahead + forwards);
            if arrive(ahead, false) || may_double && arrive(ahead + forwards, false) {
                return true;
            }
        }
        [ahead + -1, ahead + 1].into_iter().any(|to| {
            let is_passing = Some(to) == self.en_passant;
            (is_passing || self.cell(to).is_prey_of(self.turn)) && arrive(to, is_passing)
        })
    }

    fn any_castling(&self, king: Spot, found: &mut impl FnMut(Step) -> bool) -> bool {
        self.castling.rights().any(|(_, rook)| {
            let (way, gap) = if rook.col == 0 { (-1, 3) } else { (1, 2) };
            let step =
                |squares: i16| Step { from: king, to: king + way * squares, promotion: None };
            self.rules.spot(Square::new(rook.row, 4)) == king
                && (1..=gap).all(|squares| self.cell(king + way * squares) == Cell::EMPTY)
                && !self.is_in_check(self.turn)
                && self.keeps_kings_safe(step(1))
                && !self.after_step(step(2)).is_in_check(self.turn)
                && found(step(2))
        })
    }
}
