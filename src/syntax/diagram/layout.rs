//! What separates the cells of a diagram's rows.

use super::marks::{Line, Mark};
use crate::syntax::grammar::Rule;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Each word is a cell.
    Words,
    /// Each character is a cell.
    Characters,
    /// A bar or comma stands between every two cells, so one can be empty.
    Table(Table),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table {
    divider: Rule,
    left_border: bool,
    right_border: bool,
    /// Whether `||` is one heavy bar, and not two with an empty cell between them.
    heavy_bars: bool,
}

const COMMAS: Table =
    Table { divider: Rule::comma, left_border: false, right_border: false, heavy_bars: false };

impl Table {
    fn cells<'t>(self, line: &Line<'t>) -> Vec<Mark<'t>> {
        let (mut cells, mut previous) = (Vec::new(), None::<&Mark>);
        let empty = |from: &Mark, to: &Mark| Mark::cell("", from.start, to.end);
        for mark in line.marks.iter().filter(|mark| mark.is_word() || mark.kind == self.divider) {
            match previous.replace(mark) {
                _ if mark.is_word() => cells.push(*mark),
                Some(last) if last.is_word() || (self.heavy_bars && last.end == mark.start) => {}
                None if self.left_border => {}
                last => cells.push(empty(last.unwrap_or(mark), mark)),
            }
        }
        let open_end = previous.filter(|last| !last.is_word() && !self.right_border);
        cells.extend(open_end.map(|last| empty(last, last)));
        cells
    }
}

/// Whether the divider stands between every two words of every line.
fn divides(divider: Rule, lines: &[Line]) -> bool {
    lines.iter().any(|line| line.has(divider))
        && lines.iter().all(|line| {
            let mut parts = line.marks.split(|mark| mark.kind == divider);
            parts.all(|part| part.iter().filter(|mark| mark.is_word()).count() <= 1)
        })
}

impl Layout {
    pub fn of(lines: &[Line]) -> Self {
        let starts_with =
            |line: &Line, kind| line.marks.first().is_some_and(|mark| mark.kind == kind);
        let all_end_with =
            |kind| lines.iter().all(|line| line.marks.last().is_some_and(|mark| mark.kind == kind));
        let has_empty = |divider| {
            let mut pairs = lines.iter().flat_map(|line| line.marks.windows(2));
            pairs.any(|pair| pair[0].kind == divider && pair[1].kind == divider)
        };
        let one_word_a_row = lines.iter().all(|line| line.words().count() <= 1);
        if divides(Rule::bar, lines) {
            let table = Table {
                divider: Rule::bar,
                left_border: lines.iter().all(|line| starts_with(line, Rule::bar)),
                right_border: all_end_with(Rule::bar),
                heavy_bars: false,
            };
            let (plain, heavy) =
                (Self::Table(table), Self::Table(Table { heavy_bars: true, ..table }));
            let is_one_column = lines.iter().all(|line| plain.width(line) == 1);
            return if !has_empty(Rule::bar) && (is_one_column || Self::Characters.is_square(lines))
            {
                Self::Characters
            } else if !plain.is_square(lines) && heavy.is_square(lines) {
                heavy
            } else {
                plain
            };
        }
        let leaves_one_out =
            has_empty(Rule::comma) || lines.iter().any(|line| starts_with(line, Rule::comma));
        if leaves_one_out && divides(Rule::comma, lines) {
            // A comma after every row is no empty cell, if the rows are a square without one.
            let bordered = Self::Table(Table { right_border: true, ..COMMAS });
            let is_bordered = all_end_with(Rule::comma) && bordered.is_square(lines);
            if is_bordered { bordered } else { Self::Table(COMMAS) }
        } else if one_word_a_row {
            Self::Characters
        } else {
            Self::Words
        }
    }

    pub fn cells<'l, 't>(self, line: &'l Line<'t>) -> Box<dyn Iterator<Item = Mark<'t>> + 'l> {
        match self {
            Self::Words => Box::new(line.words().copied()),
            Self::Characters => Box::new(line.words().flat_map(|word| word.characters())),
            Self::Table(table) => Box::new(table.cells(line).into_iter()),
        }
    }

    pub fn width(self, line: &Line) -> usize {
        self.cells(line).count()
    }

    pub fn is_square(self, lines: &[Line]) -> bool {
        lines.iter().all(|line| self.width(line) == lines.len())
    }
}
