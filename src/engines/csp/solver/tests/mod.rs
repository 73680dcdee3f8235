//! Every method, held against plain backtracking and published counts.

mod builder;
mod genres;
mod known;
mod planning;
mod reference;
mod regions;

use super::Solver;
use super::config::{Config, Method};
use super::propagate::Consistency::{Domain, ForwardChecking, Standard};
use super::search::{Strategy, VarOrder};
use crate::model::Budget;

/// Runs `test` once with the automatic choice of method, and once with each method forced.
fn with_each_method(budget: &Budget, mut test: impl FnMut(Solver, &str)) {
    // With no effort to spare for a first attempt, even the smallest problem counts as hard.
    let config = |method, consistency, order| Config {
        effort: 0,
        strategy: Some(Strategy { consistency, order }),
        method: Some(method),
    };
    for (name, config) in [
        ("forward checking", config(Method::DepthFirst, ForwardChecking, VarOrder::FirstFail)),
        ("input order", config(Method::DepthFirst, Standard, VarOrder::Input)),
        ("restarts and matching", config(Method::Restarts, Domain, VarOrder::DomWdeg)),
        ("learning", config(Method::Learning, ForwardChecking, VarOrder::DomWdeg)),
        ("relaxation", config(Method::Relaxation, Standard, VarOrder::DomWdeg)),
        ("exact cover", config(Method::Cover, Standard, VarOrder::Heaviest)),
        ("streamlining", config(Method::Streamlining, Standard, VarOrder::DomWdeg)),
        ("local search", Config { effort: 20, strategy: None, method: Some(Method::LocalSearch) }),
        ("portfolio", Config { effort: 20, ..Config::AUTOMATIC }),
        ("automatic", Config::AUTOMATIC),
    ] {
        test(Solver { config, budget }, name);
    }
}
