//! `puz.yaml`, and the file of `--params`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::exit::Refusal;
use super::{files, options};
use crate::formats::{self, Datum, DatumKind};
use crate::model::budget::Budget;
use crate::outcome::errors::command::SettingsError;
use crate::outcome::source::{Source, SourceId, Sources, Span};
use crate::outcome::{Diagnostic, Locate, wording};
use crate::syntax::{self, Encoding};

pub const FILE_NAME: &str = "puz.yaml";
const KEYS: [&str; 5] = ["encoding", "exclude", "timeout", "memory", "params"];

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(deserialize_with = "encoding")]
    pub encoding: Encoding,
    #[serde(rename = "exclude", deserialize_with = "patterns")]
    patterns: Vec<String>,
    #[serde(deserialize_with = "timeout")]
    pub timeout: Option<Duration>,
    #[serde(deserialize_with = "memory")]
    pub memory: Option<usize>,
    /// These are data, so they are read by the rules of `load`.
    #[serde(skip)]
    pub params: Vec<Entry>,
    #[serde(skip)]
    pub exclude: Option<Gitignore>,
    /// Where the file lies, and its text.
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    pub sources: Sources,
}

/// A line of a YAML map.
pub struct Entry {
    pub name: String,
    pub name_span: Span,
    pub value: Datum,
}

impl Settings {
    /// What the `puz.yaml` in a folder sets, and its faults.
    pub fn read(
        folder: &Path,
        name: &str,
        bytes: Result<Vec<u8>, Diagnostic>,
    ) -> (Self, Vec<Diagnostic>) {
        let utf8 = |it: Diagnostic| it.help("save it as UTF-8: `encoding` is for the other files");
        let text = bytes.and_then(|bytes| syntax::decode(&bytes).map_err(utf8));
        let mut faults = Vec::new();
        let parsed = text.clone().and_then(|text| Self::parse(&text, &mut faults));
        let mut settings = parsed.map_err(|fault| faults.push(fault)).unwrap_or_default();
        let mut exclude = GitignoreBuilder::new(folder);
        settings.patterns.iter().for_each(|pattern| drop(exclude.add_line(None, pattern)));
        settings.exclude = exclude.build().ok();
        folder.clone_into(&mut settings.folder);
        settings.sources.add(Source::new(name.to_owned(), text.unwrap_or_default()));
        (settings, faults)
    }

    /// Unknown keys go to `faults`, since serde would stop at the first.
    fn parse(text: &str, faults: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        // This also refuses repeated keys, deep nesting and aliases that stand for too much.
        let data = formats::read_settings(SourceId(0), text, &Budget::unlimited(1))?;
        let (mut params, entries) = (Vec::new(), entries(data, "timeout: 30")?);
        if entries.is_empty() {
            return Ok(Self::default());
        }
        for Entry { name, name_span, value } in entries {
            if name == "params" {
                params = self::entries(value, "n: 12")?;
            } else if !KEYS.contains(&name.as_str()) {
                let known = wording::series(KEYS, "and");
                let fault = SettingsError::UnknownKey { name: name.clone(), known };
                faults.push(fault.at(name_span).suggest(&name, KEYS));
            }
        }
        let settings = serde_yaml::from_str(text).map_err(|error| {
            let start = text.floor_char_boundary(error.location().map_or(0, |place| place.index()));
            let length = text[start..].find(['\r', '\n']).unwrap_or(text.len() - start);
            let reason = error.to_string();
            let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
            SettingsError::BadValue.at(Span::new(SourceId(0), start..start + length)).help(reason)
        })?;
        Ok(Self { params, ..settings })
    }
}

pub fn read_params(path: &Path, encoding: Encoding) -> Result<Vec<Entry>, Refusal> {
    let (name, mut sources) = (files::name_of(path), Sources::default());
    let in_file = |fault: Diagnostic| fault.note(format!("This is `{name}`, given to `--params`."));
    let text = encoding.decode(&files::read(path, &name)?).map_err(in_file)?;
    let source = sources.add(Source::new(name, text));
    formats::read("params.yaml", source, &sources.get(source).text, &Budget::unlimited(1))
        .and_then(|data| entries(data, "n: 12"))
        .map_err(|diagnostic| Refusal { diagnostic, sources })
}

fn entries(map: Datum, example: &'static str) -> Result<Vec<Entry>, Diagnostic> {
    let entry = |(key, value): (Datum, Datum)| match key.kind {
        DatumKind::Text(name) => Ok(Entry { name, name_span: key.span, value }),
        _ => Err(SettingsError::NotAMap { example }.at(key.span)),
    };
    match map.kind {
        DatumKind::None => Ok(Vec::new()),
        DatumKind::Map(entries) => entries.into_iter().map(entry).collect(),
        _ => Err(SettingsError::NotAMap { example }.at(map.span)),
    }
}

fn timeout<'de, D: Deserializer<'de>>(yaml: D) -> Result<Option<Duration>, D::Error> {
    yaml.deserialize_option(Scalar(options::timeout))
}

fn memory<'de, D: Deserializer<'de>>(yaml: D) -> Result<Option<usize>, D::Error> {
    yaml.deserialize_option(Scalar(options::memory))
}

fn encoding<'de, D: Deserializer<'de>>(yaml: D) -> Result<Encoding, D::Error> {
    const HELP: &str =
        "give a name such as `windows-1252`, `iso-8859-2`, `shift_jis` or `utf-16le`";
    let named = Scalar(|label| Encoding::named(label).ok_or(HELP));
    Ok(yaml.deserialize_option(named)?.unwrap_or_default())
}

/// Reads a scalar as it would stand on the command line. Only an error that a visitor raises is
/// given the scalar's place.
struct Scalar<T>(fn(&str) -> Result<T, &'static str>);

impl<'de, T> Visitor<'de> for Scalar<T> {
    type Value = Option<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a single value")
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, yaml: D) -> Result<Self::Value, D::Error> {
        yaml.deserialize_str(self)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        self.0(text).map(Some).map_err(E::custom)
    }
}

/// One pattern, or a list of them.
fn patterns<'de, D: Deserializer<'de>>(yaml: D) -> Result<Vec<String>, D::Error> {
    Ok(Patterns::deserialize(yaml)?.0)
}

struct Patterns(Vec<String>);

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Patterns {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("patterns as in `.gitignore`, such as `drafts/` or `\"*-slow.puz\"`")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E: de::Error>(self, year: u64) -> Result<Self, E> {
        self.visit_str(&year.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let pattern = text.strip_prefix("./").map_or(text.to_owned(), |rest| format!("/{rest}"));
        GitignoreBuilder::new("").add_line(None, &pattern).map_err(E::custom)?;
        Ok(Self(vec![pattern]))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(more)) = items.next_element()? {
            self.0.extend(more);
        }
        Ok(self)
    }
}
