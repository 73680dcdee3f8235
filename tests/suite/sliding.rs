//! Sliding puzzles from outside: how boards and moves may be written, and what is said of them.

use crate::common::{check, run};

#[test]
fn shuffled_boards_never_change() {
    // Worked out apart from the product, by the method that docs/sliding.md lays down.
    check(
        "expect shuffled(3, 3, 1) == [[none, 6, 7], [5, 3, 2], [4, 1, 8]]
         expect flatten(shuffled(4, 4, 0)) == [7, 8, 9, 13, 12, 11, 10, none, 4, 3, 6, 5, 2, 14, 1, 15]",
    )
    .exits(0);
}

#[test]
fn the_blank_is_read_in_every_usual_spelling() {
    check(
        r#"for tiles in [[1, 2, none, 3], [1, 2, -1, 3], [1, 2, 0, 3], [1, 2, 4, 3], "1 2 x 3",
                         [0, 1, -1, 2], ["1", "2", "_", "3"], "AB.C", 1203] {
             sliding { start tiles; expect (blank, distance) == ((2, 1), 1) }
           }
           sliding { start "12_3"; goal [1, 2, 3, 4]; expect distance == 1 }
           sliding { start [0, 1, -1, 2]; goal [0, 1, 2, 4]; expect distance == 1 }"#,
    )
    .exits(0);
}

#[test]
fn moves_are_read_in_every_usual_spelling() {
    check(
        r#"sliding {
             start "123/056/478"
             for moves in ["ULL", "u l2", "Up, Left, Left", "upleftleft", "↑←←", [0, 2, 2], [Up, "L2"],
                           [(4, Up), (7, Left), (8, Left)]] {
               expect solves(moves)
             }
             expect not solves("UL") and not solves("ULLL") and not solves("D999999999")
           }
           sliding { start "123/056/478"; notation blank; expect solves("DRR") and solves([1, 3, 3]) }
           sliding {
             start "A#./..."
             goal {A: (1, 3)}
             expect solves("A down, A right2-up") and after(("A", Down)).tiles[2][1] == "A"
           }"#,
    )
    .exits(0);
}

