//! The solutions of help play and series play as an exhibit, and either kind of exhibit of a task.

use super::picture::ply;
use super::puzzle::player;
use super::task::{Line, Task};
use crate::engines::attack::Move;
use crate::eval::{Cx, Result};
use crate::outcome::board::{self as shown, Helpmate, Verdict};
use crate::outcome::{Exhibit, count, grouped};

const MOST_LINES_SHOWN: usize = 50;
const MOST_OTHERS_SHOWN: usize = 10;

impl Task {
    pub fn exhibit(&self, in_full: bool, is_duplex: bool, cx: &Cx) -> Result<Exhibit> {
        let introduce = |verdict: &mut Verdict| {
            if is_duplex {
                verdict.sentences[0].insert_str(0, &format!("{} starts. ", self.puzzle.mover()));
            }
        };
        if self.stipulation.is_battle() {
            let mut solution = self.solution(in_full, cx)?;
            introduce(&mut solution.verdict);
            return Ok(Exhibit::Problem(Box::new(solution)));
        }
        let mut score = self.score(in_full, MOST_LINES_SHOWN, cx)?;
        introduce(&mut score.verdict);
        Ok(Exhibit::Helpmate(Box::new(score)))
    }

    /// At most so many solutions, and if wanted in full the set play.
    pub fn score(&self, in_full: bool, most: usize, cx: &Cx) -> Result<Helpmate> {
        let lines: Vec<_> = self.lines(true, cx)?.collect();
        let mut shorter: Vec<_> = self.lines(false, cx)?.collect();
        shorter.sort_by_key(|line| line.len());
        let set_play = if in_full { self.set_lines(cx)? } else { Vec::new() };
        let listed = |lines: &[&Line], most: usize| -> Result<shown::Lines> {
            let line = |line: &&Line| cx.budget.check().map(|()| self.numbered(line));
            let shown = lines.iter().take(most).map(line).collect::<std::result::Result<_, _>>()?;
            Ok(shown::Lines { shown, left_out: lines.len().saturating_sub(most) })
        };
        Ok(Helpmate {
            start: self.puzzle.picture(),
            verdict: self.score_verdict(lines.len(), shorter.first().map(|line| line.len())),
            solutions: listed(&lines, most)?,
            shorter: listed(&shorter, MOST_OTHERS_SHOWN)?,
            set_play: listed(&Vec::from_iter(&set_play), MOST_OTHERS_SHOWN)?,
        })
    }

    fn score_verdict(&self, solutions: usize, shortest: Option<usize>) -> Verdict {
        let (name, length) = (self.stipulation.name(), self.stipulation.length());
        let title = name[..1].to_uppercase() + &name[1..];
        let mut sentences = vec![match solutions {
            0 => format!("No solution: there is no {name} in {}.", count(length, "move")),
            1 => format!("{title} in {length}, with one solution."),
            many => format!("{title} in {length}, with {} solutions.", grouped(many as u64)),
        }];
        if let Some(plies) = shortest {
            let mut shorter = self.stipulation;
            let spared = self.schedule().plies() - plies;
            shorter.moves -= (if shorter.is_series { spared } else { spared / 2 }) as u8;
            sentences.push(format!("There is a shorter {name}, in {}.", shorter.length()));
        }
        Verdict { is_sound: solutions > 0 && shortest.is_none(), sentences }
    }

    /// The moves of the side that starts have numbers, or after a half move those of the other.
    fn numbered(&self, line: &[Move]) -> shown::Line {
        let starter = self.puzzle.board.turn();
        let leader = if self.stipulation.has_half { !starter } else { starter };
        let (mut board, mut number) = (self.puzzle.board.clone(), 0);
        let mut numbered = shown::Line::new();
        for &played in line {
            board = board.ready_for(played);
            let label = match (board.turn() == leader, number) {
                // A line of the set play of a half-move problem starts with the second move.
                (true, 0) if self.stipulation.has_half => "2. ".to_owned(),
                (true, _) => format!("{}. ", number + 1),
                (false, 0) => "1... ".to_owned(),
                (false, _) => String::new(),
            };
            number = label.split('.').next().and_then(|it| it.parse().ok()).unwrap_or(number);
            if let Some((_, last)) = numbered.last_mut() {
                last.state = format!("{} to move.", player(board.turn()));
            }
            numbered.push((label, ply(&board, played, self.stipulation.goal)));
            board = board.after(played);
        }
        numbered
    }
}
