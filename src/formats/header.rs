//! Whether a row reads as the names of the columns below it.

use super::column_names;
use super::rows::Row;

/// In rising order of weight: one column that is clearly named makes the row a header.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Nothing,
    Data,
    /// A field is a usual name for a column.
    UsualName,
    /// A field is of another type than the values below it.
    Names,
}

pub fn evidence(row: &Row, below: &[Row]) -> Evidence {
    let of_column = |at: usize| {
        let column = below.iter().filter_map(|row| Some(&*row.0.get(at)?.text));
        let values: Vec<&str> = column.filter(|value| !value.is_empty()).collect();
        match &*row.0[at].text {
            name if is_numbered_below(name, &values) => Evidence::Names,
            name if resembles(name, &values) => Evidence::Data,
            name if stands_out(name, &values) => Evidence::Names,
            _ => Evidence::Nothing,
        }
    };
    let found = row.filled().map(of_column).max().unwrap_or(Evidence::Nothing);
    match found {
        _ if has_no_words(row) => Evidence::Data,
        Evidence::Nothing | Evidence::Data if has_usual_name(row, below) => Evidence::UsualName,
        _ => found,
    }
}

/// A word that comes again in its column, as `student` may among roles, is no name.
pub fn has_usual_name(row: &Row, below: &[Row]) -> bool {
    row.texts().enumerate().any(|(at, name)| {
        column_names::is_usual(name)
            && !below.iter().any(|row| row.0.get(at).is_some_and(|field| field.text == name))
    })
}

pub fn has_no_words(row: &Row) -> bool {
    !row.texts().any(has_letter)
}

/// Whether it is a word such as `Stage` above `Stage 1` and `Stage 2`.
fn is_numbered_below(name: &str, values: &[&str]) -> bool {
    let is_number = |rest: &str| rest.starts_with(' ') && has_digit(rest) && !has_letter(rest);
    name.chars().all(char::is_alphabetic)
        && !is_moves(name)
        && !values.is_empty()
        && values.iter().all(|value| value.strip_prefix(name).is_some_and(is_number))
}

fn resembles(name: &str, values: &[&str]) -> bool {
    /// Multiple-choice answers and their like are spelt with no more letters than this.
    const SMALL_ALPHABET: usize = 5;
    if !has_letter(name) {
        return has_digit(name) && (values.is_empty() || values.iter().any(|it| !has_letter(it)));
    }
    let letters = values.iter().flat_map(|value| value.chars()).filter(|it| it.is_alphabetic());
    let alphabet: rustc_hash::FxHashSet<char> = letters.collect();
    let is_spelt_alike = alphabet.len() <= SMALL_ALPHABET
        && name.chars().all(|it| !it.is_alphabetic() || alphabet.contains(&it));
    let occurs = |word: &str| values.iter().any(|value| value.split(' ').any(|it| it == word));
    // A name may end in a number, as `round 1` does, but seldom goes on after one, as a FEN does.
    let is_code = |text: &str| has_letter(text.trim_start_matches(|it: char| !it.is_ascii_digit()));
    let is_long_code = is_code(name) && name.matches(|it: char| it.is_ascii_digit()).count() > 2;
    is_spelt_alike
        || (is_moves(name) && values.iter().any(|value| is_moves(value)))
        || values.contains(&name)
        || (name.contains(' ') && name.split(' ').take(8).all(occurs))
        || (is_long_code && values.iter().any(|value| is_code(value)))
        || (has_digit(name) && values.iter().any(|value| shape(value) == shape(name)))
}

/// Whether it is spelt like sliding moves or a chess move, the commonest answers in a table.
fn is_moves(text: &str) -> bool {
    const NAMES: [&str; 4] = ["up", "down", "left", "right"];
    let is_name = |word: &str| NAMES.iter().any(|it| word.eq_ignore_ascii_case(it));
    let is_word = |word: &str| is_name(word) || word.chars().all(|it| "UDLRudlr".contains(it));
    let has_square = text.as_bytes().windows(2).any(|it| matches!(it, [b'a'..=b'h', b'1'..=b'8']));
    let is_chess = has_square && text.chars().all(|it| "KQRBNabcdefghx12345678-=+#!?".contains(it));
    has_letter(text) && (is_chess || text.split(|it: char| !it.is_alphabetic()).all(is_word))
}

/// Whether it is a word above numbers, capitals, or codes that all hold a digit.
fn stands_out(name: &str, values: &[&str]) -> bool {
    let has_lower_case = |text: &str| text.contains(char::is_lowercase);
    let all = |test: &dyn Fn(&str) -> bool| values.iter().all(|value| test(value));
    has_letter(name)
        && !values.is_empty()
        && (all(&|value| !has_letter(value))
            || (has_lower_case(name) && all(&|value| !has_lower_case(value)))
            || (!has_digit(name) && all(&has_digit)))
}

/// `Aa0+` for `Qh5+`.
fn shape(text: &str) -> Vec<char> {
    let class = |character: char| match character {
        '0'..='9' => '0',
        _ if character.is_uppercase() => 'A',
        _ if character.is_alphabetic() => 'a',
        _ => character,
    };
    let mut shape: Vec<char> = text.chars().map(class).collect();
    shape.dedup();
    shape
}

fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}
