//! Min-conflicts as a table of steps.

use super::{flow, left_out};
use crate::outcome::count;
use crate::outcome::repairs::{Repairs, Step};
use crate::report::terminal::Align::{Left, Right};
use crate::report::terminal::{Page, Text};

const MAX_VARIABLES: usize = 400;

pub fn repairs(page: &mut Page, run: &Repairs) {
    let assigned =
        |x: usize, value: &str| Text::from(format!("{} = {value}", run.graph.variables[x].name));
    if !run.start.is_empty() {
        page.wrapped(format!("The start has {}:", count(run.conflicts.count, "conflict")));
        page.indented(|page| {
            flow(
                page,
                run.start.iter().enumerate().take(MAX_VARIABLES).map(|(x, it)| assigned(x, it)),
            );
            left_out(page, run.start.len().saturating_sub(MAX_VARIABLES), "variable");
        });
    }
    let row = |(at, step): (usize, &Step)| {
        let Step { variable, value, conflicts, .. } = step;
        let [number, left] = [at + 1, conflicts.count].map(|it| Text::from(it.to_string()));
        vec![number, assigned(*variable, value), step.scores_text().into(), left]
    };
    if !run.steps.is_empty() {
        let columns =
            [("step", Right), ("repair", Left), ("its conflicts, by value", Left), ("left", Right)];
        page.table(&columns, run.steps.iter().enumerate().map(row).collect());
    }
    left_out(page, run.steps_left_out, "step");
    page.wrapped(&run.comment);
}
