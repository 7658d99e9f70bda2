//! The result of one check.

use std::time::Duration;

use super::Check;
use super::transcript::{Transcript, cut_middle};
use super::trial::Trial;
use crate::text::human;

/// A longer line of the program's standard error is cut.
const ERROR_COLUMNS: usize = 240;

/// How a check came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// The program did all that was asked.
    Passed,
    /// It did something that no correct filter does.
    Failed,
    /// It answered `skip`.
    #[strum(serialize = "not done")]
    NotDone,
    /// An earlier failure has to be mended first.
    #[strum(serialize = "not run")]
    NotRun,
}

/// A judgement, in words that are safe to print.
#[derive(Debug)]
pub(super) struct Finding {
    pub status: Status,
    pub summary: String,
    pub cause: Option<String>,
    pub note: Option<&'static str>,
    /// The index of the line at fault, if it is one line.
    pub line: Option<usize>,
}

impl Finding {
    pub fn new(status: Status, summary: impl Into<String>) -> Self {
        Self {
            status,
            summary: summary.into(),
            cause: None,
            note: None,
            line: None,
        }
    }

    pub fn pass(summary: impl Into<String>) -> Self {
        Self::new(Status::Passed, summary)
    }

    pub fn fail(summary: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            cause: Some(cause.into()),
            ..Self::new(Status::Failed, summary)
        }
    }

    pub fn at(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub fn skipped() -> Self {
        Self::new(Status::NotDone, "Not done: the program answered skip")
    }
}

/// The result of one check, for a [`Report`](super::Report) to show.
#[derive(Debug)]
pub struct Grade {
    pub(super) check: Check,
    pub(super) finding: Finding,
    /// The input that shows a failure.
    pub(super) transcript: Option<Transcript>,
    /// Lines of a failing program's standard error.
    pub(super) errors: Vec<String>,
    pub(super) elapsed: Duration,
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
