//! Threads with room for deeply nested specs, and results in an order that timing cannot change.

use std::collections::BTreeMap;
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::outcome::Diagnostic;
use crate::outcome::bug::{catch_bugs, note_panic};
use crate::outcome::codes::checks;

/// Only the pages that are touched take memory.
const STACK_BYTES: usize = 256 << 20;

/// A panic is reported as a diagnostic where it is caught. `RUST_BACKTRACE` also prints it.
pub fn quieten_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        note_panic(&panic.to_string());
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|setting| setting != "0") {
            print(panic);
        }
    }));
}

/// Locks a mutex whose contents a panic cannot leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread on which a spec may be parsed and run.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, Diagnostic> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map_err(|error| {
        Diagnostic::error(&checks::OUT_OF_MEMORY, format!("cannot start a thread: {error}"))
            .help(format!("puz needs {} MB of address space for each job", STACK_BYTES >> 20))
    })
}

pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    thread::scope(|scope| {
        spawn(scope, || catch_bugs(work))?.join().unwrap_or_else(|bug| panic::resume_unwind(bug))
    })
}

/// Works on the items with up to `workers` threads, the caller's among them, and hands each result
/// to `emit` as soon as all before it are out. A thread that finds no item left calls `retire`.
pub fn in_order<I: Sync, T: Send>(
    items: &[I],
    workers: usize,
    work: impl Fn(&I) -> T + Sync,
    emit: impl FnMut(T) + Send,
    retire: impl Fn() + Sync,
) {
    let taken = AtomicUsize::new(0);
    let queue = Mutex::new((0, BTreeMap::new(), emit));
    let worker = || {
        loop {
            let index = taken.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return retire() };
            let result = work(item);
            let (next, waiting, emit) = &mut *lock(&queue);
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(next) {
                emit(result);
                *next += 1;
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no room for another thread, those that there are do the work.
        let _ = (1..workers).try_for_each(|_| spawn(scope, worker).map(drop));
        worker();
    });
}
