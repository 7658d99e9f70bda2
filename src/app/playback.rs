//! A lesson whose pages are replayed off the drawing thread, once, and arrive as they are ready.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::animation::{Animation, Timeline};
use super::task::{PROGRESS_TICK, Task};
use super::{Context, Effect, Hint, Message, zoom};
use crate::course::lesson::{Lesson, LessonSession, Page, Replay, ReplayEvent};
use crate::course::picture::Live;
use crate::session::{Scene, Zoom};
use crate::view::board::BoardFrame;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

#[derive(Debug)]
pub struct Playback {
    pub session: LessonSession,
    pub animation: Animation,
    timeline: Timeline,
    replay: Option<Task<ReplayEvent>>,
}

impl Playback {
    pub fn new(lesson: Arc<Lesson>, step: usize) -> Self {
        Self {
            session: LessonSession::new(lesson, step),
            animation: Animation::default(),
            timeline: Timeline::default(),
            replay: None,
        }
    }

    pub fn start(&mut self, context: &Context) -> Effect {
        let language = context.progress.language();
        self.session.set_language(language.unwrap_or_default());
        let lesson = Arc::clone(self.session.lesson());
        let first = self.session.index();
        let (task, start) = Task::new(async move |job, send| {
            Replay::new(lesson, job.clone()).stream(first, send).await
        });
        self.replay = Some(task);
        start.into()
    }

    /// Takes in what has arrived, and says whether the current step's page was among it.
    pub fn receive(&mut self, context: &Context) -> bool {
        let was_waiting = self.session.page().is_none();
        for event in self.replay.iter_mut().flat_map(Task::drain) {
            self.session.receive(event);
        }
        let has_arrived = was_waiting && self.session.page().is_some();
        if has_arrived {
            self.play_picture(context);
        }
        has_arrived
    }

    /// Moves whatever is playing on, or ends it.
    pub fn animate(&mut self, message: &Message, context: &Context) {
        self.animation.update(message);
        self.timeline.update(message, context);
    }

    /// How long the step's picture plays for; zero if it is still.
    pub fn picture_duration(&self) -> Duration {
        let live = self.session.live();
        live.map_or(Duration::ZERO, |live| {
            live.duration(self.session.is_asking())
        })
    }

    /// Plays the step's picture from its start.
    pub fn play_picture(&mut self, context: &Context) {
        self.timeline.start(self.picture_duration(), context);
    }

    /// What the controls of the step's picture change, the selected one first.
    pub fn controls(&self) -> Vec<&'static str> {
        let is_free = |live: &&dyn Live| !live.is_locked(self.session.is_asking());
        (self.session.live().filter(is_free)).map_or_else(Vec::new, Live::controls)
    }

    /// The scene on show, if the step's picture is the board.
    fn board(&self) -> Option<&Scene> {
        let is_board = self.session.page()?.picture.is_board();
        Some(&self.session.state().filter(|_| is_board)?.scene)
    }

    /// What `message` asks of the step's board, if that can be zoomed.
    pub fn zoom_for(&self, message: &Message) -> Option<Zoom> {
        zoom::requested(message, self.board()?)
    }

    pub fn zoom_hints(&self) -> Vec<Hint> {
        self.board().map_or_else(Vec::new, zoom::hints)
    }

    /// Animates what the latest step forward or answer did to the board.
    pub fn play_change(&mut self, context: &Context) {
        if let Some((before, after)) = self.session.take_change() {
            self.animation.start(&before, after, context);
        }
        self.play_picture(context);
    }

    /// The current page and its board, unless they are not ready or the lesson is broken.
    pub fn shown(&self) -> Option<(&Page, BoardFrame<'_>)> {
        let frame = self.animation.frame(&self.session.state()?.scene);
        let progress = self.timeline.progress();
        Some((self.session.page()?, BoardFrame { progress, ..frame }))
    }

    /// The replay, while the user is waiting for it.
    fn awaited(&self) -> Option<&Task<ReplayEvent>> {
        self.replay
            .as_ref()
            .filter(|task| task.is_running() && self.session.page().is_none())
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.awaited()
            .map(|_| PROGRESS_TICK)
            .or(self.timeline.next_tick())
            .or(self.animation.next_tick())
    }

    pub fn cancel(&mut self) -> bool {
        self.awaited().is_some() && self.replay.take().is_some()
    }

    /// Draws the reason why there is no page.
    pub fn draw_without_page(&self, surface: &mut Surface, area: Rect, scroll: Option<usize>) {
        let area = area.inner(Margin::new(2, 1));
        let mut sheet = Sheet::new(area.width);
        if let Some(problems) = self.session.problems() {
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
