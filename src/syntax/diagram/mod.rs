//! Diagrams: from marks to rows of cells.

mod cells;
mod labels;
mod layout;
mod marks;
mod ruling;

use std::ops::Range;

use super::mistakes::KEYWORDS;
use crate::outcome::source::Span;
use crate::outcome::wording::count;
use crate::outcome::{Diagnostic, codes};
use crate::syntax::ir::{Cell, Diagram};
use layout::Layout;
use marks::{Line, Reading};

/// The text of a diagram, and where it stands in a source.
#[derive(Clone, Copy)]
struct Drawing<'t> {
    text: &'t str,
    place: Span,
}

impl Drawing<'_> {
    fn span(self, range: Range<usize>) -> Span {
        if self.place.range().len() != self.text.len() {
            return self.place;
        }
        let start = self.place.start as usize;
        Span::new(self.place.source, start + range.start..start + range.end)
    }

    fn error(self, range: Range<usize>, message: &str, help: &str) -> Diagnostic {
        Diagnostic::error(&codes::syntax::BAD_DIAGRAM, message).or_at(self.span(range)).help(help)
    }
}

pub fn read(text: &str, place: Span) -> Result<Diagram, Diagnostic> {
    let drawing = Drawing { text, place };
    let Reading { mut lines, is_matrix, are_groups } = marks::read(drawing)?;
    if !are_groups {
        lines = without_frame(drawing, lines)?;
    }
    let layout = Layout::of(&lines);
    if layout == Layout::Words {
        check_tabs(drawing, &lines)?;
    }
    lines.retain(|line| are_groups || layout.width(line) > 0);
    let rows: Vec<Vec<Cell>> = lines
        .iter()
        .map(|line| cells::row(drawing, line, layout, is_matrix))
        .collect::<Result<_, _>>()?;
    if rows.iter().all(Vec::is_empty) {
        let help = "write its rows one to a line, with `.` for a blank cell";
        return Err(drawing.error(0..text.len(), "this diagram has no cells", help));
    }
    check_widths(drawing, &lines, &rows)?;
    Ok(Diagram { rows })
}

/// Passes over ruling, chess labels, and a first line that gives the size.
fn without_frame<'t>(drawing: Drawing, lines: Vec<Line<'t>>) -> Result<Vec<Line<'t>>, Diagnostic> {
    if let [first, below @ ..] = &lines[..]
        && let [size] = &first.marks[..]
        && let Ok(size) = size.text.parse::<usize>()
        && (2..=below.len()).contains(&size)
    {
        let below = ruling::rows(drawing, below.to_vec())?;
        if below.len() == size && Layout::of(&below).is_square(&below) {
            return Ok(below);
        }
    }
    ruling::rows(drawing, labels::strip(drawing, lines)?)
}

/// A spreadsheet parts cells by one tab each, so two in a row may be an empty cell or just spacing.
fn check_tabs(drawing: Drawing, lines: &[Line]) -> Result<(), Diagnostic> {
    /// After a longer word, fewer tabs may be needed to line the next one up.
    const SHORT_WORD: usize = 3;
    let pairs = lines.iter().flat_map(|line| line.marks.windows(2));
    let mut gaps = pairs.map(|pair| pair[0].range().end..pair[1].start);
    let is_short = |line: &Line| line.words().all(|word| word.text.chars().count() <= SHORT_WORD);
    if let Some(double) = gaps.clone().find(|gap| drawing.text[gap.clone()].starts_with("\t\t"))
        && gaps.any(|gap| &drawing.text[gap] == "\t")
        && lines.iter().all(is_short)
    {
        let message = "these tabs could hold an empty cell, or be mere spacing";
        return Err(drawing.error(
            double,
            message,
            "write `.` for each blank cell, and part cells by one tab or by spaces",
        ));
    }
    Ok(())
}

fn check_widths(drawing: Drawing, lines: &[Line], rows: &[Vec<Cell>]) -> Result<(), Diagnostic> {
    if rows.iter().all(|row| row.len() == rows[0].len()) {
        return Ok(());
    }
    let mut tally = rustc_hash::FxHashMap::<usize, usize>::default();
    for row in rows {
        *tally.entry(row.len()).or_default() += 1;
    }
    // The first row of the commonest length is the model.
    let model = (0..rows.len()).rev().max_by_key(|&row| tally[&rows[row].len()]).unwrap_or(0);
    let width = rows[model].len();
    let odd = rows.iter().position(|row| row.len() != width).unwrap_or(0);
    let (has, should) = (count(rows[odd].len(), "cell"), count(width, "cell"));
    let message =
        format!("row {} of this diagram has {has}, but row {} has {width}", odd + 1, model + 1);
    let (odd_span, model_span) =
        (drawing.span(lines[odd].range()), drawing.span(lines[model].range()));
    let mut error = Diagnostic::error(&codes::syntax::RAGGED_DIAGRAM, message);
    error = if odd_span == model_span {
        error.or_at(odd_span)
    } else {
        error.label(odd_span, has).label(model_span, should)
    };
    let holds_statement = lines
        .iter()
        .filter_map(|line| line.words().next())
        .any(|word| KEYWORDS.contains(&word.text));
    let has_comment = lines[odd].words().skip(width).any(|word| word.text.starts_with('#'));
    Err(error.help(if holds_statement {
        "there is a statement among the rows: is the diagram's `}` missing?"
    } else if has_comment {
        "in a diagram `#` is a cell, so put comments outside it"
    } else if rows[odd].len() == 1 || width == 1 {
        "put spaces between the cells in every row, or in none"
    } else {
        "give every row the same number of cells, with `.` for a blank one"
    }))
}
