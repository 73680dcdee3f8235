//! Which of the user's names are visible, and declaring more.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Declaration, Resolver, Role};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, codes::names::DECLARED_TWICE};
use crate::syntax::ir::{Binding, Name, Pattern, Slot};

#[derive(Default)]
pub struct Scopes {
    /// For each name, its declarations from the outermost in.
    visible: FxHashMap<Rc<str>, Vec<Entry>>,
    /// The names of each open block, in order.
    blocks: Vec<Vec<Rc<str>>>,
    /// Set once a statement that could have declared anything has failed.
    pub incomplete: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    slot: Slot,
    block: usize,
    /// Whether a later declaration in the same block may take the name.
    yields: bool,
}

impl Scopes {
    pub fn lookup(&self, name: &str) -> Option<Slot> {
        self.visible.get(name)?.last().map(|entry| entry.slot)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().flatten().map(|name| &**name)
    }

    pub fn open(&mut self) {
        self.blocks.push(Vec::new());
    }

    /// Closes the innermost block, and returns what it declared.
    pub fn close(&mut self) -> Vec<Slot> {
        let names = self.blocks.pop().unwrap_or_default();
        let mut slots: Vec<Slot> = names
            .iter()
            .rev()
            .filter_map(|name| Some(self.visible.get_mut(name)?.pop()?.slot))
            .collect();
        slots.reverse();
        slots
    }

    /// Makes a name visible. The error is the other declaration of it in this block.
    pub fn bind(&mut self, name: &Rc<str>, slot: Slot, yields: bool) -> Result<(), Slot> {
        let block = self.blocks.len();
        let entries = self.visible.entry(Rc::clone(name)).or_default();
        match entries.last_mut().filter(|entry| entry.block == block) {
            Some(entry) if entry.slot == slot || (yields && !entry.yields) => {}
            Some(entry) if entry.yields => *entry = Entry { slot, block, yields },
            Some(entry) => return Err(entry.slot),
            None => {
                entries.push(Entry { slot, block, yields });
                self.blocks[block - 1].push(Rc::clone(name));
            }
        }
        Ok(())
    }
}

impl Resolver<'_> {
    pub(super) fn in_scope(&mut self, work: impl FnOnce(&mut Self)) {
        self.scopes.open();
        work(self);
        self.scopes.close();
    }

    /// Gives a name its slot, without making it visible yet.
    pub(super) fn allot(&mut self, name: &mut Name, role: Role) -> Slot {
        let slot = Slot(self.program.declarations.len() as u32);
        self.program.declarations.push(Declaration {
            name: Rc::clone(&name.text),
            span: name.span,
            role,
        });
        name.binding = Binding::User(slot);
        slot
    }

    pub(super) fn declare(&mut self, name: &mut Name, role: Role) {
        let slot = self.allot(name, role);
        self.reveal(slot, name.span, false);
    }

    /// Makes a declaration visible from `at` on.
    pub(super) fn reveal(&mut self, slot: Slot, at: Span, yields: bool) {
        let name = Rc::clone(&self.program.declarations[slot.index()].name);
        if &*name != "_"
            && let Err(first) = self.scopes.bind(&name, slot, yields)
        {
            self.report(
                Diagnostic::error(
                    &DECLARED_TWICE,
                    format!("`{name}` is declared twice in one block"),
                )
                .label(at, "declared again here")
                .label(self.program.declarations[first.index()].span, "first declared here")
                .help("a name keeps its value, so give one of them another name"),
            );
        }
    }

    pub(super) fn declare_pattern(&mut self, pattern: &mut Pattern) {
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
