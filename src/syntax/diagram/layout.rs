//! What separates the cells of a diagram's rows.

use std::ops::Range;

use super::marks::{Kind, Line, Mark};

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
    divider: Kind,
    left_border: bool,
    right_border: bool,
    /// Whether `||` is one heavy bar, and not two with an empty cell between them.
    heavy_bars: bool,
}

/// What stands between two dividers.
pub enum Field<'l, 't> {
    Word(&'l Mark<'t>),
    Empty(Range<usize>),
}

impl Table {
    pub fn fields<'l, 't>(self, line: &'l Line<'t>) -> Vec<Field<'l, 't>> {
        let mut fields = Vec::new();
        let mut previous: Option<&Mark> = None;
        for mark in line.marks.iter().filter(|mark| mark.is_word() || mark.kind == self.divider) {
            match previous {
                _ if mark.is_word() => fields.push(Field::Word(mark)),
                None if !self.left_border => fields.push(Field::Empty(mark.range())),
                Some(bar)
                    if !(bar.is_word() || (self.heavy_bars && bar.range().end == mark.start)) =>
                {
                    fields.push(Field::Empty(bar.start..mark.range().end));
                }
                _ => {}
            }
            previous = Some(mark);
        }
        if let Some(last) = previous.filter(|last| !last.is_word() && !self.right_border) {
            fields.push(Field::Empty(last.range()));
        }
        fields
    }
}

/// Whether the divider stands between every two words of every line.
fn divides(divider: Kind, lines: &[Line]) -> bool {
    lines.iter().any(|line| line.has(divider))
        && lines.iter().all(|line| {
            let mut parts = line.marks.split(|mark| mark.kind == divider);
            parts.all(|part| part.iter().filter(|mark| mark.is_word()).count() <= 1)
        })
}

/// Whether two dividers have no word between them.
fn has_empty_field(divider: Kind, line: &Line) -> bool {
    line.marks.windows(2).any(|pair| pair[0].kind == divider && pair[1].kind == divider)
}

impl Layout {
    pub fn of(lines: &[Line]) -> Self {
        let starts_with =
            |line: &Line, kind| line.marks.first().is_some_and(|mark| mark.kind == kind);
        let all_end_with =
            |kind| lines.iter().all(|line| line.marks.last().is_some_and(|mark| mark.kind == kind));
        let has_empty = |divider| lines.iter().any(|line| has_empty_field(divider, line));
        let one_word_a_row = lines.iter().all(|line| line.words().count() <= 1);
        if divides(Kind::Bar, lines) {
            let table = Table {
                divider: Kind::Bar,
                left_border: lines.iter().all(|line| starts_with(line, Kind::Bar)),
                right_border: all_end_with(Kind::Bar),
                heavy_bars: false,
            };
            let (plain, heavy) =
                (Self::Table(table), Self::Table(Table { heavy_bars: true, ..table }));
            let is_one_column = lines.iter().all(|line| plain.width(line) == 1);
            return if !has_empty(Kind::Bar) && (is_one_column || Self::Characters.is_square(lines))
            {
                Self::Characters
            } else if !plain.is_square(lines) && heavy.is_square(lines) {
                heavy
            } else {
                plain
            };
        }
        let leaves_one_out =
            has_empty(Kind::Comma) || lines.iter().any(|line| starts_with(line, Kind::Comma));
        if leaves_one_out && divides(Kind::Comma, lines) {
            let table = |right_border| {
                Self::Table(Table {
                    divider: Kind::Comma,
                    left_border: false,
                    right_border,
                    heavy_bars: false,
                })
            };
            // A comma after every row is no empty cell, if the rows are a square without one.
            table(all_end_with(Kind::Comma) && table(true).is_square(lines))
        } else if one_word_a_row {
            Self::Characters
        } else {
            Self::Words
        }
    }

    /// How many cells a line has.
    pub fn width(self, line: &Line) -> usize {
        match self {
            Self::Words => line.words().count(),
            Self::Characters => line.words().map(|word| word.characters().count()).sum(),
            Self::Table(table) => table.fields(line).len(),
        }
    }

    pub fn is_square(self, lines: &[Line]) -> bool {
        lines.iter().all(|line| self.width(line) == lines.len())
    }
}
