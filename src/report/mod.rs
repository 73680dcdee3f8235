//! Outcomes as text, a file to a format.
//!
//! A report is written a spec at a time, so that no outcome has to be kept: an opening, a part for
//! each spec, and a closing.

mod clean;
mod document;
mod github;
pub mod graph_text;
pub mod handout;
pub mod html;
mod json;
#[cfg(feature = "cli")]
mod junit;
mod listing;
mod markup;
pub mod paper;
pub mod svg;
mod tally;
pub mod terminal;
mod timeline;
mod yaml;

pub use clean::{clean, defuse, is_unsafe};
pub use listing::listings;
pub use tally::Tally;

use crate::outcome::{Diagnostic, FileOutcome, Sources, Span};

pub type Out<'a> = &'a mut dyn FnMut(&str);

pub trait Report: Sync {
    fn opening(&self) -> String {
        String::new()
    }

    /// What stands between two parts.
    fn separator(&self) -> &'static str {
        ""
    }

    /// Writes a spec's part a piece at a time, since it may be larger than the outcome itself.
    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out);

    /// Empty if there is nothing to say about this spec.
    fn part(&self, name: &str, outcome: &FileOutcome) -> String {
        let mut part = String::new();
        self.write_part(name, outcome, &mut |piece| part.push_str(piece));
        part
    }

    /// The summary, and the faults of the run as a whole, which have no place.
    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String;
}

pub use github::Github;
pub use json::Json;
#[cfg(feature = "cli")]
pub use junit::Junit;
pub use terminal::Terminal;
pub use yaml::Yaml;

/// A span as a person counts it: from 1, in characters, with the end just past it.
#[derive(serde::Serialize)]
pub struct Place<'a> {
    pub path: &'a str,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl<'a> Place<'a> {
    pub fn of(span: Span, sources: &'a Sources) -> Self {
        let source = sources.get(span.source);
        Self {
            path: &source.name,
            line: source.line(span.start),
            column: source.column(span.start),
            end_line: source.line(span.end),
            end_column: source.column(span.end),
        }
    }
}
