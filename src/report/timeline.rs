//! Which states an element is in at each step of a player. The page's script knows no puzzle: it
//! only applies these.

use std::fmt::{self, Display};
use std::ops::Range;

/// The end of a state that lasts.
pub const EVER: usize = usize::MAX;

/// What the style sheet can do to an element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// An element of the class `timed` is hidden unless it is in this state.
    Shown,
    /// What the step is about.
    Lit,
    /// What the step looks at.
    Read,
    /// Added by the step.
    Fresh,
    /// Removed, by this step or an earlier one.
    Struck,
    /// Yet to come.
    Ahead,
}

/// As the style sheet knows them, in the order of [`State`].
const NAMES: [&str; 6] = ["shown", "lit", "read", "fresh", "struck", "ahead"];

/// Displays as the attributes of an element, with a space before each. It has none if it is empty.
#[derive(Clone, Default)]
pub struct When(Vec<(State, Range<usize>)>);

impl When {
    pub fn during(state: State, steps: Range<usize>) -> Self {
        Self::default().and(state, steps)
    }

    pub fn at(state: State, step: usize) -> Self {
        Self::during(state, step..step + 1)
    }

    pub fn and(mut self, state: State, steps: Range<usize>) -> Self {
        self.add(state, steps);
        self
    }

    pub fn add(&mut self, state: State, steps: Range<usize>) {
        match self.0.last_mut() {
            _ if steps.is_empty() => {}
            Some((last, before)) if *last == state && before.end == steps.start => {
                before.end = steps.end;
            }
            _ => self.0.push((state, steps)),
        }
    }

    pub fn add_at(&mut self, state: State, step: usize) {
        self.add(state, step..step + 1);
    }

    pub fn lasts(&self) -> bool {
        self.0.iter().any(|(_, steps)| steps.end == EVER)
    }

    pub fn is_ever(&self, state: State) -> bool {
        self.0.iter().any(|(other, _)| *other == state)
    }
}

impl Display for When {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        let span = |(state, steps): &(State, Range<usize>)| match steps.end {
            EVER => format!("{}:{}", NAMES[*state as usize], steps.start),
            end => format!("{}:{}:{end}", NAMES[*state as usize], steps.start),
        };
        let spans: Vec<String> = self.0.iter().map(span).collect();
        write!(out, " data-when=\"{}\"", spans.join(" "))?;
        // The first step is written out, for a page that runs no script.
        let first = self.0.iter().filter(|(_, steps)| steps.start == 0);
        let first: Vec<&str> = first.map(|(state, _)| NAMES[*state as usize]).collect();
        if first.is_empty() { Ok(()) } else { write!(out, " data-is=\"{}\"", first.join(" ")) }
    }
}
