//! The journal: a version line, then a line for each step, `undo` and `redo`.
//!
//! A step is a command to replay, or a checkpoint of the state that a command led to. The first is
//! always a checkpoint. The state after any step comes from loading the last checkpoint before it
//! and replaying the rest, which serves both reopening and an `undo` that memory cannot serve.

use std::io;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::checkpoint::{self, Checkpoint, StoredFilter};
use super::salvage::Salvage;
use super::{line, version1};
use crate::session::history::{MAX_UNDO_BYTES, MAX_UNDO_STEPS};
use crate::session::storage::{self, Storage};
use crate::session::{Command, Job, Session};

const MAGIC: &str = "bloomtutor playground ";
/// A change in what any stored command does needs a new version, and a migration.
const VERSION: u32 = 2;
/// The work of replaying, about a tenth of a second, after which a checkpoint is due.
const MAX_REPLAY_WORK: u64 = 4_000_000;
/// Each checkpoint rewrites the journal, which lists those that are kept.
const MAX_CHECKPOINTS: usize = 100;
/// The work of replaying any one line.
const LINE_WORK: u64 = 200;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Record {
    Command(String),
    Checkpoint(Checkpoint),
}

struct JournalStep {
    record: Record,
    /// The work of replaying from the last checkpoint to here; zero until that has been done.
    work: u64,
}

/// The steps of one playground, and where among them it stands.
pub struct Journal {
    storage: Arc<dyn Storage>,
    folder: String,
    steps: Vec<JournalStep>,
    /// The last step that has not been undone.
    position: usize,
    /// Whether the stored journal holds exactly these steps, in this version.
    is_tidy: bool,
}

impl Journal {
    /// A journal with no steps, which is stored by its first [`checkpoint`](Self::checkpoint).
    pub fn new(storage: &Arc<dyn Storage>, folder: &str) -> Self {
        Self {
            storage: Arc::clone(storage),
            folder: folder.to_owned(),
            steps: Vec::new(),
            position: 0,
            is_tidy: false,
        }
    }

    /// Reads the steps that are sound, and adds to `damage` what is wrong with the others.
    pub fn read(&mut self, damage: &mut Vec<String>) -> io::Result<()> {
        let Some(bytes) = storage::read_all(&*self.storage, &self.entry())? else {
            return Ok(());
        };
        // A last line without its line feed was cut short by a kill.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let mut lines = lines.filter_map(|line| line.strip_suffix(b"\n"));
        let version = |line| {
            str::from_utf8(line)
                .ok()?
                .strip_prefix(MAGIC)?
                .trim()
                .parse()
                .ok()
        };
        let Some(version @ 1..) = lines.next().and_then(version) else {
            damage.push("its journal does not start like one".into());
            return Ok(());
        };
        storage::check_version(version, VERSION)?;
        self.is_tidy = version == VERSION && bytes.ends_with(b"\n");
        // Commands mean nothing without what came before them, so only a checkpoint ends a gap.
        let (mut is_in_gap, mut is_whole) = (true, true);
        for line in lines {
            let is_sound = match line::decode(line) {
                Ok(Record::Command(_)) if is_in_gap => false,
                Ok(Record::Command(command)) if version == 1 => {
                    self.follow(version1::command(command))
                }
                Ok(Record::Command(command)) => self.follow(command),
                Ok(Record::Checkpoint(checkpoint))
                    if checkpoint.current < checkpoint.filters.len() =>
                {
                    if is_in_gap {
                        self.steps.clear();
                    }
                    self.push(Record::Checkpoint(checkpoint));
                    true
                }
                _ => false,
            };
            (is_in_gap, is_whole) = (!is_sound, is_whole && is_sound);
        }
        if !is_whole || self.steps.is_empty() {
            damage.push("part of its journal cannot be read".into());
        }
        Ok(())
    }

    /// Takes in one stored command, and says whether it could have happened.
    fn follow(&mut self, command: String) -> bool {
        if command != "undo" && command != "redo" {
            self.push(Record::Command(command));
            return true;
        }
        self.is_tidy = false;
        let next = self.next(command == "undo");
        next.map(|position| self.position = position).is_some()
    }

