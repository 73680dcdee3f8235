//! Olive's collections, and the entries of YACPDB: a YAML document to a problem, with the pieces,
//! options and twins in Popeye's English.

use saphyr_parser::{Event, Parser};

use super::popeye::Reader;
use super::problem::{Fault, Problem, solution_count, stipulation};
use super::{published, spec};
use crate::formats::exchange::{Conversion, Input};
use crate::model::Stipulation;

const DEEPEST: usize = 16;

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("algebraic:"))
}

pub fn read(input: Input) -> Conversion {
    let entries: Vec<_> = documents(input.text).map(|text| (text, Entry::read(text))).collect();
    let problems = entries.iter().filter_map(|(text, entry)| match entry {
        Ok(entry) => (!entry.0.is_empty()).then(|| entry.problem(text)),
        Err(fault) => Some(Problem { text, fault: Some(fault.clone()), ..Problem::default() }),
    });
    spec::state(input, problems)
}

/// Each is parsed alone, so that a faulty one hides no other.
fn documents(text: &str) -> impl Iterator<Item = &str> {
    let is_marker = |line: &&str| {
        line.strip_prefix("---").is_some_and(|it| it.trim().is_empty() || it.starts_with(' '))
    };
    let starts = text
        .split(['\n', '\r'])
        .filter(is_marker)
        .map(|line| line.as_ptr().addr() - text.as_ptr().addr());
    let mut start = 0;
    starts.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

/// Each value as text, with the keys that lead to it, as in `source.date.year`. Olive's tags such
/// as `!!python/unicode`, and its numbers such as `2.1`, are why this is not read as data.
struct Entry(Vec<(String, String)>);

/// An open list, or an open map and its latest key.
enum Level {
    List,
    Map { key: String, awaits_value: bool },
}

impl Entry {
    fn read(text: &str) -> Result<Self, Fault<'_>> {
        let (mut values, mut open) = (Vec::new(), Vec::new());
        let place = |index| {
            text.char_indices().nth(index).map_or("", |(at, it)| &text[at..at + it.len_utf8()])
        };
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| {
                (place(error.marker().index()), format!("its YAML is faulty ({})", error.info()))
            })?;
            let refuse = |reason: &str| Err((place(span.start.index()), reason.to_owned()));
            match event {
                Event::Scalar(value, ..) => match open.last_mut() {
                    Some(Level::Map { key, awaits_value: false }) => {
                        *key = value.chars().take(40).collect();
                    }
                    _ if ["", "~", "null", "None"].contains(&value.trim()) => {}
                    _ => values.push((path(&open), unquoted(&value).to_owned())),
                },
                Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == DEEPEST => {
                    return refuse("it is nested too deeply");
                }
                Event::SequenceStart(..) => open.push(Level::List),
                // The turn below makes it wait for a key.
                Event::MappingStart(..) => {
                    open.push(Level::Map { key: String::new(), awaits_value: true });
                }
                Event::SequenceEnd | Event::MappingEnd => _ = open.pop(),
                Event::Alias(_) => return refuse("it has a YAML alias"),
                _ => {}
            }
            if let Some(Level::Map { awaits_value, .. }) = open.last_mut() {
                *awaits_value = !*awaits_value;
            }
        }
        Ok(Self(values))
    }

    fn all(&self, path: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| own == path).map(|(_, value)| value.as_str())
    }

    fn joined(&self, paths: &[&str], gap: &str) -> String {
        paths.iter().flat_map(|path| self.all(path)).collect::<Vec<_>>().join(gap)
    }

    fn problem<'t>(&'t self, text: &'t str) -> Problem<'t> {
        let mut reader = Reader::english(text.trim_start_matches('-'));
        for (colour, path) in [
            ("white", "algebraic.white"),
            ("black", "algebraic.black"),
            ("neutral", "algebraic.neutral"),
        ] {
            self.all(path).for_each(|men| reader.take_pieces(colour, men));
        }
        match self.all("stipulation").collect::<Vec<_>>()[..] {
            [] => {}
            [only] => reader.take_stipulation(stipulation(only)),
            _ => reader.problem.refuse(("", "it has several stipulations".to_owned())),
        }
        let options = self.0.iter().filter(|(path, _)| path.starts_with("options"));
        options.for_each(|(_, option)| reader.take_options(option));
        let mut twins: Vec<_> =
            self.0.iter().filter(|(path, _)| path.starts_with("twins")).collect();
        twins.sort_by_key(|(path, _)| (path.len(), path));
        for (path, changes) in twins {
            reader.take_twin(changes, path == "twins.a");
        }
        let mut problem = reader.finish();
        problem.authors = self.all("authors").map(str::to_owned).collect();
        problem.source = self.source();
        problem.notes = self.all("comments").map(str::to_owned).collect();
        problem.notes.extend(Some(self.joined(&["keywords"], ", ")));
        problem.intended = self.all("intended-solutions").next().and_then(solution_count);
        // Olive fills the solution in from Popeye's output, so a second key there is a cook.
        if problem.parts.iter().all(|part| part.stipulation.is_some_and(Stipulation::is_battle)) {
            problem.intended.get_or_insert(1);
        }
        if let Some(solution) = self.all("solution").next() {
            published::read(&mut problem, solution);
            problem.notes.push(solution.to_owned());
        }
        problem
    }

    /// The publication and the award, in the fields of today's Olive or of an older one.
    fn source(&self) -> Vec<String> {
        let parts = [
            self.joined(&["source", "source.name", "source.volume", "source.issue"], " "),
            self.joined(&["source-id", "source.problemid"], " ")
                .split_whitespace()
                .map(|id| format!("no. {id}"))
                .collect::<Vec<_>>()
                .join(" "),
            self.joined(
                &[
                    "date",
                    "source.date",
                    "source.date.day",
                    "source.date.month",
                    "source.date.year",
                ],
                "/",
            ),
        ];
        let award = self.joined(&["distinction", "award.distinction", "award.tourney.name"], ", ");
        let publication =
            parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ");
        [publication, award].into_iter().filter(|it| !it.is_empty()).collect()
    }
}

fn path(open: &[Level]) -> String {
    let keys = open.iter().filter_map(|level| match level {
        Level::Map { key, .. } => Some(key.as_str()),
        Level::List => None,
    });
    keys.collect::<Vec<_>>().join(".")
}

/// Olive keeps some values in a second pair of quotes.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
