//! The text of a spec for imported puzzles, laid out as `puz fmt` leaves it.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::grid::{Grid, Place};
use super::{Read, with_help};
use crate::formats::exchange::Conversion;
use crate::formats::exchange::spec_text::{comment, one_line, quoted};
use crate::outcome::rules::Plain;
use crate::outcome::{ExchangeError, Locate, Span, Unreadable, some_of};
use crate::syntax::{MAX_SPEC_BYTES, is_line_end};

/// Lists and comments are broken before this column, which leaves room for the indent.
const WIDTH: usize = 96;

/// One puzzle on its way into a spec.
#[derive(Default)]
pub struct Puzzle {
    pub title: String,
    /// False while the title only names the genre.
    pub has_own_title: bool,
    pub author: String,
    /// Where it comes from, and what its file says about it.
    pub remarks: Vec<String>,
    /// Rules in words, which the spec may or may not state.
    pub prose: String,
    /// What the source shows and the spec does not state.
    pub cosmetics: Vec<String>,
    pub modules: BTreeSet<&'static str>,
    /// The `let`s.
    pub data: Vec<String>,
    /// The variables and the constraints.
    pub statements: Vec<String>,
    /// The name of the variables, and the solution that the source holds for them.
    pub solution: Option<(&'static str, String)>,
}

impl Puzzle {
    pub fn define(&mut self, name: &str, value: impl std::fmt::Display) {
        self.data.push(format!("let {name} = {value}"));
    }

    pub fn state(&mut self, statement: impl Into<String>) {
        self.statements.push(statement.into());
    }

    pub fn apply(&mut self, module: &'static str, call: impl std::fmt::Display) {
        self.modules.insert(module);
        self.state(format!("use {call}"));
    }

    /// States the givens of `x`, if there are any. `boxes` are drawn between them.
    pub fn give(&mut self, givens: &Grid, boxes: Option<(usize, usize)>) {
        if !givens.is_blank() {
            self.state(format!("clue givens(x, {})", boxed_diagram(givens, boxes)));
        }
    }

    fn heading(&self) -> String {
        let mut text: String = self.remarks.iter().map(|line| comment(line, "")).collect();
        let cosmetics = self.cosmetics.join("\n");
        let lists = [
            ("The rules in words. Only those that stand below are checked:", &self.prose),
            ("Shown in the source, and not stated below:", &cosmetics),
        ];
        for (heading, words) in lists.into_iter().filter(|it| !one_line(it.1).is_empty()) {
            text += if text.is_empty() { "" } else { "#\n" };
            text += &comment(heading, "");
            for paragraph in words.split(is_line_end).map(one_line) {
                let lines = filled(paragraph.split_whitespace(), " ");
                text.extend(lines.iter().flat_map(|line| ["#   ", line, "\n"]));
            }
        }
        text
    }

    fn block(&self, shows_solution: bool) -> String {
        let mut data = self.data.clone();
        let mut questions = vec!["expect unique".to_owned()];
        questions.splice(..0, shows_solution.then(|| "ask solution".to_owned()));
        if let Some((variables, answer)) = &self.solution {
            data.push(format!("let answer = {answer}"));
            questions.push(expect_answer(variables));
        }
        // A booklet prints these above the puzzle.
        let author =
            Some(one_line(&self.author)).filter(|it| !it.is_empty()).map(|it| format!("By {it}"));
        let words = author.into_iter().chain(self.prose.split(is_line_end).map(one_line));
        let texts =
            words.filter(|it| !it.is_empty()).map(|it| format!("text {}", quoted(&it))).collect();
        let parts =
            [&texts, &data, &self.statements, &questions].map(|part| indented(&part.join("\n")));
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        format!("csp {} {{\n{}}}\n", quoted(&self.title), parts.join("\n"))
    }
}

/// Beside `unique`, this says that `answer` is the solution.
pub fn expect_answer(variables: &str) -> String {
    format!("expect \"the answer is right\": assuming(givens({variables}, answer)).satisfiable")
}

/// What came of one entry of a file.
pub struct Entry {
    /// What to call it in a message.
    pub name: String,
    pub span: Span,
    pub puzzle: Read<Puzzle>,
}

/// One spec for all the entries, with an error for each that is left out.
pub fn of(entries: Vec<Entry>) -> Conversion {
    let puzzles = || entries.iter().filter_map(|entry| entry.puzzle.as_ref().ok());
    let modules: BTreeSet<_> = puzzles().flat_map(|puzzle| &puzzle.modules).collect();
    let imports: String = modules.iter().flat_map(|it| ["import \"std/", it, "\"\n"]).collect();
    let mut spec = Conversion::default();
    let is_alone = entries.len() == 1;
    let heading = puzzles().next().filter(|_| is_alone).map(Puzzle::heading);
    spec.text = heading.unwrap_or_default();
    spec.add_text(&imports);
    for Entry { name, span, puzzle } in entries {
        match puzzle {
            Ok(puzzle) => {
                let heading = if is_alone { String::new() } else { puzzle.heading() };
                spec.add(&(heading + &puzzle.block(is_alone)));
                if !puzzle.cosmetics.is_empty() || !puzzle.prose.trim().is_empty() {
                    spec.diagnostics.push(ExchangeError::NotStated { name }.at(span));
                }
            }
            Err(fault) => leave_out(&mut spec, name, span, &fault),
        }
    }
    if spec.text.len() > MAX_SPEC_BYTES { too_large() } else { spec }
}

/// Nothing, in place of a spec that would be too long to run.
pub fn too_large() -> Conversion {
    let error = ExchangeError::SpecTooLarge { megabytes: MAX_SPEC_BYTES >> 20 };
    Conversion { diagnostics: vec![error.into()], ..Conversion::default() }
}

pub fn leave_out(spec: &mut Conversion, name: String, at: Span, why: &Unreadable) {
    spec.add_text(&comment(&one_line(&format!("Left out {name}: {why}")), ""));
    let error = ExchangeError::CannotState { name, reason: why.to_string() };
    spec.diagnostics.push(with_help(error.at(at), why));
}

pub fn indented(text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { "  " }, line, "\n"]).collect()
}

