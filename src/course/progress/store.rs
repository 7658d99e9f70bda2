//! Keeps progress in the state folder, safely against kills and other running copies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io, mem};

use etcetera::BaseStrategy;

use super::{FormatError, MAX_FILE_BYTES, Progress};
use crate::session::files::{self, FileProblem};
use crate::text::human;

const FILE: &str = "progress.json";

/// Where bloomtutor keeps its state: `BLOOMTUTOR_HOME`, or the platform's folder for it.
pub fn state_folder() -> PathBuf {
    let chosen = env::var_os("BLOOMTUTOR_HOME").filter(|folder| !folder.is_empty());
    match (chosen, etcetera::choose_base_strategy()) {
        (Some(folder), _) => folder.into(),
        (None, Ok(base)) => base
            .state_dir()
            .unwrap_or_else(|| base.data_dir())
            .join("bloomtutor"),
        (None, Err(_)) => ".bloomtutor".into(),
    }
}

/// The stored progress. Trouble with the disk never stops a lesson: it becomes one notice.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    progress: Progress,
    /// Changes that have not reached the disk, to be tried again with the next one.
    unsaved: Progress,
    notice: Option<String>,
    has_warned: bool,
}

impl Store {
    /// Reads the progress kept in `folder`, which need not exist yet.
    pub fn open(folder: &Path) -> Self {
        files::sweep_drafts(folder);
        let mut store = Self {
            folder: folder.to_owned(),
            progress: Progress::default(),
            unsaved: Progress::default(),
            notice: None,
            has_warned: false,
        };
        // Only a damaged file needs the lock, and a read-only folder could not give it.
        let stored = match read(&store.file()) {
            Ok(Some(stored)) => Ok(stored),
            _ => store.lock().and_then(|_lock| store.read_or_set_aside()),
        };
        match stored {
            Ok(stored) => store.progress = stored,
            Err(error) => store.warn(&error),
        }
        store
    }

    /// What can be read of the progress in `folder`, leaving any trouble for [`open`](Self::open).
    pub fn peek(folder: &Path) -> Progress {
        read(&folder.join(FILE)).ok().flatten().unwrap_or_default()
    }

    /// The state folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Everything remembered, saved or not.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Something the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Remembers a change. If it cannot be saved, it is kept in memory and a notice is left.
    pub fn record(&mut self, mut change: Progress) {
        // What happens now is the latest, even if the clock has been put back.
        let latest = self
            .progress
            .lessons
            .values()
            .map(|record| record.at)
            .max()
            .unwrap_or(0);
        for record in change.lessons.values_mut() {
            record.at = record.at.max(latest.saturating_add(1));
        }
        if let Err(error) = self.try_record(change) {
            self.warn(&error);
        }
    }

    /// Remembers a change, for callers whose whole purpose is to save it.
    pub fn try_record(&mut self, change: Progress) -> io::Result<()> {
        self.progress.merge(change.clone());
        self.unsaved.merge(change);
        let _lock = self.lock()?;
        // Starting from the disk keeps what another copy has saved, and respects its reset.
        let mut merged = self.read_or_set_aside()?;
        merged.merge(self.unsaved.clone());
        self.replace(merged)
    }

    /// Forgets everything.
    pub fn reset(&mut self) -> io::Result<()> {
        let _lock = self.lock()?;
        self.read_or_set_aside()?;
        self.replace(Progress::default())
    }

    fn file(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("progress.lock"))?;
        lock.lock()?;
        Ok(lock)
    }

    fn replace(&mut self, progress: Progress) -> io::Result<()> {
        let json = progress.to_json();
        files::write_atomically(&self.file(), true, |out| out.write_all(json.as_bytes()))?;
        self.progress = progress;
        self.unsaved = Progress::default();
        Ok(())
    }

    fn read_or_set_aside(&mut self) -> io::Result<Progress> {
        if let Some(stored) = read(&self.file())? {
            return Ok(stored);
        }
        let aside = (1..)
            .map(|number| format!("progress.damaged-{number}.json"))
            .find(|name| !self.folder.join(name).exists())
            .expect("the names never run out");
        fs::rename(self.file(), self.folder.join(&aside))?;
        self.notice = Some(format!(
            "Your progress file was damaged. It is set aside as {aside} in {}, and a new one begun.",
            human::path(&self.folder)
        ));
        Ok(self.progress.clone())
    }

    fn warn(&mut self, error: &io::Error) {
        if !mem::replace(&mut self.has_warned, true) {
            self.notice = Some(format!(
                "Progress cannot be saved in {}: {error}. You can carry on; to keep your work, \
                 set BLOOMTUTOR_HOME to another folder.",
                human::path(&self.folder)
            ));
        }
    }
}

/// `None` means damaged. A newer release's file is an error, so that it is never overwritten.
fn read(file: &Path) -> io::Result<Option<Progress>> {
    match files::read_text(file, MAX_FILE_BYTES).map_err(|error| error.problem) {
        Ok(json) => match Progress::from_json(&json) {
            Ok(progress) => Ok(Some(progress)),
            Err(FormatError::Damaged(_)) => Ok(None),
            Err(newer) => Err(io::Error::other(newer)),
        },
        Err(FileProblem::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
            Ok(Some(Progress::default()))
        }
        Err(FileProblem::Io(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
