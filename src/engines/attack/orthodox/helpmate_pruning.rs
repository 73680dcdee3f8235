//! Helpmate pruning, after the idea of Popeye's intelligent mode: rules out the squares on which
//! a king cannot be mated in the moves that are left.
//!
//! Every man is taken to move and attack on an empty board, and a pawn to capture at will. If even
//! then the king's field cannot be filled with guards and self-blocks in time, no play fills it.

use std::sync::{LazyLock, OnceLock};

use super::Orthodox;
use super::bits::{self, BACK_RANKS, Bits, Sq, squares};
use crate::engines::attack::{Kind, Side};

/// With more moves than this a mate is nearly always possible, and slow to rule out.
const MOST_MOVES: usize = 6;
const KINDS: usize = 6;

/// The part of a king's field that a man can attack after some moves.
#[derive(Clone, Copy)]
struct Guard {
    moves: usize,
    covers: Bits,
}

/// For one man: where it can stand as each kind, within each number of moves.
struct Reachability {
    within: [[Bits; KINDS]; MOST_MOVES + 1],
    as_any_kind: [Bits; MOST_MOVES + 1],
    /// By the enemy king's square: the guards that no other beats in both speed and cover.
    guards: [OnceLock<Vec<Guard>>; 64],
}

/// By side, kind and square.
static REACHABILITY: LazyLock<Vec<OnceLock<Box<Reachability>>>> =
    LazyLock::new(|| (0..2 * KINDS * 64).map(|_| OnceLock::new()).collect());

impl Reachability {
    fn of(side: Side, kind: Kind, from: Sq) -> &'static Self {
        let index = (side as usize * KINDS + kind.index()) * 64 + from.index();
        REACHABILITY[index].get_or_init(|| Box::new(Self::new(side, kind, from)))
    }

    fn new(side: Side, kind: Kind, from: Sq) -> Self {
        let mut within = [[0; KINDS]; MOST_MOVES + 1];
        within[0][kind.index()] = from.bit();
        for moves in 1..=MOST_MOVES {
            let before = within[moves - 1];
            let pawns = before[Kind::PAWN.index()];
            let unmoved = pawns & bits::forwards(bits::home_rank(side), side);
            let advanced = bits::forwards(pawns | bits::forwards(unmoved, side), side)
                | bits::pawn_attacks(pawns, side);
            within[moves] = std::array::from_fn(|index| match Kind(index as u8) {
                Kind::PAWN => pawns | advanced & !BACK_RANKS,
                kind => {
                    let promoted = if kind == Kind::KING { 0 } else { advanced & BACK_RANKS };
                    let steps = squares(before[index]).map(|at| bits::attacks(kind, side, at, 0));
                    steps.fold(before[index] | promoted, |all, step| all | step)
                }
            });
        }
        let as_any_kind = within.map(|kinds| kinds.into_iter().fold(0, |all, kind| all | kind));
        Self { within, as_any_kind, guards: std::array::from_fn(|_| OnceLock::new()) }
    }

    /// The quickest first.
    fn guards(&self, side: Side, king: Sq) -> &[Guard] {
        self.guards[king.index()].get_or_init(|| {
            let field = bits::king(king) | king.bit();
            let mut guards: Vec<Guard> = Vec::new();
            let mut earlier = [0; KINDS];
            for (moves, &kinds) in self.within.iter().enumerate() {
                let mut found = Vec::new();
                for (kind, stands) in (0..).map(Kind).zip(kinds) {
                    let barred = if kind == Kind::KING { field } else { king.bit() };
                    let new = squares(stands & !earlier[kind.index()] & !barred);
                    let covers = new.map(|at| bits::attacks(kind, side, at, 0) & field);
                    found.extend(covers.filter(|&covers| covers != 0));
                }
                earlier = kinds;
                found.sort_by_key(|covers| covers.count_zeros());
                for covers in found {
                    if guards.iter().all(|guard| covers & !guard.covers != 0) {
                        guards.push(Guard { moves, covers });
                    }
                }
            }
            guards
        })
    }
}

/// What the mated side can do about the flights of its king on one square.
struct SelfBlocks<'a> {
    king: Bits,
    /// The squares that one of its other men can reach within each number of moves.
    within: &'a [Bits; MOST_MOVES + 1],
    moves: usize,
}

impl SelfBlocks<'_> {
    fn can_block(&self, unguarded: Bits) -> bool {
        if unguarded & (self.king | !self.within[self.moves]) != 0 {
            return false;
        }
        // A flight that takes n moves to block is missing from the first n sets.
        let missing = self.within[..self.moves].iter().map(|&reached| unguarded & !reached);
        missing.map(Bits::count_ones).sum::<u32>() as usize <= self.moves
    }

    /// Can these men, one guard each, leave only flights that can be blocked?
    fn can_guard(&self, unguarded: Bits, men: &[(&[Guard], Bits)], moves: usize) -> bool {
        let Some((&(guards, at_best), others)) = men.split_first() else {
            return self.can_block(unguarded);
        };
        if !self.can_block(unguarded & !at_best) {
            return false;
        }
        let mut may_stay_out = true;
        for guard in guards.iter().take_while(|guard| guard.moves <= moves) {
            if guard.covers & unguarded != 0 {
                may_stay_out &= guard.moves > 0;
                if self.can_guard(unguarded & !guard.covers, others, moves - guard.moves) {
                    return true;
                }
            }
        }
        may_stay_out && self.can_guard(unguarded, others, moves)
    }
}

impl Orthodox {
    /// The mating side makes the last of the plies.
    pub(super) fn possible_mating_squares(&self, candidates: Bits, plies: u32) -> Bits {
        let mating = if plies % 2 == 1 { *self } else { self.flipped() };
        // Castling does the work of a rook's move and of each step of the king.
        let moves_of = |men: Bits, king: Sq, moves: u32| {
            let steps = |rook| bits::castled(king, rook).0.index().abs_diff(king.index());
            moves as usize + squares(self.rights & men).map(steps).max().unwrap_or(0)
        };
        let mating_moves = moves_of(mating.ours, mating.our_king, plies.div_ceil(2));
        let mated_moves = moves_of(mating.theirs, mating.their_king, plies / 2);
        if mating_moves.max(mated_moves) > MOST_MOVES {
            return candidates;
        }
        let reachability = |side, from| Reachability::of(side, self.kind_at(from), from);
        let mut within = [0; MOST_MOVES + 1];
        for from in squares(mating.theirs ^ mating.their_king.bit()) {
            let reached = &reachability(!mating.turn, from).as_any_kind;
            within = std::array::from_fn(|moves| within[moves] | reached[moves]);
        }
        let walks = &reachability(!mating.turn, mating.their_king).as_any_kind;
        let mut men = Vec::with_capacity(16);
        let is_possible = |&king: &Sq| {
            men.clear();
            let mut at_best = 0;
            for from in squares(mating.ours) {
                let guards = reachability(mating.turn, from).guards(mating.turn, king);
                let in_time = &guards[..guards.partition_point(|it| it.moves <= mating_moves)];
                if !in_time.is_empty() {
                    at_best = in_time.iter().fold(at_best, |all, guard| all | guard.covers);
                    men.push((in_time, at_best));
                }
            }
            men.reverse();
            let moves = mated_moves - walks.iter().take_while(|&it| it & king.bit() == 0).count();
            let blocks = SelfBlocks { king: king.bit(), within: &within, moves };
            blocks.can_guard(bits::king(king) | king.bit(), &men, mating_moves)
        };
        squares(candidates & walks[mated_moves]).filter(is_possible).map(Sq::bit).sum()
    }
}
