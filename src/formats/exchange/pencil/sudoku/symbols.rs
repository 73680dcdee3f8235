//! The symbols in a sudoku's cells, and the numbers that they stand for.

use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::{Grid, Size};
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

/// The sides that divide into boxes.
pub const SIDES: [usize; 11] = [4, 6, 8, 9, 10, 12, 14, 15, 16, 20, 25];

pub const BLANKS: &str = ".·•_*-–−—?xX";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Blank,
    Number(u8),
    /// From 0 for `A`.
    Letter(u8),
}

impl Symbol {
    /// One cell of a grid with this side.
    fn of(word: &str, side: usize) -> Option<Self> {
        let word = word.trim_matches(|it: char| it.is_whitespace() || "\"'".contains(it));
        // `X` is the 24th letter, and so a symbol of the largest grids.
        let is_blank = |it: char| BLANKS.contains(it) && (side < 24 || !it.is_ascii_alphabetic());
        match word.as_bytes() {
            _ if word.chars().nth(if side > 9 { 2 } else { 1 }).is_some() => None,
            _ if word.chars().all(is_blank) => Some(Self::Blank),
            [letter] if letter.is_ascii_alphabetic() => {
                let rank = letter.to_ascii_uppercase() - b'A';
                (side > 9 && usize::from(rank) < side).then_some(Self::Letter(rank))
            }
            _ => word.parse().ok().map(Self::Number),
        }
    }
}

/// The words as the cells of a row, or of a whole grid of more than 4 rows.
pub fn cells(words: &[&str]) -> Option<Vec<Symbol>> {
    let fits = |power| SIDES.into_iter().find(|side| side.pow(power) == words.len());
    let side = fits(1).or_else(|| fits(2))?;
    words.iter().map(|word| Symbol::of(word, side)).collect()
}

/// How a grid writes the numbers from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Digits,
    /// As in `1` to `9` and `A` to `G`.
    DigitsAndLetters,
    /// As in hexadecimal. In the others, 0 is a blank.
    FromZero,
    Letters,
}

impl Alphabet {
    pub fn of(givens: &[Symbol], answer: &[Symbol]) -> Self {
        let (side, zero) = (givens.len().isqrt(), Symbol::Number(0));
        let has = |test: fn(&Symbol) -> bool| givens.iter().chain(answer).any(test);
        // 0 is a digit where there is another mark for a blank, or where it is no commoner than one.
        let zeros = givens.iter().filter(|&&symbol| symbol == zero).count();
        let is_digit = zeros > 0 && (givens.contains(&Symbol::Blank) || zeros <= side);
        if side > 9 && (is_digit || answer.contains(&zero)) {
            Self::FromZero
        } else if !has(|it| matches!(it, Symbol::Letter(_))) {
            Self::Digits
        } else if has(|it| matches!(it, Symbol::Number(1..))) {
            Self::DigitsAndLetters
        } else {
            Self::Letters
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Digits => None,
            Self::DigitsAndLetters => Some("The source has letters, with A for 10."),
            Self::FromZero => Some("The source counts from 0, so each number here is one more."),
            Self::Letters => Some("The source has letters, with A for 1."),
        }
    }

    pub fn grid(self, symbols: &[Symbol]) -> Read<Grid> {
        let side = symbols.len().isqrt();
        let cell = |&symbol: &Symbol| {
            let (number, written) = match symbol {
                Symbol::Blank => return Ok(Plain::None),
                Symbol::Number(number) => (number, None),
                Symbol::Letter(rank) if self == Self::Letters => (rank + 1, None),
                Symbol::Letter(rank) => (rank + 10, Some(char::from(b'A' + rank))),
            };
            match usize::from(number) + usize::from(self == Self::FromZero) {
                0 => Ok(Plain::None),
                value if value <= side => Ok(Plain::Int(value as i64)),
                _ => Err(Unreadable::expected(
                    format!("one of {side} symbols in each cell"),
                    format!("`{}`", written.map_or(number.to_string(), String::from)),
                )),
            }
        };
        Ok(Grid { size: Size::square(side), cells: symbols.iter().map(cell).collect::<Read<_>>()? })
    }
}
