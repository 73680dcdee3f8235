//! What `grade` is in every kind: a verdict on a student's answer, and a reason.

mod tidy;

use std::rc::Rc;

use crate::eval::{Answer, Argument, Notation, Result, Value};
use crate::outcome::{CspError, Diagnostic, Severity, clip, series};
pub use tidy::{tidy_moves, without_label};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Valid,
    Wrong,
    Unreadable,
    Blank,
}

/// In the order of [`Verdict`].
const VERDICTS: [&str; 5] = ["best", "valid", "wrong", "unreadable", "blank"];

const NO_SOLUTION: [&str; 13] = [
    "impossible",
    "infeasible",
    "it is impossible",
    "it is unsolvable",
    "no solution",
    "no solution exists",
    "no solutions",
    "none",
    "not possible",
    "not solvable",
    "there is no solution",
    "unsatisfiable",
    "unsolvable",
];

pub struct Grade {
    pub verdict: Verdict,
    reason: String,
}

impl Verdict {
    pub fn because(self, reason: impl Into<String>) -> Grade {
        Grade { verdict: self, reason: reason.into() }
    }

    /// What an error in reading an answer means for it. Running out of time is no fault of the answer.
    pub fn for_error(self, error: Diagnostic) -> Result<Grade> {
        if error.severity == Severity::Undecided {
            return Err(error);
        }
        let advice = error.help.as_deref().map(sentence).into_iter();
        let sentences: Vec<String> = [sentence(&error.message)].into_iter().chain(advice).collect();
        Ok(self.because(sentences.join(" ")))
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = if clause.ends_with(['.', '?']) { "" } else { "." };
    first.chain(letters).chain(stop.chars()).collect()
}

/// `judge` gets any answer but a blank one. `is_solvable` is asked if the answer says it is not.
pub fn grade(
    answer: &Argument,
    judge: impl FnOnce() -> Result<Grade>,
    is_solvable: impl FnOnce() -> Result<bool>,
) -> Result<Answer> {
    let value = answer.constant()?;
    let blank = || Verdict::Blank.because("No answer was given.");
    let is_ink = |it: char| !it.is_whitespace() && !crate::syntax::is_invisible(it);
    let is_blank = |it: &Value| it.is_none() || it.as_str().is_some_and(|it| !it.contains(is_ink));
    let is_empty = match value {
        Value::List(list) => list.items().iter().all(is_blank),
        Value::Map(map) => map.values().all(is_blank),
        Value::Set(set) => set.is_empty(),
        _ => false,
    };
    let mut grade = if is_blank(value) { blank() } else { judge()? };
    if is_empty && grade.verdict != Verdict::Best {
        grade = blank();
    } else if grade.verdict == Verdict::Unreadable && value.as_str().is_some_and(denies) {
        grade = if is_solvable()? {
            Verdict::Wrong.because("There is a solution.")
        } else {
            Verdict::Best.because("There is indeed no solution.")
        };
    }
    let verdict = Value::in_notation(VERDICTS[grade.verdict as usize], Rc::new(Verdicts));
    Ok(Answer::new(Value::map([("verdict", verdict), ("reason", grade.reason.into())])))
}

fn denies(text: &str) -> bool {
    let words = text.trim().trim_end_matches(['.', '!']).split_whitespace();
    NO_SOLUTION.contains(&words.collect::<Vec<_>>().join(" ").to_lowercase().as_str())
}

/// With it, `verdict != "incorrect"` is an error, and not always true.
#[derive(Debug)]
struct Verdicts;

impl Notation for Verdicts {
    fn read(&self, text: &str) -> Result<String> {
        if VERDICTS.contains(&text) {
            return Ok(text.to_owned());
        }
        let known = series(VERDICTS.map(|name| format!("{name:?}")), "and");
        Err(CspError::NoSuchName { what: "verdict", name: clip(text, 100), known }.into())
    }
}
