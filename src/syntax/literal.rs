//! Numbers and strings.

use super::grammar::{Node, Rule};
use super::reader::{Children, Parsed, Reader};
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, codes};
use crate::syntax::ir::TextPart;

/// Why a token that starts with a digit is no number, and what to write.
fn number_fault(text: &str) -> Option<(&'static str, String)> {
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    let (whole, tail) = text.split_at(digits);
    let (shown, whole_shown) = (clip(text, 40), clip(whole, 40));
    let then_digits = |marks: [char; 2]| {
        tail.strip_prefix(marks).filter(|rest| !rest.is_empty() && rest.parse::<u32>().is_ok())
    };
    Some(if tail.starts_with('.') {
        (
            "there are no fractions, only whole numbers",
            "scale the numbers up, as from euros to cents; a range is written `1..5`".into(),
        )
    } else if whole == "0" && tail.starts_with(['x', 'b', 'o']) {
        ("numbers are written in decimal", "write its decimal digits".into())
    } else if let Some(power) = then_digits(['e', 'E']) {
        ("a number cannot have an exponent", format!("write `{whole_shown} * 10 ** {power}`"))
    } else if let Some(columns) = then_digits(['x', 'X']) {
        (
            "this is not a number",
            format!("write `{whole_shown}, {columns}` for a size, or `{whole_shown} * {columns}`"),
        )
    } else if !tail.is_empty() {
        let help = format!(
            "to multiply, write `{whole_shown} * {}`; for text, write `\"{shown}\"`",
            clip(tail, 40)
        );
        ("a number runs straight into letters here", help)
    } else if whole.len() > 1 && whole.starts_with('0') {
        (
            "a number cannot start with 0",
            format!("drop the zeros, or keep them in a string: `\"{shown}\"`"),
        )
    } else if whole.ends_with('_') || whole.contains("__") {
        ("a `_` in a number stands between two digits", "write it as in `1_000_000`".into())
    } else {
        return None;
    })
}

fn unescape(escape: &str) -> Option<char> {
    match &escape[1..] {
        "n" => Some('\n'),
        "r" => Some('\r'),
        "t" => Some('\t'),
        same @ ("\"" | "\\" | "{" | "}" | "“" | "”") => same.chars().next(),
        other => {
            let digits = other.strip_prefix("u{")?.strip_suffix('}')?;
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
    }
}

impl<'t> Reader<'t> {
    pub fn number(&self, node: &Node) -> Parsed<i64> {
        let text = node.as_str().trim_start_matches('+');
        if let Ok(value) = text.parse()
            && (text.len() == 1 || !text.starts_with('0'))
        {
            return Ok(value);
        }
        let refuse = |message: &str, help: String| {
            Diagnostic::error(&codes::syntax::BAD_NUMBER, message).or_at(self.span(node)).help(help)
        };
        if let Some((message, help)) = number_fault(text) {
            return Err(refuse(message, help));
        }
        text.replace('_', "").parse().map_err(|_| {
            let help = format!("the largest is {}; put a row of digits in quotes", i64::MAX);
            refuse("this number does not fit in 64 bits", help)
        })
    }

    pub fn string(&mut self, node: Node<'t>) -> Parsed<Vec<TextPart>> {
        let children = &mut Children::of(node);
        let (mut parts, mut literal) = (Vec::new(), String::new());
        let end_literal = |parts: &mut Vec<TextPart>, literal: &mut String| {
            if !literal.is_empty() {
                parts.push(TextPart::Literal(std::mem::take(literal).into()));
            }
        };
        while children.peek().is_some() {
            let child = self.next(children)?;
            match child.as_rule() {
                Rule::escape => literal.push(self.escape(&child)?),
                Rule::fill_in => {
                    end_literal(&mut parts, &mut literal);
                    parts.push(self.fill_in(child)?);
                }
                _ => literal.push_str(child.as_str()),
            }
        }
        end_literal(&mut parts, &mut literal);
        Ok(parts)
    }

    fn escape(&self, node: &Node) -> Parsed<char> {
        unescape(node.as_str()).ok_or_else(|| {
            let help = if node.as_str().starts_with("\\u") {
                "write a character's code in hexadecimal between braces, as in `\\u{265e}`"
            } else {
                "write `\\\\` for a backslash, or `/` in a path; the escapes are `\\\"`, `\\n`, `\\r`, `\\t`, `\\{`, `\\}` and `\\u{1b}`"
            };
            Diagnostic::error(&codes::syntax::BAD_STRING, "a string cannot hold this escape")
                .label(self.span(node), "unknown escape")
                .help(help)
        })
    }

    fn fill_in(&mut self, node: Node<'t>) -> Parsed<TextPart> {
        let span = self.span(&node);
        let brace = self.at(span.start as usize..span.start as usize + 1);
        let on_one_line = !node.as_str().contains(['\n', '\r']);
        let parts = &mut Children::of(node);
        let filled = self.nested(1, span, |reader| {
            let expr = reader.expression(parts)?;
            reader.finish(parts).map(|()| expr)
        });
        let about_text =
            [&codes::syntax::UNEXPECTED, &codes::syntax::UNCLOSED, &codes::syntax::BAD_STRING];
        match filled {
            Ok(expr) if on_one_line => Ok(TextPart::Filled(expr)),
            Err(error) if !about_text.contains(&error.code) => Err(error),
            _ => {
                let message = "a `{` in a string must be followed by one expression and a `}`";
                Err(Diagnostic::error(&codes::syntax::BAD_STRING, message)
                    .label(brace, "this starts a part to fill in")
                    .help("write `\\{` for a plain brace"))
            }
        }
    }
}
