//! The files that a run depends on: `--watch` follows them, and no output may replace one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::files;
use super::pool::lock;

/// A file's time of change and its length; `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// Each file as it was just before it was first read.
#[derive(Default)]
pub struct Inputs(Mutex<BTreeMap<PathBuf, Stamp>>);

impl Inputs {
    pub fn note(&self, path: &Path) {
        lock(&self.0).entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    /// Notes what a spec loads by a written name, even where the run did not get that far.
    pub fn note_loads(&self, spec: &Path, text: &str) {
        let arguments = text.split("load").skip(1).filter_map(|it| it.trim().strip_prefix('('));
        let quotes = ['"', '\'', '“', '”'];
        let names = arguments.filter_map(|it| it.trim().strip_prefix(quotes)?.split(quotes).next());
        for name in names {
            self.note(&files::folder_of(spec).join(name));
        }
    }

    pub fn count(&self) -> usize {
        lock(&self.0).len()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).keys().cloned().collect()
    }

    pub fn have_changed(&self) -> bool {
        lock(&self.0).iter().any(|(path, then)| stamp(path) != *then)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
