//! Exhibits as SVG, for a file of their own or for the report's page.

pub mod board;
pub mod drawing;
pub mod game_tree;
pub mod graph;
pub mod grid;
mod layout;
mod node;
mod outline;
pub mod paint;
mod picture;
mod pieces;
mod script;
mod sheet;
pub mod sliding;
pub mod state;
pub mod state_graph;
#[cfg(test)]
mod tests;
pub mod tree;

pub use node::Motion;
pub use picture::{Picture, text_width};
pub use pieces::definitions;
pub use script::{Script, ends};
pub use sheet::{Choice, sheet};

use crate::outcome::{Exhibit, board::Picture as Diagram};

/// An exhibit as one still picture, if it is more than words.
pub fn still(exhibit: &Exhibit) -> Option<Picture> {
    Some(match exhibit {
        Exhibit::Lines(_) => return None,
        Exhibit::Grid(rows) => grid::table(rows),
        Exhibit::Board(diagram) => board::draw(diagram),
        Exhibit::Problem(solution) => {
            let arrows = solution.keys.iter().map(|key| (key.ply.from, key.ply.to)).collect();
            board::draw(&Diagram { arrows, ..solution.start.clone() })
                .noted(&solution.verdict.sentences)
        }
        Exhibit::Helpmate(play) => board::draw(&play.start).noted(&play.verdict.sentences),
        Exhibit::Sliding(frames) => sliding::strip(frames),
        Exhibit::Assignments(assignments) => grid::assignments(assignments),
        Exhibit::Diagram(_, Some(shown)) => drawing::draw(shown),
        Exhibit::Diagram(declared, None) => grid::declared(declared),
        Exhibit::SolvingPath(path) => grid::assignment(path.frames.last()?),
        Exhibit::ConstraintGraph(shown) => graph::draw(shown, &Script::still(shown), Motion::Still),
        Exhibit::Relation(relation) => grid::relation(relation),
        Exhibit::Ac3(trace) => graph::draw(&trace.graph, &Script::of_ac3(trace, 0), Motion::Still)
            .noted(&trace.comment),
        Exhibit::SearchTree(search) => tree::draw(search, Motion::Still)
            .noted([&search.method].into_iter().chain(&search.comment)),
        Exhibit::Repairs(run) => {
            let cut = (run.steps_left_out > 0)
                .then(|| format!("This is after step {}.", run.steps.len()));
            graph::draw(&run.graph, &Script::of_repairs(run), Motion::Still)
                .noted(cut.iter().chain([&run.comment]))
        }
        Exhibit::Play(frames) => state::strip(frames),
        Exhibit::StateGraph(shown) => state_graph::still(shown),
        Exhibit::Search(search) => state_graph::search(search, Motion::Still)
            .noted([&search.method].into_iter().chain(&search.comment)),
        Exhibit::GameTree(tree) => game_tree::draw(tree, Motion::Still).noted(&tree.comment),
    })
}
