//! Reads Betza notation: groups of modifiers, an atom and a range.

use std::ops::Range;

use super::{Hop, Line, UNLIMITED};

const ATOMS: &str = "the atoms are W F D N A H C Z G and K Q R B";
const MODIFIERS: &str = "the modifiers are m c, f b l r s v, and n p g";

/// Why a text is not Betza notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BetzaError {
    /// Bytes of the text.
    pub at: Range<usize>,
    pub message: String,
    pub hint: String,
}

fn refuse<T>(at: Range<usize>, message: &str, hint: &str) -> Result<T, BetzaError> {
    Err(BetzaError { at, message: message.to_owned(), hint: hint.to_owned() })
}

/// The leaps that a letter stands for, and whether it rides by itself.
fn atom(letter: char) -> Option<(&'static [(i8, i8)], bool)> {
    Some(match letter {
        'W' => (&[(1, 0)], false),
        'F' => (&[(1, 1)], false),
        'D' => (&[(2, 0)], false),
        'N' => (&[(2, 1)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(3, 0)], false),
        'C' => (&[(3, 1)], false),
        'Z' => (&[(3, 2)], false),
        'G' => (&[(3, 3)], false),
        'K' => (&[(1, 0), (1, 1)], false),
        'Q' => (&[(1, 0), (1, 1)], true),
        'R' => (&[(1, 0)], true),
        'B' => (&[(1, 1)], true),
        _ => return None,
    })
}

pub(super) fn read(text: &str) -> Result<Vec<Line>, BetzaError> {
    if text.is_empty() {
        return refuse(0..0, "this piece has no moves", "write some, such as \"QN\" or \"mRcpR\"");
    }
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let group = Group::read(text, start)?;
        group.check()?;
        lines.extend(group.lines());
        start = group.at.end;
    }
    Ok(lines)
}

/// One atom with what qualifies it, such as `mfR4`.
struct Group<'a> {
    at: Range<usize>,
    modifiers: &'a str,
    leaps: &'static [(i8, i8)],
    range: u64,
}

impl<'a> Group<'a> {
    fn read(text: &'a str, start: usize) -> Result<Self, BetzaError> {
        let mut rest = text[start..].trim_start_matches(|letter| "mcfblrsvnpg".contains(letter));
        let atom_at = text.len() - rest.len();
        let modifiers = &text[start..atom_at];
        let Some(letter) = rest.chars().next() else {
            let message = format!("`{modifiers}` has no atom after it");
            let hint = format!("modifiers come before an atom, which is a capital: {ATOMS}");
            return refuse(start..atom_at, &message, &hint);
        };
        let Some((leaps, mut rides)) = atom(letter) else {
            return Err(unknown(letter, atom_at));
        };
        rest = &rest[1..];
        if let Some(after_double) = rest.strip_prefix(letter) {
            (rest, rides) = (after_double, true);
        }
        let after_range = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let range = match &rest[..rest.len() - after_range.len()] {
            "" if !rides => 1,
            digits => digits.parse().ok().filter(|&range| range > 0).unwrap_or(UNLIMITED),
        };
        Ok(Self { at: start..text.len() - after_range.len(), modifiers, leaps, range })
    }

    /// Refuses what the programs that read Betza notation disagree on.
    fn check(&self) -> Result<(), BetzaError> {
        let at = self.at.clone();
        if self.has('p') && self.has('g') {
            let hint = "give each its own atom, as in \"pRgB\"";
            return refuse(at, "`p` and `g` cannot qualify one atom", hint);
        }
        if self.hop() != Hop::Never && self.range != UNLIMITED {
            let letter = if self.has('p') { 'p' } else { 'g' };
            let message = format!("`{letter}` needs a rider without a range");
            let hint = format!("write \"{letter}R\", \"{letter}Q\" or \"{letter}NN\"");
            return refuse(at, &message, &hint);
        }
        if self.leaps.len() > 1 && self.directions().iter().any(|(first, second)| first != second) {
            let message = "a pair of directions before `K` or `Q` can be read in two ways";
            let hint = "give the straight and the diagonal moves apart, as in \"fsWfF\"";
            return refuse(at, message, hint);
        }
        Ok(())
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }

