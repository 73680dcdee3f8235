//! The textbook search, an assignment at a time: the tree grows, and the graph shows the domains.

use super::paragraphs;
use super::player::Player;
use crate::outcome::constraints::{Removal, SearchTree};
use crate::outcome::{count, grouped};
use crate::report::markup::{Escaped, put};
use crate::report::svg::{self, Motion, Script};

const MAX_NAMED: usize = 6;

pub fn write(out: &mut String, tree: &SearchTree) {
    let steps = tree.nodes.len().min(svg::tree::MAX_NODES);
    let graph = svg::graph::draw(&tree.graph, &Script::of_search(tree, steps), Motion::Played);
    let stage = svg::tree::draw(tree, Motion::Played).inline() + &graph.inline();
    let all = grouped((tree.nodes.len() + tree.nodes_left_out) as u64);
    let mut captions =
        vec![format!("<b>Start.</b> {}{}", Escaped(&tree.method), losses(tree, &tree.root))];
    for (step, node) in (1..=steps).zip(&tree.nodes) {
        let (name, value) =
            (Escaped(&tree.graph.variables[node.variable].name), Escaped(&node.value));
        let goes_back = step > 1 && node.depth <= tree.nodes[step - 2].depth;
        let verb = if goes_back { "go back, and try" } else { "try" };
        let losses = losses(tree, &node.removals);
        let mut caption = format!("<b>Step {step} of {all}: {verb} {name} = {value}.</b>{losses}");
        if let Some(why) = &node.dead_end {
            put!(caption, " <b class=\"bad\">Dead end:</b> {}.", Escaped(why));
        } else if node.is_solution {
            caption += " <b class=\"good\">A solution.</b>";
        }
        captions.push(caption);
    }
    let label = "Backtracking search, step by step";
    Player { kind: "backtrack", label, captions, stage, after: String::new() }.write(out);
    paragraphs(out, &tree.comment);
}

fn losses(tree: &SearchTree, removals: &[Removal]) -> String {
    let mut out = String::new();
    for Removal { variable, removed, .. } in removals.iter().take(MAX_NAMED) {
        let name = Escaped(&tree.graph.variables[*variable].name);
        put!(out, " {name} loses <del>{}</del>.", Escaped(&removed.join(", ")));
    }
    if removals.len() > MAX_NAMED {
        put!(out, " And {}.", count(removals.len() - MAX_NAMED, "more removal"));
    }
    out
}
