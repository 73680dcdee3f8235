//! `puz draw`.

use crate::common::{Folder, Said, binary, repository};

const KNIGHTS: &str = r#"csp "Knights" {
  var C[1..3] in 1..3
  for i in 1..3, j in i+1..3 {
    require C[i] != C[j] and not threatens(knight, (C[i], i), (C[j], j))
  }
}"#;

const SQUARE: &str = "csp {
  var x[1..2, 1..2] in 7..8
  for line in rows(x) + cols(x) { require all_different(line) }
  require givens(x, diagram { 7 . / . . })
}";

const ROOK: &str = r#"board "Rook" { position "3k4/8/8/3R4/8/8/8/K7" }"#;

fn draw(spec: &str, options: &[&str]) -> Said {
    Folder::with([("spec.puz", spec)]).puz(&[&["draw", "spec.puz"], options].concat())
}

fn times(said: &Said, text: &str) -> usize {
    said.stdout.matches(text).count()
}

#[test]
fn a_board_has_its_pieces_and_coordinates() {
    let said = draw(ROOK, &[]);
    said.exits(0).says("white rook on d5").says(">h</text>").says(">8</text>");
    assert_eq!(times(&said, "<use "), 3);
    // Only the drawings that are used go into the file.
    said.says("id=\"puz-rook\"").never_says("puz-queen");
}

#[test]
fn the_squares_of_an_answer_are_marked_and_an_attack_is_an_arrow() {
    let said = draw(ROOK, &["--ask", "attacks(d5) # a comment"]);
    assert_eq!(times(said.exits(0), "<circle"), 13, "the empty squares that the rook attacks");
    assert_eq!(times(&said, "stroke=\"#c01c28\""), 1, "the arrow to the king");
}

#[test]
fn a_fairy_piece_bears_its_letter_on_a_board_of_any_size() {
    let spec = "piece camel = \"C\" as \"L\"\nboard { size 3, 26  place black camel at z3 }";
    draw(spec, &[]).exits(0).says("#puz-fairy").says(">L</text>").says("L = camel").says(">z<");
}

#[test]
fn a_sliding_solution_is_a_strip_of_every_position() {
    let said = draw("sliding { start \"867254301\" }", &["--ask", "solution"]);
    assert_eq!(times(said.exits(0), "class=\"tray\""), 32);
}

#[test]
fn a_piece_with_a_hole_has_two_borders() {
    let spec = "sliding { start diagram { A A A . / A . A . / A A A . } goal {A: (1, 2)} }";
    draw(spec, &[]).exits(0).says("d=\"M165 7L165 165L7 165L7 7zM57 115L115 115L115 57L57 57z\"");
}

#[test]
fn givens_are_set_apart_from_solved_cells() {
    let solved = draw(SQUARE, &[]);
    assert_eq!(times(solved.exits(0), "font-weight=\"700\">7<"), 1);
    assert_eq!(times(&solved, "class=\"accent\""), 3);
    draw(SQUARE, &["--no-answers"]).exits(0).says(">7<").never_says(">8<");
}

#[test]
fn ac3_strikes_out_what_it_removes() {
    assert_eq!(times(&draw(KNIGHTS, &[]), "bad-line"), 0);
    assert_eq!(times(&draw(KNIGHTS, &["--ask", "ac3"]), "bad-line"), 4);
}

#[test]
fn the_graph_is_written_as_dot_or_mermaid_by_the_extension() {
    let folder = Folder::with([("spec.puz", &*format!("let graph = 1\n{ROOK}\n{KNIGHTS}"))]);
    folder.puz(&["draw", "spec.puz", "-o", "out/g.dot"]).exits(0);
    assert_eq!(folder.read("out/g.dot").matches(" -- ").count(), 3);
    folder.puz(&["draw", "spec.puz", "-o", "g.mmd"]).exits(0);
    assert!(folder.read("g.mmd").contains("v1(\"C[1]<br>{1, 2, 3}\")"));
}

#[test]
fn a_graph_that_mermaid_would_not_draw_is_refused() {
    let chain = |edges: usize, name: &str| {
        let links = format!("for i in 1..{edges} {{ require \"{name}\": x[i] != x[i + 1] }}");
        let spec = format!("csp {{ var x[1..{}] in 1..2; {links} }}", edges + 1);
        draw(&spec, &["--format", "mermaid"])
    };
    assert_eq!(chain(500, "a").exits(0).stdout.matches(" ---").count(), 500);
    chain(501, "a").exits(2).says("501 edges").says("--format dot").never_says("graph LR");
    chain(400, &"a".repeat(100)).exits(2).says("at most 50000");
}

#[test]
fn text_from_a_spec_stays_text() {
    let spec = r#"csp "</title><b>" { var A, B in ["<i>", "&"]  require "\"];\\N`": A != B }"#;
    let svg = draw(spec, &[]);
    svg.exits(0).says("&lt;/title&gt;&lt;b&gt;").never_says("<b>").never_says("<i>");
    draw(spec, &["--format", "dot"]).says(r#"[label="\"];\\N`"];"#).says("&amp;");
    draw(spec, &["--format", "mermaid"]).says("|\"#34;]#59;#92;N#96;\"|").never_says("<i>");
}

#[test]
fn a_graph_too_large_to_read_is_cut_with_a_note() {
    let spec = "csp { var x[1..200] in 1..2  for i in 2..200 { require x[i] != x[i - 1] } }";
    draw(spec, &["--ask", "graph"]).exits(0).says("Cut here: 144 of 200 variables");
}

#[test]
fn a_failed_expectation_is_told_and_the_picture_is_still_drawn() {
    draw("board { place white rook at a1  expect false }", &[])
        .exits(1)
        .says("</svg>")
        .says("expect-failed");
}

#[test]
fn a_call_that_can_draw_nothing_is_refused() {
    draw("ask 1", &[]).exits(2).says("nothing-to-draw");
    draw(ROOK, &["--format", "dot"]).exits(2).says("no constraint graph");
    draw(ROOK, &["--ask", "fen"]).exits(2).says("has no picture");
    draw(ROOK, &["--ask", "attacks("]).exits(2).says("--ask");
    draw(ROOK, &["--filter", "Queen"]).exits(2).says("no-match");
    draw(ROOK, &["-o", "a.gif"]).exits(2).says("`.gif`");
    draw(ROOK, &["-o", "spec.puz"]).exits(2).says("name of a spec");
    draw("board {", &[]).exits(2).never_says("<svg");
    Folder::new().puz(&["draw", "missing.puz"]).exits(2).says("no file");
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let pictures: [(&str, &[&str]); 5] = [
        ("alpha-beta", &["specs/lessons/alpha-beta.puz", "--filter", "Which"]),
        ("romania", &["specs/lessons/romania.puz"]),
        ("king-safety", &["specs/lessons/king-safety.puz", "--filter", "Both"]),
        ("sudoku-variants", &["specs/pencil/sudoku-variants.puz", "--no-answers"]),
        ("three-knights", &["specs/lessons/three-knights.puz", "--ask", "ac3"]),
    ];
    for (name, arguments) in pictures {
        let said = Said::by(binary().current_dir(repository("")).arg("draw").args(arguments));
        let path = format!("docs/images/{name}.svg");
        let kept = std::fs::read_to_string(repository(&path)).unwrap().replace("\r\n", "\n");
        assert!(said.exits(0).stdout == kept, "run `puz draw {} -o {path}`", arguments.join(" "));
    }
}
