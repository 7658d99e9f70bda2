//! What the core asks of the machine that it runs on.

use std::fmt::Debug;
use std::time::Duration;

/// The one way from the core to threads, the clock and files. Work reaches it through its
/// [`Job`](super::Job). The defaults describe a host that has none of them.
pub trait Host: Debug + Send + Sync {
    /// How many threads [`on_each_thread`](Self::on_each_thread) uses.
    fn threads(&self) -> usize {
        1
    }

    /// Calls `work` once on each thread, and waits for them all.
    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        work();
    }

    /// Whether long work should hand its thread back at its next [pause](super::Job::pause).
    /// A host that draws and works on one thread says so once a frame is due.
    fn is_slice_over(&self) -> bool {
        false
    }

    /// The time since some fixed moment, for timing the engine.
    fn uptime(&self) -> Duration {
        Duration::ZERO
    }
}

/// A host with one thread, no clock and no files.
#[derive(Debug)]
pub struct Isolated;

impl Host for Isolated {}
