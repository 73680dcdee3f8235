//! One problem in Popeye's terms, while it is being read.

use super::words::Words;
use crate::formats::exchange::chess::problem::{Fault, Part, Problem};
use crate::model::{Duplex, Stipulation};
use crate::outcome::clip;

pub type Reading<'t, T = ()> = Result<T, Fault<'t>>;

pub struct Reader<'t> {
    pub(super) words: Words<'t>,
    pub problem: Problem<'t>,
    pub(super) stipulation: Option<Stipulation>,
    pub(super) duplex: Duplex,
    pub(super) white_to_play: bool,
    pub(super) is_zeroposition: bool,
    /// A twin has a stipulation only where it states one.
    pub(super) twins: Vec<Part>,
}

impl<'t> Reader<'t> {
    pub(super) fn new(words: Words<'t>) -> Self {
        let (problem, stipulation, twins) = Default::default();
        let (duplex, white_to_play, is_zeroposition) = (Duplex::No, false, false);
        Self { words, problem, stipulation, duplex, white_to_play, is_zeroposition, twins }
    }

    /// For a format that has Popeye's words in fields of its own. The text is the problem's.
    pub fn english(text: &'t str) -> Self {
        Self { problem: Problem { text, ..Problem::default() }, ..Self::new(Words::new("")) }
    }

    /// Reads all of a field.
    pub(super) fn take(&mut self, text: &'t str, read: impl FnOnce(&mut Self) -> Reading<'t>) {
        self.words = Words::new(text);
        let extra = |word| Err((word, format!("`{word}` in `{text}` cannot be read")));
        let result = read(self).and_then(|()| self.words.peek().map_or(Ok(()), extra));
        result.unwrap_or_else(|fault| self.problem.refuse(fault));
    }

    pub fn take_stipulation(&mut self, stipulation: Reading<'t, Stipulation>) {
        match stipulation {
            Ok(it) => (self.stipulation, self.duplex) = (Some(it), it.duplex),
            Err(fault) => self.problem.refuse(fault),
        }
    }

    pub(super) fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// Refuses the conditions that follow, by name.
    pub(super) fn condition(&mut self) -> Fault<'t> {
        let mut ahead = self.words;
        ahead.rest = ahead.rest.trim_start();
        let names = ahead.line();
        self.words.next();
        (names, format!("puz has no fairy condition `{}`", clip(names, 60)))
    }

    pub fn finish(mut self) -> Problem<'t> {
        let diagram = (!self.is_zeroposition).then(Part::default);
        for mut part in diagram.into_iter().chain(std::mem::take(&mut self.twins)) {
            match self.with_options(part.stipulation.or(self.stipulation)) {
                Ok(stipulation) => part.stipulation = Some(stipulation),
                Err(reason) => self.problem.refuse(("", reason.to_owned())),
            }
            self.problem.parts.push(part);
        }
        if self.problem.men.is_empty() {
            self.problem.refuse(("", "it has no pieces".to_owned()));
        }
        self.problem
    }

    fn with_options(&self, stated: Option<Stipulation>) -> Result<Stipulation, &'static str> {
        let stated = Stipulation { duplex: self.duplex, ..stated.ok_or("it has no stipulation")? };
        if !self.white_to_play {
            return Ok(stated);
        }
        // The option drops the first move of help play.
        let (moves, has_half) = (stated.moves - u8::from(!stated.has_half), !stated.has_half);
        let shorter =
            Stipulation::read(&Stipulation { moves, has_half, ..stated }.to_string()).ok();
        shorter
            .filter(|_| stated.is_help())
            .ok_or("the option `WhiteToPlay` does not fit its stipulation")
    }
}
