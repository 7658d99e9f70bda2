//! Keeps the playground between visits.
//!
//! A playground is a folder of [`Storage`] with a [journal]. A typed command costs one appended
//! line, whatever the filter's size. Each window locks a playground of its own, and takes in the
//! filters of any higher-numbered one whose window has closed.

mod checkpoint;
mod journal;
mod line;
mod salvage;
mod version1;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub use journal::Journal;

use super::history::NamedFilters;
use super::state::MAX_FILTERS;
use super::storage::{self, Lock, Storage};
use super::{Command, Job, Session};
use crate::text::human;

const MAX_PLAYGROUNDS: u32 = 100;
/// How many typed lines are remembered.
const MAX_HISTORY_LINES: usize = 1000;
/// Longer lines are not.
const MAX_HISTORY_LINE_BYTES: usize = 1000;

/// One playground's place in storage. It stays locked for as long as this lives.
pub struct PlaygroundStore {
    pub journal: Journal,
    storage: Arc<dyn Storage>,
    number: u32,
    _lock: Lock,
}

/// What was found in storage.
#[derive(Default)]
pub struct Opened {
    pub session: Session,
    /// The lines typed, oldest first.
    pub history: Vec<String>,
    /// What the user should be told.
    pub notices: Vec<String>,
}

impl PlaygroundStore {
    /// Opens the first playground that is free and can be read. Even if it fails, `opened` has
    /// what could be read.
    pub async fn open(
        storage: Arc<dyn Storage>,
        opened: &mut Opened,
        job: &Job,
    ) -> io::Result<Self> {
        let mut was_busy = false;
        for number in 1..=MAX_PLAYGROUNDS {
            let folder = folder(number);
            let lock = match storage.lock(&folder, Duration::ZERO) {
                Ok(Some(lock)) => lock,
                Ok(None) => {
                    was_busy = true;
                    continue;
                }
                Err(error) => {
                    // Storage that cannot be written may still hold a playground.
                    if let Ok((_, session)) = read(&storage, &folder, &mut Vec::new(), job).await {
                        (opened.session, opened.history) =
                            (session, read_history(&*storage, &folder));
                    }
                    return Err(error);
                }
            };
            let mut damage = Vec::new();
            let (journal, session) = match read(&storage, &folder, &mut damage, job).await {
                Ok(found) => found,
                Err(error) if job.is_cancelled() => return Err(error),
                Err(error) => {
                    opened.notices.push(unavailable(&folder, &error));
                    continue;
                }
            };
            (opened.session, opened.history) = (session, read_history(&*storage, &folder));
            if was_busy {
                opened.notices.push(format!(
                    "Another window has the playground, so this is playground {number}. \
                     Its filters will join the first one's when that is next opened."
                ));
            }
            let mut store = Self {
                journal,
                storage,
                number,
                _lock: lock,
            };
            if !damage.is_empty() {
                opened.notices.push(store.set_aside(&folder, &damage)?);
                store.journal = Journal::new(&store.storage, &folder);
            }
            store.journal.prepare(&opened.session)?;
            store.adopt_closed(opened, job).await?;
            store.write_history(&opened.history)?;
            return Ok(store);
        }
        Err(io::Error::other("too many windows are open"))
    }

