//! Why a command failed.

use crate::filter;
use crate::text::human;
use crate::text::number::NumberError;

/// Why a command failed. Displays as one printable line that names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Its [`Job`](super::Job) was cancelled.
    #[error("cancelled; nothing was changed")]
    Cancelled,
    /// It could not be understood or carried out.
    #[error("{}", human::printable(.0))]
    Refused(String),
}

impl Error {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }

    /// `typed` is no `thing` we know: suggests what was `meant`, or else gives the `advice`.
    pub(super) fn unknown(thing: &str, typed: &str, meant: Option<&str>, advice: &str) -> Self {
        let advice =
            meant.map_or_else(|| advice.to_owned(), |name| format!("did you mean {name}?"));
        Self::new(format!(
            "unknown {thing} {}; {advice}",
            human::quoted(typed)
        ))
    }
}

impl From<NumberError> for Error {
    fn from(error: NumberError) -> Self {
        Self::new(error.to_string())
    }
}

/// The engine knows nothing of commands, so the next step is added here.
impl From<filter::Error> for Error {
    fn from(error: filter::Error) -> Self {
        let advice = match error {
            filter::Error::IsGuava => "use import-guava",
            filter::Error::IsSaved => "use open",
            filter::Error::NotSaved | filter::Error::NotGuava(_) => {
                "for a list of items, use add-file"
            }
            filter::Error::Mismatch(_) => "give both the same new command",
            filter::Error::WrongScheme {
                wanted: filter::Scheme::Table,
                ..
            } => "start with: new m=10 k=3 hash=table",
            filter::Error::DigestProbes(_) => "type hash=mixed",
            filter::Error::CannotRemove
            | filter::Error::TooManyCopies
            | filter::Error::CannotCombine(_) => "start again with new kind=counting",
            _ => return Self::new(error.to_string()),
        };
        Self::new(format!("{error}; {advice}"))
    }
}
