//! A chess problem's solution, in which each move shows its position on the board.

use super::player::{Player, jump};
use super::{cut_note, paragraphs};
use crate::outcome::board::{Attack, Defence, Helpmate, Lines, Picture, Ply, Solution, Verdict};
use crate::report::markup::{Escaped, put};
use crate::report::svg;

const MAX_MOVES: usize = 600;

/// The moves in reading order. Each is a step of the player, and the diagram is step 0.
#[derive(Default)]
struct Score<'a> {
    plies: Vec<&'a Ply>,
    /// The line of play that leads to each.
    lines: Vec<String>,
    /// The step that each follows in its line.
    parents: Vec<String>,
    text: String,
    left_out: usize,
}

pub fn solution(out: &mut String, solution: &Solution) {
    let mut score = Score::default();
    score.list("", &solution.keys, |score, key| score.attack(key, 0, 1, "!"));
    score.heading("Tries", &solution.tries);
    score.list("", &solution.tries, |score, attempt| {
        let step = score.play(&attempt.attack.ply, 0, "1. ", "?");
        score.purpose(&attempt.attack, 1);
        score.text.push_str(" but ");
        score.play(&attempt.refutation, step, "1… ", "!");
    });
    score.heading("Set play", &solution.set_play);
    score.list("", &solution.set_play, |score, defence| score.defence(defence, 0, 1));
    score.write(out, &solution.start, &solution.verdict);
}

pub fn helpmate(out: &mut String, helpmate: &Helpmate) {
    let mut score = Score::default();
    score.lines(&helpmate.solutions);
    for (title, lines) in [("Shorter", &helpmate.shorter), ("Set play", &helpmate.set_play)] {
        score.heading(title, &lines.shown);
        score.lines(lines);
    }
    score.write(out, &helpmate.start, &helpmate.verdict);
}

impl<'a> Score<'a> {
    fn heading<T>(&mut self, title: &str, items: &[T]) {
        if !items.is_empty() {
            put!(self.text, "<h5>{title}</h5>");
        }
    }

    fn list<'i, T>(&mut self, class: &str, items: &'i [T], write: impl Fn(&mut Self, &'i T)) {
        if items.is_empty() {
            return;
        }
        put!(self.text, "<ul class=\"{class}\">");
        for item in items {
            if self.plies.len() >= MAX_MOVES {
                self.left_out += 1;
                continue;
            }
            self.text.push_str("<li>");
            write(self, item);
            self.text.push_str("</li>");
        }
        self.text.push_str("</ul>");
    }

    fn lines(&mut self, lines: &'a Lines) {
        self.left_out += lines.left_out;
        self.list("", &lines.shown, |score, line| {
            let mut step = 0;
            for (number, ply) in line {
                step = score.play(ply, step, &number.replace("...", "…"), "");
            }
        });
    }

    /// Writes a move that follows the step `parent`, and returns its own.
    fn play(&mut self, ply: &'a Ply, parent: usize, number: &str, mark: &str) -> usize {
        let san = Escaped(&ply.san);
        let before = parent.checked_sub(1).map_or("", |index| &self.lines[index]);
        let bare = if number.contains('…') && parent > 0 { "" } else { number };
        self.lines.push(format!("{before} {bare}{san}{mark}"));
        self.plies.push(ply);
        self.parents.push(parent.to_string());
        self.text += &jump(self.plies.len(), format_args!("{number}{san}{mark}"));
        self.plies.len()
    }

    fn purpose(&mut self, attack: &Attack, number: usize) {
        if !attack.threats.is_empty() {
            let (next, threats) = (number + 1, Escaped(&attack.threats.join(", ")));
            put!(self.text, " <span class=\"faint\">threatens {next}. {threats}</span>");
        } else if attack.is_waiting {
            self.text.push_str(" <span class=\"faint\">zugzwang</span>");
        }
    }

    fn attack(&mut self, attack: &'a Attack, parent: usize, number: usize, mark: &str) {
        let step = self.play(&attack.ply, parent, &format!("{number}. "), mark);
        self.purpose(attack, number);
        let Some(defences) = &attack.defences else { return self.text.push_str(" …") };
        let (idle, parries): (Vec<_>, Vec<_>) = defences.iter().partition(|it| it.allows_threat);
        for (class, defences) in [("", parries), ("faint", idle)] {
            self.list(class, &defences, |score, &defence| score.defence(defence, step, number));
        }
    }

    fn defence(&mut self, defence: &'a Defence, parent: usize, number: usize) {
        let step = self.play(&defence.ply, parent, &format!("{number}… "), "");
        let shown = if defence.allows_threat { 1 } else { usize::MAX };
        for (at, next) in defence.continuations.iter().take(shown).enumerate() {
            self.text.push_str(if at > 0 { " or " } else { " " });
            self.attack(next, step, number + 1, "");
        }
    }

    fn write(self, out: &mut String, start: &Picture, verdict: &Verdict) {
        paragraphs(out, &verdict.sentences);
        if self.plies.is_empty() {
            return;
        }
        // Whose move it is changes with the step, so the captions say it, and not the picture.
        let mut diagram = start.clone();
        diagram.caption.retain(|sentence| sentence != Picture::BLACK_TO_MOVE);
        let mover = if diagram.caption == start.caption { "White" } else { "Black" };
        let board = svg::board::played(&diagram, &self.plies).inline();
        let (parents, text) = (self.parents.join(" "), &self.text);
        let stage =
            format!("{board}<div class=\"score log\" data-parents=\"0 {parents}\">{text}</div>");
        let first = format!("<b>The diagram.</b> {mover} to move. Choose a move.");
        let caption =
            |(line, ply): (&String, &&Ply)| format!("<b>{}</b> {}", line.trim(), ply.state);
        let captions = [first].into_iter().chain(self.lines.iter().zip(&self.plies).map(caption));
        let (label, captions) = ("The variations", captions.collect());
        Player { kind: "problem", label, captions, stage, after: String::new() }.write(out);
        cut_note(out, self.left_out, "variation");
    }
}
