//! What can be wrong with the data that a spec loads.

use crate::outcome::wording::count;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum DataError {
    #[error("this file is not valid JSON")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "JSON is one value, with straight double quotes, no comments and no trailing commas; a `.yaml` file is more lenient"
    ))]
    InvalidJson,
    #[error("this file is not valid YAML")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "indent with spaces, close every bracket and quote, and quote a string that holds `: ` or starts with a sign such as `*`"
    ))]
    InvalidYaml,
    #[error("this file holds several documents")]
    #[diagnostic(code("bad-data"), help("make them the items of one list, or give each a file"))]
    SeveralDocuments,
    #[error("a no-break space is not white space in YAML")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help("replace each by a plain space, or put the string in quotes"))]
    NoBreakSpace,
    #[error("the tag `{tag}` is not known")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help("remove the tag, or put a string that starts with `!` in quotes"))]
    UnknownTag { tag: String },
    #[error("`{written}` is not {noun}, as its tag `!!{tag}` says")]
    #[diagnostic(code("bad-data"), help("correct the value, or remove the tag"))]
    FalseTag { written: String, tag: String, noun: &'static str },
    #[error("`{written}` {}", if *is_integer { "does not fit in 64 bits" } else { "is not written as an integer" })]
    #[diagnostic(code("data-number"))]
    #[diagnostic(help("specs have only 64-bit integers; put it in quotes to read it as a string"))]
    BadNumber { written: String, is_integer: bool },
    #[error("the {noun} {key} is given twice")]
    #[diagnostic(code("data-key-twice"), help("rename or remove one of them"))]
    KeyTwice { noun: &'static str, key: String },
    #[error("this file holds more than {limit} values")]
    #[diagnostic(code("too-large"), help("split the data into several files"))]
    TooManyValues { limit: usize },
    #[error("this data is nested more than {limit} deep")]
    #[diagnostic(code("too-large"), help("look for brackets that are never closed"))]
    TooDeep { limit: usize },
    #[error("this file's aliases stand for more than {limit} values")]
    #[diagnostic(code("too-large"), help("store the shared part once, and refer to it by a key"))]
    TooManyAliased { limit: usize },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum TableError {
    #[error("this row has more than {limit} fields")]
    #[diagnostic(code("too-large"), help("give each record a line of its own"))]
    TooManyFields { limit: usize },
    #[error("this field opens a quote, but does not end by closing it")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help("put the whole field in quotes, and write a quote inside it twice"))]
    UnclosedQuote,
    #[error("this row has {}, but the header has {width}", count(.fields, "field"))]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "name every column, and quote a field that holds the delimiter; or tell `load` the `delimiter`, or the line of the `header`"
    ))]
    LongRow { fields: usize, width: usize },
    #[error("this row has 1 field, but the header has {width}")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help("separate its fields as the header does, or remove it if it is a remark"))]
    UndelimitedRow { width: usize },
    #[error("column {column} has no name")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "name every column in a header of one row; or tell `load` the line of the header, as in `{{header: 2}}`, or `{{header: false}}`"
    ))]
    UnnamedColumn { column: usize },
    #[error("the fields of this table could be separated by {first:?} or by {second:?}")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "give `load` a second argument: `{{delimiter: \"{}\"}}` or `{{delimiter: \"{}\"}}`",
        first.escape_default(), second.escape_default()
    ))]
    TwoDelimiters { first: char, second: char },
    #[error("line {line} could be the header, or the first row of a table with no header")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "give `load` a second argument: `{{header: true}}` if it names the columns, or `{{header: false}}` to read every row as a list"
    ))]
    HeaderOrRow { line: usize },
    #[error("the rows above line {line} could be a title, or part of the table")]
    #[diagnostic(code("bad-data"))]
    #[diagnostic(help(
        "give `load` a second argument: `{{delimiter: \"{}\", header: {line}}}` to skip them, or `{keep}` to keep them",
        delimiter.escape_default()
    ))]
    TitleOrRows { line: usize, delimiter: char, keep: String },
    #[error("this row could be the table's {what}, or one of its records")]
    #[diagnostic(help(
        "remove the row, or give `load` a second argument, `{{header: true}}`, to keep it"
    ))]
    #[diagnostic(code("bad-data"))]
    SummaryRow { what: &'static str },
    #[error("no row of this table starts on line {line}")]
    #[diagnostic(code("bad-value"), help("`header` counts the lines of the file, from 1"))]
    NoSuchLine { line: usize },
    #[error("`load` has no option named {name}")]
    #[diagnostic(code("no-such-key"), help("it has `delimiter` and `header`"))]
    UnknownOption { name: String },
    #[error("{given} cannot be a delimiter")]
    #[diagnostic(code("bad-value"))]
    #[diagnostic(help("give one ASCII character, such as `\",\"`, `\";\"` or `\"\\t\"`"))]
    BadDelimiter { given: String },
    #[error("`header` cannot be {given}")]
    #[diagnostic(code("bad-value"), help("give `true`, `false`, or the number of its line"))]
    BadHeader { given: String },
    #[error("a YAML or JSON file has no delimiter or header")]
    #[diagnostic(code("bad-value"), help("leave out the options, which are for tables"))]
    NotATable,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("this graph has {found} {unit}, but Mermaid draws at most {limit}")]
#[diagnostic(code("too-large"))]
#[diagnostic(help("a diagram cannot raise that limit; use `--format dot` or `--format svg`"))]
pub struct TooLargeForMermaid {
    pub found: usize,
    pub unit: &'static str,
    pub limit: usize,
}
