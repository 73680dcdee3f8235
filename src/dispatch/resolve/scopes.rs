//! Which of the user's names are visible.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::syntax::ir::Slot;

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
        let forget = |name| Some(self.visible.get_mut::<Rc<str>>(name)?.pop()?.slot);
        let mut slots: Vec<Slot> = names.iter().rev().filter_map(forget).collect();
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
