//! Values as JSON.

use serde_json::{Value as Json, json};

use super::{Cx, Result, Value};
use crate::outcome::Printed;

/// A set of more integers than this is given as its ranges.
const MOST_LISTED: u64 = 100_000;

impl Cx<'_> {
    /// Both written forms of a value that has no variables, and whose records are settled.
    pub fn printed(&self, value: &Value) -> Result<Printed> {
        let _room = self.budget.reserve(value.weight() as usize * size_of::<Json>())?;
        let mut listable = MOST_LISTED.max(value.weight() * 8);
        let (text, json) = (self.print(value), to_json(value, &mut listable));
        Ok(Printed { text, json, plain: value.is_plain() })
    }
}

/// `listable` is how many more members of ranges may be listed, in the whole value.
fn to_json(value: &Value, listable: &mut u64) -> Json {
    match value {
        Value::None | Value::Term(..) | Value::Open(_) => Json::Null,
        Value::Bool(truth) => json!(truth),
        Value::Int(number) => json!(number),
        Value::Str(text) => json!(text.text),
        Value::List(list) => list.items().iter().map(|item| to_json(item, listable)).collect(),
        Value::Set(set) if set.numbers().len() > (*listable).max(8) => {
            let none = set.contains(&Value::None).then_some(Json::Null);
            let others = set.others().iter().map(|item| to_json(item, listable));
            let others: Json = none.into_iter().chain(others).collect();
            json!({"ranges": set.numbers().ranges(), "others": others})
        }
        Value::Set(set) => {
            *listable = listable.saturating_sub(set.numbers().len());
            set.iter().map(|item| to_json(&item, listable)).collect()
        }
        Value::Map(map) if map.keys().all(|key| key.as_str().is_some()) => {
            let names = map.keys().filter_map(Value::as_str);
            names.zip(map.values().map(|item| to_json(item, listable))).collect()
        }
        Value::Map(map) => {
            let pair = |(key, item)| vec![to_json(key, listable), to_json(item, listable)];
            map.iter().map(pair).collect()
        }
        Value::Object(object) => json!({"puzzle": object.name}),
    }
}
