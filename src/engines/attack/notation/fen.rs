//! Forsyth-Edwards notation, on any size, with `#` for a wall. Also EPD, Shredder-FEN, X-FEN and
//! UCI's `position` command.

use crate::engines::attack::{Arrangement, Board, Castling, Kind, Letters, MAX_SIDE, Side, Square};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/// `RowLength`: a row, counted from 1 at the bottom, is not as long as most.
/// `AmbiguousCastling`: `KQkq` gives different rights in the two games.
/// `AmbiguousLetter`: a FEN with its further fields reads differently in English.
/// `ExtraText` is neither a field nor an EPD operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FenFault {
    UnknownPiece,
    AmbiguousLetter { letter: char, english: Kind, own: Kind },
    RowLength { row: usize, found: usize, expected: usize },
    Size { rows: usize, cols: usize },
    Turn,
    Castling,
    AmbiguousCastling { orthodox: Castling, chess960: Castling },
    EnPassant,
    Clock,
    ExtraText,
}

type Reading<'t> = Result<Arrangement, (&'t str, FenFault)>;

/// Splits at the separators that stand outside double quotes.
fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |letter| {
        is_quoted ^= letter == '"';
        !is_quoted && is_separator(letter)
    })
}

/// The FEN and the moves of `[position] [fen] FEN [moves ...]`, where `startpos` may be the FEN.
pub fn split_uci_position(text: &str) -> (&str, &str) {
    let mut fen = text.trim();
    for keyword in ["position", "fen"] {
        let rest = fen.strip_prefix(keyword).filter(|rest| rest.starts_with(char::is_whitespace));
        fen = rest.map_or(fen, str::trim_start);
    }
    let mut words = split_unquoted(fen, |gap| gap.is_whitespace() || gap == ';');
    let keyword = words.find(|word| word.eq_ignore_ascii_case("moves"));
    let (fen, moves) = keyword.map_or((fen, ""), |word| {
        let at = word.as_ptr().addr() - fen.as_ptr().addr();
        (fen[..at].trim_end(), &fen[at + word.len()..])
    });
    (if fen == "startpos" { START } else { fen }, moves)
}

/// An opcode that is not well known needs its semicolon, so that no stray word passes for one.
fn is_epd_operation(text: &str, has_semicolon: bool) -> bool {
    const COMMON: [&str; 12] =
        ["acd", "acn", "acs", "am", "bm", "ce", "dm", "fmvn", "hmvc", "id", "pv", "sm"];
    let Some(opcode) = text.split_whitespace().next() else { return true };
    let stem = opcode.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let is_word = stem == opcode && stem.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_numbered = (stem == "c" || stem == "v") && text.trim() != opcode;
    COMMON.contains(&opcode)
        || stem == "D"
        || (is_word || is_numbered) && (has_semicolon || text.contains('"'))
}

