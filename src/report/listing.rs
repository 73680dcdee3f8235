//! Answers and nothing else, as lines or as CSV.

use indexmap::IndexSet;

use super::clean::{clean, defuse};
use crate::outcome::{Field, Listing};

/// What makes a spreadsheet take a cell for a formula, in narrow and in wide characters.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The rows of all the answers are one table, whose header has every column that any row has.
pub fn listings(all: &[Listing]) -> String {
    let tables =
        all.iter().filter_map(|it| if let Listing::Rows(rows) = it { Some(rows) } else { None });
    let columns: IndexSet<&str> =
        tables.flatten().flatten().map(|field| field.0.as_str()).collect();
    let mut header = (!columns.is_empty()).then(|| record(columns.iter().map(|it| as_text(it))));
    let mut out = String::new();
    for listing in all {
        match listing {
            Listing::Lines(lines) => lines.iter().for_each(|line| out.extend([&clean(line), "\n"])),
            Listing::Pairs(pairs) => out.extend(pairs.iter().map(|it| record(it.iter().map(cell)))),
            Listing::Rows(rows) => {
                for row in rows {
                    let mut cells = vec![String::new(); columns.len()];
                    for (name, field) in row {
                        cells[columns.get_index_of(name.as_str()).unwrap_or_default()] =
                            cell(field);
                    }
                    out.extend(header.take().into_iter().chain([record(cells)]));
                }
            }
        }
    }
    defuse(out)
}

fn record(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory")).into_owned()
}

fn cell(field: &Field) -> String {
    match field {
        Field::Number(number) => number.to_string(),
        Field::Text(text) => as_text(text),
    }
}

/// Puts `'` before a formula. Where the usual delimiter is `;`, a spreadsheet starts a new cell
/// after each `;` and line end, whatever the quotes.
fn as_text(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let text = text.split(['\n', '\r']).map(clean).collect::<Vec<_>>().join("\n");
    let is_formula = |part: &str| {
        part.trim_start_matches(|it: char| it.is_whitespace() || it == '"')
            .starts_with(FORMULA_MARKS)
    };
    let parts = text.split_inclusive([';', '\n']);
    parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}
