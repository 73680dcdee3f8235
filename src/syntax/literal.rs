//! Numbers and strings.

use super::grammar::{Node, Rule};
use super::reader::{Children, Parsed, Reader};
use crate::outcome::{Locate, NumberError, StringError, clip, codes};
use crate::syntax::ir::TextPart;

/// Why a token that starts with a digit is no number.
fn number_fault(text: &str) -> Option<NumberError> {
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    let (digits, tail) = text.split_at(digits);
    let whole = clip(digits, 40);
    let then_digits = |marks: [char; 2]| tail.strip_prefix(marks)?.parse().ok();
    Some(if tail.starts_with('.') {
        NumberError::Fraction
    } else if digits == "0" && tail.starts_with(['x', 'b', 'o']) {
        NumberError::NotDecimal
    } else if let Some(power) = then_digits(['e', 'E']) {
        NumberError::Exponent { whole, power }
    } else if let Some(columns) = then_digits(['x', 'X']) {
        NumberError::Size { whole, columns }
    } else if !tail.is_empty() {
        NumberError::Letters { whole, tail: clip(tail, 40) }
    } else if digits.len() > 1 && digits.starts_with('0') {
        NumberError::LeadingZero { whole }
    } else if digits.ends_with('_') || digits.contains("__") {
        NumberError::Underscore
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
        let value = || text.replace('_', "").parse().map_err(|_| NumberError::TooLarge);
        number_fault(text).map_or_else(value, Err).map_err(|error| error.at(self.span(node)))
    }

    pub fn string(&mut self, node: Node<'t>) -> Parsed<Vec<TextPart>> {
        let children = &mut Children::of(node);
        let (mut parts, mut literal) = (Vec::new(), String::new());
        let finished = |text: String| (!text.is_empty()).then(|| TextPart::Literal(text.into()));
        while children.peek().is_some() {
            let child = self.next(children)?;
            match child.as_rule() {
                Rule::escape => literal.push(self.escape(&child)?),
                Rule::fill_in => {
                    parts.extend(finished(std::mem::take(&mut literal)));
                    parts.push(self.fill_in(child)?);
                }
                _ => literal.push_str(child.as_str()),
            }
        }
        parts.extend(finished(literal));
        Ok(parts)
    }

    fn escape(&self, node: &Node) -> Parsed<char> {
        unescape(node.as_str()).ok_or_else(|| {
            let is_code_point = node.as_str().starts_with("\\u");
            let error =
                if is_code_point { StringError::BadCodePoint } else { StringError::UnknownEscape };
            error.label(self.span(node), "unknown escape")
        })
    }

    fn fill_in(&mut self, node: Node<'t>) -> Parsed<TextPart> {
        let (span, text) = (self.span(&node), node.as_str());
        let brace = self.text.of(&text[..1]);
        let parts = &mut Children::of(node);
        let filled = self.nested(1, span, |reader| {
            let expr = reader.expression(parts)?;
            reader.finish(parts).map(|()| expr)
        });
        let about_text =
            [&codes::syntax::UNEXPECTED, &codes::syntax::UNCLOSED, &codes::syntax::BAD_STRING];
        match filled {
            Ok(expr) if !text.contains(['\n', '\r']) => Ok(TextPart::Filled(expr)),
            Err(error) if !about_text.contains(&error.code) => Err(error),
            _ => Err(StringError::BadInterpolation.label(brace, "this starts a part to fill in")),
        }
    }
}
