//! The table of `--class`: a student to a row, and a column for each param that differs.

use std::collections::BTreeSet;
use std::path::Path;

use crate::cli::exit::{Refusal, Result};
use crate::cli::files;
use crate::cli::settings::{self, Entry};
use crate::formats::{self, DatumKind, Header, TableOptions};
use crate::model::Budget;
use crate::outcome::{ClassError, Locate, Source, Sources, series};
use crate::report::is_unsafe;
use crate::syntax::{Encoding, is_invisible};

const MAX_STUDENTS: usize = 10_000;
/// In bytes, well within what a file system allows.
const LONGEST_FILE_NAME: usize = 120;

pub struct Student {
    /// The first field of the row, and as many more as it takes to tell the rows apart.
    pub name: String,
    /// The same, safe as the name of a file.
    pub stem: String,
    pub params: Vec<Entry>,
}

/// `params` are those that a column may set.
pub fn read(
    path: &Path,
    encoding: Encoding,
    params: &BTreeSet<String>,
) -> Result<Vec<Student>, Refusal> {
    let (name, mut sources) = (files::name_of(path), Sources::default());
    let in_file = |fault: crate::outcome::Diagnostic| {
        fault.note(format!("This is `{name}`, given to `--class`."))
    };
    let text = encoding.decode(&files::read(path, &name)?).map_err(in_file)?;
    let is_a_table = !files::has_extension(path, &["yaml", "yml", "json"]);
    let options = TableOptions { header: is_a_table.then_some(Header::Present), delimiter: None };
    let source = sources.add(Source::new(name.clone(), text));
    let table = formats::read_with(
        options,
        &name,
        source,
        &sources.get(source).text,
        &Budget::unlimited(1),
    );
    let rows = table.and_then(|table| match table.kind {
        DatumKind::List(rows) if rows.len() > MAX_STUDENTS => {
            Err(in_file(ClassError::TooLarge { most: MAX_STUDENTS }.into()))
        }
        DatumKind::List(rows) if !rows.is_empty() => {
            rows.into_iter().map(|row| settings::entries(row, "student: s1001")).collect()
        }
        _ => Err(in_file(ClassError::NoRows.into())),
    });
    rows.and_then(|rows| students(rows, params))
        .map_err(|diagnostic| Refusal { diagnostic, sources })
}

fn students(rows: Vec<Vec<Entry>>, params: &BTreeSet<String>) -> Result<Vec<Student>> {
    let columns: indexmap::IndexSet<&str> =
        rows.iter().flatten().map(|it| it.name.as_str()).collect();
    let used: Vec<&str> = columns.iter().copied().filter(|it| params.contains(*it)).collect();
    if used.is_empty() {
        let columns = series(columns.iter().map(|it| format!("`{it}`")), "and");
        return Err(ClassError::SetsNoParam { columns }.into());
    }
    for row in &rows {
        let is_given = |name: &str| {
            row.iter().any(|it| it.name == name && !matches!(it.value.kind, DatumKind::None))
        };
        if let Some(&name) = used.iter().find(|name| !is_given(name)) {
            let fault = ClassError::Missing { name: name.to_owned() };
            return Err(
                fault.label(row.first().map(|it| it.value.span).unwrap_or_default(), "in this row")
            );
        }
    }
    let fields =
        (1..columns.len()).find(|&fields| twins(&rows, fields).is_none()).unwrap_or(columns.len());
    if let Some([first, second]) = twins(&rows, fields) {
        let fault = ClassError::Twice.label(rows[second][0].value.span, "this row");
        return Err(fault.label(rows[first][0].value.span, "and this one"));
    }
    let student = |row: Vec<Entry>| {
        let name = name_of(&row, fields);
        Student {
            stem: stem(&name),
            name,
            params: row.into_iter().filter(|it| params.contains(&it.name)).collect(),
        }
    };
    Ok(rows.into_iter().map(student).collect())
}

/// Two rows that would have one file, also where letter case does not count.
fn twins(rows: &[Vec<Entry>], fields: usize) -> Option<[usize; 2]> {
    let mut seen = rustc_hash::FxHashMap::default();
    let mut stems = rows.iter().map(|row| stem(&name_of(row, fields)).to_lowercase()).enumerate();
    stems.find_map(|(at, stem)| Some([seen.insert(stem, at)?, at]))
}

fn name_of(row: &[Entry], fields: usize) -> String {
    let texts = row.iter().take(fields).filter_map(|field| match &field.value.kind {
        DatumKind::None => None,
        DatumKind::Text(text) => Some(text.clone()),
        _ => Some(field.value.to_string()),
    });
    texts.collect::<Vec<_>>().join(" ")
}

fn stem(name: &str) -> String {
    // Outside ASCII a name has marks that are no letters, such as a combining accent.
    let is_gap = |it: char| match it {
        '_' => false,
        _ if it.is_ascii() => !it.is_ascii_alphanumeric(),
        _ => it.is_whitespace() || is_invisible(it) || is_unsafe(it),
    };
    let words = name.split(is_gap).filter(|it| !it.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    if stem.is_empty() {
        "unnamed".to_owned()
    } else {
        stem[..stem.floor_char_boundary(LONGEST_FILE_NAME)].to_owned()
    }
}
