//! Tidying a diagram. A tidier form is used only if it reads as the same cells.

use unicode_width::UnicodeWidthStr;

use crate::outcome::SourceId;
use crate::syntax::ir::{CellValue, ExprKind};
use crate::syntax::{self, is_invisible, is_line_end, is_minus};

/// Cells wider than this are not lined up, since every row would be padded to match.
const WIDEST_CELL: usize = 40;

/// The tidy form of a diagram's braces and what they hold, indented as if its line were not.
pub fn tidy(before: &str, drawing: &str) -> String {
    let inside = &drawing[1..drawing.len() - 1];
    let wanted = cells(drawing);
    let is_faithful = |form: &String| cells(form) == wanted;
    if !inside.contains(is_line_end) {
        let words = plain(inside).split_whitespace().collect::<Vec<_>>().join(" ");
        let forms = [words, plain(inside).trim().to_owned()].map(|form| format!("{{ {form} }}"));
        return forms.into_iter().find(is_faithful).unwrap_or_else(|| drawing.to_owned());
    }
    // A row on the line of the `{` keeps its column, which the others may be lined up with.
    let column = plain(syntax::line_before(before, before.len())).width() + 1;
    let text = " ".repeat(column) + &inside.replace("\r\n", "\n");
    let (verbatim, plain) = (unindent(&text), unindent(&plain(&text)));
    let forms = [line_up(&plain), Some(plain)].into_iter().flatten();
    let joined = |lines: Vec<String>| format!("{{\n  {}\n}}", lines.join("\n  "));
    forms.map(joined).find(is_faithful).unwrap_or_else(|| joined(verbatim))
}

/// The cells of a diagram, given its braces and what they hold.
pub fn cells(drawing: &str) -> Option<Vec<Vec<CellValue>>> {
    let expr = syntax::parse_expression(SourceId::default(), &format!("diagram {drawing}")).ok()?;
    let ExprKind::Diagram(diagram) = expr.kind else { return None };
    Some(diagram.rows.into_iter().map(|row| row.into_iter().map(|it| it.value).collect()).collect())
}

fn plain(text: &str) -> String {
    let visible = text.chars().filter(|&c| !is_invisible(c));
    let characters = visible.map(|c| match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ if is_minus(c) => '-',
        _ if c.is_whitespace() && !is_line_end(c) => ' ',
        _ => c,
    });
    characters.collect::<String>().replace('…', "...")
}

/// The lines without the indent that they share, and with no blank ones at the ends or in a row.
fn unindent(text: &str) -> Vec<String> {
    let mut lines: Vec<&str> = text.split(is_line_end).map(str::trim_end).collect();
    lines.dedup_by(|below, above| below.is_empty() && above.is_empty());
    lines.pop_if(|line| line.is_empty());
    let indent = |line: &&str| line.chars().position(|c| !c.is_whitespace());
    let shared = lines.iter().filter_map(indent).min().unwrap_or(0);
    let rows = lines.into_iter().skip_while(|line| line.is_empty());
    rows.map(|line| line.chars().skip(shared).collect()).collect()
}

/// The lines with their columns lined up, unless they are already or it is not clear how.
fn line_up(lines: &[String]) -> Option<Vec<String>> {
    let rows: Vec<&str> =
        lines.iter().map(String::as_str).filter(|line| !is_border(line)).collect();
    if rows.first()?.trim_start().starts_with(['[', '{', '(']) {
        return line_up_brackets(lines);
    }
    let bars = rows[0].matches('|').count();
    if is_lined_up(&rows) || rows.iter().any(|row| row.matches('|').count() != bars) {
        return None;
    }
    // The width of each word in each stretch between bars, counted from its right.
    let mut widths = vec![Vec::<usize>::new(); bars + 1];
    for row in &rows {
        for (widths, stretch) in widths.iter_mut().zip(row.split('|')) {
            for (at, word) in stretch.split_whitespace().rev().enumerate() {
                widths.resize(widths.len().max(at + 1), 0);
                widths[at] = widths[at].max(word.width());
            }
        }
    }
    if widths.iter().flatten().any(|&width| width > WIDEST_CELL) {
        return None;
    }
    let redraw = |it: &String| if is_border(it) { border(it, &widths) } else { row(it, &widths) };
    Some(unindent(&lines.iter().map(redraw).collect::<Vec<_>>().join("\n")))
}

