//! `puz.yaml`, and the file of `--params`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::exit::{Refusal, Result};
use super::{files, options};
use crate::formats::{self, Datum, DatumKind};
use crate::model::Budget;
use crate::outcome::{Diagnostic, Locate, SettingsError, Source, SourceId, Sources, Span, wording};
use crate::syntax::{self, Encoding};

pub const FILE_NAME: &str = "puz.yaml";
const KEYS: [&str; 5] = ["encoding", "exclude", "timeout", "memory", "params"];

/// The settings as they are written. `params` are data, and so are read by the rules of `load`.
#[derive(serde::Deserialize)]
struct File {
    encoding: Option<String>,
    exclude: Option<Patterns>,
    timeout: Option<String>,
    memory: Option<String>,
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "write patterns as in `.gitignore`, such as `drafts/`")]
enum Patterns {
    One(String),
    Year(i64),
    Many(Vec<Self>),
}

#[derive(Default)]
pub struct Settings {
    pub encoding: Encoding,
    pub exclude: Option<Gitignore>,
    pub timeout: Option<Duration>,
    pub memory: Option<usize>,
    pub params: Vec<Entry>,
    /// Where the file lies, and its text.
    pub folder: PathBuf,
    pub sources: Sources,
}

/// A line of a YAML map.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub name_span: Span,
    pub value: Datum,
}

impl Settings {
    /// What the `puz.yaml` in a folder sets, as far as it is valid, and its faults.
    pub fn read(folder: &Path, name: &str, bytes: Result<Vec<u8>>) -> (Self, Vec<Diagnostic>) {
        let utf8 = |it: Diagnostic| it.help("save it as UTF-8: `encoding` is for the other files");
        let text = bytes.and_then(|bytes| syntax::decode(&bytes).map_err(utf8));
        let mut settings = Self { folder: folder.to_owned(), ..Self::default() };
        let faults = text.clone().and_then(|text| settings.parse(&text));
        settings.sources.add(Source::new(name.to_owned(), text.unwrap_or_default()));
        (settings, faults.unwrap_or_else(|fault| vec![fault]))
    }

    fn parse(&mut self, text: &str) -> Result<Vec<Diagnostic>> {
        // The data reader knows each key's place. It also refuses repeated keys, deep nesting and
        // aliases that stand for too much.
        let data = formats::read_settings(SourceId(0), text, &Budget::unlimited(1))?;
        let entries = entries(data, "timeout: 30")?;
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let file: File = serde_yaml::from_str(text).map_err(|error| {
            let start = text.floor_char_boundary(error.location().map_or(0, |place| place.index()));
            let reason = error.to_string();
            let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
            let span = Span::new(SourceId(0), start..text.ceil_char_boundary(start + 1));
            SettingsError::WrongShape.at(span).help(reason)
        })?;
        Ok(entries.into_iter().filter_map(|entry| self.set(entry, &file).err()).collect())
    }

    fn set(&mut self, Entry { name, name_span, value }: Entry, file: &File) -> Result<()> {
        let span = value.span;
        let wrong = |help: &str| SettingsError::BadValue { name: name.clone() }.at(span).help(help);
        let (timeout, memory) = (file.timeout.as_deref(), file.memory.as_deref());
        match name.as_str() {
            "timeout" => self.timeout = timeout.map(options::timeout).transpose().map_err(wrong)?,
            "memory" => self.memory = memory.map(options::memory).transpose().map_err(wrong)?,
            "encoding" => {
                let named = Encoding::named(file.encoding.as_deref().unwrap_or("utf-8"));
                let help = "give a name such as `windows-1252`, `shift_jis` or `utf-16le`";
                self.encoding = named.ok_or_else(|| wrong(help))?;
            }
            "exclude" => {
                let mut rules = GitignoreBuilder::new(&self.folder);
                let added = file.exclude.iter().try_for_each(|it| it.add_to(&mut rules));
                let built = added.and_then(|()| rules.build());
                self.exclude = Some(built.map_err(|error| wrong(&error.to_string()))?);
            }
            "params" => self.params = entries(value, "n: 12")?,
            _ => {
                let known = wording::series(KEYS, "and");
                let fault = SettingsError::UnknownKey { name: name.clone(), known };
                return Err(fault.at(name_span).suggest(&name, KEYS));
            }
        }
        Ok(())
    }
}

impl Patterns {
    fn add_to(&self, rules: &mut GitignoreBuilder) -> Result<(), ignore::Error> {
        let line = match self {
            Self::One(text) => text.strip_prefix("./").map_or(text.clone(), |it| format!("/{it}")),
            Self::Year(number) => number.to_string(),
            Self::Many(patterns) => return patterns.iter().try_for_each(|it| it.add_to(rules)),
        };
        rules.add_line(None, &line).map(drop)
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

pub fn entries(map: Datum, example: &'static str) -> Result<Vec<Entry>> {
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
