//! The part of a table row that the checker, the editor and the manual read.

use crate::outcome::{Diagnostic, codes::names::WRONG_ARGUMENTS, wording::count};

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// `distance`, `attackers(sq, side)`, `split(s, sep?)` or `sum(values...)`. A `?` marks a
    /// parameter that may be left out, and `...` one that may repeat.
    pub usage: &'static str,
    pub summary: &'static str,
    /// A whole spec that passes.
    pub example: &'static str,
}

impl Signature {
    pub const fn new(usage: &'static str, summary: &'static str, example: &'static str) -> Self {
        Self { usage, summary, example }
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(['(', ' ']).next().unwrap_or_default()
    }

    /// The fewest and most arguments; `None` for a name that is read without brackets.
    pub fn arity(&self) -> Option<(usize, usize)> {
        let parameters = self.usage.split_once('(')?.1;
        let all = parameters.split(',').count();
        let most = if parameters.contains("...") { usize::MAX } else { all };
        Some((all - parameters.matches('?').count(), most))
    }

    /// What is wrong with a use that has this many arguments, or no brackets.
    pub fn misuse(&self, given: Option<usize>) -> Option<Diagnostic> {
        let name = self.name();
        let message = match (self.arity(), given) {
            (None, None) => return None,
            (Some((least, most)), Some(given)) if (least..=most).contains(&given) => return None,
            (None, Some(_)) => format!("`{name}` is read without brackets"),
            (Some(_), None) => format!("`{name}` needs its arguments in brackets"),
            (Some((least, most)), Some(given)) => {
                let wanted = match most {
                    usize::MAX => format!("at least {}", count(least, "argument")),
                    _ if most == least => count(most, "argument"),
                    _ => format!(
                        "{least} {} {most} arguments",
                        if most == least + 1 { "or" } else { "to" }
                    ),
                };
                format!("`{name}` takes {wanted}, not {given}")
            }
        };
        Some(Diagnostic::error(&WRONG_ARGUMENTS, message).help(format!("write `{}`", self.usage)))
    }
}
