//! The example in each table row does what it says.

use rustc_hash::FxHashSet;

use crate::eval::Signature;
use crate::kinds::{VOCABULARY, draw};
use crate::outcome::codes::TOPICS;
use crate::{Spec, Verdict};

fn signatures() -> Vec<Signature> {
    let functions = VOCABULARY.functions.iter().map(|function| function.signature);
    let of_kinds = VOCABULARY.kinds.iter().flat_map(|kind| {
        kind.statements.iter().map(|row| row.signature).chain(kind.answers.clone())
    });
    functions.chain(of_kinds).chain(draw::SHAPES.iter().map(|row| row.signature)).collect()
}

#[test]
fn every_built_in_has_an_example_that_uses_it_and_passes() {
    for signature in signatures() {
        assert!(signature.example.contains(signature.name()), "{}", signature.usage);
        let spec = Spec::new("example.puz", signature.example)
            .file("boards.yaml", "[{tiles: \"1 2/0 3\", length: 1}]");
        let outcome = spec.run();
        assert_eq!(outcome.verdict(), Verdict::Passed, "{}\n{outcome}", signature.usage);
    }
}

#[test]
fn no_answer_hides_a_function_or_a_word() {
    for answer in VOCABULARY.kinds.iter().flat_map(|kind| &kind.answers) {
        let name = answer.name();
        assert!(VOCABULARY.function(name).is_none() && !VOCABULARY.words.contains(&name), "{name}");
    }
}

#[test]
fn codes_have_distinct_names() {
    let mut seen = FxHashSet::default();
    for code in TOPICS.iter().flat_map(|topic| topic.1) {
        assert!(seen.insert(code.name), "{}", code.name);
    }
}

#[test]
fn every_code_is_caused_by_its_example() {
    // The examples about files need a real folder, so the binary's tests run those.
    for (title, table) in TOPICS.iter().filter(|topic| !topic.0.starts_with("Files")) {
        let mut shown = String::new();
        for code in table.iter().filter(|code| !code.example.is_empty()) {
            let outcome = Spec::new(format!("{}.puz", code.name), code.example).run();
            assert!(
                outcome.file.all_diagnostics().any(|it| it.code == *code),
                "{}\n{outcome}",
                code.name
            );
            shown.extend([outcome.to_string().as_str(), "\n"]);
        }
        insta::assert_snapshot!(title.to_lowercase().replace(' ', "_"), shown);
    }
}
