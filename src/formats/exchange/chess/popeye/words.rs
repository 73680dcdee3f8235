//! Popeye's input as words, any of which may be cut short while it stays unique.

use super::keywords::{BEGIN, Table};

#[derive(Clone, Copy)]
pub struct Words<'t> {
    pub rest: &'t str,
    /// The column of the tables of keywords.
    pub language: usize,
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;\u{1a}\u{feff}".contains(letter)
}

fn abbreviates(word: &str, keyword: &str) -> bool {
    keyword.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { rest: text, language: 0 }
    }

    pub fn next(&mut self) -> Option<&'t str> {
        let start = self.rest.trim_start_matches(is_gap);
        let (word, rest) = start.split_at(start.find(is_gap).unwrap_or(start.len()));
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty())
    }

    pub fn peek(&self) -> Option<&'t str> {
        Self::clone(self).next()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn next_as<T>(&mut self, read: impl FnOnce(&'t str) -> Option<T>) -> Option<T> {
        let found = read(self.peek()?)?;
        self.next();
        Some(found)
    }

    pub fn keyword<T: Copy>(&mut self, table: Table<T>) -> Option<T> {
        let words = *self;
        self.next_as(|word| words.look_up(word, table))
    }

    pub fn look_up<T: Copy>(&self, word: &str, table: Table<T>) -> Option<T> {
        let fitting: Vec<_> =
            table.iter().filter(|row| abbreviates(word, row.1[self.language])).collect();
        let whole = fitting.iter().find(|row| row.1[self.language].len() == word.len());
        // `pie` is short for `pieces`, though the French `pieceslatex` starts so too.
        let first = |row: &&&(T, [&str; 3])| {
            fitting.iter().all(|it| it.1[self.language].starts_with(row.1[self.language]))
        };
        whole.or(fitting.iter().find(first)).map(|row| row.0)
    }

    /// Takes the word that begins an input, which also tells its language.
    pub fn begin(&mut self) -> bool {
        let language =
            |word: &str| BEGIN.iter().position(|it| word.len() > 2 && abbreviates(word, it));
        self.next_as(language).inspect(|&language| self.language = language).is_some()
    }

    /// The rest of the line.
    pub fn line(&mut self) -> &'t str {
        let (line, rest) =
            self.rest.split_at(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
        self.rest = rest.get(1..).unwrap_or(rest);
        line.trim()
    }

    /// A stipulation, whose length may be a word of its own.
    pub fn stipulation(&mut self) -> &'t str {
        let start = self.rest.trim_start_matches(is_gap);
        if self.next().is_some_and(|word| !word.ends_with(|it: char| it.is_ascii_digit())) {
            self.next_as(|word| word.starts_with(|it: char| it.is_ascii_digit()).then_some(()));
        }
        &start[..start.len() - self.rest.len()]
    }
}

/// The names in a list such as `a1b2`, in lower case.
pub fn squares(list: &str) -> Option<Vec<String>> {
    let square = |pair: &[u8]| match pair.to_ascii_lowercase()[..] {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
            Some([file, rank].map(char::from).iter().collect())
        }
        _ => None,
    };
    list.as_bytes().chunks(2).map(square).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}
