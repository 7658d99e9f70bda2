//! What is remembered of a learner's tries at one question. Nothing that they typed is kept.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::course::question::{Attempt, Standing};

/// How the first try at a question went. Of two made at the same moment, the lesser counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FirstTry {
    /// It was made before first tries were recorded.
    Unknown,
    /// The answer was wrong.
    Wrong,
    /// The learner asked for the hint or the answer.
    Helped,
    /// The answer was right.
    Right,
}

/// A learner's tries at one question, over all their visits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tries {
    /// When the first was made.
    pub at: Timestamp,
    /// How it went. No later try changes this.
    pub first: FirstTry,
    /// Whether, on any visit, it was solved without a wrong answer or a hint.
    pub unaided: bool,
    /// The wrong answers given, of those that the lesson lists, in the lesson's own words.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub wrong: BTreeSet<String>,
}

impl Tries {
    /// What has happened in `attempt`; `None` until the learner has answered or asked for help.
    pub fn of(attempt: &Attempt, now: Timestamp) -> Option<Self> {
        let first = match attempt.standing() {
            _ if attempt.began_wrong() => FirstTry::Wrong,
            _ if !attempt.is_unaided() => FirstTry::Helped,
            Some(Standing::Revealed) => FirstTry::Helped,
            Some(Standing::Solved) => FirstTry::Right,
            None => return None,
        };
        Some(Self {
            at: now,
            first,
            unaided: first == FirstTry::Right,
            wrong: attempt.listed_mistakes().clone(),
        })
    }

    pub(super) fn merge(&mut self, other: Self) {
        (self.at, self.first) = (self.at, self.first).min((other.at, other.first));
        self.unaided |= other.unaided;
        self.wrong.extend(other.wrong);
    }
}
