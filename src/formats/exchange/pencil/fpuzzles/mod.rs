//! The sudokus of f-puzzles.com: JSON, which an address holds compressed by lz-string.

mod constraints;
mod cosmetics;
mod data;
mod read;
mod read_clues;
mod read_pairs;
mod write;
mod write_clues;
mod write_pairs;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::Read;
use super::spec::{self, Entry, Puzzle};
use super::stated::{list_of_addresses, write_each};
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::{FileOutcome, Unreadable, grouped};

/// Compressed text can unpack to the square of its length, and the library has no limit of its own.
const LONGEST_DATA: usize = 32_000;

/// What `{"` is compressed to.
const OPENING: &str = "N4Ig";

/// The compressed text in an address of f-puzzles.com or of sudokupad.app.
fn compressed(address: &str) -> Option<&str> {
    let after = |mark: &str| address.split_once(mark).map(|(_, rest)| rest);
    let marked = ["?load=", "&load="].into_iter().find_map(after);
    let bare = address.find(OPENING).filter(|&at| {
        at == 0 || ["fpuzzles", "fpuz"].iter().any(|prefix| address[..at].ends_with(prefix))
    });
    bare.map(|at| &address[at..]).or(marked)?.split(['&', '?', '#']).next()
}

pub fn is_address(address: &str) -> bool {
    compressed(address).is_some()
}

pub fn read_address(address: &str) -> Read<Puzzle> {
    let Some(data) = compressed(address) else {
        let is_native = ["sclN4I", "ctcN4I"].iter().any(|prefix| address.contains(prefix));
        let instead = "it keeps only a picture of each clue; ask for the f-puzzles link";
        let native = Unreadable::OtherForm { form: "SudokuPad's own format", instead };
        return Err(if is_native { native } else { Unreadable::ShortLink });
    };
    if data.len() > LONGEST_DATA {
        let what = format!("an address of {} characters", grouped(data.len() as u64));
        return Err(Unreadable::TooLarge { what, most: grouped(LONGEST_DATA as u64) });
    }
    // The library reads one character past the end, and links lose their padding.
    let units = lz_str::decompress_from_base64(&(data.replace('-', "/") + "="));
    let json = units.and_then(|it| serde_json::from_str(&String::from_utf16_lossy(&it)).ok());
    read::puzzle(json.ok_or(Unreadable::CutShort)?)
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// One puzzle, or several in a row.
pub fn read_json(input: Input) -> Conversion {
    let mut values = serde_json::Deserializer::from_str(input.text).into_iter::<Value>();
    let (mut entries, mut start) = (Vec::new(), 0);
    while let Some(value) = values.next() {
        let first_line = input.text[start..].trim_start().lines().next().unwrap_or_default();
        let name = if entries.is_empty() {
            "the puzzle".to_owned()
        } else {
            format!("puzzle {}", entries.len() + 1)
        };
        let puzzle =
            value.map_err(|fault| Unreadable::Syntax { format: "JSON", fault: fault.to_string() });
        entries.push(Entry {
            name,
            span: input.span_of(first_line),
            puzzle: puzzle.and_then(read::puzzle),
        });
        start = values.byte_offset();
    }
    spec::of(entries)
}

fn compress(json: &str) -> String {
    // The library's padding is one too long.
    let text = lz_str::compress_to_base64(json).replace('=', "");
    let padding = "=".repeat(text.len().next_multiple_of(4) - text.len());
    text + &padding
}

pub fn write_address(outcome: &FileOutcome) -> Conversion {
    let address = |json: String| format!("https://www.f-puzzles.com/?load={}", compress(&json));
    write_each(outcome, |stated| write::json(stated).map(address), list_of_addresses)
}

pub fn write_sudokupad(outcome: &FileOutcome) -> Conversion {
    let address = |json: String| {
        let data = compress(&json);
        format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&data, NON_ALPHANUMERIC))
    };
    write_each(outcome, |stated| write::json(stated).map(address), list_of_addresses)
}

pub fn write_json(outcome: &FileOutcome) -> Conversion {
    write_each(outcome, write::json, |all| all.into_iter().map(|(_, json)| json + "\n").collect())
}
