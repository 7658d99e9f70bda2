//! Noticing that a file has been saved, without polling.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor's save is a burst of events; the file is whole once they pause for this long.
const SETTLE: Duration = Duration::from_millis(50);

/// Sends to `changes` whenever `path` changes, for as long as the result lives.
pub fn watch(path: &Path, changes: Sender<()>) -> notify::Result<RecommendedWatcher> {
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

/// Waits until the file has changed and is whole. False once the watch has ended.
pub fn next_save(changes: &Receiver<()>) -> bool {
    let changed = changes.recv().is_ok();
    while changes.recv_timeout(SETTLE).is_ok() {}
    changed
}
