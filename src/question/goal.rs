//! Questions answered by typing commands until a condition holds.

use super::expression::{self, Facts};
use crate::workbench::{Command, Outcome};

/// A state of affairs for the learner to bring about.
#[derive(Debug, Clone, PartialEq)]
pub struct Goal {
    /// An [`expression`] over the outcome of the learner's latest command.
    pub until: String,
    /// Commands that reach the goal, shown on a reveal.
    pub solution: Vec<Command>,
}

impl Goal {
    /// Whether this outcome ends the goal. One that lacks a value the condition names does not.
    pub fn is_met_by(&self, outcome: &Outcome) -> bool {
        expression::holds(&self.until, &Facts::of(outcome)).unwrap_or(false)
    }

    pub(super) fn solution_text(&self) -> String {
        let lines: Vec<String> = self.solution.iter().map(Command::to_string).collect();
        lines.join(", then ")
    }
}
