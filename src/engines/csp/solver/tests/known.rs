//! Published counts, very wide domains, and the limits.

use super::super::{count, first_solutions, optimize, solve};
use super::sketch::{Sketch, pairs};
use super::with_each_method;
use crate::engines::csp::Objective;
use crate::model::budget::{Budget, Resources, Undecided};
use crate::model::term::{Comparison, MAX_MAGNITUDE, Node};

const BILLION: i64 = 1_000_000_000;

fn assert_counts(sketch: &Sketch, expected: u128) {
    with_each_method(|method| {
        for threads in [1, 3] {
            assert_eq!(
                count(sketch.model(), &Budget::unlimited(threads)),
                Ok(expected),
                "{method}"
            );
        }
    });
}

fn queens(size: usize) -> Sketch {
    let mut sketch = Sketch::default();
    let rows = sketch.vars(size, 1, size as i64);
    for slope in -1..=1 {
        let lines: Vec<_> =
            (0..).zip(&rows).map(|(at, &row)| sketch.linear(&[(1, row)], slope * at)).collect();
        sketch.distinct(&lines);
    }
    sketch
}

#[test]
fn queens_are_counted() {
    // OEIS A000170.
    assert_counts(&queens(9), 352);
}

#[test]
fn queens_are_placed_on_a_board_wider_than_a_word() {
    assert!(solve(queens(70).model(), &Budget::unlimited(1)).is_ok_and(|found| found.is_some()));
}

#[test]
fn latin_squares_are_counted() {
    // OEIS A002860.
    let mut sketch = Sketch::default();
    for line in sketch.lines(5, 1, 5) {
        sketch.distinct(&line);
    }
    assert_counts(&sketch, 161_280);
}

#[test]
fn loops_are_counted() {
    // OEIS A140517.
    let mut sketch = Sketch::default();
    sketch.lattice_loop(4, 4);
    assert_counts(&sketch, 213);
}

#[test]
fn the_shortest_golomb_ruler_is_the_same_on_any_number_of_threads() {
    // OEIS A003022.
    let mut sketch = Sketch::default();
    let marks = sketch.vars(6, 0, 70);
    sketch.bound(marks[0], Comparison::Eq, 0);
    marks
        .windows(2)
        .for_each(|pair| sketch.require(Node::Compare(Comparison::Lt, pair[0], pair[1])));
    let gaps: Vec<_> =
        pairs(6).map(|(a, b)| sketch.linear(&[(1, marks[b]), (-1, marks[a])], 0)).collect();
    sketch.distinct(&gaps);
    sketch.objective = Some(Objective::Minimize(marks[5]));
    with_each_method(|method| {
        let [alone, together] =
            [1, 3].map(|threads| optimize(sketch.model(), &Budget::unlimited(threads)));
        assert_eq!(alone, together, "{method}");
        assert_eq!(alone.map(|best| best.map(|it| it.0)), Ok(Some(17)), "{method}");
    });
}

#[test]
fn pigeons_are_counted_not_searched() {
    let mut sketch = Sketch::default();
    let holes = sketch.vars(30, 1, 29);
    pairs(30).for_each(|(a, b)| sketch.require(Node::Compare(Comparison::Ne, holes[a], holes[b])));
    assert_eq!(solve(sketch.model(), &Budget::unlimited(1)), Ok(None));
}

#[test]
fn a_run_may_be_longer_than_a_word() {
    let mut sketch = Sketch::default();
    let cells = sketch.vars(75, 0, 1);
    sketch.require(Node::Runs { cells: cells.into(), lengths: [62, 1, 7].into() });
    // Three spare cells go into four gaps.
    assert_counts(&sketch, 20);
}

#[test]
fn wide_variables_that_are_left_free_multiply() {
    let mut sketch = Sketch::default();
    let (few, many) = (sketch.vars(1, 1, 3)[0], sketch.vars(2, 1, BILLION)[0]);
    sketch.require(Node::Compare(Comparison::Lt, few, many));
    assert_counts(&sketch, (3 * BILLION as u128 - 6) * BILLION as u128);
    sketch.vars(3, 1, BILLION);
    assert_counts(&sketch, u128::MAX);
}

#[test]
fn a_wide_objective_is_not_improved_step_by_step() {
    let mut sketch = Sketch::default();
    let sides = sketch.vars(2, 1, BILLION);
    let cost = sketch.linear(&[(3, sides[0]), (1, sides[1])], 0);
    sketch.bound(cost, Comparison::Le, BILLION);
    sketch.objective = Some(Objective::Maximize(sides[0]));
    let best = optimize(sketch.model(), &Budget::unlimited(1));
    assert_eq!(best, Ok(Some((333_333_333, vec![333_333_333, 1]))));
}

#[test]
fn sums_near_the_limit_do_not_overflow() {
    let mut sketch = Sketch::default();
    let high = sketch.vars(1, MAX_MAGNITUDE - 2, MAX_MAGNITUDE)[0];
    let any = sketch.vars(1, -MAX_MAGNITUDE, MAX_MAGNITUDE)[0];
    let low = sketch.linear(&[(-1, high)], 0);
    sketch.require(Node::Compare(Comparison::Le, any, low));
    sketch.distinct(&[high, any, low]);
    assert_counts(&sketch, 3);
}

#[test]
fn a_wide_product_is_factored() {
    let mut sketch = Sketch::default();
    let factors = sketch.vars(2, 2, BILLION);
    let product = sketch.add(Node::Mul(factors[0], factors[1]));
    sketch.bound(product, Comparison::Eq, 1009 * 999_983);
    sketch.require(Node::Compare(Comparison::Lt, factors[0], factors[1]));
    assert_eq!(
        first_solutions(sketch.model(), 2, &Budget::unlimited(1)),
        Ok(vec![vec![1009, 999_983]])
    );
}

#[test]
fn a_spent_budget_leaves_the_answer_undecided() {
    let budget = Budget::unlimited(2);
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| count(queens(30).model(), &budget));
        while budget.nodes() < 200_000 && !counting.is_finished() {
            std::thread::yield_now();
        }
        budget.stop(Undecided::Time);
        assert_eq!(counting.join().expect("no panic"), Err(Undecided::Time));
    });
    assert_eq!(
        solve(queens(30).model(), &Budget::new(Resources::new(1000, 0))),
        Err(Undecided::Memory)
    );
}

#[test]
fn a_wide_cycle_of_precedences_is_seen_at_once() {
    let mut sketch = Sketch::default();
    let times = sketch.vars(3, 1, BILLION * BILLION);
    (0..3).for_each(|at| {
        sketch.require(Node::Compare(Comparison::Lt, times[at], times[(at + 1) % 3]));
    });
    assert_counts(&sketch, 0);
}
