//! A problem as a collection holds it, on its way to a spec.

use std::collections::BTreeMap;

use super::fairies::Fairy;
use crate::model::Stipulation;
use crate::outcome::ProblemError;

/// Why a problem cannot be stated, with the part of the file that is at fault.
pub type Fault<'t> = (&'t str, String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// By its English letter.
    Chess(char),
    Fairy(&'static Fairy),
}

#[derive(Default)]
pub struct Problem<'t> {
    /// Its part of the file.
    pub text: &'t str,
    pub title: Vec<String>,
    pub authors: Vec<String>,
    pub source: Vec<String>,
    pub notes: Vec<String>,
    /// The position is the one or the other.
    pub fen: Option<String>,
    /// By the name of the square: whether the man is White's, and its kind.
    pub men: BTreeMap<String, (bool, Kind)>,
    /// The rights of a FEN that are ruled out.
    pub lost_castling: String,
    pub en_passant: Option<String>,
    /// In the order met, each with the letter that it has in the spec.
    pub fairies: Vec<(&'static Fairy, char)>,
    /// The diagram unless it is a zeroposition, and the twins.
    pub parts: Vec<Part>,
    /// How many solutions the composer meant each part to have.
    pub intended: Option<u64>,
    /// A solution was given, and could not be read as moves.
    pub has_unread_solution: bool,
    /// The first reason why it cannot be stated.
    pub fault: Option<Fault<'t>>,
}

#[derive(Clone, Default)]
pub struct Part {
    /// As `twin` takes them.
    pub changes: Vec<String>,
    /// `None` is the shortest mate that there is.
    pub stipulation: Option<Stipulation>,
    /// Each solution's moves. Where one side resists, that is the key alone.
    pub published: Option<Vec<Vec<String>>>,
}

impl<'t> Problem<'t> {
    pub fn refuse(&mut self, (part, reason): Fault<'t>) {
        self.fault.get_or_insert((part, reason));
    }

    /// A fairy piece gets the first free letter of its name, when it is first met.
    pub fn letter(&mut self, kind: Kind) -> Result<char, String> {
        let fairy = match kind {
            Kind::Chess(letter) => return Ok(letter),
            Kind::Fairy(fairy) => fairy,
        };
        if let Some(&(_, letter)) = self.fairies.iter().find(|(known, _)| *known == fairy) {
            return Ok(letter);
        }
        let is_free = |&letter: &char| {
            !"KQRBNPST_".contains(letter) && self.fairies.iter().all(|known| known.1 != letter)
        };
        let letter = fairy.name.to_uppercase().chars().chain('A'..='Z').find(is_free);
        let letter = letter.ok_or("it has more kinds of fairy piece than there are letters")?;
        self.fairies.push((fairy, letter));
        Ok(letter)
    }

    /// Takes the placement of a FEN and up to five further fields.
    pub fn set_fen(&mut self, text: &'t str) {
        let fields: Vec<_> = text.split_whitespace().collect();
        let width = |it: char| it.to_digit(10).or("KQRBNPSkqrbnps".contains(it).then_some(1));
        let is_rank = |rank: &str| rank.chars().map(width).sum::<Option<u32>>() == Some(8);
        let ranks: Vec<_> = fields.first().map_or(Vec::new(), |it| it.split('/').collect());
        let has_turn = fields.get(1).is_none_or(|turn| ["w", "b"].contains(turn));
        if ranks.len() != 8 || !ranks.into_iter().all(is_rank) || !has_turn || fields.len() > 6 {
            self.refuse((text, "this is not the FEN of a chess position".to_owned()));
        }
        self.fen = Some(fields.join(" "));
    }
}

pub fn stipulation(text: &str) -> Result<Stipulation, Fault<'_>> {
    Stipulation::read(text)
        .map_err(|(part, fault)| (part, ProblemError::of(part, fault).to_string()))
}

/// The length in words such as "White mates in two".
pub fn mate_in(text: &str) -> Option<u8> {
    const NUMBERS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let text = text.to_lowercase();
    let words: Vec<_> =
        text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let is_direct = !words.iter().any(|word| ["help", "self", "reflex", "series"].contains(word));
    words.windows(3).filter(|_| is_direct).find_map(|words| {
        let named = NUMBERS.iter().zip(1..).find(|(name, _)| **name == words[2]).map(|it| it.1);
        let is_phrase = ["mate", "mates", "checkmate"].contains(&words[0]) && words[1] == "in";
        named.or(words[2].parse().ok()).filter(|&moves| is_phrase && moves > 0)
    })
}

/// The number of solutions in a text that says no more than `3`, `2.1.1.1`, `2.2.1...` or `2 solutions`.
pub fn solution_count(text: &str) -> Option<u64> {
    let text = text.trim().to_lowercase();
    let numbers = text.trim_end_matches(|it: char| !it.is_ascii_digit());
    let noun = text[numbers.len()..].trim_start_matches([' ', '.', '…']);
    let is_count = noun.is_empty() || ["sol", "lös", "loes"].iter().any(|it| noun.starts_with(it));
    // A half move before the first is written as a leading zero.
    let mut factors = numbers.strip_prefix("0.").unwrap_or(numbers).split(['.', ';']);
    factors
        .try_fold(1_u64, |all, it| all.checked_mul(it.parse().ok()?))
        .filter(|&it| is_count && it > 0)
}
