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
    /// `progress` hears what fraction is done.
    pub fn fetch(
        &self,
        names: &[TableName],
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<bool, Undecided> {
        let mut known = lock(&self.placements);
        let mut missing = Vec::new();
        for &name in names.iter().filter(|&&name| self.get(name).is_none()) {
            let shared = known.entry((name.grid(), name.tiles())).or_default();
            let placements = match shared.upgrade() {
                Some(placements) => placements,
                None => Arc::new(Placements::new(name.grid(), name.tiles(), budget)?),
            };
            *shared = Arc::downgrade(&placements);
            let memory = budget.reserve(format::length(&placements))?;
            match self.load(name, format::length(&placements), budget)? {
                Some(bytes) => self.put(name, placements, bytes, memory),
                None => missing.push((name, placements, memory)),
            }
        }
        // The largest is taken first, so that the threads end together.
        missing.sort_by_key(|(name, ..)| name.tiles());
        let total: usize = missing
            .iter()
            .map(|(_, placements, _)| placements.count() * placements.orders.count)
            .sum();
        let done = AtomicU64::new(0);
        let advance =
            |states| progress((done.fetch_add(states, Relaxed) + states) as f64 / total as f64);
        let threads = budget.threads().min(missing.len());
        parallel::try_for_each(
            missing.into_iter().rev(),
            threads,
            |(): &mut (), (name, placements, memory)| {
                let bytes = build(name.pattern, &placements, budget, &advance)?;
                if let Some(store) = &self.store {
                    store.save(name, &bytes);
                }
                self.put(name, placements, bytes, memory);
                Ok(())
            },
        )?;
        Ok(total > 0)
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

    fn put(
        &self,
        name: TableName,
        placements: Arc<Placements>,
        bytes: Vec<u8>,
        memory: Reservation,
    ) {
        let table = PatternDatabase { pattern: name.pattern, placements, bytes, _memory: memory };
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