    /// The position that an undo, or else a redo, would lead to.
    fn next(&self, undo: bool) -> Option<usize> {
        match undo {
            true => self.position.checked_sub(1),
            false => Some(self.position + 1).filter(|&next| next < self.steps.len()),
        }
    }

    /// The session as the journal left it, with what is lost added to `damage`.
    pub async fn session(&mut self, damage: &mut Vec<String>, job: &Job) -> io::Result<Session> {
        match self.steps.is_empty() {
            true => Ok(Session::default()),
            false => self.restore(self.position, damage, job).await,
        }
    }

    /// Gives `session` the step that an undo, or else a redo, needs and that it no longer has.
    pub async fn supply(&mut self, session: &mut Session, undo: bool, job: &Job) -> io::Result<()> {
        let Some(next) = self.next(undo) else {
            return Ok(());
        };
        let label = match &self.steps[next.max(self.position)].record {
            Record::Command(command) if !undo => {
                let command = command.parse().map_err(io::Error::other)?;
                self.replay(next, &command, session, job).await?;
                return session.undo().map(drop).map_err(io::Error::other);
            }
            Record::Command(command) | Record::Checkpoint(Checkpoint { command, .. }) => {
                command.clone()
            }
        };
        let mut damage = Vec::new();
        let mut other = self.restore(next, &mut damage, job).await?;
        if let Some(damage) = damage.pop() {
            return Err(io::Error::other(damage));
        }
        if undo {
            std::mem::swap(session, &mut other);
        }
        let step = session.replace_all(other.named);
        session.commit(label, step);
        if !undo {
            session.undo().map_err(io::Error::other)?;
        }
        Ok(())
    }

    /// The session after the step at `position`. A damaged filter comes back empty, and so the
    /// later commands that depend on it are skipped.
    async fn restore(
        &mut self,
        position: usize,
        damage: &mut Vec<String>,
        job: &Job,
    ) -> io::Result<Session> {
        let (start, checkpoint) = (self.steps[..=position].iter_mut().enumerate().rev())
            .find_map(|(at, step)| match &mut step.record {
                Record::Checkpoint(checkpoint) => Some((at, checkpoint)),
                Record::Command(_) => None,
            })
            .expect("the first step is a checkpoint");
        let mut salvage = Salvage::new(damage);
        let named = checkpoint
            .load(&*self.storage, &self.folder, &mut salvage, job)
            .await?;
        let mut session = Session::on(named);
        for at in start + 1..=position {
            let Record::Command(command) = &self.steps[at].record else {
                unreachable!("the last checkpoint is at the start");
            };
            let command: Command = command.parse().map_err(io::Error::other)?;
            if salvage.can_replay(&command, &session.named) {
                // It worked once, so a failure now is for want of memory and not damage.
                self.replay(at, &command, &mut session, job).await?;
            }
        }
        Ok(session)
    }

    async fn replay(
        &mut self,
        at: usize,
        command: &Command,
        session: &mut Session,
        job: &Job,
    ) -> io::Result<()> {
        job.pause().await.map_err(io::Error::other)?;
        session
            .replay(command, job)
            .await
            .map_err(io::Error::other)?;
        self.steps[at].work = self.steps[at - 1]
            .work
            .saturating_add(work(session, command));
        Ok(())
    }

    /// Whether `command` would be stored as a checkpoint: it reads a user's file, or replaying has
    /// become more work than loading.
    fn needs_checkpoint(&self, session: &Session, command: &Command) -> bool {
        let work = self.steps[self.position]
            .work
            .saturating_add(work(session, command));
        let filters = session.named.filters.iter();
        let bytes: u64 = filters.map(|(_, tracked)| tracked.bytes()).sum();
        command.path().is_some() || work > MAX_REPLAY_WORK + bytes / 8
    }

