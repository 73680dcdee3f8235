//! Ctrl-C, and the exit codes of a run that was cut short.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// What a shell reports for a program that SIGINT or SIGPIPE ended.
pub const INTERRUPTED: u8 = 130;
pub const BROKEN_PIPE: u8 = 141;

static PRESSED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on the first Ctrl-C stops all budgets, and only the second ends the process. If that
/// cannot be arranged, the first still ends it.
pub fn catch_interrupt() {
    PRESSED.get_or_init(|| {
        let pressed = Arc::default();
        let _ =
            flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&pressed))
                .and_then(|_| flag::register(SIGINT, Arc::clone(&pressed)));
        pressed
    });
}

pub fn interrupted() -> bool {
    PRESSED.get().is_some_and(|pressed| pressed.load(Relaxed))
}
