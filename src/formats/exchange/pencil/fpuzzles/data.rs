//! The JSON of a puzzle, from which each key is taken as it is dealt with.

use serde_json::{Map, Value};

use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::{Place, Size};
use crate::outcome::{Unreadable, clip};

pub struct Data {
    pub keys: Map<String, Value>,
    pub size: Size,
}

/// One entry under a constraint's key.
pub struct Mark {
    pub key: &'static str,
    pub fields: Map<String, Value>,
    size: Size,
}

/// A string, or a number's digits.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        _ => value.to_string(),
    }
}

/// `R1C2`, which may lie outside the grid.
pub fn place_of(value: &Value) -> Option<Place> {
    let (row, col) = value.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse::<i16>().ok()?.into(), col.parse::<i16>().ok()?.into()))
}

pub fn items(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Data {
    pub fn take(&mut self, key: &str) -> Value {
        self.keys.shift_remove(key).unwrap_or_default()
    }

    pub fn switch(&mut self, key: &str) -> Read<bool> {
        match self.take(key) {
            Value::Null => Ok(false),
            Value::Bool(is_on) => Ok(is_on),
            other => Err(Unreadable::expected(format!("true or false for `{key}`"), other)),
        }
    }

    pub fn list(&mut self, key: &str) -> Read<Vec<Value>> {
        match self.take(key) {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) => Ok(items),
            other => Err(Unreadable::expected(format!("a list for `{key}`"), other)),
        }
    }

    /// The entries under a key. A field that is not `known` may change their meaning.
    pub fn marks(&mut self, key: &'static str, known: &[&str]) -> Read<Vec<Mark>> {
        let size = self.size;
        let mark = |entry| {
            let Value::Object(fields) = entry else {
                return Err(Unreadable::expected(format!("an object in `{key}`"), entry));
            };
            let says = |value: &Value| !text_of(value).is_empty();
            if let Some((field, _)) =
                fields.iter().find(|it| !known.contains(&&**it.0) && says(it.1))
            {
                return Err(Unreadable::no_rule(format!("`{key}` with a `{}`", clip(field, 40))));
            }
            Ok(Mark { key, fields, size })
        };
        self.list(key)?.into_iter().map(mark).collect()
    }
}

impl Mark {
    pub fn field(&self, name: &str) -> &Value {
        self.fields.get(name).unwrap_or(&Value::Null)
    }

    pub fn wrong(&self, wanted: &str, found: &Value) -> Unreadable {
        Unreadable::expected(format!("{wanted} in `{}`", self.key), found)
    }

    fn inside(&self, value: &Value) -> Read<Place> {
        let place = place_of(value).filter(|&place| self.size.cell(place).is_some());
        place.ok_or_else(|| self.wrong("a cell of the grid", value))
    }

    fn places(&self, list: &Value) -> Read<Vec<Place>> {
        match items(Some(list)) {
            [] => Err(self.wrong("a list of cells", list)),
            cells => cells.iter().map(|cell| self.inside(cell)).collect(),
        }
    }

    pub fn cell(&self) -> Read<Place> {
        self.inside(self.field("cell"))
    }

    /// Its `cell`, which must be just outside the grid, or at a corner of that frame.
    pub fn outside(&self) -> Read<Place> {
        let frame = 0..=self.size.rows as i64 + 1;
        let is_on_frame = |&(row, col): &Place| {
            frame.contains(&row) && frame.contains(&col) && self.size.cell((row, col)).is_none()
        };
        let cell = self.field("cell");
        place_of(cell)
            .filter(is_on_frame)
            .ok_or_else(|| self.wrong("a place beside the grid", cell))
    }

    pub fn cells(&self, field: &str) -> Read<Vec<Place>> {
        self.places(self.field(field))
    }

    /// Two cells that share a side, the upper or left one first.
    pub fn pair(&self) -> Read<(Place, Place)> {
        match self.cells("cells")?[..] {
            [a, b] if (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1 => Ok((a.min(b), a.max(b))),
            _ => Err(self.wrong("two cells that share a side", self.field("cells"))),
        }
    }

    pub fn lines(&self) -> Read<Vec<Vec<Place>>> {
        let lines = self.field("lines");
        let lines = lines.as_array().ok_or_else(|| self.wrong("a list of lines", lines))?;
        // The order of a renban's cells means nothing.
        let checked = |line| if self.key == "renban" { Ok(line) } else { self.unbroken(line) };
        lines.iter().map(|line| self.places(line).and_then(checked)).collect()
    }

    pub fn unbroken(&self, line: Vec<Place>) -> Read<Vec<Place>> {
        let jumps =
            |step: &&[Place]| (step[0].0 - step[1].0).abs().max((step[0].1 - step[1].1).abs()) != 1;
        match line.windows(2).find(jumps) {
            Some(step) => Err(Unreadable::no_rule(format!(
                "a `{}` that jumps from {:?} to {:?}",
                self.key, step[0], step[1]
            ))),
            None => Ok(line),
        }
    }

    /// Its `value`, unless that is left open.
    pub fn number(&self) -> Read<Option<i64>> {
        let text = text_of(self.field("value"));
        if matches!(&*text, "" | "?") {
            return Ok(None);
        }
        let unknown =
            || Unreadable::no_rule(format!("`{}` with the value `{}`", self.key, clip(&text, 40)));
        text.parse::<u32>().map(|number| Some(number.into())).map_err(|_| unknown())
    }
}
