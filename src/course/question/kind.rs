//! What each kind of question must say for itself.

use serde::{Deserialize, Serialize};

use super::Input;
use crate::session::Outcome;
use crate::text::human;

/// What one answer earned. The reasons are Markdown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mark {
    /// It is the answer.
    Right,
    /// It is an answer, but not the right one, for this reason.
    Wrong(String),
    /// It could not be read as an answer, so it does not count as a try.
    Unreadable(String),
}

/// A wrong answer that learners are likely to give.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake<T> {
    /// The wrong answer.
    pub answer: T,
    /// The slip that leads to it.
    pub why: String,
}

/// How a question ended. Solving ranks above revealing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The learner asked to be shown.
    Revealed,
    /// The learner found the answer.
    Solved,
}

impl Standing {
    /// The sentence that gives an answer, which is Markdown.
    pub(super) fn verdict(self, answer: &str) -> String {
        match self {
            Self::Solved => format!("**Right: {answer}.**"),
            Self::Revealed => format!("**Answer: {answer}.**"),
        }
    }
}

/// One kind of question. Its texts are Markdown.
pub(in crate::course) trait Kind {
    fn input(&self) -> Input<'_>;

    /// What to type, where the prompt does not make it plain.
    fn instruction(&self) -> Option<String> {
        None
    }

    fn mark(&self, typed: &str) -> Mark;

    /// What the outcome of a learner's command earns, if anything.
    fn mark_outcome(&self, _outcome: &Outcome) -> Option<Mark> {
        None
    }

    /// What is wrong with the question, if its own commands end in this outcome.
    fn solution_fault(&self, _outcome: &Outcome) -> Option<String> {
        None
    }

    /// The answer, as a learner could type it.
    fn answer(&self) -> String;

    /// The unrounded answer and the share by which one may miss it, if it is a number.
    fn value_and_tolerance(&self) -> Option<(f64, f64)> {
        None
    }

    /// The listed wrong answers, as a learner could type them.
    fn mistakes(&self) -> Vec<Mistake<String>>;

    /// The listed wrong answer that `typed` amounts to, if any.
    fn listed_mistake(&self, typed: &str) -> Option<String> {
        let Mark::Wrong(why) = self.mark(typed) else {
            return None;
        };
        let mut listed = self.mistakes().into_iter();
        Some(listed.find(|mistake| mistake.why == why)?.answer)
    }

    /// The sentence that gives the answer once the question has ended.
    fn verdict(&self, standing: Standing) -> String {
        standing.verdict(&self.answer())
    }

    /// A typed answer as plain text that makes sense away from the question.
    fn restate(&self, typed: &str) -> String {
        human::shortened(typed)
    }

    /// How many wrong answers can come before a right one that is still more than a guess.
    fn fair_retries(&self) -> u32 {
        1
    }
}
