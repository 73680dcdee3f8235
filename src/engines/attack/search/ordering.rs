//! Move ordering, with the killer heuristic and the countermove heuristic (Uiterwijk, 1992).
//! Nothing here can change an answer.
//!
//! Most of a search shows that attacks fail, and one defence is enough for each. So the best
//! defence is not the strongest, but one that holds and leaves the attacker the least to try.

use super::{Bounds, MOVE_SLOTS, Position, Result, Table};
use crate::model::Budget;

/// What counts for a defence. The weights were fitted to the node counts of mates in 5 and 6.
const PER_PAWN_WON: i32 = 12;
const PER_FLIGHT: i32 = 5;
const PER_HALVING_OF_REPLIES: i32 = 192;
/// For each later move of the attacker.
const PER_HALVING_OF_MOBILITY: i32 = 77;
const HOLDS_ONE_MOVE_SHORT: i32 = 60;
const PROVED: i32 = 1 << 20;
const NOT_SCORED: i32 = -PROVED / 2;

/// Against the last move, a check counts as winning so many pawns.
const PAWNS_FOR_A_CHECK: i32 = 10;

/// An attack that threatens mate ranks as if it left this many fewer replies.
const REPLIES_FOR_A_THREAT: i32 = 10;

/// Moves with their scores: the higher, the sooner one is tried.
pub type Scored<P> = Vec<(i32, <P as Position>::Move)>;

/// The defences that have lately refuted an attack.
pub struct Killers<P: Position> {
    /// By attack.
    countermoves: Vec<Option<P::Move>>,
    /// By the moves that the attacker had left.
    killers: [Option<P::Move>; 1 << u8::BITS],
}

impl<P: Position> Killers<P> {
    pub fn new() -> Self {
        Self { countermoves: vec![None; MOVE_SLOTS], killers: [None; _] }
    }

    #[inline]
    pub fn against(&self, attack: P::Move, moves: u8) -> [Option<P::Move>; 2] {
        let killer = self.killers[usize::from(moves)];
        let counter = self.countermoves[P::slot(attack)];
        [killer, counter.filter(|_| counter != killer)]
    }

    /// The latest against any attack.
    #[inline]
    pub fn latest(&self, moves: u8) -> Option<P::Move> {
        self.killers[usize::from(moves)]
    }

    #[inline]
    pub fn update(&mut self, attack: P::Move, defence: P::Move, moves: u8) {
        self.countermoves[P::slot(attack)] = Some(defence);
        self.killers[usize::from(moves)] = Some(defence);
    }
}

/// Appends the attacker's moves, the most forcing first.
pub fn order_attacks<P: Position>(at: &P, scored: &mut Scored<P>, budget: &Budget) -> Result<()> {
    let start = scored.len();
    at.any_move(|attack| {
        let next = at.play(attack);
        let threatens = !next.in_check() && next.passed().mates_at_once();
        let score = REPLIES_FOR_A_THREAT * i32::from(threatens) - next.count_moves() as i32;
        scored.push((score, attack));
        P::check_budget(budget).is_err()
    });
    scored[start..].sort_by_key(|&(score, _)| -score);
    P::check_budget(budget)
}

/// Appends the defender's moves, unsorted. The longer the search to come, the closer the look.
pub fn score_defences<P: Position>(
    table: &Table<P, Bounds>,
    budget: &Budget,
    at: &P,
    moves: u8,
    killers: [Option<P::Move>; 2],
    scored: &mut Scored<P>,
) -> Result<()> {
    let (start, is_check) = (scored.len(), at.likely_checks());
    if moves <= 1 {
        let score = |defence| at.gain(defence) + PAWNS_FOR_A_CHECK * i32::from(is_check(defence));
        at.each_move(|defence| scored.push((score(defence), defence)));
        return Ok(());
    }
    at.each_move(|defence| scored.push((NOT_SCORED, defence)));
    for (score, defence) in &mut scored[start..] {
        P::check_budget(budget)?;
        let (gain, checks) = (at.gain(*defence), is_check(*defence));
        if moves > 2 || gain > 0 || checks || killers.contains(&Some(*defence)) {
            *score = PER_PAWN_WON * gain + defence_score(table, &at.play(*defence), checks, moves);
        }
    }
    Ok(())
}

/// Of the position after a defence.
fn defence_score<P: Position>(table: &Table<P, Bounds>, next: &P, checks: bool, moves: u8) -> i32 {
    let known = if moves > 2 { table.get(&next.key()) } else { Bounds::default() };
    if known.disproved >= moves {
        return PROVED;
    }
    if known.proved <= moves {
        return -PROVED;
    }
    let mobility = next.mobility();
    let replies = if checks { next.count_moves() } else { mobility };
    HOLDS_ONE_MOVE_SHORT * i32::from(known.disproved + 1 == moves)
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
pub fn pick_best<M: Copy>(scored: &mut [(i32, M)]) -> M {
    let best = (0..scored.len()).min_by_key(|&index| -scored[index].0).unwrap_or(0);
    scored.swap(0, best);
    scored[0].1
}
