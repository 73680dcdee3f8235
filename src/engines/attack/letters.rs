//! The kinds of piece that a board knows, with their names and letters.

use std::sync::LazyLock;

use super::{Kind, Piece, Side};
use crate::model::geometry::Movement;

const FIGURINES: &str = "♙♘♗♖♕♔♟♞♝♜♛♚";

static MOVEMENTS: LazyLock<Vec<&Movement>> =
    LazyLock::new(|| Kind::NAMES.into_iter().filter_map(Movement::orthodox).collect());

/// The letters of the pawn, knight, bishop, rook, queen and king, as the PGN standard lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    pub letters: &'static str,
}

impl Language {
    pub const ENGLISH: Self = Self::ALL[0];
    pub const ALL: [Self; 21] = [
        Self { name: "english", letters: "P N B R Q K" },
        Self { name: "german", letters: "B S L T D K" },
        Self { name: "french", letters: "P C F T D R" },
        Self { name: "spanish", letters: "P C A T D R" },
        Self { name: "italian", letters: "P C A T D R" },
        Self { name: "dutch", letters: "O P L T D K" },
        Self { name: "portuguese", letters: "P C B T D R" },
        Self { name: "russian", letters: "П К С Л Ф Кр" },
        Self { name: "polish", letters: "P S G W H K" },
        Self { name: "czech", letters: "P J S V D K" },
        Self { name: "slovak", letters: "P J S V D K" },
        Self { name: "hungarian", letters: "G H F B V K" },
        Self { name: "romanian", letters: "P C N T D R" },
        Self { name: "catalan", letters: "P C A T D R" },
        Self { name: "swedish", letters: "B S L T D K" },
        Self { name: "danish", letters: "B S L T D K" },
        Self { name: "norwegian", letters: "B S L T D K" },
        Self { name: "finnish", letters: "P R L T D K" },
        Self { name: "icelandic", letters: "P R B H D K" },
        Self { name: "estonian", letters: "P R O V L K" },
        Self { name: "turkish", letters: "P A F K V Ş" },
    ];

    pub const NAMES: [&str; Self::ALL.len()] = {
        let (mut names, mut index) = ([""; _], 0);
        while index < Self::ALL.len() {
            names[index] = Self::ALL[index].name;
            index += 1;
        }
        names
    };

    /// Is this one of its letters, in either case?
    pub fn has(self, letter: char) -> bool {
        self.letters.chars().any(|known| capital(known) == capital(letter))
    }

