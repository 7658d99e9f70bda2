//! Reads a file again whenever it is saved, without polling.

use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use notify::RecommendedWatcher;

use super::Input;
use crate::app::Cue;
use crate::course::lesson::Lesson;
use crate::host::storage::{Folder, state_folder};
use crate::host::watch::{next_save, watch};
use crate::host::{Native, lessons};
use crate::session::Host;
use crate::text::human;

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

    pub fn watch_lesson(&mut self, path: &Path, readings: Sender<Result<Lesson, String>>) {
        self.follow(path, move |path| {
            let _ = readings.send(lessons::read(path).map_err(|error| error.to_string()));
        });
    }

    pub fn watch_cue(&mut self, cues: Sender<(Cue, Option<Lesson>)>) {
        // Only a folder that exists can be watched; if it cannot be made, the watch says so.
        let _ = fs::create_dir_all(state_folder());
        let changes = self.follow(&Folder::new(state_folder()).path(Cue::ENTRY), move |_| {
            if let Some(cue) = Cue::read(&*Native.storage()) {
                let lesson = cue.file.as_ref().and_then(|file| lessons::read(file).ok());
                let _ = cues.send((cue, lesson));
            }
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
            while next_save(&changes) {
                read(&path);
                let _ = inputs.send(Input::Wake);
            }
        });
        sender
    }
}
