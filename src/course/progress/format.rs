//! The versioned JSON in which progress is stored and exported.

use serde::{Deserialize, Serialize};

use super::Progress;

const VERSION: u32 = 1;

/// The largest progress file that is read, in bytes: room for half a million drill answers.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why some text is not progress that this release can read.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// It is whole, but from a later release.
    #[error("it was written by a newer bloomtutor (format {0}); upgrade to read it")]
    Newer(u32),
    /// It is damaged, or something else altogether.
    #[error("it is not a whole bloomtutor progress file (line {})", .0.line())]
    Damaged(serde_json::Error),
}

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
    pub fn from_json(json: &str) -> Result<Self, FormatError> {
        let Header { version } = serde_json::from_str(json).map_err(FormatError::Damaged)?;
        if version > VERSION {
            return Err(FormatError::Newer(version));
        }
        serde_json::from_str(json).map_err(FormatError::Damaged)
    }
}
