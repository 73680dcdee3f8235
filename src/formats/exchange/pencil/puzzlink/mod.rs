//! The addresses of puzz.link, pzv.jp and their mirrors: `?genre/flags/columns/rows/body`.
//! The encodings are those of robx/pzprjs.

mod board;
mod body;
mod compound;
mod genres;
mod kakuro;
mod latin;
mod marks;
mod outside;
mod rooms;

use super::grid::Size;
use super::spec::Puzzle;
use super::stated::{self, Stated};
use super::{Read, Written};
use crate::formats::exchange::Conversion;
use crate::outcome::{FileOutcome, Unreadable, Unwritable, clip, series};
use board::{Board, Draft};
use body::Body;
use genres::{GENRES, Genre, Values};

/// A clue outside the grid has at most two hexadecimal digits.
const LONGEST_SIDE: usize = 255;

/// The parts of an address from the genre on, without what sites and mail programs add.
fn parts(address: &str) -> Vec<&str> {
    let query = address.split_once('?').map_or(address, |(_, query)| query);
    let query = query.split('#').next().unwrap_or_default();
    let puzzle = query.split('&').find(|it| it.contains('/')).unwrap_or(query);
    puzzle.split('/').collect()
}

fn genre_name(word: &str) -> &str {
    let word = word.strip_prefix("m+").unwrap_or(word);
    ["_edit", "_play", "_test"].iter().find_map(|mode| word.strip_suffix(mode)).unwrap_or(word)
}

fn genre_named(name: &str) -> Option<&'static Genre> {
    GENRES.iter().find(|genre| genre.names.split(' ').any(|it| it == name))
}

pub fn recognises(address: &str) -> bool {
    let parts = parts(address);
    let is_number = |part: &&str| part.parse::<u64>().is_ok();
    let has_size = parts[1..].windows(2).take(3).any(|pair| pair.iter().all(is_number));
    match address.split_once('?') {
        Some((page, _)) => {
            let is_player = page.ends_with("/p") || page.ends_with("/p.html");
            is_player || (has_size && !parts[0].contains('='))
        }
        None => has_size && genre_named(genre_name(parts[0])).is_some(),
    }
}

pub fn read(address: &str) -> Read<Puzzle> {
    let all = parts(address);
    if all.iter().take(2).any(|part| part.starts_with("pzprv")) {
        let instead = "open it, and use `File`, `Export URL` for the puzzle's own address";
        return Err(Unreadable::OtherForm { form: "the form of a saved file", instead });
    }
    let (name, mut rest) = (genre_name(all[0]), &all[1..]);
    let genre = genre_named(name).ok_or_else(|| {
        let mut known: Vec<_> = GENRES.iter().map(Genre::name).collect();
        known.sort_unstable();
        known.dedup();
        Unreadable::Genre { genre: clip(name, 40), known: series(known, "and") }
    })?;
    if rest.first().is_some_and(|part| part.starts_with("v:")) {
        return Err(Unreadable::no_rule("the unnamed variant that `v:` announces"));
    }
    let mut flags = "";
    if let [first, others @ ..] = rest
        && !first.starts_with(|it: char| it.is_ascii_digit())
    {
        (flags, rest) = (first, others);
    }
    if let Some(flag) = flags.chars().find(|&flag| !genre.codec.flags.contains(flag)) {
        return Err(Unreadable::no_rule(format!("the variant `{flag}` of {name}")));
    }
    let [cols, rows, body @ ..] = rest else { return Err(Unreadable::EmptyAddress) };
    let (size, body) = (Size { rows: side(rows)?, cols: side(cols)? }, body.join("/"));
    let mut board =
        Board { size, flags, body: Body::new(&body), puzzle: Puzzle::default(), largest: 0 };
    if board.body.is_at_end() {
        return Err(Unreadable::EmptyAddress);
    }
    (genre.codec.read)(&mut board)?;
    board.body.finish()?;
    Ok(genre.declare(board, &format!("From https://puzz.link/p?{}", all.join("/"))))
}

fn side(text: &str) -> Read<usize> {
    match text.parse() {
        Ok(side @ 1..=LONGEST_SIDE) => Ok(side),
        Ok(1..) => {
            let (what, most) = (format!("a side of {text}"), LONGEST_SIDE.to_string());
            Err(Unreadable::TooLarge { what, most })
        }
        _ => Err(Unreadable::expected("a number of rows or columns", format!("`{text}`"))),
    }
}

pub fn write(outcome: &FileOutcome) -> Conversion {
    stated::write_each(outcome, address, stated::list_of_addresses)
}

fn address(stated: &mut Stated) -> Written<String> {
    let found = GENRES.iter().find_map(|genre| Some((genre, stated.take(genre.rule())?)));
    let (genre, arguments) = found.ok_or(Unwritable::NoGenre("a genre that puzz.link has"))?;
    let (variables, clues) = arguments.split_at(genre.variables.len());
    let (name, size, body) = (genre.name(), Size::default(), String::new());
    let mut draft = Draft { stated, variables: &variables[0], clues, name, size, body, largest: 0 };
    (genre.codec.write)(&mut draft)?;
    let Draft { name, size, body, largest, .. } = draft;
    if size.rows.max(size.cols) > LONGEST_SIDE {
        return Err(Unwritable::no_place(format!("more than {LONGEST_SIDE} rows or columns")));
    }
    for variables in variables {
        let values = genre.values.range(size, largest);
        match genre.values {
            Values::Room => stated.claim_at_least(variables, values)?,
            _ => stated.claim(variables, values)?,
        }
    }
    // Programs that make links of text leave a last `.` out.
    let end = if body.ends_with(|it: char| it.is_ascii_alphanumeric()) { "" } else { "/" };
    Ok(format!("https://puzz.link/p?{name}/{}/{}/{body}{end}", size.cols, size.rows))
}
