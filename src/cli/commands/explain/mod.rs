//! `puz explain`.

mod glossary;
mod keywords;

use crate::cli::{Console, Exit};
use crate::eval::{Signature, builtins};
use crate::kinds::{KINDS, draw};
use crate::outcome::{CallError, Diagnostic, codes};
use crate::report::terminal::{Align, Page, Tone};

pub const EXAMPLES: &str = "\
Examples:
  puz explain expect-failed  An error code
  puz explain givens         A function, an answer or a statement
  puz explain mrv            How a spec says a word of the textbooks
  puz explain sliding        All that a kind of puzzle knows
  puz explain                The list of names";

#[derive(clap::Args)]
pub struct Explain {
    #[arg(value_name = "CODE_OR_NAME")]
    words: Vec<String>,
}

/// A table of the manual.
struct Topic {
    title: String,
    /// The kind of puzzle, or the statement, to which it belongs.
    kind: Option<&'static str>,
    rows: Vec<Signature>,
}

impl Explain {
    pub fn run(&self, console: &Console) -> Exit {
        let topics = topics();
        let mut page = Page::new(console.screen);
        match &self.words[..] {
            [] => index(&mut page, &topics),
            words => explain(&mut page, bare(&words.join(" ")), &topics)?,
        }
        console.print(page.finish());
        Ok(0)
    }
}

/// The name in what may be pasted, such as `error[unknown-name]` or `mate(2)`.
fn bare(pasted: &str) -> &str {
    let inside = pasted.split_once('[').map_or(pasted, |(_, inside)| inside);
    inside.split([']', '(']).next().unwrap_or_default().trim()
}

/// What the spellings of a name share, so that `AC-3` finds `ac3`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '.', '"'], "")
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
        let name = kind.name;
        let statements = (kind.statements)().iter().map(|row| row.signature).collect();
        add(format!("Set-up of a {name} puzzle"), Some(name), statements);
        add(format!("Answers of a {name} puzzle"), Some(name), (kind.answers)());
        add(format!("Functions for {name} puzzles"), Some(name), functions(kind.functions));
    }
    add("Shapes".to_owned(), Some("draw"), draw::SHAPES.iter().map(|row| row.signature).collect());
    for (title, table) in codes::TOPICS {
        let rows = table.iter().map(|it| Signature::new(it.name, it.explanation, it.example));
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
    let is_asked = |word: &str| folded(word) == folded(name);
    let words = |(words, ..): &(&'static str, _, _)| words.split(", ");
    let term = glossary::GLOSSARY.iter().find(|term| words(term).any(is_asked));
    if let Some((_, form, _)) = term {
        heading(page, name, "In a spec");
        page.indented(|page| page.wrapped(*form));
    }
    let is_wanted = |own: &str| is_asked(own) || term.is_some_and(|(_, _, entry)| own == *entry);
    for topic in topics {
        if topic.kind.is_some_and(is_asked) {
            page.gap();
            page.line(Tone::Strong.of(&topic.title));
            let cells = |row: &Signature| vec![Tone::Accent.of(row.usage), row.summary.into()];
            let rows = topic.rows.iter().map(cells).collect();
            page.indented(|page| page.table(&[("", Align::Left); 2], rows));
        }
        for row in topic.rows.iter().filter(|row| is_wanted(row.name())) {
            entry(page, &topic.title, row);
        }
    }
    for kind in KINDS.iter().filter(|kind| kind.words.contains(&name)) {
        heading(page, name, &format!("A word of {} puzzles", kind.name));
        page.indented(|page| page.line(format!("The string \"{name}\".")));
    }
    if draw::styles().any(is_asked) || is_asked("draw") {
        heading(page, "Styles", "Words before the shape of a `draw`");
        page.indented(|page| page.wrapped(draw::styles().collect::<Vec<_>>().join(" ")));
    }
    if page.is_empty() {
        let names = topics.iter().flat_map(|topic| &topic.rows).map(Signature::name);
        let names = names.chain(KINDS.iter().map(|kind| kind.name));
        let fault = Diagnostic::from(CallError::NothingToExplain { name: name.to_owned() });
        return Err(fault.suggest(name, names.chain(glossary::GLOSSARY.iter().flat_map(words))));
    }
    Ok(())
}

fn heading(page: &mut Page, name: &str, topic: &str) {
    page.gap();
    page.line(Tone::Strong.of(name) + Tone::Faint.of(format!("  {topic}")));
}

fn entry(page: &mut Page, title: &str, row: &Signature) {
    heading(page, row.usage, title);
    page.indented(|page| {
        page.wrapped(row.summary);
        if !row.example.is_empty() {
            page.gap();
            page.line(Tone::Faint.of("Example:"));
            page.indented(|page| row.example.lines().for_each(|it| page.line(Tone::Accent.of(it))));
        }
    });
}
