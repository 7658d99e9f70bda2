//! One learner's way through one lesson, whichever front end shows it.

use std::sync::Arc;

use super::{Lesson, Page, Picture, State, Step};
use crate::course::lab::Measurement;
use crate::course::progress::{LessonRecord, Progress, Timestamp};
use crate::course::question::Attempt;

/// The current step, the pages replayed so far, and the attempt at each page's question.
#[derive(Debug)]
pub struct LessonSession {
    lesson: Arc<Lesson>,
    pages: Vec<(Page, Option<Attempt>)>,
    index: usize,
}

impl LessonSession {
    /// Starts at a step, with no pages yet.
    pub fn new(lesson: Arc<Lesson>, index: usize) -> Self {
        let index = index.min(lesson.steps.len().saturating_sub(1));
        Self {
            lesson,
            pages: Vec::new(),
            index,
        }
    }

    /// Takes the next page from the lesson's [`Replay`](super::Replay).
    pub fn receive(&mut self, page: Page) {
        let attempt = page.question.clone().map(Attempt::new);
        self.pages.push((page, attempt));
    }

    /// Measures the current step's chart here and now, for a front end with no other thread.
    pub fn measure(&mut self) {
        if let Some((page, _)) = self.pages.get_mut(self.index) {
            page.measure();
        }
    }

    /// Adds a measurement to the chart on a step's page.
    pub fn record(&mut self, index: usize, measurement: Measurement) {
        if let Some((
            Page {
                picture: Picture::Chart(_, chart),
                ..
            },
            _,
        )) = self.pages.get_mut(index)
        {
            chart.record(measurement);
        }
    }

    /// The lesson being taken.
    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    /// The index of the current step.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The current step; `None` only in a lesson that has none.
    pub fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.index)
    }

    /// Whether no step follows this one.
    pub fn is_on_last_step(&self) -> bool {
        self.index + 1 >= self.lesson.steps.len()
    }

    /// Moves to a step, and says whether there is such a step.
    pub fn go_to(&mut self, index: usize) -> bool {
        let exists = index < self.lesson.steps.len();
        if exists {
            self.index = index;
        }
        exists
    }

    /// The current step's page, once the replay has reached it.
    pub fn page(&self) -> Option<&Page> {
        self.pages.get(self.index).map(|(page, _)| page)
    }

    /// The attempt at the current step's question.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.pages.get(self.index)?.1.as_ref()
    }

    /// The attempt at the current step's question, while that is still open.
    pub fn open_attempt(&mut self) -> Option<&mut Attempt> {
        let attempt = self.pages.get_mut(self.index)?.1.as_mut();
        attempt.filter(|attempt| attempt.is_open())
    }

    /// Whether the current step has a question that is still open.
    pub fn is_asking(&self) -> bool {
        self.attempt().is_some_and(Attempt::is_open)
    }

    /// Whether the current step has a question that has been solved or revealed.
    pub fn is_answered(&self) -> bool {
        self.attempt().is_some_and(|attempt| !attempt.is_open())
    }

    /// Asks the current step's question afresh.
    pub fn ask_again(&mut self) {
        if let Some((page, attempt)) = self.pages.get_mut(self.index) {
            *attempt = page.question.clone().map(Attempt::new);
        }
    }

    /// The engine as the learner should now see it: the bits change only after they answer.
    pub fn state(&self) -> Option<&State> {
        let page = self.page()?;
        Some(if self.is_answered() {
            page.resolved()
        } else {
            &page.opening
        })
    }

    /// What there is to remember about the current step.
    pub fn progress(&self, now: Timestamp) -> Progress {
        let Some(step) = self.step() else {
            return Progress::default();
        };
        let ended = |attempt: &Attempt| Some((attempt.question().id.clone(), attempt.standing()?));
        let record = LessonRecord {
            at: now,
            step: step.id.clone(),
            seen: [step.id.clone()].into(),
            questions: self.attempt().and_then(ended).into_iter().collect(),
        };
        Progress {
            lessons: [(self.lesson.key(), record)].into(),
            ..Progress::default()
        }
    }
}
