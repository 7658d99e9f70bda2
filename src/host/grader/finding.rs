//! The judgement of one check.

use std::rc::Rc;

use super::cause::Cause;
use super::trial::Trial;

/// How a check came out.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Passed,
    /// The program did something that no sound filter does.
    Failed,
    /// It was answering, but too slowly to finish.
    #[strum(serialize = "too slow")]
    TooSlow,
    /// It answered `skip`.
    #[strum(serialize = "not done")]
    NotDone,
    /// An earlier failure has to be mended first.
    #[strum(serialize = "not run")]
    NotRun,
}

/// A judgement, in words that are safe to print.
pub struct Finding {
    pub status: Status,
    pub summary: String,
    /// What an interviewer would say, though it is no failure.
    pub remarks: Vec<String>,
    /// The trial that failed.
    pub trial: Option<Rc<Trial>>,
    /// The index of the line at fault, if it is one line.
    pub line: Option<usize>,
    /// The cause, where this check alone settles it.
    pub cause: Option<Cause>,
}

impl Finding {
    pub fn new(status: Status, summary: impl Into<String>) -> Self {
        Self {
            status,
            summary: summary.into(),
            remarks: Vec::new(),
            trial: None,
            line: None,
            cause: None,
        }
    }

    pub fn pass(summary: impl Into<String>) -> Self {
        Self::new(Status::Passed, summary)
    }

    pub fn fail(summary: impl Into<String>, trial: &Rc<Trial>) -> Self {
        Self {
            trial: Some(Rc::clone(trial)),
            line: trial.line,
            ..Self::new(Status::Failed, summary)
        }
    }

    pub fn at(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.cause = Some(cause);
        self
    }

    pub fn remark(mut self, remark: Option<String>) -> Self {
        self.remarks.extend(remark);
        self
    }
}
