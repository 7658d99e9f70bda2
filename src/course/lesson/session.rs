//! The one way through a lesson, for the screen, the projector and plain text.

use std::sync::Arc;

use super::{Lesson, Page, Replay, ReplayEvent, State, Step};
use crate::course::Language;
use crate::course::picture::{Control, Live, Picture};
use crate::course::progress::{LessonRecord, Progress, Timestamp, Tries};
use crate::course::question::{Attempt, Standing};
use crate::session::{Scene, Zoom};

/// The current step, the pages replayed so far, and the attempt at each page's question.
#[derive(Debug)]
pub struct LessonSession {
    lesson: Arc<Lesson>,
    pages: Vec<(Page, Option<Attempt>)>,
    problems: Option<String>,
    index: usize,
    /// The language of every listing in the lesson.
    language: Language,
    /// What the board showed before the latest move, if the change is worth playing.
    previous_scene: Option<Scene>,
}

impl LessonSession {
    /// Starts at a step, with no pages yet.
    pub fn new(lesson: Arc<Lesson>, index: usize) -> Self {
        Self {
            index: index.min(lesson.steps.len().saturating_sub(1)),
            lesson,
            pages: Vec::new(),
            problems: None,
            language: Language::default(),
            previous_scene: None,
        }
    }

    /// Takes in what a [`Replay::stream`] in the background has sent.
    pub fn receive(&mut self, event: ReplayEvent) {
        match event {
            ReplayEvent::Page(mut page) => {
                let attempt = ask(&mut page);
                self.pages.push((*page, attempt));
                self.set_language(self.language);
            }
            ReplayEvent::Problems(problems) => self.problems = Some(problems),
            ReplayEvent::Measured(index, measurement) => {
                if let Some((page, _)) = self.pages.get_mut(index)
                    && let Picture::Chart(_, chart) = &mut page.picture
                {
                    chart.record(measurement);
                }
            }
        }
    }

    /// Replays as far as the current step and measures its chart, for a front end that can wait.
    pub async fn catch_up(&mut self, replay: &mut Replay) {
        while self.pages.len() <= self.index
            && let Some(page) = replay.next_page().await
        {
            self.receive(ReplayEvent::Page(Box::new(page)));
        }
        self.problems = replay.described_problems();
        if let (Some((page, _)), None) = (self.pages.get_mut(self.index), &self.problems) {
            page.measure(replay.job()).await;
        }
    }

