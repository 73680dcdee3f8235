//! Steve Simpson's format, with the further keys of mikix/nonogram-db.

use super::{Clues, colours, runs, spec_of, stated};
use crate::formats::exchange::pencil::grid::{Grid, runs_in};
use crate::formats::exchange::pencil::spec::Puzzle;
use crate::formats::exchange::pencil::stated::{Stated, write_each};
use crate::formats::exchange::pencil::{Read, Written};
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::{FileOutcome, Unreadable, Unwritable};

/// Between the puzzles of a bundle.
const DIVIDER: &str = "====";

/// The characters that a quoted string writes as in HTML. `&` is first.
const ESCAPES: [(&str, &str); 6] = [
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&apos;", "'"),
    ("&copy;", "©"),
];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')).map(str::trim)
}

fn key_of(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key.trim_end_matches(':').to_lowercase(), value.trim())
}

pub fn recognises(text: &str) -> bool {
    ["rows", "columns"].iter().all(|key| lines(text).any(|line| key_of(line).0 == *key))
}

fn unquoted(value: &str) -> String {
    let inside = value.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    ESCAPES
        .iter()
        .rev()
        .fold(inside.unwrap_or(value).to_owned(), |text, it| text.replace(it.0, it.1))
}

/// An empty line is a line without runs, unless there are enough of the others.
fn clues(lines: &[&str], wanted: Option<usize>, noun: &str) -> Read<Clues> {
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !line.is_empty()).collect();
    let used = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
    let lines = match wanted {
        Some(wanted) if filled.len() == wanted => &filled[..],
        Some(wanted) if (used..=lines.len()).contains(&wanted) => &lines[..wanted],
        Some(wanted) => {
            return Err(Unreadable::expected(format!("clues for {wanted} {noun}"), used));
        }
        None if filled.len() == used => &filled[..],
        None => {
            return Err(Unreadable::expected(
                "`width` and `height`",
                format!("only {noun} with empty lines"),
            ));
        }
    };
    lines.iter().map(|line| runs(line)).collect()
}

fn puzzle(mut lines: &[&str]) -> Read<Puzzle> {
    let (mut puzzle, mut ink) = (Puzzle::default(), None);
    let (mut sizes, mut sections) = ([None; 2], [None, None]);
    let size = |value: &str| {
        value.parse::<usize>().map_err(|_| Unreadable::expected("a size", format!("`{value}`")))
    };
    while let [line, later @ ..] = lines {
        lines = later;
        let (key, value) = key_of(line);
        match &*key {
            "title" => puzzle.title = unquoted(value),
            "by" | "author" => puzzle.author = unquoted(value),
            "height" => sizes[0] = Some(size(value)?),
            "width" => sizes[1] = Some(size(value)?),
            "color" | "colour" => return Err(colours()),
            "goal" => ink = Some(unquoted(value).chars().map(|cell| cell != '0').collect()),
            "rows" | "columns" => {
                let (way, length) = (
                    usize::from(key == "columns"),
                    later.iter().take_while(|it| !it.starts_with(char::is_alphabetic)).count(),
                );
                if !value.is_empty() {
                    sizes[way] = Some(size(value)?);
                }
                let own: Vec<&str> =
                    later[..length].iter().copied().filter(|it| !it.starts_with('#')).collect();
                if sections[way].replace(own).is_some() {
                    return Err(Unreadable::expected(
                        format!("`{DIVIDER}` between puzzles"),
                        format!("`{key}` twice"),
                    ));
                }
                lines = &later[length..];
            }
            "" | "saved" => {}
            _ => puzzle
                .remarks
                .push(format!("{key} {}", unquoted(value)).trim_start_matches('#').to_owned()),
        }
    }
    let [rows, columns] = sections.map(Option::unwrap_or_default);
    stated(puzzle, &clues(&rows, sizes[0], "rows")?, &clues(&columns, sizes[1], "columns")?, ink)
}

pub fn read(input: Input) -> Conversion {
    let lines: Vec<&str> = lines(input.text).filter(|line| !line.starts_with("```")).collect();
    let parts = lines.split(|line| *line == DIVIDER);
    let puzzles =
        parts.filter_map(|part| Some((*part.iter().find(|it| !it.is_empty())?, puzzle(part))));
    spec_of(input, puzzles.collect())
}

fn text(stated: &mut Stated) -> Written<String> {
    let Some([ink, across, down]) = stated.take("nonogram") else {
        return Err(Unwritable::NoGenre("a nonogram"));
    };
    let size = Grid::of_lines(ink)?.size;
    let line = |runs: Vec<i64>| {
        let lengths: Vec<String> = runs.iter().map(i64::to_string).collect();
        if runs.is_empty() { "0\n".to_owned() } else { lengths.join(",") + "\n" }
    };
    let [across, down] =
        [across, down].map(|it| Ok(runs_in(it)?.into_iter().map(line).collect::<String>()));
    let clues = format!(
        "width {}\nheight {}\n\nrows\n{}\ncolumns\n{}",
        size.cols, size.rows, across?, down?
    );
    stated.claim(ink, 0..=1)?;
    let title = ESCAPES[..4].iter().fold(stated.title.clone(), |text, it| text.replace(it.1, it.0));
    Ok(if title.is_empty() { clues } else { format!("title \"{title}\"\n{clues}") })
}

pub fn write(outcome: &FileOutcome) -> Conversion {
    let texts = |all: Vec<(String, String)>| all.into_iter().map(|it| it.1).collect::<Vec<_>>();
    write_each(outcome, text, |all| texts(all).join(&format!("{DIVIDER}\n")))
}
