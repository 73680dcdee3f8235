//! Writes the reference pages from the tables, and checks that the committed ones are current.

use std::fmt::Write;
use std::path::Path;

use crate::eval::{Signature, builtins};
use crate::kinds::{VOCABULARY, draw};
use crate::outcome::codes;

fn keep_current(path: &str, page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("PUZ_UPDATE_DOCS").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(
        committed == page,
        "{} is out of date: run `PUZ_UPDATE_DOCS=1 cargo test manual`",
        path.display()
    );
}

fn table(page: &mut String, heading: &str, rows: impl IntoIterator<Item = Signature>) {
    writeln!(page, "\n### {heading}\n\n| | |\n| --- | --- |").unwrap();
    for row in rows {
        let [usage, summary] = [row.usage, row.summary].map(|it| it.replace('|', "\\|"));
        writeln!(page, "| `{usage}` | {summary} |").unwrap();
    }
}

#[test]
fn the_reference_is_current() {
    let mut page = "# Reference\n\n<!-- Made from the tables in src/ by `PUZ_UPDATE_DOCS=1 cargo test manual`. -->\n\n\
        Every built-in function, set-up statement and answer. `puz explain NAME` shows one with an example.\n\
        A `?` marks an argument that may be left out, and `...` one that may repeat.\n\n## Functions\n"
        .to_owned();
    for (title, functions) in builtins::TOPICS {
        table(&mut page, title, functions.iter().map(|function| function.signature));
    }
    for entry in &VOCABULARY.kinds {
        writeln!(page, "\n## `{}`", entry.kind.name).unwrap();
        if !entry.kind.words.is_empty() {
            let words = entry.kind.words.join("`, `");
            writeln!(page, "\nNames for the strings of their own spelling: `{words}`.").unwrap();
        }
        table(&mut page, "Set-up", entry.statements.iter().map(|row| row.signature));
        table(&mut page, "Answers", entry.answers.clone());
        if !entry.kind.functions.is_empty() {
            table(&mut page, "Functions", entry.kind.functions.iter().map(|it| it.signature));
        }
    }
    page.push_str("\n## `draw`\n\n[Pictures](pictures.md#how-a-puzzle-looks) has the places and the styles.\n");
    table(&mut page, "Shapes", draw::SHAPES.iter().map(|row| row.signature));
    keep_current("docs/reference.md", &page);
}

#[test]
fn the_list_of_codes_is_current() {
    let mut page = "# Error codes\n\n<!-- Made from the tables in src/ by `PUZ_UPDATE_DOCS=1 cargo test manual`. -->\n\n\
        Every diagnostic has a code, which keeps its name and meaning from release to release.\n\
        `puz explain CODE` shows one with an example.\n"
        .to_owned();
    for (title, codes) in codes::TOPICS {
        writeln!(page, "\n## {title}\n\n| code | meaning |\n| --- | --- |").unwrap();
        for code in codes {
            writeln!(page, "| `{}` | {} |", code.name, code.explanation.replace('|', "\\|"))
                .unwrap();
        }
    }
    keep_current("docs/errors.md", &page);
}
