//! The main line of a game in Portable Game Notation (Edwards, 1994).

use super::read_move::split_marks;

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PgnFault {
    /// A bracket has no partner.
    Unbalanced,
    BadTag,
    AfterGame,
}

#[derive(Default)]
pub struct Movetext<'t> {
    /// Each with its marks, and without its number.
    pub moves: Vec<&'t str>,
    /// The value of the `FEN` tag.
    pub fen: Option<&'t str>,
}

impl<'t> Movetext<'t> {
    /// Skips tag pairs, move numbers, comments, glyphs, variations, commas and the result.
    pub fn read(text: &'t str) -> Result<Self, (&'t str, PgnFault)> {
        let (mut game, mut variations, mut is_over) = (Self::default(), Vec::new(), false);
        // Where the last move starts, until anything but its marks has come.
        let mut last_move = None;
        let mut rest = text.trim_start_matches(is_gap);
        while let Some(first) = rest.chars().next() {
            let (before, opening) = (&text[..text.len() - rest.len()], &rest[..first.len_utf8()]);
            let is_comment =
                first == ';' || first == '%' && before.chars().last().is_none_or(|c| c == '\n');
            let length = match first {
                _ if is_comment => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                '{' => 1 + rest.find('}').ok_or((opening, PgnFault::Unbalanced))?,
                '[' => game.read_tag(rest).ok_or((opening, PgnFault::BadTag))?,
                '(' | ')' => 1,
                _ => word_length(rest),
            };
            let (token, start) = (&rest[..length], last_move.take());
            let (word, end) = (without_number(token), before.len() + length);
            rest = rest[length..].trim_start_matches(is_gap);
            match first {
                '(' => variations.push(token),
                ')' => _ = variations.pop().ok_or((token, PgnFault::Unbalanced))?,
                '[' if !game.moves.is_empty() => return Err((token, PgnFault::AfterGame)),
                '{' | '[' => {}
                _ if is_comment || !variations.is_empty() || word.is_empty() => {}
                '$' if token[1..].parse::<u8>().is_ok() => {}
                _ if RESULTS.contains(&&*word.replace(['–', ':'], "-")) => is_over = true,
                _ if split_marks(word).0.is_empty() => {
                    if let (Some(start), Some(marked)) = (start, game.moves.last_mut()) {
                        (*marked, last_move) = (&text[start..end], Some(start));
                    }
                }
                _ if is_over => return Err((word, PgnFault::AfterGame)),
                _ => {
                    game.moves.push(word);
                    last_move = Some(end - word.len());
                }
            }
        }
        variations.pop().map_or(Ok(game), |opening| Err((opening, PgnFault::Unbalanced)))
    }

    /// Gives the length of the `[Name "value"]` that starts the text.
    fn read_tag(&mut self, text: &'t str) -> Option<usize> {
        let (name, rest) = text[1..].split_once('"')?;
        let mut quotes = rest.match_indices('"').map(|(at, _)| (at, rest[at + 1..].trim_start()));
        let (end, after) = quotes.find(|(_, after)| after.starts_with(']'))?;
        if name.trim() == "FEN" {
            self.fen = Some(&rest[..end]);
        }
        let is_name = name.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        (is_name && !name.is_empty()).then_some(text.len() - after.len() + 1)
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn word_length(text: &str) -> usize {
    let ends_word = |&(at, letter): &(usize, char)| {
        // The brackets of `e8(Q)` open no variation.
        let mut next = text[at..].chars().skip(1);
        let is_promotion = letter == '('
            && next.next().is_some_and(|c| !c.is_ascii_punctuation())
            && next.next() == Some(')')
            || letter == ')' && text[..at].chars().rev().nth(1) == Some('(');
        is_gap(letter) || "{}()[;$".contains(letter) && !is_promotion
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// PGN allows any number of full stops after a move number, none included.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let is_bare_number = rest.is_empty() && word.len() <= 3 && !word.starts_with('0');
    let is_numbered = is_bare_number || rest.starts_with(['.', '…']);
    if is_numbered { rest.trim_start_matches(['.', '…']) } else { word }
}
