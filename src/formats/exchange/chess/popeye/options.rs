//! Popeye's options.

use super::keywords::{OPTIONS, Setting};
use super::reader::{Reader, Reading};
use super::words::squares;
use crate::model::Duplex;

impl<'t> Reader<'t> {
    /// Reads a field in which any word that is no option is a condition.
    pub fn take_options(&mut self, text: &'t str) {
        self.take(text, |reader| {
            reader.options()?;
            reader.words.peek().map_or(Ok(()), |_| Err(reader.condition()))
        });
    }

    pub(super) fn options(&mut self) -> Reading<'t> {
        while let Some((word, setting)) = self.words.peek().zip(self.words.keyword(OPTIONS)) {
            match setting {
                Setting::Harmless(numbers) => {
                    let is_number = |word: &str| {
                        word.chars().all(|it| it.is_ascii_digit() || it == ':').then_some(())
                    };
                    for _ in 0..numbers {
                        self.words.next_as(is_number);
                    }
                }
                Setting::Duplex => self.duplex = Duplex::Full,
                Setting::HalfDuplex if self.duplex == Duplex::Full => {}
                Setting::HalfDuplex => self.duplex = Duplex::Half,
                Setting::WhiteToPlay => self.white_to_play = true,
                Setting::EnPassant => self.en_passant(word)?,
                Setting::NoCastling => {
                    for square in self.square_list(word)? {
                        let homes = [
                            ("e1", "KQ"),
                            ("h1", "K"),
                            ("a1", "Q"),
                            ("e8", "kq"),
                            ("h8", "k"),
                            ("a8", "q"),
                        ];
                        self.problem
                            .lost_castling
                            .extend(homes.iter().filter(|it| it.0 == square).map(|it| it.1));
                    }
                }
                Setting::Unsupported => return Err((word, format!("puz has no option `{word}`"))),
            }
        }
        Ok(())
    }

    /// The squares are those of a double step, or in older files only the one that it passed.
    fn en_passant(&mut self, option: &'t str) -> Reading<'t> {
        let mut passed = self.square_list(option)?;
        passed.retain(|square| square.ends_with(['3', '6']));
        if passed.len() != 1 || self.problem.en_passant.is_some() {
            return Err((option, "puz takes one double step for `EnPassant`".to_owned()));
        }
        self.problem.en_passant = passed.pop();
        Ok(())
    }

    pub(super) fn square_list(&mut self, after: &'t str) -> Reading<'t, Vec<String>> {
        self.words
            .next_as(squares)
            .ok_or_else(|| (after, format!("`{after}` needs squares after it")))
    }
}
