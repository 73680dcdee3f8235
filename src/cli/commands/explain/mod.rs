//! `puz explain`.

mod keywords;

use crate::cli::{Console, Exit};
use crate::eval::builtins;
use crate::eval::value::Signature;
use crate::kinds::KINDS;
use crate::outcome::{Diagnostic, codes};
use crate::report::terminal::{Align, Page, Tone};

pub const EXAMPLES: &str = "\
Examples:
  puz explain expect-failed  An error code
  puz explain givens         A function, an answer or a statement
  puz explain sliding        All that a kind of puzzle knows
  puz explain                The list of names";

#[derive(clap::Args)]
pub struct Explain {
    #[arg(value_name = "CODE_OR_NAME")]
    name: Option<String>,
}

/// A table of the manual.
struct Topic {
    title: String,
    /// The kind of puzzle to which it belongs.
    kind: Option<&'static str>,
    rows: Vec<Signature>,
}

impl Explain {
    pub fn run(&self, console: &Console) -> Exit {
        let topics = topics();
        let mut page = Page::new(console.screen);
        match &self.name {
            Some(name) => explain(&mut page, bare(name), &topics)?,
            None => index(&mut page, &topics),
        }
        console.print(&page.finish());
        Ok(0)
    }
}

/// The name in what may be pasted, such as `error[unknown-name]` or `mate(2)`.
fn bare(pasted: &str) -> &str {
    let inside = pasted.split_once('[').map_or(pasted, |(_, inside)| inside);
    inside.split([']', '(']).next().unwrap_or_default().trim()
}

fn topics() -> Vec<Topic> {
    let functions = |table: &[builtins::Builtin]| table.iter().map(|row| row.signature).collect();
    let mut topics = Vec::new();
    let mut add = |title, kind, rows| topics.push(Topic { title, kind, rows });
    add("Statements".to_owned(), None, keywords::KEYWORDS.to_vec());
    for (title, table) in builtins::TOPICS {
        add(format!("Functions: {}", title.to_lowercase()), None, functions(table));
    }
    for kind in KINDS {
        let statements = (kind.statements)().iter().map(|row| row.signature).collect();
        add(format!("Set-up of a {} puzzle", kind.name), Some(kind.name), statements);
        add(format!("Answers of a {} puzzle", kind.name), Some(kind.name), (kind.answers)());
        add(
            format!("Functions for {} puzzles", kind.name),
            Some(kind.name),
            functions(kind.functions),
        );
    }
    for (title, table) in codes::TOPICS {
        let rows =
            table.iter().map(|code| Signature::new(code.name, code.explanation, code.example));
        add(format!("Codes: {}", title.to_lowercase()), None, rows.collect());
    }
    topics.retain(|topic| !topic.rows.is_empty());
    topics
}

fn index(page: &mut Page, topics: &[Topic]) {
    for topic in topics {
        page.gap();
        page.line(Tone::Strong.of(&topic.title));
        let names: Vec<&str> = topic.rows.iter().map(Signature::name).collect();
        page.indented(|page| page.wrapped(names.join(" ")));
    }
}

/// Shows every meaning of a name: `solution` has two.
fn explain(page: &mut Page, name: &str, topics: &[Topic]) -> Result<(), Diagnostic> {
    for topic in topics {
        if topic.kind == Some(name) {
            page.gap();
            page.line(Tone::Strong.of(&topic.title));
            let rows =
                topic.rows.iter().map(|row| vec![Tone::Accent.of(row.usage), row.summary.into()]);
            page.indented(|page| page.table(&[("", Align::Left); 2], rows.collect()));
        }
        for row in topic.rows.iter().filter(|row| row.name() == name) {
            entry(page, &topic.title, row);
        }
    }
    for kind in KINDS.iter().filter(|kind| kind.words.contains(&name)) {
        page.gap();
        page.line(
            Tone::Strong.of(name) + Tone::Faint.of(format!("  A word of {} puzzles", kind.name)),
        );
        page.indented(|page| page.line(format!("The string \"{name}\".")));
    }
    if page.is_empty() {
        let names = topics.iter().flat_map(|topic| &topic.rows).map(Signature::name);
        return Err(Diagnostic::error(
            &codes::names::UNKNOWN_NAME,
            format!("no code or built-in is called `{name}`"),
        )
        .help("`puz explain` alone lists them all")
        .suggest(name, names.chain(KINDS.iter().map(|kind| kind.name))));
    }
    Ok(())
}

fn entry(page: &mut Page, title: &str, row: &Signature) {
    page.gap();
    page.line(Tone::Strong.of(row.usage) + Tone::Faint.of(format!("  {title}")));
    page.indented(|page| {
        page.wrapped(row.summary);
        if !row.example.is_empty() {
            page.gap();
            page.line(Tone::Faint.of("Example:"));
            page.indented(|page| {
                row.example.lines().for_each(|line| page.line(Tone::Accent.of(line)));
            });
        }
    });
}
