//! AC-3, a revision at a time: the graph, the queue, the relation and the table of steps.

use std::collections::BTreeMap;

use super::player::{Player, jump};
use super::{cut_note, paragraphs};
use crate::outcome::constraints::{Relation, Removal, Target, Trace};
use crate::outcome::{clip, count, grouped, series};
use crate::report::markup::{Escaped, Worded, put};
use crate::report::svg::{self, Motion, Script};
use crate::report::timeline::{State, When};

const MAX_STEPS: usize = 500;
const MAX_STEPS_ON_PAPER: usize = 60;
/// How many arcs from the front of the queue are shown.
const QUEUE_WINDOW: usize = 24;
const MAX_NAMED: usize = 6;
/// Of all the relations' tables together.
const MAX_CELLS: usize = 12_000;

pub fn write(out: &mut String, trace: &Trace) {
    let steps = trace.steps.len().min(MAX_STEPS);
    let script = Script::of_ac3(trace, steps);
    let mut stage = svg::graph::draw(&trace.graph, &script, Motion::Played).inline();
    stage.push_str("<div class=\"beside\">");
    queue(&mut stage, trace, steps);
    relations(&mut stage, trace, steps, &script);
    stage.push_str("</div>");
    let (label, captions) = ("AC-3, step by step", captions(trace, steps));
    Player { kind: "ac3", label, captions, stage, after: table(trace, steps) }.write(out);
    cut_note(out, total(trace) - steps, "step");
    paragraphs(out, &trace.comment);
}

fn total(trace: &Trace) -> usize {
    trace.steps.len() + trace.steps_left_out
}

/// Where in `trace.arcs` the queue ends after a step.
fn queue_end(trace: &Trace, step: usize) -> usize {
    step.checked_sub(1).map_or(trace.first_queue, |at| trace.steps[at].queue_end)
}

fn arc(trace: &Trace, at: usize) -> String {
    Escaped(&trace.graph.arc_text(trace.arcs[at])).to_string()
}

/// The arcs that a step adds to the queue.
fn queued(trace: &Trace, step: usize) -> Vec<String> {
    let joined = queue_end(trace, step - 1)..queue_end(trace, step);
    let mut names: Vec<String> = joined.clone().take(MAX_NAMED).map(|at| arc(trace, at)).collect();
    names.extend((joined.len() > MAX_NAMED).then(|| format!("{} more", joined.len() - MAX_NAMED)));
    names
}

fn loss(trace: &Trace, removal: &Removal) -> String {
    let name = Escaped(&trace.graph.variables[removal.variable].name);
    let removed = Escaped(&removal.removed.join(", "));
    format!("{name} loses <del>{removed}</del>: {}.", Escaped(&removal.because))
}

fn captions(trace: &Trace, steps: usize) -> Vec<String> {
    let arcs = count(grouped(trace.first_queue as u64), "arc");
    let mut start = format!("<b>Start.</b> The queue holds {arcs}.");
    for removal in trace.unary.iter().take(MAX_NAMED) {
        put!(start, " {}", loss(trace, removal));
    }
    if trace.unary.len() > MAX_NAMED {
        let more = count(trace.unary.len() - MAX_NAMED, "more removal");
        put!(start, " Constraints on one variable make {more}.");
    }
    let all = grouped(total(trace) as u64);
    let revision = |step: usize| {
        let mut caption = format!("<b>Step {step} of {all}: revise {}.</b> ", arc(trace, step - 1));
        match &trace.steps[step - 1].removal {
            Some(removal) => caption += &loss(trace, removal),
            None => caption += "Every value has support, so nothing is removed.",
        }
        if let arcs @ [_, ..] = &queued(trace, step)[..] {
            put!(caption, " Back in the queue: {}.", series(arcs, "and"));
        }
        caption
    };
    let skipped =
        if steps < total(trace) { format!(", after all {all} steps") } else { String::new() };
    let end = format!("<b>End{skipped}.</b> {}", Worded(&trace.comment.join(" ")));
    [start].into_iter().chain((1..=steps).map(revision)).chain([end]).collect()
}

fn queue(out: &mut String, trace: &Trace, steps: usize) {
    out.push_str("<div><h5>Queue</h5><ol class=\"queue\">");
    let mut joined = 0;
    for at in 0..queue_end(trace, steps).min(steps + QUEUE_WINDOW) {
        while queue_end(trace, joined) <= at {
            joined += 1;
        }
        // The arc at `at` is revised in step `at + 1`, and stays in sight for that step.
        let shown = joined.max((at + 1).saturating_sub(QUEUE_WINDOW))..(at + 2).min(steps + 1);
        let mut when = When::during(State::Shown, shown).and(State::Lit, at + 1..at + 2);
        if joined > 0 {
            when.add_at(State::Fresh, joined);
        }
        put!(out, "<li class=\"timed\"{when}>{}</li>", arc(trace, at));
    }
    out.push_str("</ol>");
    for step in 0..=steps {
        let words = match queue_end(trace, step) - step {
            0 => "No arc is waiting.".to_owned(),
            1..=QUEUE_WINDOW => continue,
            waiting => format!("and {} more", grouped((waiting - QUEUE_WINDOW) as u64)),
        };
        put!(out, "<p class=\"timed faint\"{}>{words}</p>", When::at(State::Shown, step));
    }
    let when = When::at(State::Shown, steps + 1);
    put!(out, "<p class=\"timed faint\"{when}>The run is over.</p></div>");
}

