//! How each problem of a drill went, in the words that every front end uses.

use super::{Problem, Task};
use crate::course::progress::Recall;
use crate::course::question::{Question, Standing};

/// One problem of a drill, and how it went.
#[derive(Debug, Clone, PartialEq)]
pub struct ProblemResult {
    /// What was asked.
    pub problem: Problem,
    /// The learner's explanation, or their first wrong answer; printable, and not Markdown.
    pub given: Option<String>,
    /// Why that answer was wrong, as Markdown.
    pub objection: Option<String>,
    /// For an explanation, whether it made each of the points.
    pub made: Vec<bool>,
    /// The mark; `None` until there is one.
    pub recall: Option<Recall>,
}

impl Recall {
    /// The mark, in a word.
    pub fn verdict(self) -> &'static str {
        match self {
            Self::Solid => "right",
            Self::Shaky => "shaky",
            Self::Missed => "missed",
        }
    }
}

impl ProblemResult {
    pub(super) fn new(problem: Problem) -> Self {
        Self {
            problem,
            given: None,
            objection: None,
            made: Vec::new(),
            recall: None,
        }
    }

    /// Keeps the first wrong answer.
    pub(super) fn note_wrong(&mut self, question: &Question, typed: &str, why: String) {
        self.given
            .get_or_insert_with(|| question.kind().restate(typed.trim()));
        self.objection.get_or_insert(why);
    }

    /// Whether it was right without help.
    pub fn is_solid(&self) -> bool {
        self.recall == Some(Recall::Solid)
    }

    /// The mark, in a word or two.
    pub fn verdict(&self) -> &'static str {
        match self.recall {
            Some(recall) => recall.verdict(),
            None if self.given.is_some() => "not marked",
            None => "not answered",
        }
    }

    /// The answer, and why it is right, as Markdown.
    pub fn correction(&self) -> String {
        match &self.problem.task {
            Task::Marked(question) => question.conclusion(if self.is_solid() {
                Standing::Solved
            } else {
                Standing::Revealed
            }),
            Task::Explain(essay) => {
                let point = |(index, point)| match self.made.get(index) {
                    Some(true) => format!("- Made: {point}\n"),
                    Some(false) => format!("- **Left out:** {point}\n"),
                    None => format!("- {point}\n"),
                };
                essay.points.iter().enumerate().map(point).collect()
            }
        }
    }
}

/// Whole seconds as `19:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
