//! Why grading could not go on.

use std::io;

/// A program that fails a check is no error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program, or the tool that builds or runs it, does not exist or may not be run.
    #[error("cannot start {name}: {reason}. {advice}")]
    CannotStart {
        name: String,
        reason: String,
        advice: &'static str,
    },
    /// The file is not text, or does not compile.
    #[error("{0}")]
    BadSource(String),
    /// The adapter found no filter in the file.
    #[error("{0}")]
    NoClass(String),
    #[error("interrupted")]
    Interrupted,
    #[error("cannot run the program")]
    Io(#[from] io::Error),
}
