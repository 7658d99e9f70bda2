//! One thing to ask, and its form as text that needs no screen.

use std::fmt;
use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Situation, Topic};
use crate::course::lesson::{Course, Lesson};
use crate::course::progress::Recall;
use crate::course::question::Question;

/// One question of a drill or a worksheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// The id of the written question or generator that it came from.
    pub card: &'static str,
    /// What it is about.
    pub topic: Topic,
    /// The lesson step that teaches it.
    pub teaches: Link,
    /// What the learner has to do.
    pub task: Task,
    /// In a mock interview, the scenario as it stands.
    pub situation: Option<Situation>,
}

/// The two ways of being marked.
#[derive(Debug, Clone, PartialEq)]
pub enum Task {
    /// The program marks the answer. Its explanation is the worked solution.
    Marked(Question),
    /// The learner answers in their own words, then marks themselves.
    Explain(Essay),
}

/// Something to explain without notes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Essay {
    /// What is asked, as Markdown.
    pub prompt: &'static str,
    /// The points of a good answer, as plain text.
    pub points: &'static [String],
}

impl Essay {
    /// The mark for an explanation, given whether it made each of the points.
    pub fn mark(self, made: &[bool]) -> Recall {
        let count = made.iter().filter(|made| **made).count();
        match self.points.len() {
            points if count + 1 >= points => Recall::Solid,
            points if count * 2 >= points => Recall::Shaky,
            _ => Recall::Missed,
        }
    }

    /// Its points, as a Markdown list.
    pub fn solution(self) -> String {
        format!(
            "A good answer makes these points:\n\n- {}",
            self.points.join("\n- ")
        )
    }
}

/// A step of a built-in lesson, shown as `lesson/step`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The lesson's id.
    pub lesson: &'static str,
    /// The step's id.
    pub step: &'static str,
}

impl Link {
    pub(super) fn new(path: &'static str) -> Self {
        let (lesson, step) = path.split_once('/').expect("a link is written lesson/step");
        Self { lesson, step }
    }

    /// The lesson, and the index of the step in it.
    pub fn find(self, course: &Course) -> Option<(&Arc<Lesson>, usize)> {
        let lesson = course.by_id(self.lesson)?;
        Some((lesson, lesson.step_index(self.step)?))
    }

    /// `5 · Deletion, step 3: The shared bit`.
    pub fn describe(self, course: &Course) -> Option<String> {
        let (lesson, index) = self.find(course)?;
        Some(format!(
            "{}, step {}: {}",
            lesson.heading(),
            index + 1,
            lesson.steps[index].title
        ))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.lesson, self.step)
    }
}

impl Problem {
    /// Its own id: the card's, unless a scenario asks it in its own words.
    pub fn id(&self) -> &str {
        match &self.task {
            Task::Marked(question) => &question.id,
            Task::Explain(_) => self.card,
        }
    }

    /// A few words that tell it apart in a list. They may give the answer away.
    pub fn title(&self) -> String {
        self.id().replace('-', " ")
    }

    /// The question alone, as Markdown.
    pub fn stem(&self) -> &str {
        match &self.task {
            Task::Marked(question) => &question.prompt,
            Task::Explain(essay) => essay.prompt,
        }
    }

    /// The whole question as Markdown, with its options if it has any.
    pub fn prompt(&self) -> String {
        match &self.task {
            Task::Marked(question) => question.describe().markdown(),
            Task::Explain(essay) => essay.prompt.to_owned(),
        }
    }

    /// The answer on one line, as a learner could type it.
    pub fn answer(&self) -> String {
        match &self.task {
            Task::Marked(question) => question.answer(),
            Task::Explain(essay) => essay.points.join(". ") + ".",
        }
    }

    /// The working or the reasons, as Markdown.
    pub fn solution(&self) -> String {
        match &self.task {
            Task::Marked(question) => question.explanation.clone(),
            Task::Explain(essay) => essay.solution(),
        }
    }
}

/// What `drill --json` prints.
impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, number) = match &self.task {
            Task::Marked(question) => (
                question.describe().kind,
                question.kind().value_and_tolerance(),
            ),
            Task::Explain(_) => ("explain", None),
        };
        let (value, tolerance) = number.unzip();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("topic", self.topic.name())?;
        object.serialize_entry("prompt", &self.prompt())?;
        object.serialize_entry("answer", &self.answer())?;
        object.serialize_entry("solution", &self.solution())?;
        object.serialize_entry("id", self.card)?;
        object.serialize_entry("round", <&str>::from(self.topic.round()))?;
        object.serialize_entry("kind", kind)?;
        object.serialize_entry("value", &value)?;
        object.serialize_entry("tolerance", &tolerance)?;
        object.serialize_entry("lesson", self.teaches.lesson)?;
        object.serialize_entry("step", self.teaches.step)?;
        if let Some(situation) = &self.situation {
            object.serialize_entry("scenario", situation.title)?;
            object.serialize_entry("stage", &situation.stage.to_string())?;
            object.serialize_entry("facts", &situation.facts)?;
        }
        object.end()
    }
}
