//! Every method, held against plain backtracking and published counts.

mod genres;
mod known;
mod plain;
mod sketch;
mod twins;

use std::cell::Cell;

use super::plan::{Method, Plan};
use super::propagate::Strength;
use super::search::{Order, Tactic};

thread_local! {
    pub(super) static FORCED: Cell<Plan> = const { Cell::new(Plan::AUTOMATIC) };
}

/// Runs `test` once with the automatic choice of method, and once with each method forced.
pub fn with_each_method(mut test: impl FnMut(&str)) {
    // With no effort to spare for a first attempt, even the smallest problem counts as hard.
    let plan = |only, strength, order| Plan {
        effort: 0,
        tactic: Some(Tactic { strength, order }),
        only: Some(only),
    };
    for (name, plan) in [
        ("forward checking", plan(Method::Exhaustion, Strength::Light, Order::Smallest)),
        ("covering", plan(Method::Exhaustion, Strength::Medium, Order::Covering)),
        ("Hall intervals", plan(Method::Exhaustion, Strength::Bounds, Order::Declared)),
        ("restarts and matching", plan(Method::Restarts, Strength::Matching, Order::Weighted)),
        ("learning", plan(Method::Learning, Strength::Light, Order::Weighted)),
        ("portfolio", Plan { effort: 20, ..Plan::AUTOMATIC }),
        ("automatic", Plan::AUTOMATIC),
    ] {
        FORCED.set(plan);
        test(name);
    }
}
