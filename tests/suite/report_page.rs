//! `puz report`, as a file. What the page does in a browser is tested in `tests/browser`.

use crate::common::{Folder, Said};

fn report(spec: &str, options: &[&str]) -> Said {
    Folder::with([("spec.puz", spec)]).puz(&[&["report", "-o", "-"], options].concat())
}

#[test]
fn failures_come_first_and_a_bad_file_hides_no_other() {
    let folder = Folder::with([
        ("a.puz", "board \"Fine\" { expect true }"),
        ("b.puz", "board \"Wrong\" { expect false }"),
        ("c.puz", "board {"),
    ]);
    folder.puz(&["report", "-o", "out/page.html"]).exits(2).says("expect-failed");
    let page = folder.read("out/page.html");
    let places = [">c.puz</a>", ">Wrong</a>", ">Fine</a>"].map(|link| page.find(link).unwrap());
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let said = report("board { place white rook at a1  ask attacks(a1) }", &[]);
    said.exits(0)
        .says("default-src 'none'")
        .never_says("http:")
        .never_says("https:")
        .never_says("src=");
}

#[test]
fn text_from_a_spec_stays_text() {
    let spec = r#"csp "</script><u>" {  # <u>
      var A, B in ["<u>", "</noscript>"]
      require "<u>": A != B  text "<u>"
      ask "<u>": ac3  ask backtrack("forward", "fewest")  ask relations  ask "<u>"
      expect "<u>": unique
    }"#;
    for options in [&["--title", "<u>"][..], &["--no-answers"]] {
        let page = report(spec, options).stdout;
        assert!(page.contains("&lt;/script&gt;&lt;u&gt;") && !page.contains("<u>"), "{page}");
    }
}

#[test]
fn a_puzzle_that_is_not_unique_shows_two_solutions() {
    for question in ["ask", "expect"] {
        let said = report(&format!("csp {{ var A in 1..2  {question} unique }}"), &[]);
        assert_eq!(said.stdout.matches("class=\"mark\"").count(), 2);
    }
}

#[test]
fn a_long_trace_is_cut_with_a_note() {
    let spec = "csp { var x[1..25] in 1..2  require all_different(x)  ask ac3 }";
    report(spec, &[]).exits(0).says("Step 500 of 600").says("Cut here: 100 more steps");
}

#[test]
fn a_large_report_is_folded_and_cut_but_keeps_its_failures() {
    let spec = "for n in 1..5003 { board \"No. {n}\" { size 1, 1  expect n != 5003 } }";
    let said = report(spec, &[]);
    said.exits(1).says("Cut here: 3 more puzzles").says("<h3>No. 5003 ");
    assert_eq!(said.stdout.matches(" open>").count(), 1);
}
