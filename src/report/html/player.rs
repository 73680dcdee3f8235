//! The frame and the controls that every player has. What changes at each step is in the
//! attributes of the elements inside it.

use crate::report::markup::{Escaped, put};
use crate::report::timeline::{State, When};

/// The action, the label and the icon of each button.
const BUTTONS: [(&str, &str, &str); 5] = [
    ("first", "First step (Home)", "M3 3h2v10H3zM13 3v10L6 8z"),
    ("back", "Back (left arrow)", "M10.5 2 12 3.5 7.5 8l4.5 4.5-1.5 1.5-6-6z"),
    ("play", "Play or pause (space)", "M4 2v12l10-6z"),
    ("next", "Forward (right arrow)", "M5.5 2 4 3.5 8.5 8 4 12.5 5.5 14l6-6z"),
    ("last", "Last step (End)", "M11 3h2v10h-2zM3 3v10l7-5z"),
];

pub struct Player<'a> {
    /// A class for the style sheet.
    pub kind: &'static str,
    pub label: &'a str,
    /// What to say at each step, from step 0, as markup.
    pub captions: Vec<String>,
    /// What stands above the controls, and what below.
    pub stage: String,
    pub after: String,
}

impl Player<'_> {
    pub fn write(&self, out: &mut String) {
        let Self { kind, label, captions, stage, after } = self;
        let (label, last) = (Escaped(label), captions.len() - 1);
        put!(out, r#"<div class="player {kind}" tabindex="0" role="group" aria-label="{label}">"#);
        out.push_str(r#"<div class="controls">"#);
        for (action, label, icon) in BUTTONS {
            put!(out, r#"<button type="button" data-do="{action}" title="{label}" "#);
            put!(out, r#"aria-label="{label}"><svg viewBox="0 0 16 16" aria-hidden="true">"#);
            put!(out, r#"<path d="{icon}"/></svg></button>"#);
        }
        put!(out, r#"<input type="range" min="0" max="{last}" value="0" aria-label="Step" "#);
        out.push_str(r#"autocomplete="off"></div><div class="captions" aria-live="polite">"#);
        for (step, caption) in captions.iter().enumerate() {
            put!(out, "<p class=\"timed\"{}>{caption}</p>", When::at(State::Shown, step));
        }
        put!(out, "</div><div class=\"stage\">{stage}</div>{after}</div>");
    }
}

/// A button that goes to a step, and is lit there. Its text is markup.
pub fn jump(step: usize, text: impl std::fmt::Display) -> String {
    let when = When::at(State::Lit, step);
    format!(r#"<button type="button" data-go="{step}"{when}>{text}</button>"#)
}
