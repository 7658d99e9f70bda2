//! Why grading could not go on.

use std::io;

/// Why grading could not go on. A program that fails a check is no error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program does not exist, or may not be run.
    #[error("cannot start {name}: {reason}. {advice}")]
    CannotStart {
        /// The program, quoted.
        name: String,
        /// What the system said.
        reason: String,
        /// What to try next.
        advice: &'static str,
    },
    /// The interrupt flag was set.
    #[error("interrupted")]
    Interrupted,
    /// The system could not say whether the program was still running.
    #[error("cannot watch the program")]
    Watch(#[from] io::Error),
}
