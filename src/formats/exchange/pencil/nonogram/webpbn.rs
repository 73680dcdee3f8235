//! The XML that webpbn.com exports.

use roxmltree::{Document, Node, ParsingOptions};

use super::{Clues, colours, runs, spec_of, stated};
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::spec::Puzzle;
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::Unreadable;

pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<puzzle")
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text_of<'a>(node: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    // What a puzzle does not say of itself, its set may.
    node.ancestors().find_map(|it| children(it, name).next()?.text())
}

fn puzzle(node: Node) -> Read<Puzzle> {
    if let Some(kind) = node.attribute("type").filter(|&kind| kind != "grid") {
        return Err(Unreadable::no_rule(format!("a puzzle of the type `{kind}`")));
    }
    let ink = node.attribute("defaultcolor").unwrap_or("black");
    let mut counts = node.descendants().filter(|it| it.has_tag_name("count"));
    if counts.any(|count| count.attribute("color").is_some_and(|colour| colour != ink)) {
        return Err(colours());
    }
    let clues = |way: &str| -> Read<Clues> {
        let own = children(node, "clues").filter(|it| it.attribute("type") == Some(way));
        let line = |line| {
            let counts: Vec<&str> = children(line, "count").filter_map(|it| it.text()).collect();
            let lengths = runs(&counts.join(","))?;
            // webpbn blots out a length by writing 0.
            let is_blotted = lengths.len() < counts.len() && counts.len() > 1;
            if is_blotted {
                Err(Unreadable::no_rule("a run whose length is hidden"))
            } else {
                Ok(lengths)
            }
        };
        own.flat_map(|it| children(it, "line")).map(line).collect()
    };
    let colour = children(node, "color").find(|it| it.attribute("name") == Some(ink));
    let sign = colour.and_then(|it| it.attribute("char")).unwrap_or("X");
    let goal =
        children(node, "solution").find(|it| it.attribute("type").is_none_or(|it| it == "goal"));
    let image = goal.and_then(|it| children(it, "image").next()?.text());
    let cells = |image: &str| {
        let cells = image.chars().filter(|&it| it != '|' && !it.is_whitespace());
        cells.map(|cell| sign.starts_with(cell)).collect()
    };
    let [title, author] =
        ["title", "author"].map(|it| text_of(node, it).unwrap_or_default().to_owned());
    let remarks =
        ["source", "id", "copyright", "description"].into_iter().filter_map(|it| text_of(node, it));
    let puzzle = Puzzle {
        title,
        author,
        remarks: remarks.map(str::to_owned).collect(),
        ..Puzzle::default()
    };
    stated(puzzle, &clues("rows")?, &clues("columns")?, image.map(cells))
}

pub fn read(input: Input) -> Conversion {
    // The DTD, which is not fetched, declares this entity. The replacement is as long.
    let text = input.text.trim_start().replace("&copy;", "&#169;");
    let skipped = input.text.len() - text.len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let puzzles = match Document::parse_with_options(&text, options) {
        Ok(document) => {
            let nodes = document.descendants().filter(|node| node.has_tag_name("puzzle"));
            let start =
                |node: Node| input.text.get(skipped + node.range().start..).unwrap_or(input.text);
            nodes.map(|node| (start(node), puzzle(node))).collect()
        }
        Err(fault) => {
            vec![(input.text, Err(Unreadable::Syntax { format: "XML", fault: fault.to_string() }))]
        }
    };
    spec_of(input, puzzles)
}
