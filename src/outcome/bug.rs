//! Turns a panic into a diagnostic that says the fault is ours.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{CheckError, Diagnostic};

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// For a panic hook, which alone knows where in the source a panic arose.
pub fn note_panic(description: &str) {
    LAST_PANIC.set(Some(description.replace('\n', " ")));
}

pub fn catch_bugs<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let mut bug = Diagnostic::from(CheckError::Bug);
        bug.notes.extend(LAST_PANIC.take().or_else(|| panic.downcast_ref::<String>().cloned()));
        bug
    })
}
