//! Groups, trees and paths, and what is said of a large puzzle.

use crate::common::{check, run};

const SIDES: &str = "def grid(n) = [[none for c in 1..n] for r in 1..n]
def sides(n) = {(p, q) for p in cells(grid(n)), q in neighbors(grid(n), p) if p < q}\n";

fn holds(body: &str) {
    check(&format!("{SIDES}{body}")).exits(0);
}

/// OEIS A007341 counts the spanning trees, and A007764 the paths.
#[test]
fn counts_are_the_published_ones() {
    holds(
        "csp { var e[sides(3)] in bool
        expect assuming(acyclic(e) and count(e) == 8).solution_count == 192
        expect assuming(connected_edges(e) and count(e) == 8 and group_size(e, (1, 1)) == 9).solution_count == 192 }
        csp { var e[sides(4)] in bool
        require simple_path(e, (1, 1), (4, 4))
        expect solution_count == 184 }",
    );
}

#[test]
fn variables_and_constants_agree() {
    holds(
        "csp { var x[1..2, 1..3] in [1, \"a\", none]
        let marks = {(1, 1), (2, 3)}
        expect assuming(group_size(x, (1, 2)) == 3).solution_count == count(group_size(s.x, (1, 2)) == 3 for s in solutions)
        expect assuming(group_size(x, (1, 2), marks) == 1).solution_count == count(group_size(s.x, (1, 2), marks) == 1 for s in solutions)
        expect assuming(not same_group(x, (1, 1), (2, 3))).solution_count == count(not same_group(s.x, (1, 1), (2, 3)) for s in solutions) }",
    );
}

#[test]
fn the_ends_of_a_path_may_be_variables_or_the_same() {
    holds(
        "csp { var e[sides(2)] in bool; var to in cells(grid(2))
        require simple_path(e, (1, 1), to)
        expect solution_count == 7
        expect count(assuming(to == (1, 1)).solution.e) == 0 }",
    );
}

#[test]
fn a_place_that_is_not_there_is_refused() {
    check("ask group_size([[1]], (2, 1))").exits(2).says("(2, 1) is not a place of the grid");
    check("ask simple_path({(1, 2): true}, 1, 3)").exits(2).says("3 is not an end of any edge");
    check("ask group_size([[1]], (1, 1), (1, 1))").exits(2).says("a set or a list of places");
}

#[test]
fn a_route_that_could_take_a_detour_is_not_unique() {
    let spec = |ends: &str, expectation: &str| {
        format!(
            "import \"std/numberlink\"\nlet g = diagram {{ {ends} }}\ncsp {{ var e[links(g)] in bool; use numberlink(e, g); expect {expectation} }}"
        )
    };
    check(&spec("1 1 / . .", "not unique and solution_count == 2")).exits(0);
    check(&spec("1 . / . 1", "not unique and solution_count == 2")).exits(0);
    check(&spec("1 . 1 / 2 . 2", "unique")).exits(0);
}

#[test]
fn a_large_puzzle_with_no_solution_names_only_the_clues_that_clash() {
    let spec = "import \"std/slitherlink\"
        let g = [[if (r, c) in {(7, 7), (7, 8)} then 4 * (c - 7) else if r == 1 or r > 10 then 0 else none for c in 1..40] for r in 1..14]
        csp { var e[borders(g)] in bool; use slitherlink(e, g); ask conflict; expect unique }";
    run(spec).exits(1).says("these 2 clues clash").says("0 at (7, 7)").says("4 at (7, 8)");
}
