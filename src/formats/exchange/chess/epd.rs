//! Extended Position Description: four fields of a FEN and some operations, on each line.

use crate::formats::exchange::spec_text::{comment, quoted};
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::{ExchangeError, Locate};

pub fn recognises(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.matches('/').count() == 7)
}

pub fn read(input: Input) -> Conversion {
    let mut specs = Conversion::default();
    for (index, line) in input.text.lines().filter(|line| !line.trim().is_empty()).enumerate() {
        let words: Vec<_> = line.split([' ', '\t', ';']).filter(|it| !it.is_empty()).collect();
        let moves = words.windows(2).find(|pair| pair[0] == "dm").map(|it| it[1].parse::<u8>());
        if let (Some(Ok(moves)), Some(fields)) = (moves, words.get(..4)) {
            let (number, fen) = (index + 1, quoted(&fields.join(" ")));
            let test = format!("expect len(mate({moves}).keys) == 1");
            specs.add(&format!("board \"{number}\" {{\n  position {fen}\n  {test}\n}}\n"));
        } else {
            let (name, reason) = ((index + 1).to_string(), "it has no `dm`".to_owned());
            specs.add_text(&comment(&format!("Left out, as {reason}: {line}"), ""));
            let error = ExchangeError::CannotState { name, reason };
            specs.diagnostics.push(error.at(input.span_of(line)));
        }
    }
    specs
}
