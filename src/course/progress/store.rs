//! Keeps progress in storage, safely against kills and other running copies.
//!
//! A save takes a lock, and merges into what is stored. If another copy has the lock, the change
//! goes into a pending entry of its own, which every reader merges and the next save absorbs.

use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use xxhash_rust::xxh3::xxh3_64;

use super::Progress;
use crate::session::storage::{self, LoadError, Lock, Storage};
use crate::text::decode;

const ENTRY: &str = "progress.json";
const PENDING_PREFIX: &str = "progress.pending-";
const LOCK: &str = "progress";
/// Far longer than another copy takes to save.
const MAX_LOCK_WAIT: Duration = Duration::from_millis(500);

/// The stored progress. Trouble with storage never stops a lesson: it becomes one notice.
#[derive(Debug)]
pub struct ProgressStore {
    storage: Arc<dyn Storage>,
    progress: Progress,
    /// Changes that could not be stored, to be tried again with the next one.
    unsaved: Progress,
    /// Whether the last wait for the lock was in vain, so that the next save should not wait.
    is_lock_stuck: bool,
    notice: Option<String>,
    has_warned: bool,
}

impl ProgressStore {
    /// Reads the stored progress, without waiting for any lock.
    pub fn open(storage: Arc<dyn Storage>) -> Self {
        let mut store = Self {
            storage,
            progress: Progress::default(),
            unsaved: Progress::default(),
            is_lock_stuck: false,
            notice: None,
            has_warned: false,
        };
        // Only damage needs the lock, which a read-only folder could not give.
        let loaded = match load(&*store.storage) {
            Ok((progress, _)) => {
                store.progress = progress;
                Ok(())
            }
            Err(LoadError::Unavailable(error)) => Err(error),
            Err(LoadError::Damaged(_)) => (store.lock(Duration::ZERO))
                .and_then(|lock| store.rewrite(lock.ok_or_else(busy)?, |_| {})),
        };
        loaded.unwrap_or_else(|error| store.warn(&error));
        store
    }

    /// What can be read of the progress, leaving any trouble for [`open`](Self::open) to report.
    pub fn peek(storage: &dyn Storage) -> Progress {
        load(storage).unwrap_or_default().0
    }

    /// Everything remembered, saved or not.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Something the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Saves what has just happened. If that fails, it stays in memory and a notice is left.
    pub fn record(&mut self, change: Progress) {
        let saved = self.merge(change.dated_after(&self.progress));
        saved.unwrap_or_else(|error| self.warn(&error));
    }

    /// Merges `other` into the stored progress.
    pub fn merge(&mut self, other: Progress) -> io::Result<()> {
        self.progress.merge(other.clone());
        self.unsaved.merge(other);
        let mut lock = self.lock(Duration::ZERO)?;
        if lock.is_none() {
            let json = self.unsaved.to_json();
            let name = format!("{PENDING_PREFIX}{:016x}.json", xxh3_64(json.as_bytes()));
            storage::write_all(&*self.storage, &name, json.as_bytes())?;
            self.unsaved = Progress::default();
            if !self.is_lock_stuck {
                lock = self.lock(MAX_LOCK_WAIT)?;
            }
        }
        self.is_lock_stuck = lock.is_none();
        let unsaved = self.unsaved.clone();
        // Starting from what is stored keeps another copy's work, and respects its reset.
        lock.map_or(Ok(()), |lock| {
            self.rewrite(lock, |stored| stored.merge(unsaved))
        })
    }

    /// Forgets everything.
    pub fn reset(&mut self) -> io::Result<()> {
        let lock = self.lock(MAX_LOCK_WAIT)?.ok_or_else(busy)?;
        self.rewrite(lock, |stored| *stored = Progress::default())
    }

    fn lock(&self, patience: Duration) -> io::Result<Option<Lock>> {
        self.storage.lock(LOCK, patience)
    }

    fn rewrite(&mut self, _lock: Lock, change: impl FnOnce(&mut Progress)) -> io::Result<()> {
        let storage = &*self.storage;
        let (mut progress, pending) = match load(storage) {
            Ok(loaded) => loaded,
            Err(LoadError::Unavailable(error)) => return Err(error),
            Err(LoadError::Damaged(_)) => {
                self.notice = Some(format!(
                    "Your progress file was damaged. It is set aside as {} in {}, and a new one begun.",
                    storage::set_aside(storage, ENTRY)?,
                    storage.location()
                ));
                (self.progress.clone(), Vec::new())
            }
        };
        change(&mut progress);
        storage::write_all(storage, ENTRY, progress.to_json().as_bytes())?;
        (self.progress, self.unsaved) = (progress, Progress::default());
        pending.iter().try_for_each(|name| storage.remove(name))
    }

    fn warn(&mut self, error: &io::Error) {
        if !mem::replace(&mut self.has_warned, true) {
            self.notice = Some(format!(
                "Progress cannot be saved in {}: {error}. You can carry on; to keep your work, \
                 set BLOOMTUTOR_HOME to another folder.",
                self.storage.location()
            ));
        }
    }
}

fn busy() -> io::Error {
    io::Error::other("another copy of bloomtutor has locked it; close that one and try again")
}

/// All the stored progress, and the names of the pending entries that went into it.
fn load(storage: &dyn Storage) -> Result<(Progress, Vec<String>), LoadError> {
    let mut progress = Progress::default();
    let mut pending = storage.list("")?;
    // These come first, as one that vanishes meanwhile is then in the main entry.
    pending.retain(|name| {
        name.starts_with(PENDING_PREFIX)
            && read(storage, name).map(|part| progress.merge(part)).is_ok()
    });
    progress.merge(read(storage, ENTRY)?);
    Ok((progress, pending))
}

fn read(storage: &dyn Storage, name: &str) -> Result<Progress, LoadError> {
    let Some(bytes) = storage::read_all(storage, name)? else {
        return Ok(Progress::default());
    };
    let json = decode::text(&bytes).map_err(|error| LoadError::Damaged(error.to_string()))?;
    Progress::from_json(&json)
}
