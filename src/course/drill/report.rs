//! What happened in a drill, in the words that every front end uses.

use std::fmt;

use super::{Drill, Problem, Strength, Task};
use crate::course::progress::Recall;
use crate::course::question::{Expects, Standing};
use crate::text::human;
use crate::text::prose;

/// One problem of a drill, and how it went.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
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

impl Entry {
    pub(super) fn new(problem: Problem) -> Self {
        Self {
            problem,
            given: None,
            objection: None,
            made: Vec::new(),
            recall: None,
        }
    }

    /// Keeps the first wrong answer. A letter is spelt out, as it means nothing without its option.
    pub(super) fn note_wrong(&mut self, expects: &Expects, typed: &str, why: String) {
        let option = match expects {
            Expects::Choice(choices) => choices
                .find(typed)
                .and_then(|index| choices.lettered().nth(index)),
            _ => None,
        };
        self.given.get_or_insert_with(|| match option {
            Some((_, option)) => prose::plain(&option.text),
            None => human::shortened(typed.trim()),
        });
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

impl Drill {
    /// Whether there is anything to sum up: not if it was left before the first mark.
    pub fn has_summary(&self) -> bool {
        self.ran_out_of_time() || self.entries().iter().any(|entry| entry.recall.is_some())
    }

    /// The tally: `7 of 10 right, 1 shaky, 2 missed`.
    pub fn headline(&self) -> String {
        let count = |recall| {
            self.entries()
                .iter()
                .filter(|entry| entry.recall == Some(recall))
                .count()
        };
        let [solid, shaky, missed] = [Recall::Solid, Recall::Shaky, Recall::Missed].map(count);
        let marked = solid + shaky + missed;
        let total = if self.is_mock() {
            self.plan().count
        } else {
            marked
        };
        let bell = if self.ran_out_of_time() {
            "Time is up: "
        } else {
            ""
        };
        let others = [
            (shaky, "shaky"),
            (missed, "missed"),
            (total - marked, "not answered"),
        ];
        let others = others
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!(", {count} {word}"));
        format!(
            "{bell}{solid} of {total} right{}",
            others.collect::<String>()
        )
    }
}

/// Whole seconds as `19:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl fmt::Display for Strength {
    /// `sizing: 75%, 4 of 10 tried, 1 due`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            topic,
            level,
            cards,
            tried,
            due,
        } = self;
        match level {
            Some(level) => write!(
                f,
                "{topic}: {:.0}%, {tried} of {cards} tried, {due} due",
                level * 100.0
            ),
            None => write!(f, "{topic}: not tried yet"),
        }
    }
}
