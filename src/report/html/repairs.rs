//! Min-conflicts, a repair at a time: the graph shows each variable's value and what is broken.

use super::player::Player;
use super::{cut_note, paragraphs};
use crate::outcome::repairs::Repairs;
use crate::outcome::{count, grouped};
use crate::report::markup::{Escaped, put};
use crate::report::svg::{self, Motion, Script};

pub fn write(out: &mut String, run: &Repairs) {
    let stage = svg::graph::draw(&run.graph, &Script::of_repairs(run), Motion::Played).inline();
    let all = grouped((run.steps.len() + run.steps_left_out) as u64);
    let left = |conflicts: usize| match conflicts {
        0 => "<b class=\"good\">A solution.</b>".to_owned(),
        _ => format!("That leaves <b class=\"bad\">{}</b>.", count(conflicts, "conflict")),
    };
    let mut captions =
        vec![format!("<b>Start.</b> Every variable gets a value. {}", left(run.conflicts.count))];
    for (number, step) in (1..).zip(&run.steps) {
        let (name, value) =
            (Escaped(&run.graph.variables[step.variable].name), Escaped(&step.value));
        let mut caption = format!("<b>Step {number} of {all}: set {name} = {value}.</b> ");
        if !step.scores.is_empty() {
            put!(caption, "Its conflicts by value are {}. ", Escaped(&step.scores_text()));
        }
        captions.push(caption + &left(step.conflicts.count));
    }
    let label = "Min-conflicts, step by step";
    Player { kind: "backtrack", label, captions, stage, after: String::new() }.write(out);
    cut_note(out, run.steps_left_out, "step");
    paragraphs(out, [&run.comment]);
}
