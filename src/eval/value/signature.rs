//! The part of a table row that the checker, the editor and the manual read.

use crate::outcome::{Diagnostic, NameError, Sources, Span};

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

    /// What is wrong with a use that has these arguments, or no brackets.
    pub fn misuse(&self, arguments: Option<&[Span]>, sources: &Sources) -> Option<Diagnostic> {
        let (name, usage) = (self.name(), self.usage.to_owned());
        Some(Diagnostic::from(match (self.arity(), arguments) {
            (None, None) => return None,
            (None, Some(_)) => NameError::NeedlessBrackets { name, usage },
            (Some(_), None) => NameError::MissingBrackets { name, usage },
            (Some((least, most)), Some(arguments)) => {
                let given = arguments.len();
                if (least..=most).contains(&given) {
                    return None;
                }
                let usage = self.with_squares(arguments, sources).unwrap_or(usage);
                NameError::Arity { name: name.to_owned(), least, most, given, usage }
            }
        }))
    }

    /// `moves((3, 1))` for `moves(3, 1)`: the call, if it gave each square as two arguments.
    fn with_squares(&self, arguments: &[Span], sources: &Sources) -> Option<String> {
        const SQUARES: [&str; 7] = ["sq", "square", "place", "cell", "from", "to", "step"];
        let mut given = arguments.iter().map(|&span| sources.text(span));
        let argument = |parameter: &str| match given.next()? {
            row if SQUARES.contains(&parameter.trim_matches([' ', '?', ')'])) => {
                Some(format!("({row}, {})", given.next()?))
            }
            other => Some(other.to_owned()),
        };
        let paired: Vec<String> =
            self.usage.split_once('(')?.1.split(',').map_while(argument).collect();
        let fits = given.next().is_none() && arguments.len() > self.arity()?.1;
        fits.then(|| format!("{}({})", self.name(), paired.join(", ")))
    }
}
