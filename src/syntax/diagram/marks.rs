//! A diagram's text as lines of marks.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::outcome::{Diagnostic, DiagramError, Locate, SyntaxError};
use crate::syntax::grammar::{self, Rule, is_invisible};
use crate::syntax::text::Text;

/// A token of `grammar/diagram.pest`, or a part of one that is a cell.
#[derive(Clone, Copy)]
pub struct Mark<'t> {
    pub kind: Rule,
    pub text: &'t str,
    pub start: usize,
    pub end: usize,
}

impl<'t> Mark<'t> {
    pub fn cell(text: &'t str, start: usize, end: usize) -> Self {
        Self { kind: Rule::cell_word, text, start, end }
    }

    /// A word without its quotes, and where that starts.
    pub fn content(&self) -> (usize, &'t str) {
        let mut inside = self.text.chars();
        match (self.kind, inside.next(), inside.next_back()) {
            (Rule::quoted, Some(quote), _) => (self.start + quote.len_utf8(), inside.as_str()),
            _ => (self.start, self.text),
        }
    }

    /// The characters of a word as a reader sees them, each with its accents. A word processor's `…`
    /// is the three dots that were typed.
    pub fn characters(self) -> impl Iterator<Item = Self> {
        let (start, text) = self.content();
        let has_no_width = |c: char| !c.is_ascii() && (is_invisible(c) || c.width() == Some(0));
        text.char_indices().filter(move |&(_, c)| !has_no_width(c)).flat_map(move |(at, c)| {
            let end = text.len() - text[at + c.len_utf8()..].trim_start_matches(has_no_width).len();
            let (shown, times) = if c == '…' { (".", 3) } else { (&text[at..end], 1) };
            std::iter::repeat_n(Self::cell(shown, start + at, start + end), times)
        })
    }

    pub fn is_word(&self) -> bool {
        !matches!(self.kind, Rule::bar | Rule::comma | Rule::box_line)
    }
}

/// A line, a part of one between slashes, or a bracket group.
#[derive(Clone, Default)]
pub struct Line<'t> {
    pub marks: Vec<Mark<'t>>,
    /// Where it is, if it is an empty group.
    group: Range<usize>,
}

impl<'t> Line<'t> {
    pub fn words(&self) -> impl Iterator<Item = &Mark<'t>> {
        self.marks.iter().filter(|mark| mark.is_word())
    }

    pub fn has(&self, kind: Rule) -> bool {
        self.marks.iter().any(|mark| mark.kind == kind)
    }

    pub fn range(&self) -> Range<usize> {
        let ends = self.marks.first().zip(self.marks.last());
        ends.map_or(self.group.clone(), |(first, last)| first.start..last.end)
    }
}

/// The marks of a diagram, and whether it is written as in a program.
pub fn read(drawing: Text<'_>) -> Result<(Vec<Mark<'_>>, bool), Diagnostic> {
    let whole = grammar::nodes(Rule::drawing, drawing.text).and_then(|mut nodes| nodes.next());
    let whole = whole.ok_or_else(|| DiagramError::Unreadable.at(drawing.place))?;
    let is_matrix = whole.as_rule() == Rule::matrix;
    let marks = whole.into_inner().map(|node| {
        let (text, Range { start, end }) = (node.as_str(), grammar::range(&drawing, &node));
        match node.as_rule() {
            Rule::bracket => Err(DiagramError::StrayBracket.at(drawing.of(text))),
            Rule::hidden_end if let Ok(separator) = text.parse() => {
                Err(SyntaxError::SeparatorInComment { separator }.at(drawing.of(text)))
            }
            kind => Ok(Mark { kind, text, start, end }),
        }
    });
    Ok((marks.collect::<Result<_, _>>()?, is_matrix))
}

pub fn lines(mut marks: Vec<Mark>) -> Vec<Line> {
    marks.retain(|mark| !matches!(mark.kind, Rule::group_open | Rule::group_close));
    let lines = marks.split(|mark| matches!(mark.kind, Rule::row_end | Rule::slash));
    lines.filter(|it| !it.is_empty()).map(|it| Line { marks: it.to_vec(), group: 0..0 }).collect()
}

/// The innermost bracket groups, or `None` for one flat list, whose lines are its rows.
pub fn groups<'t>(drawing: Text, marks: &[Mark<'t>]) -> Result<Option<Vec<Line<'t>>>, Diagnostic> {
    let (mut rows, mut open, mut row) = (Vec::new(), Vec::<&Mark>::new(), None::<Line>);
    let (mut row_depth, mut is_complete) = (None, false);
    let refuse = |error: DiagramError, mark: &Mark| Err(error.at(drawing.of(mark.text)));
    let is_array_call = drawing.contains("array(");
    for mark in marks {
        match (mark.kind, &mut row) {
            (Rule::group_open, _) => {
                if is_complete || row.is_some_and(|row| row.words().next().is_some()) {
                    return refuse(DiagramError::TooDeep, mark);
                }
                row = Some(Line::default());
                open.push(mark);
            }
            (Rule::group_close, _) => {
                let (depth, opener) = (open.len(), open.pop());
                let pair = (opener.map_or("", |opener| opener.text), mark.text);
                let ends_call = is_array_call && pair == ("", ")");
                if !ends_call && !matches!(pair, ("[", "]") | ("{", "}") | ("(", ")")) {
                    return refuse(DiagramError::UnopenedBracket, mark);
                }
                match row.take().zip(opener) {
                    Some((row, opener)) if *row_depth.get_or_insert(depth) == depth => {
                        rows.push(Line { group: opener.start..mark.end, ..row });
                    }
                    Some(_) => return refuse(DiagramError::UnevenNesting, mark),
                    None => is_complete = true,
                }
            }
            (Rule::row_end, _) | (Rule::comma | Rule::slash, None) => {}
            (_, Some(row)) => row.marks.push(*mark),
            (_, None) => return refuse(DiagramError::OutsideRows, mark),
        }
    }
    if let Some(opener) = open.pop() {
        return refuse(DiagramError::UnclosedBracket, opener);
    }
    Ok((rows.len() > 1 || row_depth != Some(1)).then_some(rows))
}
