//! Telling the border lines of a diagram from its rows.

use super::layout::Layout;
use super::marks::Line;
use crate::outcome::{Diagnostic, DiagramError, Locate};
use crate::syntax::grammar::{Rule, is_minus};
use crate::syntax::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Row,
    Border,
    /// Only dashes and bars: a border, or a row of blanks.
    Dashes,
}

pub fn role(line: &Line) -> Role {
    let is_dash = |c: char| is_minus(c) || c == '—';
    let made_of = |allowed: &dyn Fn(char) -> bool| {
        line.words().all(|word| word.kind != Rule::quoted && word.text.chars().all(allowed))
    };
    if line.has(Rule::comma) || !made_of(&|c| is_dash(c) || matches!(c, '+' | '=' | ':')) {
        return Role::Row;
    }
    if line.has(Rule::box_line) {
        return Role::Border;
    }
    let longest = line.words().map(|word| word.text.chars().count()).max().unwrap_or(0);
    let is_unspaced = line.marks.windows(2).all(|pair| pair[0].end == pair[1].start);
    // Markdown spaces its borders, as in `| --- | :-: |`.
    let is_stretched = longest >= 3 || (longest == 2 && line.has(Rule::bar));
    if longest == 0 || !(is_unspaced || is_stretched) || made_of(&|c| c == ':') {
        Role::Row
    } else if made_of(&is_dash) {
        Role::Dashes
    } else if longest == 1 && line.has(Rule::bar) && !line.words().any(|word| word.text == "=") {
        // `|+|-|` is a table's row of signs.
        Role::Row
    } else {
        Role::Border
    }
}

/// The lines that are rows.
pub fn rows<'t>(drawing: Text, lines: Vec<Line<'t>>) -> Result<Vec<Line<'t>>, Diagnostic> {
    let mut roles: Vec<Role> = lines.iter().map(role).collect();
    if roles.iter().all(|&role| role == Role::Row) {
        return Ok(lines);
    }
    if has_empty_header(&lines, &roles) {
        let width = Layout::of(&lines[..1]).width(&lines[0]);
        if lines.len() - 2 == width {
            roles[0] = Role::Border;
        } else if lines.len() - 1 != width {
            return Err(DiagramError::AmbiguousHeader.at(drawing.at(lines[0].range())));
        }
    }
    // The certain rows, and the lines of dashes that pass a test.
    let rows_and = |is_row: &dyn Fn(&Line) -> bool| -> Vec<Line<'t>> {
        let kept = lines.iter().zip(&roles).filter(|(line, role)| match role {
            Role::Dashes => is_row(line),
            role => **role == Role::Row,
        });
        kept.map(|(line, _)| line.clone()).collect()
    };
    let certain = rows_and(&|_| false);
    let Some(model) = certain.first() else { return Ok(rows_and(&|_| true)) };
    let layout = Layout::of(&certain);
    let width = layout.width(model);
    if model.has(Rule::bar) {
        // With bars, dashes could always be either, and only a square tells.
        if layout.is_square(&certain) {
            return Ok(certain);
        }
        let characters = Layout::Characters.width(model);
        let fitting = rows_and(&|line| Layout::Characters.width(line) == characters);
        if Layout::of(&fitting) == Layout::Characters && Layout::Characters.is_square(&fitting) {
            return Ok(fitting);
        }
    }
    Ok(rows_and(&|line| match layout {
        // A line that is too short for a border is kept, to be reported.
        Layout::Characters => {
            layout.width(line) <= width && line.has(Rule::bar) == model.has(Rule::bar)
        }
        _ => layout.width(line) == width && line.words().all(|word| word.text.chars().count() == 1),
    }))
}

/// Markdown has no table without a header, so people leave it empty.
fn has_empty_header(lines: &[Line], roles: &[Role]) -> bool {
    matches!(roles, [Role::Row, Role::Border | Role::Dashes, below @ ..]
        if !below.is_empty() && below.iter().all(|&role| role == Role::Row))
        && lines[0].words().next().is_none()
        && lines[1].marks.iter().all(|mark| mark.kind != Rule::box_line && !mark.text.contains('+'))
}
