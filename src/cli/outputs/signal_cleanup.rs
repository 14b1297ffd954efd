//! Removes the temporary files when a signal terminates the process.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

static TEMPORARY_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Locks the list of paths to remove on termination. The handler takes the same lock, so a file
/// operation and the matching update of the list are atomic while the guard is held.
pub fn lock_temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    static HANDLER_INSTALLATION: Once = Once::new();
    HANDLER_INSTALLATION.call_once(install_signal_handler);
    TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without a handler, a temporary file remains until the next write to the same destination.
#[cfg(not(unix))]
fn install_signal_handler() {}

#[cfg(unix)]
fn install_signal_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    // A handler would override `nohup`, so SIGHUP is assumed to be ignored if that is unknown.
    let get_bit = |signal: i32| 1_u64 << (signal - 1);
    let ignored_mask = read_ignored_signal_mask().unwrap_or(get_bit(SIGHUP));
    let handled_signals =
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| ignored_mask & get_bit(signal) == 0);
    let Ok(mut signals) = Signals::new(handled_signals) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let paths = lock_temporary_paths();
            for path in paths.iter() {
                let _ = std::fs::remove_file(path);
            }
            // The parent process must see the signal as the cause of the exit.
            let _ = emulate_default_handler(signal);
        }
    });
}

/// Returns the signals that this process ignores, as a bit mask. Only Linux publishes it.
#[cfg(unix)]
fn read_ignored_signal_mask() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
