//! Users' files as the core sees them: streams from the host, and what can be wrong with them.

use std::io;
use std::path::{Path, PathBuf};

// Until their last users below `host` have moved.
pub use crate::host::files::{expand_home, read_text, write_atomically};
use crate::text::decode::NotText;
use crate::text::human;

/// Until its last user has gone: there are no drafts to sweep.
pub fn sweep_drafts(_: &Path) {}

/// Why a file could not be used. Displays as one printable line that names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", human::path(path))]
pub struct FileError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: FileProblem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    /// The system refused.
    #[error("{}", describe(.0))]
    Io(io::Error),
    /// It is larger than this many bytes.
    #[error("larger than the limit of {}", human::bytes(*.0))]
    TooLarge(u64),
    /// A line is not text.
    #[error(transparent)]
    NotText(NotText),
    /// This line, counted from 1, is too long.
    #[error("line {} is longer than the limit of 1 MiB; put one item on each line", human::commas(*.0))]
    LongLine(u64),
}

impl FileProblem {
    /// Names the file that has this problem.
    pub fn at(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            problem: self,
        }
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder; name a file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::Unsupported => "there are no files here".to_owned(),
        _ => human::printable(&error.to_string()).into_owned(),
    }
}

/// The last part of a path.
pub(super) fn name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .map_or(path.into(), |name| name.to_string_lossy())
        .into_owned()
}
