//! Failed-literal probing: assume something, propagate, and trace any contradiction back.

use rustc_hash::FxHashMap;

use super::engine::{Engine, Propagation};
use super::literal::Literal;
use super::trail::{Conflict, Reason};
use crate::model::{Budget, Decided};

/// What a contradiction rests on.
#[derive(Default)]
pub struct Refutation {
    pub assumptions: Vec<Literal>,
    /// The engine's variable at each inference on the way, and at each assumption.
    pub vars: Vec<usize>,
}

/// Opens a level, which the caller has to undo.
pub fn probe(
    literals: &[Literal],
    engine: &mut Engine,
    budget: &Budget,
) -> Decided<Option<Refutation>> {
    if engine.trail.level() == 0 && !engine.is_refuted {
        engine.is_refuted = matches!(engine.propagate(budget)?, Propagation::Failed(_));
    }
    if engine.is_refuted {
        return Ok(Some(Refutation::default()));
    }
    engine.trail.open_level();
    for &literal in literals {
        if let Err(conflict) = engine.trail.enforce(literal, Reason::Decision) {
            let mut refutation = trace(conflict, engine);
            refutation.assumptions.push(literal);
            return Ok(Some(refutation));
        }
    }
    Ok(match engine.propagate(budget)? {
        Propagation::Failed(conflict) => Some(trace(conflict, engine)),
        Propagation::Settled | Propagation::Endless => None,
    })
}

/// Unlike conflict analysis, this leaves the trail as it is.
fn trace(conflict: Conflict, engine: &mut Engine) -> Refutation {
    let (mut causes, mut found) = (Vec::new(), Refutation::default());
    let mut explained = FxHashMap::<usize, Literal>::default();
    engine.explain_conflict(conflict, &mut causes);
    while let Some(cause) = causes.pop() {
        let place = engine.trail.place_of(cause);
        if place == 0 || explained.get(&place).is_some_and(|&known| known >= cause) {
            continue;
        }
        let event = engine.trail.events[place];
        if explained.insert(place, cause).is_none() {
            found.vars.push(cause.var());
            found.assumptions.extend((event.reason == Reason::Decision).then_some(event.literal));
        }
        engine.explain(cause, event.reason, place, &mut causes);
    }
    found
}
