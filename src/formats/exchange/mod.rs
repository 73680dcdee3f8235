//! Other programs' files to specs, and back: the tables behind `puz import` and `puz export`.

mod chess;
mod conversion;
mod pencil;
mod spec_text;

pub use conversion::{Conversion, Input};
pub use pencil::{Grid, bracketed, diagram, indented, label};
pub use spec_text::{comment, quoted};

use crate::outcome::{ExchangeError, FileOutcome, series};

/// A format that `puz import` reads.
pub struct Reader {
    /// For `--format`.
    pub name: &'static str,
    pub summary: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether a text, which may be an address, is in this format by the look of it.
    pub recognises: fn(&str) -> bool,
    pub read: fn(Input) -> Conversion,
}

/// A format that `puz export` writes, from what a run of the spec showed of its puzzles.
pub struct Writer {
    /// For `--format`.
    pub name: &'static str,
    pub summary: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether it writes from the rules that a `csp` uses. No question is then run.
    pub reads_rules: bool,
    pub write: fn(&FileOutcome) -> Conversion,
}

/// Where several recognise a text, the first is taken.
pub static READERS: &[Reader] = &[
    Reader {
        name: "fpuzzles",
        summary: "Sudokus of f-puzzles, as an address of it or of SudokuPad, or as JSON",
        extensions: &[],
        recognises: pencil::addresses::recognises_fpuzzles,
        read: pencil::addresses::read_fpuzzles,
    },
    Reader {
        name: "puzzlink",
        summary: "Addresses of puzz.link, pzv.jp and their mirrors",
        extensions: &[],
        recognises: |text| pencil::addresses::any(text, pencil::puzzlink::recognises),
        read: pencil::addresses::read,
    },
    Reader {
        name: "popeye",
        summary: "Chess problems as input for Popeye, in English, German or French",
        extensions: &["inp"],
        recognises: chess::popeye::recognises,
        read: chess::popeye::read,
    },
    Reader {
        name: "olive",
        summary: "Chess problems from Olive or YACPDB",
        extensions: &["olv"],
        recognises: chess::olive::recognises,
        read: chess::olive::read,
    },
    Reader {
        name: "pgn",
        summary: "Chess problems as games with FEN tags",
        extensions: &["pgn"],
        recognises: chess::pgn::recognises,
        read: chess::pgn::read,
    },
    Reader {
        name: "epd",
        summary: "Chess positions, one to a line, with `dm` or `bm`",
        extensions: &["epd"],
        recognises: chess::epd::recognises,
        read: chess::epd::read,
    },
    Reader {
        name: "non",
        summary: "Nonograms, with `rows` and `columns`",
        extensions: &["non", "nonpack"],
        recognises: pencil::nonogram::non::recognises,
        read: pencil::nonogram::non::read,
    },
    Reader {
        name: "webpbn",
        summary: "Nonograms in the XML of webpbn.com",
        extensions: &["pbn"],
        recognises: pencil::nonogram::webpbn::recognises,
        read: pencil::nonogram::webpbn::read,
    },
    Reader {
        name: "cwd",
        summary: "A nonogram as its size and bare lines of numbers",
        extensions: &["cwd"],
        recognises: |_| false,
        read: pencil::nonogram::read_cwd,
    },
    Reader {
        name: "sudoku",
        summary: "Plain sudokus, one to a line or as grids",
        extensions: &["sdk", "sdm", "ss"],
        recognises: pencil::sudoku::recognises,
        read: pencil::sudoku::read,
    },
];

pub static WRITERS: &[Writer] = &[
    Writer {
        name: "popeye",
        summary: "Chess problems as input for Popeye",
        extensions: &["inp"],
        reads_rules: false,
        write: chess::popeye::writer::write,
    },
    Writer {
        name: "pgn",
        summary: "Chess problems as games with FEN tags, and their solutions",
        extensions: &["pgn"],
        reads_rules: false,
        write: chess::pgn_writer::write,
    },
    Writer {
        name: "puzzlink",
        summary: "The puzz.link address of each pencil puzzle",
        extensions: &[],
        reads_rules: true,
        write: pencil::puzzlink::write,
    },
    Writer {
        name: "fpuzzles",
        summary: "The f-puzzles address of each sudoku",
        extensions: &[],
        reads_rules: true,
        write: pencil::fpuzzles::write_address,
    },
    Writer {
        name: "sudokupad",
        summary: "The SudokuPad address of each sudoku",
        extensions: &[],
        reads_rules: true,
        write: pencil::fpuzzles::write_sudokupad,
    },
    Writer {
        name: "fpuzzles-json",
        summary: "The f-puzzles JSON of each sudoku, a line each",
        extensions: &["json"],
        reads_rules: true,
        write: pencil::fpuzzles::write_json,
    },
    Writer {
        name: "sdm",
        summary: "Plain sudokus, one to a line",
        extensions: &["sdm"],
        reads_rules: true,
        write: pencil::sudoku::write_lines,
    },
    Writer {
        name: "sdk",
        summary: "Plain sudokus as grids",
        extensions: &["sdk"],
        reads_rules: true,
        write: pencil::sudoku::write_grids,
    },
    Writer {
        name: "non",
        summary: "Nonograms, with `rows` and `columns`",
        extensions: &["non", "nonpack"],
        reads_rules: true,
        write: pencil::nonogram::non::write,
    },
];

/// The reader with this name, or else the one for the input's extension, or else for its look.
pub fn reader(format: Option<&str>, input: Input) -> Result<&'static Reader, ExchangeError> {
    let found = match format {
        Some(format) => READERS.iter().find(|it| it.name == format),
        None => (READERS.iter().find(|it| has_extension(input.name, it.extensions)))
            .or_else(|| READERS.iter().find(|it| (it.recognises)(input.text)))
            // That reader says what to do about an address which holds no puzzle.
            .or_else(|| READERS.iter().find(|it| it.name == "puzzlink" && is_address(input.text))),
    };
    let formats = series(READERS.iter().map(|it| it.name), "or");
    found.ok_or_else(|| ExchangeError::UnknownInput { name: input.name.to_owned(), formats })
}

/// The writer with this name, or else the one for the extension of the file to write.
pub fn writer(format: Option<&str>, file: &str) -> Result<&'static Writer, ExchangeError> {
    let fits = |it: &&Writer| format.map_or(has_extension(file, it.extensions), |f| f == it.name);
    let formats = series(WRITERS.iter().map(|it| it.name), "or");
    WRITERS.iter().find(fits).ok_or(ExchangeError::UnknownOutput { formats })
}

/// Whether an argument is a web address or a sudoku on one line, which is then the text to read. Nothing is fetched.
pub fn is_address(argument: &str) -> bool {
    pencil::addresses::is_in(argument) || pencil::sudoku::is_line(argument)
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let own = name.rsplit_once('.').map(|(_, extension)| extension);
    own.is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
