//! Follows a line, and keeps the plans that the moves left still suffice for.

use super::cast::{Cast, Plan};
use super::distances::{Approaches, Distances, Target};
use super::sketch::{LOSER, WINNER};
use crate::engines::attack::Kind;
use crate::engines::attack::orthodox::bits::{self, BACK_RANKS, Bits, Sq};
use crate::engines::attack::orthodox::{BitMove, Orthodox};
use crate::engines::attack::search::Guide;

/// About how many plans are looked at in the time of one node.
const PLANS_PER_NODE: usize = 16;

/// Some plans, stored by man, as a move concerns only one or two.
pub struct Plans {
    targets: Vec<Vec<Target>>,
    at_start: Vec<Live>,
}

/// A plan that is still possible.
#[derive(Clone, Copy)]
struct Live {
    plan: u32,
    /// By role: the moves beyond those that the plan needs.
    slack: [u8; 2],
    /// The winner's moves beyond the captures that it needs.
    capture_slack: u8,
}

impl Plans {
    pub fn new(cast: &Cast, plans: &[Plan]) -> Self {
        let men = 0..cast.starts.len();
        let live = |(plan, targets): (u32, &Plan)| {
            let mut live = Live { plan, slack: cast.moves, capture_slack: cast.moves[WINNER] };
            for (man, &target) in men.clone().zip(targets) {
                live.slack[cast.role(man)] -= cast.distances(man).to(target);
                live.capture_slack -= u8::from(target == Target::CAPTURED);
            }
            live
        };
        let at_start = (0..).zip(plans).map(live).collect();
        let targets = men.map(|man| plans.iter().map(|plan| plan[man]).collect()).collect();
        Self { targets, at_start }
    }
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where its plans start in `live`.
    start: usize,
    man_at: [u8; 64],
    /// By role.
    moves_left: [u8; 2],
}

pub struct Tracker<'a> {
    cast: &'a Cast,
    plans: &'a Plans,
    approaches: &'static Approaches,
    /// The plans of all the positions of the line.
    live: Vec<Live>,
    now: Frame,
    earlier: Vec<Frame>,
    looked_at: usize,
}

/// One man's part in a move.
struct Step<'a> {
    targets: &'a [Target],
    before: &'a Distances,
    after: &'a Distances,
}

impl Step<'_> {
    #[inline]
    fn gain(&self, plan: u32) -> i32 {
        let target = self.targets[plan as usize];
        i32::from(self.before.to(target)) - i32::from(self.after.to(target))
    }
}

impl<'a> Tracker<'a> {
    pub fn new(cast: &'a Cast, plans: &'a Plans) -> Self {
        let mut now = Frame { start: 0, man_at: [0; 64], moves_left: cast.moves };
        for (man, start) in (0..).zip(&cast.starts) {
            now.man_at[start.index()] = man;
        }
        let (approaches, live) = (Approaches::get(), plans.at_start.clone());
        Self { cast, plans, approaches, live, now, earlier: Vec::new(), looked_at: 0 }
    }

    fn role(&self, at: &Orthodox) -> usize {
        usize::from(at.turn != self.cast.winner)
    }

