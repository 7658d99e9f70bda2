//! Where a presentation has got to, left in the state folder for the speaker's notes to follow.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::session::files;

/// A cue older than this was left by an earlier class.
const STALE_AFTER: Timestamp = 3 * 60 * 60 * 1000;

/// The step on the projector.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    /// The key of the lesson.
    pub lesson: String,
    /// The id of the step.
    pub step: String,
    /// Whether its question is still waiting for its answer.
    pub is_asking: bool,
    /// When the presentation began.
    pub started: Timestamp,
    /// When it came to this step.
    pub at: Timestamp,
}

impl Cue {
    /// The file for cues. The `1` in its name is the format's version.
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("cue-1.json")
    }

    /// The cue at `path`, if there is one.
    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_str(&files::read_text(path, 1 << 16).ok()?).ok()
    }

    /// Leaves the cue at `path`.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        path.parent().into_iter().try_for_each(fs::create_dir_all)?;
        // Its reader waits for writes to settle, and a lost cue is replaced at the next step.
        fs::write(path, serde_json::to_string(self)?)
    }

    /// Whether a presentation that left this cue may still be going on.
    pub fn is_live(&self, now: Timestamp) -> bool {
        now.saturating_sub(self.at) < STALE_AFTER
    }
}
