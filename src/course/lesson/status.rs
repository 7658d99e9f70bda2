//! What saved progress means for a lesson as it is today.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Lesson, Step};
use crate::course::progress::{FirstTry, LessonRecord, Progress};
use crate::course::question::Standing;

/// How far a learner has come. Steps and questions that no longer exist are not counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct LessonStatus {
    /// How many steps the lesson has.
    pub steps: usize,
    /// How many of them have been seen.
    pub seen: usize,
    /// Whether every question has been answered or revealed, now or before the lesson was edited.
    pub finished: bool,
    /// How many questions the lesson has.
    pub questions: usize,
    /// How many of them were solved.
    pub solved: usize,
    /// How many were revealed, and not solved since.
    pub revealed: usize,
    /// How many were right at the first try.
    pub first_try: usize,
    /// How many were answered before first tries were recorded.
    pub first_try_unknown: usize,
    /// The index of the step to open at.
    #[serde(skip)]
    pub resume: usize,
}

/// How far a learner has come with one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepStanding {
    /// They have not been there.
    Unseen,
    /// They have, but its question is still open.
    Unanswered,
    /// Its question was revealed, or took a hint or more than one try.
    Missed,
    /// It has no question; or that was solved on a retry, or before first tries were recorded.
    Done,
    /// Its question was right at the first try.
    FirstTry,
}

impl StepStanding {
    fn of(step: &Step, record: &LessonRecord) -> Self {
        let Some(id) = step.question_id() else {
            let is_seen = record.seen.contains(&step.id);
            return if is_seen { Self::Done } else { Self::Unseen };
        };
        let tries = record.tries.get(id);
        let tries = tries.map(|tries| (tries.first, tries.unaided));
        match (record.questions.get(id), tries) {
            (None, _) if record.seen.contains(&step.id) => Self::Unanswered,
            (None, _) => Self::Unseen,
            (_, Some((FirstTry::Right, _))) => Self::FirstTry,
            (Some(Standing::Solved), Some((FirstTry::Unknown, _) | (_, true))) => Self::Done,
            _ => Self::Missed,
        }
    }

    fn is_left_to_do(self) -> bool {
        matches!(self, Self::Unseen | Self::Unanswered)
    }
}

impl Lesson {
    /// How far the learner has come with one of this lesson's steps.
    pub fn step_standing(&self, step: &Step, progress: &Progress) -> StepStanding {
        let record = progress.lessons.get(&self.key());
        record.map_or(StepStanding::Unseen, |record| {
            StepStanding::of(step, record)
        })
    }

    /// How far the learner has come in this lesson.
    pub fn status(&self, progress: &Progress) -> LessonStatus {
        let record = progress.lessons.get(&self.key());
        self.status_in(record.unwrap_or(&LessonRecord::default()))
    }

    pub(super) fn status_in(&self, record: &LessonRecord) -> LessonStatus {
        let steps = self.steps.len();
        let seen = (self.steps.iter())
            .filter(|step| record.seen.contains(&step.id))
            .count();
        let ids = || self.steps.iter().filter_map(Step::question_id);
        let ended = |standing| {
            let endings = ids().filter_map(|id| record.questions.get(id));
            endings.filter(|ended| **ended == standing).count()
        };
        let began = |first| {
            let tries = ids().filter_map(|id| record.tries.get(id));
            tries.filter(|tries| tries.first == first).count()
        };
        let questions = ids().count();
        let (solved, revealed) = (ended(Standing::Solved), ended(Standing::Revealed));
        let finished = record.finished
            || match questions {
                0 => seen == steps,
                _ => solved + revealed == questions,
            };
        let first_to_do =
            (self.steps.iter()).position(|step| StepStanding::of(step, record).is_left_to_do());
        let resume = match self.step_index(&record.step) {
            Some(index) if index + 1 < steps => index,
            _ if finished => 0,
            Some(last) if self.steps[last].question_id().is_some() => last,
            _ => first_to_do.unwrap_or(0),
        };
        LessonStatus {
            steps,
            seen,
            finished,
            questions,
            solved,
            revealed,
            first_try: began(FirstTry::Right),
            first_try_unknown: began(FirstTry::Unknown),
            resume,
        }
    }
}

impl Display for LessonStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.finished {
            return match self.seen {
                0 => write!(f, "not started"),
                _ => write!(f, "at step {} of {}", self.resume + 1, self.steps),
            };
        }
        write!(f, "done, {}/{} solved", self.solved, self.questions)?;
        if self.revealed > 0 {
            write!(f, ", {} revealed", self.revealed)?;
        }
        match (self.first_try, self.first_try_unknown) {
            _ if self.solved == 0 => Ok(()),
            (0, 1..) => write!(f, ", first tries unknown"),
            (known, 1..) => write!(f, ", {known} or more first try"),
            (known, 0) => write!(f, ", {known} first try"),
        }
    }
}
