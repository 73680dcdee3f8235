//! What can be wrong with a `csp`.

use crate::outcome::wording::clip;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CspError {
    #[error("a dimension is a set or list of indexes")]
    #[diagnostic(code("bad-index-set"))]
    #[diagnostic(help("write a range such as `1..9`, an enum, or a list of keys"))]
    NotAnIndexSet,
    #[error("a dimension is a set or list of indexes")]
    #[diagnostic(code("bad-index-set"), help("for {size} variables, write `1..{size}`"))]
    SizeAsIndexSet { size: i64 },
    #[error("a dimension is a set or list of indexes")]
    #[diagnostic(code("bad-index-set"), help("for one variable to a key, write `keys(...)`"))]
    MapAsIndexSet,
    #[error("the index {index} stands twice")]
    #[diagnostic(code("bad-index-set"))]
    #[diagnostic(help(
        "give each variable an index of its own, or write `set(...)` to merge them"
    ))]
    IndexTwice { index: String },
    #[error("the puzzle has two variables named `{name}`")]
    #[diagnostic(code("declared-twice"))]
    #[diagnostic(help(
        "a solution names each variable once: rename one, or make it a `hidden var`"
    ))]
    VariableTwice { name: String },

    #[error("expected a single variable, as it was declared")]
    #[diagnostic(code("not-a-variable"), help("name one, as in `a` or `x[1, 2]`"))]
    NotAVariable,
    #[error("a relation is between two different variables")]
    #[diagnostic(code("not-a-variable"))]
    #[diagnostic(help(
        "for the values that one variable can take, ask `ac3.domains` or `possible`"
    ))]
    RelationWithItself,
    #[error("`generate` fills a grid of visible variables, each once")]
    #[diagnostic(code("not-a-variable"))]
    #[diagnostic(help("name the grid as it was declared, as in `generate(x, 1)`"))]
    CannotGenerate,

    #[error("{name} cannot be {value}")]
    #[diagnostic(code("outside-domain"))]
    #[diagnostic(help(
        "correct the value, or widen the domain; a blank is `.` in a diagram, and `none` in a list"
    ))]
    OutsideDomain { name: String, value: String },
    #[error("the givens are {} by {}, but the variables {} by {}", given.0, given.1, wanted.0, wanted.1)]
    #[diagnostic(code("shapes-differ"), help("give each variable one cell, with `.` for a blank"))]
    GivensDoNotFit { given: (usize, usize), wanted: (usize, usize) },
    #[error("there is no variable at {key}")]
    #[diagnostic(code("shapes-differ"), help("leave out the keys that have no variable"))]
    NoVariableAtKey { key: String },
    #[error("there is no variable {name} to give a value")]
    #[diagnostic(
        code("shapes-differ"),
        help("leave this cell blank, or declare a variable for it")
    )]
    GivenInGap { name: String },
    #[error("the puzzle has no variable named `{}`", clip(name, 60))]
    #[diagnostic(code("shapes-differ"), help("an assignment is shaped like a solution"))]
    UnknownInAssignment { name: String },
    #[error("`{name}` needs {wanted} here, not {found}")]
    #[diagnostic(code("shapes-differ"), help("an assignment is shaped like a solution"))]
    AssignmentDoesNotFit { name: String, wanted: String, found: String },

    #[error("there is no {what} named {:?}", clip(name, 100))]
    #[diagnostic(code("no-such-name"), help("the names are {known}"))]
    NoSuchName { what: &'static str, name: String, known: String },
    #[error("{:?} is a `require`, so it is never among the spare clues", clip(name, 100))]
    #[diagnostic(code("no-such-name"))]
    #[diagnostic(help("state it with `clue`, if it belongs to this puzzle and not to its rules"))]
    NotAClue { name: String },
    #[error("there is no {what} named \"{}\"", clip(word, 40))]
    #[diagnostic(code("bad-value"), help("write {known}"))]
    NoSuchMethod { what: &'static str, word: String, known: String },

    #[error("this puzzle has nothing to optimise")]
    #[diagnostic(code("no-objective"))]
    #[diagnostic(help("add `minimize ...` or `maximize ...` above the first question"))]
    NoObjective,
    #[error("this puzzle has no clue, and `spare_clues` does not look at a `require`")]
    #[diagnostic(code("nothing-to-examine"))]
    #[diagnostic(help(
        "write `clue` in place of `require` for what belongs to this puzzle and not to its rules"
    ))]
    NoClues,
    #[error("this puzzle has no constraint for `{answer}` to look at")]
    #[diagnostic(code("nothing-to-examine"))]
    #[diagnostic(help("add a `require` above the first question, or see why its loop never ran"))]
    NoConstraints { answer: &'static str },
    #[error("this puzzle has no variable and no constraint")]
    #[diagnostic(
        code("nothing-to-examine"),
        help("declare a `var`, or see why its index set is empty")
    )]
    NoVariables,

    #[error("the number of solutions does not fit in 64 bits")]
    #[diagnostic(code("overflow"))]
    #[diagnostic(help("ask `satisfiable` or `unique`, or count a part of them with `assuming`"))]
    CountOverflow,
    #[error("there are more than {most} solutions, too many to list")]
    #[diagnostic(code("too-many-solutions"))]
    #[diagnostic(help("`solution_count` and `possible` store none of them"))]
    TooManySolutions { most: usize },
    #[error("revising `{constraint}` exactly is too much work")]
    #[diagnostic(code("too-much-work"))]
    #[diagnostic(help(
        "narrow the domains of its variables, or ask the solver: `solution`, `unique`"
    ))]
    TooMuchWork { constraint: String },
}
