//! Writes moves in standard algebraic notation (SAN), with the letters of the board's language.

use crate::engines::attack::{Board, Kind, Move};

impl Board {
    /// The name of a legal move, with its `+` or `#`.
    pub fn san(&self, played: Move) -> String {
        self.san_among(played, &self.legal_moves())
    }

    /// The same, for a caller that has the legal moves at hand.
    pub fn san_among(&self, played: Move, legal: &[Move]) -> String {
        let mut name = self.unmarked_san(played, legal);
        let next = self.after(played);
        if next.is_in_check(next.turn()) {
            name.push(if next.can_move() { '+' } else { '#' });
        }
        name
    }

    pub(super) fn moved_kind(&self, played: Move) -> Kind {
        self.piece_at(played.from).map_or(Kind::PAWN, |piece| piece.kind)
    }

    /// Without its `+` or `#`.
    pub fn unmarked_san(&self, played: Move, legal: &[Move]) -> String {
        if self.is_castling(played) {
            return if played.to > played.from { "O-O" } else { "O-O-O" }.to_owned();
        }
        let kind = self.moved_kind(played);
        let captures = self.is_capture(played);
        let mut name = String::new();
        if kind != Kind::PAWN {
            self.letters().write(kind, &mut name);
            name += &self.origin(played, legal);
        } else if captures {
            name.push(played.from.file());
        }
        if captures {
            name.push('x');
        }
        name += &played.to.to_string();
        if let Some(promotion) = played.promotion {
            name.push('=');
            self.letters().write(promotion, &mut name);
        }
        name
    }

    /// As little of the square left as tells this piece from others of its kind.
    fn origin(&self, played: Move, legal: &[Move]) -> String {
        let from = played.from;
        let rivals: Vec<_> = legal
            .iter()
            .filter(|&&other| other.to == played.to && other.from != from)
            .filter(|&&other| self.moved_kind(other) == self.moved_kind(played))
            .map(|other| other.from)
            .collect();
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.col != from.col) {
            from.file().to_string()
        } else if rivals.iter().all(|rival| rival.row != from.row) {
            (from.row + 1).to_string()
        } else {
            from.to_string()
        }
    }
}
