//! What can be wrong with expectations and limits.

use crate::model::Undecided;
use crate::outcome::Diagnostic;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CheckError {
    #[error("the time ran out")]
    #[diagnostic(code("out-of-time"))]
    #[diagnostic(help("allow more with `--timeout SECONDS`, or `--timeout 0` for no limit"))]
    OutOfTime,
    #[error("the memory ran out")]
    #[diagnostic(code("out-of-memory"), help("allow more with `--memory SIZE`"))]
    OutOfMemory,
    #[error("the run was interrupted")]
    #[diagnostic(code("interrupted"))]
    Interrupted,
    #[error("this expression over variables nests more than {most} deep")]
    #[diagnostic(code("too-large"), help("name a part of it with a `hidden var`"))]
    TermTooDeep { most: u32 },
    #[error("this value nests more than {most} deep")]
    #[diagnostic(code("too-large"), help("keep the items side by side in one list"))]
    ValueTooDeep { most: u16 },
    #[error("this value would hold more than {most} items")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("work on a part at a time; a range costs nothing until it is listed"))]
    TooManyItems { most: u64 },
    #[error("a puzzle may have at most {most} variables")]
    #[diagnostic(code("too-large"), help("use a smaller grid"))]
    TooManyVariables { most: usize },
    #[error("this pattern needs an automaton of more than {most} states, or too long to build")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("state its parts as several patterns, and count with `count` or `runs`"))]
    TooManyStates { most: usize },
    #[error("these squares could be more than {most} apart")]
    #[diagnostic(code("too-large"), help("give the variables narrower domains"))]
    TooFarApart { most: i64 },
    #[error("functions, rules and expressions nest more than {most} deep here")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("repeat with a comprehension or a `for`, not with a chain of functions"))]
    EvaluationTooDeep { most: usize },
    #[error("`{name}` was not resolved, which is a bug in puz")]
    #[diagnostic(code("internal-error"))]
    Unresolved { name: String },
    #[error("imports may nest at most {most} deep")]
    #[diagnostic(code("too-large"), help("import the files side by side"))]
    ImportsTooDeep { most: usize },
    #[error("no puzzle is running here, which is a bug in puz")]
    #[diagnostic(code("internal-error"))]
    NoPuzzle,
    #[error("expectation failed: {title}")]
    #[diagnostic(code("expect-failed"))]
    ExpectFailed { title: String },
    #[error("this pins `{name}`, which is one of several right answers")]
    #[diagnostic(code("one-of-several"))]
    #[diagnostic(help(
        "expect what holds for all of them, as `solutions`, `possible`, `distance` and `solves(...)` do"
    ))]
    OneOfSeveral { name: String },
    #[error("one file may run at most {most} puzzles and questions")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("check many cases at once, as in `expect all(... for x in xs)`"))]
    TooManyResults { most: usize },
    #[error("an `expect` never ran, because its loop is over nothing")]
    #[diagnostic(code("never-ran"))]
    #[diagnostic(help(
        "check the data or the range; if nothing is right, put the loop inside an `if`, or write `expect all(...)`"
    ))]
    EmptyLoop,
    #[error("this file has an `expect`, and none ran")]
    #[diagnostic(code("never-ran"))]
    #[diagnostic(help("look for a condition that is never true, or a rule that is never used"))]
    NoneRan,
    #[error("this report leaves out {results} of work that was cut short")]
    #[diagnostic(code("abridged"))]
    Abridged { results: String },
    #[error("the students' copy leaves out {questions} with no label")]
    #[diagnostic(code("no-label"))]
    #[diagnostic(help("say what to find, as in `ask \"Fill in the grid.\": solution`"))]
    Unlabelled { questions: String },
    #[error("the browser's stack ran out")]
    #[diagnostic(code("out-of-memory"), help("the command line can nest far more deeply"))]
    #[cfg(any(playground, clippy))]
    OutOfStack,
    #[error("this is a bug in puz, not a mistake in the spec")]
    #[diagnostic(code("internal-error"), help("please report it, with the spec"))]
    Bug,
}

impl From<Undecided> for Diagnostic {
    fn from(reason: Undecided) -> Self {
        Self::from(match reason {
            Undecided::Time => CheckError::OutOfTime,
            Undecided::Memory => CheckError::OutOfMemory,
            Undecided::Interrupted => CheckError::Interrupted,
        })
    }
}
