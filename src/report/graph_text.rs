//! The constraint graph in the languages of Graphviz and Mermaid. Nodes have made-up names, so text
//! from a spec stands only in quoted labels.

use super::clean;
use super::markup::put;
use crate::outcome::constraints::{Graph, Variable, braced};
use crate::outcome::{TooLargeForMermaid, clip};

/// Graphviz refuses a quoted string of more than 16 KB.
const LONGEST_LABEL: usize = 600;

fn lines_of(variable: &Variable) -> Vec<String> {
    let alone = variable.constraints.iter().take(3).cloned();
    [variable.name.clone(), braced(&variable.domain)].into_iter().chain(alone).collect()
}

/// `escape` gives another spelling for each character that needs one.
fn label(lines: &[String], line_break: &str, escape: fn(char) -> Option<String>) -> String {
    let spelt = |it: char| escape(it).unwrap_or_else(|| it.into());
    let escaped = |line: &String| clean(&clip(line, LONGEST_LABEL)).chars().map(spelt).collect();
    lines.iter().map(escaped).collect::<Vec<String>>().join(line_break)
}

pub fn dot(graph: &Graph, title: &str) -> String {
    let escape = |character| match character {
        '"' | '\\' => Some(format!("\\{character}")),
        // Graphviz reads HTML entities in every label.
        '&' => Some("&amp;".to_owned()),
        _ => None,
    };
    let label = |lines: &[String]| label(lines, "\\n", escape);
    let mut out = String::from("graph constraints {\n");
    put!(out, "  label=\"{}\"; labelloc=t; fontname=Helvetica;\n", label(&[title.to_owned()]));
    out.push_str("  node [shape=box, style=rounded, fontname=Helvetica];\n");
    out.push_str("  edge [fontname=Helvetica, fontsize=11];\n");
    for (at, variable) in graph.variables.iter().enumerate() {
        let style = if variable.hidden { ", style=\"rounded,dashed\"" } else { "" };
        put!(out, "  v{} [label=\"{}\"{style}];\n", at + 1, label(&lines_of(variable)));
    }
    for edge in &graph.edges {
        let ([a, b], names) = (edge.ends.map(|end| end + 1), [edge.constraints.join("; ")]);
        put!(out, "  v{a} -- v{b} [label=\"{}\"];\n", label(&names));
    }
    for (number, wide) in (1..).zip(&graph.wide) {
        let lines = [format!("W{number}"), wide.name.clone()];
        put!(out, "  w{number} [label=\"{}\", style=solid];\n", label(&lines));
        wide.scope.iter().for_each(|at| put!(out, "  v{} -- w{number};\n", at + 1));
    }
    out + "}\n"
}

/// Refuses what Mermaid would: its `maxEdges` and `maxTextSize` are not for a diagram to change.
pub fn mermaid(graph: &Graph) -> Result<String, TooLargeForMermaid> {
    let within = |found, limit, unit| {
        if found > limit { Err(TooLargeForMermaid { found, unit, limit }) } else { Ok(()) }
    };
    let spokes: usize = graph.wide.iter().map(|wide| wide.scope.len()).sum();
    within(graph.edges.len() + spokes, 500, "edges")?;
    // Mermaid reads HTML, Markdown, icons and formulas in a label, so few signs may stand bare.
    let label = |lines: &[String]| {
        let label = label(lines, "<br>", |character| {
            let is_markup =
                character.is_ascii_punctuation() && !",.=!+-/(){}[]".contains(character);
            is_markup.then(|| format!("#{};", u32::from(character)))
        });
        if label.trim().is_empty() { "#32;".to_owned() } else { label }
    };
    let mut out = String::from("graph LR\n");
    for (at, variable) in graph.variables.iter().enumerate() {
        put!(out, "  v{}(\"{}\")\n", at + 1, label(&lines_of(variable)));
        if variable.hidden {
            put!(out, "  style v{} stroke-dasharray: 5 3\n", at + 1);
        }
    }
    for edge in &graph.edges {
        let ([a, b], names) = (edge.ends.map(|end| end + 1), [edge.constraints.join("; ")]);
        put!(out, "  v{a} ---|\"{}\"| v{b}\n", label(&names));
    }
    for (number, wide) in (1..).zip(&graph.wide) {
        put!(out, "  w{number}[\"{}\"]\n", label(&[format!("W{number}"), wide.name.clone()]));
        wide.scope.iter().for_each(|at| put!(out, "  v{} --- w{number}\n", at + 1));
    }
    within(out.encode_utf16().count(), 50_000, "characters of text")?;
    Ok(out)
}
