//! How each problem of a drill went, in the words that every front end uses.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Problem, Task};
use crate::course::lesson::{Course, Lesson};
use crate::course::progress::Recall;
use crate::course::question::{Expects, Question, Standing};
use crate::text::human;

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

    /// The wrong number that was given, if one was.
    pub(super) fn given_number(&self) -> Option<f64> {
        match &self.problem.task {
            Task::Marked(question) if let Expects::Number(number) = &question.expects => {
                number.unit.read(self.given.as_ref()?).ok()
            }
            _ => None,
        }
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

/// A lesson to go back to.
#[derive(Debug, Clone)]
pub struct Revision {
    /// The lesson.
    pub lesson: Arc<Lesson>,
    /// The steps that teach what was shaky or missed, counted from 1.
    pub steps: BTreeSet<usize>,
}

impl Revision {
    /// `steps 3 and 8`.
    pub fn places(&self) -> String {
        let plural = if self.steps.len() == 1 { "" } else { "s" };
        format!("step{plural} {}", human::list(&self.steps, "and"))
    }
}

/// What to study after these results, starting with the lesson that has most to go over.
pub fn revisions(results: &[ProblemResult], course: &Course) -> Vec<Revision> {
    let weak = (results.iter()).filter(|result| result.recall.is_some() && !result.is_solid());
    let places: Vec<_> = weak
        .filter_map(|it| it.problem.teaches.find(course))
        .collect();
    let revision = |lesson: &Arc<Lesson>| Revision {
        lesson: lesson.clone(),
        steps: (places.iter().filter(|(taught, _)| taught.id == lesson.id))
            .map(|(_, index)| index + 1)
            .collect(),
    };
    let mut revisions: Vec<_> = course.lessons().iter().map(revision).collect();
    revisions.retain(|revision| !revision.steps.is_empty());
    revisions.sort_by_key(|revision| Reverse(revision.steps.len()));
    revisions
}

/// Whole seconds as `19:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
