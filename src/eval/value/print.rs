//! Values as source text that reads back equal.

use std::fmt::Write;

use super::{Cx, Map, Set, Value};
use crate::model::{Node, TermId};
use crate::outcome::clip;
use crate::syntax::is_name;

/// A run of integers this long prints as a range.
const LONG_RUN: u64 = 32;

impl Cx<'_> {
    pub fn print(&self, value: &Value) -> String {
        self.print_about(value, usize::MAX)
    }

    /// Short enough for a message.
    pub fn brief(&self, value: &Value) -> String {
        self.print_at_most(value, 60)
    }

    pub fn print_at_most(&self, value: &Value, characters: usize) -> String {
        clip(&self.print_about(value, characters * 4 + 4), characters)
    }

    /// As a string's `{...}` fills it in: like `print`, but a string stands without its quotes.
    pub fn display(&self, value: &Value) -> String {
        value.as_str().map_or_else(|| self.print(value), str::to_owned)
    }

    fn print_about(&self, value: &Value, room: usize) -> String {
        let mut printer = Printer { cx: self, out: String::new(), room };
        printer.value(value);
        printer.out
    }
}

struct Printer<'a> {
    cx: &'a Cx<'a>,
    out: String,
    /// Printing may stop after this many bytes.
    room: usize,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value) {
        match value {
            Value::None => self.out.push_str("none"),
            Value::Bool(truth) => self.put(truth),
            Value::Int(number) => self.put(number),
            Value::Str(text) if self.cx.spellings.is_word(&text.text) => {
                self.out.push_str(&text.text);
            }
            Value::Str(text) => self.quoted(&text.text),
            Value::List(list) => match (self.spelling(value), list.items()) {
                (Some(name), _) => self.out.push_str(&name),
                (_, items @ [_]) if list.is_tuple() => self.each("(", items, Self::value, ",)"),
                (_, items) if list.is_tuple() => self.each("(", items, Self::value, ")"),
                (_, items) => self.each("[", items, Self::value, "]"),
            },
            Value::Set(set) => self.set(set),
            Value::Map(map) => self.map(map),
            Value::Term(term, _) => self.term(*term),
            Value::Open(_) => self.out.push('…'),
            Value::Object(object) => self.put(format_args!("<{}>", object.name)),
        }
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        let _ = write!(self.out, "{text}");
    }

    fn each<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
        close: &str,
    ) {
        self.out.push_str(open);
        for (at, item) in items.into_iter().enumerate() {
            if self.out.len() > self.room {
                break;
            }
            if at > 0 {
                self.out.push_str(", ");
            }
            print(self, item);
        }
        self.out.push_str(close);
    }

    fn spelling(&self, value: &Value) -> Option<String> {
        let name = self.cx.puzzle.as_ref().filter(|_| value.is_tuple())?.spell(value)?;
        let spellings = &self.cx.spellings;
        (!spellings.is_taken(&name) && !spellings.words.contains_key(name.as_str())).then_some(name)
    }

    fn quoted(&mut self, text: &str) {
        self.out.push('"');
        for letter in text.chars().take(self.room) {
            match letter {
                '"' | '\\' | '{' => self.put(format_args!("\\{letter}")),
                '\n' => self.out.push_str("\\n"),
                '\t' => self.out.push_str("\\t"),
                '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                    self.put(letter.escape_unicode());
                }
                _ if letter.is_control() => self.put(letter.escape_unicode()),
                _ => self.out.push(letter),
            }
        }
        self.out.push('"');
    }

    fn set(&mut self, set: &Set) {
        let is_long = |&(low, high): &(i64, i64)| high.abs_diff(low) >= LONG_RUN;
        let (long, short): (Vec<_>, Vec<_>) =
            set.numbers().ranges().iter().copied().partition(is_long);
        if long.is_empty() {
            return self.each("{", set.iter(), |printer, item| printer.value(&item), "}");
        }
        for (at, (low, high)) in long.into_iter().enumerate().take(self.room) {
            self.put(format_args!("{}{low}..{high}", if at > 0 { " | " } else { "" }));
        }
        let none = set.contains(&Value::None).then_some(Value::None);
        let ints = short.into_iter().flat_map(|(low, high)| low..=high).map(Value::Int);
        let mut rest = none.into_iter().chain(ints).chain(set.others().iter().cloned()).peekable();
        if rest.peek().is_some() {
            self.each(" | {", rest, |printer, item| printer.value(&item), "}");
        }
    }

    fn map(&mut self, map: &Map) {
        let entry = |printer: &mut Self, (key, value)| {
            printer.key(key);
            printer.out.push_str(": ");
            printer.value(value);
        };
        self.each(if map.len() == 0 { "{:" } else { "{" }, map.iter(), entry, "}");
    }

    fn key(&mut self, key: &Value) {
        match key {
            Value::Str(text)
                if is_name(&text.text) && !self.cx.spellings.constants.contains(&*text.text) =>
            {
                self.out.push_str(&text.text);
            }
            Value::Str(text) => self.quoted(&text.text),
            Value::Int(_) | Value::List(_) if self.spelling(key).is_none() => self.value(key),
            _ => self.each("(", [key], Self::value, ")"),
        }
    }

    /// A variable by its name. A longer term has no source text of its own.
    fn term(&mut self, term: TermId) {
        let symbols = self.cx.symbols.borrow();
        let Node::Var(variable) = symbols.terms.node(term) else { return self.out.push('…') };
        self.out.push_str(&symbols.names[variable.index()]);
    }
}
