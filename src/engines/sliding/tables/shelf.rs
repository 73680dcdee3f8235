//! The tables in memory, and where they come from: the store, or else a fresh build.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::build::build;
use super::cohorts::Cohorts;
use super::format::{self, HEADER, PIECE, TableName};
use super::table::Table;
use crate::engines::sliding::grid::Grid;
use crate::engines::sliding::on_threads;
use crate::model::budget::{Budget, Reservation, Undecided};

/// Keeps tables between runs. It may lose or damage them: the engine checks all that it loads.
pub trait TableStore: Send + Sync {
    /// How many bytes there are under this name.
    fn length(&self, name: TableName) -> Option<u64>;

    /// Fills `into` with the bytes from `offset` on, and says whether it could.
    fn read(&self, name: TableName, offset: u64, into: &mut [u8]) -> bool;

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
        self.store.as_ref().is_some_and(|store| store.length(name).is_some())
    }

    /// Puts these tables on the shelf, and says whether any had to be built. `progress` hears what fraction is done.
    pub fn fetch(
        &self,
        names: &[TableName],
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<bool, Undecided> {
        let mut known = wait_for(&self.cohorts, budget)?;
        let mut missing = Vec::new();
        for &name in names.iter().filter(|&&name| self.get(name).is_none()) {
            let shared = known.entry((name.grid(), name.tiles())).or_default();
            let cohorts = match shared.upgrade() {
                Some(cohorts) => cohorts,
                None => Arc::new(Cohorts::new(name.grid(), name.tiles(), budget)?),
            };
            *shared = Arc::downgrade(&cohorts);
            let memory = budget.reserve(format::length(&cohorts))?;
            match self.load(name, format::length(&cohorts), budget)? {
                Some(bytes) => self.put(name, cohorts, bytes, memory),
                None => missing.push((name, cohorts, memory)),
            }
        }
        // The largest is taken first, so that the threads end together.
        missing.sort_by_key(|(name, ..)| name.tiles());
        let total: usize =
            missing.iter().map(|(_, cohorts, _)| cohorts.count() * cohorts.orders.count).sum();
        let done = AtomicU64::new(0);
        let advance =
            |states| progress((done.fetch_add(states, Relaxed) + states) as f64 / total as f64);
        let threads = budget.threads().min(missing.len());
        let missing = Mutex::new(missing);
        let next = || lock(&missing).pop();
        let outcomes = on_threads(threads, || {
            while let Some((name, cohorts, memory)) = next() {
                let bytes = build(name.pattern, &cohorts, budget, &advance)?;
                if let Some(store) = &self.store {
                    store.save(name, &bytes);
                }
                self.put(name, cohorts, bytes, memory);
            }
            Ok(())
        });
        outcomes.into_iter().collect::<Result<(), _>>().map(|()| total > 0)
    }

    /// A stored table's bytes, if they are sound.
    fn load(
        &self,
        name: TableName,
        length: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<u8>>, Undecided> {
        let Some(store) =
            self.store.as_ref().filter(|store| store.length(name) == Some(length as u64))
        else {
            return Ok(None);
        };
        let mut bytes = vec![0; length];
        let (head, body) = bytes.split_at_mut(HEADER);
        let threads = budget.threads().min(body.len() / PIECE);
        let pieces = Mutex::new(body.chunks_mut(PIECE).enumerate());
        let next = || lock(&pieces).next();
        let shares = on_threads(threads, || {
            std::iter::from_fn(next).try_fold(0, |sum, (index, piece)| {
                let is_read = budget.check().is_ok()
                    && store.read(name, (HEADER + index * PIECE) as u64, piece);
                is_read.then(|| sum ^ format::share(index, piece))
            })
        });
        budget.check()?;
        let checksum = shares.into_iter().try_fold(0, |sum, share| Some(sum ^ share?));
        let expected =
            checksum.map(|checksum| format::header(name.pattern, length - HEADER, checksum));
        let is_sound =
            store.read(name, 0, head) && expected.is_some_and(|expected| expected == head);
        Ok(is_sound.then_some(bytes))
    }

    fn put(&self, name: TableName, cohorts: Arc<Cohorts>, bytes: Vec<u8>, memory: Reservation) {
        let table = Table { pattern: name.pattern, cohorts, bytes, _memory: memory };
        lock(&self.tables).insert(name, Arc::new(table));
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
