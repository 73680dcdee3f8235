//! What the page may ask.

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use super::clocks::Limits;
use super::downloads::{self, Download};
use super::host::Spec;
use super::runs::{self, Crash};
use super::{editing, highlights, importing};
use crate::outcome::FileOutcome;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Run {
        spec: Spec,
        limits: Limits,
    },
    /// Shows a run that took its worker with it.
    Crashed {
        spec: Spec,
        crash: Crash,
    },
    /// Of the last run.
    Download {
        wanted: Download,
        limits: Limits,
    },
    Preview {
        spec: Spec,
        limits: Limits,
    },
    Highlight {
        text: String,
    },
    Complete {
        spec: Spec,
        offset: usize,
    },
    Hover {
        spec: Spec,
        offset: usize,
    },
    Format {
        text: String,
    },
    Import {
        name: String,
        text: String,
    },
}

thread_local! {
    static LAST_RUN: RefCell<Option<(Spec, FileOutcome)>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Value {
    match request {
        Request::Run { spec, limits } => show(spec, |spec| runs::run(spec, limits)),
        Request::Crashed { spec, crash } => show(spec, |spec| runs::crashed(spec, crash)),
        Request::Download { wanted, limits } => LAST_RUN.with_borrow(|last| {
            let last = last.as_ref();
            last.map(|(spec, outcome)| downloads::download(wanted, spec, outcome, limits)).into()
        }),
        Request::Preview { spec, limits } => downloads::preview(&spec, limits),
        Request::Highlight { text } => json!(highlights::highlights(&text)),
        Request::Complete { spec, offset } => editing::completions(&spec, offset),
        Request::Hover { spec, offset } => editing::hover(&spec, offset),
        Request::Format { text } => editing::formatted(&text),
        Request::Import { name, text } => importing::import(&name, &text),
    }
}

fn show(spec: Spec, run: impl FnOnce(&Spec) -> FileOutcome) -> Value {
    LAST_RUN.take();
    let (reply, outcome) = runs::shown(&spec.text, run(&spec));
    LAST_RUN.set(Some((spec, outcome)));
    reply
}
