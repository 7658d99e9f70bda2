//! The [`Host`] for a real machine.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::session::{Host, Job};

/// This machine's cores, clock and files.
#[derive(Debug)]
pub struct Native;

impl Native {
    /// A new job on this machine.
    pub fn job() -> Job {
        Job::default().on(Arc::new(Self))
    }
}

impl Host for Native {
    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        rayon::broadcast(|_| work());
    }

    fn uptime(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