#[test]
fn text_that_is_no_move_is_refused_and_never_just_false() {
    for moves in [r#""LX""#, r#""L0""#, "[4]", "[(9, Up)]", "24", "none", "{Up}"] {
        check(&format!("sliding {{ start \"123456078\"; expect not solves({moves}) }}")).exits(2);
    }
    check(r#"sliding { start "12./3.."; expect not solves("L") }"#)
        .exits(2)
        .says("names its piece");
}

#[test]
fn alike_tiles_are_named_by_their_cells() {
    let puzzle = r#"start "1 . 1/. 2 ."; goal ". 1 1/. 2 .""#;
    check(&format!(
        "sliding {{ {puzzle}; expect solution == [((1, 1), Right)] and solves(solution) }}"
    ))
    .exits(0);
    check(&format!("sliding {{ {puzzle}; ask after([(1, Down)]) }}")).exits(2).says("by its cell");
}

#[test]
fn a_faulty_goal_is_refused_with_its_fault() {
    for (start, goal, words) in [
        ("123/456/78_", r#""12/3_""#, "differ in size"),
        ("123/456/78_", r#""123/456/77_""#, "the goal lacks tile 8"),
        ("123/456/78_", r#""123/456/7__""#, "the goal lacks tile 8"),
        ("123/456/78_", r#""???/???/???""#, "asks for nothing"),
        ("123/456/78_", r#""1??/???/?__""#, "2 blanks"),
        ("113/456/78_", r#""123/456/78_""#, "tile 1 stands twice"),
        ("AA./B#.", r#""A??/A??""#, "another shape"),
        ("AA./B#.", r#""AA#/B..""#, "walls"),
        ("AA./B#.", "{A: (1, 3)}", "not fit"),
        ("AA./B#.", "{A: (2, 2)}", "on a wall"),
        ("AA./B#.", "{A: (1, 1), B: (1, 2)}", "overlap"),
        ("AA./B#.", "{C: (1, 1)}", "it has A and B"),
    ] {
        check(&format!("sliding {{ start \"{start}\"; goal {goal} }}")).exits(2).says(words);
    }
}

#[test]
fn an_impossible_board_is_answered_with_the_reason() {
    for (setup, reason) in [
        ("start list(1..97) + [99, 98, 0]", "1 inversion"),
        (r#"start "2 1 3 4/5 6 7 8/9 10 11 12/13 14 # _""#, "odd number of swaps"),
        ("start [[2, 1, 0]]", "pass each other"),
        (r#"start "A#./.#."; goal {A: (1, 3)}"#, "could not get to (1, 3)"),
        (r#"start "AAB/AA."; goal {A: (1, 2)}"#, "not among the 2 positions"),
    ] {
        run(&format!("sliding {{ {setup}; ask solvable; expect distance == none }}"))
            .exits(0)
            .says(reason);
    }
}

#[test]
fn a_short_solution_is_drawn() {
    run(r#"sliding { start "123406758"; ask solution }"#)
        .says("2 moves: Up, Left")
        .says("start    1. Up    2. Left")
        .says("7 5 8    7 · 8    7 8 ·");
}

#[test]
fn pinning_one_of_several_solutions_gives_a_warning() {
    check(r#"sliding { start "0321"; expect solution == [Up, Left, Down, Right, Up, Left] }"#)
        .exits(0)
        .says("warning");
    check(r#"sliding { start "1203"; expect solution == [Left] }"#).exits(0).never_says("warning");
}

#[test]
fn a_search_out_of_time_gives_its_bounds() {
    let folder = crate::common::Folder::with([(
        "a.puz",
        "sliding { start shuffled(7, 7, 1); expect distance > 0 }",
    )]);
    folder
        .puz(&["check", "--timeout", "0.5"])
        .exits(3)
        .says("at least")
        .says("at most")
        .says("quick_solution");
}

#[test]
fn a_string_compared_with_a_direction_is_read_as_one() {
    check(
        r#"sliding {
             start "123456078"
             for way in ["left", "LEFT", "l", " L ", "←", "⬅️"] {
               expect way in legal_moves and solution == [way, way] and way == Left
             }
             expect legal_moves == {"l", "↓"} and "u" not in legal_moves
           }
           sliding { start "A./.."; goal {A: (1, 2)}; expect solution == [("A", "r")] }"#,
    )
    .exits(0);
    for wrong in [r#""lfet""#, r#""""#, r#""L2""#, "2"] {
        check(&format!("sliding {{ start \"123456078\"; expect {wrong} not in legal_moves }}"))
            .exits(2);
    }
    check(r#"sliding { start "A./.."; expect ("a", Down) not in legal_moves }"#).exits(2);
}

#[test]
fn an_arrow_between_letters_is_not_taken_for_a_move() {
    check(r#"sliding { start "123456078"; expect not solves("L → L") }"#).exits(2);
}

#[test]
fn moves_are_counted_as_they_are_read() {
    check(
        r#"sliding {
             start "123/056/478"
             for moves in ["U L2", "ULL", "UL L", "up,left,left", "↑←2", [Up, "L2"]] {
               expect move_count(moves) == 3
             }
           }
           for (by, length) in [("steps", 3), ("slides", 2), ("moves", 1)] {
             sliding {
               start "A../..."; goal {A: (2, 3)}; metric (by)
               expect move_count("A right2-down") == length and distance == length
             }
           }"#,
    )
    .exits(0);
}

#[test]
fn a_board_that_makes_no_rectangle_is_shown_the_form_that_works() {
    for (written, works) in [
        (r#""12345678""#, r#""123456780""#),
        ("12345678", r#""012345678""#),
        (r#""1234 5678""#, r#""123405678""#),
        (r#""123/456/78""#, r#""123456780""#),
        ("[1, 2, 3, 4, 5, 6, 7, 8]", r#""1 2 3 4 5 6 7 8 0""#),
        (r#""123 456 780""#, r#""123/456/780""#),
        (r#""123;456;780""#, r#""123/456/780""#),
        (r#""1-2-3-4-5-6-7-8-0""#, r#""1 2 3/4 5 6/7 8 0""#),
        (r#""123450""#, r#""123/450""#),
        (r#""1234567891011121314150""#, r#""1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0""#),
    ] {
        let said = check(&format!("sliding {{ start {written} }}"));
        said.exits(2);
        let text = said.text().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains(works), "{text}");
        check(&format!("sliding {{ start {works} }}")).exits(0);
    }
}

#[test]
fn rush_hour_moves_are_read_as_its_solvers_print_them() {
    check(
        r#"sliding { start "..B./AAB./...."; rails; goal {A: (2, 3)}; metric slides
             expect after("B+1").tiles == after("B down").tiles
             expect after("B+1 B-1").tiles == tiles and not solves("B-1") }
           sliding { start "..B./AAB./..../...."; rails; goal {A: (2, 3)}; metric slides
             expect solves("B+2, A+2") and move_count("B+2 A+1 A+1") == distance }"#,
    )
    .exits(0);
}

#[test]
fn a_pushed_row_is_one_move() {
    // No 8-puzzle needs more than 24 such moves.
    check(
        r#"sliding { start "123/456/.78"; metric pushes; expect distance == 1 and solves("L2") }
           sliding { start "123/456/78."; metric pushes; expect len(layers) == 25 }
           sliding { start "867/254/3.1"; metric pushes; expect move_count(solution) == distance }"#,
    )
    .exits(0);
}
