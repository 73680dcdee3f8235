//! The tables in memory, and where they come from: the store, or else a fresh build.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::build::build;
use super::database::PatternDatabase;
use super::format::{self, CHUNK, HEADER, TableName};
use super::placements::Placements;
use crate::engines::sliding::grid::Grid;
use crate::engines::sliding::parallel;
use crate::engines::sliding::stopped::Result;
use crate::model::Budget;

/// Hears what fraction of the work is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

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
pub struct Cache {
    pub store: Option<Arc<dyn TableStore>>,
    /// Held throughout a fetch, so that no table is built twice.
    placements: Mutex<FxHashMap<(Grid, usize), Weak<Placements>>>,
    tables: Mutex<FxHashMap<TableName, Arc<PatternDatabase>>>,
}

impl Cache {
    pub fn get(&self, name: TableName) -> Option<Arc<PatternDatabase>> {
        lock(&self.tables).get(&name).cloned()
    }

    pub fn is_stored(&self, name: TableName) -> bool {
        self.store.as_ref().is_some_and(|store| store.length(name).is_some())
    }

    /// Brings these tables into memory, and says whether any had to be built.
    pub fn fetch(&self, names: &[TableName], budget: &Budget, progress: Progress) -> Result<bool> {
        let mut known = lock(&self.placements);
        let mut missing = Vec::new();
        for &name in names.iter().filter(|&&name| self.get(name).is_none()) {
            let shared = known.entry((name.grid(), name.tiles())).or_default();
            let placements = match shared.upgrade() {
                Some(placements) => placements,
                None => Arc::new(Placements::new(name.grid(), name.tiles(), budget)?),
            };
            *shared = Arc::downgrade(&placements);
            let (pattern, length) = (name.pattern, format::length(&placements));
            let memory = budget.reserve(length)?;
            let empty = PatternDatabase { pattern, placements, bytes: Vec::new(), _memory: memory };
            match self.load(name, length, budget)? {
                Some(bytes) => self.put(name, PatternDatabase { bytes, ..empty }),
                None => missing.push((name, empty)),
            }
        }
        // The largest is taken first, so that the threads end together.
        missing.sort_by_key(|(name, _)| name.tiles());
        let placements = missing.iter().map(|(_, table)| &table.placements);
        let total: usize = placements.map(|it| it.count() * it.orders.count).sum();
        let done = AtomicU64::new(0);
        let advance =
            |states| progress((done.fetch_add(states, Relaxed) + states) as f64 / total as f64);
        let threads = budget.threads().min(missing.len());
        let largest_first = missing.into_iter().rev();
        parallel::try_for_each(largest_first, threads, |(): &mut (), (name, empty)| {
            let bytes = build(&empty, budget, &advance)?;
            self.store.iter().for_each(|store| store.save(name, &bytes));
            self.put(name, PatternDatabase { bytes, ..empty });
            Ok(())
        })?;
        Ok(total > 0)
    }

    /// A stored table's bytes, if they are sound.
    fn load(&self, name: TableName, length: usize, budget: &Budget) -> Result<Option<Vec<u8>>> {
        let store = self.store.as_ref().filter(|store| store.length(name) == Some(length as u64));
        let Some(store) = store else { return Ok(None) };
        let mut bytes = vec![0; length];
        let (head, body) = bytes.split_at_mut(HEADER);
        let threads = budget.threads().min(body.len() / CHUNK);
        let checksum = AtomicU64::new(0);
        let chunks = body.chunks_mut(CHUNK).enumerate();
        let read = parallel::try_for_each(chunks, threads, |(): &mut (), (index, chunk)| {
            if budget.poll().is_err() || !store.read(name, (HEADER + index * CHUNK) as u64, chunk) {
                return Err(());
            }
            checksum.fetch_xor(format::chunk_hash(index, chunk), Relaxed);
            Ok(())
        });
        budget.check()?;
        let expected = format::header(name.pattern, length - HEADER, checksum.into_inner());
        let is_sound = read.is_ok() && store.read(name, 0, head) && expected == head;
        Ok(is_sound.then_some(bytes))
    }

    fn put(&self, name: TableName, table: PatternDatabase) {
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
