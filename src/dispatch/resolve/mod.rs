//! Names, arity and scopes: every mistake that can be found before anything runs.

mod expressions;
mod imports;
mod library;
mod names;
mod places;
mod scopes;
mod statements;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::host::Host;
use crate::model::budget::Budget;
use crate::outcome::Diagnostic;
use crate::outcome::source::{Source, Sources, Span};
use crate::syntax::ir::{Block, Expr, Slot};
use places::{Need, Place};
use scopes::Scopes;

/// More errors than this from one spec are not worth reading.
const MAX_ERRORS: usize = 100;

/// A spec with its imports, in which each name knows what it stands for.
#[derive(Default)]
pub struct Program {
    pub main: Block,
    /// What each imported file gives, those that others import first.
    pub imports: Vec<Block>,
    /// Indexed by [`Slot`].
    pub declarations: Vec<Declaration>,
    /// Each use of a name that a spec declares.
    pub uses: Vec<(Span, Slot)>,
    /// Which of `imports` each `import` names, by the span of its path.
    pub imported: FxHashMap<Span, usize>,
    /// The `-D` text of each `param`, read as an expression.
    pub overrides: FxHashMap<Slot, Result<Expr, Diagnostic>>,
    /// The first `expect` in the spec itself.
    pub first_expect: Option<Span>,
}

#[derive(Debug)]
pub struct Declaration {
    pub name: Rc<str>,
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    Param,
    /// An enum's member or a piece: a name for the string of its own spelling.
    Word,
    Variable,
    /// With its number of parameters.
    Function(usize),
    Rule(usize),
    /// Declared by a statement that did not parse.
    Broken,
}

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
    let mut resolver = Resolver {
        host,
        budget,
        sources: Sources::default(),
        program: Program::default(),
        diagnostics: Vec::new(),
        scopes: Scopes::default(),
        place: Place::default(),
        needs: FxHashMap::default(),
        files: imports::Files::default(),
        unknown: Vec::new(),
    };
    let source = resolver.sources.add(Source::new(name.to_owned(), text));
    resolver.program.main = resolver.file(source, false).0;
    resolver.point_out_hidden_declarations();
    resolver.diagnostics.sort_by_key(Diagnostic::span);
    Analysis {
        sources: resolver.sources,
        program: resolver.program,
        diagnostics: resolver.diagnostics,
    }
}

struct Resolver<'h> {
    host: &'h dyn Host,
    budget: &'h Budget,
    sources: Sources,
    program: Program,
    diagnostics: Vec<Diagnostic>,
    scopes: Scopes,
    place: Place,
    /// What each function and rule asks of the place where it is used.
    needs: FxHashMap<Slot, Vec<Need>>,
    files: imports::Files,
    /// Each unknown name, with its place in `diagnostics`.
    unknown: Vec<(usize, Rc<str>)>,
}

impl Resolver<'_> {
    fn has_room(&self) -> bool {
        self.diagnostics.len() < MAX_ERRORS
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.has_room() {
            self.diagnostics.push(diagnostic);
        }
    }
}
