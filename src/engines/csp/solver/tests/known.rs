//! Published counts, very wide domains, and the limits.

use super::builder::pairs;
use super::with_each_method;
use crate::engines::csp::{Objective, OwnedModel, Solver};
use crate::model::{
    Budget,
    Comparison::{Eq, Le, Lt},
    Node, Resources, Undecided,
    term::MAX_MAGNITUDE,
};

const BILLION: i64 = 1_000_000_000;

fn assert_counts(builder: &OwnedModel, expected: u128) {
    for threads in [1, 3] {
        with_each_method(&Budget::unlimited(threads), |solver, method| {
            assert_eq!(solver.count(builder.model()), Ok(expected), "{method}");
        });
    }
}

fn queens(size: usize) -> OwnedModel {
    let mut builder = OwnedModel::default();
    let rows = builder.vars(size, 1, size as i64);
    for slope in -1..=1 {
        let lines: Vec<_> =
            (0..).zip(&rows).map(|(at, &row)| builder.linear(&[(1, row)], slope * at)).collect();
        builder.distinct(&lines);
    }
    builder
}

#[test]
fn queens_are_counted() {
    // OEIS A000170.
    assert_counts(&queens(9), 352);
}

#[test]
fn latin_squares_are_counted() {
    // OEIS A002860.
    let mut builder = OwnedModel::default();
    builder.lines(5, 1, 5).iter().for_each(|line| builder.distinct(line));
    assert_counts(&builder, 161_280);
}

#[test]
fn loops_are_counted() {
    // OEIS A140517.
    let mut builder = OwnedModel::default();
    builder.lattice_loop(4, 4);
    assert_counts(&builder, 213);
}

#[test]
fn the_shortest_golomb_ruler_is_the_same_on_any_number_of_threads() {
    // OEIS A003022.
    let mut builder = OwnedModel::default();
    let marks = builder.vars(6, 0, 70);
    builder.bound(marks[0], Eq, 0);
    marks.windows(2).for_each(|pair| builder.relate(pair[0], Lt, pair[1]));
    let gaps: Vec<_> =
        pairs(6).map(|(a, b)| builder.linear(&[(1, marks[b]), (-1, marks[a])], 0)).collect();
    builder.distinct(&gaps);
    builder.objective = Some(Objective::Minimize(marks[5]));
    with_each_method(&Budget::unlimited(1), |solver, method| {
        let solvers = [solver, Solver { budget: &Budget::unlimited(3), ..solver }];
        let [alone, together] = solvers.map(|solver| solver.optimize(builder.model()));
        assert_eq!(alone, together, "{method}");
        assert_eq!(alone.map(|best| best.map(|it| it.0)), Ok(Some(17)), "{method}");
    });
}

#[test]
fn a_run_may_be_longer_than_a_word() {
    let mut builder = OwnedModel::default();
    let cells = builder.vars(75, 0, 1);
    builder.post(Node::Runs { cells: cells.into(), lengths: [62, 1, 7].into() });
    // Three spare cells go into four gaps.
    assert_counts(&builder, 20);
}

#[test]
fn wide_variables_that_are_left_free_multiply() {
    let mut builder = OwnedModel::default();
    let (few, many) = (builder.vars(1, 1, 3)[0], builder.vars(2, 1, BILLION)[0]);
    builder.relate(few, Lt, many);
    assert_counts(&builder, (3 * BILLION as u128 - 6) * BILLION as u128);
    builder.vars(3, 1, BILLION);
    assert_counts(&builder, u128::MAX);
}

#[test]
fn sums_near_the_limit_do_not_overflow() {
    let mut builder = OwnedModel::default();
    let high = builder.vars(1, MAX_MAGNITUDE - 2, MAX_MAGNITUDE)[0];
    let any = builder.vars(1, -MAX_MAGNITUDE, MAX_MAGNITUDE)[0];
    let low = builder.linear(&[(-1, high)], 0);
    builder.relate(any, Le, low);
    builder.distinct(&[high, any, low]);
    assert_counts(&builder, 3);
}

#[test]
fn a_spent_budget_leaves_the_answer_undecided() {
    let budget = Budget::unlimited(2);
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| Solver::new(&budget).count(queens(30).model()));
        while budget.nodes() < 200_000 && !counting.is_finished() {
            std::thread::yield_now();
        }
        budget.stop(Undecided::Time);
        assert_eq!(counting.join().expect("no panic"), Err(Undecided::Time));
    });
    let small = Budget::new(Resources::new(1000, 0));
    assert_eq!(Solver::new(&small).solve(queens(30).model()), Err(Undecided::Memory));
}

#[test]
fn a_wide_cycle_of_precedences_is_seen_at_once() {
    let mut builder = OwnedModel::default();
    let times = builder.vars(3, 1, BILLION * BILLION);
    (0..3).for_each(|at| builder.relate(times[at], Lt, times[(at + 1) % 3]));
    assert_counts(&builder, 0);
}
