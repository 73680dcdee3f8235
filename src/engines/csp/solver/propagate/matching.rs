//! `all_different` made arc consistent by matching items to values (Régin, 1994).

use super::super::problem::{View, bits};
use super::{Fail, Outcome, Propagator, Store};

const NONE: usize = usize::MAX;

#[derive(Default)]
pub struct Matching {
    items: Vec<View>,
    low: i64,
    words: usize,
    /// The matching is kept from call to call, and only repaired.
    value_of: Vec<usize>,
    item_of: Vec<usize>,
    /// The items that are not fixed, and their domains as rows of words.
    open: Vec<usize>,
    domains: Vec<u64>,
    /// Sets of values.
    reached: Vec<u64>,
    component: Vec<u64>,
    /// Lists of items.
    queue: Vec<usize>,
    came_from: Vec<usize>,
}

fn has(set: &[u64], value: usize) -> bool {
    set[value / 64] >> (value % 64) & 1 == 1
}

fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

impl Matching {
    pub fn new(items: &[View], low: i64, high: i64) -> Self {
        let words = (high - low) as usize / 64 + 1;
        Self {
            items: items.to_vec(),
            low,
            words,
            value_of: vec![NONE; items.len()],
            item_of: vec![NONE; words * 64],
            domains: vec![0; items.len() * words],
            reached: vec![0; words],
            component: vec![0; words],
            came_from: vec![NONE; items.len()],
            ..Self::default()
        }
    }

    /// Walks from an item to the holders of its values, and so on, marking values as `reached`.
    /// It stops at a value that no item holds, and returns that with the item that can take it.
    fn explore(&mut self, start: usize) -> Option<(usize, usize)> {
        self.reached.fill(0);
        self.queue.clear();
        self.queue.push(start);
        let mut next = 0;
        while let Some(&item) = self.queue.get(next) {
            next += 1;
            for (word, reached) in self.reached.iter_mut().enumerate() {
                let fresh = self.domains[item * self.words + word] & !*reached;
                *reached |= fresh;
                for value in bits(fresh).map(|bit| word * 64 + bit) {
                    match self.item_of[value] {
                        NONE => return Some((item, value)),
                        holder if holder == start => {}
                        holder => {
                            self.came_from[holder] = item;
                            self.queue.push(holder);
                        }
                    }
                }
            }
        }
        None
    }

    fn augment(&mut self, start: usize) -> Outcome {
        let (mut item, mut value) = self.explore(start).ok_or(Fail)?;
        while value != NONE {
            self.item_of[value] = item;
            value = std::mem::replace(&mut self.value_of[item], value);
            item = self.came_from[item];
        }
        Ok(())
    }

    /// Moves from `open` to `queue` the items that can pass their value on to one in `component`,
    /// directly or not, and adds their values to it.
    fn absorb(&mut self, store: &mut Store) {
        self.queue.clear();
        loop {
            let before = self.open.len();
            store.work += (before * self.words) as u64;
            self.open.retain(|&item| {
                let domain = &self.domains[item * self.words..][..self.words];
                let joins = has(&self.reached, self.value_of[item])
                    && domain.iter().zip(&self.component).any(|(a, b)| a & b != 0);
                if joins {
                    insert(&mut self.component, self.value_of[item]);
                    self.queue.push(item);
                }
                !joins
            });
            if self.open.len() == before {
                return;
            }
        }
    }

    /// Confines the items in `queue` to the values in `component`.
    fn confine(&self, store: &mut Store) -> Outcome {
        for &item in &self.queue {
            for (word, allowed) in self.component.iter().enumerate() {
                let unwanted = self.domains[item * self.words + word] & !allowed;
                if unwanted != 0 {
                    store.remove_window(self.items[item], self.low + 64 * word as i64, unwanted)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Matching {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        store.work += 3 * (self.items.len() * self.words) as u64;
        // The values of fixed items are gone from the others already.
        self.open.clear();
        for (item, &view) in self.items.iter().enumerate() {
            let (domain, is_open) =
                (&mut self.domains[item * self.words..][..self.words], !store.is_fixed(view.var));
            if is_open {
                self.open.push(item);
                for (start, word) in (self.low..).step_by(64).zip(domain.iter_mut()) {
                    *word = store.window(view, start);
                }
            }
            let value = self.value_of[item];
            if value != NONE && !(is_open && has(domain, value)) {
                (self.value_of[item], self.item_of[value]) = (NONE, NONE);
            }
        }
        for at in 0..self.open.len() {
            if self.value_of[self.open[at]] == NONE {
                self.augment(self.open[at])?;
            }
        }
        // First the items that can reach a free value, then the strong components of the rest.
        self.reached.fill(u64::MAX);
        self.component.fill(0);
        self.open.iter().for_each(|&item| insert(&mut self.component, self.value_of[item]));
        self.component.iter_mut().for_each(|word| *word = !*word);
        loop {
            self.absorb(store);
            self.confine(store)?;
            let Some(&seed) = self.open.first() else { return Ok(()) };
            self.explore(seed);
            store.work += 2 * (self.queue.len() * self.words) as u64;
            self.component.fill(0);
            insert(&mut self.component, self.value_of[seed]);
        }
    }
}
