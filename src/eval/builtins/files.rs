//! `load`.

use super::{Body, Builtin};
use crate::eval::value::{Call, Cx, List, Result, Signature, Value};
use crate::formats::{self, Datum, DatumKind};
use crate::outcome::source::Source;

pub const FUNCTIONS: &[Builtin] = &[Builtin {
    signature: Signature::new(
        "load(path)",
        "A YAML or JSON file as it is, a CSV or TSV file as a list of maps, and any other as its non-blank lines.",
        "# boards.yaml holds: [{tiles: \"1 2/0 3\", length: 1}]\nfor board in load(\"boards.yaml\") {\n  sliding { start board.tiles; expect distance == board.length }\n}",
    ),
    body: Body::ReadsFiles(load),
}];

fn load(call: &Call, cx: &mut Cx) -> Result<Value> {
    let key = (cx.sources.get(call.span.source).name.clone(), call[0].text(cx)?.to_owned());
    if let Some(known) = cx.loaded.get(&key) {
        return Ok(known.clone());
    }
    let file = cx.host.read(&key.0, &key.1).map_err(|error| error.or_at(call[0].span))?;
    let id = cx.sources.add(Source::new(file.name, file.text));
    let source = cx.sources.get(id);
    let datum = formats::read(&source.name, id, &source.text, &cx.budget)
        .map_err(|error| error.label(call.span, "loaded here"))?;
    cx.warnings.extend(formats::doubt(&source.name, &datum));
    let value = from_datum(datum, true);
    cx.loaded.insert(key, value.clone());
    Ok(value)
}

/// `placed` tells whether the datum's spans lie in this run's sources.
pub fn from_datum(datum: Datum, placed: bool) -> Value {
    match datum.kind {
        DatumKind::None => Value::None,
        DatumKind::Bool(truth) => truth.into(),
        DatumKind::Int(number) => number.into(),
        DatumKind::Text(text) => Value::text_at(text, placed.then_some(datum.span)),
        DatumKind::List(items) => {
            let spans = placed.then(|| items.iter().map(|item| item.span).collect());
            List::new(
                items.into_iter().map(|item| from_datum(item, placed)).collect(),
                false,
                spans,
            )
            .into()
        }
        DatumKind::Map(entries) => Value::map(
            entries
                .into_iter()
                .map(|(key, value)| (from_datum(key, placed), from_datum(value, placed))),
        ),
    }
}
