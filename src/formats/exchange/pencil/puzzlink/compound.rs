//! The genres whose clues are more than a number: yajilin's arrows and tapa's runs.

use super::board::Codec;
use super::body::{self, Body, digit, unknown_mark};
use crate::formats::exchange::pencil::Read;
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

/// In the order of their codes.
const ARROWS: [[&str; 2]; 5] = [["", ""], ["^", "↑"], ["v", "↓"], ["<", "←"], [">", "→"]];

fn read_arrow(body: &mut Body, letter: char) -> Read<(Plain, usize)> {
    let (arrow, count) = match letter {
        '+' => return Ok(("#".into(), 0)),
        '-' => (body.digits(1, 5)?, Some(body.digits(3, 16)?)),
        _ => match body.digit(letter, 10)? {
            code @ 5.. => (code - 5, Some(body.digits(2, 16)?)),
            code if body.skip('.') => (code, None),
            code => (code, Some(body.digits(1, 16)?)),
        },
    };
    match (ARROWS[arrow as usize][0], count) {
        ("", Some(count)) => Err(Unreadable::no_rule(format!("the clue {count} without an arrow"))),
        (arrow, Some(count)) => Ok((Plain::Text(format!("{count}{arrow}")), 0)),
        (arrow, None) => Ok((Plain::Text(format!("?{arrow}")), 0)),
    }
}

fn write_arrow(mark: &Plain) -> Option<String> {
    let text = mark.as_text()?;
    let signs = ARROWS.iter().enumerate().rev().flat_map(|(code, it)| it.map(|sign| (code, sign)));
    let (code, count) =
        signs.into_iter().find_map(|(code, it)| Some((code, text.strip_suffix(it)?)))?;
    match (count, count.parse::<u16>()) {
        ("#", _) => Some("+".to_owned()),
        ("?", _) => Some(format!("{code}.")),
        (_, Ok(count @ ..16)) => Some(format!("{code}{count:x}")),
        (_, Ok(count @ ..256)) => Some(format!("{}{count:x}", code + 5)),
        (_, Ok(count @ ..4096)) => Some(format!("-{code}{count:x}")),
        _ => None,
    }
}

pub const YAJILIN: Codec = Codec {
    flags: "bo",
    read: |board| {
        if board.flags.contains('o') {
            return Err(Unreadable::no_rule("the variant `o`, with all shading outside the loop"));
        }
        let cells = board.body.sparse(board.size.cells(), 'a', read_arrow)?;
        board.define_clues(&board.grid(cells));
        if board.flags.contains('b') {
            board.puzzle.cosmetics.push("grey behind the clues".to_owned());
        }
        Ok(())
    },
    write: |draft| {
        let mark = |mark: &Plain| write_arrow(mark).ok_or_else(|| unknown_mark(mark));
        draft.body = body::sparse(&draft.grid(0)?.cells, 'a', mark)?;
        Ok(())
    },
};

/// For clues of two, three and four runs: the first code, and the base of the lengths. 0 is `?`.
const TAPA_CODES: [(usize, i64, i64); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

fn read_runs(body: &mut Body, letter: char) -> Read<(Plain, usize)> {
    let text = match letter {
        '.' => "?".to_owned(),
        '9' => "1111".to_owned(),
        '0'..='8' => letter.to_string(),
        _ => {
            let code = body.digit(letter, 16)? * 36 + body.digits(1, 36)?;
            let form = TAPA_CODES.iter().find(|it| code < it.1 + it.2.pow(it.0 as u32));
            let &(runs, first, base) = form.ok_or_else(|| body.stray())?;
            let lengths =
                (0..runs as u32).rev().map(|place| (code - first) / base.pow(place) % base);
            lengths.map(|length| if length == 0 { '?' } else { digit(length) }).collect()
        }
    };
    Ok((text.parse().map_or(Plain::Text(text), Plain::Int), 0))
}

fn write_runs(text: &str) -> Option<String> {
    match text {
        "?" => Some(".".to_owned()),
        "1111" => Some("9".to_owned()),
        _ if text.len() == 1 => {
            text.parse::<u8>().ok().filter(|&it| it <= 8).map(|it| it.to_string())
        }
        _ => {
            let &(_, first, base) = TAPA_CODES.iter().find(|it| it.0 == text.len())?;
            let lengths = i64::from_str_radix(&text.replace('?', "0"), base as u32).ok()?;
            Some([digit((first + lengths) / 36), digit((first + lengths) % 36)].iter().collect())
        }
    }
}

pub const TAPA: Codec = Codec {
    flags: "",
    read: |board| {
        let cells = board.body.sparse(board.size.cells(), 'g', read_runs)?;
        board.define_clues(&board.grid(cells));
        Ok(())
    },
    write: |draft| {
        let mark = |it: &Plain| write_runs(&it.to_string()).ok_or_else(|| unknown_mark(it));
        draft.body = body::sparse(&draft.grid(0)?.cells, 'g', mark)?;
        Ok(())
    },
};