    fn kinds(self) -> impl Iterator<Item = (Kind, &'static str)> {
        self.letters.split(' ').zip(0..).map(|(letter, index)| (Kind(index), letter))
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

/// A piece that a spec defines.
#[derive(Clone, Debug)]
struct Fairy {
    name: String,
    letter: char,
    movement: Movement,
}

#[derive(Clone, Debug, Default)]
pub struct Letters {
    pub language: Language,
    fairies: Vec<Fairy>,
    t_is_knight: bool,
}

impl Letters {
    /// As many as there are letters left to print them by.
    pub const MAX_FAIRIES: usize = 20;

    /// Makes a fairy piece known, unless there are too many. One without a letter gets the first
    /// free letter of its name.
    pub fn add(&mut self, name: &str, letter: Option<char>, movement: &Movement) {
        if self.kind_named(name).is_some() || self.fairies.len() == Self::MAX_FAIRIES {
            return;
        }
        let is_free = |&letter: &char| {
            !Language::ENGLISH.has(letter) && !self.language.has(letter) && !self.is_fairy(letter)
        };
        let own =
            name.chars().map(capital).filter(|&c| c.is_ascii_uppercase() && !"ST".contains(c));
        if let Some(letter) = letter.or(own.chain('A'..='Z').chain('À'..='Ö').find(is_free)) {
            self.fairies.push(Fairy { name: name.to_owned(), letter, movement: movement.clone() });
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

    /// The capital of a kind in a FEN or a picture, which are always in English.
    pub fn letter(&self, kind: Kind) -> char {
        self.fairy(kind).map_or_else(|| b"PNBRQK"[kind.index()].into(), |fairy| fairy.letter)
    }

    /// Appends the letter of a kind in a move, which is in the board's language.
    pub(super) fn write(&self, kind: Kind, text: &mut String) {
        match self.language.kinds().nth(kind.index()) {
            Some((_, letter)) => text.push_str(letter),
            None => text.push(self.letter(kind)),
        }
    }

    /// The language of a position with these symbols: the board's, unless only English fits.
    ///
    /// This also settles whether `T`, the rook of most languages, is a knight: only if there is no
    /// other knight, and the other letters cannot all be German, Dutch, or those of a Romance language.
    pub fn detect_language(&mut self, symbols: &str) -> Language {
        let letters = symbols.chars().filter(|&c| c.is_alphabetic() && !self.is_fairy(c));
        let all_in = |known: &str| letters.clone().all(|letter| known.contains(capital(letter)));
        if self.language != Language::ENGLISH {
            let is_own = letters.clone().all(|letter| self.language.has(letter));
            return if !is_own && all_in("PNBRQK") { Language::ENGLISH } else { self.language };
        }
        self.t_is_knight =
            all_in("TPBRQK") && !["PBRQK", "TKB", "TKP", "TRBP"].into_iter().any(all_in);
        self.language
    }

    /// A letter that is one kind in English and another in the board's language, with those kinds,
    /// if the symbols can all be read in both.
    pub(super) fn ambiguous_letter(&self, symbols: &str) -> Option<(char, Kind, Kind)> {
        let letters = symbols.chars().filter(|&c| c.is_alphabetic() && !self.is_fairy(c));
        let readings = letters.map(capital).map(|letter| {
            let kind_in = |language: Language| {
                language.kinds().find(|(_, known)| known.chars().eq([letter])).map(|it| it.0)
            };
            Some((letter, kind_in(Language::ENGLISH)?, kind_in(self.language)?))
        });
        let readings: Vec<_> = readings.collect::<Option<_>>()?;
        readings.into_iter().find(|(_, english, own)| english != own)
    }

    /// The piece whose symbol starts the text, and the rest of the text.
    pub fn strip_piece<'t>(&self, text: &'t str, language: Language) -> Option<(Piece, &'t str)> {
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        if let Some(index) = FIGURINES.chars().position(|figurine| figurine == first) {
            let piece = Piece { side: Side::BOTH[index / 6], kind: Kind(index as u8 % 6) };
            // A chess symbol is often pasted with a mark that chooses its style.
            return Some((piece, rest.trim_start_matches(['\u{fe0e}', '\u{fe0f}'])));
        }
        let letter = capital(first);
        let fairy = self.kinds().find(|&kind| kind.is_fairy() && self.letter(kind) == letter);
        // The king comes last, so the Russian `Кр` wins over `К`.
        let orthodox = language.kinds().filter_map(|(kind, known)| {
            Some((kind, rest.strip_prefix(known.strip_prefix(letter)?)?))
        });
        let is_knight =
            language == Language::ENGLISH && (letter == 'S' || letter == 'T' && self.t_is_knight);
        let (kind, rest) = (fairy.map(|kind| (kind, rest)).or(orthodox.last()))
            .or(is_knight.then_some((Kind::KNIGHT, rest)))?;
        Some((Piece { side: if first == letter { Side::White } else { Side::Black }, kind }, rest))
    }

    fn is_fairy(&self, letter: char) -> bool {
        self.fairies.iter().any(|fairy| fairy.letter == capital(letter))
    }

    fn fairy(&self, kind: Kind) -> Option<&Fairy> {
        self.fairies.get(kind.index().checked_sub(Kind::NAMES.len())?)
    }
}

fn capital(letter: char) -> char {
    letter.to_uppercase().next().unwrap_or(letter)
}
