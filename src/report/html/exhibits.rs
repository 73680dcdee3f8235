//! Each exhibit on the page: as a player where it has steps, and otherwise as a picture or words.

use super::player::Player;
use super::{ac3, cut_note, paragraphs, path, problem, repairs, search, space};
use crate::outcome::{Exhibit, sliding::Frame};
use crate::report::markup::{Escaped, put};
use crate::report::svg;
use crate::report::terminal::plain_exhibit;

const MAX_LINES: usize = 200;

pub fn write(out: &mut String, exhibits: &[Exhibit]) {
    if !exhibits.is_empty() {
        out.push_str("<div class=\"exhibits\">");
        for exhibit in exhibits {
            one(out, exhibit);
        }
        out.push_str("</div>");
    }
}

fn one(out: &mut String, exhibit: &Exhibit) {
    let is_solution =
        |all: &[Frame]| all.len() > 1 && all[1..].iter().all(|it| !it.moved.is_empty());
    match exhibit {
        Exhibit::Lines(lines) => {
            paragraphs(out, lines.iter().take(MAX_LINES));
            cut_note(out, lines.len().saturating_sub(MAX_LINES), "line");
        }
        Exhibit::Problem(solution) => problem::solution(out, solution),
        Exhibit::Helpmate(helpmate) => problem::helpmate(out, helpmate),
        Exhibit::SolvingPath(shown) if shown.frames.is_empty() => {
            paragraphs(out, shown.steps.iter().take(MAX_LINES));
        }
        Exhibit::SolvingPath(shown) => path::write(out, shown),
        Exhibit::Ac3(trace) => ac3::write(out, trace),
        Exhibit::SearchTree(tree) => search::write(out, tree),
        Exhibit::Repairs(run) if run.start.is_empty() => paragraphs(out, [&run.comment]),
        Exhibit::Repairs(run) => repairs::write(out, run),
        Exhibit::Sliding(frames) if is_solution(frames) => solution(out, frames),
        Exhibit::Play(frames) if frames.len() > 1 => space::play(out, frames),
        Exhibit::Search(run) => space::search(out, run),
        Exhibit::GameTree(tree) if tree.is_run => space::game_tree(out, tree),
        Exhibit::Assignments(assignments) => {
            out.extend(assignments.shown.iter().map(|it| svg::grid::assignment(it).inline()));
            paragraphs(out, &assignments.caption);
        }
        _ => {
            out.extend(svg::still(exhibit).map(|picture| picture.inline()));
            if let Exhibit::Diagram(..) = exhibit {
                put!(out, "<pre>{}</pre>", Escaped(&plain_exhibit(exhibit)));
            }
        }
    }
}

fn solution(out: &mut String, frames: &[Frame]) {
    let captions = frames.iter().map(|it| format!("<b>{}</b>", Escaped(&it.caption))).collect();
    let (label, stage) = ("The solution, move by move", svg::sliding::played(frames).inline());
    Player { kind: "sliding", label, captions, stage, after: String::new() }.write(out);
}
