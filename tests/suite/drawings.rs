//! The `draw` statement, and booklets.

use crate::common::{Folder, Said, check, repository, run};

const SLITHERLINK: &str = r#"import "std/slitherlink"
let g = diagram { 3 . / . . }
csp "Loop" {
  var line[borders(g)] in bool
  use slitherlink(line, g)
"#;
const SOLVED: &str = "#1a5fb4";

fn csp(body: &str) -> String {
    format!("csp {{\n{body}\n}}\n")
}

fn latin(givens: &str, rest: &str) -> String {
    let body =
        format!("var x[1..2, 1..2] in 7..8\nuse latin(x)\nclue givens(x, {givens:?})\n{rest}");
    format!("import \"std/latin\"\n{}", csp(&body))
}

fn draw(spec: &str, options: &[&str]) -> Said {
    Folder::with([("spec.puz", spec)]).puz(&[&["draw", "spec.puz"], options].concat())
}

#[track_caller]
fn shows(said: &Said, picture: &str) {
    let lines = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    assert!(lines(&said.stdout).contains(&lines(picture)), "{}", said.stdout);
}

#[test]
fn the_puzzle_shows_nothing_that_depends_on_a_variable() {
    // Each of these has the same value in every solution, or even in every assignment.
    let spec = csp(r#"var x[1..1, 1..2] in 5..5
        hidden var h in ["secret"]
        draw grid(x)
        draw text(x)
        draw regions([[x[1, 1], 0]])
        draw top text((1, 1), h)
        draw bottom text((1, 2), [x[1, 1] * 0, 1])
        draw circle({(1, 1): x[1, 1] > 0})
        draw caption(h)"#);
    let only_grid = draw(&csp("var x[1..1, 1..2] in 5..5\ndraw grid(x)"), &["--no-answers"]);
    assert_eq!(draw(&spec, &["--no-answers"]).exits(0).stdout, only_grid.stdout);
    draw(&spec, &[]).exits(0).says(">5<").says("secret").says("<circle").says(SOLVED);
}

#[test]
fn givens_belong_to_the_puzzle() {
    let spec = latin("7. / ..", "");
    draw(&spec, &["--no-answers"]).exits(0).says(">7<").never_says(">8<").never_says(SOLVED);
    assert_eq!(draw(&spec, &["--solution"]).exits(0).stdout.matches(SOLVED).count(), 3);
}

#[test]
fn drawn_terms_change_no_answer() {
    let spec = |drawing: &str| {
        csp(&format!(
            r#"var x[1..3, 1..3] in 1..3
            def rank(n) = find([[1, 2, 3], [4, 5, 6], [7, 8, 9]], n)
            {drawing}
            var hue in ["red", "blue"]
            for p in cells(x) {{ require x[p] != get(x, p + (0, 1), 0) or x[p] + x[1, 1] == 4 }}
            require len(rank(x[2, 2] * 3 + 3)) == 0 iff hue == "red"
            ask solution
            ask solution_count
            ask ac3.steps"#
        ))
    };
    let drawing = r#"draw text({p: if x[p] + x[1, 1] == 4 then "blue" else "b" for p in cells(x)})
        draw caption(len(rank(x[3, 3] - 1)))
        draw caption(givens(x, "1.. / ... / ..."))"#;
    let answers = |drawing| {
        let folder = Folder::with([("spec.puz", &*spec(drawing))]);
        let said = folder.puz(&["run", "spec.puz", "--format", "yaml"]);
        let values = said.exits(0).stdout.lines().filter(|line| !line.contains("line:"));
        values.map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(answers(drawing), answers(""));
}

#[test]
fn each_puzzle_of_a_loop_has_its_own_drawing() {
    let body = "var x[1..1, 1..2] in 1..9\nrequire x[1, 1] < 2\ndraw grid(x)\ndraw text((0, 1), n)\n\
        require x[1, 2] == n\ndraw text({p: x[p] * 11 for p in cells(x)})\nask solution";
    let said = run(&format!("for n in [3, 4, 3, 5] {{ {} }}", csp(body)));
    for n in [3, 4, 5] {
        shows(said.exits(0), &format!("{n}\n┏━━━━━━┓\n┃ 11 {n}{n}┃"));
    }
}

#[test]
fn two_solutions_are_marked_where_they_differ() {
    shows(check(&latin(".. / ..", "expect unique")).exits(1), "┃[7][8]┃    ┃[8][7]┃");
    let spec = format!("{SLITHERLINK}expect unique }}");
    check(&spec).exits(1).says("╏").says("×");
    draw(&spec, &["--ask", "unique"]).says("strong-highlight");
}

#[test]
fn what_is_possible_has_pencil_marks_and_crosses() {
    shows(run(&latin(".. / ..", "ask possible")).exits(0), "┃ {7,8} {7,8}┃");
    let closed =
        "require not line[(1, 2), (1, 3)]\nrequire not line[(2, 1), (2, 2)]\nask possible }";
    let said = run(&format!("{SLITHERLINK}{closed}"));
    shows(said.exits(0), "┌───┐ × ·\n│ 3 │   ×\n│ × ╵ ? ·");
}

#[test]
fn a_generated_puzzle_is_drawn_with_its_givens() {
    let spec = latin(".. / ..", "draw caption(\"Mine\")\nask generate(x, 1)");
    let said = draw(&spec, &[]);
    assert_eq!(said.exits(0).says("Mine").stdout.matches("font-weight=\"700\"").count(), 1);
}

#[test]
fn variables_that_no_shape_shows_are_still_pictured() {
    let more = "var total in 1..99\nrequire total == sum(x)\nask solution";
    run(&latin("7. / ..", more)).exits(0).says("┃ 8  7 ┃").says("total = 30");
    let twice = "var y[1..2, 1..2] in 3..4\nuse latin(y)\nrequire y[1, 1] == 3\nask solution";
    run(&latin("7. / ..", twice))
        .exits(0)
        .says("8 7")
        .says("4 3")
        .says("Only the givens")
        .never_says("┃");
    let own = "var x[1..2, 1..2] in 1..2\nclue givens(x, \"1. / ..\")\ndraw white circle((1, 1))";
    shows(run(&csp(own)).exits(0), "┃(1) · ┃");
}

#[test]
fn no_word_of_a_drawing_is_taken_from_a_spec() {
    let names = "let (draw, line, small) = (1, 2, 3)\ndef circle(n) = n\n";
    let body = "var x in bool\ndraw small circle((circle(draw), line))\nexpect small == 3";
    check(&format!("{names}{}", csp(body))).exits(0);
}

#[test]
fn a_wrong_drawing_is_refused_even_where_nothing_is_drawn() {
    for (statement, words) in [
        ("draw circel(x)", "did you mean `circle`"),
        ("draw thick circle(x)", "has no style `thick`"),
        ("draw red blue circle(x)", "both `red` and `blue`"),
        ("draw circle(1, 2)", "takes 1 argument"),
        ("draw circle", "a shape and its places"),
        ("draw circle(diagram { W . })", "find(grid, mark)"),
        ("draw line({(1, 1), (1, 2)})", "lists of places"),
        ("draw wall(((1, 1), (2, 2)))", "share a side"),
        ("draw star((1, x[1, 1] + 1))", "cannot depend on a variable"),
        ("draw star((1, 10 ** 12))", "too far away"),
        ("draw text(solution.x)", "late-set-up"),
    ] {
        check(&csp(&format!("var x[1..2, 1..2] in bool\n{statement}"))).exits(2).says(words);
    }
    check("board { draw circle((1, 1)) }").exits(2).says("belongs to csp");
}

#[test]
fn a_drawing_too_large_to_read_gives_way_to_plain_pictures() {
    let spec = latin("7. / ..", "draw circle((9999999, 9999999))\nask solution");
    run(&spec).exits(0).says("8 7");
}

#[test]
fn a_cage_shows_whether_it_crosses_the_border_of_a_box() {
    let body = "var x[1..4, 1..4] in 1..4\nuse sudoku(x)\nuse cage(x, [(1, 2), (1, 3)], 5)\n\
        use cage(x, [(2, 2)], none)\nuse cage(x, [(2, 3)], none)";
    let said = run(&format!("import \"std/variants\"\n{}", csp(body)));
    shows(
        said.exits(0),
        "┏━━━┯5━━┳━━━┯━━━┓\n┃ · │ · ┊ · │ · ┃\n┃   ├───╂───┤   ┃\n┃ · │ · ┃ · │ · ┃",
    );
}

#[test]
fn every_example_is_drawn_and_solving_adds_to_it() {
    for entry in std::fs::read_dir(repository("specs/pencil")).unwrap() {
        let spec = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let puzzle = draw(&spec, &["--no-answers"]);
        puzzle.exits(0).says("class=\"drawing\"").never_says("filled in");
        draw(&spec, &["--ask", "solution"]).exits(0).says("filled in");
    }
}

#[test]
fn drawn_text_stays_text() {
    let spec = csp("var a in bool\ndraw text((1, 1), \"<b>&\")\ndraw caption(\"</svg>\\u{1b}\")");
    draw(&spec, &[]).exits(0).says("&lt;b&gt;&amp;").never_says("<b>").never_says("\u{1b}");
}

#[test]
fn the_report_shows_a_solution_once() {
    let folder = Folder::with([("spec.puz", &*latin("7. / ..", "ask solution"))]);
    let page = folder.puz(&["report", "spec.puz", "-o", "-"]);
    assert_eq!(page.exits(0).stdout.matches("<g class=\"drawing\"").count(), 2);
}

#[test]
fn a_solution_that_is_not_the_only_one_is_never_drawn_without_a_word() {
    let several = latin(".. / ..", "ask solution");
    draw(&several, &[]).exits(0).says("One of several");
    draw(&several, &["--solution"]).exits(1).says("not-unique").says("strong-highlight");
    draw(&latin("77 / ..", ""), &["--solution"]).exits(1).says("has no solution");
}

#[test]
fn a_folder_is_a_booklet() {
    let (good, board) = (latin("7. / ..", ""), "board { place white rook at a1 }");
    let folder = Folder::with([("set/a.puz", &*good), ("set/b.puz", board), ("bad.puz", "csp {")]);
    let pages = |options: &[&str]| {
        let paths = ["draw", "set", "-o", "book.pdf"];
        folder.puz(&[&paths, options].concat()).exits(0).says("left-out");
        let bytes = std::fs::read(folder.path("book.pdf")).unwrap();
        String::from_utf8_lossy(&bytes).matches("/MediaBox").count()
    };
    assert_eq!((pages(&[]), pages(&["--no-answers"])), (2, 1));
    folder.puz(&["draw", "set", "-o", "book.svg"]).exits(2).says("a booklet is a PDF");
    folder.puz(&["draw", "set", "bad.puz", "-o", "new.pdf"]).exits(2).never_says("Wrote");
    draw(&latin(".. / ..", ""), &["--booklet", "-o", "b.pdf"])
        .exits(1)
        .says("not-unique")
        .says("Wrote");
}
