//! What can be wrong with the text of a spec.

mod diagram;
mod hints;
mod wanted;

use crate::outcome::wording::clip;
pub use diagram::{DiagramError, Ragged};
pub use hints::foreign_spellings;
pub use wanted::Wanted;

/// In these, `found` is the token at fault, `first` is the first token of the construct around it,
/// and `near` is a keyword that `found` may be a misspelling of.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SyntaxError {
    #[error("expected {wanted}, found {}", describe(.found))]
    #[diagnostic(code("unexpected-text"), help("{}", hints::expected(*wanted, first, found, *near)))]
    Expected { wanted: Wanted, first: String, found: String, near: Option<&'static str> },
    #[error("expected an operator or a new statement, found {}", describe(.found))]
    #[diagnostic(code("unexpected-text"), help("{}", hints::trailing(first, before, found, *near)))]
    Trailing { first: String, before: String, found: String, near: Option<&'static str> },
    /// `rest` is what follows on the line.
    #[error("a statement cannot start with {}", describe(.found))]
    #[diagnostic(code("unknown-statement"), help("{}", hints::statement(found, rest, *near)))]
    UnknownStatement { found: String, rest: String, near: Option<&'static str> },
    #[error("expected a value, found `{word}`")]
    #[diagnostic(code("unexpected-text"))]
    #[diagnostic(help("`{word}` is a reserved word, so it cannot be a name"))]
    ReservedValue { word: String },
    #[error("`{word}` is a reserved word, so it cannot be a name")]
    #[diagnostic(code("reserved-word"), help("choose another name, such as `the_{word}`"))]
    ReservedName { word: String },
    #[error("these braces are partly a set and partly a map")]
    #[diagnostic(code("unexpected-text"))]
    #[diagnostic(help("write every entry as `key: value`, or none of them"))]
    SetAndMap,
    #[error("`diagram` needs its rows")]
    #[diagnostic(code("unexpected-text"))]
    #[diagnostic(help("write `diagram {{ ... }}`, or `diagram(text)` to read a string"))]
    DiagramWithoutRows,
    #[error("only a function's name can be called")]
    #[diagnostic(code("unexpected-text"))]
    #[diagnostic(help("is a comma missing between them, or an operator such as `*`?"))]
    NotCallable,
    #[error("a label is a string")]
    #[diagnostic(code("unexpected-text"), help("write it as `{keyword} \"the label\": ...`"))]
    LabelNotString { keyword: String },

    #[error("this `{opener}` is never closed")]
    #[diagnostic(code("unclosed-bracket"), help("add the `{closer}`"))]
    Unclosed { opener: String, closer: char },
    #[error("this `{{` is never closed")]
    #[diagnostic(code("unclosed-bracket"), help("add a `}}` where {block} block should end"))]
    UnclosedBlock { block: &'static str },
    #[error("this `{bracket}` closes nothing")]
    #[diagnostic(code("unclosed-bracket"), help("remove it, or add the bracket that opens it"))]
    Unopened { bracket: String },

    #[error("`{spelling}` is not how puz writes this")]
    #[diagnostic(code("foreign-syntax"), help("{}", hints::foreign(spelling)))]
    Foreign { spelling: String },
    #[error("`{wide}` is not how puz writes this")]
    #[diagnostic(code("foreign-syntax"), help("this is a full-width form: write `{plain}`"))]
    FullWidth { wide: char, plain: char },
    #[error("`{mark}` does not start a comment")]
    #[diagnostic(code("foreign-syntax"), help("a comment starts with `#`; `{mark}` is arithmetic"))]
    ForeignComment { mark: &'static str },
    #[error("bars around a value are not how puz writes this")]
    #[diagnostic(code("foreign-syntax"))]
    #[diagnostic(help("write `abs({inside})`, or `len(...)` for the size of a set"))]
    Bars { inside: String },
    #[error("`{function}(...)(...)` is not how puz writes this")]
    #[diagnostic(code("foreign-syntax"), help("{}", hints::quantifier(function)))]
    Quantifier { function: String },
    #[error("a statement does not end with a full stop")]
    #[diagnostic(code("foreign-syntax"), help("remove the `.`"))]
    FullStop,

    #[error("this `{mark}` looks like the start of a comment, but it is arithmetic")]
    #[diagnostic(code("ambiguous-syntax"))]
    #[diagnostic(help("{}", hints::comment_or_operator(mark)))]
    CommentOrOperator { mark: &'static str },
    #[error("this `{operator}` looks like an operator, but it starts a comment")]
    #[diagnostic(code("ambiguous-syntax"))]
    #[diagnostic(help("{}; for a comment, put a space after the `#`", hints::foreign(&operator[1..])))]
    OperatorOrComment { operator: String },
    #[error("`<-` looks like an arrow, but it is `<` and a minus")]
    #[diagnostic(code("ambiguous-syntax"), help("write `b implies a`, or `a < -b` to compare"))]
    LeftArrow,
    #[error("a `{bracket}` must touch what it applies to")]
    #[diagnostic(code("ambiguous-syntax"))]
    #[diagnostic(help("to {verb}, remove the space; otherwise add a comma or an operator"))]
    SpaceBeforeBracket { bracket: char, verb: &'static str },
    #[error("a range has just two ends")]
    #[diagnostic(code("ambiguous-syntax"))]
    #[diagnostic(help("for steps, write a comprehension such as `{{2 * i for i in 1..5}}`"))]
    ChainedRange,
    /// `between` is the operator of the value between the two comparisons, if it has one.
    #[error("only orderings that point one way can be chained, as in `1 <= x < 9`")]
    #[diagnostic(code("ambiguous-syntax"), help("{}", hints::chain(first, *between, second)))]
    ChainedComparison { first: String, between: Option<&'static str>, second: String },
    #[error("it is not clear how far this `not` reaches")]
    #[diagnostic(code("ambiguous-syntax"))]
    #[diagnostic(help("put round brackets around the `not` and what it denies"))]
    LooseNot,

    #[error("{} ends this comment in some editors and not in others", number(*.separator))]
    #[diagnostic(code("invisible-character"))]
    #[diagnostic(help("replace it with an ordinary line break, or with a space"))]
    SeparatorInComment { separator: char },
    #[error("{} shows the text after it in another order than puz reads it", number(*.control))]
    #[diagnostic(code("invisible-character"))]
    #[diagnostic(help("delete it; in a string, write `{}`", control.escape_unicode()))]
    BidiControl { control: char },
    #[error("{} is part of this word, but cannot be seen", number(*.character))]
    #[diagnostic(code("invisible-character"), help("delete it, or replace it with a space"))]
    InvisibleInWord { character: char },

    #[error("this is nested more than {limit} levels deep")]
    #[diagnostic(code("too-deep"), help("name the inner parts with `let` or `def`"))]
    TooDeep { limit: usize },
    #[error("this text is larger than the limit of {megabytes} MB")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("split it into several files, or move its data into a file for `load`"))]
    TooLarge { megabytes: usize },
    #[error("the parser lost its way here")]
    #[diagnostic(code("internal-error"))]
    GrammarBug,
    #[error("formatting would change the meaning of this file, so it was left as it is")]
    #[diagnostic(code("internal-error"))]
    FormatterBug,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-number"))]
pub enum NumberError {
    #[error("there are no fractions, only whole numbers")]
    #[diagnostic(help("scale the numbers up, as from euros to cents; a range is written `1..5`"))]
    Fraction,
    #[error("numbers are written in decimal")]
    #[diagnostic(help("write its decimal digits"))]
    NotDecimal,
    #[error("a number cannot have an exponent")]
    #[diagnostic(help("write `{whole} * 10 ** {power}`"))]
    Exponent { whole: String, power: u32 },
    #[error("this is not a number")]
    #[diagnostic(help("write `{whole}, {columns}` for a size, or `{whole} * {columns}`"))]
    Size { whole: String, columns: u32 },
    #[error("a number runs straight into letters here")]
    #[diagnostic(help(
        "to multiply, write `{whole} * {tail}`; for text, write `\"{whole}{tail}\"`"
    ))]
    Letters { whole: String, tail: String },
    #[error("a number cannot start with 0")]
    #[diagnostic(help("drop the zeros, or keep them in a string: `\"{whole}\"`"))]
    LeadingZero { whole: String },
    #[error("a `_` in a number stands between two digits")]
    #[diagnostic(help("write it as in `1_000_000`"))]
    Underscore,
    #[error("this number does not fit in 64 bits")]
    #[diagnostic(help("the largest is {}; put a row of digits in quotes", i64::MAX))]
    TooLarge,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-string"))]
pub enum StringError {
    #[error("this string is never closed")]
    #[diagnostic(help("close it with `\"` on the same line; write `\\n` for a line break"))]
    Unclosed,
    #[error("this string is never closed")]
    #[diagnostic(help(
        "a string that opens with a plain `\"` must close with one, not with a curly quote"
    ))]
    ClosedByCurlyQuote,
    #[error("a string cannot hold this escape")]
    #[diagnostic(help(
        "write `\\\\` for a backslash, or `/` in a path; the escapes are `\\\"`, `\\n`, `\\r`, `\\t`, `\\{{`, `\\}}` and `\\u{{1b}}`"
    ))]
    UnknownEscape,
    #[error("a string cannot hold this escape")]
    #[diagnostic(help(
        "write a character's code in hexadecimal between braces, as in `\\u{{265e}}`"
    ))]
    BadCodePoint,
    #[error("a `{{` in a string must be followed by one expression and a `}}`")]
    #[diagnostic(help("write `\\{{` for a plain brace"))]
    BadInterpolation,
    #[error("`import` needs a plain path")]
    #[diagnostic(help("imports are read before anything runs: write the path out in full"))]
    ComputedImport,
}

fn number(character: char) -> String {
    format!("the character U+{:04X}", u32::from(character))
}

/// A token as a message names it. Characters that are hard to tell apart are given by number.
fn describe(token: &str) -> String {
    match token.chars().next() {
        None => "the end of the text".to_owned(),
        Some('"' | '“' | '”') => "a string".to_owned(),
        Some('`') => "a backtick".to_owned(),
        Some(c) if c.is_ascii_graphic() || c.is_alphanumeric() => format!("`{}`", clip(token, 40)),
        Some(c) if c.escape_debug().len() > 1 => number(c),
        Some(c) => format!("`{c}` (U+{:04X})", u32::from(c)),
    }
}
