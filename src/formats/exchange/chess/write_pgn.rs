//! Boards as games in Portable Game Notation.

use crate::formats::exchange::Conversion;
use crate::formats::exchange::spec_text::one_line;
use crate::outcome::{ExchangeError, Exhibit, FileOutcome, Locate};

pub fn write(outcome: &FileOutcome) -> Conversion {
    let mut games = Conversion::default();
    for puzzle in outcome.puzzles.iter().filter(|it| it.kind.is_some()) {
        let name = one_line(puzzle.name.as_deref().unwrap_or("?"));
        if let Some(Exhibit::Board(board)) = puzzle.exhibits.first() {
            let (event, fen) = (name.replace('\\', "\\\\").replace('"', "\\\""), &board.fen);
            games.add(&format!("[Event \"{event}\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n*\n"));
        } else {
            let reason = "it is no chess board".to_owned();
            games.diagnostics.push(ExchangeError::CannotWrite { name, reason }.at(puzzle.span));
        }
    }
    games
}
