//! Reads Ralph Betza's notation: groups of modifiers, an atom and a range.
//!
//! A text is refused wherever Fairy-Stockfish would not move the piece as the notation says.

use std::ops::Range;

use super::line::{Hop, Line, UNLIMITED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BetzaError {
    Empty,
    Unknown(char),
    NoAtom,
    Directions,
    Rider,
    Hopper,
    Lame,
    Overlap,
}

type Result<T> = std::result::Result<T, (Range<usize>, BetzaError)>;

/// The leaps that a letter stands for.
fn atom(letter: char) -> Option<&'static [(i8, i8)]> {
    Some(match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

pub(super) fn read(text: &str) -> Result<Vec<Line>> {
    // Each line once, with whether it was written as a rider's and where it first was.
    let mut lines: Vec<(Line, bool, Range<usize>)> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let group = Group::read(text, start)?;
        group.check().map_err(|error| (group.at.clone(), error))?;
        for line in group.lines() {
            let alike = || lines.iter().filter(|(_, rides, _)| *rides == group.rides);
            if alike().any(|(earlier, ..)| replaces(&line, earlier)) {
                return Err((group.at.clone(), BetzaError::Overlap));
            }
            if alike().all(|(earlier, ..)| *earlier != line) {
                lines.push((line, group.rides, group.at.clone()));
            }
        }
        start = group.at.end;
    }
    let blockable = || lines.iter().filter(|(line, rides, _)| *rides || line.blockable);
    let all: Vec<_> = blockable().map(|&(line, ..)| line).collect();
    for (one, _, at) in blockable() {
        if let Some((.., other)) = blockable().find(|(other, ..)| leaks(one, other, &all)) {
            let later = if at.start > other.start { at } else { other };
            return Err((later.clone(), BetzaError::Overlap));
        }
    }
    if lines.is_empty() {
        return Err((0..0, BetzaError::Empty));
    }
    Ok(lines.into_iter().map(|(line, ..)| line).collect())
}

/// Of two leapers, riders or hoppers with one leap, Fairy-Stockfish keeps only the later.
fn replaces(later: &Line, earlier: &Line) -> bool {
    let loses_moves = later.hop == earlier.hop
        && (later.range < earlier.range || later.blockable && !earlier.blockable)
        || (later.hop, earlier.hop) == (Hop::Grasshopper, Hop::Cannon);
    later.leap == earlier.leap
        && loses_moves
        && (later.moves && earlier.moves || later.captures && earlier.captures)
}

/// Fairy-Stockfish applies each way of passing pieces to a whole rank, a whole file, both
/// diagonals or all the knight's lines. Would `one` thus give `other` a way that it lacks?
fn leaks(one: &Line, other: &Line, all: &[Line]) -> bool {
    let direction = |&Line { leap: (rows, cols), .. }: &Line| {
        let is_oblique = rows * cols != 0 && rows.abs() != cols.abs();
        if is_oblique { (rows, cols) } else { (rows.signum(), cols.signum()) }
    };
    let family = |line: &Line| match direction(line) {
        (rows, cols) if rows * cols == 0 => (rows.abs(), cols.abs()),
        (rows, cols) => (rows.abs().max(cols.abs()), rows.abs().min(cols.abs())),
    };
    // A plain rider passes nothing, so on straight and diagonal lines only hoppers differ from it.
    let differs =
        one.hop != other.hop || family(one) == (2, 1) && other.blockable && !one.blockable;
    // It blocks `nD` as it does a rook.
    let is_lame = one.blockable && one.leap.0 * one.leap.1 != 0;
    let modes: [fn(&Line) -> bool; 2] = [|line| line.moves, |line| line.captures];
    let lacks = |mode: fn(&Line) -> bool| {
        let has_way = |line: &Line| {
            (direction(line), line.hop, line.blockable) == (direction(other), one.hop, is_lame)
                && (line.blockable || line.range >= other.range)
        };
        mode(one) && mode(other) && !all.iter().any(|line| mode(line) && has_way(line))
    };
    family(one) == family(other) && differs && modes.into_iter().any(lacks)
}

/// One atom with what qualifies it, such as `mfR4`.
struct Group<'a> {
    at: Range<usize>,
    modifiers: &'a str,
    leaps: &'static [(i8, i8)],
    rides: bool,
    digit: Option<u32>,
}

