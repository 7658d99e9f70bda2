//! Where a presentation has got to, left in storage for the speaker's notes to follow.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::course::progress::Timestamp;
use crate::session::storage::{self, Storage};

/// A cue older than this was left by an earlier class.
const STALE_AFTER: Timestamp = 3 * 60 * 60 * 1000;

/// The step on the projector.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    /// The key of the lesson.
    pub lesson: String,
    /// Its file, unless it is one of the course.
    pub file: Option<PathBuf>,
    /// The id of the step.
    pub step: String,
    /// Whether its question is still waiting for its answer.
    pub is_asking: bool,
    /// Whether the presentation was closed on this step.
    pub has_ended: bool,
    /// When this lesson began.
    pub started: Timestamp,
    /// When it came to this step.
    pub at: Timestamp,
}

impl Cue {
    /// Where in storage the cue is. The `2` is the format's version.
    pub const ENTRY: &str = "cue-2.json";

    /// The stored cue, if there is one.
    pub fn read(storage: &dyn Storage) -> Option<Self> {
        serde_json::from_slice(&storage::read_all(storage, Self::ENTRY).ok()??).ok()
    }

    /// Replaces the stored cue.
    pub fn write(&self, storage: &dyn Storage) -> io::Result<()> {
        storage::write_all(storage, Self::ENTRY, &serde_json::to_vec(self)?)
    }

    /// Whether a presentation that left this cue may still be going on.
    pub fn is_live(&self, now: Timestamp) -> bool {
        now.saturating_sub(self.at) < STALE_AFTER
    }
}
