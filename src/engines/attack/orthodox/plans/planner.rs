//! Lists the plans for one square of the king: places for a few men, such that every mate or
//! stalemate that can be reached in time has all the men of some plan in their places.
//!
//! It branches on the remedies of one flaw at a time. A remedy that has been tried is barred from
//! the later branches, so no position is met twice.

use super::cast::{Cast, MOST_MEN, Plan};
use super::distances::{ByKind, KINDS, Target};
use super::sketch::{Check, LOSER, Places, Sketch, WINNER};
use crate::engines::attack::Kind;
use crate::engines::attack::orthodox::Orthodox;
use crate::engines::attack::orthodox::bits::{
    self, BACK_RANKS, Bits, Sq, between, pawn_moves, squares,
};
use crate::engines::attack::search::{NodeCounter, Result};
use crate::model::Goal;

/// What a step of planning takes, in nodes of the search.
const NODES_PER_STEP: u64 = 4;

#[derive(Clone, Copy)]
struct State {
    sketch: Sketch,
    /// By role: the moves not yet spent.
    spare: [u8; 2],
    /// A bit for each man that is neither placed nor captured.
    undecided: Bits,
    /// By role: the men that are not placed, less those that the other side's pawns must capture.
    expendable: [i8; 2],
    /// How many more of the loser's men the winner has moves to capture.
    captures_left: u8,
}

pub struct Planner<'a, 'n> {
    cast: &'a Cast,
    nodes: &'a mut NodeCounter<'n>,
    emit: &'a mut dyn FnMut(&Plan) -> Result<()>,
    plan: Plan,
    barred: [ByKind; MOST_MEN],
    /// What to lift from `barred` again.
    trail: Vec<(usize, Kind, Bits)>,
    /// The man that discovers the check, and where it can go as it does. Its moves are paid for.
    front: Option<(usize, ByKind)>,
}

impl<'a, 'n> Planner<'a, 'n> {
    pub fn new(
        cast: &'a Cast,
        nodes: &'a mut NodeCounter<'n>,
        emit: &'a mut dyn FnMut(&Plan) -> Result<()>,
    ) -> Self {
        let (plan, barred) = ([Target::FREE; _], [[0; _]; _]);
        Self { cast, nodes, emit, plan, barred, trail: Vec::new(), front: None }
    }

    /// The king must be able to reach the square in time.
    pub fn run(&mut self, king: Sq) -> Result<()> {
        let (cast, target) = (self.cast, Target::at(Kind::KING, king));
        let mut state = State {
            sketch: Sketch::new(cast.winner, king),
            spare: cast.moves,
            undecided: (cast.roles[WINNER] | cast.roles[LOSER]) ^ 1 << cast.kings[LOSER],
            expendable: cast.roles.map(|men| men.count_ones() as i8 - 1),
            captures_left: cast.moves[WINNER],
        };
        state.spare[LOSER] -= cast.distances(cast.kings[LOSER]).to(target);
        self.plan[cast.kings[LOSER]] = target;
        self.barred[cast.kings[WINNER]][Kind::KING.index()] = bits::king(king);
        if cast.goal == Goal::Stalemate {
            return self.refine(&state);
        }
        let checks = Sketch::attacking(cast.winner, king, 0);
        for man in indexes(cast.roles[WINNER] ^ 1 << cast.kings[WINNER]) {
            let reach = cast.distances(man).within(state.spare[WINNER] + 1);
            for (kind, from) in places(reach, &checks) {
                self.check_from(&state, man, kind, from)?;
            }
            self.plan[man] = Target::FREE;
        }
        Ok(())
    }

