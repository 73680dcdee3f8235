//! Every method, held against plain backtracking and published counts.

mod builder;
mod genres;
mod known;
mod reference;

use super::Solver;
use super::config::{Config, Shares};
use super::propagate::Consistency::{Bounds, Domain, ForwardChecking, Standard};
use super::search::{Strategy, VarOrder};
use crate::model::Budget;

/// Runs `test` once with the automatic choice of method, and once with each method forced.
fn with_each_method(budget: &Budget, mut test: impl FnMut(Solver, &str)) {
    // With no effort to spare for a first attempt, even the smallest problem counts as hard.
    let config = |shares, consistency, order| Config {
        effort: 0,
        strategy: Some(Strategy { consistency, order }),
        shares: Some(shares),
    };
    let [restarts, depth_first, learning] =
        [(100, 0), (0, 100), (0, 0)].map(|it| Shares::new(it.0, it.1));
    for (name, config) in [
        ("forward checking", config(depth_first, ForwardChecking, VarOrder::FirstFail)),
        ("covering", config(depth_first, Standard, VarOrder::Covering)),
        ("Hall intervals", config(depth_first, Bounds, VarOrder::Input)),
        ("restarts and matching", config(restarts, Domain, VarOrder::DomWdeg)),
        ("learning", config(learning, ForwardChecking, VarOrder::DomWdeg)),
        ("portfolio", Config { effort: 20, ..Config::AUTOMATIC }),
        ("automatic", Config::AUTOMATIC),
    ] {
        test(Solver { config, budget }, name);
    }
}
