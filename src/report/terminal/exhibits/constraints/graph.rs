//! The constraint graph as a list, and a relation as its pairs.

use super::{flow, left_out};
use crate::outcome::constraints::{Graph, Relation, Values, domain_text};
use crate::outcome::{clip, count, series};
use crate::report::terminal::{Align, Page, Text};

const MAX_ROWS: usize = 100;
const MAX_VARIABLES: usize = 400;

fn list(page: &mut Page, rows: Vec<[String; 2]>) {
    let more = rows.len().saturating_sub(MAX_ROWS);
    let rows = rows.into_iter().take(MAX_ROWS).map(|row| row.map(Text::from).to_vec());
    page.table(&[("", Align::Left); 2], rows.collect());
    left_out(page, more, "row");
}

pub fn graph(page: &mut Page, graph: &Graph) {
    domains(page, graph, graph.variables.iter().map(|x| &x.domain));
    let alone = graph.variables.iter().filter(|x| !x.constraints.is_empty());
    let alone = alone.map(|x| [format!("{} alone", x.name), x.constraints.join("; ")]);
    let edges = graph.edges.iter().map(|edge| {
        let [a, b] = edge.ends.map(|at| &graph.variables[at].name);
        [format!("{a} — {b}"), edge.constraints.join("; ")]
    });
    list(page, alone.chain(edges).chain(wide_rows(graph)).collect());
    let mut sizes =
        vec![count(graph.variables.len(), "variable"), count(graph.edges.len(), "edge")];
    sizes.extend((!graph.wide.is_empty()).then(|| count(graph.wide.len(), "wider constraint")));
    page.wrapped(format!("{}.", series(sizes, "and")));
}

pub fn domains<'a>(page: &mut Page, graph: &Graph, domains: impl Iterator<Item = &'a Values>) {
    let shown = graph.variables.iter().zip(domains).take(MAX_VARIABLES);
    flow(page, shown.map(|(x, values)| domain_text(&x.name, values).into()));
    left_out(page, graph.variables.len().saturating_sub(MAX_VARIABLES), "variable");
}

fn wide_rows(graph: &Graph) -> impl Iterator<Item = [String; 2]> {
    graph.wide.iter().enumerate().map(|(at, wide)| {
        let scope: Vec<_> = wide.scope.iter().map(|&x| graph.variables[x].name.as_str()).collect();
        [format!("W{} on {}", at + 1, clip(&scope.join(", "), 36)), wide.name.clone()]
    })
}

/// What `W1`, `W2` and so on stand for.
pub fn wide_constraints(page: &mut Page, graph: &Graph) {
    list(page, wide_rows(graph).collect());
}

pub fn relation(page: &mut Page, relation: &Relation) {
    let Relation { names: [x, y], domains: [first, second], pairs } = relation;
    let pairs: Vec<_> =
        pairs.iter().map(|&(a, b)| format!("({}, {})", first[a], second[b])).collect();
    page.hanging(format!("({x}, {y}) ∈ "), format!("{{{}}}", pairs.join(", ")));
}
