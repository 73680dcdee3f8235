//! All that running a spec needs from the world outside: files, a clock and the user's options.

use std::time::Duration;

use crate::formats::Datum;
use crate::model::Budget;
use crate::outcome::Diagnostic;

/// The outside world as one spec's run sees it.
pub trait Host {
    /// Reads the file that `path` names from inside the file called `from`. The error has no place
    /// yet.
    fn read(&self, from: &str, path: &str) -> Result<File, Diagnostic>;

    /// Starts a clock, first for the file and then for each puzzle. The file's clock stands still
    /// while a puzzle's runs.
    fn start_clock(&self, title: &str) -> Budget;

    /// Ends the clock started last, and tells how long it ran.
    fn stop_clock(&self) -> Duration;

    /// The value given for a `param`.
    fn param(&self, _name: &str) -> Option<Param> {
        None
    }

    /// Whether to run a puzzle, given its name and how many came before it in this file's run.
    fn wants_puzzle(&self, _name: Option<&str>, _ordinal: usize) -> bool {
        true
    }

    /// Whether to run the questions that stand outside any puzzle, and answer for the file as a whole.
    fn wants_loose_questions(&self) -> bool {
        true
    }

    fn questions(&self) -> Questions<'_> {
        Questions::Own
    }

    /// The label of the answer to take apart for another program.
    fn printed_label(&self) -> Option<&str> {
        None
    }

    /// Whether the puzzles are to be written for another program.
    fn exports(&self) -> bool {
        false
    }

    fn detail(&self) -> Detail {
        Detail::Exhibits
    }

    /// Whether to solve each `csp` for its picture, however long that takes, and to tell whether
    /// that solution is the only one.
    fn wants_keys(&self) -> bool {
        false
    }
}

pub struct File {
    /// The path as a person would type it, from which the paths inside the file are followed.
    pub name: String,
    /// The same for every path that leads to this file.
    pub identity: String,
    pub text: String,
}

pub enum Param {
    /// From `-D`: an expression, or plain text where the default is a string.
    Text(String),
    /// From a YAML file. Its spans are not used.
    Data(Datum),
}

/// What is asked of a spec's puzzles.
#[derive(Clone, Copy)]
pub enum Questions<'a> {
    Own,
    /// Only the set-up runs.
    None,
    /// The set-up, the text, and the label of each `ask` that has one. Nothing is answered.
    Labels,
    /// This expression alone, of each puzzle that knows its names.
    Instead(&'a str),
}

/// How much to work out beyond each result's status and value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Values,
    /// Also pictures, traces and variations.
    Exhibits,
    /// Also what only a drawing has room for: arrows, long solutions, a graph that no one asked for.
    Pictures,
    /// Also whether each `ask` gave one of several right answers.
    Certainty,
    /// Exhibits, and what each `csp` states in terms of the library's rules.
    Rules,
}
