//! Every method, held against plain backtracking and published counts.

mod builder;
mod genres;
mod known;
mod reference;

use super::Solver;
use super::config::{Config, Shares};
use super::propagate::Consistency;
use super::search::{Strategy, VarOrder};
use crate::model::budget::Budget;

/// Runs `test` once with the automatic choice of method, and once with each method forced.
fn with_each_method(budget: &Budget, mut test: impl FnMut(Solver, &str)) {
    // With no effort to spare for a first attempt, even the smallest problem counts as hard.
    let config = |shares, consistency, order| Config {
        effort: 0,
        strategy: Some(Strategy { consistency, order }),
        shares: Some(shares),
    };
    let (restarts, depth_first, learning) =
        (Shares::new(100, 0), Shares::new(0, 100), Shares::new(0, 0));
    for (name, config) in [
        (
            "forward checking",
            config(depth_first, Consistency::ForwardChecking, VarOrder::FirstFail),
        ),
        ("covering", config(depth_first, Consistency::Standard, VarOrder::Covering)),
        ("Hall intervals", config(depth_first, Consistency::Bounds, VarOrder::Input)),
        ("restarts and matching", config(restarts, Consistency::Domain, VarOrder::DomWdeg)),
        ("learning", config(learning, Consistency::ForwardChecking, VarOrder::DomWdeg)),
        ("portfolio", Config { effort: 20, ..Config::AUTOMATIC }),
        ("automatic", Config::AUTOMATIC),
    ] {
        test(Solver { config, budget }, name);
    }
}
