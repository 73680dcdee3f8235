//! A table store in memory, and the check that damage to it is always repaired.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::cache::lock;
use super::{TableName, TableStore, Tables, Tier, names};
use crate::engines::sliding::Grid;
use crate::model::Budget;

type Files = FxHashMap<TableName, Vec<u8>>;

pub const GRID: Grid = Grid { rows: 2, cols: 5 };

#[derive(Default)]
struct Memory {
    files: Mutex<Files>,
    saves: Mutex<usize>,
}

impl TableStore for Memory {
    fn length(&self, name: TableName) -> Option<u64> {
        lock(&self.files).get(&name).map(|bytes| bytes.len() as u64)
    }

    fn read(&self, name: TableName, offset: u64, into: &mut [u8]) -> bool {
        into.copy_from_slice(&lock(&self.files)[&name][offset as usize..][..into.len()]);
        true
    }

    fn save(&self, name: TableName, bytes: &[u8]) {
        lock(&self.files).insert(name, bytes.to_vec());
        *lock(&self.saves) += 1;
    }
}

/// The files after a run that found these in its store, and how many it saved.
pub fn after_a_run(files: Files) -> (Files, usize) {
    let store = Arc::new(Memory { files: Mutex::new(files), saves: Mutex::default() });
    let tables = Tables::with_store(store.clone());
    assert_eq!(tables.prepare(GRID, 0, Tier::Small, &Budget::unlimited(1), &|_| ()), Ok(()));
    (lock(&store.files).clone(), *lock(&store.saves))
}

/// Reads the input as a file's name, and as edits of three bytes each to a stored table.
///
/// # Panics
/// If the damaged table is trusted, or a sound one is built again.
pub fn damaged_table(input: &[u8]) {
    static SOUND: LazyLock<Files> = LazyLock::new(|| after_a_run(Files::default()).0);
    if let Some(name) = TableName::parse(&String::from_utf8_lossy(input)) {
        assert!(!name.vouches_for(&[0; 64]));
    }
    let name = names(GRID, 0, Tier::Small)[0];
    let mut bytes = SOUND[&name].clone();
    for edit in input.chunks_exact(3) {
        let place = usize::from(u16::from_le_bytes([edit[0], edit[1]]));
        match bytes.get_mut(place) {
            Some(byte) if edit[2] != u8::MAX => *byte ^= edit[2],
            _ => bytes.resize(place, 0),
        }
    }
    let is_damaged = bytes != SOUND[&name];
    assert_eq!(name.vouches_for(&bytes), !is_damaged);
    let mut files = SOUND.clone();
    files.insert(name, bytes);
    assert!(after_a_run(files) == (SOUND.clone(), usize::from(is_damaged)));
}
