//! `puz run --print LABEL`.

use std::collections::BTreeSet;

use crate::cli::find::Found;
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, signal};
use crate::outcome::{CallError, Diagnostic, FileOutcome, clip, some_of};
use crate::report::{self, Report, Tally, Terminal};

/// What is wrong goes to standard error.
pub fn print(label: &str, runner: &Runner, found: &Found, console: &Console) -> Exit {
    let screen = console.error_screen();
    let terminal =
        Terminal { screen, everything: false, headings: found.specs.len() > 1, stats: false };
    let render = |_: Option<&_>, outcome: &mut FileOutcome, _: &mut Tally| {
        let said = terminal.part(outcome.name(), outcome);
        let (mut listings, mut labels) = (Vec::new(), BTreeSet::new());
        let results = outcome.puzzles.iter_mut().flat_map(|puzzle| &mut puzzle.results);
        for result in results.filter(|result| !result.is_expectation) {
            listings.extend(result.listing.take().map(|listing| *listing));
            labels.insert(result.title().to_owned());
        }
        (said, listings, labels)
    };
    let (mut listings, mut labels) = (Vec::new(), BTreeSet::new());
    let (tally, faults) = runner.report(found, console, render, |(said, more, asked), _| {
        console.remark(&said);
        listings.extend(more);
        labels.extend(asked);
    });
    console.print(report::listings(&listings));
    if tally.exit_code() > 0 {
        console.remark(&terminal.closing(&tally, &faults));
    }
    if !labels.contains(label) && tally.exit_code() < 2 {
        let known = some_of(labels.iter().map(|it| format!("`{}`", clip(it, 60))), 8, "and");
        let mut fault = Diagnostic::from(CallError::NoSuchLabel { label: label.to_owned() });
        if !known.is_empty() {
            fault = fault.help(format!("there are {known}"));
        }
        return Err(fault.suggest(label, labels.iter().map(String::as_str)).into());
    }
    Ok(signal::received().unwrap_or(tally.exit_code()))
}
