//! What can be wrong with values.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ValueError {
    #[error("the string {text:?} can never equal the integer {number}")]
    #[diagnostic(code("never-equal"))]
    #[diagnostic(help(
        "write a number as plain digits, with no quotes, or read a string of digits with `int(...)`"
    ))]
    NumberAsText { text: String, number: i64 },
    #[error("the variable can never equal {literal}")]
    #[diagnostic(code("never-equal"), help("{help}"))]
    OutsideDomain { literal: String, help: String },
    #[error("this holds a range as one value, a set, and not its numbers")]
    #[diagnostic(code("bad-domain"))]
    #[diagnostic(help(
        "write `{range}` without brackets, and join ranges with `|`; if the set itself is meant, write `set({range})`"
    ))]
    RangeInBrackets { range: String },
}
