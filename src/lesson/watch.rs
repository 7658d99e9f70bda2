//! Notices when a lesson's author saves it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Lesson;
use crate::workbench::files::FileError;

/// An editor's save is a burst of events; the file is whole once they pause for this long.
const SETTLE: Duration = Duration::from_millis(60);

/// Watches a file for as long as it lives.
#[derive(Debug)]
pub struct Watch {
    _watcher: RecommendedWatcher,
}

/// Waits for each save, and yields the lesson as saved. It ends when its [`Watch`] is dropped.
#[derive(Debug)]
pub struct Saves {
    path: PathBuf,
    changes: Receiver<()>,
}

impl Watch {
    /// Starts watching the file at `path`.
    pub fn new(path: &Path) -> notify::Result<(Self, Saves)> {
        let file = path.canonicalize()?;
        // Many editors save by replacing the file, which only a watch on its folder survives.
        let folder = file.parent().unwrap_or(&file).to_owned();
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file)) {
                let _ = sender.send(());
            }
        })?;
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
        Ok((
            Self { _watcher: watcher },
            Saves {
                path: path.to_owned(),
                changes,
            },
        ))
    }
}

impl Iterator for Saves {
    type Item = Result<Lesson, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.changes.recv().ok()?;
        while self.changes.recv_timeout(SETTLE).is_ok() {}
        Some(Lesson::read(&self.path))
    }
}
