//! Saves on a thread of its own, so that a slow disk or a held lock never stops the screen.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{mem, path, thread};

use super::Input;
use crate::app::Cue;
use crate::course::progress::{Progress, ProgressStore};
use crate::host::Native;
use crate::session::Host;
use crate::text::human;

/// How long quitting waits for the last save.
const MAX_WAIT: Duration = Duration::from_secs(3);

enum Save {
    Progress(Progress),
    Cue(Cue),
    Stop,
}

/// Dropping it waits for what has yet to be saved.
pub struct Saver {
    saves: Sender<Save>,
    /// What went wrong with the last save, if the screen was no longer there to show it.
    stopped: Receiver<Option<String>>,
}

impl Saver {
    pub fn start(store: ProgressStore, inputs: Sender<Input>) -> Self {
        let (saves, queue) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        thread::spawn(move || stop.send(save_until_stopped(store, &queue, &inputs)));
        Self { saves, stopped }
    }

    pub fn save_progress(&self, change: Progress) {
        let _ = self.saves.send(Save::Progress(change));
    }

    pub fn save_cue(&self, cue: Cue) {
        let _ = self.saves.send(Save::Cue(cue));
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        let _ = self.saves.send(Save::Stop);
        let trouble = match self.stopped.recv_timeout(MAX_WAIT) {
            Err(RecvTimeoutError::Timeout) => Some(
                "Your latest progress may not be saved: the state folder is not answering."
                    .to_owned(),
            ),
            result => result.ok().flatten(),
        };
        if let Some(trouble) = trouble {
            // Not `eprintln!`, which panics once the terminal is gone.
            let _ = writeln!(io::stderr(), "{trouble}");
        }
    }
}

/// Returns any notice from the last save.
fn save_until_stopped(
    mut store: ProgressStore,
    queue: &Receiver<Save>,
    inputs: &Sender<Input>,
) -> Option<String> {
    let (mut last_cue, mut has_cue_failed) = (None, false);
    loop {
        let mut notice = None;
        // Whatever piled up during one save becomes one more.
        let (mut change, mut cue, mut is_last) = (None::<Progress>, None, false);
        for save in [queue.recv().ok()?].into_iter().chain(queue.try_iter()) {
            match save {
                Save::Progress(more) => change.get_or_insert_default().merge(more),
                Save::Cue(mut latest) => {
                    // The notes window may have been started in another folder.
                    latest.file = latest.file.and_then(|file| path::absolute(file).ok());
                    cue = Some(last_cue.insert(latest).clone());
                }
                Save::Stop => {
                    is_last = true;
                    cue = last_cue.take().map(|cue| Cue {
                        has_ended: true,
                        ..cue
                    });
                }
            }
        }
        if let Some(change) = change {
            store.record(change);
            notice = store.take_notice();
            let _ = inputs.send(Input::Saved(store.progress().clone()));
        }
        if let Some(Err(error)) = cue.map(|cue| cue.write(&*Native.storage()))
            && !mem::replace(&mut has_cue_failed, true)
        {
            let text = format!(
                "The notes window cannot follow along: {error}. Set BLOOMTUTOR_HOME to a folder you can write."
            );
            notice = Some(human::printable(&text).into_owned());
        }
        if is_last {
            return notice;
        }
        let _ = notice.map(|notice| inputs.send(Input::Notice(notice)));
    }
}
