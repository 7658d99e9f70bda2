//! Questions answered by typing commands until a condition holds.

use super::{Input, Kind, Mark, Mistake, Standing};
use crate::session::{Command, Outcome};
use crate::text::expression::{self, Facts};
use crate::text::prose;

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
    fn solution_text(&self, separator: &str) -> String {
        let line = |command: &Command| prose::literal(&command.to_string());
        self.solution
            .iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(separator)
    }
}

impl Kind for Goal {
    fn input(&self) -> Input<'_> {
        Input::Commands
    }

    fn instruction(&self) -> Option<String> {
        Some("Type commands; help lists them.".into())
    }

    fn mark(&self, _typed: &str) -> Mark {
        Mark::Unreadable("Answer this one with commands.".into())
    }

    fn mark_outcome(&self, outcome: &Outcome) -> Option<Mark> {
        let facts = Facts::of(outcome);
        // A condition that names a value which this outcome lacks does not hold.
        let holds = |condition: &str| expression::holds(condition, &facts) == Ok(true);
        if holds(&self.until) {
            return Some(Mark::Right);
        }
        let near_miss = self.mistakes.iter().find(|mistake| holds(&mistake.answer));
        near_miss.map(|mistake| Mark::Wrong(mistake.why.clone()))
    }

    fn solution_fault(&self, outcome: &Outcome) -> Option<String> {
        match expression::holds(&self.until, &Facts::of(outcome)) {
            Ok(true) => None,
            Ok(false) => Some("the `solution` does not reach this goal".into()),
            Err(why) => Some(format!("after the `solution`, {why}")),
        }
    }

    fn answer(&self) -> String {
        self.solution_text(", then ")
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        Vec::new()
    }

    fn verdict(&self, standing: Standing) -> String {
        match standing {
            Standing::Solved => "**Done.**".into(),
            Standing::Revealed => format!("**One way:** `{}`.", self.solution_text("`, then `")),
        }
    }
}
