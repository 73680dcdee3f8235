//! `load`.

use super::{Body, Builtin};
use crate::eval::value::{Argument, Call, Cx, List, Result, Signature, Value};
use crate::formats::{self, Datum, DatumKind, Header, TableOptions};
use crate::outcome::{Locate, Source, TableError};

pub const FUNCTIONS: &[Builtin] = &[Builtin {
    signature: Signature::new(
        "load(path, options?)",
        "A YAML or JSON file as it is, a CSV or TSV file as a list of maps, and any other as its non-blank lines. The options `{delimiter: \";\", header: false}` settle what a table leaves open.",
        "# boards.yaml holds: [{tiles: \"1 2/0 3\", length: 1}]\nfor board in load(\"boards.yaml\") {\n  sliding { start board.tiles; expect distance == board.length }\n}",
    ),
    body: Body::ReadsFiles(load),
}];

fn load(call: &Call, cx: &mut Cx) -> Result<Value> {
    let options = call.arguments.get(1).map(|given| read_options(given, cx));
    let options = options.transpose()?.unwrap_or_default();
    let (from, path) = (cx.sources.get(call.span.source).name.clone(), call[0].text(cx)?);
    let key = (from.clone(), format!("{options:?} {path}"));
    if let Some(known) = cx.loaded.get(&key) {
        return Ok(known.clone());
    }
    let file = cx.host.read(&from, path).map_err(|error| error.or_at(call[0].span))?;
    let id = cx.sources.add(Source::new(file.name, file.text));
    let source = cx.sources.get(id);
    let datum = formats::read_with(options, &source.name, id, &source.text, &cx.budget)
        .map_err(|error| error.label(call.span, "loaded here"))?;
    let value = from_datum(datum, true);
    cx.loaded.insert(key, value.clone());
    Ok(value)
}

fn read_options(given: &Argument, cx: &Cx) -> Result<TableOptions> {
    let Value::Map(map) = given.constant()? else {
        return Err(given.mismatch("options such as `{delimiter: \";\", header: false}`", cx));
    };
    let mut options = TableOptions::default();
    for (name, value) in map.iter() {
        match (name.as_str().unwrap_or_default(), value) {
            ("delimiter", _) => match value.as_str().map(str::as_bytes) {
                Some(&[byte]) if !b"\"\r\n".contains(&byte) => options.delimiter = Some(byte),
                _ => return Err(TableError::BadDelimiter { given: cx.brief(value) }.at(given.span)),
            },
            ("header", Value::Bool(false)) => options.header = Some(Header::Absent),
            ("header", Value::Bool(true)) => options.header = Some(Header::Present),
            ("header", &Value::Int(n @ 1..)) => {
                options.header = Some(Header::OnLine(usize::try_from(n).unwrap_or(usize::MAX)));
            }
            ("header", _) => {
                return Err(TableError::BadHeader { given: cx.brief(value) }.at(given.span));
            }
            (other, _) => {
                let error = TableError::UnknownOption { name: cx.brief(name) }.at(given.span);
                return Err(error.suggest(other, ["delimiter", "header"]));
            }
        }
    }
    Ok(options)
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
            let items = items.into_iter().map(|item| from_datum(item, placed));
            List::new(items.collect(), false, spans).into()
        }
        DatumKind::Map(entries) => {
            let entry = |(key, value)| (from_datum(key, placed), from_datum(value, placed));
            Value::map(entries.into_iter().map(entry))
        }
    }
}
