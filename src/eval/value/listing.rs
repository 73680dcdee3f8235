//! Values taken apart into lines or rows, for another program.

use super::{Argument, Cx, Map, Result, Value};
use crate::outcome::{Field, Listing};

impl Cx<'_> {
    /// A map that is asked for again and again is one row of a table.
    pub fn listing(&self, answer: &Argument, repeats: bool) -> Result<Listing> {
        let field = |value: &Value| match *value {
            Value::None => Field::Text(String::new()),
            Value::Int(number) => Field::Number(number),
            _ => Field::Text(self.display(value)),
        };
        let row = |map: &Map| map.iter().map(|(key, it)| (self.display(key), field(it))).collect();
        let items = match &answer.value {
            Value::Map(map) if repeats => return Ok(Listing::Rows(vec![row(map)])),
            Value::Map(map) => {
                return Ok(Listing::Pairs(
                    map.iter().map(|(key, it)| [key, it].map(field)).collect(),
                ));
            }
            Value::Str(text) => {
                return Ok(Listing::Lines(text.text.lines().map(str::to_owned).collect()));
            }
            Value::List(_) | Value::Set(_) if !answer.value.is_tuple() => answer.items(self)?,
            single => vec![single.clone()],
        };
        Ok(match items.iter().map(|item| item.as_map().map(row)).collect() {
            Some(rows) => Listing::Rows(rows),
            None => Listing::Lines(items.iter().map(|item| self.display(item)).collect()),
        })
    }
}