    /// Stores the step, undo or redo that `session` has just taken.
    pub fn record(&mut self, session: &Session, command: &Command) -> io::Result<()> {
        let text = command.to_string();
        let is_step = !matches!(command, Command::Undo | Command::Redo);
        if is_step && self.needs_checkpoint(session, command) {
            return self.checkpoint(text, session);
        }
        let (line, before) = (line::encode(&text)?, self.steps[self.position].work);
        // Memory may reach further back than the steps that are still stored.
        if !self.follow(text) {
            self.position = 0;
            let kept = self.write_checkpoint(String::new(), session)?;
            self.steps = vec![JournalStep {
                record: kept,
                work: 0,
            }];
            return self.rewrite();
        }
        if is_step {
            self.steps[self.position].work = before.saturating_add(work(session, command));
        }
        self.storage.append(&self.entry(), line.as_bytes())
    }

    /// Stores `session` whole, as the step that `command` took.
    pub fn checkpoint(&mut self, command: String, session: &Session) -> io::Result<()> {
        let record = self.write_checkpoint(command, session)?;
        self.push(record);
        self.drop_old_steps();
        self.rewrite()
    }

    fn write_checkpoint(&self, command: String, session: &Session) -> io::Result<Record> {
        let earlier = self.stored_filters().cloned().collect();
        Checkpoint::write(
            &*self.storage,
            &self.folder,
            command,
            &session.named,
            earlier,
        )
        .map(Record::Checkpoint)
    }

    /// Makes the stored journal fit to be appended to.
    pub fn prepare(&mut self, session: &Session) -> io::Result<()> {
        match (self.steps.is_empty(), self.is_tidy) {
            (true, _) => self.checkpoint(String::new(), session),
            (false, false) => self.rewrite(),
            (false, true) => self.remove_unused_entries(),
        }
    }

    fn push(&mut self, record: Record) {
        self.steps.truncate(self.position + 1);
        self.position = self.steps.len();
        self.steps.push(JournalStep { record, work: 0 });
    }

    /// Keeps the last two checkpoints, and earlier ones within the limits on undo.
    fn drop_old_steps(&mut self) {
        let (mut sizes, mut kept) = (HashMap::new(), Vec::new());
        for (at, step) in self.steps.iter().enumerate().rev() {
            let Record::Checkpoint(checkpoint) = &step.record else {
                continue;
            };
            sizes.extend(
                checkpoint
                    .filters
                    .iter()
                    .map(|stored| (stored.number, stored.bytes)),
            );
            let is_within_limits = self.position - at <= MAX_UNDO_STEPS
                && sizes.values().sum::<u64>() <= MAX_UNDO_BYTES
                && kept.len() < MAX_CHECKPOINTS;
            if kept.len() >= 2 && !is_within_limits {
                break;
            }
            kept.push(at);
        }
        self.position -= self.steps.drain(..kept.pop().unwrap_or(0)).len();
    }

    fn rewrite(&mut self) -> io::Result<()> {
        let mut text = format!("{MAGIC}{VERSION}\n");
        for step in &self.steps {
            text += &line::encode(&step.record)?;
        }
        text += &line::encode(&"undo")?.repeat(self.steps.len() - 1 - self.position);
        storage::write_all(&*self.storage, &self.entry(), text.as_bytes())?;
        self.remove_unused_entries()
    }

    fn remove_unused_entries(&self) -> io::Result<()> {
        let used: HashSet<_> = self
            .stored_filters()
            .flat_map(StoredFilter::entries)
            .collect();
        for name in self.storage.list(&self.folder)? {
            if checkpoint::is_own_entry(&name) && !used.contains(&name) {
                // One that stays only takes room, and is tried again next time.
                let _ = self.storage.remove(&format!("{}/{name}", self.folder));
            }
        }
        Ok(())
    }

    fn stored_filters(&self) -> impl Iterator<Item = &StoredFilter> {
        self.steps.iter().flat_map(|step| match &step.record {
            Record::Checkpoint(checkpoint) => &checkpoint.filters[..],
            Record::Command(_) => &[],
        })
    }

    fn entry(&self) -> String {
        format!("{}/journal", self.folder)
    }
}

/// The work of replaying a command.
fn work(session: &Session, command: &Command) -> u64 {
    match command {
        Command::Fill(_) | Command::Union(_) | Command::Intersect(_) => {
            session.cost(command).steps().saturating_add(LINE_WORK)
        }
        _ => LINE_WORK,
    }
}
