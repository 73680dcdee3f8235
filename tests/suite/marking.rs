//! `grade`, on what students type.

use crate::common::{Folder, check};

/// `.verdict` and `.reason` for each answer. `call` has an `a` where the answer goes.
fn grades(puzzle: &str, call: &str, answers: &[&str]) -> Vec<(String, String)> {
    let spec = format!("{puzzle}\nask [{call} for a in load(\"answers.json\")] }}");
    let answers = serde_json::to_string(answers).unwrap();
    let folder = Folder::with([("spec.puz", &*spec), ("answers.json", &*answers)]);
    let report = folder.puz(&["run", "--format", "json"]).exits(0).json();
    let field = |grade: &serde_json::Value, name| grade[name].as_str().unwrap().to_owned();
    let grades = report["files"][0]["puzzles"][0]["results"][0]["value"].as_array().unwrap();
    grades.iter().map(|it| (field(it, "verdict"), field(it, "reason"))).collect()
}

/// Each line of `table` is a verdict, then answers between `|`, and after `=>` a part of each reason.
#[track_caller]
fn marks_with(puzzle: &str, call: &str, table: &str) {
    let mut wanted = Vec::new();
    for line in table.lines() {
        let (line, reason) = line.trim().split_once(" => ").unwrap_or((line.trim(), ""));
        let (verdict, answers) = line.split_once(' ').unwrap();
        wanted.extend(answers.split(" | ").map(|answer| (answer, verdict, reason)));
    }
    let answers: Vec<&str> = wanted.iter().map(|it| it.0).collect();
    let all = wanted.iter().zip(grades(puzzle, call, &answers));
    let misses: Vec<_> =
        all.filter(|(want, got)| got.0 != want.1 || !got.1.contains(want.2)).collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

#[track_caller]
fn marks(puzzle: &str, table: &str) {
    marks_with(puzzle, "grade(a)", table);
}

const TILES: &str = r#"sliding { start "1 2 3/0 4 6/7 5 8""#;
const BLOCKS: &str = r#"sliding { start "AA./B../..."  goal {A: (1, 2), B: (3, 1)}"#;
const MAP: &str = "enum Town { S, A, B, G }
    space { var at in Town  start S  goal G
      for (from, to, km) in [(S, A, 1), (S, B, 4), (A, B, 1), (B, G, 3)] {
        move to { require at == from; set at = to; cost km } }";
const NIM: &str = r#"game { var left in 0..7  start 7
      for n in 1..2 { move "take {n}" { require left >= n; set left = left - n } }
      end left == 0: loses(mover)"#;
const SUM: &str = r#"csp { var x, y in -1..3  require "ascending": x < y  maximize x + y"#;
const HUES: &str = r#"enum Land { WA, NT, SA }
    csp { var hue[Land] in ["red", "light blue", "green"]  require all_different(hue)"#;
const LATIN: &str = r#"csp { var g[1..3, 1..3] in 1..3
      for line in rows(g) + cols(g) { require all_different(line) }
      clue givens(g, "12./.../...")"#;
const SHADES: &str =
    "csp { var ink[1..2, 1..2] in bool  require ink == [[true, false], [true, false]]";

const MATE: &str = r#"board { position "kbK5/pp6/1P6/8/8/8/8/R7""#;
const HELP: &str = r#"board { position "8/7k/5K2/8/8/8/8/6Q1""#;

#[test]
fn a_key_is_judged_by_its_stipulation() {
    marks_with(
        MATE,
        "grade(a, \"#2\")",
        "best Ra6 | 1. Ra6! | ra6 | RA6 | a1a6 | Ra6+ | Answer: Ra6. | ['Ra6'] | 1. Ra6 bxa6 2. b7# => forces mate in 2
         wrong Rxa7+ => 1. Rxa7+ forces no mate in 2 moves, because of Bxa7
         wrong 1. Ra6 bxa6 2. Kd8 => 2. Kd8
         wrong Ra5 | Rb2 | Ra6, Ra5 | Ra6; Ra5 | no solution
         unreadable Qz9 | Ra6 or Ra5 | the rook | 42",
    );
    marks_with(
        HELP,
        "grade(a, \"h#1\")",
        "best 1. Kh8 Qg7#\nwrong Kh8 => too soon\nwrong Kh8 Qg2 => move 2",
    );
    marks_with(HELP, "grade(a, \"#1\")", "best Qg7#\nwrong Kh8");
    let series = r#"board { position "8/8/5K1k/8/8/8/8/Q7""#;
    marks_with(series, "grade(a, \"ser-h#2\")", "best 1. Kh7 2. Kh6 Qh1#\nwrong Kh7 Kh8 Qa2");
    marks(MATE, "best Ra6 bxa6 b7\nvalid Ra5\nwrong Rb2");
}

#[test]
fn every_first_move_is_best_just_if_it_is_a_key() {
    for aim in ["#2", "#3", "=2", "s#2"] {
        let same =
            format!(r#"{{it for it in legal_moves if grade(it, "{aim}").verdict == "best"}}"#);
        check(&format!("{MATE} expect {same} == problem(\"{aim}\").keys }}")).exits(0);
    }
}

#[test]
fn squares_are_compared_as_a_set() {
    marks_with(
        "board { notation rowcol  place white rook at (3, 1)  place white queen at (5, 3)",
        "grade(a, reach((3, 1)) & reach((5, 3)))",
        "best (3, 3) (3, 5) (5, 1) (7, 1) | {(7,1), (5,1), (3,5), (3,3)} | 3 3, 3 5, 5 1 and 7 1. | C3 e3 a5 a7
         wrong (3, 3), (5, 1), (7, 1), (9, 9) => It should not have (9, 9). It leaves out (3, 5).
         wrong none
         unreadable 3 3 5 | all of them | ?",
    );
}

#[test]
fn sliding_moves_are_read_in_every_usual_form() {
    marks(
        TILES,
        r#"best LUL | left, up, left. | [2, 0, 2] | 202 | (2, 0, 2) | ['Left', 'Up', 'Left'] | ←↑← => 3 moves
           best 1. Left 2. Up 3. Left | 1.L 2.U 3.L | 1) l 2) u 3) l | L -> U -> L | L → U → L | L/U/L
           best Answer: left, then up and then left! | The solution is LUL | L - U - L | "LUL" | Left 1, Up 1, Left 1
           valid L2 R U L | left x2, right, up, left | U D L U L => 5 moves, but 3 will do
           wrong LLU => the board is 1 2 3 / 4 6 8 / 7 5 _
           wrong RRRR | R99999999999 => Move 1, Right, is not legal
           wrong RDR => name the way that the tile goes
           wrong unsolvable | No solution. => There is a solution
           unreadable no idea | 4 5 8 | - | ? | 2 left 1 up | not LUL | LUL or ULL | =1+1 | L0 => Write Up"#,
    );
    marks(
        BLOCKS,
        "best A right, B down | a right b down | 1. B down 2. A right | (A, Right), (B, Down)\nunreadable right down",
    );
    marks(r#"sliding { start "213456780""#, "best Impossible! | none\nwrong R");
    check(&format!(
        "{TILES} expect solves(\"[2, 0, 2]\") and solves(202) and grade([]).verdict == \"blank\" }}"
    ))
    .exits(0);
}

#[test]
fn a_route_is_best_by_its_cost() {
    marks(
        MAP,
        "best A, B, G | S -> A -> B -> G | s a b g | S - A - B - G | ['A', 'B', 'G'] | 1. A 2. B 3. G => cost of 5
         valid B G | S, B, G. => cost of 7, but 5 will do
         wrong A G => Move 2, G, is not legal in the state A. There one can play B.
         wrong A B => the state is B, not a goal
         unreadable A, X | 5 | ... => The moves are",
    );
}

#[test]
fn a_move_in_a_game_is_wrong_if_it_changes_who_wins() {
    marks(
        NIM,
        "best take 1 | Take 1. | take 1, take 2, then take 1
         wrong take 2 | take 1 take 1 take 1 => the best leads to a win for
         wrong take 1 take 2 take 1 take 2 take 2 => Move 5
         unreadable take 3 | pass",
    );
    marks("game { tree [[3, 12], [2, 4], [-1, 9]]", "best 1\nvalid 2\nwrong 3");
}

#[test]
fn an_assignment_is_read_by_its_names_or_in_order() {
    marks(
        SUM,
        r#"best x = 2, y = 3 | Y=3 X=2 | {"x": 2, "y": 3} | (2, 3) | 2 3 | x is 2 and y is 3. | Answer: 2-3 | x→2; y→3
           best The values are 2 and 3 | My answer is: x = 2.0, y = 3.0
           valid x=-1 y=0 | −1, 0 => reaches -1, but 5 is possible
           wrong x=3 y=1 => “ascending” with x = 3, y = 1
           wrong x=7 y=1 | 7, 1 => gives x the value 7
           wrong x=3 => It breaks “ascending” with x = 3. It gives no value to y.
           unreadable x != 2, y = 3 | x < 2 y = 3 | x=1 x=2 y=3 | x=1 or 2, y=3 | not x=2 y=3 | z=1 | 1 2 3 | ?! | ? ?"#,
    );
    marks(
        HUES,
        r#"best WA=red, NT=green, SA=light blue | wa: Red nt: GREEN sa: Light Blue | WA red, NT green, SA light blue
           best hue[WA] = red; hue[NT] = green; hue[SA] = "light blue" | {hue: {WA: red, NT: green, SA: light blue}}
           best red, light blue, green | hue = red green light blue
           wrong WA=red, NT=red, SA=green | WA = purple
           unreadable purple"#,
    );
    marks(
        LATIN,
        "best 123/231/312 | 123231312 | [[1, 2, 3], [2, 3, 1], [3, 1, 2]] | g = 1 2 3 2 3 1 3 1 2 | ..3 231 312
         best g[1,3]=3 g[2] = [2, 3, 1] g31 = 3, g_3_2 = 1, g[3][3] = 2
         wrong 213/132/321 => g[1, 1] == 1
         wrong 123/2../... => no value to g[2, 2]
         unreadable 123/231 | 1232313121",
    );
    marks(
        SHADES,
        "best #./#. | 10 10 | x. x. | #x/#x | [[True, False], [True, False]]\nwrong .#/.#",
    );
}

#[test]
fn every_assignment_gets_the_verdict_that_the_solutions_imply() {
    check(
        r#"rule rules(a, b) { hidden var h in 0..3  require a + h == b  require a != 2 }
           let all = csp { var a, b in 0..4  use rules(a, b) }.solutions
           csp {
             var a, b in 0..4  use rules(a, b)
             hidden var bonus in 0..2  require bonus <= a
             maximize (b + bonus) % 5
             for i in -1..5, j in 0..4, s in [{a: i, b: j}] {
               let verdict = if s in solutions then "best" else if s in all then "valid" else "wrong"
               expect grade(s).verdict == verdict and grade("b={j} a={i}").verdict == verdict
             }
           }"#,
    )
    .exits(0);
}

#[test]
fn violations_of_a_partial_assignment_are_those_that_can_no_longer_hold() {
    check(
        r#"csp { var x[1..3], y in 1..3
             require "low": x[1] < x[2]  require "high": x[2] < x[3]  require "odd": y != 2
             expect violations({x: [3, none, none]}) == {"low"} and violations({:}) == {}
             expect violations({x: {1: 2}}) == {} and violations({x: {3: 1}, y: 2}) == {"high", "odd"} }"#,
    )
    .exits(0);
}

#[test]
fn a_mistake_of_the_teacher_is_still_an_error() {
    check(&format!("{TILES} expect grade(\"L\").verdict != \"incorrect\" }}"))
        .exits(2)
        .says("\"wrong\"");
    check("sliding { start \"AA./...\"  ask grade(\"\") }").exits(2).says("no-goal");
}

#[test]
fn any_text_gets_a_verdict_and_a_reason() {
    let pieces = "L|up|R2|0|3|7|-|-1|99999999999999999999|A|B|G|S|x|y|g|hue|WA|red|ink|take|Ra6|O-O|a1|=|:|->|→|←|.|1.|#|\
                  ?|!|(|)|[|]|{|}|\"|'|`|\\|/|,|;| | | |\n|\t|\0|\u{200b}|\u{202e}|é|İ|ß|３|½|漢|🙂|none|and|is|Answer";
    let (pieces, mut random): (Vec<&str>, _) =
        (pieces.split('|').collect(), fastrand::Rng::with_seed(19));
    let mut text = |_| (0..random.usize(..9)).map(|_| *random.choice(&pieces).unwrap()).collect();
    let mut answers: Vec<String> = (0..1000).map(&mut text).collect();
    answers.extend([
        "L".repeat(20_000),
        "1 ".repeat(20_000),
        "[".repeat(20_000),
        "x=".repeat(5_000),
    ]);
    let answers: Vec<&str> = answers.iter().map(String::as_str).collect();
    let calls = [TILES, BLOCKS, MAP, NIM, SUM, HUES, LATIN, SHADES].map(|it| (it, "grade(a)"));
    let aims = ["grade(a)", "grade(a, \"#1\")", "grade(a, \"h#1\")", "grade(a, {a1})"];
    for (puzzle, call) in calls.into_iter().chain(aims.map(|call| (HELP, call))) {
        let all = grades(puzzle, call, &answers);
        assert_eq!(all.len(), answers.len());
        for ((verdict, reason), answer) in all.iter().zip(&answers) {
            assert!((10..1000).contains(&reason.len()), "{answer:?}: {reason}");
            assert!(!answer.trim().is_empty() || verdict == "blank", "{answer:?}");
        }
    }
}