    /// The last move is this man's, or one that opens its line.
    fn check_from(&mut self, state: &State, man: usize, kind: Kind, from: Sq) -> Result<()> {
        let (mut state, target) = (*state, Target::at(kind, from));
        state.sketch.check = Check::From(from);
        state.sketch.kept_empty = between(state.sketch.king, from);
        if let Some(direct) = self.place(&state, man, (kind, from), target.about_to_arrive()) {
            self.refine(&direct)?;
        }
        let Some(battery) = self.place(&state, man, (kind, from), target) else { return Ok(()) };
        let (winner, king, line) =
            (state.sketch.winner, state.sketch.king, state.sketch.kept_empty);
        // A man that would check from where it stands cannot be the one that hides the check.
        let hiding = Sketch::attacking(winner, king, 0).map(|checks| line & !checks);
        let passed = line & 0xff << (32 - 8 * winner as u32);
        let beside = bits::west(passed) | bits::east(passed);
        for front in indexes(battery.undecided & self.cast.roles[WINNER]) {
            let reach = self.cast.distances(front).within(battery.spare[WINNER]);
            for (kind, via) in places(reach, &hiding) {
                let steps = match kind {
                    Kind::PAWN => pawn_moves(via.bit(), winner, self.cast.atlas.prey(winner)),
                    _ => bits::attacks(kind, winner, via, 0),
                };
                self.discover(&battery, front, (kind, via), steps & !line, false)?;
            }
            // A capture en passant also opens the line through the pawn that it takes.
            for via in squares(reach[Kind::PAWN.index()] & beside) {
                let steps = bits::pawn_attacks(via.bit(), winner) & bits::forwards(passed, winner);
                self.discover(&battery, front, (Kind::PAWN, via), steps, true)?;
            }
        }
        Ok(())
    }

    fn discover(
        &mut self,
        battery: &State,
        front: usize,
        (kind, via): (Kind, Sq),
        steps: Bits,
        is_en_passant: bool,
    ) -> Result<()> {
        let (mut state, target) = (*battery, Target::at(kind, via));
        let mut lands = [0; KINDS];
        lands[kind.index()] = steps & !state.sketch.occupied();
        if kind == Kind::PAWN {
            let promoted = lands[kind.index()] & BACK_RANKS;
            lands = [lands[kind.index()] ^ promoted, promoted, promoted, promoted, promoted, 0];
        }
        if lands == [0; KINDS] {
            return Ok(());
        }
        state.spare[WINNER] -= self.cast.distances(front).to(target);
        (self.plan[front], self.front) = (target, Some((front, lands)));
        let mut double = state;
        double.sketch.check = Check::Double;
        if is_en_passant {
            self.refine(&double)?;
        } else {
            self.refine(&state)?;
            let Sketch { winner, king, .. } = state.sketch;
            for place in places(&lands, &Sketch::attacking(winner, king, state.sketch.occupied())) {
                if place.0 != Kind::KING {
                    self.try_place(&double, front, place)?;
                }
            }
        }
        (self.plan[front], self.front) = (Target::FREE, None);
        Ok(())
    }

    fn refine(&mut self, state: &State) -> Result<()> {
        self.nodes.count::<Orthodox>(NODES_PER_STEP)?;
        if let Some(remedies) = state.sketch.flaw().or_else(|| self.hardest_flight(state)) {
            return self.branch(state, &remedies);
        }
        let unfixed = state.undecided & self.cast.roles[LOSER];
        let Some(man) = indexes(unfixed).next().filter(|_| self.cast.goal == Goal::Stalemate)
        else {
            return (self.emit)(&self.plan);
        };
        // In a stalemate, each of the loser's men is either captured or unable to move.
        if let Some(captures_left) = state.captures_left.checked_sub(1) {
            self.plan[man] = Target::CAPTURED;
            self.refine(&State { captures_left, undecided: state.undecided ^ 1 << man, ..*state })?;
            self.plan[man] = Target::FREE;
        }
        places(&self.open_to(state, man), &[!0; _])
            .try_for_each(|it| self.try_place(state, man, it))
    }

