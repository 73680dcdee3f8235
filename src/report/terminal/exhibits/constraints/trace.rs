//! AC-3 as a table of steps, and the textbook search as a tree.

use super::graph::{domains, wide_constraints};
use super::left_out;
use crate::outcome::constraints::{Graph, Removal, SearchNode, SearchTree, Trace, domain_text};
use crate::outcome::grouped;
use crate::report::terminal::Align::{Left, Right};
use crate::report::terminal::{Page, Text, Tone};

/// A longer run of AC-3 shows only the steps that removed something, and fewer of those.
const MAX_STEPS: usize = 200;
const MAX_REMOVALS: usize = 60;
const MAX_ITEMS_IN_A_CELL: usize = 8;

/// The first `most` of `total` items, separated by commas.
fn first(items: impl Iterator<Item = String>, total: usize, most: usize) -> String {
    let mut texts: Vec<String> = items.take(total.min(most)).collect();
    let more = total - texts.len();
    texts.extend((more > 0).then(|| format!("and {} more", grouped(more as u64))));
    texts.join(", ")
}

fn removals(page: &mut Page, heading: &str, graph: &Graph, removals: &[Removal]) {
    if removals.is_empty() {
        return;
    }
    page.wrapped(heading);
    let row = |Removal { variable, removed, because, .. }: &Removal| {
        let loses = format!("loses {}", removed.join(", "));
        [&graph.variables[*variable].name, &loses, because].map(Text::from).to_vec()
    };
    page.indented(|page| {
        page.table(&[("", Left); 3], removals.iter().take(MAX_REMOVALS).map(row).collect());
        left_out(page, removals.len().saturating_sub(MAX_REMOVALS), "removal");
    });
}

pub fn ac3(page: &mut Page, trace: &Trace) {
    let graph = &trace.graph;
    removals(page, "Constraints on one variable prune first:", graph, &trace.unary);
    if !trace.steps.is_empty() {
        wide_constraints(page, graph);
        let arcs = trace.arcs.iter().map(|&arc| graph.arc_text(arc));
        let most =
            if trace.first_queue <= MAX_REMOVALS { MAX_REMOVALS } else { MAX_ITEMS_IN_A_CELL };
        page.hanging("The queue starts as ", first(arcs, trace.first_queue, most) + ".");
        steps(page, trace);
    }
    domains(page, graph, trace.domains.iter());
    page.sentences(&trace.comment);
}

fn steps(page: &mut Page, trace: &Trace) {
    let total = trace.steps.len() + trace.steps_left_out;
    let shows_all = total <= MAX_STEPS;
    let (mut rows, mut queue_end) = (Vec::new(), trace.first_queue);
    for (at, step) in trace.steps.iter().enumerate() {
        let joined = std::mem::replace(&mut queue_end, step.queue_end)..step.queue_end;
        if !shows_all && (step.removal.is_none() || rows.len() == MAX_REMOVALS) {
            continue;
        }
        let mut row =
            vec![(at + 1).to_string().into(), trace.graph.arc_text(trace.arcs[at]).into()];
        if let Some(removal) = &step.removal {
            let arcs = trace.arcs[joined.clone()].iter().map(|&arc| trace.graph.arc_text(arc));
            let queued = first(arcs, joined.len(), if shows_all { MAX_ITEMS_IN_A_CELL } else { 1 });
            let removed = Tone::Bad.of(removal.removed.join(", "));
            row.extend([removed, (&removal.because).into(), queued.into()]);
        }
        rows.push(row);
    }
    let shown = rows.len();
    let columns =
        [("step", Right), ("arc", Left), ("removed", Left), ("because", Left), ("queued", Left)];
    if shown > 0 {
        page.table(&columns, rows);
    }
    if !shows_all {
        let is_cut = shown == MAX_REMOVALS || trace.steps_left_out > 0;
        let which = if is_cut { format!("the first {shown}") } else { "those".to_owned() };
        let total = grouped(total as u64);
        let note = format!("Of {total} steps, only {which} that removed something are shown.");
        page.wrapped(Tone::Faint.of(note));
    }
}

pub fn search_tree(page: &mut Page, tree: &SearchTree) {
    page.wrapped(&tree.method);
    removals(page, "Before the first assignment:", &tree.graph, &tree.root);
    let shown = tree.nodes.len().min(MAX_STEPS);
    let digits = shown.to_string().len();
    let numbered = (1..=shown).zip(&tree.nodes).zip(branches(&tree.nodes));
    let leads = numbered.map(|((number, node), branch)| {
        let name = &tree.graph.variables[node.variable].name;
        Tone::Faint.of(format!("{number:>digits$}  {branch}")) + format!("{name} = {}", node.value)
    });
    let leads: Vec<Text> = leads.collect();
    let width = leads.iter().map(Text::width).max().unwrap_or(0).min(page.width() / 2);
    for (lead, node) in leads.into_iter().zip(&tree.nodes) {
        let gap = Text::spaces(width.saturating_sub(lead.width()) + 2);
        page.hanging(lead + gap, result(tree, node));
    }
    left_out(page, tree.nodes.len() - shown + tree.nodes_left_out, "assignment");
    page.sentences(&tree.comment);
}

/// The lines of the tree to the left of each node.
fn branches(nodes: &[SearchNode]) -> Vec<String> {
    // Read from the bottom up, this says at each depth whether a later sibling waits there.
    let mut continues: Vec<bool> = Vec::new();
    let mut branches = Vec::new();
    for node in nodes.iter().rev() {
        continues.resize(node.depth + 1, false);
        let above = continues[..node.depth].iter().map(|&more| if more { "│ " } else { "  " });
        let own = if continues[node.depth] { "├ " } else { "└ " };
        branches.push(above.chain([own]).collect());
        continues[node.depth] = true;
    }
    branches.reverse();
    branches
}

fn result(tree: &SearchTree, node: &SearchNode) -> Text {
    if let Some(why) = &node.dead_end {
        return Tone::Bad.of("dead end: ") + why;
    }
    let variables = &tree.graph.variables;
    let left =
        node.removals.iter().map(|it| domain_text(&variables[it.variable].name, &it.remaining));
    match node.removals.len() {
        _ if node.is_solution => Tone::Good.of("a solution"),
        0 => Text::default(),
        total => Text::from("leaves ") + first(left, total, MAX_ITEMS_IN_A_CELL),
    }
}
