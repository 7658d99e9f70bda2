//! The lessons and reference pages that are built into the program.

use std::sync::{Arc, LazyLock};

use super::{Lesson, Origin, StepStanding};
use crate::course::progress::Progress;
use crate::text::human;

#[derive(rust_embed::Embed)]
#[folder = "lessons"]
struct Embedded;

pub(super) fn embedded(name: &str) -> String {
    let file = Embedded::get(name)
        .map(|file| file.data)
        .unwrap_or_default();
    String::from_utf8_lossy(&file).replace("\r\n", "\n")
}

/// The built-in lessons, in order.
#[derive(Debug, Clone)]
pub struct Course {
    lessons: Vec<Arc<Lesson>>,
}

/// A name that is not in the course.
#[derive(Debug, thiserror::Error)]
#[error("there is no lesson {}; {advice}", human::quoted(.name))]
pub struct UnknownLesson {
    name: String,
    advice: String,
}

impl Course {
    /// Every file at the top of `lessons/`, in the order of their names.
    pub fn built_in() -> Self {
        static COURSE: LazyLock<Course> = LazyLock::new(Course::parse);
        COURSE.clone()
    }

    fn parse() -> Self {
        let mut names: Vec<_> = Embedded::iter()
            .filter(|name| name.ends_with(".md") && !name.contains('/'))
            .collect();
        names.sort();
        let parse = |(name, number): (&_, _)| Lesson::parse(embedded(name), Origin::Course(number));
        let names = names.iter().map(AsRef::as_ref);
        Self {
            lessons: names.zip(1..).map(parse).map(Arc::new).collect(),
        }
    }

    /// The lessons, in order.
    pub fn lessons(&self) -> &[Arc<Lesson>] {
        &self.lessons
    }

    /// The built-in lesson with this id.
    pub fn by_id(&self, id: &str) -> Option<&Arc<Lesson>> {
        self.lessons
            .iter()
            .find(|lesson| lesson.id.eq_ignore_ascii_case(id))
    }

    /// The lesson that follows this one in the course.
    pub fn after(&self, lesson: &Lesson) -> Option<&Arc<Lesson>> {
        match lesson.origin {
            Origin::Course(number) => self.lessons.get(number),
            Origin::File(_) => None,
        }
    }

    /// The index of the lesson to carry on with: the one last visited, or the next unfinished one.
    pub fn current(&self, progress: &Progress) -> usize {
        let count = self.lessons.len();
        let visited =
            |index: usize| Some((progress.lessons.get(&self.lessons[index].key())?.at, index));
        let latest = (0..count)
            .filter_map(visited)
            .max()
            .map_or(0, |(_, index)| index);
        // The last answer earns the tick, but the recap is still to come.
        let is_over = |lesson: &Lesson| {
            let last = lesson
                .steps
                .last()
                .map(|step| lesson.step_standing(step, progress));
            lesson.status(progress).finished && last != Some(StepStanding::Unseen)
        };
        (latest..count)
            .chain(0..latest)
            .find(|&index| !is_over(&self.lessons[index]))
            .unwrap_or(latest)
    }

    /// A lesson by id or number.
    pub fn find(&self, name: &str) -> Result<Arc<Lesson>, UnknownLesson> {
        let numbered = || {
            self.lessons
                .get(name.parse::<usize>().ok()?.checked_sub(1)?)
        };
        if let Some(lesson) = self.by_id(name).or_else(numbered) {
            return Ok(Arc::clone(lesson));
        }
        let advice = match human::closest(name, self.lessons.iter().map(|lesson| &*lesson.id)) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("`bloomtutor list` shows all {}", self.lessons.len()),
        };
        Err(UnknownLesson {
            name: name.to_owned(),
            advice,
        })
    }
}

/// The pages to look things up in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Reference {
    /// The terms that the course uses.
    Glossary,
    /// The formula sheet.
    Formulas,
}

impl Reference {
    /// The page, as Markdown.
    pub fn text(self) -> String {
        embedded(&format!("reference/{}.md", self.to_string().to_lowercase()))
    }
}

/// A small working lesson, for a teacher to start from.
pub fn example() -> String {
    embedded("reference/example.md")
}

/// The same, with hash functions that are worked out by hand.
pub fn textbook_example() -> String {
    embedded("reference/textbook.md")
}
