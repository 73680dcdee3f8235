//! A chess problem's solution, in which each move shows its position on the board.

use super::player::{Player, jump};
use super::{cut_note, paragraphs};
use crate::outcome::board::{Attack, Helpmate, Picture, Ply, Solution, Verdict};
use crate::report::markup::{Escaped, put};
use crate::report::svg;

const MAX_MOVES: usize = 600;

/// The moves in reading order. Each is a step of the player.
#[derive(Default)]
struct Score<'a> {
    plies: Vec<&'a Ply>,
    /// The line of play that leads to each.
    lines: Vec<String>,
    text: String,
    left_out: usize,
}

pub fn solution(out: &mut String, solution: &Solution) {
    let mut score = Score::default();
    score.list("", &solution.keys, |score, key| score.attack(key, "", 1, "!"));
    if !solution.tries.is_empty() {
        score.text.push_str("<h5>Tries</h5>");
    }
    score.list("", &solution.tries, |score, attempt| {
        let line = score.play(&attempt.attack.ply, "", "1. ", "?");
        score.purpose(&attempt.attack, 1);
        score.text.push_str(" but ");
        score.play(&attempt.refutation, &line, "1… ", "!");
    });
    score.write(out, &solution.start, &solution.verdict);
}

pub fn helpmate(out: &mut String, helpmate: &Helpmate) {
    let mut score = Score { left_out: helpmate.lines_left_out, ..Score::default() };
    score.list("", &helpmate.lines, |score, plies| {
        let mut line = String::new();
        for (at, ply) in plies.iter().enumerate() {
            let number = if at % 2 == 0 { format!("{}. ", at / 2 + 1) } else { String::new() };
            line = score.play(ply, &line, &number, "");
        }
    });
    score.write(out, &helpmate.start, &helpmate.verdict);
}

impl<'a> Score<'a> {
    fn list<'i, T>(&mut self, class: &str, items: &'i [T], write: impl Fn(&mut Self, &'i T)) {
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

    /// Writes a move that follows `before`, and returns the line that it ends.
    fn play(&mut self, ply: &'a Ply, before: &str, number: &str, mark: &str) -> String {
        let san = Escaped(&ply.san);
        let bare = if number.contains('…') { "" } else { number };
        let line = format!("{before} {bare}{san}{mark}");
        self.plies.push(ply);
        self.lines.push(format!("<b>{}</b>", line.trim()));
        self.text += &jump(self.plies.len(), format_args!("{number}{san}{mark}"));
        line
    }

    fn purpose(&mut self, attack: &Attack, number: usize) {
        if !attack.threats.is_empty() {
            let (next, threats) = (number + 1, Escaped(&attack.threats.join(", ")));
            put!(self.text, " <span class=\"faint\">threatens {next}. {threats}</span>");
        } else if attack.is_waiting {
            self.text.push_str(" <span class=\"faint\">zugzwang</span>");
        }
    }

    fn attack(&mut self, attack: &'a Attack, before: &str, number: usize, mark: &str) {
        let line = self.play(&attack.ply, before, &format!("{number}. "), mark);
        self.purpose(attack, number);
        let Some(defences) = &attack.defences else { return self.text.push_str(" …") };
        if defences.is_empty() {
            return;
        }
        let (idle, parries): (Vec<_>, Vec<_>) = defences.iter().partition(|it| it.allows_threat);
        for (class, defences) in [("", parries), ("faint", idle)] {
            self.list(class, &defences, |score, &defence| {
                let line = score.play(&defence.ply, &line, &format!("{number}… "), "");
                let shown = if defence.allows_threat { 1 } else { usize::MAX };
                for (at, next) in defence.continuations.iter().take(shown).enumerate() {
                    score.text.push_str(if at > 0 { " or " } else { " " });
                    score.attack(next, &line, number + 1, "");
                }
            });
        }
    }

    fn write(self, out: &mut String, start: &Picture, verdict: &Verdict) {
        paragraphs(out, &verdict.sentences);
        if self.plies.is_empty() {
            return;
        }
        let board = svg::board::played(start, &self.plies).inline();
        let stage = format!("{board}<div class=\"score log\">{}</div>", self.text);
        let start = "<b>The diagram.</b> Choose a move.".to_owned();
        let (label, captions) = ("The variations", [start].into_iter().chain(self.lines).collect());
        Player { kind: "problem", label, captions, stage, after: String::new() }.write(out);
        cut_note(out, self.left_out, "variation");
    }
}
