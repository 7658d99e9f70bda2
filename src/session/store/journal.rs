//! The journal file: a version line, a checkpoint line, then a line for each changing command.
//!
//! Each line after the first is a checksum, a space and a JSON value. A last line without its
//! line feed was cut short by a kill, and is dropped.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::checkpoint::{Checkpoint, LoadError};
use crate::session::tracked::Revision;
use crate::session::{Command, Session, files};

const FILE: &str = "journal";
const MAGIC: &str = "bloomtutor playground ";
const VERSION: u32 = 1;
/// Replaying may take this many steps, about a tenth of a second, before a checkpoint is due.
const REPLAY_STEPS: u64 = 4_000_000;
/// The steps that replaying any one line takes.
const LINE_STEPS: u64 = 200;

/// An open journal.
pub struct Journal {
    place: PathBuf,
    file: File,
    checkpoint: Checkpoint,
    since: Replay,
    /// The state that the journal replays to.
    revision: Revision,
}

/// What replaying the commands after the checkpoint involves.
#[derive(Clone, Copy, Default)]
struct Replay {
    steps: u64,
    undoable: usize,
    redoable: usize,
}

impl Replay {
    /// This and one more command, if replaying can carry that out.
    fn then(self, session: &Session, command: &Command) -> Option<Self> {
        let (undoable, redoable) = match command {
            Command::Undo => (self.undoable.checked_sub(1)?, self.redoable + 1),
            Command::Redo => (self.undoable + 1, self.redoable.checked_sub(1)?),
            _ if command.path().is_some() => return None,
            _ => (self.undoable + 1, 0),
        };
        let work = if matches!(
            command,
            Command::Fill(_) | Command::Union(_) | Command::Intersect(_)
        ) {
            session.cost(command).steps()
        } else {
            0
        };
        Some(Self {
            steps: self.steps.saturating_add(work + LINE_STEPS),
            undoable,
            redoable,
        })
    }

    /// Whether writing the filters out would be the lesser work.
    fn is_long(self, session: &Session) -> bool {
        let bytes: u64 = session
            .named
            .filters
            .iter()
            .map(|(_, tracked)| tracked.bytes())
            .sum();
        self.steps > REPLAY_STEPS + bytes / 8
    }
}

/// What could be read of a playground.
#[derive(Default)]
pub struct Loaded {
    pub session: Session,
    /// Why the rest could not be.
    pub damage: Option<LoadError>,
    checkpoint: Checkpoint,
    since: Replay,
    /// Where the last whole line ends; zero if there is no journal.
    length: u64,
}

impl Loaded {
    /// Fails if the journal is out of reach, or is a later release's and so must be left alone.
    pub fn from(place: &Path) -> io::Result<Self> {
        let bytes = match fs::read(place.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes?,
        };
        let mut lines = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter_map(|line| line.strip_suffix(b"\n"));
        let version = |line| {
            str::from_utf8(line)
                .ok()?
                .strip_prefix(MAGIC)?
                .parse::<u32>()
                .ok()
        };
        let mut loaded = Self::default();
        loaded.damage = match lines.next().and_then(version) {
            Some(VERSION) => loaded.replay(place, lines).err(),
            Some(later) if later > VERSION => {
                return Err(io::Error::other("a later release of bloomtutor wrote it"));
            }
            _ => Some("its journal does not start like one".into()),
        };
        loaded.length = memchr::memrchr(b'\n', &bytes).map_or(0, |at| at as u64 + 1);
        Ok(loaded)
    }

    fn replay<'a>(
        &mut self,
        place: &Path,
        mut lines: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), LoadError> {
        self.checkpoint = decode(lines.next().unwrap_or_default())?;
        self.session = self.checkpoint.load(place)?;
        for line in lines {
            let command: Command = decode::<String>(line)?.parse()?;
            self.since = self
                .since
                .then(&self.session, &command)
                .ok_or("its journal is out of order")?;
            self.session.replay(&command)?;
        }
        Ok(())
    }
}

impl Journal {
    /// Goes on with the journal that was loaded, or begins one if there is none to go on with.
    pub fn resume(place: &Path, loaded: Loaded) -> io::Result<Self> {
        let Loaded {
            session,
            damage,
            checkpoint,
            since,
            length,
        } = loaded;
        if damage.is_some() || length == 0 {
            return Self::begin(place, &session, &Checkpoint::default());
        }
        File::options()
            .write(true)
            .open(place.join(FILE))?
            .set_len(length)?;
        Self::attach(place, &session, checkpoint, since)
    }

    pub fn record(&mut self, session: &Session, command: &Command) -> io::Result<()> {
        if session.revision == self.revision {
            return Ok(());
        }
        let follows = session.previous == Some(self.revision);
        let since = self.since.then(session, command);
        match since.filter(|since| follows && !since.is_long(session)) {
            Some(since) => {
                self.file
                    .write_all(encode(&command.to_string())?.as_bytes())?;
                (self.since, self.revision) = (since, session.revision);
            }
            None => *self = Self::begin(&self.place, session, &self.checkpoint)?,
        }
        Ok(())
    }

    /// Replaces the journal with one that starts from the session as it is.
    fn begin(place: &Path, session: &Session, last: &Checkpoint) -> io::Result<Self> {
        let checkpoint = Checkpoint::write(place, session, last)?;
        let line = encode(&checkpoint)?;
        files::write_atomically(&place.join(FILE), true, |out| {
            write!(out, "{MAGIC}{VERSION}\n{line}")
        })?;
        checkpoint.remove_other_files(place);
        Self::attach(place, session, checkpoint, Replay::default())
    }

    fn attach(
        place: &Path,
        session: &Session,
        checkpoint: Checkpoint,
        since: Replay,
    ) -> io::Result<Self> {
        let file = File::options().append(true).open(place.join(FILE))?;
        Ok(Self {
            place: place.to_owned(),
            file,
            checkpoint,
            since,
            revision: session.revision,
        })
    }
}

/// A value as a line that proves itself whole.
pub fn encode(value: &impl Serialize) -> io::Result<String> {
    // In place, since a ledger may hold whole files.
    let mut line = serde_json::to_string(value)?;
    line.insert_str(0, &format!("{:016x} ", xxh3_64(line.as_bytes())));
    Ok(line + "\n")
}

pub fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, LoadError> {
    match line.trim_ascii_end().split_at_checked(17) {
        Some((sum, json)) if sum == format!("{:016x} ", xxh3_64(json)).as_bytes() => {
            Ok(serde_json::from_slice(json)?)
        }
        _ => Err("a checksum does not match".into()),
    }
}
