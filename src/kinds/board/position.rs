//! Reads what `position` was given: a FEN or a diagram.

use super::reading::span_inside;
use crate::engines::attack::{Arrangement, FenError, FenFault, Letters, MAX_SIDE, Square};
use crate::eval::builtins::Layout;
use crate::eval::value::{Argument, Cx, Result, Value};
use crate::outcome::source::Span;
use crate::outcome::wording::{clip, count};
use crate::outcome::{Diagnostic, codes::board::BAD_POSITION};

pub fn read(
    given: &Argument,
    size: Option<((u8, u8), Span)>,
    letters: &Letters,
    cx: &Cx,
) -> Result<Arrangement> {
    let from_diagram = || from_diagram(given, size.map(|(size, _)| size), letters, cx);
    let arrangement = match given.constant()?.as_str().filter(|text| text.contains('/')) {
        Some(text) => Arrangement::from_fen(text, letters).or_else(|error| {
            // Spaced cells, as in "k . ./. R .", are no FEN but can only be meant as a diagram.
            let is_spaced = text.split_whitespace().next().is_some_and(|word| !word.contains('/'));
            if is_spaced { from_diagram() } else { Err(bad_fen(given, text, &error, cx)) }
        })?,
        None => from_diagram()?,
    };
    match size {
        Some(((rows, cols), stated)) if (rows, cols) != (arrangement.rows, arrangement.cols) => {
            let found = format!("{} by {}", arrangement.rows, arrangement.cols);
            Err(Diagnostic::error(&BAD_POSITION, "the position and the size disagree")
                .label(given.span, format!("this is {found}"))
                .label(stated, format!("this says {rows} by {cols}"))
                .help("`size` gives the rows first, and can be left out beside a `position`"))
        }
        _ => Ok(arrangement),
    }
}

fn from_diagram(
    given: &Argument,
    size: Option<(u8, u8)>,
    letters: &Letters,
    cx: &Cx,
) -> Result<Arrangement> {
    let layout = Layout::read(given, size.map(|(rows, cols)| (rows.into(), cols.into())), cx)?;
    let (rows, cols) = layout.size();
    if rows.max(cols) > MAX_SIDE.into() {
        return Err(bad_size(rows, cols).or_at(given.span));
    }
    let mut arrangement = Arrangement::empty(rows as u8, cols as u8);
    for (cells, row) in layout.rows.iter().zip((0..rows as u8).rev()) {
        for (cell, col) in cells.iter().zip(0..) {
            let square = Square::new(row, col);
            let text = match &cell.value {
                Value::None | Value::Int(0) => continue,
                // A chess symbol is often pasted with a mark that chooses its style.
                Value::Str(text) => text.text.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']),
                other => return Err(unknown_piece(&cx.brief(other), cx).or_at(cell.span)),
            };
            if text == "#" {
                arrangement.walls.insert(square);
            } else if !["", ".", "·", "_", "*", "-"].contains(&text) {
                let piece = text.parse().ok().and_then(|symbol| letters.piece(symbol));
                let piece = piece.ok_or_else(|| unknown_piece(text, cx).or_at(cell.span))?;
                arrangement.pieces.insert(square, piece);
            }
        }
    }
    Ok(arrangement)
}

fn unknown_piece(text: &str, cx: &Cx) -> Diagnostic {
    let capital = text.to_uppercase();
    let is_letter = text.parse::<char>().is_ok_and(|letter| letter.is_ascii_alphabetic());
    let unlettered = cx
        .pieces
        .iter()
        .find(|piece| piece.letter.is_none() && piece.name.to_uppercase().starts_with(&capital));
    let help = match unlettered {
        Some(piece) if is_letter => {
            format!("if it is the {}, add `as \"{capital}\"` to its `piece` statement", piece.name)
        }
        _ if is_letter => format!(
            "the pieces are K Q R B N P; declare another as in `piece amazon = \"QN\" as \"{capital}\"`"
        ),
        _ => "a cell is one of K Q R B N P for White, the same in lower case for Black, `.` or `#`"
            .to_owned(),
    };
    Diagnostic::error(&BAD_POSITION, format!("`{}` is not a piece", clip(text, 20))).help(help)
}

fn bad_size(rows: usize, cols: usize) -> Diagnostic {
    Diagnostic::error(&BAD_POSITION, format!("a board cannot be {rows} by {cols}"))
        .help(format!("it has from 1 to {MAX_SIDE} rows, and the same for columns"))
}

fn bad_fen(given: &Argument, text: &str, error: &FenError, cx: &Cx) -> Diagnostic {
    let written = clip(&text[error.at.clone()], 20);
    let field = |what: &str, help: &str| {
        Diagnostic::error(&BAD_POSITION, format!("`{written}` is not {what}")).help(help)
    };
    let diagnostic = match error.fault {
        FenFault::UnknownPiece(symbol) => unknown_piece(&symbol.to_string(), cx),
        FenFault::Size { rows, cols } => bad_size(rows, cols),
        FenFault::RowLength { row, found, expected } => {
            let message =
                format!("row {row} of this FEN has {}, not {expected}", count(found, "square"));
            Diagnostic::error(&BAD_POSITION, message)
                .help("the pieces and the numbers of empty squares add up alike in every row")
        }
        FenFault::Turn => field("a side to move", "a FEN's second field is `w` or `b`"),
        FenFault::Castling => {
            field("a set of castling rights", "a FEN's third field is some of `KQkq`, or `-`")
        }
        FenFault::EnPassant => field(
            "a square of this board",
            "a FEN's fourth field is the square that a pawn has just stepped over, or `-`",
        ),
        FenFault::Clock => field("a number of moves", "a FEN ends with two counts, as in `0 1`"),
    };
    diagnostic.or_at(span_inside(given, error.at.clone()))
}
