//! The player of a solving path.

use super::cut_note;
use super::player::Player;
use crate::outcome::constraints::{Shown, SolvingPath};
use crate::report::markup::{Escaped, put};
use crate::report::svg;
use crate::report::timeline::{State, When};

pub fn write(out: &mut String, SolvingPath { steps, frames }: &SolvingPath) {
    let mut captions =
        vec!["<b>Start.</b> Each step marks what it finds, and tints its reasons.".to_owned()];
    let mut log = String::from("<div class=\"scroll log\"><table><tbody>");
    for (number, step) in (1..frames.len()).zip(steps) {
        let (step, when) = (Escaped(step), When::at(State::Lit, number));
        captions.push(format!("<b>Step {number} of {}.</b> {step}", steps.len()));
        put!(log, "<tr data-go=\"{number}\"{when}><td>{number}</td><td>{step}</td></tr>");
    }
    let drawings: Vec<_> = frames.iter().filter_map(|it| it.drawing.as_ref()).collect();
    let mut stage =
        if drawings.is_empty() { String::new() } else { svg::drawing::played(&drawings).inline() };
    for (step, frame) in frames.iter().enumerate().filter(|it| !it.1.declared.is_empty()) {
        let rest = Shown { drawing: None, declared: frame.declared.clone() };
        put!(
            stage,
            "<div class=\"timed\"{}>{}</div>",
            When::at(State::Shown, step),
            svg::grid::assignment(&rest).inline()
        );
    }
    let (label, after) = ("The solving path, step by step", log + "</tbody></table></div>");
    Player { kind: "steps", label, captions, stage, after }.write(out);
    cut_note(out, steps.len() + 1 - frames.len(), "step");
}
