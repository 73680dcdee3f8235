//! Reads a move in SAN, long algebraic notation or UCI: first its form, then which legal move it is.

use crate::engines::attack::{Board, Castling, Kind, Language, Move, Square};

const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];
const CAPTURE_SIGNS: [char; 6] = ['x', 'X', '×', 'х', ':', '*'];
/// Marks that claim nothing. Those with a `+` are evaluations.
const REMARKS: &str =
    "+- -+ +− −+ +– –+ +/- -/+ += =+ +/= =/+ = ± ∓ ⩲ ⩱ ∞ □ ! ? ‼ ⁇ ⁈ ⁉ e.p. e.p ep";

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveFault {
    NotAMove,
    Illegal,
    Ambiguous(Vec<Move>),
    NoCheck(Move),
    NoMate(Move),
}

/// What the marks after a move say of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Check,
    /// `++` is used for both.
    MateOrDoubleCheck,
    Mate,
}

/// A move without the marks that follow it, and the most that they claim.
pub(super) fn split_marks(text: &str) -> (&str, Option<Claim>) {
    let marks = [
        (REMARKS, None),
        ("++", Some(Claim::MateOrDoubleCheck)),
        ("+ † check", Some(Claim::Check)),
        ("# ‡ ≠ mate", Some(Claim::Mate)),
    ];
    let (mut text, mut most) = (text.trim(), None);
    while let Some((rest, claim)) = marks.iter().find_map(|&(marks, claim)| {
        Some((marks.split(' ').find_map(|mark| text.strip_suffix(mark))?, claim))
    }) {
        (text, most) = (rest.trim_end(), most.max(claim));
    }
    (text, most)
}

/// What a text says of a move. The kind is left open only where the square left is given in full.
#[derive(Clone, Copy)]
enum Pattern {
    Castling { kingside: bool },
    Path { kind: Option<Kind>, col: Option<u8>, row: Option<u8>, to: Square, lands: Option<Kind> },
}

impl Board {
    /// The language of some moves: the board's, unless only English fits them all.
    pub fn language_of(&self, moves: &[&str]) -> Language {
        let own = self.letters().language;
        let reads = |text, language| self.pattern(split_marks(text).0, language).is_some();
        let fits = |language| moves.iter().all(|&text| reads(text, language));
        let is_own = own == Language::ENGLISH || fits(own) || !fits(Language::ENGLISH);
        if is_own { own } else { Language::ENGLISH }
    }

    pub fn read_move(&self, text: &str) -> Result<Move, MoveFault> {
        self.read_move_in(text, self.language_of(&[text]))
    }

    pub fn read_move_in(&self, text: &str, language: Language) -> Result<Move, MoveFault> {
        let (text, claim) = split_marks(text);
        let pattern = self.pattern(text, language).ok_or(MoveFault::NotAMove)?;
        let legal = self.legal_moves();
        let fitting: Vec<_> = legal.iter().copied().filter(|&it| self.fits(it, pattern)).collect();
        let played = match fitting[..] {
            [] => return Err(MoveFault::Illegal),
            [only] => only,
            // On a board with an x-file, only this tells `Rxa1` from a capture.
            _ => (fitting.iter().copied().find(|&it| self.unmarked_san(it, &legal) == text))
                .ok_or(MoveFault::Ambiguous(fitting))?,
        };
        let Some(claim) = claim else { return Ok(played) };
        let next = self.after(played);
        match (claim, next.checks(next.turn()).len()) {
            (Claim::Check, 0) => Err(MoveFault::NoCheck(played)),
            (Claim::Check, _) | (Claim::MateOrDoubleCheck, 2..) => Ok(played),
            _ => next.is_checkmate().then_some(played).ok_or(MoveFault::NoMate(played)),
        }
    }

