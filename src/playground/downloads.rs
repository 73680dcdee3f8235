//! The files that `puz draw`, `puz report` and `--format json` would write.

use serde::Deserialize;
use serde_json::{Value, json};

use super::clocks::Limits;
use super::host::Spec;
use super::runs;
use crate::outcome::{Diagnostic, DrawError, Exhibit, FileOutcome, Severity};
use crate::report::svg::{self, Choice};
use crate::report::{Json, Report, Tally, handout, html};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Picture,
    BlankPicture,
    Report,
    Handout,
    Json,
}

/// The file's text, or null if there is none, and what the user has to know about it.
pub fn download(wanted: Download, spec: &Spec, outcome: &FileOutcome, limits: Limits) -> Value {
    let error = outcome.all_diagnostics().find(|it| it.severity == Severity::Error);
    let made = match wanted {
        Download::Handout if let Some(error) = error => Err(error.clone()),
        Download::Picture => picture(outcome, Choice::Answers).map(|text| (text, None)),
        Download::BlankPicture => {
            set_up(spec, limits).and_then(|it| picture(&it, Choice::SetUp)).map(|text| (text, None))
        }
        Download::Report => Ok((runs::page(outcome).finish(&[]), None)),
        Download::Handout => set_up(spec, limits).map(|copy| {
            let title = spec.name.trim_end_matches(".puz");
            (html::handout(title, &handout::sections(&copy)), handout::unlabelled(outcome))
        }),
        Download::Json => {
            let json = Json { stats: false };
            let closing = json.closing(&Tally::of(outcome), &[]);
            Ok((json.opening() + &json.part(&spec.name, outcome) + &closing, None))
        }
    };
    let (text, remark) = made.map_or_else(|fault| (None, Some(fault)), |it| (Some(it.0), it.1));
    json!({ "text": text, "remark": remark.map(|it| it.message.clone()) })
}

/// For the gallery: the first picture that is more than a line or two of words.
pub fn preview(spec: &Spec, limits: Limits) -> Value {
    const LEAST_HEIGHT: i32 = 110;
    let outcome = spec.run(limits);
    let exhibits = outcome.puzzles.iter().flat_map(|puzzle| {
        let (set_up, graphs): (Vec<_>, Vec<_>) =
            puzzle.exhibits.iter().partition(|it| !matches!(it, Exhibit::ConstraintGraph(_)));
        set_up.into_iter().chain(puzzle.results.iter().flat_map(|it| &it.exhibits)).chain(graphs)
    });
    let picture = exhibits.filter_map(svg::still).find(|it| it.height >= LEAST_HEIGHT);
    picture.map(|it| it.document()).into()
}

/// A run that answers nothing. One that was cut short is refused, as its pages would look whole.
fn set_up(spec: &Spec, limits: Limits) -> Result<FileOutcome, Diagnostic> {
    let outcome = spec.run_for_handout(limits);
    let fault = outcome.all_diagnostics().find(|it| it.severity != Severity::Warning).cloned();
    fault.map_or(Ok(outcome), Err)
}

fn picture(outcome: &FileOutcome, choice: Choice) -> Result<String, Diagnostic> {
    Ok(svg::sheet(&outcome.puzzles, choice).ok_or(DrawError::Nothing)?.document())
}