/// Blank lines count too.
fn is_border(line: &str) -> bool {
    line.is_empty()
        || (line.chars().all(|c| "-+=|: ".contains(c))
            && (line.contains("--") || line.contains("==")))
}

/// Whether the words of every row start, or all end, in the columns of the fullest row. In a table
/// it is enough that the bars do.
fn is_lined_up(rows: &[&str]) -> bool {
    let edges = |row: &str, is_part: fn(char) -> bool, at_end: bool| -> Vec<usize> {
        let mut column = 0;
        let mut edges = Vec::new();
        for part in row.split_inclusive(|c| !is_part(c)) {
            let word = part.trim_end_matches(|c| !is_part(c));
            if !word.is_empty() {
                edges.push(if at_end { column + word.width() } else { column });
            }
            column += part.width();
        }
        edges
    };
    let agree = |is_part: fn(char) -> bool, at_end| {
        let all: Vec<_> = rows.iter().map(|row| edges(row, is_part, at_end)).collect();
        let fullest = all.iter().max_by_key(|edges| edges.len());
        fullest.is_some_and(|row| all.iter().flatten().all(|edge| row.binary_search(edge).is_ok()))
    };
    let is_table = rows[0].contains('|')
        && rows.iter().flat_map(|row| row.split('|')).all(|cell| !cell.trim().contains(' '));
    let is_word = |c| c != ' ' && c != '|';
    let words_agree =
        agree(is_word, false) || (rows[0].trim().contains(' ') && agree(is_word, true));
    agree(|c| c == '|', false) && (is_table || words_agree)
}

fn row(line: &str, widths: &[Vec<usize>]) -> String {
    let stretches = line.split('|').zip(widths).map(|(stretch, widths)| {
        let mut words = stretch.split_whitespace().rev();
        let pad = |&width: &usize| {
            let word = words.next().unwrap_or_default();
            let is_alone = widths.len() == 1 && !line.contains('|');
            " ".repeat(if is_alone { 0 } else { width - word.width() }) + word
        };
        let mut padded: Vec<String> = widths.iter().map(pad).collect();
        padded.reverse();
        padded.join(" ")
    });
    let line = stretches.collect::<Vec<_>>().join(" | ");
    if widths[0].is_empty() { line.trim_start().to_owned() } else { line }
}

/// A border drawn again, with its joints under the bars.
fn border(line: &str, widths: &[Vec<usize>]) -> String {
    let Some(fill) = line.chars().find(|c| matches!(c, '-' | '=')) else { return String::new() };
    let joint = line.chars().find(|c| matches!(c, '+' | '|')).unwrap_or(fill);
    let last = widths.len() - 1;
    let stretches = widths.iter().enumerate().map(|(at, widths)| {
        let words = widths.iter().map(|width| width + 1).sum::<usize>().saturating_sub(1);
        let margins = usize::from(at > 0) + usize::from(at < last);
        let is_outside = widths.is_empty() && (at == 0 || at == last);
        fill.to_string().repeat(if is_outside { 0 } else { words + margins })
    });
    stretches.collect::<Vec<_>>().join(&joint.to_string())
}

/// Lines of a matrix, indented so that their rows' own brackets are in one column.
fn line_up_brackets(lines: &[String]) -> Option<Vec<String>> {
    let opening =
        |line: &String| line.trim_start().chars().take_while(|c| "[{(".contains(*c)).count();
    let most = lines.iter().map(opening).max()?;
    let are_rows =
        lines.iter().all(|line| opening(line) > 0) && lines[0].trim().len() > opening(&lines[0]);
    are_rows.then(|| {
        lines.iter().map(|line| " ".repeat(most - opening(line)) + line.trim_start()).collect()
    })
}
