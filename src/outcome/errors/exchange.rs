//! What can go wrong in `puz import` and `puz export`.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ExchangeError {
    #[error("neither the name nor the text of `{name}` tells its format")]
    #[diagnostic(code("unknown-format"), help("give `--format`: {formats}"))]
    UnknownInput { name: String, formats: String },
    #[error("nothing tells which format to write")]
    #[diagnostic(code("unknown-format"), help("give `--format`: {formats}"))]
    UnknownOutput { formats: String },
    #[error("`{name}` holds no puzzle to convert as {format}")]
    #[diagnostic(code("unknown-format"), help("if it is in another format, give `--format`"))]
    NoPuzzles { name: String, format: &'static str },
    #[error("cannot state {name}: {reason}")]
    #[diagnostic(code("cannot-state"))]
    CannotState { name: String, reason: String },
    #[error("these puzzles would make a spec of more than {megabytes} MB")]
    #[diagnostic(code("cannot-state"), help("split the file, and import each part"))]
    SpecTooLarge { megabytes: usize },
    #[error("{name} has marks or rules in words that the spec may not state")]
    #[diagnostic(
        code("not-stated"),
        help("they are listed above it in the spec; add a `require` for any that is a rule")
    )]
    NotStated { name: String },
    #[error("the solution of {name} cannot be read as moves")]
    #[diagnostic(code("weaker-check"))]
    #[diagnostic(help(
        "the spec expects only the number of solutions; compare them yourself, and then `puz bless` it"
    ))]
    UnreadSolution { name: String },
    #[error("this position has `bm` and no length of a mate, and so may later ones")]
    #[diagnostic(code("weaker-check"))]
    #[diagnostic(help(
        "the spec expects the moves to be the keys of the shortest mate, in at most {most}; add `dm` to state the length"
    ))]
    NoLength { most: u8 },
    #[error("cannot export {name}: {reason}")]
    #[diagnostic(code("cannot-export"))]
    CannotWrite { name: String, reason: String },
}
