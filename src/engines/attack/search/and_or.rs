//! Depth-first AND/OR search for direct mates and selfmates,
//! with iterative deepening at each OR node.
//!
//! There is no evaluation. Heuristics only choose the order of moves, and the transposition table
//! holds only what was proved, so the answers are those of plain minimax.

use super::ordering::{Killers, Scored, order_attacks, pick_best, score_defences};
use super::parallel::{NodeCounter, split_root};
use super::{Bounds, Position, Result, Table};
use crate::engines::attack::Move;
use crate::model::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The attacker mates.
    Mate,
    /// The defender is forced to mate.
    Selfmate,
}

/// What the threads of one search share.
pub struct MateSearch<'a, P: Position> {
    pub goal: Goal,
    pub table: &'a Table<P, Bounds>,
    pub budget: &'a Budget,
}

/// The root: keys, tries, and iterative deepening for the shortest.
impl<P: Position> MateSearch<'_, P> {
    /// The least number of moves, up to `limit`, in which the side to move forces the goal.
    pub fn shortest(&self, root: &P, limit: u8) -> Result<Option<u8>> {
        let proved = self.table.get(&root.key()).proved;
        for moves in 1..=limit {
            if moves >= proved || !self.keys(root, moves, true)?.is_empty() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The moves that force the goal within this many, sorted.
    pub fn keys(&self, root: &P, moves: u8, first_only: bool) -> Result<Vec<Move>> {
        let mut bounds = self.table.get(&root.key());
        if moves <= bounds.disproved {
            return Ok(Vec::new());
        }
        self.budget.announce(format!("{moves} moves deep"));
        let mut ordered = Vec::new();
        order_attacks(root, &mut ordered, self.budget)?;
        let firsts: Vec<_> = ordered.into_iter().map(|(_, first)| first).collect();
        let search = |search: &mut AndOrSearch<P>, at: &P, first| {
            Ok(search.and_node(at, first, moves - 1)?.then(|| root.describe(first)))
        };
        let new_search = |nodes| AndOrSearch::new(self, nodes);
        let mut keys = split_root(root, &firsts, first_only, self.budget, new_search, search)?;
        *if keys.is_empty() { &mut bounds.disproved } else { &mut bounds.proved } = moves;
        self.table.add(root.key(), bounds);
        keys.sort_unstable();
        Ok(keys)
    }

    /// Each first move that fails to exactly one defence, with that defence.
    pub fn tries(&self, root: &P, moves: u8) -> Result<Vec<(Move, Move)>> {
        // A mate in one is over before any defence.
        let firsts = if (self.goal, moves) == (Goal::Mate, 1) { Vec::new() } else { root.moves() };
        let search = |search: &mut AndOrSearch<P>, at: &P, first| {
            let refutation = search.only_refutation(at, first, moves - 1)?;
            Ok(refutation.map(|defence| (root.describe(first), root.describe(defence))))
        };
        let new_search = |nodes| AndOrSearch::new(self, nodes);
        let mut tries = split_root(root, &firsts, false, self.budget, new_search, search)?;
        tries.sort_unstable();
        Ok(tries)
    }
}

/// One thread's search. `moves` is always the number that the attacker has left.
struct AndOrSearch<'a, P: Position> {
    shared: &'a MateSearch<'a, P>,
    nodes: NodeCounter<'a>,
    killers: Killers<P>,
    /// The moves of all the positions of the current line.
    untried: Scored<P>,
}

impl<'a, P: Position> AndOrSearch<'a, P> {
    fn new(shared: &'a MateSearch<'a, P>, nodes: NodeCounter<'a>) -> Self {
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
    fn and_node(&mut self, at: &P, attack: P::Move, moves: u8) -> Result<bool> {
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
        let MateSearch { table, budget, .. } = self.shared;
        score_defences(table, budget, at, moves, killers, &mut self.untried)?;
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

    fn only_refutation(&mut self, at: &P, attack: P::Move, moves: u8) -> Result<Option<P::Move>> {
        let mut defences = Vec::new();
        let killers = self.killers.against(attack, moves);
        score_defences(self.shared.table, self.shared.budget, at, moves, killers, &mut defences)?;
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