    /// What is wrong with the lesson, as its author should see it. A faulty lesson has no pages.
    pub fn problems(&self) -> Option<&str> {
        self.problems.as_deref()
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
            let scene = self.state().map(|state| &state.scene);
            self.previous_scene = scene.filter(|_| index == self.index + 1).cloned();
            self.index = index;
        }
        exists
    }

    /// Acts on the open question, if there is one, and says whether that ended it.
    pub fn respond(&mut self, act: impl FnOnce(&mut Attempt)) -> bool {
        let is_asking = self.is_asking();
        let Some((page, Some(attempt))) = self.pages.get_mut(self.index).filter(|_| is_asking)
        else {
            return false;
        };
        act(attempt);
        let Some(standing) = attempt.standing() else {
            return false;
        };
        if let Some(live) = page.picture.live_mut() {
            live.set_asking(false);
        }
        // A learner who reached a goal has seen their own commands, and needs no others played.
        let is_own_work = attempt.question().is_goal() && standing == Standing::Solved;
        let page = self.page().filter(|page| page.answered.is_some());
        let page = page.filter(|_| !is_own_work);
        self.previous_scene = page.map(|page| page.opening.scene.clone());
        true
    }

    /// A presenter's click: reveals the open question's answer, or else goes on to the next step.
    pub fn forward(&mut self) {
        if !self.respond(Attempt::reveal) && self.go_to(self.index + 1) {
            self.ask_again();
        }
    }

    /// Takes back exactly one [`forward`](Self::forward).
    pub fn back(&mut self) {
        if self.is_answered() {
            self.ask_again();
        } else {
            self.go_to(self.index.wrapping_sub(1));
        }
    }

    /// The board before and after the latest step forward or answer, once, to be animated.
    pub fn take_change(&mut self) -> Option<(Scene, &Scene)> {
        Some((self.previous_scene.take()?, &self.state()?.scene))
    }

    /// The current step's page, once the replay has reached it.
    pub fn page(&self) -> Option<&Page> {
        self.current().map(|(page, _)| page)
    }

    /// The model of the current step's picture, if it has one.
    pub fn live(&self) -> Option<&dyn Live> {
        self.page()?.picture.live()
    }

    /// Works a control of the current step's picture.
    pub fn control(&mut self, control: Control) {
        if let Some(Picture::Code(code)) = self.page().map(|page| &page.picture)
            && let Some(language) = code.language_after(control)
        {
            return self.set_language(language);
        }
        let is_asking = self.is_asking();
        let page = self.pages.get_mut(self.index).map(|(page, _)| page);
        let live = page.and_then(|page| page.picture.live_mut());
        if let Some(live) = live.filter(|live| !live.is_locked(is_asking)) {
            live.control(control);
        }
    }

    /// The language of the lesson's listings.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Shows every listing of the lesson in this language.
    pub fn set_language(&mut self, language: Language) {
        self.language = language;
        for (page, _) in &mut self.pages {
            if let Picture::Code(code) = &mut page.picture {
                code.language = language;
            }
        }
    }

    /// Turns the current step's dials to a typed setting, such as `k=5`.
    pub fn turn_to(&mut self, setting: &str) -> Result<(), String> {
        match self
            .pages
            .get_mut(self.index)
            .map(|(page, _)| &mut page.picture)
        {
            Some(Picture::Dials(dials)) => dials.turn_to(setting),
            _ => Err("this step has no dials".into()),
        }
    }

    /// Zooms into the filter as the learner now sees it.
    pub fn zoom(&mut self, zoom: Zoom) {
        let is_answered = self.is_answered();
        if let Some((page, _)) = self.pages.get_mut(self.index) {
            let answered = page.answered.as_mut().filter(|_| is_answered);
            let state = answered.unwrap_or(&mut page.opening);
            state.session.zoom(&mut state.scene, zoom);
        }
    }

    /// The attempt at the current step's question.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.current()?.1.as_ref()
    }

    fn current(&self) -> Option<&(Page, Option<Attempt>)> {
        self.pages
            .get(self.index)
            .filter(|_| self.problems.is_none())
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
            *attempt = ask(page);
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

    /// What there is to remember about the current step, beside what is already `known`.
    pub fn progress(&self, known: &Progress, now: Timestamp) -> Progress {
        let Some(step) = self.step() else {
            return Progress::default();
        };
        let ended = |attempt: &Attempt| Some((attempt.question().id.clone(), attempt.standing()?));
        let tried =
            |attempt: &Attempt| Some((attempt.question().id.clone(), Tries::of(attempt, now)?));
        let mut record = LessonRecord {
            at: now,
            step: step.id.clone(),
            seen: [step.id.clone()].into(),
            questions: self.attempt().and_then(ended).into_iter().collect(),
            tries: self.attempt().and_then(tried).into_iter().collect(),
            finished: false,
        };
        let mut whole = known
            .lessons
            .get(&self.lesson.key())
            .cloned()
            .unwrap_or_default();
        whole.merge(record.clone());
        record.finished = self.lesson.status_in(&whole).finished;
        Progress {
            lessons: [(self.lesson.key(), record)].into(),
            ..Progress::default()
        }
    }
}

/// Puts the page's question afresh, if it has one.
fn ask(page: &mut Page) -> Option<Attempt> {
    if let Some(live) = page.picture.live_mut() {
        live.set_asking(page.question.is_some());
    }
    page.question.clone().map(Attempt::new)
}
