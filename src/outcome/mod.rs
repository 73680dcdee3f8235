//! What running a spec found, as data.

mod abridge;
pub mod board;
pub mod bug;
mod code;
pub mod codes;
pub mod constraints;
mod diagnostic;
pub mod drawing;
pub mod errors;
mod exhibit;
mod listing;
pub mod repairs;
pub mod rules;
pub mod sliding;
pub mod source;
pub mod space;
pub mod wording;

use std::time::Duration;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Label, Locate};
pub use errors::board::{BoardError, PositionError};
pub use errors::checks::CheckError;
pub use errors::command::{
    CallError, ClassError, DecodeError, DrawError, KeyError, ReadError, RenderError, SettingsError,
    WriteError,
};
pub use errors::csp::CspError;
pub use errors::data::{DataError, TableError, TooLargeForMermaid};
pub use errors::drawing::ShapeError;
pub use errors::exchange::ExchangeError;
pub use errors::generation::GenerationError;
pub use errors::names::NameError;
pub use errors::pencil::{Unreadable, Unwritable};
pub use errors::problem::ProblemError;
pub use errors::sliding::{
    BoardHint, GoalError, IllegalMove, Misfit, MoveError, Obstacle, SlidingError, StartError,
};
pub use errors::space::{GameError, SearchError, SpaceError};
pub use errors::syntax::{
    DiagramError, NumberError, Ragged, StringError, SyntaxError, Wanted, foreign_spellings,
};
pub use errors::values::ValueError;
pub use exhibit::Exhibit;
pub use listing::{Field, Listing};
pub use source::{Source, SourceId, Sources, Span};
pub use wording::{clip, count, grouped, narrow_digit, nearest, one_line, series, some_of};

/// Everything about one spec.
#[derive(Debug, Default)]
pub struct FileOutcome {
    pub sources: Sources,
    /// What belongs to no puzzle and no question: syntax errors, or an error between puzzles.
    pub diagnostics: Vec<Diagnostic>,
    /// In the order run. Each stretch of questions outside any puzzle is one with no `kind`.
    pub puzzles: Vec<PuzzleOutcome>,
    /// The name of each `param` that the spec and its imports declare; `None` if it did not parse.
    pub params: Option<Vec<String>>,
    /// How many puzzles the host left out.
    pub left_out: usize,
}

#[derive(Debug, Default)]
pub struct PuzzleOutcome {
    pub name: Option<String>,
    pub kind: Option<&'static str>,
    /// The whole puzzle statement.
    pub span: Span,
    /// The values of the loops around it. Empty unless the host wants pictures.
    pub loops: String,
    /// The puzzle as it was set up, such as its board. Empty unless the host wants exhibits.
    pub exhibits: Vec<Exhibit>,
    /// What a `csp` states, if the host wants it.
    pub rules: Option<Box<rules::RuleUses>>,
    pub results: Vec<QuestionOutcome>,
    /// Empty unless the host wants exhibits.
    pub prose: Vec<Prose>,
    /// What ended the puzzle early: bad set-up, or time running out outside any question.
    pub diagnostics: Vec<Diagnostic>,
    pub nodes: u64,
    pub time: Duration,
}

/// One run of one `text`.
#[derive(Debug)]
pub struct Prose {
    pub text: String,
    pub results_before: usize,
}

