//! The folder where search tables are kept between runs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use rustc_hash::FxHashSet;

use super::pool::lock;
use crate::kinds::sliding::{TableName, TableStore, Tables};

/// What the tables that are built unasked may take up, for each size of board.
const DEFAULT_BYTES: u64 = 64_000_000;
/// A table is written under such a name, and renamed once it is whole.
const UNFINISHED: &str = ".unfinished-puztable-";
/// No write takes this long, so its writer has gone.
const ABANDONED: Duration = Duration::from_hours(1);

#[derive(Default)]
pub struct Cache {
    pub folder: PathBuf,
    /// The tables that this run has read or written, which it never evicts.
    in_use: Mutex<FxHashSet<TableName>>,
    failure: Mutex<Option<io::Error>>,
}

pub struct Cached {
    pub name: TableName,
    pub path: PathBuf,
    pub bytes: u64,
    written: SystemTime,
}

/// The tables for one run, kept in the cache if there is one.
pub fn for_a_run() -> Arc<Tables> {
    let stored = Cache::find().map(|cache| Tables::with_store(Arc::new(cache)));
    Arc::new(stored.unwrap_or_default())
}

impl Cache {
    /// The folder need not exist yet.
    pub fn find() -> Option<Self> {
        let chosen = std::env::var_os("PUZ_CACHE_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(choose_native_strategy().ok()?.cache_dir().join("puz"));
        Some(Self { folder: chosen.map(PathBuf::from).or_else(usual)?, ..Self::default() })
    }

    /// The tables of every version, by name. Other files in the folder are not ours.
    pub fn list(&self) -> Vec<Cached> {
        let table = |(name, path, metadata): (String, PathBuf, fs::Metadata)| {
            let written = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            Some(Cached { name: TableName::parse(&name)?, path, bytes: metadata.len(), written })
        };
        let mut tables: Vec<Cached> = self.files().filter_map(table).collect();
        tables.sort_by(|a, b| a.path.cmp(&b.path));
        tables
    }

    /// Removes what interrupted writes have left, if it is at least this old.
    pub fn sweep(&self, age: Duration) {
        for (name, path, metadata) in self.files() {
            let since = metadata.modified().ok().and_then(|written| written.elapsed().ok());
            if name.starts_with(UNFINISHED) && since.unwrap_or_default() >= age {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Why a table could not be saved, if one could not.
    pub fn take_failure(&self) -> Option<io::Error> {
        lock(&self.failure).take()
    }

    /// A file to write a table in. It vanishes unless it is given its name.
    pub fn begin(&self) -> io::Result<tempfile::NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(UNFINISHED).make_in(&self.folder, create)
    }

    fn files(&self) -> impl Iterator<Item = (String, PathBuf, fs::Metadata)> + use<> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|entry| {
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some((entry.file_name().into_string().ok()?, entry.path(), metadata))
        })
    }

    fn path(&self, name: TableName) -> PathBuf {
        self.folder.join(name.to_string())
    }

    /// Evicts the oldest default tables of a size until one more fits, if it can be made to.
    fn make_room(&self, name: TableName, bytes: u64, in_use: &FxHashSet<TableName>) -> bool {
        let mut rivals = self.list();
        rivals.retain(|it| it.name != name && it.name.grid() == name.grid() && !it.name.large);
        let kept = rivals.extract_if(.., |it| in_use.contains(&it.name));
        let needed = bytes + kept.map(|it| it.bytes).sum::<u64>();
        let Some(mut room) = DEFAULT_BYTES.checked_sub(needed) else { return false };
        rivals.sort_by_key(|rival| std::cmp::Reverse(rival.written));
        rivals.into_iter().all(|rival| {
            let left = room.checked_sub(rival.bytes);
            room = left.unwrap_or(room);
            left.is_some() || fs::remove_file(rival.path).is_ok()
        })
    }
}

impl TableStore for Cache {
    fn length(&self, name: TableName) -> Option<u64> {
        // Only a regular file: opening a pipe would wait for ever.
        fs::metadata(self.path(name)).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    fn read(&self, name: TableName, offset: u64, into: &mut [u8]) -> bool {
        lock(&self.in_use).insert(name);
        let Ok(mut file) = File::open(self.path(name)) else { return false };
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(into)).is_ok()
    }

    fn save(&self, name: TableName, bytes: &[u8]) {
        let mut in_use = lock(&self.in_use);
        self.sweep(ABANDONED);
        if name.large || self.make_room(name, bytes.len() as u64, &in_use) {
            in_use.insert(name);
            // Readers see the old file or the new one, whole, so two runs at once need no lock.
            let file = self.begin().and_then(|mut file| file.write_all(bytes).map(|()| file));
            if let Err(error) = file.and_then(|file| Ok(file.persist(self.path(name))?)) {
                *lock(&self.failure) = Some(error);
            }
        }
    }
}

#[cfg(test)]
mod tests;
