//! Depth-first AND/OR search for direct, self and reflex play, with iterative deepening at each
//! OR node.
//!
//! There is no evaluation. Heuristics only choose the order of moves, and the transposition table
//! holds only what was proved, so the answers are those of plain minimax.

use super::ordering::{Killers, Scored, order_attacks, pick_best, score_defences};
use super::team::Claims;
use super::{Bounds, NodeCounter, Position, Result, Table};
use crate::model::{Goal, Play};

/// With fewer moves left, threads do not tell each other what they are searching.
const LEAST_SHARED: u8 = 2;
/// Fewer attacks than this are tried sooner than sifted, and later sifts drop few.
const LEAST_SIFTED: usize = 6;
const MOST_SIFTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// One in which the defender resists.
    pub play: Play,
    pub goal: Goal,
}

impl Aim {
    pub const MATE: Self = Self { play: Play::Direct, goal: Goal::Mate };

    /// Whether the attacker has succeeded, with the defender to move and no move of its own left.
    #[inline]
    pub fn is_met<P: Position>(self, at: &P) -> bool {
        match self.play {
            Play::Direct => at.is_over(self.goal),
            Play::Compelled => at.must_reach(self.goal),
            _ => at.reaches_at_once(self.goal),
        }
    }

    pub fn is_reflex(self) -> bool {
        matches!(self.play, Play::Reflex | Play::SemiReflex)
    }

    /// Whether the attacker, to move, has to reach the goal itself, and so fails.
    #[inline]
    pub fn backfires<P: Position>(self, at: &P) -> bool {
        self.play == Play::Reflex && at.reaches_at_once(self.goal)
    }
}

/// One thread's search. `moves` is always the number that the attacker has left.
pub struct AndOrSearch<'a, P: Position> {
    aim: Aim,
    table: &'a Table<P, Bounds>,
    pub nodes: NodeCounter<'a>,
    /// Only where other threads run the same search.
    claims: Option<&'a Claims>,
    killers: Killers<P>,
    /// The moves of all the positions of the current line.
    untried: Scored<P>,
}

impl<'a, P: Position> AndOrSearch<'a, P> {
    pub fn new(
        aim: Aim,
        table: &'a Table<P, Bounds>,
        nodes: NodeCounter<'a>,
        claims: Option<&'a Claims>,
    ) -> Self {
        Self { aim, table, nodes, claims, killers: Killers::new(), untried: Vec::new() }
    }

    /// Does the attacker, to move, force the goal?
    #[inline]
    fn or_node(&mut self, at: &P, moves: u8) -> Result<bool> {
        self.nodes.count::<P>(1)?;
        let is_direct = self.aim.play == Play::Direct;
        if is_direct {
            let reaches = at.reaches_at_once(self.aim.goal);
            if reaches || moves == 1 {
                return Ok(reaches);
            }
        } else if self.aim.backfires(at) {
            return Ok(false);
        }
        self.deepen(at, moves, is_direct.into())
    }

    /// The same, where `disproved` moves are known to be too few.
    fn deepen(&mut self, at: &P, moves: u8, disproved: u8) -> Result<bool> {
        let key = at.key();
        let known = self.table.get(&key);
        if moves <= known.disproved || moves >= known.proved {
            return Ok(moves >= known.proved);
        }
        let start = self.untried.len();
        if moves > 2 {
            order_attacks(at, &mut self.untried, self.nodes.budget)?;
        } else {
            at.each_move(|attack| self.untried.push((0, attack)));
        }
        let mut bounds = Bounds { disproved: known.disproved.max(disproved), ..known };
        // A bad defence loses quickly, and a short proof is far cheaper to find than a long one.
        for depth in bounds.disproved + 1..=moves {
            if self.any_attack(at, start, depth - 1)? {
                bounds.proved = depth;
                break;
            }
            bounds.disproved = depth;
        }
        self.untried.truncate(start);
        self.table.add(key, bounds);
        Ok(bounds.proved <= moves)
    }

