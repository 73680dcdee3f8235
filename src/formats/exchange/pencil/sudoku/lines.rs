//! What one line of a file of sudokus is.

use super::symbols::{BLANKS, Symbol, cells};
use crate::outcome::{Unreadable, narrow_digit};
use crate::syntax::is_invisible;

/// More cells than this on a line are a whole grid.
const LONGEST_ROW: usize = 25;

pub enum Line {
    Empty,
    Border,
    Row(Vec<Symbol>),
    /// A whole grid, its solution or nothing, and the other words of the line.
    Whole {
        givens: Vec<Symbol>,
        answer: Vec<Symbol>,
        beside: String,
    },
    /// Too much like a row to be a title.
    BadRow(Box<Unreadable>),
    BadWhole(Box<Unreadable>),
    Words,
}

fn is_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;/#|!:+[]{}()\"'".contains(letter)
}

/// How many of the characters are digits or blanks.
fn marks(word: &str) -> usize {
    word.chars().filter(|&it| it.is_ascii_digit() || BLANKS.contains(it)).count()
}

fn by_letters(word: &str) -> Option<Vec<Symbol>> {
    cells(&word.split_inclusive(|_| true).take(1000).collect::<Vec<_>>())
}

fn is_border(line: &str) -> bool {
    let is_stroke = |it: char| "-–—=+|*.:'! ".contains(it) || is_drawing(it);
    let has_run = ["---", "——", "=", "+", "─", "━", "═"].iter().any(|run| line.contains(run));
    // Dashes with spaces between are a row of blanks, if they are as many as a usual grid has.
    let dashes = line.matches('-').count();
    let is_spaced = dashes > 9 && dashes != 16 && !line.contains('.');
    line.chars().all(is_stroke) && (has_run || is_spaced)
}

/// The cells of a line in which a separator stands between every two, so that some may be empty.
fn table_row(line: &str) -> Option<Vec<Symbol>> {
    let trimmed = line.trim();
    let inside = trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let tables = [(line, '\t'), (trimmed, ','), (trimmed, ';'), (inside.unwrap_or(trimmed), '|')];
    tables.into_iter().find_map(|(text, gap)| cells(&text.split(gap).collect::<Vec<_>>()))
}

impl Line {
    pub fn of(text: &str) -> Self {
        let plain: String =
            text.chars().filter(|&it| !is_invisible(it)).map(narrow_digit).collect();
        let text = plain.replace('…', "...");
        if text.trim().starts_with(['#', '`']) || text.trim().starts_with("//") {
            return Self::Words;
        } else if is_border(text.trim()) {
            return Self::Border;
        }
        let text = text.replace(is_drawing, "|");
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        if let Some(whole) = Self::whole(&text, &words) {
            return whole;
        }
        let joined = words.concat();
        // A word such as `Academical` is no row of letters.
        let may_be_row = marks(&joined) > 0 || !joined.contains(char::is_lowercase);
        let letters = || by_letters(&joined).filter(|_| may_be_row);
        let fault = |wanted, word: &str| {
            let found = format!("{} characters in `{word}`", word.chars().count());
            Box::new(Unreadable::expected(wanted, found))
        };
        let row = table_row(&text).or_else(|| cells(&words)).or_else(letters);
        match (row, words.iter().max_by_key(|word| marks(word))) {
            (Some(givens), _) if givens.len() > LONGEST_ROW => {
                Self::Whole { givens, answer: Vec::new(), beside: String::new() }
            }
            (Some(row), _) => Self::Row(row),
            (None, None) => Self::Empty,
            (None, Some(word)) if marks(word) > LONGEST_ROW + 5 => {
                Self::BadWhole(fault("a whole grid, such as 81 digits and dots", word))
            }
            _ if marks(&joined) >= 3 && 4 * marks(&joined) >= 3 * joined.chars().count() => {
                Self::BadRow(fault("a row of cells", &joined))
            }
            _ => Self::Words,
        }
    }

    /// A line on which one word is a whole grid.
    fn whole(text: &str, words: &[&str]) -> Option<Self> {
        let grid = |word| by_letters(word).filter(|it| it.len() > LONGEST_ROW).map(|it| (word, it));
        let mut grids: Vec<(&str, Vec<Symbol>)> = words.iter().copied().filter_map(grid).collect();
        // An identifier may have as many characters as a smaller grid.
        let longest = grids.iter().map(|grid| grid.1.len()).max()?;
        grids.retain(|grid| grid.1.len() == longest);
        let rest = grids.iter().fold(text.to_owned(), |rest, grid| rest.replacen(grid.0, " ", 1));
        let beside = rest.trim_matches(|it: char| it.is_whitespace() || ",;:#|/".contains(it));
        let beside = if beside.chars().all(is_gap) { String::new() } else { beside.to_owned() };
        let mut grids = grids.into_iter().map(|grid| grid.1);
        let (givens, answer) = (grids.next()?, grids.next().unwrap_or_default());
        let has_zero = longest <= 81 && answer.contains(&Symbol::Number(0));
        if answer.contains(&Symbol::Blank) || has_zero || grids.next().is_some() {
            let wanted = "one grid to a line, and perhaps its solution";
            return Some(Self::BadWhole(Box::new(Unreadable::expected(wanted, "several grids"))));
        }
        Some(Self::Whole { givens, answer, beside })
    }

    pub fn is_row(&self) -> bool {
        matches!(self, Self::Row(_) | Self::BadRow(_))
    }
}
