//! Reads pieces as problemists list them: `Kc8 Ra1 Pa2b2`.

use crate::engines::attack::{Kind, Letters, Square};
use crate::outcome::{ProblemError, clip};

/// Each with its name in the text.
type Squares<'t> = Vec<(Square, &'t str)>;

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;".contains(it)).filter(|word| !word.is_empty())
}

/// The squares of `a2b2`, on a board of any size.
pub fn squares(mut text: &str) -> Option<Squares<'_>> {
    let mut squares = Vec::new();
    while squares.is_empty() || !text.is_empty() {
        let rest = text.get(1..)?.trim_start_matches(|it: char| it.is_ascii_digit());
        let name = &text[..text.len() - rest.len()];
        squares.push((Square::named(name)?, name));
        text = rest;
    }
    Some(squares)
}

/// A kind and its squares. Squares alone are more pawns, if pawns came last.
pub fn entry<'t>(
    word: &'t str,
    last: Option<Kind>,
    letters: &Letters,
) -> Result<(Kind, Squares<'t>), ProblemError> {
    let text = clip(word, 20);
    match (squares(word), letters.strip_piece(word, letters.language)) {
        (Some(more), _) if last == Some(Kind::PAWN) => Ok((Kind::PAWN, more)),
        (Some(_), _) => {
            let pawn = letters.language.letters.split(' ').next().unwrap_or_default();
            Err(ProblemError::BareSquare { text, pawn })
        }
        (None, Some((piece, rest))) if let Some(squares) = squares(rest) => {
            Ok((piece.kind, squares))
        }
        _ => Err(ProblemError::NotAnEntry { text, letters: letters.language.letters }),
    }
}
