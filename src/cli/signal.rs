//! Ctrl-C and other signals, and the exit codes of a run that was cut short.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

/// What a shell reports for a program that SIGPIPE ended.
pub const BROKEN_PIPE: u8 = 141;

/// What a shell would report for the signal that came, or 0.
static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on the first Ctrl-C stops all budgets, and only the second ends the process.
pub fn catch_interrupt() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| catch(consts::SIGINT));
}

/// Also lets a file that is being written be finished or put back before the process ends.
pub fn catch_termination() {
    catch_interrupt();
    catch(consts::SIGTERM);
    // Past `ulimit -f`, a write then fails as on a full disk.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::<AtomicBool>::default());
}

/// If this cannot be arranged, the signal still ends the process.
fn catch(signal: i32) {
    let (came, code) = (Arc::<AtomicBool>::default(), 128 + signal);
    let _ = flag::register_conditional_shutdown(signal, code, Arc::clone(&came))
        .and_then(|_| flag::register(signal, came))
        .and_then(|_| flag::register_usize(signal, Arc::clone(&EXIT_CODE), code as usize));
}

/// The exit code, if a signal has asked the command to stop.
pub fn received() -> Option<u8> {
    Some(EXIT_CODE.load(Relaxed) as u8).filter(|&code| code > 0)
}
