//! What can be wrong with the command line, its files and its settings.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReadError {
    #[error("there is no file `{name}`")]
    #[diagnostic(code("cannot-read"))]
    Missing { name: String },
    #[error("cannot read `{name}`: {reason}")]
    #[diagnostic(code("cannot-read"))]
    System { name: String, reason: String },
    #[error("`{name}` is larger than {megabytes} MB")]
    #[diagnostic(code("too-large"), help("split it into several files"))]
    TooLarge { name: String, megabytes: usize },
    #[error("`{name}` lies outside the folder that this spec may read")]
    #[diagnostic(code("outside-root"))]
    #[diagnostic(help("move the file below the root, or pass `--allow-read DIR`"))]
    OutsideRoot { name: String },
    #[error("`{name}` lies in `.git`, which no spec may read")]
    #[diagnostic(code("outside-root"))]
    InGit { name: String },
    #[error("`{name}` is {what}, not a file")]
    #[diagnostic(code("not-a-file"), help("name a regular file"))]
    NotAFile { name: String, what: &'static str },
}

const STATE_ENCODING: &str = "save it as UTF-8, or name its encoding in puz.yaml, as in \
    `encoding: windows-1252` or `encoding: utf-16le`";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum DecodeError {
    #[error("this is an Across Lite crossword, not a puz spec")]
    #[diagnostic(code("crossword-file"))]
    #[diagnostic(help(
        "the two share an extension: open it in a crossword program, or list it under `exclude` in puz.yaml"
    ))]
    Crossword,
    #[error("this is {kind}: a binary file, not plain text")]
    #[diagnostic(code("not-text"), help("save it as plain text in UTF-8, or a table as CSV"))]
    Binary { kind: &'static str },
    #[error("this file is larger than the limit of {megabytes} MB")]
    #[diagnostic(code("too-large"), help("split it into several files"))]
    TooLarge { megabytes: usize },
    #[error("line {line} of this file is not {encoding} text")]
    #[diagnostic(code("not-text"), help("{STATE_ENCODING}"))]
    Malformed { line: usize, encoding: &'static str },
    #[error("line {line} has a zero byte: this file is binary, or UTF-16 with no byte order mark")]
    #[diagnostic(code("not-text"), help("{STATE_ENCODING}"))]
    ZeroByte { line: usize },
    #[error("line {line} of this file is valid UTF-8, but `encoding` in puz.yaml says {encoding}")]
    #[diagnostic(code("not-text"))]
    #[diagnostic(help(
        "save it as \"UTF-8 with BOM\", or save every file as UTF-8 and remove `encoding:`"
    ))]
    AlsoUtf8 { line: usize, encoding: &'static str },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("cannot-write"))]
pub enum WriteError {
    #[error("cannot write `{name}`: {reason}")]
    System { name: String, reason: String },
    #[error("`{name}` is the name of {what}")]
    #[diagnostic(help("put the name of the file to write right after `{flag}`"))]
    ReservedName { name: String, what: &'static str, flag: &'static str },
    #[error("`{name}` exists already, and is not {kind} from an earlier run")]
    #[diagnostic(help("give `{flag}` another name, or delete the file first"))]
    NotAnOutput { name: String, kind: &'static str, flag: &'static str },
    #[error("`{name}` is a file that the specs read, so it was left as it is")]
    #[diagnostic(help("give `{flag}` another name"))]
    IsAnInput { name: String, flag: &'static str },
    #[error("`{name}` exists already")]
    #[diagnostic(help("`puz {command}` never overwrites: give another name"))]
    Exists { name: String, command: &'static str },
    #[error("`{name}` was changed while puz was at work, so it was left as it is")]
    #[diagnostic(help("run the command again"))]
    ChangedMeanwhile { name: String },
    #[error("the encoding of `{name}` cannot hold its new text, so it was left as it is")]
    #[diagnostic(help("save it as UTF-8 first"))]
    Unencodable { name: String },
    #[error("answers for other params would be wrong for the specs as they stand")]
    #[diagnostic(help("bless without `-D` and `--params`, or change the defaults first"))]
    BlessWithParams,
    #[error("`puz draw` writes no `.{extension}` files")]
    #[diagnostic(help(
        "end the name in `.svg`, `.png`, `.pdf`, `.dot` or `.mmd`, or give `--format`"
    ))]
    UnknownFormat { extension: String },
    #[error("there is no cache folder")]
    #[diagnostic(help("name one in `PUZ_CACHE_DIR`"))]
    NoCacheFolder,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-settings"))]
pub enum SettingsError {
    #[error("`{name}` is not a setting")]
    #[diagnostic(help("the settings are {known}"))]
    UnknownKey { name: String, known: String },
    #[error("a setting has the wrong shape")]
    WrongShape,
    #[error("`{name}` cannot be this")]
    BadValue { name: String },
    #[error("this should be a map from names to values")]
    #[diagnostic(help("write each on a line of its own, as in `{example}`"))]
    NotAMap { example: &'static str },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CallError {
    #[error("no spec was found in {folders}")]
    #[diagnostic(code("no-specs"), help("`puz new csp first.puz` writes one to start from"))]
    NoSpecs { folders: String },
    #[error("no spec declares a param `{name}`")]
    #[diagnostic(code("unknown-param"))]
    #[diagnostic(help("remove it, or declare it with a default, as in `param {name} = 8`"))]
    UnknownParam { name: String },
    #[error("no puzzle's name contains `{filter}`")]
    #[diagnostic(code("no-match"))]
    #[diagnostic(help("`--filter` takes plain text, in which upper and lower case differ"))]
    NoMatch { filter: String },
    #[error("`--filter {filter}` leaves no expectation to check")]
    #[diagnostic(code("no-match"))]
    #[diagnostic(help(
        "only an `expect` inside a matching puzzle runs: move one there, or see the answers with `puz run`"
    ))]
    NothingChecked { filter: String },
    #[error("no `ask` that ran has the label `{label}`")]
    #[diagnostic(code("no-match"), help("label one, as in `ask \"{label}\": ...`"))]
    NoSuchLabel { label: String },
    #[error("`--watch` cannot watch standard input")]
    #[diagnostic(code("not-a-file"), help("save the spec, and name its file"))]
    WatchStandardInput,
    #[error("cannot watch for changes: {reason}")]
    #[diagnostic(code("cannot-read"))]
    CannotWatch { reason: String },
    #[error("cannot start a thread: {reason}")]
    #[diagnostic(code("out-of-memory"))]
    #[diagnostic(help("puz needs {megabytes} MB of address space for each job"))]
    NoThread { reason: String, megabytes: usize },
    #[error("no code or built-in is called `{name}`")]
    #[diagnostic(code("unknown-name"), help("`puz explain` alone lists them all"))]
    NothingToExplain { name: String },
    #[error("a {size} board has no cell {row},{col}")]
    #[diagnostic(code("bad-value"), help("count from 1,1 at the top left"))]
    NoSuchCell { size: String, row: usize, col: usize },
    #[error("there are no tables for {size} boards")]
    #[diagnostic(code("bad-value"))]
    #[diagnostic(help("tables are for 6 to 25 cells, in two rows and columns or more"))]
    NoTables { size: String },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("nothing-to-draw"))]
