//! A rayon pool with room for deeply nested specs, and results in an order that timing cannot change.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Barrier, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;
use std::{iter, panic};

use crate::dispatch::STACK_BYTES;
use crate::outcome::{CallError, Diagnostic, bug::note_panic};

/// Work that ends sooner does not pay for the threads that only searches use.
const FIRST_TICK: Duration = Duration::from_millis(2);
const TICK: Duration = Duration::from_millis(100);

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

/// Starts a thread, outside any pool, on which a spec may be parsed.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, Diagnostic> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map_err(no_thread)
}

fn no_thread(error: impl std::error::Error) -> Diagnostic {
    CallError::NoThread { reason: error.to_string(), megabytes: STACK_BYTES >> 20 }.into()
}

/// Does the work in the caller's pool, or else in a new one.
pub fn install<T: Send, F: FnOnce() -> T + Send>(threads: usize, work: F) -> Result<T, Diagnostic> {
    if rayon::current_thread_index().is_some() {
        return Ok(work());
    }
    let (work, mut results) = ([Mutex::new(Some(work))], Vec::new());
    let call = |work: &Mutex<Option<_>>| lock(work).take().map(|work: F| work());
    in_order(&work, threads, call, |result| results.extend(result), || (), || ())?;
    Ok(results.remove(0))
}

/// Works on the items in a new pool, and hands each result to `emit` as soon as all before it are
/// out. A thread that finds no item left calls `retire`. The caller waits, and calls `tick` often.
pub fn in_order<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I) -> T + Sync,
    emit: impl FnMut(T) + Send,
    retire: impl Fn() + Sync,
    mut tick: impl FnMut(),
) -> Result<(), Diagnostic> {
    let mut unstarted = Vec::new();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
        unstarted.push(thread);
        Ok(())
    });
    let pool = builder.build().map_err(no_thread)?;
    let start = |it: rayon::ThreadBuilder| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn(|| it.run()).map(drop)
    };
    let mut starts = unstarted.into_iter().map(start);
    starts.next().transpose().map_err(no_thread)?;
    // If the system has no room for another thread, those that there are do the work.
    let workers = 1 + starts.by_ref().take(items.len().saturating_sub(1)).flatten().count();

    // Items are not rayon's tasks, and no worker starts until each has a thread. Otherwise a thread
    // that waits inside a search could take up another spec, while the first one's clock runs.
    let (all_have_threads, taken) = (Barrier::new(workers), AtomicUsize::new(0));
    let queue = Mutex::new((0, BTreeMap::new(), emit));
    let worker = |_while_working: mpsc::Sender<()>| {
        all_have_threads.wait();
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
    pool.in_place_scope(|scope| {
        let ((working, all_done), worker) = (mpsc::channel(), &worker);
        iter::repeat_n(working, workers).for_each(|working| scope.spawn(move |_| worker(working)));
        let mut wait = FIRST_TICK;
        while all_done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            starts.by_ref().for_each(drop);
            tick();
            wait = TICK;
        }
    });
    Ok(())
}
