//! The terminal report, with a GitHub Actions annotation for each diagnostic.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::clean::break_command_marks;
use super::markup::put;
use super::{Out, Place, Report, Tally, Terminal, clean, terminal};
use crate::outcome::{Diagnostic, FileOutcome, Severity, Sources, clip, count};

/// How many errors GitHub shows for a step, and how many warnings.
const MOST_SHOWN: usize = 10;
/// GitHub drops a job summary of more than 1 MiB, which so many clipped lines cannot reach.
const MOST_LISTED: usize = 1000;

pub struct Github {
    terminal: Terminal,
    /// A source's path from the root of the repository; `None` if it is no file, as in the library.
    locate: fn(&str) -> Option<String>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    errors: usize,
    warnings: usize,
    /// Whether it is a warning, its file, line and words. Sorted, since parts come in any order.
    listed: BTreeSet<(bool, String, usize, String)>,
}

impl Report for Github {
    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        let mut repeats = terminal::Repeats::default();
        for diagnostic in outcome.all_diagnostics().filter(|it| repeats.admits(it)) {
            out(&self.annotation(diagnostic, Some(name), &outcome.sources));
        }
        self.terminal.write_part(name, outcome, out);
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let annotate = |fault| self.annotation(fault, None, &Sources::default());
        let annotations: String = faults.iter().map(annotate).collect();
        let notice = self.overflow().map(|counts| {
            format!("::notice title=puz::{counts} The log and the job summary have the rest.\n")
        });
        annotations + &notice.unwrap_or_default() + &self.terminal.closing(tally, faults)
    }
}

impl Github {
    pub fn new(terminal: Terminal, locate: fn(&str) -> Option<String>) -> Self {
        Self { terminal, locate, seen: Mutex::default() }
    }

    /// Markdown that lists the annotations, if there were more than GitHub shows.
    pub fn job_summary(&self) -> Option<String> {
        let mut summary = format!("### puz\n\n{}\n\n", self.overflow()?);
        let seen = self.seen();
        for (_, file, line, words) in &seen.listed {
            let line = if *line > 0 { format!(":{line}") } else { String::new() };
            // Indented lines are code, in which Markdown reads no markup.
            put!(summary, "    {}\n", clean(&clip(&format!("{file}{line}: {words}"), 240)));
        }
        if seen.errors + seen.warnings > MOST_LISTED {
            summary += "\nThe log has the rest.\n";
        }
        Some(summary + "\n")
    }

    fn overflow(&self) -> Option<String> {
        let Seen { errors, warnings, .. } = *self.seen();
        (errors.max(warnings) > MOST_SHOWN).then(|| {
            let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
            format!("{errors} and {warnings}. GitHub shows only the first {MOST_SHOWN} of each.")
        })
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn annotation(&self, diagnostic: &Diagnostic, spec: Option<&str>, sources: &Sources) -> String {
        let is_warning = diagnostic.severity == Severity::Warning;
        // A fault in the library also has a label on the `use` or the call that led there.
        let mut places = diagnostic.labels.iter().map(|label| Place::of(label.span, sources));
        let (file, place) = places
            .find_map(|place| Some((Some((self.locate)(place.path)?), Some(place))))
            .unwrap_or_else(|| (spec.and_then(self.locate), None));
        let mut command = String::from(if is_warning { "::warning " } else { "::error " });
        if let Some(file) = &file {
            put!(command, "file={},", escape_property(file));
        }
        if let Some(Place { line, end_line, column, end_column, .. }) = place {
            put!(command, "line={line},endLine={end_line},");
            // GitHub drops the columns of a range that spans lines.
            if line == end_line {
                put!(command, "col={column},endColumn={end_column},");
            }
        }
        let code = diagnostic.code.name;
        put!(command, "title={code}::{}\n", message(diagnostic, sources));

        let seen = &mut *self.seen();
        *if is_warning { &mut seen.warnings } else { &mut seen.errors } += 1;
        let facts = [&diagnostic.message].into_iter().chain(diagnostic.notes.last());
        let facts = facts.map(String::as_str).collect::<Vec<_>>().join(". ");
        let words = clip(&format!("{}[{code}]: {facts}", diagnostic.severity.name()), 240);
        let file = file.unwrap_or_else(|| spec.unwrap_or("puz").to_owned());
        seen.listed.insert((is_warning, file, place.map_or(0, |place| place.line), words));
        if seen.listed.len() > MOST_LISTED {
            seen.listed.pop_last();
        }
        break_command_marks(command, "# ")
    }
}

fn message(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    for label in diagnostic.labels.iter().filter(|label| !label.text.is_empty()) {
        let quoted = sources.text(label.span).lines().next().unwrap_or_default();
        lines.push(format!("{}: {}", clip(quoted, 60), label.text));
    }
    lines.extend(diagnostic.notes.iter().cloned());
    let exhibits: String = diagnostic.exhibits.iter().map(terminal::plain_exhibit).collect();
    lines.extend(exhibits.lines().map(str::to_owned));
    lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
    lines.iter().map(|line| escape_data(line)).collect::<Vec<_>>().join("%0A")
}

/// As `escapeData` of GitHub's toolkit, with the other control characters made visible.
fn escape_data(text: &str) -> String {
    clean(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
