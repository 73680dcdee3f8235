//! The tables in memory, and where they come from: the store, or else a fresh build.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::build::build;
use super::cohorts::Cohorts;
use super::format::{self, TableName};
use super::table::Table;
use crate::engines::sliding::grid::Grid;
use crate::engines::sliding::on_threads;
use crate::ground::budget::{Budget, Undecided};

/// Keeps tables between runs. It may lose or damage them: the engine checks all that it loads.
pub trait TableStore: Send + Sync {
    fn contains(&self, name: TableName) -> bool;

    /// The bytes under this name, if there are exactly `length` of them.
    fn load(&self, name: TableName, length: usize) -> Option<Vec<u8>>;

    /// A failure is the store's own affair, since it only costs time.
    fn save(&self, name: TableName, bytes: &[u8]);
}

#[derive(Default)]
pub struct Shelf {
    pub store: Option<Arc<dyn TableStore>>,
    /// Held throughout a fetch, so that no table is built twice.
    cohorts: Mutex<FxHashMap<(Grid, usize), Weak<Cohorts>>>,
    tables: Mutex<FxHashMap<TableName, Arc<Table>>>,
}

impl Shelf {
    pub fn get(&self, name: TableName) -> Option<Arc<Table>> {
        lock(&self.tables).get(&name).cloned()
    }

    pub fn is_stored(&self, name: TableName) -> bool {
        self.store.as_ref().is_some_and(|store| store.contains(name))
    }

    /// Puts these tables on the shelf. `progress` hears what fraction is done.
    pub fn fetch(
        &self,
        names: &[TableName],
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<(), Undecided> {
        let mut known = wait_for(&self.cohorts, budget)?;
        let mut missing = Vec::new();
        for &name in names.iter().filter(|&&name| self.get(name).is_none()) {
            let shared = known.entry((name.grid(), name.tiles())).or_default();
            let cohorts = match shared.upgrade() {
                Some(cohorts) => cohorts,
                None => Arc::new(Cohorts::new(name.grid(), name.tiles(), budget)?),
            };
            *shared = Arc::downgrade(&cohorts);
            missing.push((name, cohorts));
        }
        missing.sort_by_key(|(name, _)| std::cmp::Reverse(name.tiles()));
        let states = |cohorts: &Cohorts| (cohorts.count() * cohorts.orders.count) as u64;
        let total: u64 = missing.iter().map(|(_, cohorts)| states(cohorts)).sum();
        let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
        let advance =
            |states| progress((done.fetch_add(states, Relaxed) + states) as f64 / total as f64);
        let outcomes = on_threads(budget.threads().min(missing.len()), || {
            while let Some((name, cohorts)) = missing.get(next.fetch_add(1, Relaxed)) {
                budget.check()?;
                let length = format::length(cohorts);
                let memory = budget.reserve(length)?;
                let stored = self.store.as_ref().and_then(|store| store.load(*name, length));
                let bytes = if let Some(bytes) =
                    stored.filter(|b| b.len() == length && name.vouches_for(b))
                {
                    advance(states(cohorts));
                    bytes
                } else {
                    let bytes = build(name.pattern, cohorts, budget, &advance)?;
                    self.store.iter().for_each(|store| store.save(*name, &bytes));
                    bytes
                };
                let table = Table {
                    pattern: name.pattern,
                    cohorts: Arc::clone(cohorts),
                    bytes,
                    _memory: memory,
                };
                lock(&self.tables).insert(*name, Arc::new(table));
            }
            Ok(())
        });
        outcomes.into_iter().collect()
    }

    /// Frees the memory of tables that no search holds.
    pub fn discard_unused(&self, names: &[TableName]) {
        lock(&self.tables)
            .retain(|name, table| Arc::strong_count(table) > 1 || !names.contains(name));
    }
}

/// Everything behind these locks is whole between statements, so a panic elsewhere spoils nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for another puzzle's build without outstaying this puzzle's budget.
fn wait_for<'a, T>(mutex: &'a Mutex<T>, budget: &Budget) -> Result<MutexGuard<'a, T>, Undecided> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => budget.check()?,
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}
