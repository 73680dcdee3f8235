//! The students' copy, and the copy and the key as PDF.

use crate::common::{Folder, Said};

fn copy(spec: &str, options: &[&str]) -> Said {
    let call = [&["report", "-o", "-", "--no-answers"], options].concat();
    Folder::with([("spec.puz", spec)]).puz(&call)
}

/// What a reader sees, in order, with a `|` for each run of tags.
fn words(page: &str) -> String {
    let texts =
        page[page.find("<header>").unwrap()..].split('<').filter_map(|it| it.split_once('>'));
    let texts: Vec<&str> = texts.map(|it| it.1.trim()).filter(|it| !it.is_empty()).collect();
    texts.join("|")
}

#[test]
fn it_holds_titles_text_givens_and_labels_and_nothing_else() {
    let spec = r#"
      text "Answer both."
      let code = 4217 # SECRET
      csp "The safe" {
        var n in 1000..9999
        require "rest": n % 97 == code % 97 and n % 101 == code % 101
        text "It leaves {code % 97} and {code % 101}."
        ask "What is the code?": solution
        text "Now explain."
        for digit in digits(solution.n) { ask "Why?": digit }
        expect "SECRET": unique
      }
      csp {
        var x[1..2, 1..2] in 71..72
        for line in rows(x) + cols(x) { require all_different(line) }
        require givens(x, [[71, none], [none, none]])
        ask solution
      }
      ask "Seven sixes?": 42"#;
    let said = copy(spec, &[]);
    said.exits(0).says("warning[no-label]").says("1 question");
    assert_eq!(
        words(&said.stdout),
        "Puzzles|Answer both.|The safe|It leaves 46 and 76.|What is the code?|Now explain.|Why?|\
         Puzzle 2|71|Seven sixes?"
    );
    assert!(!said.stdout.contains("4217") && !said.stdout.contains("SECRET"));
}

/// Each `?` is what a question asks for, and each `!` a place for any number of other statements.
const SHEET: &str = r#"
  ! text "Intro" !
  for n in 2..3 { csp "Size {n}" { var x[1..n, 1..n] in 1..n
    for line in rows(x) + cols(x) { require all_different(line) }
    clue givens(x, [[if r + c == 2 then 1 else none for c in 1..n] for r in 1..n])
    ! ask "Fill it in": ? ! text "More" ask "And?": ? ! } }
  !
  let kept = sliding { start "123456078" ! }
  sliding "Tiles" { start "123456078" ! ask "How?": ? ! }
  board "Board" { position "kbK5/pp6/1P6/8/8/8/8/R7" ! ask "Key?": ? }
  space "Walk" { var at in 1..3  start 1  goal 3  move "on" { set at = at + 1 } ! ask "Way?": ? }
  game "Tree" { tree [[1, 2], [3, 4]] ask "Value?": ? ! }
  ask "Last": ? !"#;

#[test]
fn it_is_the_same_whatever_a_spec_expects_or_answers() {
    let values = ["7", "false", "true", "1 // 0 == 1", "[[1, 2], [2, 1]]", "kept_none", "\"<b>\""];
    let mut random = fastrand::Rng::with_seed(19);
    let mut vary = || {
        let mut spec = "let kept_none = none".to_owned();
        for (line, at) in SHEET.lines().zip(0..) {
            let own = match at {
                5 => &["solution", "unique", "ac3", "possible", "solution_count == 1"][..],
                7 | 8 | 10 => &["solution", "distance", "distance == 2", "solvable"],
                9 => &["mate(2)", "safety", "mate(2).keys == {\"Ra6\"}"],
                11 => &["alphabeta()", "value == 3"],
                _ => &["(csp { var a in 1..2  ask \"inner\": 1  text \"inner\" }).unique"],
            };
            for word in line.split(' ') {
                let value = *random.choice(values.iter().chain(own).collect::<Vec<_>>()).unwrap();
                let word = match (word, random.u8(..5)) {
                    ("?", _) => value.to_owned(),
                    ("!", 0) => format!("expect {value}"),
                    ("!", 1) => format!("expect \"it is {}\": {value}", random.u8(..)),
                    ("!", 2) => format!("for _ in 1..{} {{ ask {value} }}", random.u8(..3)),
                    ("!", _) => format!("# {value}\n"),
                    _ => word.to_owned(),
                };
                spec.extend([&word, " "]);
            }
            spec.push('\n');
        }
        spec
    };
    for (name, runs) in [("copy.html", 40), ("copy.pdf", 3)] {
        let copies = (0..runs).map(|_| {
            let spec = vary();
            let folder = Folder::with([("spec.puz", &*spec)]);
            folder.puz(&["report", "-o", name, "--no-answers"]);
            (std::fs::read(folder.path(name)).unwrap(), spec)
        });
        let copies: Vec<_> = copies.collect();
        let first = String::from_utf8_lossy(&copies[0].0);
        assert!(first.starts_with("%PDF") || words(&first).ends_with("Value?|Last"), "{first}");
        for (copy, spec) in &copies {
            assert!(*copy == copies[0].0, "{spec}");
        }
    }
}

#[test]
fn an_expectation_that_runs_out_of_time_takes_nothing_from_it() {
    let spec = "csp \"A\" { var a in 1..2  expect count(true for _ in 1..10 ** 12 if false) == 0
                text \"After\" ask \"Which?\": solution }";
    let said = copy(spec, &["--timeout", "0.2"]);
    assert_eq!(words(&said.exits(3).stdout), "Puzzles|A|After|Which?");
}

#[test]
fn text_is_shown_by_run_and_in_the_key_and_takes_no_name_away() {
    let spec =
        "let text = \"x\"  csp { text \"Find {text}.\" var x in 1..1  ask 1  text text  ask 2 }";
    let folder = Folder::with([("spec.puz", spec)]);
    folder.puz(&["run"]).exits(0).says("  Find x.\n  1 = 1\n  x\n  2 = 2\n");
    folder.puz(&["report", "-o", "-"]).says("<p class=\"prose\">Find x.</p>");
    crate::common::check("text 3").exits(2).says("fill a value into a string");
}

#[test]
fn a_pdf_or_a_png_replaces_only_one_of_our_own() {
    let folder = Folder::with([("spec.puz", "board { place white rook at a1 }")]);
    let theirs: [&[u8]; 3] = [b"%PDF-1.7\n/Creator(Word)", b"%PDF-1.7", b"\x89PNG\r\n\x1a\n"];
    for ((command, name), theirs) in
        [("report", "a.pdf"), ("draw", "b.pdf"), ("draw", "c.png")].into_iter().zip(theirs)
    {
        let write = || {
            folder.puz(&[command, "spec.puz", "-o", name]).exits(0);
            std::fs::read(folder.path(name)).unwrap()
        };
        let ours = write();
        assert!(ours.starts_with(&theirs[..4]) && ours == write());
        folder.write(name, theirs);
        folder.puz(&[command, "spec.puz", "-o", name]).exits(2).says("exists already");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), theirs);
    }
}

#[test]
fn a_character_that_no_font_has_is_reported() {
    let folder = Folder::with([("spec.puz", "text \"Ωé \\u{10fffd}\"")]);
    folder.puz(&["report", "-o", "a.pdf"]).exits(0).says("warning[no-font]").never_says("Ω");
    let pdf = std::fs::read(folder.path("a.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("DejaVuSansCondensed-Bold"));
}
