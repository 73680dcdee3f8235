//! A recipe's puzzle as the statements of a spec, with the values that it reads written out.

use super::clues::grid_of;
use super::recipe::Recipe;
use crate::eval::{Cx, Result, Value};
use crate::formats::exchange::{Grid, bracketed, diagram, indented};
use crate::model::layout::Size;
use crate::outcome::rules::Plain;
use crate::outcome::{GenerationError, Locate, Span};

/// A number stands in the place of its name, and any other value gets a `let`.
pub fn statements(recipe: &Recipe, values: &[Value], size: Size, cx: &Cx) -> Result<String> {
    let is_inline = |at: usize| matches!(values[at], Value::Int(0..));
    let mut lets = String::new();
    for (at, name) in
        recipe.names.iter().enumerate().filter(|it| recipe.is_read(it.0) && !is_inline(it.0))
    {
        if !values[at].is_plain() {
            return Err(GenerationError::NotPlain { name: name.text.to_string() }.at(name.span));
        }
        let written = as_diagram(&values[at], size).unwrap_or_else(|| literal(&values[at], cx));
        lets.extend(["let ", &name.text, " = ", &written, "\n"]);
    }
    let body = &recipe.puzzle.body;
    let ends =
        body.first().zip(body.last()).ok_or_else(|| GenerationError::NoPuzzle.at(recipe.span))?;
    let (mut rest, mut copy) = (ends.0.span.to(ends.1.span), String::new());
    for &(read, at) in &recipe.reads {
        if is_inline(at) && rest.contains(read) {
            copy.extend([
                cx.sources.text(Span { end: read.start, ..rest }),
                &cx.print(&values[at]),
            ]);
            rest.start = read.end;
        }
    }
    Ok(format!("{}\n  {copy}{}\n", indented(&lets), cx.sources.text(rest)))
}

fn as_diagram(value: &Value, least: Size) -> Option<String> {
    let is_word = |text: &str| {
        let is_mark = |it: char| it.is_alphanumeric() || "#<>^?~\\+=!@$%&○●".contains(it);
        !text.is_empty() && text.chars().all(is_mark) && text.parse::<i64>().is_err()
    };
    let cell = |value: &Value| match value {
        Value::None => Some(Plain::None),
        Value::Int(number) => Some(Plain::Int(*number)),
        _ => value.as_str().filter(|it| is_word(it)).map(Plain::from),
    };
    let (size, cells) = grid_of(value, least)?;
    Some(diagram(&Grid { size, cells: cells.iter().map(cell).collect::<Option<_>>()? }))
}

fn literal(value: &Value, cx: &Cx) -> String {
    let is_label = |text: &&str| {
        text.starts_with(|it: char| it.is_ascii_uppercase())
            && text[1..].bytes().all(|it| it.is_ascii_digit())
    };
    match value {
        Value::List(list) if !list.is_tuple() => {
            bracketed('[', list.items().iter().map(|it| literal(it, cx)), ']')
        }
        Value::Map(map) if map.len() > 0 && map.keys().all(|key| key.as_str().is_some()) => {
            let key = |key: &Value| {
                key.as_str().filter(is_label).map_or_else(|| literal(key, cx), str::to_owned)
            };
            bracketed(
                '{',
                map.iter().map(|(name, it)| format!("{}: {}", key(name), literal(it, cx))),
                '}',
            )
        }
        _ => cx.print(value),
    }
}
