//! The resolver's state, and declaring names.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::places::{Need, Place};
use super::scopes::Scopes;
use super::{Declaration, Program, Role};
use crate::eval::Host;
use crate::model::Budget;
use crate::outcome::{Diagnostic, Locate, NameError, Sources, Span};
use crate::syntax::ir::{Binding, Name, Pattern, Slot};

/// More errors than this from one spec are not worth reading.
const MAX_ERRORS: usize = 100;

pub struct Resolver<'h> {
    pub host: &'h dyn Host,
    pub budget: &'h Budget,
    pub sources: Sources,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    pub scopes: Scopes,
    pub place: Place,
    /// What each function and rule asks of the place where it is used.
    pub needs: FxHashMap<Slot, Vec<Need>>,
    pub files: Files,
    /// Each unknown name, with its place in `diagnostics`.
    pub unknown: Vec<(usize, Rc<str>)>,
    /// The first `expect` that the loop or rule being resolved can run.
    pub expect: Option<Span>,
    pub expect_in_rule: FxHashMap<Slot, Span>,
    /// Once the host's question has met a puzzle: whether any could be asked it.
    pub asked: Option<Result<(), Diagnostic>>,
}

#[derive(Default)]
pub struct Files {
    /// By identity: each finished file's place among the imports, and the names that it gives.
    pub finished: FxHashMap<String, (usize, Vec<Slot>)>,
    /// The identity and name of each import that is being read, the outermost first.
    pub open: Vec<(String, String)>,
}

impl<'h> Resolver<'h> {
    pub fn new(host: &'h dyn Host, budget: &'h Budget) -> Self {
        let (sources, program, diagnostics, scopes, place, needs) = Default::default();
        let (files, unknown, expect, expect_in_rule, asked) = Default::default();
        Self {
            host,
            budget,
            sources,
            program,
            diagnostics,
            scopes,
            place,
            needs,
            files,
            unknown,
            expect,
            expect_in_rule,
            asked,
        }
    }

    pub fn has_room(&self) -> bool {
        self.diagnostics.len() < MAX_ERRORS
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.has_room() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn in_scope(&mut self, work: impl FnOnce(&mut Self)) {
        self.scopes.open();
        work(self);
        self.scopes.close();
    }

    /// Gives a name its slot, without making it visible yet.
    pub fn allot(&mut self, name: &mut Name, role: Role) -> Slot {
        let slot = Slot(self.program.declarations.len() as u32);
        let declaration = Declaration { name: Rc::clone(&name.text), span: name.span, role };
        self.program.declarations.push(declaration);
        name.binding = Binding::User(slot);
        slot
    }

    pub fn declare(&mut self, name: &mut Name, role: Role) {
        let slot = self.allot(name, role);
        self.reveal(slot, name.span, false);
    }

    /// Makes a declaration visible from `at` on.
    pub fn reveal(&mut self, slot: Slot, at: Span, yields: bool) {
        let name = Rc::clone(&self.program.declarations[slot.index()].name);
        if &*name != "_"
            && let Err(first) = self.scopes.bind(&name, slot, yields)
        {
            let first = self.program.declarations[first.index()].span;
            let error = NameError::DeclaredTwice { name: name.to_string() };
            self.report(error.label(at, "declared again here").label(first, "first declared here"));
        }
    }

    pub fn declare_pattern(&mut self, pattern: &mut Pattern) {
        match pattern {
            Pattern::Name(name) => self.declare(name, Role::Value),
            Pattern::Tuple(parts, _) => {
                for part in parts {
                    self.declare_pattern(part);
                }
            }
        }
    }
}
