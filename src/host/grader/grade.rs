//! The result of one check.

use std::time::Duration;

use super::check::Check;
use super::finding::{Finding, Status};
use super::transcript::{Transcript, cut_middle};
use super::trial::Trial;
use crate::text::human;

/// A longer line of the program's standard error is cut.
const ERROR_COLUMNS: usize = 240;

/// The result of one check.
#[derive(Debug)]
pub struct Grade {
    pub check: Check,
    pub finding: Finding,
    /// The input that shows a failure.
    pub transcript: Option<Transcript>,
    /// Lines of a failing program's standard error.
    pub errors: Vec<String>,
    pub elapsed: Duration,
}

impl Grade {
    pub(super) fn new(
        check: Check,
        finding: Finding,
        trial: Option<&Trial>,
        elapsed: Duration,
    ) -> Self {
        let failed = trial.filter(|_| finding.status == Status::Failed);
        Self {
            check,
            transcript: failed.map(|trial| Transcript::of(trial, finding.line)),
            finding,
            errors: failed.map_or_else(Vec::new, |trial| excerpt(&trial.errors)),
            elapsed,
        }
    }

    /// How the check came out.
    pub fn status(&self) -> Status {
        self.finding.status
    }
}

/// Keeps both ends, since Java puts the message above its stack trace and Python below.
fn excerpt(errors: &str) -> Vec<String> {
    let lines = errors.lines().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<String> = lines
        .map(|line| {
            let line = line.trim_end().replace('\t', "    ");
            let end = line.floor_char_boundary(ERROR_COLUMNS);
            let more = if end < line.len() { "…" } else { "" };
            format!("{}{more}", human::printable(&line[..end]))
        })
        .collect();
    cut_middle(&mut lines, "…".into());
    lines
}