    fn fits(&self, played: Move, pattern: Pattern) -> bool {
        let (from, castles) = (played.from, self.is_castling(played));
        match pattern {
            Pattern::Castling { kingside } => castles && kingside == (played.to > from),
            Pattern::Path { kind, col, row, to, lands: promotion } => {
                let [king, _] = Castling::destinations(from, played.to);
                let is_long_step = castles && to == king && to.col.abs_diff(from.col) > 1;
                (to == played.to || is_long_step)
                    && (!castles || col.and(row).is_some())
                    && kind.is_none_or(|kind| kind == self.moved_kind(played))
                    && col.is_none_or(|col| col == from.col)
                    && row.is_none_or(|row| row == from.row)
                    && promotion.is_none_or(|kind| Some(kind) == played.promotion)
            }
        }
    }

    fn pattern(&self, text: &str, language: Language) -> Option<Pattern> {
        let rings = text.replace(DASHES, "");
        if rings.chars().all(|ring| "Oo0О".contains(ring)) {
            let rings = rings.chars().count();
            return matches!(rings, 2 | 3).then_some(Pattern::Castling { kingside: rings == 2 });
        }
        // No language names a pawn in a move, and the German `B` would be taken for a bishop.
        let is_named = |kind| kind != Kind::PAWN || text.starts_with(['P', 'p', '♙', '♟']);
        let named = self.letters().strip_piece(text, language).filter(|it| is_named(it.0.kind));
        let with_letter = |rest: &str| self.path(rest, Some(named?.0.kind), language);
        let rest = named.map_or("", |(_, rest)| rest);
        if let Some(pattern) = with_letter(rest).filter(|_| !text.starts_with(char::is_lowercase)) {
            return Some(pattern);
        }
        // Capitals throughout, as in `E2E4` and `NF3`, or a small letter for the piece.
        let has_small = text.contains(char::is_lowercase);
        let cased = |text: &str| if has_small { text.to_owned() } else { text.to_lowercase() };
        let bare = self.path(&cased(text), None, language);
        // A small letter that could be a pawn's file, as in `bc4`, is never a piece.
        let is_piece = matches!(bare, Some(Pattern::Path { col: Some(col), row: None, to, .. })
            if !has_small || col.abs_diff(to.col) > 1);
        let lettered = || with_letter(&cased(rest));
        if is_piece { lettered().or(bare) } else { bare.or_else(lettered) }
    }

    /// What follows a piece's letter: some of the square left, the square reached and a promotion.
    fn path(&self, text: &str, kind: Option<Kind>, language: Language) -> Option<Pattern> {
        let (path, ending) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let (origin, to) = path.split_at(path.rfind(|c: char| c.is_ascii_lowercase())?);
        let to = Square::named(to).filter(|to| to.is_within(self.rows(), self.cols()))?;
        let before_capture = origin.strip_suffix(CAPTURE_SIGNS);
        let origin = before_capture.or(origin.strip_suffix(DASHES)).unwrap_or(origin);
        let mut col = origin.bytes().next().filter(u8::is_ascii_lowercase).map(|file| file - b'a');
        let rank = &origin[usize::from(col.is_some())..];
        let row =
            if rank.is_empty() { None } else { Some(Square::named(&format!("a{rank}"))?.row) };
        let kind = kind.or(col.and(row).is_none().then_some(Kind::PAWN));
        let is_pawn = kind == Some(Kind::PAWN);
        let is_off_board = col >= Some(self.cols()) || row >= Some(self.rows());
        if is_off_board || is_pawn && col.is_none() && row.is_some() {
            return None;
        }
        if is_pawn && before_capture.is_none() {
            col = col.or(Some(to.col));
        }
        let promotion = match &*ending.replace(['=', '/', '(', ')', ':'], "") {
            "" => None,
            letter => {
                // UCI's letters are English everywhere.
                let language = if "qrbn".contains(letter) { Language::ENGLISH } else { language };
                let (piece, rest) = self.letters().strip_piece(letter, language)?;
                let may_promote = (is_pawn || kind.is_none()) && piece.kind != Kind::PAWN;
                Some((may_promote && rest.is_empty()).then_some(piece.kind)?)
            }
        };
        Some(Pattern::Path { kind, col, row, to, lands: promotion })
    }
}
