//! What f-puzzles draws and does not check. It may still be a rule, so all of it is listed.

use serde_json::{Map, Value};

use super::data::{Data, items, place_of, text_of};
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::spec::some_places;
use crate::outcome::clip;

const SHAPES: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// How the editors were set, which says nothing about the puzzle.
const SETTINGS: [&str; 4] =
    ["highlightConflicts", "disabledlogic", "truecandidatesoptions", "successMessage"];

const FOG: [&str; 3] = ["fogofwar", "foglight", "triggereffect"];

/// Moves what sudokupad.app keeps in cages, as in `solution: 123`, to the keys that mean the same.
pub fn lift_metadata(keys: &mut Map<String, Value>) {
    let Some(Value::Array(cages)) = keys.get_mut("cage") else { return };
    let mut lifted = Vec::new();
    cages.retain(|cage| {
        let entry = cage["value"].as_str().and_then(|text| text.split_once(": "));
        match entry {
            Some(("rules", text)) => lifted.push(("ruleset", text.to_owned())),
            Some(("title", text)) => lifted.push(("title", text.to_owned())),
            Some(("author", text)) => lifted.push(("author", text.to_owned())),
            Some(("solution", text)) => lifted.push(("solution", text.to_owned())),
            _ => return true,
        }
        false
    });
    for (key, text) in lifted {
        let known = keys.entry(key).or_insert(Value::Null);
        match &*text_of(known) {
            "" => *known = text.into(),
            rules if key == "ruleset" => *known = format!("{rules}\n{text}").into(),
            _ => {}
        }
    }
}

/// Whether a shape only shows a constraint of the user script to those who lack the script.
fn is_twin(shape: &Value, keys: &Map<String, Value>) -> bool {
    let name = text_of(&shape["fromConstraint"]).to_lowercase().replace(' ', "");
    let is_named = |key: &str| key == name || (key == "whispers" && name.ends_with(key));
    let is_marked = shape["isNewConstraint"] == true || shape["fromRangskSolver"] == true;
    let has_its_lines = |entry: &Value| is_marked && entry["lines"] == shape["lines"];
    let mut constraints = keys.iter().map(|(key, entries)| (&**key, items(Some(entries))));
    constraints.any(|(key, entries)| {
        !SHAPES.contains(&key) && entries.iter().any(|entry| is_named(key) || has_its_lines(entry))
    })
}

/// Takes the cosmetic keys, and describes what they held. The constraints must not be taken yet.
pub fn take(data: &mut Data) -> Read<Vec<String>> {
    let mut found = Vec::new();
    for key in SHAPES {
        for shape in data.list(key)?.iter().filter(|shape| !is_twin(shape, &data.keys)) {
            let lines = items(shape.get("lines")).iter().flat_map(|line| items(Some(line)));
            let places: Vec<_> =
                items(shape.get("cells")).iter().chain(lines).filter_map(place_of).collect();
            let words =
                [("value", "`", "`"), ("fromConstraint", "for ", ""), ("outlineC", "in ", "")];
            let words = words.map(|(field, before, after)| match &*text_of(&shape[field]) {
                "" => String::new(),
                text => format!(" {before}{}{after}", clip(text, 200)),
            });
            let at = if places.is_empty() {
                String::new()
            } else {
                format!(" at {}", some_places(&places))
            };
            found.push(format!("a {key}{}{at}", words.concat()));
        }
    }
    for key in SETTINGS {
        data.take(key);
    }
    if FOG.map(|key| data.take(key)).iter().any(|fog| !items(Some(fog)).is_empty()) {
        found.push("fog, which hides clues until digits are placed".to_owned());
    }
    Ok(found)
}
