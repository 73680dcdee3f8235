//! What can be wrong with a `draw`.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("cannot-draw"))]
pub enum ShapeError {
    #[error("there is no shape `{word}`")]
    #[diagnostic(help("the last word is one of {known}"))]
    NoSuchShape { word: String, known: String },
    #[error("`{shape}` has no style `{word}`")]
    #[diagnostic(help("it takes {known}"))]
    NoSuchStyle { shape: &'static str, word: String, known: String },
    #[error("a shape cannot be both `{first}` and `{second}`")]
    #[diagnostic(help("keep one of them"))]
    TwoStyles { first: String, second: String },
    #[error("`{shape}` is drawn at {wanted}, not at {found}")]
    #[diagnostic(help("`puz explain {shape}` has an example"))]
    NotAPlace { shape: &'static str, wanted: &'static str, found: String },
    #[error("a place that is drawn cannot depend on a variable")]
    #[diagnostic(help(
        "map each place to a condition, as in `{{(r, c): q[r] == c for r in 1..8, c in 1..8}}`"
    ))]
    MovingPlace,
    #[error("the place {place} is too far away to draw")]
    #[diagnostic(help("keep rows and columns between -{most} and {most}"))]
    TooFar { place: String, most: i64 },
}
