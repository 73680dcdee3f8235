//! `puz.yaml`, and the file of `--params`.

use std::path::Path;
use std::time::Duration;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Refusal, files, options};
use crate::formats::{self, Datum, DatumKind};
use crate::model::budget::Budget;
use crate::outcome::codes::files::BAD_SETTINGS;
use crate::outcome::source::SourceId;
use crate::outcome::{Diagnostic, FileOutcome, wording};
use crate::syntax;

pub const FILE_NAME: &str = "puz.yaml";
const KEYS: [&str; 4] = ["exclude", "timeout", "memory", "params"];

#[derive(Default)]
pub struct Settings {
    pub exclude: Option<Gitignore>,
    pub timeout: Option<Duration>,
    pub memory: Option<usize>,
    pub params: Vec<(String, Datum)>,
}

impl Settings {
    /// What the `puz.yaml` in a folder sets, as far as it is valid, and its faults.
    pub fn read(
        folder: &Path,
        name: &str,
        bytes: Result<Vec<u8>, Diagnostic>,
    ) -> (Self, FileOutcome) {
        let mut settings = Self::default();
        let (text, datum) = read_yaml(bytes, formats::read_settings);
        let faults = match datum.and_then(|datum| named_entries(datum, "timeout: 30")) {
            Ok(entries) => (entries.into_iter())
                .filter_map(|(name, key, value)| settings.set(folder, &name, &key, value).err())
                .collect(),
            Err(fault) => vec![fault],
        };
        (settings, FileOutcome::refused(name, text, faults))
    }

    fn set(
        &mut self,
        folder: &Path,
        name: &str,
        key: &Datum,
        value: Datum,
    ) -> Result<(), Diagnostic> {
        let span = value.span;
        let wrong = |help: &str| {
            Diagnostic::error(&BAD_SETTINGS, format!("`{name}` cannot be this"))
                .or_at(span)
                .help(help)
        };
        match (name, value.kind) {
            (_, DatumKind::None) if KEYS.contains(&name) => {}
            ("timeout", kind) => self.timeout = Some(options::timeout(&word(kind)).map_err(wrong)?),
            ("memory", kind) => self.memory = Some(options::memory(&word(kind)).map_err(wrong)?),
            ("params", kind) => self.params = params(Datum { kind, span })?,
            ("exclude", DatumKind::List(items)) => self.exclude = Some(patterns(folder, items)?),
            ("exclude", kind) => self.exclude = Some(patterns(folder, vec![Datum { kind, span }])?),
            _ => {
                return Err(Diagnostic::error(&BAD_SETTINGS, format!("`{name}` is not a setting"))
                    .or_at(key.span)
                    .help(format!("the settings are {}", wording::series(KEYS, "and")))
                    .suggest(name, KEYS));
            }
        }
        Ok(())
    }
}

pub fn read_params(path: &Path) -> Result<Vec<(String, Datum)>, Refusal> {
    let name = files::name_of(path);
    let (text, datum) = read_yaml(files::read(path, &name), |source, text, budget| {
        formats::read("params.yaml", source, text, budget)
    });
    datum.and_then(params).map_err(|diagnostic| Refusal {
        diagnostic,
        sources: FileOutcome::refused(&name, text, Vec::new()).sources,
    })
}

fn read_yaml(
    bytes: Result<Vec<u8>, Diagnostic>,
    read: fn(SourceId, &str, &Budget) -> Result<Datum, Diagnostic>,
) -> (String, Result<Datum, Diagnostic>) {
    match bytes.and_then(|bytes| syntax::decode(&bytes)) {
        Ok(text) => {
            let datum = read(SourceId(0), &text, &Budget::unlimited(1));
            (text, datum)
        }
        Err(fault) => (String::new(), Err(fault)),
    }
}

fn params(datum: Datum) -> Result<Vec<(String, Datum)>, Diagnostic> {
    Ok(named_entries(datum, "n: 12")?.into_iter().map(|(name, _, value)| (name, value)).collect())
}

/// A map's entries: each key as a name, the key itself, and its value.
fn named_entries(datum: Datum, example: &str) -> Result<Vec<(String, Datum, Datum)>, Diagnostic> {
    let wrong = |span| {
        Diagnostic::error(&BAD_SETTINGS, "this should be a map from names to values")
            .or_at(span)
            .help(format!("write each on a line of its own, as in `{example}`"))
    };
    let entries = match datum.kind {
        DatumKind::None => Vec::new(),
        DatumKind::Map(entries) => entries,
        _ => return Err(wrong(datum.span)),
    };
    let named = |(key, value): (Datum, Datum)| match &key.kind {
        DatumKind::Text(name) => Ok((name.clone(), key, value)),
        _ => Err(wrong(key.span)),
    };
    entries.into_iter().map(named).collect()
}

/// A scalar as it would stand on the command line; empty for anything else.
fn word(kind: DatumKind) -> String {
    match kind {
        DatumKind::Int(number) => number.to_string(),
        DatumKind::Text(text) => text,
        _ => String::new(),
    }
}

fn patterns(folder: &Path, items: Vec<Datum>) -> Result<Gitignore, Diagnostic> {
    let wrong = |reason: String| {
        Diagnostic::error(&BAD_SETTINGS, format!("this is not a pattern{reason}"))
            .help("write patterns as in `.gitignore`, such as `drafts/` or `\"*-slow.puz\"`")
    };
    let mut builder = GitignoreBuilder::new(folder);
    for Datum { kind, span } in items {
        let pattern = word(kind);
        if pattern.is_empty() {
            return Err(wrong(String::new()).or_at(span));
        }
        let pattern = pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
        builder
            .add_line(None, &pattern)
            .map_err(|error| wrong(format!(": {error}")).or_at(span))?;
    }
    builder.build().map_err(|error| wrong(format!(": {error}")))
}