    /// Does one of the attacks from `start` on succeed? Those that another thread has come last.
    fn any_attack(&mut self, at: &P, start: usize, moves: u8) -> Result<bool> {
        if moves == 1 && self.aim == Aim::MATE {
            return self.any_mate_in_two(at, start);
        }
        let mut deferred = Vec::new();
        for index in start..self.untried.len() {
            let attack = self.untried[index].1;
            let next = at.play(attack);
            let claims = self.claims.filter(|_| moves >= LEAST_SHARED);
            let claim = claims.map(|claims| claims.claim(&next, moves));
            if matches!(claim, Some(None)) {
                deferred.push(attack);
            } else if self.and_node(&next, attack, moves)? {
                return Ok(true);
            }
        }
        for attack in deferred {
            if self.and_node(&at.play(attack), attack, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each defence that proves good is at once tried against all the attacks that are left.
    fn any_mate_in_two(&mut self, at: &P, start: usize) -> Result<bool> {
        // The attacks are wanted again, in their order, if the search goes deeper.
        let all = self.untried.len();
        self.untried.extend_from_within(start..);
        let (mut used, mut sifts, mut index, mut mates) = (None, 0, all, false);
        while index < self.untried.len() && !mates {
            let killer = self.killers.latest(1);
            let is_worthwhile = self.untried.len() - index >= LEAST_SIFTED && sifts < MOST_SIFTS;
            if let Some(defence) = killer.filter(|_| is_worthwhile && killer != used) {
                let kept = at.sift_attacks(defence, &mut self.untried[index..]);
                sifts += usize::from(index + kept < self.untried.len());
                self.untried.truncate(index + kept);
                used = killer;
            } else {
                let attack = self.untried[index].1;
                mates = self.and_node(&at.play(attack), attack, 1)?;
                index += 1;
            }
        }
        self.untried.truncate(all);
        Ok(mates)
    }

    /// Does every defence to the attack just made fail?
    #[inline]
    pub fn and_node(&mut self, at: &P, attack: P::Move, moves: u8) -> Result<bool> {
        if moves == 0 || self.aim.is_reflex() {
            self.nodes.count::<P>(1)?;
            let is_met = self.aim.is_met(at);
            if is_met || moves == 0 {
                return Ok(is_met);
            }
        }
        let killers = self.killers.against(attack, moves);
        if moves == 1 {
            for defence in killers.into_iter().flatten() {
                if at.is_legal(defence) && self.refutes(&at.play(defence), moves)? {
                    self.killers.update(attack, defence, moves);
                    return Ok(false);
                }
            }
        }
        let start = self.untried.len();
        score_defences(self.table, self.nodes.budget, at, moves, killers, &mut self.untried)?;
        if self.untried.len() == start {
            return Ok(self.aim.play == Play::Direct && at.is_over(self.aim.goal));
        }
        let refutation = self.first_refutation(at, start, moves)?;
        self.untried.truncate(start);
        refutation.inspect(|&defence| self.killers.update(attack, defence, moves));
        Ok(refutation.is_none())
    }

    /// The likeliest defence usually holds, so all threads work on it before they part.
    fn first_refutation(&mut self, at: &P, start: usize, moves: u8) -> Result<Option<P::Move>> {
        let mut deferred = Vec::new();
        for index in start..self.untried.len() {
            let defence = pick_best(&mut self.untried[index..]);
            let next = at.play(defence);
            let claims = self.claims.filter(|_| moves >= LEAST_SHARED && index > start);
            let claim = claims.map(|claims| claims.claim(&next, moves));
            if matches!(claim, Some(None)) {
                deferred.push(defence);
            } else if self.refutes(&next, moves)? {
                return Ok(Some(defence));
            }
        }
        for defence in deferred {
            if self.refutes(&at.play(defence), moves)? {
                return Ok(Some(defence));
            }
        }
        Ok(None)
    }

    /// Given the position after a defence.
    #[inline]
    fn refutes(&mut self, next: &P, moves: u8) -> Result<bool> {
        if self.aim.play == Play::Compelled && next.is_over(self.aim.goal) {
            return Ok(false);
        }
        Ok(moves == 0 || !self.or_node(next, moves)?)
    }

    pub fn only_refutation(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
    ) -> Result<Option<P::Move>> {
        if self.aim.is_reflex() && self.aim.is_met(at) {
            return Ok(None);
        }
        let mut defences = Vec::new();
        let killers = self.killers.against(attack, moves);
        score_defences(self.table, self.nodes.budget, at, moves, killers, &mut defences)?;
        let mut refutation = None;
        for index in 0..defences.len() {
            let defence = pick_best(&mut defences[index..]);
            if self.refutes(&at.play(defence), moves)? && refutation.replace(defence).is_some() {
                return Ok(None);
            }
        }
        Ok(refutation)
    }
}
