//! Keeps the playground between visits.
//!
//! A playground is a folder with a journal: a checkpoint, then each changing command since. A
//! typed command costs one appended line, whatever the filter's size. A new checkpoint is written
//! only when replaying would take longer than that, or would need a file of the user's.

mod checkpoint;
mod journal;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use journal::{Journal, Loaded};

use super::{Command, Session, files};
use crate::text::human;

/// How many typed lines are remembered.
const HISTORY_LINES: usize = 1000;
/// Longer lines are not.
const HISTORY_LINE_BYTES: usize = 1000;

/// The playground's place on disk. It stays locked for as long as this lives.
pub struct Store {
    /// `None` once keeping has failed and the user has been told.
    kept: Option<Kept>,
    history: Vec<String>,
}

struct Kept {
    journal: Journal,
    history: File,
    _lock: File,
}

impl Store {
    /// Opens the playground kept in `folder`, or begins one. It never fails: whatever goes wrong
    /// is put in a notice for the user, and the playground works without being kept.
    ///
    /// While one copy of the program has the playground, the next gets a second one, and so on.
    pub fn open(folder: &Path) -> (Self, Session, Option<String>) {
        let mut store = Self {
            kept: None,
            history: Vec::new(),
        };
        let mut session = Session::default();
        let mut notices = Vec::new();
        if let Err(error) = store.start(folder, &mut session, &mut notices) {
            notices.push(not_kept(&error));
        }
        let notice =
            (!notices.is_empty()).then(|| human::printable(&notices.join(" ")).into_owned());
        (store, session, notice)
    }

    /// Keeps a command that `session` has just carried out. Returns a notice the first time
    /// that fails. After a [slow](Session::is_slow) command this may be slow too.
    pub fn record(&mut self, session: &Session, command: &Command) -> Option<String> {
        let line = command.to_string();
        let is_new = line.len() <= HISTORY_LINE_BYTES && self.history.last() != Some(&line);
        self.history.extend(is_new.then(|| line.clone()));
        let kept = self.kept.as_mut()?;
        let error = (kept.journal.record(session, command))
            .and_then(|()| {
                if is_new {
                    kept.history.write_all((line + "\n").as_bytes())
                } else {
                    Ok(())
                }
            })
            .err()?;
        self.kept = None;
        Some(human::printable(&not_kept(&error)).into_owned())
    }

    /// The commands recorded on this and earlier visits, oldest first.
    pub fn history(&self) -> &[String] {
        &self.history
    }

    fn start(
        &mut self,
        folder: &Path,
        session: &mut Session,
        notices: &mut Vec<String>,
    ) -> io::Result<()> {
        // A folder that cannot be written may still hold a playground that can be read.
        let (number, lock) =
            lock(folder).map_or_else(|error| (1, Err(error)), |(number, lock)| (number, Ok(lock)));
        let place = folder.join(place_name(number));
        if number > 1 {
            notices.push(format!(
                "Another copy of bloomtutor has the playground, so this is playground {number}. \
                 It is kept too, and comes back whenever {number} copies are open."
            ));
        }
        let history = place.join("history");
        self.history = recent_lines(&history);
        let loaded = Loaded::from(&place)?;
        *session = loaded.session.clone();
        let lock = lock?;
        if let Some(damage) = &loaded.damage {
            let aside = set_aside(&place)?;
            notices.push(format!(
                "The kept playground is damaged ({damage}). It was set aside as {}, and what could be read is here.",
                aside.display()
            ));
        }
        fs::create_dir_all(&place)?;
        let journal = Journal::resume(&place, loaded)?;
        let text: String = self.history.iter().flat_map(|line| [line, "\n"]).collect();
        if fs::metadata(&history).map_or(0, |file| file.len()) != text.len() as u64 {
            files::write_atomically(&history, true, |out| out.write_all(text.as_bytes()))?;
        }
        let history = File::options().append(true).create(true).open(history)?;
        self.kept = Some(Kept {
            journal,
            history,
            _lock: lock,
        });
        Ok(())
    }
}

fn not_kept(error: &io::Error) -> String {
    format!("The playground cannot be kept ({error}). It still works; save PATH keeps a filter.")
}

fn place_name(number: u32) -> String {
    if number == 1 {
        "playground".to_owned()
    } else {
        format!("playground-{number}")
    }
}

/// Takes the first playground that no other copy of the program has.
fn lock(folder: &Path) -> io::Result<(u32, File)> {
    fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(place_name(number) + ".lock");
        let file = File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(path)?;
        match file.try_lock() {
            Ok(()) => return Ok((number, file)),
            Err(TryLockError::WouldBlock) => number += 1,
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
}

fn set_aside(place: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u32| place.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).expect("a free number");
    fs::rename(place, &aside).map(|()| aside)
}

fn recent_lines(path: &Path) -> Vec<String> {
    let bytes = fs::read(path).unwrap_or_default();
    let mut lines: Vec<String> = String::from_utf8_lossy(&bytes)
        .lines()
        .rev()
        .take(HISTORY_LINES)
        .map(String::from)
        .collect();
    lines.reverse();
    lines
}
