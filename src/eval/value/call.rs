//! Evaluated arguments with their places, and reading them as the types that a built-in wants.

use super::{Argument, Call, Cx, Result, Sort, Value};
use crate::outcome::{Diagnostic, Locate, Span, ValueError, series};

/// Each item with the place where it was written, if that is known.
type Items<'a> = Box<dyn Iterator<Item = (Value, Option<Span>)> + 'a>;

impl std::ops::Index<usize> for Call {
    type Output = Argument;

    fn index(&self, index: usize) -> &Argument {
        &self.arguments[index]
    }
}

impl Argument {
    pub fn new(value: Value, span: Span) -> Self {
        Self { value, span }
    }

    /// The error for an argument that is not what was `wanted`.
    pub fn mismatch(&self, wanted: &str, cx: &Cx) -> Diagnostic {
        cx.mismatch(wanted, &self.value).label(self.span, format!("this is {}", self.value.noun()))
    }

    pub fn constant(&self) -> Result<&Value> {
        if self.value.has_variables() {
            return Err(ValueError::NotConstant.label(self.span, "this depends on a variable"));
        }
        Ok(&self.value)
    }

    pub fn int(&self, cx: &Cx) -> Result<i64> {
        self.constant()?.as_int().ok_or_else(|| self.mismatch("an integer", cx))
    }

    /// An integer from `least` to `most`. `what` names it in the error: "the depth".
    pub fn int_within(&self, least: i64, most: i64, what: &str, cx: &Cx) -> Result<usize> {
        let value = self.int(cx)?;
        if (least..=most).contains(&value) {
            // With 32-bit addresses, a huge count must not wrap round to a small one.
            return Ok(isize::try_from(value).unwrap_or(isize::MAX) as usize);
        }
        Err(ValueError::OutOfRange { what: what.to_owned(), least, most }
            .label(self.span, format!("this is {value}")))
    }

    pub fn text(&self, cx: &Cx) -> Result<&str> {
        self.constant()?.as_str().ok_or_else(|| self.mismatch("a string", cx))
    }

    /// Where some bytes of a string stand: the whole argument, unless it is written just as it reads.
    pub fn span_of(&self, bytes: std::ops::Range<usize>) -> Span {
        let length = self.value.as_str().map(str::len);
        let origin = self.value.origin().filter(|origin| Some(origin.range().len()) == length);
        let Some(Span { source, start, .. }) = origin else { return self.span };
        Span::new(source, start as usize + bytes.start..start as usize + bytes.end)
    }

    /// The value, if it is true or false. It may depend on variables.
    pub fn truth(&self, cx: &Cx) -> Result<&Value> {
        let wrong = || self.mismatch("true or false", cx);
        match self.value.sort() {
            Some(Sort::Bool) => Ok(&self.value),
            Some(Sort::Int) => Err(wrong().help("compare it with something, as in `n != 0`")),
            _ => Err(wrong()),
        }
    }

    /// What a map of options, if there is one, gives for each of the names.
    pub fn options<const N: usize>(
        given: Option<&Self>,
        function: &'static str,
        names: [&str; N],
        cx: &Cx,
    ) -> Result<[Option<Self>; N]> {
        let mut found = [const { None }; N];
        let Some(given) = given else { return Ok(found) };
        let known = || series(names.map(|name| format!("`{name}`")), "and");
        let wrong = || given.mismatch(&format!("a map of options, with {}", known()), cx);
        for (key, value) in given.constant()?.as_map().ok_or_else(wrong)?.iter() {
            let name = key.as_str().unwrap_or_default();
            let Some(at) = names.iter().position(|&it| it == name) else {
                let error =
                    ValueError::NoSuchOption { function, name: cx.brief(key), known: known() };
                return Err(error.at(given.span).suggest(name, names));
            };
            found[at] = Some(Self::new(value.clone(), given.span));
        }
        Ok(found)
    }

    /// The choice that a string names.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)], cx: &Cx) -> Result<T> {
        let (name, names) = (self.text(cx)?, choices.iter().map(|it| it.0));
        let wanted = || series(names.clone().map(|it| format!("\"{it}\"")), "or");
        let found = choices.iter().find(|it| it.0 == name).map(|it| it.1);
        found.ok_or_else(|| {
            cx.mismatch(&wanted(), &self.value).or_at(self.span).suggest(name, names.clone())
        })
    }

    /// Visits what a `for` would.
    pub fn visit(&self, cx: &Cx) -> Result<Items<'_>> {
        let wrong = || self.mismatch("a list, a set or a string", cx);
        match &self.value {
            Value::List(list) => Ok(Box::new(
                list.items().iter().enumerate().map(|(at, item)| (item.clone(), list.span(at))),
            )),
            Value::Set(set) => Ok(Box::new(set.iter().map(|item| (item, None)))),
            Value::Str(text) => Ok(Box::new(text.text.chars().map(|letter| (letter.into(), None)))),
            Value::Map(_) => {
                let map = crate::outcome::wording::clip(cx.sources.text(self.span), 30);
                Err(ValueError::KeysOrValues { map }.label(self.span, "this is a map"))
            }
            Value::Int(n) => Err(wrong().help(format!("to count up to it, write `1..{n}`"))),
            _ => Err(self.constant().err().unwrap_or_else(wrong)),
        }
    }

    /// What a `for` would visit.
    pub fn items(&self, cx: &Cx) -> Result<Vec<Value>> {
        Ok(self.counted(cx)?.map(|(item, _)| item).collect())
    }

    /// What a `for` would visit, each item with its own place if that is known, or else this one.
    pub fn parts(&self, cx: &Cx) -> Result<Vec<Self>> {
        let part = |(item, span): (_, Option<Span>)| Self::new(item, span.unwrap_or(self.span));
        Ok(self.counted(cx)?.map(part).collect())
    }

    fn counted(&self, cx: &Cx) -> Result<Items<'_>> {
        let count = match &self.value {
            Value::Set(set) => set.len(),
            Value::Str(text) => text.text.chars().count() as u64,
            _ => 0,
        };
        cx.make_room(count).map_err(|error| error.or_at(self.span))?;
        self.visit(cx)
    }
}
