//! From the lines of a file to the cells of its sudokus.

use super::lines::Line;
use super::symbols::Symbol;
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::usual_box;
use crate::outcome::{Unreadable, count};
use crate::syntax::is_line_end;

/// The sections in which an `.sdk` file saves a solver's progress.
const PROGRESS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

/// The cells of one puzzle, and what stands around them.
pub struct Found<'a> {
    /// Its first line, or the faulty one.
    pub line: &'a str,
    pub line_number: usize,
    pub givens: Read<Vec<Symbol>>,
    pub answer: Vec<Symbol>,
    /// The lines of words above it, and for the last puzzle those below too.
    pub words: Vec<&'a str>,
    /// A name or a rating on its own line, or a heading just above its grid.
    pub name: String,
}

struct Lines<'a> {
    texts: Vec<&'a str>,
    kinds: Vec<Line>,
    /// For each line, where its run of rows and borders ends, and how many rows that has from here on.
    blocks: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let lines = text.split('\n').flat_map(|it| it.trim_end_matches('\r').split(is_line_end));
        let texts: Vec<&str> = lines.collect();
        let mut kinds: Vec<Line> = texts.iter().map(|text| Line::of(text)).collect();
        // Lines of 16 cells are 4 by 4 grids if no symbol is greater.
        let is_large =
            |row: &[Symbol]| row.len() == 16 && row.iter().any(|&it| it > Symbol::Number(4));
        if !kinds.iter().any(|kind| matches!(kind, Line::Row(row) if is_large(row))) {
            for kind in &mut kinds {
                if let Line::Row(row) = kind
                    && row.len() == 16
                {
                    let givens = std::mem::take(row);
                    *kind = Line::Whole { givens, answer: Vec::new(), beside: String::new() };
                }
            }
        }
        let mut blocks: Vec<_> = (0..=kinds.len()).map(|at| (at, 0)).collect();
        for (at, kind) in kinds.iter().enumerate().rev() {
            if kind.is_row() || matches!(kind, Line::Border) {
                blocks[at] = (blocks[at + 1].0, blocks[at + 1].1 + usize::from(kind.is_row()));
            }
        }
        Self { texts, kinds, blocks }
    }

    /// Reads the grid that starts at a line. Gives its first or its faulty line, and the line after it.
    /// A faulty grid takes its whole block, so that the next is not read out of step.
    fn grid(&self, start: usize) -> (Read<Vec<Symbol>>, usize, usize) {
        let side = if let Line::Row(row) = &self.kinds[start] { row.len() } else { 0 };
        let is_double_spaced = matches!(self.kinds.get(start + 1), Some(Line::Empty));
        let (mut cells, mut at) = (Vec::new(), start);
        while let Some(kind) = self.kinds.get(at) {
            let faulty = |fault| (Err(fault), at, self.blocks[at].0);
            match kind {
                Line::Row(row) if row.len() == side => cells.extend(row),
                Line::Row(row) => {
                    let wanted = format!("{side} cells, as in the first row");
                    return faulty(Unreadable::expected(wanted, row.len()));
                }
                Line::BadRow(fault) => return faulty((**fault).clone()),
                Line::Border => {}
                Line::Empty
                    if is_double_spaced
                        || (cells.len() / side).is_multiple_of(usual_box(side).0) => {}
                _ => break,
            }
            at += 1;
            if cells.len() == side * side {
                let (end, rows_after) = self.blocks[at];
                if rows_after.is_multiple_of(side) {
                    return (Ok(cells), start, at);
                }
                let fault = Unreadable::expected(format!("{side} rows"), side + rows_after);
                return (Err(fault), start, end);
            }
        }
        let found = count(cells.len() / side, "row");
        (Err(Unreadable::expected(format!("{side} rows of {side} cells"), found)), start, at)
    }
}

pub fn recognises(text: &str) -> bool {
    let head = Lines::of(&text[..text.floor_char_boundary(100_000)]);
    head.kinds.iter().any(|kind| matches!(kind, Line::Whole { .. } | Line::BadWhole(_)))
        || head.kinds.iter().filter(|kind| matches!(kind, Line::Row(_))).count() >= 4
}

pub fn find(text: &str) -> Vec<Found<'_>> {
    let lines = Lines::of(text);
    let (mut found, mut words) = (Vec::new(), Vec::<&str>::new());
    let (mut next, mut is_progress) = (0, false);
    while let Some(kind) = lines.kinds.get(next) {
        let (mut at, text) = (next, lines.texts[next].trim());
        next += 1;
        is_progress = (is_progress || PROGRESS.contains(&text)) && text != "[Puzzle]";
        let (givens, answer, name) = match kind {
            _ if is_progress || text == "[Puzzle]" || text.starts_with("```") => continue,
            Line::Empty | Line::Border => continue,
            Line::Words => {
                words.push(text);
                continue;
            }
            Line::Whole { givens, answer, beside } => {
                (Ok(givens.clone()), answer.clone(), beside.clone())
            }
            Line::BadWhole(fault) => (Err((**fault).clone()), Vec::new(), String::new()),
            Line::Row(_) | Line::BadRow(_) => {
                let givens;
                (givens, at, next) = lines.grid(at);
                let heading = words.pop_if(|line| !line.starts_with(['#', '/']) && line.len() < 40);
                (givens, Vec::new(), heading.unwrap_or_default().to_owned())
            }
        };
        let (line, words) = (lines.texts[at], std::mem::take(&mut words));
        found.push(Found { line, line_number: at + 1, givens, answer, words, name });
    }
    if let Some(last) = found.last_mut() {
        last.words.extend(words);
    }
    found
}