    fn targets(&self, square: Sq) -> &'a [Target] {
        &self.plans.targets[usize::from(self.now.man_at[square.index()])]
    }

    /// The squares from which a piece could still do its part in some plan, after a move.
    fn useful_squares(&mut self, at: &Orthodox, kind: Kind, from: Sq) -> Bits {
        let (role, targets) = (self.role(at), self.targets(from));
        let (distances, mut useful) = (self.cast.atlas.from(at.turn, kind, from), 0);
        for live in &self.live[self.now.start..] {
            let target = targets[live.plan as usize];
            let moves = i32::from(live.slack[role]) + i32::from(distances.to(target)) - 1;
            useful |= self.approaches.within(target, moves);
            self.looked_at += 1;
            if useful == !0 {
                break;
            }
        }
        useful
    }

    fn step(&self, at: &Orthodox, mv: BitMove) -> Step<'a> {
        let place = |kind, square| self.cast.atlas.from(at.turn, kind, square);
        let (before, after) = (place(mv.moved, mv.from), place(mv.lands, mv.to));
        Step { targets: self.targets(mv.from), before, after }
    }

    /// Appends the plans that survive a move. `taken` are the targets of a man that it captures.
    #[inline]
    fn filter(&mut self, role: usize, taken: Option<&[Target]>, gain: impl Fn(u32) -> i32) {
        let (start, end) = (self.now.start, self.live.len());
        self.looked_at += end - start;
        for index in start..end {
            let mut live = self.live[index];
            let slack = i32::from(live.slack[role]) - 1 + gain(live.plan);
            if slack < 0 {
                continue;
            }
            let lost = taken.map_or(Target::FREE, |targets| targets[live.plan as usize]);
            let is_idle = role == WINNER && lost != Target::CAPTURED;
            if lost >= Target::FREE && live.capture_slack >= u8::from(is_idle) {
                live.slack[role] = slack as u8;
                live.capture_slack -= u8::from(is_idle);
                self.live.push(live);
            }
        }
    }
}

impl Guide<Orthodox> for Tracker<'_> {
    fn sift(&mut self, at: &Orthodox, moves: &mut Vec<BitMove>, start: usize) {
        // The moves of a piece come together.
        let (mut piece, mut useful, mut kept) = (None, 0, start);
        for index in start..moves.len() {
            let mv = moves[index];
            let is_plain = mv.moved != Kind::PAWN && at.ours & mv.to.bit() == 0;
            if is_plain && piece != Some(mv.from) {
                (piece, useful) = (Some(mv.from), self.useful_squares(at, mv.moved, mv.from));
            }
            moves[kept] = mv;
            kept += usize::from(!is_plain || useful & mv.to.bit() != 0);
        }
        moves.truncate(kept);
    }

    fn enter(&mut self, at: &Orthodox, mv: BitMove) -> bool {
        let (role, mut next) = (self.role(at), Frame { start: self.live.len(), ..self.now });
        let mut shift = |mv: BitMove| next.man_at[mv.to.index()] = self.now.man_at[mv.from.index()];
        if at.ours & mv.to.bit() == 0 {
            shift(mv);
            let passed = if mv.moved == Kind::PAWN { at.rights & !BACK_RANKS } else { 0 };
            let victim = mv.to.bit() & at.theirs | bits::forwards(mv.to.bit() & passed, !at.turn);
            let taken = (victim != 0).then(|| self.targets(Sq::first(victim)));
            let step = self.step(at, mv);
            self.filter(role, taken, |plan| step.gain(plan));
        } else {
            let (king, rook) = bits::castled(mv.from, mv.to);
            let moves = [BitMove { to: king, ..mv }, BitMove::new(Kind::ROOK, mv.to, rook)];
            moves.into_iter().for_each(shift);
            let [king, rook] = moves.map(|mv| self.step(at, mv));
            self.filter(role, None, |plan| king.gain(plan) + rook.gain(plan));
        }
        if self.live.len() == next.start {
            return false;
        }
        next.moves_left[role] -= 1;
        self.earlier.push(std::mem::replace(&mut self.now, next));
        true
    }

    fn leave(&mut self) {
        self.live.truncate(self.now.start);
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    fn may_end(&self) -> bool {
        let left = self.now.moves_left;
        self.live[self.now.start..].iter().any(|live| {
            live.slack[LOSER] >= left[LOSER]
                && live.slack[WINNER].min(live.capture_slack) + 1 >= left[WINNER]
        })
    }

    fn take_work(&mut self) -> u64 {
        let nodes = self.looked_at / PLANS_PER_NODE;
        self.looked_at %= PLANS_PER_NODE;
        nodes as u64
    }

    fn fork(&self) -> Self {
        let (live, now) = (self.live[self.now.start..].to_vec(), Frame { start: 0, ..self.now });
        Self { live, now, earlier: Vec::new(), looked_at: 0, ..*self }
    }
}
