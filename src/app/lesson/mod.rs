//! The lesson screen: what each key does to a lesson in progress.

mod entry;
mod view;

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use entry::{Entry, Taken};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::animation::Animation;
use super::console::Console;
use super::playback::Playback;
use super::{Context, Effect, Hint, Key, Message, Playground, Request, Screen};
use crate::course::lesson::{Lesson, LessonSession, Origin};
use crate::course::question::{Attempt, Standing};
use crate::view::Surface;

/// A lesson, a step at a time.
pub struct LessonScreen {
    playback: Playback,
    /// The step asked for by id; otherwise the lesson resumes where it was left.
    wanted: Option<String>,
    entry: Entry,
    /// The entries of other steps, by index, as the learner left them.
    left: HashMap<usize, Entry>,
    animation: Animation,
    scroll: Option<usize>,
    should_watch: bool,
    /// The lesson as it is after each save of its file, or why it cannot be read.
    reloads: Option<mpsc::Receiver<Result<Lesson, String>>>,
}

impl LessonScreen {
    /// Opens at the step with this id or, given none, where the learner left off.
    pub fn new(lesson: Arc<Lesson>, step: Option<&str>) -> Self {
        Self {
            playback: Playback::new(lesson, 0),
            wanted: step.map(str::to_owned),
            entry: Entry::Nothing,
            left: HashMap::new(),
            animation: Animation::default(),
            scroll: None,
            should_watch: false,
            reloads: None,
        }
    }

    /// Reloads the lesson whenever its file is saved.
    pub fn watching(self, should_watch: bool) -> Self {
        Self {
            should_watch,
            ..self
        }
    }

    fn session(&self) -> &LessonSession {
        &self.playback.session
    }

    /// The current question, while it is on show and unanswered.
    fn open_attempt(&self) -> Option<&Attempt> {
        self.session().attempt().filter(|attempt| attempt.is_open())
    }

    fn fresh_entry(&self) -> Entry {
        let asked = self.open_attempt().zip(self.session().state());
        asked.map_or(Entry::Nothing, |(attempt, state)| {
            Entry::new(attempt.question(), state)
        })
    }

    fn open(&mut self, context: &Context) -> Vec<Effect> {
        let lesson = self.session().lesson();
        let wanted = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
        let step = wanted.unwrap_or_else(|| lesson.status(context.progress).resume);
        let mut effects = self.go_to(step, context);
        effects.push(self.playback.start());
        if let (Origin::File(path), true) =
            (&self.playback.session.lesson().origin, self.should_watch)
        {
            let (sender, reloads) = mpsc::channel();
            self.reloads = Some(reloads);
            effects.push(Effect::Request(Request::WatchLesson(path.clone(), sender)));
        }
        effects
    }

    fn wake(&mut self) -> Vec<Effect> {
        if self.playback.receive() {
            self.entry = self.fresh_entry();
        }
        match self
            .reloads
            .iter()
            .flat_map(|reloads| reloads.try_iter())
            .last()
        {
            Some(Ok(lesson)) => {
                let same_step = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
                let step = same_step.unwrap_or(self.session().index());
                (self.playback, self.entry) =
                    (Playback::new(Arc::new(lesson), step), Entry::Nothing);
                (self.animation, self.scroll, self.left) = Default::default();
                vec![self.playback.start()]
            }
            Some(Err(error)) => vec![Effect::Notice(error)],
            None => Vec::new(),
        }
    }

    fn go_to(&mut self, index: usize, context: &Context) -> Vec<Effect> {
        let from = self.session().index();
        if self.entry.is_busy() || !self.playback.session.go_to(index) {
            return Vec::new();
        }
        self.wanted = self.session().step().map(|step| step.id.clone());
        if !matches!(self.entry, Entry::Nothing) {
            self.left.insert(from, mem::take(&mut self.entry));
        }
        self.changed(context)
    }

    /// After a new step or an answer: plays the change on the board, and saves.
    fn changed(&mut self, context: &Context) -> Vec<Effect> {
        let kept = self.left.remove(&self.session().index());
        self.entry = kept.unwrap_or_else(|| self.fresh_entry());
        self.scroll = None;
        if let Some((before, after)) = self.playback.session.take_change() {
            self.animation.start(&before, after, context);
        }
        vec![Effect::Record(self.session().progress(context.now))]
    }