pub enum Part<'a> {
    Text(&'a str),
    Result(&'a QuestionOutcome),
}

/// One run of one `ask` or `expect`.
#[derive(Debug, Default)]
pub struct QuestionOutcome {
    pub is_expectation: bool,
    /// The whole statement.
    pub span: Span,
    /// The expression's source text, on one line.
    pub text: String,
    pub label: Option<String>,
    /// The values of the loops around it, as in `n = 4, (a, b) = (1, 2)`; empty where there is none.
    /// Loops around the whole puzzle are left out.
    pub loops: String,
    /// Whether a loop or a rule is around it, inside the puzzle or outside.
    pub repeats: bool,
    pub status: Status,
    /// `None` when it is undecided or an error.
    pub value: Option<Printed>,
    /// A textbook's form of the value, shown in its place. Empty unless the host wants exhibits.
    pub exhibits: Vec<Exhibit>,
    /// Only if the host is to print this answer.
    pub listing: Option<Box<Listing>>,
    /// For a failed `expect a == b`, the source text of the value of each side, where it has one.
    pub sides: Option<[String; 2]>,
    /// Whether it read an answer that is one of several right ones. For an `ask`, this is worked
    /// out only if the host wants it.
    pub one_of_several: bool,
    /// Why it failed or is undecided, and any warnings.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Answered,
    Passed,
    Failed,
    Undecided,
    Error,
}

/// A value in its two written forms.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Source text on one line, which reads back equal if the value is `plain`.
    pub text: String,
    pub json: serde_json::Value,
    /// False for a puzzle, or a value that holds one.
    pub plain: bool,
}

impl PuzzleOutcome {
    /// Its own exhibits, less a solution that an answer or a failure shows again.
    pub fn own_exhibits(&self) -> &[Exhibit] {
        let of_results = self.results.iter().flat_map(|result| {
            result.exhibits.iter().chain(result.diagnostics.iter().flat_map(|it| &it.exhibits))
        });
        match self.exhibits.split_last() {
            Some((last, others))
                if last.has_solution() && { of_results }.any(Exhibit::has_solution) =>
            {
                others
            }
            _ => &self.exhibits,
        }
    }

    /// The text before the first question, which stands above the puzzle's picture.
    pub fn introduction(&self) -> impl Iterator<Item = &str> {
        self.prose.iter().take_while(|it| it.results_before == 0).map(|it| it.text.as_str())
    }

    /// The results and the rest of the text, in the order run.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let mut prose = self.prose.iter().skip_while(|it| it.results_before == 0).peekable();
        let mut done = 0;
        std::iter::from_fn(move || {
            let result = self.results.get(done);
            if let Some(it) = prose.next_if(|it| it.results_before <= done || result.is_none()) {
                return Some(Part::Text(&it.text));
            }
            done += 1;
            result.map(Part::Result)
        })
    }
}

impl QuestionOutcome {
    pub fn keyword(&self) -> &'static str {
        if self.is_expectation { "expect" } else { "ask" }
    }

    /// Its label, or else its source text.
    pub fn title(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.text)
    }
}

impl FileOutcome {
    /// The outcome of a file that could not be run at all.
    pub fn refused(name: &str, text: String, diagnostics: Vec<Diagnostic>) -> Self {
        let mut sources = Sources::default();
        sources.add(Source::new(name.to_owned(), text));
        Self { sources, diagnostics, ..Self::default() }
    }

    /// The spec's path, as a person would type it.
    pub fn name(&self) -> &str {
        &self.sources.get(SourceId(0)).name
    }

    /// Each puzzle with its name or else its number, and each stretch between puzzles with neither.
    pub fn titled(&self) -> impl Iterator<Item = (Option<String>, &PuzzleOutcome)> {
        let mut number = 0;
        self.puzzles.iter().map(move |puzzle| {
            number += usize::from(puzzle.kind.is_some());
            (puzzle.name.clone().or(puzzle.kind.map(|_| format!("Puzzle {number}"))), puzzle)
        })
    }

    /// Every diagnostic, in the order in which it arose.
    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_puzzles = self.puzzles.iter().flat_map(|puzzle| {
            puzzle.results.iter().flat_map(|result| &result.diagnostics).chain(&puzzle.diagnostics)
        });
        of_puzzles.chain(&self.diagnostics)
    }

    /// The gravest severity among the diagnostics, which decides the exit code.
    pub fn worst(&self) -> Option<Severity> {
        self.all_diagnostics().map(|diagnostic| diagnostic.severity).max()
    }
}
