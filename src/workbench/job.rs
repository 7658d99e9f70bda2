//! Progress and cancellation, shared between long work and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Error;

/// A handle on one piece of long work. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Job(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Job {
    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The share of the work that is done, from 0 to 1; `None` while its size is unknown.
    pub fn progress(&self) -> Option<f64> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.0.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// Begins a stretch of `total` units of work, none of them done. Zero means unknown.
    pub fn start(&self, total: u64) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// Records `units` more as done.
    pub fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }

    /// Records `units` more as done, and fails if the work should stop.
    pub(super) fn step(&self, units: u64) -> Result<(), Error> {
        self.advance(units);
        if self.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}