pub enum DrawError {
    #[error("there is no constraint graph here")]
    #[diagnostic(help("only a `csp` puzzle has one; draw the others as SVG"))]
    NoGraph,
    #[error("the answer to `{question}` has no picture")]
    #[diagnostic(help(
        "ask for squares, `safety`, `mate(n)`, `solution`, `graph`, `ac3` or `backtrack(...)`"
    ))]
    NoPicture { question: String },
    #[error("there is nothing to draw here")]
    #[diagnostic(help(
        "`puz draw` draws boards, sliding puzzles, grids, searches, game trees and graphs; try `--ask graph`"
    ))]
    Nothing,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum KeyError {
    #[error("this puzzle has more than one solution")]
    #[diagnostic(code("not-unique"), help("add a clue at one of the places where they differ"))]
    Several,
    #[error("this puzzle has no solution")]
    #[diagnostic(code("not-unique"), help("`ask conflict` names the clues that clash"))]
    NoSolution,
    #[error("the booklet leaves this puzzle out")]
    #[diagnostic(code("left-out"))]
    #[diagnostic(help(
        "a booklet holds each `csp` that is drawn or has givens, and does not ask `generate`; `puz report` prints the others"
    ))]
    LeftOut,
    #[error("a booklet is a PDF")]
    #[diagnostic(code("cannot-write"), help("name a file such as `-o booklet.pdf`"))]
    NotPdf,
    #[error("a booklet shows the puzzles and then their solutions, and takes no `{flag}`")]
    #[diagnostic(code("cannot-write"), help("leave it out, or draw one spec"))]
    NotForBooklet { flag: &'static str },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum RenderError {
    #[error("this would be {pages} pages, and a PDF may have {most}")]
    #[diagnostic(
        code("too-large"),
        help("choose some of the puzzles with `--filter` or `--shard`")
    )]
    TooManyPages { pages: usize, most: usize },
    #[error("no font has {characters}, so there is a box in its place")]
    #[diagnostic(code("no-font"), help("install a font for that script, or write SVG or HTML"))]
    NoFont { characters: String },
    #[error("cannot render this: {reason}")]
    #[diagnostic(code("cannot-write"), help("write SVG or HTML instead"))]
    Failed { reason: String },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ClassError {
    #[error("this class list has no student")]
    #[diagnostic(code("bad-class-list"))]
    #[diagnostic(help(
        "write the names of the columns on the first line, and a student on each line below"
    ))]
    NoRows,
    #[error("a class list may have at most {most} rows")]
    #[diagnostic(code("too-large"), help("split it into several files"))]
    TooLarge { most: usize },
    #[error("no column of the class list sets a param, so every student would get the same sheet")]
    #[diagnostic(code("bad-class-list"))]
    #[diagnostic(help(
        "the columns are {columns}: declare one in the spec, as in `param student = \"\"`, and do not set it with `-D`"
    ))]
    SetsNoParam { columns: String },
    #[error("a student has no `{name}`")]
    #[diagnostic(code("bad-class-list"))]
    #[diagnostic(help("fill it in, or remove the row"))]
    Missing { name: String },
    #[error("two students would get files of one name")]
    #[diagnostic(code("bad-class-list"))]
    #[diagnostic(help("remove one row, or add a column that tells them apart"))]
    Twice,
    #[error("with `--class`, `-o` names a folder, and `{name}` is none")]
    #[diagnostic(
        code("cannot-write"),
        help("give it the name of a folder, which need not exist yet")
    )]
    NotAFolder { name: String },
}
