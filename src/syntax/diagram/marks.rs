//! A diagram's text as lines of marks.

use std::ops::Range;

use super::Drawing;
use crate::outcome::Diagnostic;
use crate::syntax::grammar::{self, Node, Nodes, Rule};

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

impl Mark<'_> {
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

pub fn read(drawing: Drawing<'_>) -> Result<Reading<'_>, Diagnostic> {
    let Some(whole) =
        grammar::nodes(Rule::drawing, drawing.text).and_then(|mut nodes| nodes.next())
    else {
        let help = "write its rows one to a line";
        return Err(drawing.error(0..drawing.text.len(), "this cannot be read as a diagram", help));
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

fn misplaced(drawing: Drawing, node: &Node, message: &str) -> Diagnostic {
    let help = "put every row in one pair of brackets, or none of them; a bracket that is a cell goes in quotes";
    drawing.error(grammar::range(drawing.text, node), message, help)
}

fn split<'t>(drawing: Drawing, nodes: Nodes<'t>) -> Result<Vec<Line<'t>>, Diagnostic> {
    let mut lines = vec![Line::default()];
    for node in nodes {
        match (node.as_rule(), lines.last_mut()) {
            (Rule::bracket, _) => {
                return Err(misplaced(drawing, &node, "this bracket does not start or end a row"));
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
fn groups<'t>(drawing: Drawing, nodes: Nodes<'t>) -> Result<Option<Vec<Line<'t>>>, Diagnostic> {
    let (mut rows, mut open) = (Vec::new(), Vec::<Node>::new());
    let mut row: Option<Line> = None;
    let (mut row_depth, mut is_complete) = (None, false);
    let is_array_call = drawing.text.contains("array(");
    for node in nodes {
        match node.as_rule() {
            Rule::group_open => {
                if is_complete || row.is_some_and(|row| row.words().next().is_some()) {
                    return Err(misplaced(
                        drawing,
                        &node,
                        "a diagram has rows of cells, and nothing deeper",
                    ));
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
                    return Err(misplaced(drawing, &node, "this bracket matches none before it"));
                }
                match row.take().zip(opener) {
                    Some((row, opener)) if *row_depth.get_or_insert(depth) == depth => {
                        let group = opener.as_span().start()..node.as_span().end();
                        rows.push(Line { group, ..row });
                    }
                    Some(_) => {
                        return Err(misplaced(
                            drawing,
                            &node,
                            "this row is nested unlike the first",
                        ));
                    }
                    None => is_complete = true,
                }
            }
            Rule::row_end => {}
            rule => match &mut row {
                Some(row) => row.marks.push(mark(&node)),
                None if matches!(rule, Rule::comma | Rule::slash) => {}
                None => {
                    return Err(misplaced(
                        drawing,
                        &node,
                        "this stands outside the rows' brackets",
                    ));
                }
            },
        }
    }
    if let Some(opener) = open.pop() {
        return Err(misplaced(drawing, &opener, "this bracket is never closed"));
    }
    Ok((rows.len() > 1 || row_depth != Some(1)).then_some(rows))
}
