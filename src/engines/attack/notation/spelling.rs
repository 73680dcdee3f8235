//! Reads a move in any usual spelling, by asking which legal moves could be spelt so.

use std::ops::Range;

use super::fen::words;
use crate::engines::attack::{Board, Kind, Move, Square};

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misread {
    Illegal,
    Ambiguous(Vec<Move>),
}

/// The moves in the score of a game, each with its bytes. Move numbers, `{comments}`, marks
/// and a result are passed over.
pub fn move_words(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut moves = Vec::new();
    let mut start = 0;
    for stretch in text.split_inclusive('}') {
        let score = match stretch.split_once('{') {
            Some((score, comment)) if comment.ends_with('}') => score,
            _ => stretch,
        };
        for (at, word) in words(score, |gap| gap.is_whitespace() || gap == ',' || gap == ';') {
            let unnumbered = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let word = match unnumbered.trim_start_matches(['.', '…']) {
                rest if rest.len() < unnumbered.len() => rest,
                _ => word,
            };
            let is_remark = matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*")
                || word.strip_prefix('$').is_some_and(|glyph| glyph.parse::<u8>().is_ok());
            if !is_remark && !unmarked(word).is_empty() {
                moves.push((start + at.end - word.len()..start + at.end, word));
            }
        }
        start += stretch.len();
    }
    moves
}

fn unmarked(text: &str) -> &str {
    let is_mark = |mark: char| mark.is_whitespace() || "+#!?†‡".contains(mark);
    let text = text.trim_start().trim_end_matches(is_mark);
    let passing = ["e.p.", "e.p", "ep"].into_iter().find_map(|note| text.strip_suffix(note));
    passing.unwrap_or(text).trim_end_matches(is_mark)
}

impl Board {
    /// Reads SAN, long algebraic notation or UCI.
    pub fn read_move(&self, text: &str) -> Result<Move, Misread> {
        let text = unmarked(text);
        let legal = self.legal_moves();
        let spelt = |lower_case_piece| -> Vec<_> {
            let fits = |&played: &Move| self.may_be_spelt(played, text, lower_case_piece);
            legal.iter().copied().filter(fits).collect()
        };
        let mut fitting = spelt(false);
        // A small letter that could be a file, as in `bc4`, is never a piece.
        let files = b'a'..b'a' + self.cols();
        if fitting.is_empty() && text.bytes().next().is_some_and(|first| !files.contains(&first)) {
            fitting = spelt(true);
        }
        let exact = fitting.iter().find(|&&played| self.unmarked_san(played, &legal) == text);
        match (exact, &fitting[..]) {
            (Some(&played), _) | (None, &[played]) => Ok(played),
            (None, []) => Err(Misread::Illegal),
            (None, _) => Err(Misread::Ambiguous(fitting)),
        }
    }

    fn may_be_spelt(&self, played: Move, text: &str, lower_case_piece: bool) -> bool {
        if self.is_castling(played) {
            let (rings, rook) = if played.to.col > played.from.col { (2, 7) } else { (3, 0) };
            let letters = text.chars().filter(|&letter| !"-–".contains(letter));
            let onto_rook = format!("{}{}", played.from, Square::new(played.from.row, rook));
            if letters.map(|ring| "Oo0".contains(ring)).eq(vec![true; rings]) || text == onto_rook {
                return true;
            }
        }
        let kind = self.moved_kind(played);
        let mut letters = text.chars();
        let is_named = letters.next().is_some_and(|first| {
            (lower_case_piece || !first.is_lowercase()) && self.is_letter_of(first, kind)
        });
        // `B2C4` names two squares, but `B2c4` a bishop.
        let squares = if text == text.to_uppercase() { &text.to_lowercase() } else { text };
        is_named && self.spells_path(played, letters.as_str(), kind != Kind::PAWN)
            || (kind == Kind::PAWN && self.spells_path(played, text, false))
            || (squares.strip_prefix(&played.from.to_string()))
                .is_some_and(|rest| self.spells_arrival(played, rest))
    }

    /// The part after a piece's letter: some of the square left, then the arrival.
    fn spells_path(&self, played: Move, text: &str, is_piece: bool) -> bool {
        let from = played.from;
        let needs_no_file = is_piece || from.col == played.to.col;
        let origins = [
            Some(from.to_string()),
            Some(from.file().to_string()),
            is_piece.then(|| (from.row + 1).to_string()),
            needs_no_file.then(String::new),
        ];
        let rests = origins.iter().flatten().filter_map(|origin| text.strip_prefix(origin));
        rests.into_iter().any(|rest| self.spells_arrival(played, rest))
    }

    fn spells_arrival(&self, played: Move, text: &str) -> bool {
        let to = played.to.to_string();
        let joined = text.strip_prefix(['-', '–', 'x', '×', ':', '*']);
        let mut endings = [Some(text), joined].into_iter().flatten();
        endings.any(|rest| {
            let Some(ending) = rest.strip_prefix(&to) else { return false };
            let mut letters = ending.chars().filter(|&letter| !"=/():".contains(letter));
            match (letters.next(), letters.next(), played.promotion) {
                (None, ..) => true,
                (Some(letter), None, Some(kind)) => self.is_letter_of(letter, kind),
                _ => false,
            }
        })
    }

    fn is_letter_of(&self, letter: char, kind: Kind) -> bool {
        self.letters().letter(kind) == letter.to_ascii_uppercase()
            || self.letters().piece(letter).is_some_and(|piece| piece.kind == kind)
    }
}