    fn respond(&mut self, act: impl FnOnce(&mut Attempt), context: &Context) -> Vec<Effect> {
        if self.open_attempt().is_some() {
            self.scroll = None;
        }
        let has_ended = self.playback.session.respond(act);
        let standing = self.session().attempt().and_then(Attempt::standing);
        match (standing, &mut self.entry) {
            _ if !has_ended => Vec::new(),
            (Some(Standing::Solved), Entry::Goal { last, .. }) => {
                *last = None;
                vec![Effect::Record(self.session().progress(context.now))]
            }
            _ => self.changed(context),
        }
    }

    /// Offers a message to the open question. `None` means that it is not for the question.
    fn answer(&mut self, message: &Message, context: &Context) -> Option<Vec<Effect>> {
        let is_open = self.open_attempt().is_some();
        let Taken {
            answer,
            outcomes,
            mut effects,
        } = self.entry.update(message, is_open, context)?;
        if let Some(answer) = answer {
            effects.extend(self.respond(|attempt| attempt.submit(&answer), context));
        }
        for outcome in &outcomes {
            effects.extend(self.respond(|attempt| attempt.observe(outcome), context));
        }
        Some(effects)
    }

    fn advance(&mut self, context: &Context) -> Vec<Effect> {
        if !self.session().is_on_last_step() {
            return self.go_to(self.session().index() + 1, context);
        }
        let next = context.course.after(self.session().lesson());
        let next = next.map(|lesson| Effect::open(Self::new(Arc::clone(lesson), None)));
        [Effect::Close].into_iter().chain(next).collect()
    }

    fn fork(&self) -> Option<Effect> {
        let state = self.session().state()?;
        let playground = match self.entry.console() {
            Some(console) => Playground::fork(console.engine()?.clone(), console.frame().scene),
            None => Playground::fork(state.session.clone(), &state.scene),
        };
        Some(Effect::open(playground))
    }
}

impl Screen for LessonScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.animation.update(&message);
        let index = self.session().index();
        let answered = self.answer(&message, context);
        let is_open = self.open_attempt().is_some();
        match (message, answered) {
            (Message::Wake, answered) => {
                answered.into_iter().flatten().chain(self.wake()).collect()
            }
            (_, Some(effects)) => effects,
            (message @ (Message::Scroll(_) | Message::Key(Key::Up | Key::Down)), _) => {
                let viewport = context.viewport;
                self.scroll = message.scrolled(viewport, self.scroll.unwrap_or(viewport.offset));
                Vec::new()
            }
            (Message::Opened, _) => self.open(context),
            (Message::Key(key), _) => match key {
                Key::Esc => vec![Effect::Close],
                Key::Tab => self.fork().into_iter().collect(),
                Key::Char('?') => self.respond(Attempt::help, context),
                Key::Enter if !is_open && self.playback.page().is_some() => self.advance(context),
                Key::Right | Key::PageDown => self.go_to(index + 1, context),
                Key::Left | Key::PageUp => self.go_to(index.wrapping_sub(1), context),
                Key::Home => self.go_to(0, context),
                Key::End => {
                    self.go_to(self.session().lesson().steps.len().wrapping_sub(1), context)
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        view::draw(self, surface, area);
    }

    fn title(&self) -> String {
        self.session().lesson().heading()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        view::step_dots(self.session(), context.progress)
    }

    fn hints(&self) -> Vec<Hint> {
        let session = self.session();
        let mut hints = self.entry.hints(self.open_attempt());
        if hints.is_empty() {
            hints.push(Key::Enter.hint(if session.is_on_last_step() {
                "finish"
            } else {
                "next"
            }));
        }
        if session.index() > 0 {
            hints.push(
                if self.entry.uses_arrows() {
                    Key::PageUp
                } else {
                    Key::Left
                }
                .hint("back"),
            );
        }
        hints.extend([Key::Tab.hint("try it"), Key::Esc.hint("menu")]);
        hints
    }

    fn accepts(&self, c: char) -> bool {
        self.entry.accepts(c)
    }

    fn is_waiting(&self) -> bool {
        self.entry.console().is_some_and(Console::is_waiting)
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.entry
            .next_tick()
            .or(self.animation.next_tick())
            .or(self.playback.next_tick())
    }

    fn cancel(&mut self) -> bool {
        self.entry.cancel() || self.playback.cancel()
    }
}
