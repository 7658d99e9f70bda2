//! Questions answered by typing commands until a condition holds.

use super::Mistake;
use crate::session::{Command, Outcome};
use crate::text::expression::{self, Facts};

/// A state of affairs for the learner to bring about.
#[derive(Debug, Clone, PartialEq)]
pub struct Goal {
    /// An [`expression`] over the outcome of the learner's latest command.
    pub until: String,
    /// Commands that reach the goal, shown on a reveal.
    pub solution: Vec<Command>,
    /// Near misses: conditions like `until`, each with what is still missing.
    pub mistakes: Vec<Mistake<String>>,
}

impl Goal {
    /// Whether this outcome ends the goal. One that lacks a value the condition names does not.
    pub fn is_met_by(&self, outcome: &Outcome) -> bool {
        expression::holds(&self.until, &Facts::of(outcome)).unwrap_or(false)
    }

    /// What is still missing, if this outcome is a near miss.
    pub(super) fn near_miss(&self, outcome: &Outcome) -> Option<&str> {
        let facts = Facts::of(outcome);
        let applies =
            |mistake: &&Mistake<String>| expression::holds(&mistake.answer, &facts) == Ok(true);
        self.mistakes
            .iter()
            .find(applies)
            .map(|mistake| mistake.why.as_str())
    }

    pub(super) fn solution_text(&self, separator: &str) -> String {
        let lines: Vec<String> = self.solution.iter().map(Command::to_string).collect();
        lines.join(separator)
    }
}
