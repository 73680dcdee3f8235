//! What can go wrong in making new puzzles.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum GenerationError {
    #[error("the library has no genre `{genre}`")]
    #[diagnostic(
        code("cannot-generate"),
        help("for a genre of your own, name its file, with `.puz`")
    )]
    NoSuchGenre { genre: String },
    #[error("this rule file does not say how to make a puzzle")]
    #[diagnostic(
        code("cannot-generate"),
        help("add a recipe: `rule new_{genre}(grid, seed) {{ ... }}`")
    )]
    NoRecipe { genre: String },
    #[error("a recipe must end with the `csp` that it makes")]
    #[diagnostic(code("cannot-generate"), help("write its `let`s first, and then the puzzle"))]
    NoPuzzle,
    #[error("a recipe is not given `{name}`")]
    #[diagnostic(code("cannot-generate"), help("it may take `height`, `width`, `grid` and `seed`"))]
    NoSuchParameter { name: String },
    #[error("`{part}` names {name}, which is not a `let` {wanted}")]
    #[diagnostic(code("cannot-generate"))]
    NoSuchLet { part: &'static str, name: String, wanted: &'static str },
    #[error("`{name}` cannot be written in a spec")]
    #[diagnostic(code("cannot-generate"), help("the recipe's `csp` may read only plain values"))]
    NotPlain { name: String },
    #[error("a grid of this shape cannot have {symmetry} symmetry")]
    #[diagnostic(code("cannot-generate"), help("`quarter`, `diagonal` and `full` need a square"))]
    Lopsided { symmetry: &'static str },
    #[error("no random solution was found in the work allowed")]
    #[diagnostic(code("not-generated"), help("`solution` searches for longer"))]
    NoRandomSolution,
    #[error("none of {tried} grids had this difficulty")]
    #[diagnostic(code("not-generated"), help("widen the range"))]
    NoSuchGrid { tried: u64 },
    #[error("{found} as asked, {reason}")]
    #[diagnostic(code("not-generated"), help("{help}"))]
    NotMet { found: String, reason: String, help: &'static str },
}
