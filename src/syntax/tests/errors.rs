use std::fmt::Write;

use super::{SOURCE, error_codes};
use crate::outcome::{Source, codes};
use crate::syntax::ir::StmtKind;
use crate::syntax::parse;

/// The specs in `mistakes.txt` are separated by blank lines.
#[test]
fn mistakes_are_worded_for_people() {
    let mut report = String::new();
    for text in include_str!("mistakes.txt").trim().split("\n\n") {
        let source = Source::new(String::new(), text.to_owned());
        writeln!(report, "{text}").unwrap();
        let errors = parse(SOURCE, text).1;
        assert!(!errors.is_empty(), "{text}");
        for error in errors {
            writeln!(report, "  => {}: {}", error.code.name, error.message).unwrap();
            for label in &error.labels {
                let (line, column) =
                    (source.line(label.span.start), source.column(label.span.start));
                let place =
                    format!("{line}:{column} «{}» {}", &text[label.span.range()], label.text);
                writeln!(report, "     {}", place.trim_end()).unwrap();
            }
            writeln!(report, "     help: {}", error.help.as_deref().unwrap_or("none")).unwrap();
        }
        report.push('\n');
    }
    insta::assert_snapshot!(report);
}

#[test]
fn each_example_gives_its_code() {
    for code in codes::syntax::ALL.iter().filter(|code| !code.example.is_empty()) {
        assert_eq!(error_codes(code.example), [code.name]);
    }
}

#[test]
fn a_broken_statement_keeps_its_names_and_its_neighbours() {
    let text = "let (a, b) = 1 +;\nvra x, y in 1..3\ndef f(n) = n = 2\nenum E { p q }\nask 1";
    let (block, errors) = parse(SOURCE, text);
    let mut names: Vec<&str> = Vec::new();
    for stmt in &block {
        if let StmtKind::Broken(declared) = &stmt.kind {
            names.extend(declared.iter().map(|name| &*name.text));
        }
    }
    assert!(
        ["a", "b", "x", "y", "f", "E", "p", "q"].iter().all(|name| names.contains(name)),
        "{names:?}"
    );
    assert_eq!(errors.len(), 4);
    assert!(matches!(block.last().unwrap().kind, StmtKind::Ask(_)));
}
