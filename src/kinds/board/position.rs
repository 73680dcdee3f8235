//! Reads what `position` was given: a diagram, or a FEN and the moves after it.

use super::reading::span_of;
use crate::engines::attack::{
    Arrangement, FenFault, Language, Letters, MAX_SIDE, Square, split_uci_position,
};
use crate::eval::{Argument, Cx, Layout, Result, Value};
use crate::outcome::{Locate, PositionError, clip};

pub fn read<'a>(
    given: &'a Argument,
    size: Option<(u8, u8)>,
    letters: &mut Letters,
    cx: &Cx,
) -> Result<(Arrangement, &'a str)> {
    let (fen, moves) = split_uci_position(given.constant()?.as_str().unwrap_or_default());
    // Spaced cells, as in "k . ./. R .", are no FEN but can only be meant as a diagram.
    if fen.split_whitespace().next().is_some_and(|word| word.contains('/')) {
        let setup = Arrangement::from_fen(fen, letters);
        let error = |(part, fault)| bad_fen(part, fault, letters, cx).at(span_of(given, part));
        return Ok((setup.map_err(error)?, moves));
    }
    let is_name = ["start", "initial", "standard"].contains(&&*fen.to_lowercase());
    if is_name || ["1.", "[Event", "startpos"].iter().any(|start| fen.starts_with(start)) {
        return Err(PositionError::NotAPosition.at(given.span));
    }
    let layout = Layout::read(given, size.map(|(rows, cols)| (rows.into(), cols.into())), cx)?;
    let (rows, cols) = layout.size();
    if rows.max(cols) > MAX_SIDE.into() {
        return Err(PositionError::Size { rows, cols, most: MAX_SIDE }.at(given.span));
    }
    let cells = || layout.rows.iter().rev().flatten();
    let symbols: String = cells().filter_map(|cell| cell.value.as_str()).collect();
    let language = letters.detect_language(&symbols);
    let mut setup = Arrangement::empty(rows as u8, cols as u8);
    for (cell, square) in cells().zip(Square::all(setup.rows, setup.cols)) {
        let symbol = match &cell.value {
            Value::None | Value::Int(0) => continue,
            Value::Str(text) => text.text.trim(),
            other => &cx.brief(other),
        };
        if !setup.put(square, symbol, letters, language) {
            return Err(unknown_piece(symbol, letters.language, cx).at(cell.span));
        }
    }
    Ok((setup, ""))
}

fn unknown_piece(symbol: &str, own: Language, cx: &Cx) -> PositionError {
    let (text, letters) = (clip(symbol, 20), own.letters);
    let letter = symbol.to_uppercase().parse::<char>().ok().filter(|c| c.is_alphabetic());
    let Some(letter) = letter else { return PositionError::UnknownSymbol { text, letters } };
    let mut unlettered = cx.pieces.iter().filter(|piece| piece.letter.is_none());
    match unlettered.find(|piece| piece.name.to_uppercase().starts_with(letter)) {
        Some(it) => PositionError::UndeclaredLetter { text, letter, name: it.name.to_string() },
        None if letter == 'T' && own == Language::ENGLISH => PositionError::RookOrKnight { text },
        None => {
            let language = Language::ALL.into_iter().find(|other| other.has(letter));
            let language = language.filter(|_| own == Language::ENGLISH).map(|other| other.name);
            PositionError::UnknownLetter { text, letter, letters, language }
        }
    }
}

fn bad_fen(part: &str, fault: FenFault, letters: &Letters, cx: &Cx) -> PositionError {
    let text = clip(part, 20);
    match fault {
        FenFault::UnknownPiece => unknown_piece(part, letters.language, cx),
        FenFault::AmbiguousLetter { letter, english, own } => {
            let [english, own] = [english, own].map(|kind| letters.name(kind).to_owned());
            PositionError::AmbiguousLetter { letter, english, own, language: letters.language.name }
        }
        FenFault::Size { rows, cols } => PositionError::Size { rows, cols, most: MAX_SIDE },
        FenFault::RowLength { row, found, expected } => {
            PositionError::RowLength { row, found, expected }
        }
        FenFault::Turn => PositionError::Turn { text },
        FenFault::Castling => PositionError::Castling { text },
        FenFault::AmbiguousCastling { orthodox, chess960 } => {
            let [orthodox, chess960] = [orthodox, chess960].map(|rights| rights.to_string());
            PositionError::AmbiguousCastling { text, orthodox, chess960 }
        }
        FenFault::EnPassant => PositionError::EnPassant { text },
        FenFault::Clock => PositionError::Clock { text },
        FenFault::ExtraText => PositionError::ExtraText { text },
    }
}