    /// The remedies of the flight that has the fewest.
    fn hardest_flight(&self, state: &State) -> Option<Places> {
        let mut open = [[0; KINDS]; 2];
        for man in indexes(state.undecided) {
            let (all, own) = (&mut open[self.cast.role(man)], self.open_to(state, man));
            *all = std::array::from_fn(|kind| all[kind] | own[kind]);
        }
        let blocks = open[LOSER].iter().fold(0, |all, kind| all | kind);
        let mut hardest = (u32::MAX, None);
        state.sketch.each_flight(|remedies| {
            let guards = remedies[WINNER].iter().zip(open[WINNER]).map(|(it, open)| it & open);
            let guards = guards.fold(0, |all, kind| all | kind);
            let count = guards.count_ones() + 2 * u32::from(remedies[LOSER][0] & blocks != 0);
            if count < hardest.0 {
                hardest = (count, Some(remedies));
            }
        });
        if hardest.0 == 0 { Some([[0; KINDS]; 2]) } else { hardest.1 }
    }

    fn branch(&mut self, state: &State, remedies: &Places) -> Result<()> {
        let start = self.trail.len();
        let has_any =
            |role: usize| if remedies[role] == [0; KINDS] { 0 } else { self.cast.roles[role] };
        for man in indexes(state.undecided & (has_any(WINNER) | has_any(LOSER))) {
            for (kind, to) in places(&self.open_to(state, man), &remedies[self.cast.role(man)]) {
                self.try_place(state, man, (kind, to))?;
                self.barred[man][kind.index()] |= to.bit();
                self.trail.push((man, kind, to.bit()));
            }
        }
        for (man, kind, square) in self.trail.drain(start..) {
            self.barred[man][kind.index()] ^= square;
        }
        Ok(())
    }

    /// Where a man can still be placed.
    #[inline]
    fn open_to(&self, state: &State, man: usize) -> ByKind {
        let reach = match &self.front {
            Some((front, lands)) if *front == man => lands,
            _ => self.cast.distances(man).within(state.spare[self.cast.role(man)]),
        };
        let taken = state.sketch.occupied() | state.sketch.kept_empty;
        std::array::from_fn(|kind| reach[kind] & !self.barred[man][kind] & !taken)
    }

    fn try_place(&mut self, state: &State, man: usize, (kind, to): (Kind, Sq)) -> Result<()> {
        let before = self.plan[man];
        if let Some(next) = self.place(state, man, (kind, to), Target::at(kind, to)) {
            self.refine(&next)?;
        }
        self.plan[man] = before;
        Ok(())
    }

    /// Puts a man into the sketch and its target into the plan, unless the moves do not suffice.
    #[inline]
    fn place(
        &mut self,
        state: &State,
        man: usize,
        at: (Kind, Sq),
        target: Target,
    ) -> Option<State> {
        let (mut next, role, (kind, to)) = (*state, self.cast.role(man), at);
        if self.front.is_none_or(|(front, _)| front != man) {
            next.spare[role] = next.spare[role].checked_sub(self.cast.distances(man).to(target))?;
            self.plan[man] = target;
        }
        next.sketch.toggle(role, kind, to);
        next.undecided ^= 1 << man;
        next.expendable[role] -= i8::from(kind != Kind::KING);
        if kind == Kind::PAWN {
            next.expendable[1 - role] -= to.file().abs_diff(self.cast.starts[man].file()) as i8;
        }
        (next.expendable[WINNER].min(next.expendable[LOSER]) >= 0).then_some(next)
    }
}

fn indexes(men: Bits) -> impl Iterator<Item = usize> {
    squares(men).map(Sq::index)
}

/// What both have, the strongest kinds first.
#[inline]
fn places(one: &ByKind, other: &ByKind) -> impl Iterator<Item = (Kind, Sq)> + use<> {
    let mut both: ByKind = std::array::from_fn(|kind| one[kind] & other[kind]);
    std::iter::from_fn(move || {
        let kind = both.iter().rposition(|&squares| squares != 0)?;
        let square = Sq::first(both[kind]);
        both[kind] ^= square.bit();
        Some((Kind(kind as u8), square))
    })
}
