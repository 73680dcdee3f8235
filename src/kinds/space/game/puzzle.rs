//! A game that is set up, at one of its positions.

use std::cell::RefCell;
use std::rc::Rc;

use super::turn::Turn;
use crate::engines::space::Halt;
use crate::engines::space::game::{Game, Solver};
use crate::eval::{Cx, Result, Value};
use crate::kinds::space::legend::Legend;
use crate::model::VarId;
use crate::search::{Meter, State, Word};

/// What a game shares with those that `after` makes from it.
pub struct Shared {
    pub game: Game,
    pub legend: Legend,
    pub turn: Rc<Turn>,
    /// The numbers that `mover` has for the first player and for the second.
    pub players: [i64; 2],
    pub stuck: VarId,
    pub solver: RefCell<Solver>,
}

pub struct Position {
    pub shared: Rc<Shared>,
    pub state: State,
}

type Found<T> = std::result::Result<T, Halt>;

impl Position {
    pub fn legend(&self) -> &Legend {
        &self.shared.legend
    }

    pub fn play<T>(&self, cx: &Cx, work: impl FnOnce(&Game, &mut Meter) -> Found<T>) -> Result<T> {
        work(&self.shared.game, &mut Meter::new(&cx.budget))
            .map_err(|halt| self.legend().explain(halt, cx))
    }

    /// Puts one of the solver's questions.
    pub fn solve<T>(
        &self,
        question: fn(&mut Solver, &Game, &[Word], &mut Meter) -> Found<T>,
        cx: &Cx,
    ) -> Result<T> {
        self.play(cx, |game, meter| {
            question(&mut self.shared.solver.borrow_mut(), game, &self.state, meter)
        })
    }

    /// "a win for X", "a win for X by 15" or "a draw".
    pub fn result(&self, value: i64, cx: &Cx) -> String {
        match self.winner(value) {
            None => "a draw".to_owned(),
            Some(who) if value.abs() == 1 => format!("a win for {}", cx.display(&who)),
            Some(who) => format!("a win for {} by {}", cx.display(&who), value.abs()),
        }
    }

    /// Who gains by a value.
    pub fn winner(&self, value: i64) -> Option<Value> {
        let Shared { legend, players, .. } = &*self.shared;
        Some(
            legend
                .variables
                .decode(legend.mover.filter(|_| value != 0)?, players[usize::from(value < 0)]),
        )
    }
}
