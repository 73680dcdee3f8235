//! What can be wrong with names and structure.

use crate::outcome::wording::count;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum NameError {
    #[error("`{name}` is read without brackets")]
    #[diagnostic(code("wrong-arguments"), help("write `{usage}`"))]
    NeedlessBrackets { name: &'static str, usage: String },
    #[error("`{name}` needs its arguments in brackets")]
    #[diagnostic(code("wrong-arguments"), help("write `{usage}`"))]
    MissingBrackets { name: &'static str, usage: String },
    #[error("`{name}` takes {}, not {given}", arguments(*.least, *.most))]
    #[diagnostic(code("wrong-arguments"), help("write `{usage}`"))]
    Arity { name: String, least: usize, most: usize, given: usize, usage: String },
    #[error("`{name}` is declared twice in one block")]
    #[diagnostic(code("declared-twice"))]
    #[diagnostic(help("a name keeps its value, so give one of them another name"))]
    DeclaredTwice { name: String },
    #[error("puzzles do not nest")]
    #[diagnostic(code("wrong-place"))]
    #[diagnostic(help(
        "name this one beforehand, as in `let other = {name} {{ ... }}`, and read its answers as fields"
    ))]
    NestedPuzzle { name: String },
    #[error("`{name}` belongs to {kinds} puzzles")]
    #[diagnostic(code("wrong-place"), help("put it inside `{first} {{ ... }}`"))]
    WrongKind { name: String, kinds: String, first: &'static str },
    #[error("these imports go round in a circle")]
    #[diagnostic(code("import-cycle"))]
    #[diagnostic(help("move what they share into a file that imports none of them"))]
    ImportCycle,
    #[error("`{path}` declares nothing, so importing it does nothing")]
    #[diagnostic(code("nothing-declared"))]
    #[diagnostic(help(
        "an import runs no puzzle and asks no question: check that file by itself, or put its statements in a `rule` and `use` that"
    ))]
    NothingDeclared { path: String },
    #[error("the library has no `{path}`")]
    #[diagnostic(code("unknown-name"))]
    #[diagnostic(help("to import a file of your own, write its whole name, with `.puz`"))]
    NoSuchModule { path: String },
    #[error("`{name}` takes {}, not {given}", count(.wanted, "argument"))]
    #[diagnostic(code("wrong-arguments"), help("give one argument for each parameter"))]
    Parameters { name: String, wanted: usize, given: usize },
    #[error("`{name}` is a function, not a value")]
    #[diagnostic(code("wrong-role"), help("call it, as in `{name}(...)`"))]
    FunctionAsValue { name: String },
    #[error("`{name}` is a function, not a rule")]
    #[diagnostic(code("wrong-role"), help("write `require {name}(...)` or `expect {name}(...)`"))]
    FunctionAsRule { name: String },
    #[error("`{name}` is a rule, which has no value")]
    #[diagnostic(code("wrong-role"), help("write `use {name}(...)` as a statement"))]
    RuleAsValue { name: String },
    #[error("`{name}` is a value, not a rule")]
    #[diagnostic(code("wrong-role"), help("declare a rule with `rule name(...) {{ ... }}`"))]
    ValueAsRule { name: String },
    #[error("`{name}` is a value, not a function")]
    #[diagnostic(code("wrong-role"), help("to take an item, write `{name}[...]`"))]
    NotAFunction { name: String },
    #[error("`{name}` is a value, not a function")]
    #[diagnostic(code("wrong-role"))]
    #[diagnostic(help("this `{name}` hides the built-in one, so give it another name"))]
    HidesBuiltIn { name: String },
    #[error("unknown rule `{name}`")]
    #[diagnostic(code("unknown-name"))]
    #[diagnostic(help("declare it with `rule`, or `import` the file that does"))]
    UnknownRule { name: String },
    #[error("unknown function `{name}`")]
    #[diagnostic(code("unknown-name"), help("declare it first, with `def`"))]
    UnknownFunction { name: String },
    #[error("unknown name `{name}`")]
    #[diagnostic(code("unknown-name"))]
    #[diagnostic(help("declare it first, with `let`, or put it in quotes if it is text"))]
    UnknownName { name: String },
    #[error("unknown name `{name}`")]
    #[diagnostic(code("unknown-name"))]
    #[diagnostic(help("declare it first; only inside a `board` do such names stand for squares"))]
    UnknownSquare { name: String },
    #[error("a {} itself", if *.is_rule { "rule cannot use" } else { "function cannot call" })]
    #[diagnostic(code("recursion"))]
    #[diagnostic(help(
        "nothing recurses, so that every spec ends: repeat with a comprehension or a `for`"
    ))]
    Recursion { is_rule: bool },
    #[error("there is no kind of puzzle named `{name}`")]
    #[diagnostic(code("unknown-name"))]
    UnknownKind { name: String },
    #[error("a variable of the solution cannot be declared in a loop or a rule")]
    #[diagnostic(code("var-repeats"))]
    #[diagnostic(help(
        "declare it once, outside, as in `var x[1..n] in ...`; for a helper, write `hidden var`"
    ))]
    VarRepeats,
    #[error("there is no `{keyword} {word}`")]
    #[diagnostic(code("unknown-name"), help("write {known}"))]
    UnknownWord { keyword: String, word: String, known: String },
    #[error("set-up comes before the first answer is read")]
    #[diagnostic(code("late-set-up"))]
    #[diagnostic(help(
        "move the set-up above the question; to try a change, use `assuming(...)` or `after(...)`"
    ))]
    LateSetup,
    #[error("a puzzle has only one {what}")]
    #[diagnostic(code("set-up-twice"), help("put the whole puzzle inside the loop"))]
    SetupRepeats { what: &'static str },
    #[error("a puzzle has only one {what}")]
    #[diagnostic(code("set-up-twice"), help("keep one, or write two puzzles"))]
    SetupTwice { what: &'static str },
    #[error("the spec has no `param {name}`")]
    #[diagnostic(code("unknown-param"))]
    UnknownParam { name: String },
    #[error("there is no file `{path}`")]
    #[diagnostic(code("cannot-read"))]
    #[diagnostic(help("the program that runs this spec has to offer each file that it reads"))]
    NotOffered { path: String },
    #[error("this puzzle has no variables")]
    #[diagnostic(code("wrong-place"))]
    NoVariables,
}

fn arguments(least: usize, most: usize) -> String {
    match most {
        usize::MAX => format!("at least {}", count(least, "argument")),
        _ if most == least => count(most, "argument"),
        _ => format!("{least} {} {most} arguments", if most == least + 1 { "or" } else { "to" }),
    }
}