impl Arrangement {
    /// Fields may be missing from the end, and EPD operations may follow the fourth.
    pub fn from_fen<'t>(text: &'t str, letters: &mut Letters) -> Reading<'t> {
        let mut rest = text;
        let mut next_field = |is_count: bool| {
            let start = rest.trim_start();
            let end = start.find(|gap: char| gap.is_whitespace() || gap == ';');
            let (field, after) = start.split_at(end.unwrap_or(start.len()));
            let is_word = field.starts_with(char::is_alphabetic);
            let is_field = !(field.is_empty() || is_count && is_word);
            rest = if is_field { after } else { start };
            is_field.then_some(field)
        };
        let placement = next_field(false).unwrap_or(text);
        let mut setup = Self::from_placement(placement, letters)?;
        let turn = next_field(false);
        // Programs write the further fields, and they write in English.
        if let Some((letter, english, own)) = turn.and_then(|_| letters.ambiguous_letter(placement))
        {
            return Err((placement, FenFault::AmbiguousLetter { letter, english, own }));
        }
        match turn {
            None | Some("w" | "W") => {}
            Some("b" | "B") => setup.turn = Side::Black,
            Some(field) => return Err((field, FenFault::Turn)),
        }
        let is_given = |field: &&str| !["-", "–", "—", "−"].contains(field);
        if let Some(field) = next_field(false) {
            let letters = if is_given(&field) { field } else { "" };
            setup.castling = setup.read_castling(letters).map_err(|fault| (field, fault))?;
        }
        if let Some(field) = next_field(false).filter(is_given) {
            let square = Square::named(field).filter(|at| at.is_within(setup.rows, setup.cols));
            setup.en_passant = Some(square.ok_or((field, FenFault::EnPassant))?);
        }
        for (clock, least) in [(&mut setup.halfmove_clock, 0), (&mut setup.move_number, 1)] {
            if let Some(field) = next_field(true) {
                *clock = field.parse::<u32>().or(Err((field, FenFault::Clock)))?.max(least);
            }
        }
        let mut operations = split_unquoted(rest, |gap| gap == ';').peekable();
        while let Some(operation) = operations.next() {
            if !is_epd_operation(operation, operations.peek().is_some()) {
                return Err((operation.trim(), FenFault::ExtraText));
            }
        }
        Ok(setup)
    }

    fn from_placement<'t>(text: &'t str, letters: &mut Letters) -> Reading<'t> {
        let language = letters.detect_language(text);
        // A row's symbols, each with its column, and its length.
        let read_row = |mut rest: &'t str| {
            let (mut symbols, mut length) = (Vec::new(), 0_usize);
            while let Some(first) = rest.chars().next() {
                let mut after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
                let mut squares = rest[..rest.len() - after.len()].parse().unwrap_or(usize::MAX);
                if !first.is_ascii_digit() {
                    let piece = letters.strip_piece(rest, language);
                    after = piece.map_or(&rest[first.len_utf8()..], |(_, after)| after);
                    symbols.push((length, &rest[..rest.len() - after.len()]));
                    squares = 1;
                }
                (rest, length) = (after, length.saturating_add(squares));
            }
            (symbols, length)
        };
        let texts = text.strip_suffix('/').unwrap_or(text).split('/');
        let rows = texts.clone().count();
        let read: Vec<_> = texts.clone().take(MAX_SIDE.into()).map(read_row).collect();
        let lengths = || read.iter().map(|&(_, length)| length);
        let frequency = |&one: &usize| lengths().filter(|&other| other == one).count();
        let cols = lengths().rev().max_by_key(frequency).unwrap_or(0);
        if rows > MAX_SIDE.into() || !(1..=MAX_SIDE.into()).contains(&cols) {
            return Err((text, FenFault::Size { rows, cols }));
        }
        let mut setup = Self::empty(rows as u8, cols as u8);
        for ((text, (symbols, found)), row) in texts.zip(read).zip((0..rows).rev()) {
            for (col, symbol) in symbols {
                if !setup.put(Square::new(row as u8, col as u8), symbol, letters, language) {
                    return Err((symbol, FenFault::UnknownPiece));
                }
            }
            if found != cols {
                return Err((text, FenFault::RowLength { row: row + 1, found, expected: cols }));
            }
        }
        Ok(setup)
    }

    /// A file letter names a rook, and shows that the game is Chess960. There `K` and `Q` name the
    /// outermost rook on that wing, and in orthodox chess the one in the corner.
    /// Rights that a spec states, where `KQkq` are always those of ordinary chess.
    pub fn stated_castling(&self, text: &str) -> Option<Castling> {
        let is_orthodox = text.chars().all(|letter| "KQkq".contains(letter));
        let nobody = Self::empty(self.rows, self.cols);
        if is_orthodox { &nobody } else { self }.read_castling(text).ok()
    }

    fn read_castling(&self, field: &str) -> Result<Castling, FenFault> {
        let (mut orthodox, mut chess960, mut has_files) = (Castling::NONE, Castling::NONE, false);
        for letter in field.chars() {
            let side = if letter.is_uppercase() { Side::White } else { Side::Black };
            let home = |col| Square::new(7 * side as u8, col);
            let cols = |kind| (0..8).filter(move |&col| self.holds(home(col), side, kind));
            let king = cols(Kind::KING).min_by_key(|col| col.abs_diff(4)).unwrap_or(4);
            let rook = match letter.to_ascii_lowercase() {
                wing @ ('k' | 'q') => {
                    let corner = if wing == 'k' { 7 } else { 0 };
                    orthodox.add(side, 4, corner);
                    let rooks = cols(Kind::ROOK).filter(|&col| (col > king) == (wing == 'k'));
                    rooks.min_by_key(|col| col.abs_diff(corner))
                }
                file @ 'a'..='h' => {
                    has_files = true;
                    Some(file as u8 - b'a')
                }
                _ => return Err(FenFault::Castling),
            };
            // No game of Chess960 starts with a king in a corner.
            if let Some(rook) = rook.filter(|_| king % 7 != 0) {
                chess960.add(side, king, rook);
            }
        }
        let wing = |(side, king, rook): (Side, Square, Square)| (side, rook > king);
        let wings: Vec<_> = chess960.rights().map(wing).collect();
        match [orthodox, chess960].map(|rights| self.possible_castling(rights)) {
            _ if wings.windows(2).any(|pair| pair[0] == pair[1]) => Err(FenFault::Castling),
            _ if has_files => Ok(chess960),
            [one, other] if one == other => Ok(orthodox),
            [orthodox, chess960] => Err(FenFault::AmbiguousCastling { orthodox, chess960 }),
        }
    }
}

impl Board {
    /// The en passant field names a square only where the capture is legal.
    pub fn fen(&self) -> String {
        let rows: Vec<_> = (0..self.rows()).rev().map(|row| self.fen_row(row)).collect();
        let Arrangement { turn, castling, en_passant, halfmove_clock, move_number, .. } =
            self.arrangement();
        let (rows, turn) = (rows.join("/"), &turn.name()[..1]);
        let en_passant = en_passant.map_or("-".to_owned(), |square| square.to_string());
        format!("{rows} {turn} {castling} {en_passant} {halfmove_clock} {move_number}")
    }

    fn fen_row(&self, row: u8) -> String {
        let symbol = |square| match self.piece_at(square) {
            Some(piece) => Some(piece.side.cased(self.letters().letter(piece.kind))),
            None => self.is_wall(square).then_some('#'),
        };
        let symbols: Vec<_> = (0..self.cols()).map(|col| symbol(Square::new(row, col))).collect();
        let runs = symbols.chunk_by(|one, other| one.is_none() && other.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    }
}
