//! Popeye's twins, which become the changes that `twin` takes.

use super::keywords::CHANGES;
use super::reader::{Reader, Reading};
use super::words::squares;
use crate::formats::exchange::chess::problem::{Kind, Part, stipulation};

const MOST_TWINS: usize = 1000;
/// Of the changes of one twin, with those that it continues.
const MOST_BYTES: usize = 4000;

impl<'t> Reader<'t> {
    pub fn take_twin(&mut self, text: &'t str, is_zeroposition: bool) {
        self.take(text, |reader| reader.twin(is_zeroposition));
    }

    pub(super) fn twin(&mut self, is_zeroposition: bool) -> Reading<'t> {
        self.is_zeroposition |= is_zeroposition && !self.has_twins();
        let mut twin = Part::default();
        while let Some((word, change)) = self.words.peek().zip(self.words.keyword(CHANGES)) {
            match change {
                "continued" => {
                    let earlier = self.twins.last().cloned().unwrap_or_default();
                    twin.changes.splice(..0, earlier.changes);
                    twin.stipulation = twin.stipulation.or(earlier.stipulation);
                }
                "stipulation" => twin.stipulation = Some(stipulation(self.words.stipulation())?),
                "condition" => return Err(self.condition()),
                _ => twin.changes.push(
                    format!("{change} {}", self.operands(change, word)?).trim_end().to_owned(),
                ),
            }
            let bytes: usize = twin.changes.iter().map(String::len).sum();
            if bytes > MOST_BYTES || self.twins.len() == MOST_TWINS {
                return Err((word, "it has too many twins, or too many changes in one".to_owned()));
            }
        }
        self.twins.push(twin);
        Ok(())
    }

    fn operands(&mut self, change: &str, word: &'t str) -> Reading<'t, String> {
        let lacks = |what| (word, format!("`{word}` needs {what} after it"));
        let mut one_of = |choices: &[&str]| {
            self.words.next_as(|word| {
                choices.iter().find(|it| it.eq_ignore_ascii_case(word)).map(|&it| it.to_owned())
            })
        };
        match change {
            "polishtype" => Ok(String::new()),
            "rotate" => one_of(&["90", "180", "270"]).ok_or_else(|| lacks("90, 180 or 270")),
            "mirror" => one_of(&["a1<-->h1", "a1<-->a8", "a1<-->h8", "a8<-->h1"])
                .ok_or_else(|| lacks("two corners, as in `a1<-->h1`,")),
            "remove" => Ok(self.square_list(word)?.join(" ")),
            "add" => {
                let mut entries = Vec::new();
                for (square, is_white, kind) in self.men()? {
                    let side = if is_white { "white" } else { "black" };
                    entries.push(format!("{side} {}{square}", self.letter(kind, word)?));
                }
                Ok(entries.join(" "))
            }
            "substitute" => {
                let mut letter = || {
                    let code = self.words.next().ok_or_else(|| lacks("two pieces"))?;
                    self.letter(self.kind(code)?, word)
                };
                Ok(format!("{} {}", letter()?, letter()?))
            }
            _ => {
                let mut pair = self.square_list(word)?;
                if pair.len() == 1 {
                    pair.extend(self.words.next_as(squares).into_iter().flatten());
                }
                if pair.len() == 2 { Ok(pair.join(" ")) } else { Err(lacks("two squares")) }
            }
        }
    }

    fn letter(&mut self, kind: Kind, word: &'t str) -> Reading<'t, char> {
        self.problem.letter(kind).map_err(|reason| (word, reason))
    }
}
