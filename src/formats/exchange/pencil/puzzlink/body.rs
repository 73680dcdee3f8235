//! The encodings that the genres share, each as a reader and a writer.

use crate::formats::exchange::pencil::{Read, Written};
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, Unwritable, clip};

/// Each longer form of a number: its sign, its hexadecimal digits, what they are added to, and the
/// first number that is too large for it.
const LONG_NUMBERS: [(char, usize, i64, i64); 6] = [
    ('-', 2, 0, 256),
    ('+', 3, 0, 4096),
    ('=', 3, 4096, 8192),
    ('@', 3, 8192, 12240),
    ('*', 4, 12240, 77776),
    ('$', 5, 77776, 77776 + (1 << 20)),
];

/// What is left to read of an address.
pub struct Body<'a> {
    rest: &'a str,
    /// From the character that was read last.
    last: &'a str,
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, last: text }
    }

    /// Whether only the punctuation that gathers after an address is left.
    pub fn is_at_end(&self) -> bool {
        self.rest.chars().all(|it| "/.=!".contains(it))
    }

    pub fn finish(&mut self) -> Read<()> {
        self.last = self.rest;
        if self.is_at_end() { Ok(()) } else { Err(self.stray()) }
    }

    pub fn stray(&self) -> Unreadable {
        if self.last == "/" { Unreadable::CutShort } else { Unreadable::Stray(clip(self.last, 12)) }
    }

    pub fn letter(&mut self) -> Read<char> {
        let letter = self.rest.chars().next().ok_or(Unreadable::CutShort)?;
        (self.last, self.rest) = (self.rest, &self.rest[letter.len_utf8()..]);
        Ok(letter)
    }

    pub fn skip(&mut self, letter: char) -> bool {
        self.rest.starts_with(letter) && self.letter().is_ok()
    }

    /// Up to the next `/`, which is skipped.
    pub fn field(&mut self) -> &'a str {
        let (field, rest) = self.rest.split_once('/').unwrap_or((self.rest, ""));
        (self.last, self.rest) = (self.rest, rest);
        field
    }

    pub fn digit(&self, letter: char, radix: u32) -> Read<i64> {
        let digit = letter.to_digit(radix).filter(|_| !letter.is_ascii_uppercase());
        digit.map(i64::from).ok_or_else(|| self.stray())
    }

    pub fn digits(&mut self, count: usize, radix: u32) -> Read<i64> {
        (0..count).try_fold(0, |number, _| {
            let letter = self.letter()?;
            Ok(number * i64::from(radix) + self.digit(letter, radix)?)
        })
    }

    /// The number, or the `?`, that starts with this letter.
    pub fn number(&mut self, first: char) -> Read<Plain> {
        let sign = if first == '%' { '@' } else { first };
        match LONG_NUMBERS.iter().find(|form| form.0 == sign) {
            Some(&(_, digits, base, _)) => Ok(Plain::Int(base + self.digits(digits, 16)?)),
            None if first == '.' => Ok("?".into()),
            None => self.digit(first, 16).map(Plain::Int),
        }
    }

    /// Cells in which the letters from `one_blank` to `z` are runs of blanks. `mark` reads any other
    /// cell from its first letter, and tells how many blanks after it that letter stands for too.
    pub fn sparse(
        &mut self,
        count: usize,
        one_blank: char,
        mut mark: impl FnMut(&mut Self, char) -> Read<(Plain, usize)>,
    ) -> Read<Vec<Plain>> {
        let mut cells = Vec::new();
        while cells.len() < count {
            let letter = self.letter()?;
            let blanks = if (one_blank..='z').contains(&letter) {
                let run = letter as usize - one_blank as usize + 1;
                Some(run).filter(|run| cells.len() + run <= count).ok_or_else(|| self.stray())?
            } else {
                let (found, blanks) = mark(self, letter)?;
                cells.push(found);
                blanks
            };
            cells.resize(count.min(cells.len() + blanks), Plain::None);
        }
        Ok(cells)
    }

    pub fn numbers(&mut self, count: usize) -> Read<Vec<Plain>> {
        self.sparse(count, 'g', |body, first| Ok((body.number(first)?, 0)))
    }

    /// Values below `base`, so many to a letter, the first as its highest digit.
    fn packed(&mut self, count: usize, base: u32, each: u32) -> Read<Vec<u32>> {
        let mut values = Vec::new();
        while values.len() < count {
            let letter = self.digits(1, base.pow(each))? as u32;
            values.extend((0..each).rev().map(|place| letter / base.pow(place) % base));
        }
        values.truncate(count);
        Ok(values)
    }

    pub fn bits(&mut self, count: usize) -> Read<Vec<bool>> {
        Ok(self.packed(count, 2, 5)?.into_iter().map(|bit| bit == 1).collect())
    }

    pub fn trits(&mut self, count: usize) -> Read<Vec<u32>> {
        self.packed(count, 3, 3)
    }
}

