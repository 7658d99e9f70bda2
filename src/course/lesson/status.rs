//! What saved progress means for a lesson as it is today.

use serde::Serialize;

use super::{Lesson, Step};
use crate::course::progress::Progress;
use crate::course::question::Standing;

/// How far a learner has come. Steps and questions that no longer exist are not counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct LessonStatus {
    /// How many steps the lesson has.
    pub steps: usize,
    /// How many of them have been seen.
    pub seen: usize,
    /// Whether all have.
    pub finished: bool,
    /// How many questions the lesson has.
    pub questions: usize,
    /// How many of them were solved.
    pub solved: usize,
    /// How many were revealed, and not solved since.
    pub revealed: usize,
    /// The index of the step to open at.
    #[serde(skip)]
    pub resume: usize,
}

/// How far a learner has come with one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepStanding {
    /// They have not been there.
    Unseen,
    /// They have, but its question was skipped or revealed.
    Unsolved,
    /// They have, and solved its question if it has one.
    Done,
}

impl Lesson {
    /// How far the learner has come with one of this lesson's steps.
    pub fn step_standing(&self, step: &Step, progress: &Progress) -> StepStanding {
        let record = progress
            .lessons
            .get(&self.key())
            .filter(|record| record.seen.contains(&step.id));
        match (record, step.question_id()) {
            (None, _) => StepStanding::Unseen,
            (Some(record), Some(id)) if record.questions.get(id) != Some(&Standing::Solved) => {
                StepStanding::Unsolved
            }
            (Some(_), _) => StepStanding::Done,
        }
    }

    /// How far the learner has come in this lesson.
    pub fn status(&self, progress: &Progress) -> LessonStatus {
        let record = progress
            .lessons
            .get(&self.key())
            .cloned()
            .unwrap_or_default();
        let steps = self.steps.len();
        let seen = self
            .steps
            .iter()
            .filter(|step| record.seen.contains(&step.id))
            .count();
        let questions = || self.steps.iter().filter_map(Step::question_id);
        let ended = |standing| {
            questions()
                .filter(|id| record.questions.get(*id) == Some(&standing))
                .count()
        };
        let finished = seen == steps;
        let left_at = self.step_index(&record.step);
        LessonStatus {
            steps,
            seen,
            finished,
            questions: questions().count(),
            solved: ended(Standing::Solved),
            revealed: ended(Standing::Revealed),
            // A lesson that was read to its end opens at its start.
            resume: left_at
                .filter(|index| !finished || index + 1 < steps)
                .unwrap_or(0),
        }
    }
}

impl std::fmt::Display for LessonStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self { seen: 0, .. } => write!(f, "not started"),
            Self {
                finished: false, ..
            } => write!(f, "at step {} of {}", self.resume + 1, self.steps),
            Self { revealed: 0, .. } => {
                write!(f, "done, {}/{} solved", self.solved, self.questions)
            }
            _ => write!(
                f,
                "done, {}/{} solved, {} revealed",
                self.solved, self.questions, self.revealed
            ),
        }
    }
}
