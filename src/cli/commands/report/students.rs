//! The run behind the students' copy. It is apart from the run that checks the spec, so that
//! nothing that an `ask` or an `expect` does, such as running out of time, can show in the copy.

use crate::cli::find::Spec;
use crate::cli::runner::Runner;
use crate::outcome::{Diagnostic, FileOutcome, SourceId};
use crate::report::Tally;
use crate::report::handout::unlabelled;

/// Adds to `checked` and its tally what the teacher has to know about the copy.
pub fn run(
    runner: &Runner,
    spec: Option<&Spec>,
    checked: &mut FileOutcome,
    tally: &mut Tally,
) -> FileOutcome {
    let Some(spec) = spec.filter(|_| checked.params.is_some()) else {
        return FileOutcome::default();
    };
    let copy = runner.run_for_handout(spec, checked.sources.get(SourceId(0)).text.clone());
    let mut faults: Vec<Diagnostic> = unlabelled(checked).into_iter().collect();
    if tally.errors + tally.undecided == 0 {
        faults.extend(copy.all_diagnostics().cloned());
    }
    tally.count(&faults);
    checked.diagnostics.extend(faults);
    copy
}
