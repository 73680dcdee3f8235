//! Why a pencil puzzle cannot be imported or exported. Each is the reason in an `ExchangeError`.

use crate::outcome::wording::clip;

#[derive(Clone, Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("cannot-state"))]
pub enum Unreadable {
    #[error("the address only names a puzzle that is kept elsewhere, and puz fetches nothing")]
    #[diagnostic(help(
        "open it in a browser and copy the full address: `File`, `Export URL` on puzz.link, or `Export`, `Open With Link` on f-puzzles"
    ))]
    ShortLink,
    #[error("the address is in {form}, which puz does not read")]
    #[diagnostic(help("{instead}"))]
    OtherForm { form: &'static str, instead: &'static str },
    #[error("the address holds no clues")]
    #[diagnostic(help("the address bar does not follow the editor: use `File`, `Export URL`"))]
    EmptyAddress,
    #[error("the library has no rules for the genre `{genre}`")]
    #[diagnostic(help("puz reads {known}"))]
    Genre { genre: String, known: String },
    #[error("the library has no rule for {0}")]
    #[diagnostic(help("import the puzzle without it, and add it to the spec as a `require`"))]
    NoRule(String),
    #[error("the address ends before the puzzle does")]
    #[diagnostic(help("copy all of it again, and put it in single quotes for the shell"))]
    CutShort,
    #[error("the address does not fit its genre and size, from `{0}` on")]
    #[diagnostic(help("copy it again, and put it in single quotes for the shell"))]
    Stray(String),
    #[error("{what} is more than the limit of {most}")]
    TooLarge { what: String, most: String },
    #[error("it is not valid {format}: {fault}")]
    Syntax { format: &'static str, fault: String },
    #[error("expected {wanted}, not {found}")]
    Expected { wanted: String, found: String },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("cannot-export"))]
pub enum Unwritable {
    #[error("it uses none of the library's rules for {0}")]
    #[diagnostic(help("a rule of your own is not the library's, even under the same name"))]
    NoGenre(&'static str),
    #[error("the format cannot hold {0}")]
    NoPlace(String),
    #[error("`{name}` does not range over {wanted}, as it would in the format")]
    Domain { name: String, wanted: String },
    #[error("the rule is not given a grid of variables, each visible and used once")]
    NotVariables,
    #[error("the format has only whole rectangles, with rows and columns numbered from 1")]
    NotAGrid,
}

impl Unreadable {
    pub fn no_rule(what: impl Into<String>) -> Self {
        Self::NoRule(what.into())
    }

    pub fn expected(wanted: impl Into<String>, found: impl std::fmt::Display) -> Self {
        Self::Expected { wanted: wanted.into(), found: clip(&found.to_string(), 60) }
    }
}

impl Unwritable {
    pub fn no_place(what: impl Into<String>) -> Self {
        Self::NoPlace(what.into())
    }
}
