//! Every method, held against plain backtracking and published counts.

mod genres;
mod known;
mod plain;
mod sketch;
mod twins;

use std::cell::Cell;

use super::plan::{Plan, Shares};
use super::propagate::Strength;
use super::search::{Order, Tactic};

thread_local! {
    pub(super) static FORCED: Cell<Plan> = const { Cell::new(Plan::AUTOMATIC) };
}

/// Runs `test` once with the automatic choice of method, and once with each method forced.
fn with_each_method(mut test: impl FnMut(&str)) {
    // With no effort to spare for a first attempt, even the smallest problem counts as hard.
    let plan = |shares, strength, order| Plan {
        effort: 0,
        tactic: Some(Tactic { strength, order }),
        shares: Some(shares),
    };
    let (restarts, exhaustion, learning) =
        (Shares::new(100, 0), Shares::new(0, 100), Shares::new(0, 0));
    for (name, plan) in [
        ("forward checking", plan(exhaustion, Strength::Light, Order::Smallest)),
        ("covering", plan(exhaustion, Strength::Medium, Order::Covering)),
        ("Hall intervals", plan(exhaustion, Strength::Bounds, Order::Declared)),
        ("restarts and matching", plan(restarts, Strength::Matching, Order::Weighted)),
        ("learning", plan(learning, Strength::Light, Order::Weighted)),
        ("portfolio", Plan { effort: 20, ..Plan::AUTOMATIC }),
        ("automatic", Plan::AUTOMATIC),
    ] {
        FORCED.set(plan);
        test(name);
    }
}
