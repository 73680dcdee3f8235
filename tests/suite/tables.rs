//! The cache of search tables, and `puz tables`.

use std::path::PathBuf;

use crate::common::{Folder, Said};

/// The furthest board of two rows of five: hard enough to want tables, which are tiny at this size.
const HARD: &str = "sliding { start \"0 5 3 2 1/9 4 8 7 6\"; expect distance == 55 }";

fn puz(folder: &Folder, arguments: &[&str]) -> Said {
    Said::by(folder.command(arguments).env("PUZ_CACHE_DIR", folder.path("cache")))
}

fn cached(folder: &Folder) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = std::fs::read_dir(folder.path("cache")).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

#[test]
fn an_easy_board_needs_no_tables() {
    let folder = Folder::with([(
        "a.puz",
        "sliding { start list(1..13) + [0, 14, 15]; expect distance == 2 }",
    )]);
    puz(&folder, &["check"]).exits(0);
    assert!(!folder.path("cache").exists());
}

#[test]
fn damaged_tables_are_listed_as_such_and_rebuilt() {
    let folder = Folder::with([("a.puz", HARD)]);
    puz(&folder, &["check"]).exits(0);
    let sound = cached(&folder);
    assert!(!sound.is_empty());
    for (path, bytes) in &sound {
        std::fs::write(path, [&bytes[..32], &vec![0xff; bytes.len() - 32]].concat()).unwrap();
    }
    puz(&folder, &["tables", "list"]).exits(0).says("damaged").never_says("sound");
    puz(&folder, &["check"]).exits(0);
    let rebuilt = cached(&folder);
    assert!(sound.iter().all(|table| rebuilt.contains(table)));
}

#[test]
fn two_runs_at_once_leave_sound_tables() {
    let folder = Folder::with([("a.puz", HARD)]);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| drop(puz(&folder, &["check"]).exits(0).text()));
        }
    });
    puz(&folder, &["tables", "list"]).says("sound").never_says("damaged");
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let folder = Folder::with([("a.puz", HARD), ("cache", "a file, where a folder should be")]);
    puz(&folder, &["check"]).exits(0).never_says("cache");
    puz(&folder, &["tables", "build", "2x4"]).exits(2).says("PUZ_CACHE_DIR");
}

#[test]
fn clear_removes_tables_and_nothing_else() {
    let folder = Folder::with([("cache/notes.txt", "mine")]);
    puz(&folder, &["tables", "build", "2x4", "2x3"]).exits(0).says("2x4: 1 table");
    puz(&folder, &["tables", "clear", "4x2"]).exits(0).says("Removed 1 table");
    puz(&folder, &["tables", "list"]).says("3x2").never_says("4x2");
    puz(&folder, &["tables", "clear"]).exits(0);
    assert_eq!(cached(&folder), [(folder.path("cache/notes.txt"), b"mine".to_vec())]);
}

#[test]
fn a_size_without_tables_is_refused() {
    for size in ["6x6", "1x9", "0x4", "four"] {
        puz(&Folder::new(), &["tables", "build", size]).exits(2);
    }
}
