//! Lessons: Markdown files whose every number comes from the engine.
//!
//! A file is parsed into a [`Lesson`], a [`Replay`] runs its steps to make [`Page`]s, and a
//! [`LessonSession`] is one learner's way through those pages.

mod ask;
mod course;
mod ending;
mod glossary;
mod located;
mod page;
mod parse;
mod problem;
mod replay;
mod session;
mod status;
mod template;

use std::ops::Range;
use std::path::PathBuf;

pub(super) use ask::Ask;
pub use course::{Course, Reference, UnknownLesson, example, textbook_example};
pub use ending::Ending;
pub use glossary::look_up;
use located::Located;
pub use page::{Page, State};
pub use problem::LessonProblem;
pub use replay::{Replay, ReplayEvent};
pub use session::LessonSession;
pub use status::{LessonStatus, StepStanding};
pub(super) use template::fill;

/// A parsed lesson file.
#[derive(Debug, Clone)]
pub struct Lesson {
    /// Names the lesson on the command line and in saved progress.
    pub id: String,
    /// What it is called.
    pub title: String,
    /// One line on what it teaches.
    pub summary: String,
    /// How long it takes.
    pub minutes: u32,
    /// Its steps, in order.
    pub steps: Vec<Step>,
    /// Where it came from.
    pub origin: Origin,
    /// What is wrong with the file as written; a [`Replay`] finds the rest.
    pub problems: Vec<LessonProblem>,
    source: String,
    /// The picture for steps that choose none.
    show: Option<Located>,
}

/// Where a lesson came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// The course, with its number there.
    Course(usize),
    /// Somebody's own file.
    File(PathBuf),
}

/// One `##` section of a lesson, before its commands have run.
#[derive(Debug, Clone, Default)]
pub struct Step {
    /// Names the step in saved progress and in links.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// Where its heading is in the file.
    pub at: Range<usize>,
    text: Vec<Located>,
    notes: Vec<Located>,
    run: Vec<Located>,
    peek: Vec<Located>,
    names: Vec<(String, Located)>,
    show: Option<Located>,
    ask: Option<Ask>,
}

impl Lesson {
    /// The key of its progress. An outside lesson's can never equal a built-in one's.
    pub fn key(&self) -> String {
        match self.origin {
            Origin::Course(_) => self.id.clone(),
            Origin::File(_) => format!("file:{}", self.id),
        }
    }

    /// Its title, after its number if it has one.
    pub fn heading(&self) -> String {
        match self.origin {
            Origin::Course(number) => format!("{number} · {}", self.title),
            Origin::File(_) => self.title.clone(),
        }
    }

    /// The index of the step with this id.
    pub fn step_index(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }
}

impl Step {
    /// The id of its question, if it has one.
    pub fn question_id(&self) -> Option<&str> {
        self.ask.as_ref().map(|ask| ask.id(&self.id))
    }
}