pub fn unknown_mark(mark: &Plain) -> Unwritable {
    Unwritable::no_place(format!("the clue `{mark}`"))
}

/// A digit in any base up to 36.
pub fn digit(value: i64) -> char {
    u32::try_from(value).ok().and_then(|it| char::from_digit(it, 36)).expect("a digit")
}

pub fn number(mark: &Plain) -> Written<String> {
    match *mark {
        Plain::Int(small @ 0..16) => Ok(digit(small).to_string()),
        Plain::Int(large @ 16..) => {
            let form = LONG_NUMBERS.iter().find(|form| large < form.3);
            let &(sign, digits, base, _) = form.ok_or_else(|| unknown_mark(mark))?;
            Ok(format!("{sign}{:0digits$x}", large - base))
        }
        _ if mark.as_text() == Some("?") => Ok(".".to_owned()),
        _ => Err(unknown_mark(mark)),
    }
}

/// How many blanks the cells start with, up to `most`. Past their end, all is blank.
pub fn blanks(cells: &[Plain], most: usize) -> usize {
    cells.iter().take(most).position(|cell| !cell.is_none()).unwrap_or(most)
}

/// The reverse of [`Body::sparse`]. `mark` is also given the cells that follow.
pub fn sparse_with(
    cells: &[Plain],
    one_blank: char,
    mark: impl Fn(&Plain, &[Plain]) -> Written<(String, usize)>,
) -> Written<String> {
    let (mut text, mut rest) = (String::new(), cells);
    while let [first, later @ ..] = rest {
        let (letters, more) = if first.is_none() {
            let more = blanks(later, later.len().min('z' as usize - one_blank as usize));
            (char::from(one_blank as u8 + more as u8).to_string(), more)
        } else {
            mark(first, later)?
        };
        text += &letters;
        rest = later.get(more..).unwrap_or_default();
    }
    Ok(text)
}

pub fn sparse(
    cells: &[Plain],
    one_blank: char,
    mark: impl Fn(&Plain) -> Written<String>,
) -> Written<String> {
    sparse_with(cells, one_blank, |it, _| Ok((mark(it)?, 0)))
}

pub fn numbers(cells: &[Plain]) -> Written<String> {
    sparse(cells, 'g', number)
}

fn packed(values: &[u32], base: u32, each: usize) -> String {
    let letter =
        |chunk: &[u32]| (0..each).fold(0, |sum, at| sum * base + chunk.get(at).unwrap_or(&0));
    values.chunks(each).map(|chunk| digit(letter(chunk).into())).collect()
}

pub fn bits(bits: &[bool]) -> String {
    packed(&bits.iter().map(|&bit| bit.into()).collect::<Vec<_>>(), 2, 5)
}

pub fn trits(trits: &[u32]) -> String {
    packed(trits, 3, 3)
}