/// For each constraint that a step revises: its name, and its table if it has one.
fn relations(out: &mut String, trace: &Trace, steps: usize, script: &Script) {
    let graph = &trace.graph;
    let (mut edges, mut wide) = (BTreeMap::<usize, When>::new(), BTreeMap::<usize, When>::new());
    for (step, &arc) in (1..=steps).zip(&trace.arcs) {
        let [from, to] = svg::ends(graph, arc);
        let edge = graph.edges.binary_search_by_key(&[from.min(to), from.max(to)], |it| it.ends);
        match (arc.to, edge) {
            (Target::Wide(at), _) => wide.entry(at).or_default().add_at(State::Shown, step),
            (_, Ok(at)) => edges.entry(at).or_default().add_at(State::Shown, step),
            (_, Err(_)) => {}
        }
    }
    let open = |out: &mut String, when: &When, heading: &str, name: &str| {
        let name = Escaped(&clip(name, 200));
        put!(out, "<div class=\"timed\"{when}><h5>{heading}</h5><p><code>{name}</code></p>");
    };
    let mut cells = 0;
    for (at, when) in edges {
        let edge = &graph.edges[at];
        open(out, &when, "Relation", &edge.constraints.join("; "));
        cells += edge.relation.as_ref().map_or(0, |it| it.domains[0].len() * it.domains[1].len());
        match &edge.relation {
            Some(pairs) if cells <= MAX_CELLS => relation(out, pairs, edge.ends, script),
            _ => out.push_str("<p class=\"cut\">The puzzle is too large for this table.</p>"),
        }
        out.push_str("</div>");
    }
    for (at, when) in wide {
        open(out, &when, &format!("Constraint W{}", at + 1), &graph.wide[at].name);
        out.push_str("</div>");
    }
}

fn relation(out: &mut String, relation: &Relation, ends: [usize; 2], script: &Script) {
    let ([down, across], names) = (&relation.domains, &relation.names);
    let columns: Vec<When> = (0..across.len()).map(|col| script.value(ends[1], col)).collect();
    out.push_str("<div class=\"scroll\"><table class=\"relation\"><tr><td></td>");
    put!(out, "<th colspan=\"{}\">{}</th></tr>", across.len(), Escaped(&names[1]));
    put!(out, "<tr><th>{}</th>", Escaped(&names[0]));
    for (value, when) in across.iter().zip(&columns) {
        put!(out, "<th scope=\"col\"{when}>{}</th>", Escaped(value));
    }
    for (row, value) in down.iter().enumerate() {
        let when = script.value(ends[0], row);
        put!(out, "</tr><tr{when}><th scope=\"row\"{when}>{}</th>", Escaped(value));
        for (col, when) in columns.iter().enumerate() {
            let sign = if relation.pairs.binary_search(&(row, col)).is_ok() { "✓" } else { "" };
            put!(out, "<td{when}>{sign}</td>");
        }
    }
    out.push_str("</tr></table></div>");
}

fn table(trace: &Trace, steps: usize) -> String {
    let mut out = String::new();
    if steps == 0 && trace.unary.is_empty() {
        return out;
    }
    let length = if steps > MAX_STEPS_ON_PAPER { " long" } else { "" };
    put!(out, "<div class=\"scroll log{length}\"><table><caption class=\"cut\">");
    out.push_str("Steps that remove nothing are not printed.</caption><thead><tr><th>Step</th>");
    out.push_str("<th>Arc</th><th>Removed</th><th>Because</th><th>Queued</th></tr></thead>");
    for Removal { variable, removed, because, .. } in trace.unary.iter().take(MAX_STEPS) {
        let name = Escaped(&trace.graph.variables[*variable].name);
        let removed = Escaped(&removed.join(", "));
        put!(out, "<tr data-go=\"0\"><td></td><td>{name} alone</td><td>{removed}</td>");
        put!(out, "<td colspan=\"2\">{}</td></tr>", Escaped(because));
    }
    for (step, revision) in (1..=steps).zip(&trace.steps) {
        let when = When::at(State::Lit, step);
        let class = if revision.removal.is_none() { " class=\"idle\"" } else { "" };
        let (number, arc) = (jump(step, step), arc(trace, step - 1));
        put!(out, "<tr{class} data-go=\"{step}\"{when}><td>{number}</td><td>{arc}</td>");
        if let Some(Removal { removed, because, .. }) = &revision.removal {
            let (removed, because) = (Escaped(&removed.join(", ")), Escaped(because));
            let queued = queued(trace, step).join(", ");
            put!(out, "<td>{removed}</td><td>{because}</td><td>{queued}</td></tr>");
        } else {
            out.push_str("<td colspan=\"3\"></td></tr>");
        }
    }
    out + "</table></div>"
}
