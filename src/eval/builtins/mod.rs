//! The built-in functions, a table to a topic.

mod aggregates;
mod collections;
mod files;
mod grids;
mod layout;
mod patterns;
mod pieces;
mod rules;
mod text;

use crate::eval::operators::{Want, lift};
use crate::eval::value::{Argument, Call, Cx, Result, Signature, Value};
pub use files::from_datum;
pub use layout::{Layout, from_diagram};
pub use pieces::piece_named;

/// Each topic's title and functions, in the order of the manual.
pub static TOPICS: [(&str, &[Builtin]); 8] = [
    ("Aggregates", aggregates::FUNCTIONS),
    ("Collections", collections::FUNCTIONS),
    ("Grids", grids::FUNCTIONS),
    ("Patterns", patterns::FUNCTIONS),
    ("Pieces", pieces::FUNCTIONS),
    ("Writing rules", rules::FUNCTIONS),
    ("Text", text::FUNCTIONS),
    ("Files", files::FUNCTIONS),
];

/// One row of a table of functions.
pub struct Builtin {
    pub signature: Signature,
    body: Body,
}

enum Body {
    Pure(&'static [Want], fn(&Call, &Cx) -> Result<Value>),
    ReadsFiles(fn(&Call, &mut Cx) -> Result<Value>),
}

impl Builtin {
    /// `wants` tells what `run` must know of each argument; the last goes for any further ones.
    /// Where variables hide that, `run` is called for each of their values.
    pub const fn new(
        signature: Signature,
        wants: &'static [Want],
        run: fn(&Call, &Cx) -> Result<Value>,
    ) -> Self {
        Self { signature, body: Body::Pure(wants, run) }
    }

    pub fn call(&self, call: &Call, cx: &mut Cx) -> Result<Value> {
        match self.body {
            Body::ReadsFiles(run) => run(call, cx),
            Body::Pure(_, run)
                if !call.arguments.iter().any(|argument| argument.value.has_variables()) =>
            {
                run(call, cx)
            }
            Body::Pure(wants, run) => case_by_case(call, wants, run, cx),
        }
    }
}

fn case_by_case(
    call: &Call,
    wants: &[Want],
    run: fn(&Call, &Cx) -> Result<Value>,
    cx: &Cx,
) -> Result<Value> {
    let values: Vec<Value> = call.arguments.iter().map(|argument| argument.value.clone()).collect();
    let one_case = |values: &[Value]| {
        let arguments = values
            .iter()
            .zip(&call.arguments)
            .map(|(value, given)| Argument::new(value.clone(), given.span));
        run(&Call { span: call.span, arguments: arguments.collect() }, cx)
    };
    lift(&values, &|at| wants[at.min(wants.len() - 1)], &one_case, cx)
}
