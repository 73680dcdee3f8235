//! Depth-first AND/OR search for direct mates and selfmates,
//! with iterative deepening at each OR node.
//!
//! There is no evaluation. Heuristics only choose the order of moves, and the transposition table
//! holds only what was proved, so the answers are those of plain minimax.

use super::ordering::{Killers, Scored, order_attacks, pick_best, score_defences};
use super::parallel::NodeCounter;
use super::{Bounds, Goal, MateSearch, Position, Result};

/// One thread's search. `moves` is always the number that the attacker has left.
pub struct AndOrSearch<'a, P: Position> {
    shared: &'a MateSearch<'a, P>,
    nodes: NodeCounter<'a>,
    killers: Killers<P>,
    /// The moves of all the positions of the current line.
    untried: Vec<Scored<P>>,
}

impl<'a, P: Position> AndOrSearch<'a, P> {
    pub fn new(shared: &'a MateSearch<'a, P>, nodes: NodeCounter<'a>) -> Self {
        Self { shared, nodes, killers: Killers::new(), untried: Vec::new() }
    }

    /// Does the attacker, to move, force the goal?
    fn or_node(&mut self, at: &P, moves: u8) -> Result<bool> {
        self.nodes.count::<P>(1)?;
        let mut disproved = 0;
        if self.shared.goal == Goal::Mate {
            let mates = at.mates_at_once();
            if mates || moves == 1 {
                return Ok(mates);
            }
            disproved = 1;
        }
        let key = at.key();
        let known = self.shared.table.get(&key);
        if moves <= known.disproved || moves >= known.proved {
            return Ok(moves >= known.proved);
        }
        let start = self.untried.len();
        if moves > 2 {
            order_attacks(at, &mut self.untried, self.shared.budget)?;
        } else {
            at.each_move(|attack| self.untried.push((0, attack)));
        }
        let mut bounds = Bounds { disproved: known.disproved.max(disproved), ..known };
        // A bad defence loses quickly, and a short proof is far cheaper to find than a long one.
        'deepening: for depth in bounds.disproved + 1..=moves {
            for index in start..self.untried.len() {
                let attack = self.untried[index].1;
                if self.and_node(&at.play(attack), attack, depth - 1)? {
                    bounds.proved = depth;
                    break 'deepening;
                }
            }
            bounds.disproved = depth;
        }
        self.untried.truncate(start);
        self.shared.table.add(key, bounds);
        Ok(bounds.proved <= moves)
    }

    /// Does every defence to the attack just made fail?
    pub fn and_node(&mut self, at: &P, attack: P::Move, moves: u8) -> Result<bool> {
        if moves == 0 {
            self.nodes.count::<P>(1)?;
            return Ok(match self.shared.goal {
                Goal::Mate => at.is_mated(),
                Goal::Selfmate => {
                    !at.any_move(|defence| !at.play(defence).is_mated()) && at.any_move(|_| true)
                }
            });
        }
        let killers = self.killers.against(attack, moves);
        if moves == 1 {
            for defence in killers.into_iter().flatten() {
                if at.is_legal(defence) && self.refutes(at, defence, moves)? {
                    self.killers.update(attack, defence, moves);
                    return Ok(false);
                }
            }
        }
        let start = self.untried.len();
        score_defences(self.shared, at, moves, killers, &mut self.untried)?;
        let mut is_proved =
            self.untried.len() > start || self.shared.goal == Goal::Mate && at.in_check();
        for index in start..self.untried.len() {
            let defence = pick_best(&mut self.untried[index..]);
            if self.refutes(at, defence, moves)? {
                self.killers.update(attack, defence, moves);
                is_proved = false;
                break;
            }
        }
        self.untried.truncate(start);
        Ok(is_proved)
    }

    #[inline]
    fn refutes(&mut self, at: &P, defence: P::Move, moves: u8) -> Result<bool> {
        let next = at.play(defence);
        if self.shared.goal == Goal::Selfmate && next.is_mated() {
            return Ok(false);
        }
        Ok(moves == 0 || !self.or_node(&next, moves)?)
    }

    pub fn only_refutation(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
    ) -> Result<Option<P::Move>> {
        let mut defences = Vec::new();
        let killers = self.killers.against(attack, moves);
        score_defences(self.shared, at, moves, killers, &mut defences)?;
        let mut refutation = None;
        for index in 0..defences.len() {
            let defence = pick_best(&mut defences[index..]);
            if self.refutes(at, defence, moves)? && refutation.replace(defence).is_some() {
                return Ok(None);
            }
        }
        Ok(refutation)
    }
}
