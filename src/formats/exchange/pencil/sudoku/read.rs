//! The spec for a file of sudokus.

use super::find::{Found, find};
use super::symbols::Alphabet;
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::{Grid, usual_box};
use crate::formats::exchange::pencil::spec::{self, Entry, Puzzle, indented};
use crate::formats::exchange::spec_text::{comment, one_line, quoted};
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::rules::Plain;
use crate::syntax::MAX_SPEC_BYTES;

/// More puzzles of one size than this are written as a list and a loop.
const MOST_APART: usize = 10;

struct Sudoku {
    puzzle: Puzzle,
    givens: Grid,
    answer: Option<Grid>,
}

impl Sudoku {
    fn of(found: Found, is_alone: bool) -> Read<Self> {
        let symbols = found.givens?;
        let alphabet = Alphabet::of(&symbols, &found.answer);
        let answer =
            (!found.answer.is_empty()).then(|| alphabet.grid(&found.answer)).transpose()?;
        let title = match (one_line(&found.name), is_alone) {
            (name, true) if name.is_empty() => "Sudoku".to_owned(),
            (name, false) if name.is_empty() => format!("line {}", found.line_number),
            // A rating does not tell one puzzle from another.
            (name, false) if !name.contains(char::is_alphabetic) => {
                format!("line {}: {name}", found.line_number)
            }
            (name, _) => name,
        };
        let mut puzzle = Puzzle { title, ..Puzzle::default() };
        for line in found.words {
            // The header lines of an `.sdk` file are a `#`, a letter and at once the text.
            let header = line.strip_prefix('#').and_then(|rest| rest.split_at_checked(1));
            match header
                .filter(|(_, text)| !text.is_empty() && !text.starts_with(char::is_lowercase))
            {
                Some(("A", author)) => puzzle.author = one_line(author),
                Some(("D", title)) if found.name.is_empty() => puzzle.title = one_line(title),
                _ => puzzle.remarks.push(line.trim_start_matches(['#', '/']).to_owned()),
            }
        }
        puzzle.remarks.extend(alphabet.remark().map(str::to_owned));
        Ok(Self { puzzle, givens: alphabet.grid(&symbols)?, answer })
    }

    fn stated(self) -> Puzzle {
        let Self { mut puzzle, givens, answer } = self;
        let (side, boxes) = (givens.size.rows, Some(usual_box(givens.size.rows)));
        puzzle.state(format!("var x[1..{side}, 1..{side}] in 1..{side}"));
        puzzle.apply("sudoku", "sudoku(x)");
        puzzle.give(&givens, boxes);
        puzzle.solution = answer.map(|answer| ("x", spec::boxed_diagram(&answer, boxes)));
        puzzle
    }

    /// Its entry in a list of puzzles.
    fn listed(&self) -> String {
        let Puzzle { title, author, remarks, .. } = &self.puzzle;
        let gap = if self.givens.size.rows > 9 { " " } else { "" };
        let text =
            |grid: &Grid| grid.cells.iter().map(Plain::to_string).collect::<Vec<_>>().join(gap);
        let grids = [&self.givens].into_iter().chain(&self.answer).map(text);
        let fields: Vec<_> =
            [title.clone()].into_iter().chain(grids).map(|it| quoted(&it)).collect();
        let author = (!author.is_empty()).then(|| format!("By {author}"));
        let remarks: String = author.iter().chain(remarks).map(|it| comment(it, "")).collect();
        format!("{remarks}({}),\n", fields.join(", "))
    }
}

/// A list and a loop, whose puzzles share their set-up when they run.
fn looped(sudokus: &[&Sudoku]) -> String {
    let (side, has_answers) = (sudokus[0].givens.size.rows, sudokus[0].answer.is_some());
    let mut body = format!("var x[1..{side}, 1..{side}] in 1..{side}\n");
    body += "use sudoku(x)\nclue givens(x, grid)\n\nexpect unique\n";
    body.extend(has_answers.then(|| spec::expect_answer("x")));
    let block = indented(&format!("csp \"{{name}}\" {{\n{}}}", indented(&body)));
    let names = if has_answers { "name, grid, answer" } else { "name, grid" };
    let list = indented(&sudokus.iter().map(|it| it.listed()).collect::<String>());
    format!(
        "import \"std/sudoku\"\n\nlet puzzles = [\n{list}]\n\nfor ({names}) in puzzles {{\n{block}}}\n"
    )
}

pub fn read(input: Input) -> Conversion {
    if input.text.len() > MAX_SPEC_BYTES {
        return spec::too_large();
    }
    let found = find(input.text);
    let is_alone = found.len() == 1;
    let read = |found: Found| {
        let place =
            if is_alone { String::new() } else { format!(" at line {}", found.line_number) };
        (format!("the sudoku{place}"), input.span_of(found.line), Sudoku::of(found, is_alone))
    };
    let all: Vec<_> = found.into_iter().map(read).collect();
    let sudokus: Vec<&Sudoku> = all.iter().filter_map(|entry| entry.2.as_ref().ok()).collect();
    let shape = |it: &Sudoku| (it.givens.size, it.answer.is_some());
    if sudokus.len() <= MOST_APART || sudokus.iter().any(|it| shape(it) != shape(sudokus[0])) {
        let entry = |(name, span, sudoku): (_, _, Read<Sudoku>)| Entry {
            name,
            span,
            puzzle: sudoku.map(Sudoku::stated),
        };
        return spec::of(all.into_iter().map(entry).collect());
    }
    let mut spec =
        Conversion { text: looped(&sudokus), puzzles: sudokus.len(), diagnostics: Vec::new() };
    for (name, span, sudoku) in all {
        if let Err(fault) = sudoku {
            spec::leave_out(&mut spec, name, span, &fault);
        }
    }
    if spec.text.len() > MAX_SPEC_BYTES { spec::too_large() } else { spec }
}
