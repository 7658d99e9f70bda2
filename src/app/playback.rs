//! A sitting whose pages are replayed off the drawing thread, once, and arrive as they are ready.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::Effect;
use super::task::{PROGRESS_TICK, Task};
use crate::course::lab::Measurement;
use crate::course::lesson::{Lesson, LessonSession, Page, Picture, Replay};
use crate::session::Job;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

#[derive(Debug)]
pub struct Playback {
    pub sitting: LessonSession,
    replay: Option<Task<Replayed>>,
    /// What is wrong with the lesson file, as its author should see it.
    problems: Option<String>,
}

#[derive(Debug)]
enum Replayed {
    Page(Box<Page>),
    Problems(String),
    /// For the chart on the step with this index.
    Measured(usize, Measurement),
}

impl Playback {
    pub fn new(lesson: Arc<Lesson>, step: usize) -> Self {
        Self {
            sitting: LessonSession::new(lesson, step),
            replay: None,
            problems: None,
        }
    }

    pub fn start(&mut self) -> Effect {
        let lesson = Arc::clone(self.sitting.lesson());
        let first = self.sitting.index();
        let (task, start) = Task::new(async move |job, send| replay(&lesson, first, job, send));
        self.replay = Some(task);
        start
    }

    /// Takes in what has arrived, and says whether the current step's page was among it.
    pub fn receive(&mut self) -> bool {
        let was_waiting = self.sitting.page().is_none();
        for replayed in self.replay.iter_mut().flat_map(Task::drain) {
            match replayed {
                Replayed::Page(page) => self.sitting.receive(*page),
                Replayed::Measured(index, measurement) => self.sitting.record(index, measurement),
                Replayed::Problems(problems) => self.problems = Some(problems),
            }
        }
        was_waiting && self.sitting.page().is_some()
    }

    /// The current page, unless it is still being worked out or the lesson is broken.
    pub fn page(&self) -> Option<&Page> {
        self.sitting.page().filter(|_| self.problems.is_none())
    }

    /// The replay, while the user is waiting for it.
    fn awaited(&self) -> Option<&Task<Replayed>> {
        self.replay
            .as_ref()
            .filter(|task| task.is_running() && self.sitting.page().is_none())
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.awaited().map(|_| PROGRESS_TICK)
    }

    pub fn cancel(&mut self) -> bool {
        self.awaited().is_some() && self.replay.take().is_some()
    }

    /// Draws the reason why there is no page.
    pub fn draw_absence(&self, surface: &mut Surface, area: Rect, scroll: Option<usize>) {
        let area = area.inner(Margin::new(2, 1));
        let mut sheet = Sheet::new(area.width);
        if let Some(problems) = &self.problems {
            for line in problems.lines() {
                let style = if line.starts_with("error") {
                    theme::BAD.bold()
                } else {
                    theme::PLAIN
                };
                sheet.text_after(Span::raw(""), line, style);
            }
        } else if let Some(task) = self.awaited() {
            // Most pages arrive within a frame, and a flash of text would only distract.
            if task.has_progress() {
                sheet.line("Running this lesson's commands. Ctrl-C cancels.");
                sheet.line(task.progress());
            }
        } else {
            sheet.line("Cancelled. Go back a step, or press Esc.");
        }
        sheet.draw(surface, area, scroll);
    }
}

/// Sends every page, and only then measures the charts, from step `first` on, so that no step
/// waits for an experiment.
fn replay(lesson: &Arc<Lesson>, first: usize, job: &Job, send: &dyn Fn(Replayed)) {
    let mut replay = Replay::new(Arc::clone(lesson), job.clone());
    let mut charts = Vec::new();
    for (index, page) in replay.by_ref().enumerate() {
        if let Picture::Chart(setup, _) = &page.picture {
            charts.push((index, setup.clone()));
        }
        send(Replayed::Page(Box::new(page)));
    }
    if job.is_cancelled() {
        return;
    }
    if !replay.problems().is_empty() {
        return send(Replayed::Problems(lesson.describe(replay.problems())));
    }
    charts.sort_by_key(|(index, _)| *index < first);
    for (index, setup) in charts {
        setup.measure(job, |measurement| {
            send(Replayed::Measured(index, measurement))
        });
    }
}
