//! Diagrams: from marks to rows of cells.

mod borders;
mod cells;
mod labels;
mod layout;
mod marks;

use super::grammar::{KEYWORDS, line_after, line_before};
use super::text::Text;
use crate::outcome::{Diagnostic, DiagramError, Locate, Ragged, count};
use crate::syntax::ir::{Cell, Diagram};
use layout::Layout;
use marks::Line;

pub fn read(drawing: Text) -> Result<Diagram, Diagnostic> {
    let (marks, is_matrix) = marks::read(drawing)?;
    let groups = if is_matrix { marks::groups(drawing, &marks)? } else { None };
    // A bracket group is certainly a row.
    let are_groups = groups.is_some();
    let mut lines = groups.map_or_else(|| without_frame(drawing, marks::lines(marks)), Ok)?;
    let layout = Layout::of(&lines);
    if layout == Layout::Words {
        check_tabs(drawing, &lines)?;
    }
    lines.retain(|line| are_groups || layout.width(line) > 0);
    let row = |line| layout.cells(line).map(|it| cells::read(drawing, it, is_matrix)).collect();
    let rows: Vec<Vec<Cell>> = lines.iter().map(row).collect::<Result<_, _>>()?;
    if rows.iter().all(Vec::is_empty) {
        return Err(DiagramError::Empty.at(drawing.place));
    }
    check_widths(drawing, &lines, &rows)?;
    Ok(Diagram { rows })
}

/// Removes borders, chess labels, and a first line that gives the size.
fn without_frame<'t>(drawing: Text, lines: Vec<Line<'t>>) -> Result<Vec<Line<'t>>, Diagnostic> {
    if let [first, below @ ..] = &lines[..]
        && let [size] = &first.marks[..]
        && let Ok(size) = size.text.parse::<usize>()
        && (2..=below.len()).contains(&size)
    {
        let below = borders::rows(drawing, below.to_vec())?;
        if below.len() == size && Layout::of(&below).is_square(&below) {
            return Ok(below);
        }
    }
    borders::rows(drawing, labels::strip(drawing, lines)?)
}

/// A spreadsheet puts one tab between cells, so any further tab may be an empty cell or spacing.
fn check_tabs(drawing: Text, lines: &[Line]) -> Result<(), Diagnostic> {
    /// After a longer word, fewer tabs may be needed to line the next one up.
    const SHORT_WORD: usize = 3;
    let pairs = lines.iter().flat_map(|line| line.marks.windows(2));
    let mut gaps = pairs.map(|pair| pair[0].end..pair[1].start);
    let double = gaps.clone().find(|gap| drawing[gap.clone()].starts_with("\t\t"));
    if !gaps.any(|gap| &drawing[gap] == "\t") {
        return Ok(());
    }
    let is_short = |line: &Line| line.words().all(|word| word.text.chars().count() <= SHORT_WORD);
    // Tabs that move from the start of one row to the end of another are no indentation.
    let margins = |line: &Line| {
        let before = line_before(&drawing, line.range().start);
        [before, line_after(&drawing, line.range().end)].map(|margin| margin.matches('\t').count())
    };
    let shifted = || {
        let [left, right] = margins(lines.first().filter(|_| !drawing.contains('/'))?);
        let is_shifted = |[start, end]: [usize; 2]| start != left && start + end == left + right;
        lines.iter().find(|line| is_shifted(margins(line))).map(Line::range)
    };
    let doubtful = double.filter(|_| lines.iter().all(is_short)).or_else(shifted);
    doubtful.map_or(Ok(()), |range| Err(DiagramError::AmbiguousTabs.at(drawing.at(range))))
}

fn check_widths(drawing: Text, lines: &[Line], rows: &[Vec<Cell>]) -> Result<(), Diagnostic> {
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
    let mut first_words = lines.iter().filter_map(|line| line.words().next());
    let error = Ragged {
        row: odd + 1,
        cells: rows[odd].len(),
        model: model + 1,
        width,
        holds_statement: first_words.any(|word| KEYWORDS.contains(&word.text)),
        holds_comment: lines[odd].words().skip(width).any(|word| word.text.starts_with('#')),
    };
    let [odd_span, model_span] = [odd, model].map(|row| drawing.at(lines[row].range()));
    Err(if odd_span == model_span {
        error.at(odd_span)
    } else {
        let error = error.label(odd_span, count(rows[odd].len(), "cell"));
        error.label(model_span, count(width, "cell"))
    })
}
