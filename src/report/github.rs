//! The terminal report, with a GitHub Actions annotation for each diagnostic.

use std::fmt::Write;

use super::clean::break_command_marks;
use super::{Out, Place, Report, Tally, Terminal, clean, terminal};
use crate::outcome::source::Sources;
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, FileOutcome, Severity};

pub struct Github(pub Terminal);

impl Report for Github {
    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        let mut repeats = terminal::Repeats::default();
        for diagnostic in outcome.all_diagnostics().filter(|it| repeats.admits(it)) {
            out(&annotation(diagnostic, Some(name), &outcome.sources));
        }
        self.0.write_part(name, outcome, out);
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let annotate = |fault| annotation(fault, None, &Sources::default());
        faults.iter().map(annotate).collect::<String>() + &self.0.closing(tally, faults)
    }
}

fn annotation(diagnostic: &Diagnostic, file: Option<&str>, sources: &Sources) -> String {
    let level = if diagnostic.severity == Severity::Warning { "warning" } else { "error" };
    let mut line = format!("::{level} ");
    if let Some(span) = diagnostic.span() {
        let place = Place::of(span, sources);
        let path = escape_property(place.path);
        let _ = write!(line, "file={path},line={},endLine={},", place.line, place.end_line);
        // GitHub drops the columns of a range that spans lines.
        if place.line == place.end_line {
            let _ = write!(line, "col={},endColumn={},", place.column, place.end_column);
        }
    } else if let Some(file) = file {
        let _ = write!(line, "file={},", escape_property(file));
    }
    let _ = writeln!(line, "title={}::{}", diagnostic.code.name, message(diagnostic, sources));
    break_command_marks(line, "# ")
}

fn message(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    for label in diagnostic.labels.iter().filter(|label| !label.text.is_empty()) {
        let quoted = sources.text(label.span).lines().next().unwrap_or_default();
        lines.push(format!("{}: {}", clip(quoted, 60), label.text));
    }
    lines.extend(diagnostic.notes.iter().cloned());
    for exhibit in &diagnostic.exhibits {
        lines.extend(terminal::plain_exhibit(exhibit).lines().map(str::to_owned));
    }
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