    fn hop(&self) -> Hop {
        if self.has('p') {
            Hop::Cannon
        } else if self.has('g') {
            Hop::Grasshopper
        } else {
            Hop::Never
        }
    }

    /// Letters at right angles pair up, as in `fr`. A letter alone counts as doubled.
    fn directions(&self) -> Vec<(char, char)> {
        let is_direction = |letter: char| "fbvlrs".contains(letter);
        let is_vertical = |letter: char| "fbv".contains(letter);
        let mut letters = self.modifiers.chars().peekable();
        let mut pairs = Vec::new();
        while let Some(first) = letters.next() {
            if is_direction(first) {
                let second = letters.next_if(|&next| {
                    next == first || is_direction(next) && is_vertical(next) != is_vertical(first)
                });
                pairs.push((first, second.unwrap_or(first)));
            }
        }
        pairs
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        let directions = self.directions();
        self.leaps
            .iter()
            .flat_map(|&(long, short)| [(long, short), (short, long)])
            .flat_map(|(rows, cols)| [(rows, cols), (rows, -cols), (-rows, cols), (-rows, -cols)])
            .filter(move |&leap| {
                directions.is_empty() || directions.iter().any(|&pair| selects(pair, leap))
            })
            .map(|leap| Line {
                leap,
                range: self.range,
                moves: self.has('m') || !self.has('c'),
                captures: self.has('c') || !self.has('m'),
                blockable: self.has('n') && leap.0.abs().max(leap.1.abs()) > 1,
                hop: self.hop(),
            })
    }
}

/// Of an oblique leap the second letter names the long leg, so `fN` is shogi's knight and
/// `fsN` the two wide forward leaps. Of a straight leap either letter will do.
fn selects((first, second): (char, char), (rows, cols): (i8, i8)) -> bool {
    let goes = |letter| match letter {
        'f' => rows > 0,
        'b' => rows < 0,
        'v' => rows != 0,
        'r' => cols > 0,
        'l' => cols < 0,
        _ => cols != 0,
    };
    if rows == 0 || cols == 0 {
        return goes(first) || goes(second);
    }
    let (along, across) = if "fbv".contains(second) { (rows, cols) } else { (cols, rows) };
    goes(first) && goes(second) && along.abs() >= across.abs()
}

fn unknown(letter: char, at: usize) -> BetzaError {
    let unsupported =
        |name: &str| format!("the Betza modifier `{letter}` ({name}) is not supported");
    let (message, hint) = match letter {
        'L' => ("`L` is not an atom here".to_owned(), "the camel is `C`"),
        'J' => ("`J` is not an atom here".to_owned(), "the zebra is `Z`"),
        'h' => (unsupported("half"), "name each pair of leaps: \"fhN\" is \"fNfsN\""),
        'a' => (unsupported("again"), MODIFIERS),
        'e' => (unsupported("en passant"), MODIFIERS),
        'i' => (unsupported("first move only"), MODIFIERS),
        'j' => (unsupported("must jump"), MODIFIERS),
        'o' => (unsupported("cylindrical"), MODIFIERS),
        'q' => (unsupported("circular"), MODIFIERS),
        'z' => (unsupported("zigzag"), MODIFIERS),
        'a'..='z' => (format!("`{letter}` is not a Betza modifier"), MODIFIERS),
        'A'..='Z' => (format!("`{letter}` is not a Betza atom"), ATOMS),
        '0'..='9' => ("this range has no atom before it".to_owned(), "write it as in \"R4\""),
        _ => (
            format!("`{}` has no meaning in Betza notation", letter.escape_debug()),
            "write the moves one after another, as in \"QN\" or \"mRcpR\"",
        ),
    };
    BetzaError { at: at..at + letter.len_utf8(), message, hint: hint.to_owned() }
}
