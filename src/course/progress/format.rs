//! The versioned JSON in which progress is stored and exported.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::session::storage::{LoadError, check_version};

const VERSION: u32 = 1;

/// The largest exported file that is read, in bytes: room for half a million drill answers.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(flatten)]
    content: &'a Progress,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Progress {
    /// The stored form.
    pub fn to_json(&self) -> String {
        let versioned = Versioned {
            version: VERSION,
            content: self,
        };
        serde_json::to_string_pretty(&versioned).expect("progress has only string keys") + "\n"
    }

    /// Reads the stored form.
    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        let damaged = |error: serde_json::Error| {
            let line = error.line();
            LoadError::Damaged(format!(
                "it is not a whole bloomtutor progress file (line {line})"
            ))
        };
        let Header { version } = serde_json::from_str(json).map_err(damaged)?;
        check_version(version, VERSION)?;
        serde_json::from_str(json).map_err(damaged)
    }
}
