//! The kinds of piece that a board knows, with their names and letters.

use std::sync::LazyLock;

use crate::engines::attack::{Fairy, Kind, Piece, Side};
use crate::model::geometry::Movement;

const ORTHODOX: &str = "PNBRQK";
const FIGURINES: [&str; 2] = ["♙♘♗♖♕♔", "♟♞♝♜♛♚"];
/// `S` and `T` only where no fairy piece takes the letter.
const KNIGHTS: &str = "NST";

static MOVEMENTS: LazyLock<Vec<&Movement>> =
    LazyLock::new(|| Kind::NAMES.into_iter().filter_map(Movement::orthodox).collect());

#[derive(Clone, Debug, Default)]
pub struct Letters {
    fairies: Vec<Fairy>,
}

impl Letters {
    /// As many as there are letters left to print them by.
    pub const MAX_FAIRIES: usize = 20;

    /// Makes a fairy piece known, unless there are too many.
    pub fn add(&mut self, fairy: Fairy) {
        if self.kind_named(&fairy.name).is_none() && self.fairies.len() < Self::MAX_FAIRIES {
            self.fairies.push(fairy);
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..Kind::NAMES.len() + self.fairies.len()).map(|index| Kind(index as u8))
    }

    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.kinds().find(|&kind| self.name(kind) == name)
    }

    pub fn name(&self, kind: Kind) -> &str {
        self.fairy(kind).map_or_else(|| Kind::NAMES[kind.index()], |fairy| &fairy.name)
    }

    pub fn movement(&self, kind: Kind) -> &Movement {
        self.fairy(kind).map_or_else(|| MOVEMENTS[kind.index()], |fairy| &fairy.movement)
    }

    /// The capital that a kind is printed by. A fairy piece that was given none gets the first
    /// free letter of its name.
    pub fn letter(&self, kind: Kind) -> char {
        let mut used: Vec<_> = ORTHODOX.chars().collect();
        for fairy in self.fairies.iter().take((kind.index() + 1).saturating_sub(used.len())) {
            let wishes = fairy.name.chars().map(|letter| letter.to_ascii_uppercase());
            let free = wishes
                .filter(|&letter| letter.is_ascii_uppercase() && !KNIGHTS.contains(letter))
                .chain('A'..='Z')
                .find(|&letter| !used.contains(&letter) && self.declared(letter).is_none());
            used.push(fairy.letter.or(free).unwrap_or('?'));
        }
        used[kind.index()]
    }

    /// The piece that a character of a diagram or a FEN stands for.
    pub fn piece(&self, symbol: char) -> Option<Piece> {
        for side in Side::BOTH {
            if let Some(index) = FIGURINES[side as usize].chars().position(|glyph| glyph == symbol)
            {
                return Some(Piece { side, kind: Kind(index as u8) });
            }
        }
        let capital = symbol.to_ascii_uppercase();
        let kind = self
            .declared(capital)
            .or_else(|| KNIGHTS.contains(capital).then_some(Kind::KNIGHT))
            .or_else(|| ORTHODOX.find(capital).map(|index| Kind(index as u8)))?;
        Some(Piece { side: if symbol == capital { Side::White } else { Side::Black }, kind })
    }

    pub fn symbol(&self, piece: Piece) -> char {
        let capital = self.letter(piece.kind);
        if piece.side == Side::White { capital } else { capital.to_ascii_lowercase() }
    }

    fn declared(&self, capital: char) -> Option<Kind> {
        self.kinds()
            .find(|&kind| self.fairy(kind).is_some_and(|fairy| fairy.letter == Some(capital)))
    }

    fn fairy(&self, kind: Kind) -> Option<&Fairy> {
        self.fairies.get(kind.index().checked_sub(Kind::NAMES.len())?)
    }
}
