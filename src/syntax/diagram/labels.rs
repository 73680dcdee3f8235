//! The ranks and files around a chess diagram.

use super::borders::{Role, role};
use super::layout::Layout;
use super::marks::{Line, Mark};
use crate::outcome::{Diagnostic, DiagramError, Locate};
use crate::syntax::text::Text;

/// How many files a line names, if it is `a b c ...`.
fn files(line: &Line) -> Option<usize> {
    let mut letters = line.words().flat_map(|word| word.text.chars());
    let mut alphabet = 'a'..='z';
    let in_order = letters.all(|letter| alphabet.next() == Some(letter.to_ascii_lowercase()));
    Some(26 - alphabet.count()).filter(|&count| in_order && count > 0)
}

fn is_rank(mark: Option<&Mark>, rank: usize) -> bool {
    mark.is_some_and(|mark| mark.text.trim_end_matches([':', '.']).parse() == Ok(rank))
}

/// Removes the labels, if there are both ranks that count down a side and files.
pub fn strip<'t>(drawing: Text, mut lines: Vec<Line<'t>>) -> Result<Vec<Line<'t>>, Diagnostic> {
    let mut rows: Vec<usize> =
        (0..lines.len()).filter(|&at| role(&lines[at]) == Role::Row).collect();
    let below = rows.pop_if(|&mut at| files(&lines[at]).is_some());
    let has_above = rows.first().is_some_and(|&at| files(&lines[at]).is_some());
    let above = has_above.then(|| rows.remove(0));
    let Some(named) = above.or(below) else { return Ok(lines) };
    let ranked = || rows.iter().rev().zip(1..).map(|(&at, rank)| (&lines[at], rank));
    let left = ranked().all(|(line, rank)| is_rank(line.words().next(), rank));
    let right =
        ranked().all(|(line, rank)| is_rank(line.words().skip(usize::from(left)).last(), rank));
    if rows.is_empty() || !(left || right) {
        return Ok(lines);
    }
    for &at in &rows {
        let marks = &mut lines[at].marks;
        if right && let Some(rank) = marks.iter().rposition(Mark::is_word) {
            marks.truncate(rank);
        }
        if left && let Some(rank) = marks.iter().position(Mark::is_word) {
            marks.drain(..=rank);
        }
    }
    let board: Vec<Line> = rows.iter().map(|&at| lines[at].clone()).collect();
    let layout = Layout::of(&board);
    let width = layout.width(&board[0]);
    if Some(width) != files(&lines[named]) && board.iter().all(|line| layout.width(line) == width) {
        return Err(DiagramError::WrongFiles.at(drawing.at(lines[named].range())));
    }
    Ok(board)
}