    /// Moves the filters of closed windows into this playground, under names such as `a-2`.
    async fn adopt_closed(&mut self, opened: &mut Opened, job: &Job) -> io::Result<()> {
        let stored = self.storage.list("")?;
        for number in
            (self.number + 1..=MAX_PLAYGROUNDS).filter(|&number| stored.contains(&folder(number)))
        {
            let (folder, mut damage) = (folder(number), Vec::new());
            let Some(_lock) = self.storage.lock(&folder, Duration::ZERO)? else {
                continue;
            };
            let mut filters = match read(&self.storage, &folder, &mut damage, job).await {
                Ok((_, session)) => session.named.filters,
                Err(error) => {
                    opened.notices.push(unavailable(&folder, &error));
                    continue;
                }
            };
            let (session, untouched) = (&mut opened.session, Session::default());
            filters.retain(|(_, tracked)| {
                tracked.ledger.rows().len() > 0 || *tracked.filter != *untouched.filter()
            });
            let mut named = session.named.clone();
            if named.filters.len() + filters.len() > MAX_FILTERS {
                opened.notices.push(format!(
                    "There is no room here for the filters of playground {number}; \
                     open {number} windows to reach them."
                ));
                continue;
            }
            let mut names = Vec::new();
            for (name, tracked) in filters {
                let name = free_name(&named, &name, number);
                names.push(name.clone());
                named.filters.push((name, tracked));
            }
            if let Some(first) = names.first() {
                let label = format!("the filters from playground {number}");
                let step = session.replace_all(named);
                session.commit(&label, step);
                self.journal.checkpoint(label, session)?;
                opened.notices.push(format!(
                    "The work from another window is here as {}; to see it, type: use {first}",
                    human::list(&names, "and")
                ));
            }
            opened.history.extend(read_history(&*self.storage, &folder));
            match damage.is_empty() {
                true => self.storage.remove(&folder)?,
                false => opened.notices.push(self.set_aside(&folder, &damage)?),
            }
        }
        Ok(())
    }

    fn set_aside(&self, folder: &str, damage: &[String]) -> io::Result<String> {
        Ok(format!(
            "The kept playground is damaged ({}). It was set aside as {} in {}, and the rest of it is here.",
            damage.join("; "),
            storage::set_aside(&*self.storage, folder)?,
            self.storage.location()
        ))
    }

    /// Adds a line to the stored history.
    pub fn append_history(&self, line: &str) -> io::Result<()> {
        let entry = history_entry(&folder(self.number));
        self.storage.append(&entry, format!("{line}\n").as_bytes())
    }

    fn write_history(&self, lines: &[String]) -> io::Result<()> {
        let entry = history_entry(&folder(self.number));
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        // An unreadable history is left alone.
        match storage::read_all(&*self.storage, &entry) {
            Ok(stored) if stored.as_deref().unwrap_or_default() != text.as_bytes() => {
                storage::write_all(&*self.storage, &entry, text.as_bytes())
            }
            _ => Ok(()),
        }
    }
}

/// The line that `command` adds to `history`, unless it is too long or a repeat.
pub fn history_line(history: &[String], command: &Command) -> Option<String> {
    Some(command.to_string())
        .filter(|line| line.len() <= MAX_HISTORY_LINE_BYTES && history.last() != Some(line))
}

async fn read(
    storage: &Arc<dyn Storage>,
    folder: &str,
    damage: &mut Vec<String>,
    job: &Job,
) -> io::Result<(Journal, Session)> {
    let mut journal = Journal::new(storage, folder);
    journal.read(damage)?;
    let session = journal.session(damage, job).await?;
    Ok((journal, session))
}

fn read_history(storage: &dyn Storage, folder: &str) -> Vec<String> {
    let bytes = storage::read_all(storage, &history_entry(folder)).unwrap_or_default();
    let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
    let old = text.lines().count().saturating_sub(MAX_HISTORY_LINES);
    text.lines().skip(old).map(String::from).collect()
}

/// `name` with a suffix from `number` up, short enough to be typed after `use`.
fn free_name(named: &NamedFilters, name: &str, number: u32) -> String {
    (number..)
        .map(|suffix| format!("{name:.28}-{suffix}"))
        .find(|name| named.position(name).is_none())
        .expect("the numbers outlast the names in use")
}

fn unavailable(folder: &str, error: &io::Error) -> String {
    format!(
        "The work kept in {folder} cannot be opened now ({error}). \
         It is untouched, and comes back once it can be."
    )
}

fn folder(number: u32) -> String {
    match number {
        1 => "playground".to_owned(),
        _ => format!("playground-{number}"),
    }
}

fn history_entry(folder: &str) -> String {
    format!("{folder}/history")
}
