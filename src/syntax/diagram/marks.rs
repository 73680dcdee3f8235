//! A diagram's text as lines of marks.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::outcome::errors::syntax::DiagramError;
use crate::outcome::{Diagnostic, Locate};
use crate::syntax::grammar::{self, Node, Nodes, Rule, is_invisible};
use crate::syntax::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Quoted,
    Bar,
    Comma,
    /// Box-drawing characters other than upright bars.
    BoxLine,
}

#[derive(Clone, Copy)]
pub struct Mark<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
}

impl<'t> Mark<'t> {
    /// A word without its quotes, and where that starts.
    pub fn content(&self) -> (usize, &'t str) {
        let mut inside = self.text.chars();
        if self.kind == Kind::Quoted
            && let (Some(quote), Some(_)) = (inside.next(), inside.next_back())
        {
            return (self.start + quote.len_utf8(), inside.as_str());
        }
        (self.start, self.text)
    }

    /// The characters of a word as a reader sees them, each with its accents. A word processor's `…`
    /// is the three dots that were typed.
    pub fn characters(&self) -> impl Iterator<Item = (Range<usize>, &'t str)> + use<'t> {
        let (start, text) = self.content();
        let has_no_width = |c: char| !c.is_ascii() && (is_invisible(c) || c.width() == Some(0));
        text.char_indices().filter(move |&(_, c)| !has_no_width(c)).flat_map(move |(at, c)| {
            let end = text.len() - text[at + c.len_utf8()..].trim_start_matches(has_no_width).len();
            let (shown, times) = if c == '…' { (".", 3) } else { (&text[at..end], 1) };
            std::iter::repeat_n((start + at..start + end, shown), times)
        })
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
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

    pub fn has(&self, kind: Kind) -> bool {
        self.marks.iter().any(|mark| mark.kind == kind)
    }

    pub fn range(&self) -> Range<usize> {
        let ends = self.marks.first().zip(self.marks.last());
        ends.map_or(self.group.clone(), |(first, last)| first.start..last.range().end)
    }
}

pub struct Reading<'t> {
    pub lines: Vec<Line<'t>>,
    /// Whether it is written as in a program.
    pub is_matrix: bool,
    /// Whether each line is a bracket group, and so certainly a row.
    pub are_groups: bool,
}

pub fn read(drawing: Text<'_>) -> Result<Reading<'_>, Diagnostic> {
    let Some(whole) =
        grammar::nodes(Rule::drawing, drawing.text).and_then(|mut nodes| nodes.next())
    else {
        return Err(DiagramError::Unreadable.at(drawing.place));
    };
    let is_matrix = whole.as_rule() == Rule::matrix;
    let nodes = whole.into_inner();
    let groups = if is_matrix { groups(drawing, nodes.clone())? } else { None };
    let are_groups = groups.is_some();
    let lines = groups.map_or_else(|| split(drawing, nodes), Ok)?;
    Ok(Reading { lines, is_matrix, are_groups })
}

fn mark<'t>(node: &Node<'t>) -> Mark<'t> {
    let kind = match node.as_rule() {
        Rule::quoted => Kind::Quoted,
        Rule::bar => Kind::Bar,
        Rule::comma => Kind::Comma,
        Rule::box_line => Kind::BoxLine,
        _ => Kind::Word,
    };
    Mark { kind, text: node.as_str(), start: node.as_span().start() }
}

fn split<'t>(drawing: Text, nodes: Nodes<'t>) -> Result<Vec<Line<'t>>, Diagnostic> {
    let place = |node: &Node| drawing.at(grammar::range(&drawing, node));
    let mut lines = vec![Line::default()];
    for node in nodes {
        match (node.as_rule(), lines.last_mut()) {
            (Rule::bracket, _) => {
                return Err(DiagramError::StrayBracket.at(place(&node)));
            }
            (Rule::row_end | Rule::slash, Some(line)) if !line.marks.is_empty() => {
                lines.push(Line::default());
            }
            (Rule::row_end | Rule::slash | Rule::group_open | Rule::group_close, _) | (_, None) => {
            }
            (_, Some(line)) => line.marks.push(mark(&node)),
        }
    }
    lines.pop_if(|line| line.marks.is_empty());
    Ok(lines)
}

/// The innermost bracket groups, or `None` for one flat list, whose lines are its rows.
fn groups<'t>(drawing: Text, nodes: Nodes<'t>) -> Result<Option<Vec<Line<'t>>>, Diagnostic> {
    let (mut rows, mut open) = (Vec::new(), Vec::<Node>::new());
    let mut row: Option<Line> = None;
    let (mut row_depth, mut is_complete) = (None, false);
    let place = |node: &Node| drawing.at(grammar::range(&drawing, node));
    let is_array_call = drawing.text.contains("array(");
    for node in nodes {
        match node.as_rule() {
            Rule::group_open => {
                if is_complete || row.is_some_and(|row| row.words().next().is_some()) {
                    return Err(DiagramError::TooDeep.at(place(&node)));
                }
                row = Some(Line::default());
                open.push(node);
            }
            Rule::group_close => {
                let depth = open.len();
                let opener = open.pop();
                let pair = (opener.as_ref().map_or("", Node::as_str), node.as_str());
                let ends_call = is_array_call && pair == ("", ")");
                if !ends_call && !matches!(pair, ("[", "]") | ("{", "}") | ("(", ")")) {
                    return Err(DiagramError::UnopenedBracket.at(place(&node)));
                }
                match row.take().zip(opener) {
                    Some((row, opener)) if *row_depth.get_or_insert(depth) == depth => {
                        let group = opener.as_span().start()..node.as_span().end();
                        rows.push(Line { group, ..row });
                    }
                    Some(_) => {
                        return Err(DiagramError::UnevenNesting.at(place(&node)));
                    }
                    None => is_complete = true,
                }
            }
            Rule::row_end => {}
            rule => match &mut row {
                Some(row) => row.marks.push(mark(&node)),
                None if matches!(rule, Rule::comma | Rule::slash) => {}
                None => {
                    return Err(DiagramError::OutsideRows.at(place(&node)));
                }
            },
        }
    }
    if let Some(opener) = open.pop() {
        return Err(DiagramError::UnclosedBracket.at(place(&opener)));
    }
    Ok((rows.len() > 1 || row_depth != Some(1)).then_some(rows))
}
