//! What the writers share: going through the problems of a run.

use crate::formats::exchange::Conversion;
use crate::formats::exchange::spec_text::one_line;
use crate::outcome::board::{Export, Stated};
use crate::outcome::{ExchangeError, Exhibit, FileOutcome, Locate};

/// Gives `write` each problem with its title, and lists those for which it gives a reason instead.
pub fn each_problem(
    outcome: &FileOutcome,
    mut write: impl FnMut(&str, &Export, &Stated) -> Result<String, String>,
) -> Conversion {
    let mut written = Conversion::default();
    for puzzle in outcome.puzzles.iter().filter(|it| it.kind.is_some()) {
        let name = puzzle.name.as_deref().unwrap_or_default();
        let leave_out = |title: &str, reason| {
            let name =
                if title.is_empty() { "this puzzle".to_owned() } else { format!("`{title}`") };
            ExchangeError::CannotWrite { name, reason }.at(puzzle.span)
        };
        let export = puzzle.exhibits.iter().find_map(|exhibit| match exhibit {
            Exhibit::Board(picture) => picture.export.as_deref(),
            _ => None,
        });
        let Some(export) = export else {
            written.diagnostics.push(leave_out(name, "it is no chess board".to_owned()));
            continue;
        };
        for problem in &export.problems {
            let twin = if problem.twin.is_empty() { "" } else { &format!("({})", problem.twin) };
            let (title, diagram) = (one_line(&format!("{name} {twin}")), &problem.diagram);
            let text = if (diagram.rows, diagram.cols) == (8, 8) && diagram.walls.is_empty() {
                write(&title, export, problem)
            } else {
                Err("the format has only the board of 8 by 8, without walls".to_owned())
            };
            match text {
                Ok(text) => written.add(&text),
                Err(reason) => written.diagnostics.push(leave_out(&title, reason)),
            }
        }
    }
    written
}
