//! Draws exhibits, a file to a family.

mod board;
mod constraints;
mod sliding;
mod space;

use super::{Page, Tone};
use crate::outcome::Exhibit;

pub fn draw(page: &mut Page, exhibit: &Exhibit) {
    match exhibit {
        Exhibit::Lines(lines) => page.sentences(lines),
        Exhibit::Sliding(frames) => sliding::frames(page, frames),
        Exhibit::Board(picture) => board::picture(page, picture),
        Exhibit::Problem(solution) => board::solution(page, solution),
        Exhibit::Helpmate(helpmate) => board::helpmate(page, helpmate),
        Exhibit::Assignments(shown) => constraints::assignments(page, shown),
        Exhibit::Diagram(givens, _) => constraints::diagram(page, givens),
        Exhibit::SolvingPath(path) => {
            let width = path.steps.len().to_string().len();
            (1..).zip(&path.steps).for_each(|(number, step)| {
                page.hanging(format!("{number:width$}. "), step.as_str());
            });
        }
        Exhibit::ConstraintGraph(graph) => constraints::graph(page, graph),
        Exhibit::Relation(relation) => constraints::relation(page, relation),
        Exhibit::Ac3(trace) => constraints::ac3(page, trace),
        Exhibit::SearchTree(tree) => constraints::search_tree(page, tree),
        Exhibit::Repairs(run) => constraints::repairs(page, run),
        Exhibit::Play(frames) => space::play(page, frames),
        Exhibit::StateGraph(graph) => space::graph(page, graph),
        Exhibit::Search(search) => space::search(page, search),
        Exhibit::GameTree(tree) => space::game_tree(page, tree),
        Exhibit::Grid(rows) => page.grid(rows, |cell| Tone::Plain.of(cell)),
    }
}
