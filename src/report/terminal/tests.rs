use super::*;
use crate::outcome::{Source, SourceId, Span};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("it is wrong")]
#[diagnostic(code("expect-failed"))]
struct Wrong;

/// A diagnostic with these labels, each by its source and bytes, drawn without colour.
fn drawn(texts: &[&str], labels: &[(u32, std::ops::Range<usize>, &str)]) -> String {
    let mut sources = Sources::default();
    for (number, text) in texts.iter().enumerate() {
        sources.add(Source::new(format!("{number}.puz"), (*text).to_owned()));
    }
    let mut fault = Diagnostic::from(Wrong);
    fault.severity = crate::outcome::Severity::Error;
    for (source, bytes, text) in labels {
        fault = fault.label(Span::new(SourceId(*source), bytes.clone()), *text);
    }
    plain_diagnostic(&fault, &sources)
}

#[test]
fn labels_in_two_sources_come_chief_first_with_columns_in_characters() {
    insta::assert_snapshot!(
        drawn(&["\rload(x)", "♚♚: 1.5\r\n"], &[(1, 8..11, "here"), (0, 1..8, "loaded")]),
        @r"
    error[expect-failed]: it is wrong
       ╭─[1.puz:1:5]
     1 │ ♚♚: 1.5
       ·     ─┬─
       ·      ╰── here
       ╰────
       ╭─[0.puz:2:1]
     2 │ load(x)
       · ───┬───
       ·    ╰── loaded
       ╰────
    "
    );
}

#[test]
fn a_label_at_the_very_end_is_kept() {
    for text in ["csp {", "csp {\n\n", ""] {
        let drawn = drawn(&[text], &[(0, text.len()..text.len(), "it ends here")]);
        assert!(drawn.contains("it ends here") && drawn.contains("0.puz:1:"), "{drawn}");
    }
}

#[test]
fn a_line_of_a_megabyte_is_cut_to_its_labels() {
    let text = format!("{0}culprit{0}", "é".repeat(250_000));
    let drawn = drawn(&[&text], &[(0, 500_000..500_007, "this")]);
    assert!(drawn.len() < 600 && drawn.contains("0.puz:1:250001"), "{drawn}");
    assert!(drawn.contains("… éé") && drawn.contains("éculprité"), "{drawn}");
}

#[test]
fn any_labels_on_any_text_are_all_drawn_with_no_control_character() {
    let long = "x".repeat(170);
    let pieces =
        ["a", " ", "\t", "\n", "\r", "\r\n", "é", "漢", "\u{301}", "\x1b", "\u{202e}", &long];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5_000 {
        let text: String =
            (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let labels = ["first\x1b", "second", "third"].map(|name| {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            (0, start..text.floor_char_boundary(random.usize(start..=text.len())), name)
        });
        let drawn = drawn(&[&text], &labels);
        assert!(!drawn.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
        for name in ["first␛", "second", "third"] {
            assert!(drawn.contains(name), "{text:?} {labels:?}\n{drawn}");
        }
    }
}

#[test]
fn a_long_value_breaks_between_its_outermost_items() {
    let mut page = Page::new(Screen { color: false, width: 30 });
    page.wrapped("{(10, 1), (10, 2), (10, 3), (10, 4), (10, 5), (10, 6), (10, 7)}");
    let lines = "{(10, 1), (10, 2), (10, 3),\n(10, 4), (10, 5), (10, 6),\n(10, 7)}\n";
    assert_eq!(page.finish(), lines);
}

#[test]
fn tables_and_pages_line_up_by_columns_not_bytes() {
    let mut page = Page::new(Screen::PLAIN);
    page.side_by_side(&["漢字", "é"], |page, cell| {
        let rows = vec![vec!["7".into(), cell.into()], vec!["10".into(), "x".into()]];
        page.table(&[("n", Align::Right), ("c", Align::Left)], rows);
    });
    assert_eq!(page.finish(), " n  c          n  c\n 7  漢字       7  é\n10  x         10  x\n");
}
