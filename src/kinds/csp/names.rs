//! Names in answers. A string that is compared with one has to be a name that exists, or else
//! `"acsending" not in violations(...)` would pass by accident.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::eval::{Notation, Result, Value};
use crate::outcome::{CspError, Diagnostic, clip, nearest, some_of};

#[derive(Debug)]
pub struct Names {
    /// What they are the names of, such as "constraint".
    what: &'static str,
    known: IndexSet<String, FxBuildHasher>,
    /// Where these are the names of the clues, those of all the constraints.
    constraints: Option<Rc<Self>>,
}

impl Names {
    pub fn new(what: &'static str, names: impl IntoIterator<Item = impl Into<String>>) -> Rc<Self> {
        let known = names.into_iter().map(Into::into).collect();
        Rc::new(Self { what, known, constraints: None })
    }

    pub fn of_clues<'a>(names: impl Iterator<Item = &'a str>, constraints: Rc<Self>) -> Rc<Self> {
        let known = names.map(str::to_owned).collect();
        Rc::new(Self { what: "clue", known, constraints: Some(constraints) })
    }

    pub fn value(self: &Rc<Self>, name: impl Into<Box<str>>) -> Value {
        Value::in_notation(name, Rc::<Self>::clone(self))
    }

    /// A list, a set or a map in which only these names may be looked for, even if it is empty.
    pub fn guard(self: &Rc<Self>, collection: Value) -> Value {
        collection.with_notation(Rc::<Self>::clone(self))
    }
}

impl Notation for Names {
    fn read(&self, text: &str) -> Result<String> {
        let name = text.to_owned();
        if self.known.contains(text) {
            return Ok(name);
        }
        if self.constraints.as_ref().is_some_and(|all| all.known.contains(text)) {
            return Err(CspError::NotAClue { name }.into());
        }
        let names = || self.known.iter().map(String::as_str);
        let quoted = |name: &str| format!("{:?}", clip(name, 100));
        let known = some_of(names().map(quoted), 6, "and");
        let error = Diagnostic::from(CspError::NoSuchName { what: self.what, name, known });
        // The name of an unlabelled constraint has the spec's own spacing, and ends with its loops.
        let squeezed = |name: &str| name.replace(char::is_whitespace, "").to_lowercase();
        let typed = squeezed(text);
        let near = (names().find(|name| squeezed(name) == typed))
            .or_else(|| nearest(text, names()))
            .or_else(|| names().find(|name| squeezed(name).starts_with(&typed)));
        let Some(near) = near else { return Err(error) };
        Err(error.help(format!("did you mean {}?", quoted(near))))
    }
}
