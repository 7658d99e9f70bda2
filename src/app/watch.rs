//! Reads a file again whenever it is saved, without polling.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Effect;
use super::task::Task;
use crate::text::human;

/// An editor's save is a burst of events; the file is whole once they pause for this long.
const SETTLE: Duration = Duration::from_millis(50);

/// Watches a file for as long as it lives.
pub struct Watch<T> {
    _watcher: RecommendedWatcher,
    readings: Task<T>,
}

impl<T: Send + 'static> Watch<T> {
    /// Starts watching `path`, which need not exist yet. The effect starts it, or says why not.
    pub fn start(path: &Path, read: fn(&Path) -> T) -> (Option<Self>, Effect) {
        let (sender, changes) = mpsc::channel();
        match watch(path, sender) {
            Ok(watcher) => {
                let path = path.to_owned();
                let (readings, start) = Task::new(async move |_, send| {
                    while changes.recv().is_ok() {
                        while changes.recv_timeout(SETTLE).is_ok() {}
                        send(read(&path));
                    }
                });
                (
                    Some(Self {
                        _watcher: watcher,
                        readings,
                    }),
                    start,
                )
            }
            Err(error) => {
                let notice = format!("Changes to {} cannot be followed: {error}", path.display());
                (None, Effect::Notice(human::printable(&notice).into_owned()))
            }
        }
    }

    /// What was read after the latest save, if there has been one since the last call.
    pub fn latest(&mut self) -> Option<T> {
        self.readings.drain().pop()
    }
}

fn watch(path: &Path, changes: mpsc::Sender<()>) -> notify::Result<RecommendedWatcher> {
    let file: PathBuf = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Many editors save by replacing the file, which only a watch on its folder survives.
    let folder = file.parent().unwrap_or(&file).to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_ours = |changed: &PathBuf| changed.file_name() == file.file_name();
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            let _ = changes.send(());
        }
    })?;
    watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    Ok(watcher)
}
