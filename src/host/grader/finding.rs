//! The judgement of one check.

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
pub struct Finding {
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
