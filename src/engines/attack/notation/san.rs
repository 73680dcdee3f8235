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
        let (kind, captures) = (self.moved_kind(played), self.is_capture(played));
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
        let (from, kind) = (played.from, self.moved_kind(played));
        let alike = legal.iter().filter(|&&it| it.to == played.to && self.moved_kind(it) == kind);
        let rivals: Vec<_> = alike.map(|it| it.from).filter(|&other| other != from).collect();
        let shares_file = rivals.iter().any(|rival| rival.col == from.col);
        match (shares_file, rivals.iter().any(|rival| rival.row == from.row)) {
            _ if rivals.is_empty() => String::new(),
            (false, _) => from.file().to_string(),
            (true, false) => (from.row + 1).to_string(),
            (true, true) => from.to_string(),
        }
    }
}
