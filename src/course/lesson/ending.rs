//! What a learner is told at the end of a lesson, and at the end of the course.

use super::course::embedded;
use super::{Course, Lesson, LessonStatus, Origin, Page, StepStanding};
use crate::course::progress::Progress;
use crate::text::human;

/// How a lesson has gone.
#[derive(Debug, Clone)]
pub struct Ending {
    /// The counts.
    pub status: LessonStatus,
    /// The index of each step that has a question, and how that stands.
    pub questions: Vec<(usize, StepStanding)>,
}

impl Lesson {
    /// How it has gone so far.
    pub fn ending(&self, progress: &Progress) -> Ending {
        let steps = self.steps.iter().enumerate();
        let asked = steps.filter(|(_, step)| step.question_id().is_some());
        Ending {
            status: self.status(progress),
            questions: asked
                .map(|(index, step)| (index, self.step_standing(step, progress)))
                .collect(),
        }
    }

    /// What it taught, as Markdown: the list on its last page, or else its summary.
    pub fn takeaways(&self, last: &Page) -> String {
        let mut paragraphs = last.text.split("\n\n").map(str::trim);
        let list = paragraphs.find(|paragraph| paragraph.starts_with("- "));
        list.unwrap_or(&self.summary).to_owned()
    }

    /// Whether it is one of the built-in lessons.
    pub fn is_in_course(&self) -> bool {
        matches!(self.origin, Origin::Course(_))
    }
}

impl Ending {
    /// The questions that are worth another go, each with its step's index and a word on why.
    pub fn to_retry(&self) -> impl Iterator<Item = (usize, StepStanding, &'static str)> {
        self.questions.iter().filter_map(|&(index, standing)| {
            let why = match standing {
                StepStanding::Unseen | StepStanding::Unanswered => "not answered yet",
                StepStanding::Missed => "missed",
                StepStanding::Done | StepStanding::FirstTry => return None,
            };
            Some((index, standing, why))
        })
    }

    /// A sentence on the lesson as a whole.
    pub fn headline(&self) -> String {
        let status = self.status;
        let open = (status.questions - status.solved - status.revealed) as u64;
        match (status.finished, status.questions) {
            (false, 0) => "You have not seen every step yet.".into(),
            (false, _) => format!(
                "{} to go before this lesson is done.",
                human::plural(open, "question")
            ),
            (true, 1..) if status.first_try == status.questions => {
                "Lesson complete, and flawless.".into()
            }
            (true, 1..) if self.to_retry().next().is_none() => {
                "Lesson complete, with every question solved.".into()
            }
            (true, _) => "Lesson complete.".into(),
        }
    }

    /// The first-try score as a sentence, once a question has ended.
    pub fn score(&self) -> Option<String> {
        score([self.status]).filter(|_| self.status.solved + self.status.revealed > 0)
    }
}

fn score(lessons: impl IntoIterator<Item = LessonStatus>) -> Option<String> {
    let (mut right, mut unknown, mut questions) = (0, 0, 0);
    for status in lessons {
        right += status.first_try;
        unknown += status.first_try_unknown;
        questions += status.questions;
    }
    let known = format!("{right} of {} right at the first try", questions - unknown);
    match unknown {
        _ if questions == 0 => None,
        0 => Some(format!("{known}.")),
        _ if unknown == questions => Some("Your first tries are unknown.".into()),
        _ => Some(format!("{known}, and {unknown} unknown.")),
    }
}

impl Course {
    /// How many of its lessons are finished.
    pub fn finished(&self, progress: &Progress) -> usize {
        let lessons = self.lessons().iter();
        lessons
            .filter(|lesson| lesson.status(progress).finished)
            .count()
    }

    /// Whether the course's closing message follows `lesson`: it is the last, or none is left.
    pub fn closes_after(&self, lesson: &Lesson, progress: &Progress) -> bool {
        lesson.is_in_course()
            && (self.after(lesson).is_none() || self.finished(progress) == self.lessons().len())
    }

    /// How far the learner came, and their first-try score over the whole course.
    pub fn closing_score(&self, progress: &Progress) -> String {
        let finished = match (self.finished(progress), self.lessons().len()) {
            (finished, all) if finished == all => format!("You have finished all {all} lessons."),
            (finished, all) => format!("You have finished {finished} of the {all} lessons."),
        };
        let statuses = self.lessons().iter().map(|lesson| lesson.status(progress));
        let score = score(statuses.filter(|status| status.finished));
        score.map_or(finished.clone(), |score| format!("{finished} {score}"))
    }

    /// The closing message, as Markdown.
    pub fn closing_message() -> String {
        embedded("reference/closing.md")
    }
}
