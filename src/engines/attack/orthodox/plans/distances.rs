//! Lower bounds on the moves that a man needs to reach its place in a plan.
//!
//! Every man moves as on an empty board. A pawn captures only where an enemy can be in time.

use std::sync::{LazyLock, OnceLock};

use crate::engines::attack::orthodox::Orthodox;
use crate::engines::attack::orthodox::bits::{self, BACK_RANKS, Bits, Sq, pawn_moves, squares};
use crate::engines::attack::{Kind, Side};

pub const KINDS: usize = 6;
/// More than any problem has moves.
const NEVER: u8 = u8::MAX;
/// A pawn promotes in five moves, and a knight crosses the board in six.
const FARTHEST: usize = 11;
const PLACES: usize = KINDS * 64;

/// Squares for each kind of man.
pub type ByKind = [Bits; KINDS];

/// What a plan asks of one man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target(u16);

impl Target {
    pub const FREE: Self = Self(2 * PLACES as u16);
    pub const CAPTURED: Self = Self(Self::FREE.0 + 1);
    /// A power of two, so that an index needs no bounds check.
    const COUNT: usize = 1024;

    pub fn at(kind: Kind, square: Sq) -> Self {
        Self((kind.index() * 64 + square.index()) as u16)
    }

    /// One move away from this place, for the man that arrives with the last move.
    pub fn about_to_arrive(self) -> Self {
        Self(self.0 + PLACES as u16)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// From one place of one man.
#[derive(Clone)]
pub struct Distances {
    moves: [u8; Target::COUNT],
    within: [ByKind; FARTHEST + 1],
}

impl Distances {
    /// A pawn captures only on the squares of `prey`, and keeps to those of `files`.
    fn new(side: Side, kind: Kind, from: Sq, prey: Bits, files: Bits) -> Self {
        let (mut within, mut new) = ([[0; KINDS]; FARTHEST + 1], [0; KINDS]);
        new[kind.index()] = from.bit();
        within[0] = new;
        for moves in 1..=FARTHEST {
            let advanced = pawn_moves(new[Kind::PAWN.index()], side, prey) & files;
            for (index, kind) in (0..KINDS).zip((0..).map(Kind)) {
                let steps = squares(new[index]).map(|at| bits::attacks(kind, side, at, 0));
                let reached = match kind {
                    Kind::PAWN => advanced & !BACK_RANKS,
                    Kind::KING => steps.fold(0, |all, step| all | step),
                    _ => steps.fold(advanced & BACK_RANKS, |all, step| all | step),
                };
                new[index] = reached & !within[moves - 1][index];
                within[moves][index] = reached | within[moves - 1][index];
            }
        }
        let mut distances = Self { moves: [NEVER; _], within };
        distances.moves[Target::FREE.index()..].fill(0);
        let mut earlier = [0; KINDS];
        for (moves, reached) in (0_u8..).zip(within) {
            for kind in (0..KINDS as u8).map(Kind) {
                for to in squares(reached[kind.index()] & !earlier[kind.index()]) {
                    // A man that is there already has to leave first, which a pawn cannot undo.
                    let back = if kind == Kind::PAWN { NEVER } else { 1 };
                    let target = Target::at(kind, to);
                    distances.moves[target.index()] = moves;
                    distances.moves[target.about_to_arrive().index()] =
                        moves.checked_sub(1).unwrap_or(back);
                }
            }
            earlier = reached;
        }
        distances
    }

    /// Adds the ways that begin with castling, of whose move the king pays for. As castling may be
    /// the last move, it takes no move to be ready for it.
    fn allow_castling(&mut self, side: Side, kind: Kind, lands: Sq) {
        let (after, cost) = (Self::new(side, kind, lands, 0, 0), u8::from(kind == Kind::KING));
        for (own, other) in self.moves.iter_mut().zip(after.moves) {
            *own = other.saturating_add(cost).min(*own);
        }
        let target = Target::at(kind, lands);
        (self.moves[target.index()], self.moves[target.about_to_arrive().index()]) = (0, 0);
        for (moves, own) in self.within.iter_mut().enumerate() {
            own[kind.index()] |= after.within[moves.saturating_sub(cost.into())][kind.index()];
        }
    }

    #[inline]
    pub fn to(&self, target: Target) -> u8 {
        self.moves[target.index()]
    }

    #[inline]
    pub fn within(&self, moves: u8) -> &ByKind {
        &self.within[usize::from(moves).min(FARTHEST)]
    }
}

/// By target, and by one more than the moves that are left: where a piece of its kind may stand.
pub struct Approaches([[Bits; 8]; Target::COUNT]);

impl Approaches {
    pub fn get() -> &'static Self {
        static ALL: LazyLock<Box<Approaches>> = LazyLock::new(|| {
            let mut all = Box::new(Approaches([[0, !0, !0, !0, !0, !0, !0, !0]; _]));
            for kind in (1..KINDS as u8).map(Kind) {
                for to in squares(!0) {
                    let (target, mut near) = (Target::at(kind, to), to.bit());
                    for moves in 1..7 {
                        all.0[target.index()][moves] = near;
                        let steps = squares(near).map(|at| bits::attacks(kind, Side::White, at, 0));
                        near = if near == !0 { near } else { steps.fold(near, |all, it| all | it) };
                        all.0[target.about_to_arrive().index()][moves] = near;
                    }
                }
            }
            all
        });
        &ALL
    }

    /// `moves` is at least -1.
    #[inline]
    pub fn within(&self, target: Target, moves: i32) -> Bits {
        self.0[target.index()][((moves + 1) as usize).min(7)]
    }
}

/// The distances in one problem, worked out when first wanted.
pub struct Atlas {
    root: Orthodox,
    /// By the side that captures.
    prey: [Bits; 2],
    /// By side, kind and square.
    distances: Vec<OnceLock<Box<Distances>>>,
}

impl Atlas {
    /// `moves` are the most that White and Black make before the last move.
    pub fn new(root: &Orthodox, moves: [u8; 2]) -> Self {
        let unknown = || (0..2 * PLACES).map(|_| OnceLock::new()).collect();
        let loose = Self { root: *root, prey: [!0; 2], distances: unknown() };
        let prey = Side::BOTH.map(|side| {
            let enemies = squares(root.men(!side) & !root.kings());
            let reach = enemies.flat_map(|at| {
                loose.from(!side, root.kind_at(at), at).within(moves[!side as usize])
            });
            reach.fold(root.rights & !BACK_RANKS, |all, squares| all | squares)
        });
        Self { root: *root, prey, distances: unknown() }
    }

    pub fn prey(&self, side: Side) -> Bits {
        self.prey[side as usize]
    }

    #[inline]
    pub fn from(&self, side: Side, kind: Kind, from: Sq) -> &Distances {
        let index = side as usize * PLACES + Target::at(kind, from).index();
        self.distances[index].get_or_init(|| Box::new(self.measure(side, kind, from)))
    }

    #[cold]
    fn measure(&self, side: Side, kind: Kind, from: Sq) -> Distances {
        let root = &self.root;
        let captures = root.men(!side).count_ones() as usize - 1;
        let is_near = |to: &Sq| to.file().abs_diff(from.file()) <= captures;
        let files = squares(!0).filter(is_near).map(Sq::bit).sum();
        let mut distances = Distances::new(side, kind, from, self.prey(side), files);
        let king = Sq::first(root.men(side) & root.kings());
        for rook in squares(root.rights & root.men(side)) {
            let (king_lands, rook_lands) = bits::castled(king, rook);
            match kind {
                Kind::KING if from == king => distances.allow_castling(side, kind, king_lands),
                Kind::ROOK if from == rook => distances.allow_castling(side, kind, rook_lands),
                _ => {}
            }
        }
        distances
    }
}
