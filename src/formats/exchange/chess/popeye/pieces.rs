//! Popeye's two ways to give a position: lists of pieces, and its own Forsyth notation.

use super::keywords::{COLOURS, COMMANDS, LETTERS};
use super::reader::{Reader, Reading};
use super::words::squares;
use crate::formats::exchange::chess::fairies::FAIRIES;
use crate::formats::exchange::chess::problem::Kind;

/// A square, whether the man is White's, and its kind.
pub type Man = (String, bool, Kind);

impl<'t> Reader<'t> {
    pub fn take_pieces(&mut self, colour: &str, text: &'t str) {
        self.take(text, |reader| {
            let is_white = reader.words.look_up(colour, COLOURS).flatten();
            let is_white = is_white.ok_or_else(|| (text, format!("puz has no {colour} pieces")))?;
            reader.men_of(is_white).map(|men| reader.place(men))
        });
    }

    pub(super) fn pieces(&mut self) -> Reading<'t> {
        self.men().map(|men| self.place(men))
    }

    fn place(&mut self, men: Vec<Man>) {
        for (square, is_white, kind) in men {
            // The letters must be settled before a solution is read. The spec's writer reports any lack.
            let _ = self.problem.letter(kind);
            self.problem.men.insert(square, (is_white, kind));
        }
    }

    /// One or more colours, each with its men.
    pub(super) fn men(&mut self) -> Reading<'t, Vec<Man>> {
        let mut men = Vec::new();
        while let Some((word, colour)) = self.words.peek().zip(self.words.keyword(COLOURS)) {
            let is_white = colour.ok_or_else(|| (word, format!("puz has no `{word}` pieces")))?;
            men.extend(self.men_of(is_white)?);
        }
        let word = self.words.peek().unwrap_or_default();
        if men.is_empty() {
            Err((word, "a list of pieces starts with their colour".to_owned()))
        } else {
            Ok(men)
        }
    }

    fn men_of(&mut self, is_white: bool) -> Reading<'t, Vec<Man>> {
        let mut men = Vec::new();
        while let Some(word) = self.words.peek() {
            let mut ahead = self.words;
            ahead.next();
            // A code has one letter or two, and its squares may be a word of their own.
            let (code, list) = word.split_at_checked(2 - word.len() % 2).unwrap_or((word, ""));
            let Some(list) = (if list.is_empty() { ahead.next_as(squares) } else { squares(list) })
            else {
                break;
            };
            let kind = self.kind(code)?;
            men.extend(list.into_iter().map(|square| (square, is_white, kind)));
            self.words = ahead;
        }
        let word = self.words.peek().unwrap_or_default();
        let ends_list = self.words.look_up(word, COLOURS).is_some()
            || self.words.look_up(word, COMMANDS).is_some();
        if men.is_empty() && !ends_list {
            return Err((word, format!("puz has no piece or attribute of a piece `{word}`")));
        }
        Ok(men)
    }

    pub(super) fn kind(&self, code: &'t str) -> Reading<'t, Kind> {
        let (language, lower) = (self.words.language, code.to_ascii_lowercase());
        let chess =
            LETTERS[language].chars().zip("KQRBNP".chars()).find(|it| lower.chars().eq([it.0]));
        let fairy = || FAIRIES.iter().find(|fairy| fairy.codes[language] == lower).map(Kind::Fairy);
        let kind = chess.map(|(_, letter)| Kind::Chess(letter)).or_else(fairy);
        kind.ok_or_else(|| (code, format!("puz cannot state the fairy piece `{code}`")))
    }

    pub(super) fn forsyth(&mut self) -> Reading<'t> {
        let word = self.words.next().unwrap_or_default();
        let faulty = || (word, "this is not a position in Popeye's Forsyth notation".to_owned());
        let (mut rest, mut index, mut men) = (word, 0_usize, Vec::new());
        while !rest.is_empty() {
            let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
            if let Some(after) = rest.strip_prefix('/') {
                rest = after;
            } else if after.len() < rest.len() {
                index += usize::from(
                    rest[..rest.len() - after.len()].parse::<u8>().map_err(|_| faulty())?,
                );
                rest = after;
            } else if rest.starts_with('=') {
                return Err((word, "puz has no neutral pieces".to_owned()));
            } else {
                let signed = rest.strip_prefix(['+', '-']);
                let start = signed.unwrap_or(rest);
                let long = start.strip_prefix('.').map(|it| it.split_at_checked(2));
                let (code, after) = long.unwrap_or(start.split_at_checked(1)).ok_or_else(faulty)?;
                let is_white =
                    signed.map_or(code.starts_with(char::is_uppercase), |_| rest.starts_with('+'));
                let rank =
                    8_usize.checked_sub(index / 8).filter(|&it| it > 0).ok_or_else(faulty)?;
                men.push((
                    format!("{}{rank}", char::from(b'a' + index as u8 % 8)),
                    is_white,
                    self.kind(code)?,
                ));
                (rest, index) = (after, index + 1);
            }
        }
        self.problem.men.clear();
        self.place(men);
        Ok(())
    }

    pub(super) fn game_array(&mut self) {
        for (file, officer) in ('a'..='h').zip("RNBQKBNR".chars()) {
            let ranks = [(1, true, officer), (2, true, 'P'), (7, false, 'P'), (8, false, officer)];
            let men = ranks
                .map(|(rank, is_white, it)| (format!("{file}{rank}"), is_white, Kind::Chess(it)));
            self.place(men.into());
        }
    }
}
