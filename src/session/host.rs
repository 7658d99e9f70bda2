//! What the core asks of the machine that it runs on.

use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::storage::{MemoryStorage, Storage};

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

    /// Where progress and the playground are kept.
    fn storage(&self) -> Arc<dyn Storage> {
        Arc::new(MemoryStorage::default())
    }

    /// Opens the file that the user calls `path`.
    fn open(&self, _path: &str) -> io::Result<Input> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Gives the user a file of what `contents` writes, whole or not at all. Unless `replace` is
    /// set, an existing file is an [`io::ErrorKind::AlreadyExists`].
    fn write(
        &self,
        _path: &str,
        _replace: bool,
        _contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The names in `folder` that begin with `prefix`. Those of folders end in `/`.
    fn list(&self, _folder: &str, _prefix: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A user's file, open for reading.
pub struct Input {
    /// Its bytes. Rather than wait long for more, it fails with [`io::ErrorKind::WouldBlock`],
    /// so that the work can be cancelled before it is read again.
    pub reader: Box<dyn Read + Send>,
    /// How many there are; `None` for a pipe.
    pub length: Option<u64>,
}

/// A host with one thread, no clock and no files.
#[derive(Debug)]
pub struct Isolated;

impl Host for Isolated {}

/// As [`Isolated`], except that what it stores is still there for the next job.
impl Host for MemoryStorage {
    fn storage(&self) -> Arc<dyn Storage> {
        Arc::new(self.clone())
    }
}