impl<'a> Group<'a> {
    fn read(text: &'a str, start: usize) -> Result<Self> {
        let rest = text[start..].trim_start_matches(|letter| "mcfblrsvhnpg".contains(letter));
        let (atom_at, mut letters) = (text.len() - rest.len(), rest.chars());
        let letter = letters.next().ok_or((start..atom_at, BetzaError::NoAtom))?;
        let unknown = (atom_at..atom_at + letter.len_utf8(), BetzaError::Unknown(letter));
        let suffix = letters.next().filter(|&next| next == letter || next.is_ascii_digit());
        Ok(Self {
            at: start..atom_at + 1 + usize::from(suffix.is_some()),
            modifiers: &text[start..atom_at],
            leaps: atom(letter).ok_or(unknown)?,
            rides: "RBQ".contains(letter) || suffix.is_some(),
            digit: suffix.and_then(|suffix| suffix.to_digit(10)),
        })
    }

    fn check(&self) -> std::result::Result<(), BetzaError> {
        let (long, short) = self.leaps[0];
        let is_slider = self.rides && long == 1;
        let is_clear = |(first, second)| match (first, second) {
            ('h', _) => "lr".contains(second) && short != 0 && short != long,
            _ if first == second => true,
            _ => self.leaps.len() == 1 && ("fblr".contains(first) || short == 0 && second != 'h'),
        };
        let is_unlimited = self.digit.is_none() || self.digit == Some(0) && !self.has('g');
        let can_hop = is_slider && is_unlimited && !(self.has('p') && self.has('g'));
        let can_be_lame = !self.rides && (long == 2 || (long, short) == (3, 2));
        Err(match () {
            () if self.hop() != Hop::Never && !can_hop => BetzaError::Hopper,
            () if self.rides && !is_slider && (long, short) != (2, 1) => BetzaError::Rider,
            () if self.has('n') && !is_slider && !can_be_lame => BetzaError::Lame,
            () if !self.directions().into_iter().all(is_clear) => BetzaError::Directions,
            () => return Ok(()),
        })
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }

    fn hop(&self) -> Hop {
        match (self.has('p'), self.has('g')) {
            (true, _) => Hop::Cannon,
            (_, true) => Hop::Grasshopper,
            _ => Hop::Never,
        }
    }

    /// Letters at right angles pair up, as in `fr`, and so does any with `h`. A letter alone counts as doubled.
    fn directions(&self) -> Vec<(char, char)> {
        let is_direction = |letter: char| "fbvlrsh".contains(letter);
        let is_vertical = |letter: char| "fbv".contains(letter);
        let mut letters = self.modifiers.chars().peekable();
        let mut pairs = Vec::new();
        while let Some(first) = letters.find(|&letter| is_direction(letter)) {
            let crosses =
                |next| is_vertical(next) != is_vertical(first) || [first, next].contains(&'h');
            let second =
                letters.next_if(|&next| next == first || is_direction(next) && crosses(next));
            pairs.push((first, second.unwrap_or(first)));
        }
        pairs
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        let pairs = self.directions();
        let range = match self.digit {
            Some(digit @ 1..) => digit.into(),
            _ if self.rides => UNLIMITED,
            _ => 1,
        };
        let legs = self.leaps.iter().flat_map(|&(long, short)| [(long, short), (short, long)]);
        legs.flat_map(|(rows, cols)| [(rows, cols), (rows, -cols), (-rows, cols), (-rows, -cols)])
            .filter(move |&leap| pairs.is_empty() || pairs.iter().any(|&pair| selects(pair, leap)))
            .map(move |leap| Line {
                leap,
                range,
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
    let (along, across) = if "fbv".contains(second) { (rows, cols) } else { (cols, rows) };
    match (first, second) {
        // The four leaps that bend to one side after their long leg.
        ('h', _) => ((rows.abs() > cols.abs()) == (rows * cols > 0)) == (second == 'r'),
        (_, 'h') => goes(first),
        _ if rows == 0 || cols == 0 => goes(first) || goes(second),
        _ => goes(first) && goes(second) && along.abs() >= across.abs(),
    }
}
