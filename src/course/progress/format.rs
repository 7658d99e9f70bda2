//! The versioned JSON in which progress is stored and exported.

use serde::{Deserialize, Serialize};

use super::{Progress, version1};
use crate::session::storage::{LoadError, check_version};

const VERSION: u32 = 2;

/// The largest exported file that is read, in bytes: room for half a million drill answers.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A progress file as it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Export {
    /// Whose it is, if it says.
    pub name: Option<String>,
    /// What it holds.
    pub progress: Progress,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    content: &'a Progress,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
struct Name {
    name: Option<String>,
}

impl Export {
    /// Reads a stored or exported file, of this or any earlier format.
    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        let damaged = |error: serde_json::Error| {
            let line = error.line();
            LoadError::Damaged(format!(
                "it is not a whole bloomtutor progress file (line {line})"
            ))
        };
        let Version { version } = serde_json::from_str(json).map_err(damaged)?;
        check_version(version, VERSION)?;
        let Name { name } = serde_json::from_str(json).map_err(damaged)?;
        let mut progress = serde_json::from_str(json).map_err(damaged)?;
        if version < 2 {
            version1::migrate(&mut progress);
        }
        Ok(Self { name, progress })
    }
}

impl Progress {
    /// The stored form.
    pub fn to_json(&self) -> String {
        self.to_export(None)
    }

    /// The exported form: the stored one, with the learner's name if they give it.
    pub fn to_export(&self, name: Option<&str>) -> String {
        let versioned = Versioned {
            version: VERSION,
            name,
            content: self,
        };
        serde_json::to_string_pretty(&versioned).expect("progress has only string keys") + "\n"
    }

    /// Reads the stored or the exported form.
    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        Export::from_json(json).map(|export| export.progress)
    }
}
