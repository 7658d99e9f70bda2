//! Reads a file again whenever it is saved, without polling.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{fs, thread};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Input;
use crate::course::lesson::Lesson;
use crate::course::progress::Cue;
use crate::host::Native;
use crate::host::storage::{Folder, state_folder};
use crate::session::Host;
use crate::text::human;

/// An editor's save is a burst of events; the file is whole once they pause for this long.
const SETTLE: Duration = Duration::from_millis(50);

/// The files being watched, for as long as this lives.
pub struct Watchers {
    inputs: Sender<Input>,
    watchers: Vec<RecommendedWatcher>,
}

impl Watchers {
    pub fn new(inputs: Sender<Input>) -> Self {
        Self {
            inputs,
            watchers: Vec::new(),
        }
    }

    pub fn watch_lesson(&mut self, path: &Path, lessons: Sender<Result<Lesson, String>>) {
        self.follow(path, move |path| {
            let _ =
                lessons.send(crate::host::lessons::read(path).map_err(|error| error.to_string()));
        });
    }

    pub fn watch_cue(&mut self, cues: Sender<Cue>) {
        // Only a folder that exists can be watched; if it cannot be made, the watch says so.
        let _ = fs::create_dir_all(state_folder());
        let changes = self.follow(&Folder::new(state_folder()).path(Cue::ENTRY), move |_| {
            let _ = Cue::read(&*Native.storage()).map(|cue| cues.send(cue));
        });
        // The presentation may have begun already.
        let _ = changes.send(());
    }

    /// Calls `read` on another thread after each save of `path`, which need not exist yet, and
    /// after each message to the sender that it returns.
    fn follow(&mut self, path: &Path, read: impl Fn(&Path) + Send + 'static) -> Sender<()> {
        let (sender, changes) = mpsc::channel();
        match watch(path, sender.clone()) {
            Ok(watcher) => self.watchers.push(watcher),
            Err(error) => {
                let notice = format!("Changes to {} cannot be followed: {error}", path.display());
                let _ = self
                    .inputs
                    .send(Input::Notice(human::printable(&notice).into_owned()));
            }
        }
        let (path, inputs) = (path.to_owned(), self.inputs.clone());
        thread::spawn(move || {
            while changes.recv().is_ok() {
                while changes.recv_timeout(SETTLE).is_ok() {}
                read(&path);
                let _ = inputs.send(Input::Wake);
            }
        });
        sender
    }
}

fn watch(path: &Path, changes: Sender<()>) -> notify::Result<RecommendedWatcher> {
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
