//! Which move to try first. Nothing here can change an answer.
//!
//! Most of a search shows that attacks fail, and one defence is enough for each. So the best
//! defence is not the strongest, but one that holds and leaves the attacker the least to try.

use super::duel::{Bounds, Duel};
use super::{MOVE_SLOTS, Position};
use crate::model::budget::{Budget, Undecided};

/// What counts for a defence. The weights were fitted to the node counts of mates in 5 and 6.
const PER_PAWN_WON: i32 = 12;
const PER_FLIGHT: i32 = 5;
const PER_HALVING_OF_REPLIES: i32 = 192;
/// For each later move of the attacker.
const PER_HALVING_OF_MOBILITY: i32 = 77;
const HOLDS_ONE_MOVE_SHORT: i32 = 60;
const PROVED: i32 = 1 << 20;
const NOT_WEIGHED: i32 = -PROVED / 2;

/// An attack that threatens mate ranks as if it left this many fewer replies.
const REPLIES_FOR_A_THREAT: i32 = 10;

/// A move with its promise: the higher, the sooner it is tried.
pub type Ranked<P> = (i32, <P as Position>::Move);

/// The defences that have lately held.
pub struct Hunches<P: Position> {
    /// By attack.
    answers: Vec<Option<P::Move>>,
    /// By the moves that the attacker had left.
    latest: [Option<P::Move>; 1 << u8::BITS],
}

impl<P: Position> Hunches<P> {
    pub fn new() -> Self {
        Self { answers: vec![None; MOVE_SLOTS], latest: [None; _] }
    }

    #[inline]
    pub fn against(&self, attack: P::Move, moves: u8) -> [Option<P::Move>; 2] {
        let (latest, answer) = (self.latest[usize::from(moves)], self.answers[P::slot(attack)]);
        [latest, answer.filter(|_| answer != latest)]
    }

    #[inline]
    pub fn remember(&mut self, attack: P::Move, defence: P::Move, moves: u8) {
        self.answers[P::slot(attack)] = Some(defence);
        self.latest[usize::from(moves)] = Some(defence);
    }
}

/// Appends the attacker's moves, the most forcing first.
pub fn rank_attacks<P: Position>(
    at: &P,
    ranked: &mut Vec<Ranked<P>>,
    budget: &Budget,
) -> Result<(), Undecided> {
    let start = ranked.len();
    at.any_move(|attack| {
        let next = at.play(attack);
        let threatens = !next.in_check() && next.passed().mates_at_once();
        let promise = REPLIES_FOR_A_THREAT * i32::from(threatens) - next.count_moves() as i32;
        ranked.push((promise, attack));
        budget.check().is_err()
    });
    ranked[start..].sort_by_key(|&(promise, _)| -promise);
    budget.check()
}

/// Appends the defender's moves, unsorted. The longer the search to come, the closer the look.
pub fn rank_defences<P: Position>(
    duel: &Duel<P>,
    at: &P,
    moves: u8,
    hunches: [Option<P::Move>; 2],
    ranked: &mut Vec<Ranked<P>>,
) -> Result<(), Undecided> {
    if moves <= 1 {
        at.each_move(|defence| ranked.push((at.gain(defence), defence)));
        return Ok(());
    }
    at.any_move(|defence| {
        let (gain, next) = (at.gain(defence), at.play(defence));
        let checks = next.in_check();
        let is_worth_weighing = moves > 2 || gain > 0 || checks || hunches.contains(&Some(defence));
        let promise = if is_worth_weighing {
            PER_PAWN_WON * gain + promise(duel, &next, checks, moves)
        } else {
            NOT_WEIGHED
        };
        ranked.push((promise, defence));
        duel.budget.check().is_err()
    });
    duel.budget.check()
}

/// Of the position after a defence.
fn promise<P: Position>(duel: &Duel<P>, next: &P, checks: bool, moves: u8) -> i32 {
    let known = if moves > 2 { duel.table.get(&next.key()) } else { Bounds::default() };
    if known.too_few >= moves {
        return PROVED;
    }
    if known.enough <= moves {
        return -PROVED;
    }
    let mobility = next.mobility();
    let replies = if checks { next.count_moves() } else { mobility };
    HOLDS_ONE_MOVE_SHORT * i32::from(known.too_few + 1 == moves)
        + PER_FLIGHT * next.waiting_king_flights() as i32
        - times_log(PER_HALVING_OF_REPLIES, replies)
        - times_log(PER_HALVING_OF_MOBILITY * i32::from(moves - 1), mobility)
}

/// About `weight * log2(count + 1)`: a float's exponent and first digits are its logarithm.
fn times_log(weight: i32, count: u32) -> i32 {
    let log_in_128ths = (((count + 1) as f32).to_bits() - 1_f32.to_bits()) >> 16;
    weight * log_in_128ths as i32 / 128
}

/// Brings the most promising move to the front of a list that is not empty.
#[inline]
pub fn take_best<M: Copy>(ranked: &mut [(i32, M)]) -> M {
    let best = (0..ranked.len()).min_by_key(|&index| -ranked[index].0).unwrap_or(0);
    ranked.swap(0, best);
    ranked[0].1
}
