//! Extended Position Description (Edwards, 1994): four fields of a FEN and some operations, on
//! each line.

use super::movetext::read_move;
use super::problem::{Fault, Part, Problem, mate_in};
use super::spec::{self, LONGEST_UNSTATED_MATE};
use crate::formats::exchange::{Conversion, Input};
use crate::model::Stipulation;
use crate::outcome::{ExchangeError, Locate};

pub fn recognises(text: &str) -> bool {
    let first = records(text).next().and_then(|line| line.split_whitespace().next());
    first.is_some_and(|word| {
        word.matches('/').count() == 7 && word.contains('K') && word.contains('k')
    })
}

fn records(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim().trim_end_matches('\u{1a}'));
    lines.filter(|line| {
        !line.is_empty() && !line.starts_with(['#', ';', '%']) && !line.starts_with("//")
    })
}

pub fn read(input: Input) -> Conversion {
    let problems: Vec<_> = records(input.text).map(record).collect();
    let has_no_length = |it: &&Problem| it.fault.is_none() && it.parts[0].stipulation.is_none();
    let warning = problems.iter().find(has_no_length).map(|first| {
        ExchangeError::NoLength { most: LONGEST_UNSTATED_MATE }.at(input.span_of(first.text))
    });
    let mut specs = spec::state(input, problems);
    specs.diagnostics.extend(warning);
    specs
}

fn record(text: &str) -> Problem<'_> {
    let mut problem = Problem { text, ..Problem::default() };
    let mut rest = text;
    // Many files have all six fields of a FEN, and some fewer than four.
    for index in 0..6 {
        let start = rest.trim_start();
        let (field, after) = start.split_at(
            start.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(start.len()),
        );
        let is_field = match index {
            0 | 1 => true,
            2 => field.chars().all(|it| "KQkq-–ABCDEFGHabcdefgh".contains(it)),
            3 => ["-", "–"].contains(&field) || field.len() == 2 && field.ends_with(['3', '6']),
            _ => field.parse::<u32>().is_ok(),
        };
        if !is_field {
            break;
        }
        rest = after;
    }
    problem.set_fen(&text[..text.len() - rest.len()]);
    match operations(rest, &mut problem) {
        Ok(part) => problem.parts.push(part),
        Err(fault) => problem.refuse(fault),
    }
    problem
}

fn operations<'t>(text: &'t str, problem: &mut Problem<'t>) -> Result<Part, Fault<'t>> {
    let (mut stated, mut implied, mut keys) = (None, None, Vec::new());
    let mut is_quoted = false;
    let ends_operation = |letter| {
        is_quoted ^= letter == '"';
        letter == ';' && !is_quoted
    };
    for operation in text.split(ends_operation).map(str::trim).filter(|it| !it.is_empty()) {
        let (opcode, operands) =
            operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        let (operands, fault) = (operands.trim(), |reason: &str| (operation, reason.to_owned()));
        let length = |text: String| {
            Stipulation::read(&text)
                .map_err(|_| fault("this is no length of a mate by the side to move"))
        };
        match opcode {
            "dm" => stated = Some(length(format!("#{operands}"))?),
            "bm" if operands.starts_with('#') => stated = Some(length(operands.to_owned())?),
            // Not in the standard: a helpmate in so many half moves.
            "hm" => {
                let plies: u16 =
                    operands.parse().map_err(|_| fault("this is no number of half moves"))?;
                stated =
                    Some(length(format!("h#{}{}", plies / 2, ["", ".5"][usize::from(plies % 2)]))?);
            }
            "bm" => {
                for word in operands.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                    let (key, marks) = read_move(word, &[])
                        .ok_or_else(|| (word, "this is not a move".to_owned()))?;
                    implied = implied.or(marks.contains('#').then_some(1));
                    keys.push(vec![key]);
                }
            }
            "id" => problem.title.push(operands.trim_matches('"').to_owned()),
            _ => problem.notes.push(operation.to_owned()),
        }
        let variation = operands.split_whitespace().count();
        let mates = opcode == "pv" && operands.ends_with('#') && variation % 2 == 1;
        implied = implied
            .or(mate_in(operands))
            .or(u8::try_from(variation.div_ceil(2)).ok().filter(|_| mates));
    }
    let stipulation =
        stated.or(implied.and_then(|moves| Stipulation::read(&format!("#{moves}")).ok()));
    if stipulation.is_none() && keys.is_empty() {
        return Err((problem.text, "it has neither `dm` nor `bm`".to_owned()));
    }
    let published = Some(keys)
        .filter(|keys| !keys.is_empty() && stipulation.is_none_or(Stipulation::is_battle));
    Ok(Part { stipulation, published, ..Part::default() })
}
