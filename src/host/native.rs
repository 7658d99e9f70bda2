//! The [`Host`] for a real machine.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::files::{self, expand_home};
use super::storage::{Folder, state_folder};
use crate::session::{Host, Input, Job, Storage};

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

    fn storage(&self) -> Arc<dyn Storage> {
        Arc::new(Folder::new(state_folder()))
    }

    fn uptime(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn open(&self, path: &str) -> io::Result<Input> {
        files::open(&expand_home(path))
    }

    fn write(
        &self,
        path: &str,
        replace: bool,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        files::write_atomically(&expand_home(path), replace, contents)
    }

    fn list(&self, folder: &str, prefix: &str) -> Vec<String> {
        files::list(&expand_home(folder), prefix)
    }
}
