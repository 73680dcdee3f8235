//! `deductions`, `hint` and `difficulty`.

use crate::common::{check, run};

fn sudoku(givens: &str, questions: &str) -> String {
    format!(
        "import \"std/sudoku\"\ncsp {{ var x[1..4, 1..4] in 1..4; use sudoku(x); clue givens(x, \"{givens}\")\n{questions} }}"
    )
}

const UNIQUE: &str = "...4 / ..1. / 2... / .3.1";

#[test]
fn the_path_starts_from_the_givens_and_ends_at_the_solution() {
    let questions = "let placed = {v: n for step in deductions, (v, n) in items(step.places)}
        expect len(placed) == 11 and hint == deductions[1]
        expect all(get(placed, \"x[{r}, {c}]\", solution.x[r, c]) == solution.x[r, c] for (r, c) in cells(x))
        expect assuming(givens(x, solution.x)).deductions == []
        expect assuming(givens(x, solution.x)).hint == none
        ask deductions";
    run(&sudoku(UNIQUE, questions)).exits(0).says("has one place left for a");
}

#[test]
fn a_solver_who_has_gone_wrong_gets_no_hint() {
    run(&sudoku(UNIQUE, "ask assuming(x[1, 1] == 3).hint")).exits(0).says("There is no solution.");
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_difficulty() {
    check(&sudoku("...4 / .... / .... / ....", "expect difficulty in 0..999"))
        .exits(1)
        .says("more than one solution");
    check(&sudoku(UNIQUE, "expect difficulty > 50")).exits(1).says("The hardest of the");
}

#[test]
fn a_misspelt_reason_is_an_error() {
    check(&sudoku(UNIQUE, "expect \"row 11\" not in hint.because")).exits(2);
}

#[test]
fn a_step_that_takes_several_constraints_is_harder() {
    let spec = "let glance = csp { var a, b in bool; require a; require a implies b }
        let chain = csp { var a, b in bool; require \"p\": a or b; require \"q\": a or not b; require \"r\": not (a and b) }
        expect chain.hint.because == {\"p\", \"q\"} or chain.hint.because == {\"q\", \"r\"}
        expect chain.difficulty > glance.difficulty + 10";
    check(spec).exits(0);
}

#[test]
fn wide_domains_and_objectives_have_a_path() {
    let spec =
        "csp { var a, b in 1..10**9; require \"sum\": a + b == 10; require \"gap\": a - b == 4
            expect {v: n for s in deductions, (v, n) in items(s.places)} == solution }
        csp { var a, b in 1..10**15; require a + b == 10; require a == 4 * b
            expect {v: n for s in deductions, (v, n) in items(s.places)} == solution }
        csp { var a in 1..5; maximize a; expect hint.because == {\"the optimum\"} }";
    check(spec).exits(0);
}
