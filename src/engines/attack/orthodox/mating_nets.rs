//! Rules out the squares on which a king cannot be helpmated in the moves that are left.
//!
//! Every man is taken to move and attack on an empty board, and a pawn to capture at will. If even
//! then the king's field cannot be filled with guards and self-blocks in time, no play fills it.

use std::sync::{LazyLock, OnceLock};

use super::Orthodox;
use super::bits::{self, BACK_RANKS, Bits, Sq, squares};
use crate::engines::attack::{Kind, Side};

/// With more moves than this a net is nearly always possible, and slow to rule out.
const MOST_MOVES: usize = 6;
/// Castling does the work of three plain moves.
const CASTLING_SAVES: usize = 2;
const KINDS: usize = 6;

/// The part of a king's field that a man can attack after some moves.
#[derive(Clone, Copy)]
struct Post {
    moves: usize,
    guards: Bits,
}

/// For one man: where it can stand as each kind, within each number of moves.
struct Journeys {
    within: [[Bits; KINDS]; MOST_MOVES + 1],
    as_any_kind: [Bits; MOST_MOVES + 1],
    /// By the enemy king's square: the posts that no other beats in both speed and guards.
    posts: [OnceLock<Vec<Post>>; 64],
}

/// By side, kind and square.
static JOURNEYS: LazyLock<Vec<OnceLock<Box<Journeys>>>> =
    LazyLock::new(|| (0..2 * KINDS * 64).map(|_| OnceLock::new()).collect());

impl Journeys {
    fn of(side: Side, kind: Kind, from: Sq) -> &'static Self {
        let index = (side as usize * KINDS + kind.index()) * 64 + from.index();
        JOURNEYS[index].get_or_init(|| Box::new(Self::new(side, kind, from)))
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
        Self {
            within,
            as_any_kind: within.map(|kinds| kinds.into_iter().fold(0, |all, kind| all | kind)),
            posts: std::array::from_fn(|_| OnceLock::new()),
        }
    }

    /// The quickest first.
    fn posts(&self, side: Side, king: Sq) -> &[Post] {
        self.posts[king.index()].get_or_init(|| {
            let field = bits::king(king) | king.bit();
            let mut posts: Vec<Post> = Vec::new();
            let mut earlier = [0; KINDS];
            for (moves, &kinds) in self.within.iter().enumerate() {
                let mut found = Vec::new();
                for (kind, stands) in (0..).map(Kind).zip(kinds) {
                    let barred = if kind == Kind::KING { field } else { king.bit() };
                    let new = squares(stands & !earlier[kind.index()] & !barred);
                    let guards = new.map(|at| bits::attacks(kind, side, at, 0) & field);
                    found.extend(guards.filter(|&guards| guards != 0));
                }
                earlier = kinds;
                found.sort_by_key(|guards| guards.count_zeros());
                for guards in found {
                    if posts.iter().all(|post| guards & !post.guards != 0) {
                        posts.push(Post { moves, guards });
                    }
                }
            }
            posts
        })
    }
}

/// What the mated side can do about the flights of its king on one square.
struct Blocks<'a> {
    king: Bits,
    /// The squares that one of its other men can reach within each number of moves.
    within: &'a [Bits; MOST_MOVES + 1],
    moves: usize,
}

impl Blocks<'_> {
    fn can_fill(&self, unguarded: Bits) -> bool {
        if unguarded & (self.king | !self.within[self.moves]) != 0 {
            return false;
        }
        // A flight that takes n moves to block is missing from the first n sets.
        let missing = self.within[..self.moves].iter().map(|&reached| unguarded & !reached);
        missing.map(Bits::count_ones).sum::<u32>() as usize <= self.moves
    }

    /// Can these men, one post each, leave only flights that can be blocked?
    fn can_close(&self, unguarded: Bits, men: &[(&[Post], Bits)], moves: usize) -> bool {
        let Some((&(posts, at_best), others)) = men.split_first() else {
            return self.can_fill(unguarded);
        };
        if !self.can_fill(unguarded & !at_best) {
            return false;
        }
        let mut is_idle = true;
        for post in posts.iter().take_while(|post| post.moves <= moves) {
            if post.guards & unguarded != 0 {
                is_idle &= post.moves > 0;
                if self.can_close(unguarded & !post.guards, others, moves - post.moves) {
                    return true;
                }
            }
        }
        is_idle && self.can_close(unguarded, others, moves)
    }
}

impl Orthodox {
    /// The mating side makes the last of the plies.
    pub(super) fn squares_with_a_net(&self, candidates: Bits, plies: u32) -> Bits {
        let mating = if plies % 2 == 1 { *self } else { self.turned() };
        let moves_of = |men: Bits, moves: u32| {
            moves as usize + if self.rights & men == 0 { 0 } else { CASTLING_SAVES }
        };
        let mating_moves = moves_of(mating.ours, plies.div_ceil(2));
        let mated_moves = moves_of(mating.theirs, plies / 2);
        if mating_moves.max(mated_moves) > MOST_MOVES {
            return candidates;
        }
        let journeys = |side, from| Journeys::of(side, self.kind_at(from), from);
        let mut within = [0; MOST_MOVES + 1];
        for from in squares(mating.theirs ^ mating.their_king.bit()) {
            let reached = &journeys(!mating.turn, from).as_any_kind;
            within = std::array::from_fn(|moves| within[moves] | reached[moves]);
        }
        let walks = &journeys(!mating.turn, mating.their_king).as_any_kind;
        let mut men = Vec::with_capacity(16);
        let has_net = |&king: &Sq| {
            men.clear();
            let mut at_best = 0;
            for from in squares(mating.ours) {
                let posts = journeys(mating.turn, from).posts(mating.turn, king);
                let in_time = &posts[..posts.partition_point(|post| post.moves <= mating_moves)];
                if !in_time.is_empty() {
                    at_best = in_time.iter().fold(at_best, |all, post| all | post.guards);
                    men.push((in_time, at_best));
                }
            }
            men.reverse();
            let walk = walks.iter().take_while(|&walk| walk & king.bit() == 0).count();
            let blocks = Blocks { king: king.bit(), within: &within, moves: mated_moves - walk };
            blocks.can_close(bits::king(king) | king.bit(), &men, mating_moves)
        };
        squares(candidates & walks[mated_moves]).filter(has_net).map(Sq::bit).sum()
    }
}
