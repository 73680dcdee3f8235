//! A line of play as a student writes it.

use crate::engines::attack::{Board, Move, MoveFault, Movetext};
use crate::eval::{Argument, Cx, Result};
use crate::kinds::board::puzzle::Puzzle;
use crate::kinds::grade::{Grade, Verdict, tidy_moves};

/// At least one legal move, or else the grade of the answer. The first `series` moves are all the starter's.
pub fn read(
    puzzle: &Puzzle,
    answer: &Argument,
    series: usize,
    cx: &Cx,
) -> Result<std::result::Result<Vec<Move>, Grade>> {
    // In a game's score `;` starts a comment, behind which a second guess would go unread.
    let text = cx.display(&answer.value).replace(';', " ");
    let attempt = |text: &str| match Movetext::read(text) {
        Ok(game) if !game.moves.is_empty() => play(puzzle, &game.moves, series, cx),
        _ => {
            let reason = format!("Cannot read {} as moves, such as Nf3.", cx.brief(&answer.value));
            Ok(Err(Verdict::Unreadable.because(reason)))
        }
    };
    match attempt(&text)? {
        Err(grade) if grade.verdict == Verdict::Unreadable => attempt(&tidy_moves(&text)),
        read => Ok(read),
    }
}

fn play(
    puzzle: &Puzzle,
    words: &[&str],
    series: usize,
    cx: &Cx,
) -> Result<std::result::Result<Vec<Move>, Grade>> {
    let (mut board, mut line) = (puzzle.board.clone(), Vec::new());
    for word in words {
        cx.budget.check()?;
        if (1..series).contains(&line.len()) {
            board = board.with_turn(puzzle.board.turn());
        }
        match read_move(&board, word) {
            Ok(played) => {
                line.push(played);
                board = board.after(played);
            }
            Err(fault) => {
                let verdict =
                    if fault == MoveFault::Illegal { Verdict::Wrong } else { Verdict::Unreadable };
                let mut error = puzzle.with_board(board).move_error(word, fault);
                // The help is for the author of a spec, and could name the key.
                error.help = error.notes.first().cloned();
                return verdict.for_error(error).map(Err);
            }
        }
    }
    Ok(Ok(line))
}

/// A wrong `+` or `#` is overlooked, and so is letter case where the move is none as it stands.
fn read_move(board: &Board, word: &str) -> std::result::Result<Move, MoveFault> {
    let read = |word: &str| match board.read_move(word) {
        Err(MoveFault::NoCheck(played) | MoveFault::NoMate(played)) => Ok(played),
        read => read,
    };
    let lower = word.to_lowercase();
    let mut letters = lower.chars();
    let capital: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    read(word).or_else(|fault| match fault {
        MoveFault::NotAMove => read(&capital).or_else(|fault| read(&lower).map_err(|_| fault)),
        _ => Err(fault),
    })
}