/// The items on as few lines as hold them.
fn filled(items: impl Iterator<Item = impl AsRef<str>>, gap: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match (lines.last_mut(), item.as_ref()) {
            (Some(line), item) if line.width() + gap.len() + item.width() < WIDTH => {
                line.extend([gap, item]);
            }
            (_, item) => lines.push(item.to_owned()),
        }
    }
    lines
}

pub fn bracketed(open: char, items: impl Iterator<Item = String>, close: char) -> String {
    /// Room for what stands before a list on its line.
    const LEAD: usize = 24;
    match &filled(items, ", ")[..] {
        [] => format!("{open}{close}"),
        [line] if line.width() + LEAD < WIDTH => format!("{open}{line}{close}"),
        lines => format!("{open}\n{}{close}", indented(&(lines.join(",\n") + ","))),
    }
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    bracketed('[', items.into_iter(), ']')
}

/// A map from the label of each region to its clue.
pub fn labelled(clues: &[Plain]) -> String {
    let entry = |(at, clue)| format!("{}: {}", label(at, clues.len()), literal(clue));
    bracketed('{', clues.iter().enumerate().map(entry), '}')
}

pub fn literal(value: &Plain) -> String {
    match value {
        Plain::Int(number) => number.to_string(),
        Plain::Text(text) => quoted(text),
        Plain::List(items) => list(items.iter().map(literal)),
        _ => "none".to_owned(),
    }
}

pub fn places(places: &[Place]) -> String {
    list(places.iter().map(|place| format!("{place:?}")))
}

/// Places in a sentence.
pub fn some_places(places: &[Place]) -> String {
    some_of(places.iter().map(|place| format!("{place:?}")), 40, "and")
}

pub fn pairs(pairs: &[(Place, Place)]) -> String {
    list(pairs.iter().map(|pair| format!("{pair:?}")))
}

/// The label of one of so many regions. None is `x`, which names the variables.
pub fn label(region: usize, regions: usize) -> String {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwyz";
    if regions <= LETTERS.len() {
        return char::from(LETTERS[region]).to_string();
    }
    format!("{}{}", char::from(LETTERS[region % 26]), region / 26 + 1)
}

pub fn diagram(grid: &Grid) -> String {
    boxed_diagram(grid, None)
}

pub fn boxed_diagram(grid: &Grid, boxes: Option<(usize, usize)>) -> String {
    // In a diagram of one column, each character would be a cell.
    if grid.size.cols == 1 {
        return list(grid.cells.iter().map(|cell| format!("[{}]", literal(cell))));
    }
    let width = grid.cells.iter().map(|cell| cell.to_string().width()).max().unwrap_or(1);
    let (box_rows, box_cols) = boxes.unwrap_or((grid.size.rows, grid.size.cols));
    let words = |cells: &[Plain]| {
        cells.iter().map(|it| format!("{:>width$}", it.to_string())).collect::<Vec<_>>().join(" ")
    };
    let row = |row: &[Plain]| row.chunks(box_cols).map(words).collect::<Vec<_>>().join(" | ");
    let mut rows: Vec<String> = grid.rows().map(row).collect();
    let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    for row in &mut rows {
        row.drain(..indent);
    }
    let border: String = rows[0].chars().map(|it| if it == '|' { '+' } else { '-' }).collect();
    let bands: Vec<_> = rows.chunks(box_rows).map(|band| band.join("\n")).collect();
    format!("diagram {{\n{}}}", indented(&bands.join(&format!("\n{border}\n"))))
}
