//! Ending a graded program before the grader dies of a signal. The program has its own process
//! group, which the terminal's Ctrl-C does not reach.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Holds a fatal signal back until it is dropped, by when the program has been ended.
#[derive(Default)]
pub struct SignalGuard {
    /// Set by the signal.
    pub interrupted: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

impl SignalGuard {
    pub fn new() -> io::Result<Self> {
        let guard = Self::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            use signal_hook::flag;
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                flag::register_usize(signal, Arc::clone(&guard.received), signal as usize)?;
                flag::register(signal, Arc::clone(&guard.interrupted))?;
            }
        }
        Ok(guard)
    }

    pub fn was_signalled(&self) -> bool {
        self.received.load(Ordering::SeqCst) != 0
    }
}

#[cfg(unix)]
impl Drop for SignalGuard {
    fn drop(&mut self) {
        if let signal @ 1.. = self.received.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
