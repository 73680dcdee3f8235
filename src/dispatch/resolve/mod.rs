//! Names, arity and scopes: every mistake that can be found before anything runs.

mod expressions;
mod imports;
pub(super) mod library;
mod names;
mod needs;
mod places;
mod program;
mod resolver;
mod scopes;
mod statements;

use crate::eval::Host;
use crate::model::Budget;
use crate::outcome::{Diagnostic, Source, Sources};
pub use program::{Declaration, Program, Role, Scope};
use resolver::Resolver;

/// All that is known of a spec without running it. The program may run only if there are no
/// diagnostics.
pub struct Analysis {
    pub sources: Sources,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn analyse(name: &str, text: String, host: &dyn Host) -> Analysis {
    analyse_within(name, text, host, &Budget::unlimited(1))
}

pub fn analyse_within(name: &str, text: String, host: &dyn Host, budget: &Budget) -> Analysis {
    let mut resolver = Resolver::new(host, budget);
    let source = resolver.sources.add(Source::new(name.to_owned(), text));
    resolver.program.main = resolver.file(source, false).0;
    resolver.diagnostics.extend(resolver.asked.take().and_then(Result::err));
    resolver.point_out_hidden_declarations();
    resolver.diagnostics.sort_by_key(Diagnostic::span);
    let Resolver { sources, program, diagnostics, .. } = resolver;
    Analysis { sources, program, diagnostics }
}
