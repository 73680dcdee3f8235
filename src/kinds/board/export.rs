//! A board and the problems that were asked about it, for `puz export`.

use std::rc::Rc;

use super::puzzle::{Asked, Puzzle};
use super::task::Task;
use crate::engines::attack::{Language, Side};
use crate::eval::Cx;
use crate::outcome::board::{Export, Solved, Stated};

const MOST_LINES: usize = 1000;

impl Puzzle {
    pub(super) fn export(&self, cx: &Cx) -> Export {
        let asked = self.asked.borrow();
        let mut problems: Vec<_> = asked.iter().map(|asked| stated(asked, cx)).collect();
        if problems.is_empty() {
            problems.push(self.stated());
        }
        let (authors, source) = (self.credits.author.clone(), self.credits.source.clone());
        Export { authors, source, problems }
    }

    fn stated(&self) -> Stated {
        let (board, letters) = (&self.board, self.board.letters());
        let men = Side::BOTH.into_iter().flat_map(|side| board.pieces(side));
        let mut kinds: Vec<_> = men.map(|(_, kind)| kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let fairy = |kind| (letters.letter(kind), letters.movement(kind).clone());
        Stated {
            diagram: self.picture(),
            fen: board.fen(),
            fairies: kinds.into_iter().filter(|kind| kind.is_fairy()).map(fairy).collect(),
            twin: self.twin.to_string(),
            stipulation: None,
            solution: None,
        }
    }
}

fn stated(Asked { puzzle, stipulation, lines }: &Asked, cx: &Cx) -> Stated {
    let mut letters = puzzle.board.letters().clone();
    letters.language = Language::ENGLISH;
    let english = puzzle.with_board(puzzle.board.with_letters(letters));
    let task = Task { puzzle: english, stipulation: *stipulation, lines: Rc::clone(lines) };
    let solution = if stipulation.is_battle() {
        task.solution(true, cx).map(Solved::Keys)
    } else {
        task.score(false, MOST_LINES, cx).map(Solved::Lines)
    };
    Stated { stipulation: Some(*stipulation), solution: solution.ok(), ..puzzle.stated() }
}
