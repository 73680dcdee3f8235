//! What the targets in `fuzz/` do with an input. Each panics on a fault.

use std::time::Duration;

use crate::editor::format;
use crate::formats::exchange::{Input, READERS};
use crate::outcome::{SourceId, Span, codes::checks::INTERNAL};
use crate::{Outcome, Spec, Verdict, syntax};

/// Decodes, parses and formats a spec.
pub fn spec(input: &[u8]) {
    let Ok(text) = syntax::decode(input) else { return };
    match format::format(&text) {
        Ok(once) => {
            assert_eq!(format::format(&once).ok().as_ref(), Some(&once), "formatting is idempotent")
        }
        Err(errors) => {
            for error in errors {
                assert!(error.code != &INTERNAL, "{}", error.message);
                assert!(error.labels.iter().all(|label| text.get(label.span.range()).is_some()));
            }
        }
    }
}

pub fn diagram(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    if let Ok(diagram) = syntax::parse_diagram(&text, Span::new(SourceId::default(), 0..text.len()))
    {
        let width = diagram.rows[0].len();
        assert!(width > 0 && diagram.rows.iter().all(|row| row.len() == width));
        assert!(diagram.rows.iter().flatten().all(|cell| text.get(cell.span.range()).is_some()));
    }
}

pub fn fen(input: &[u8]) {
    let spec = "piece h = \"NN\" as \"H\"\nboard { position input; ask fen; ask safety; ask perft(2); ask mate(1) }";
    with_text(spec, input);
}

pub fn moves(input: &[u8]) {
    let spec = "board { position \"r3k2r/pP1p1ppp/8/2pP4/4N3/1N6/P1P2PpP/R3K2R w KQkq c6\"; ask after(input).fen; ask move(input) }
         sliding { start \"123405678\"; ask solves(input); ask after(input) }
         sliding { start \"A A ./B . .\"; goal {A: (2, 2)}; ask solves(input) }";
    with_text(spec, input);
}

pub fn betza(input: &[u8]) {
    let spec = "piece x = input as \"X\"
         board { position \"k3x/1p3/2X1P/5/K4\"; ask attacks(c3); ask perft(2) }
         csp { var r in 1..5; require threatens(x, (3, 3), (r, 4)); ask solutions }";
    with_text(spec, input);
}

/// The small languages inside strings, of which the first byte picks one.
pub fn notations(input: &[u8]) {
    const SPECS: [&str; 6] = [
        "board { white \"Kc8 Ra1 Pb6\"; black \"Ka8 Bb8 Pa7 Pb7\"; ask problem(input).keys }",
        "board { white input; black \"Ka8\"; ask fen }",
        "board { white \"Ke1 Ra1 Rh1\"; black \"Ke8 Ra8\"; castling input; ask fen }",
        "board { white \"Ke1 Ra1 Pb6\"; black \"Ka8 Bb8\"; ask twin(input).fen }",
        "csp { var x[1..4] in 0..2; require regular(x, input); ask solution_count }",
        "csp { var x[1..2, 1..2] in 0..9; clue givens(x, input); ask satisfiable }",
    ];
    one_of(&SPECS, input);
}

/// A student's answer, in the kind that the first byte picks. No answer is an error.
pub fn answers(input: &[u8]) {
    const SPECS: [&str; 7] = [
        "sliding { start \"123046758\"; ask grade(input) }",
        "csp { var x[1..2, 1..2] in 1..2; var a in {\"r\", \"b\"}; require a != \"b\"; ask grade(input) }",
        "csp { var x[1..2, 1..2] in bool; require count(x) == 2; ask grade(input) }",
        "board { position \"kbK5/pp6/1P6/8/8/8/8/R7\"; ask grade(input, \"#2\") }",
        "board { place white rook at a1; ask grade(input, reach(a1)) }",
        "space { var n in 0..5; start 0; for k in 1..2 { move \"up {k}\" { set n = n + k } }; goal n == 5; ask grade(input) }",
        "game { var n in 0..5; start 5; for k in 1..2 { move \"take {k}\" { set n = n - k } }; end stuck: loses(mover); ask grade(input) }",
    ];
    if let Some(outcome) = one_of(&SPECS, input) {
        assert_ne!(outcome.verdict(), Verdict::Invalid, "{outcome}");
    }
}

/// Whatever a reader of `puz import` writes is a spec.
pub fn collections(input: &[u8]) {
    let (text, source) = (String::from_utf8_lossy(input), SourceId::default());
    for reader in READERS {
        (reader.recognises)(&text);
        let spec = (reader.read)(Input { name: "input", source, text: &text }).text;
        assert!(syntax::parse(source, &spec).1.is_empty(), "{spec}");
    }
}

pub fn data(input: &[u8]) {
    let Some((format, contents)) = input.split_first() else { return };
    let name = ["a.yaml", "a.json", "a.csv", "a.tsv", "a.txt"][usize::from(*format) % 5];
    run(Spec::new("spec.puz", format!("ask load(\"{name}\")")).file(name, contents));
}

pub use crate::engines::sliding::damaged_table as table_cache;

/// Runs a spec and prints its outcome.
pub fn pipeline(input: &[u8]) {
    run(Spec::new("spec.puz", String::from_utf8_lossy(input)));
}

fn one_of(specs: &[&str], input: &[u8]) -> Option<Outcome> {
    let (choice, text) = input.split_first()?;
    Some(with_text(specs[usize::from(*choice) % specs.len()], text))
}

/// Runs a spec in which `input` names the text.
fn with_text(spec: &str, input: &[u8]) -> Outcome {
    run(Spec::new("spec.puz", format!("param input = \"\"\n{spec}"))
        .param("input", String::from_utf8_lossy(input)))
}

fn run(spec: Spec) -> Outcome {
    let outcome = spec.timeout(Duration::from_millis(100)).run();
    let shown = outcome.to_string();
    assert!(outcome.file.all_diagnostics().all(|it| it.code != &INTERNAL), "{shown}");
    assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'), "{shown:?}");
    assert!(serde_json::from_str::<serde::de::IgnoredAny>(&outcome.to_json()).is_ok());
    outcome
}
