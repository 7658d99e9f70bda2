//! The lesson screen: what each key does to a sitting.

mod fit;
mod view;

use std::sync::Arc;
use std::time::Duration;

pub use fit::overflow;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::animation::Animation;
use super::answering::{self, Answering, Reply};
use super::console::{Console, Ran};
use super::playback::Playback;
use super::watch::Watch;
use super::{Context, Effect, Hint, Key, Message, Playground, Screen, Surface};
use crate::lesson::{Lesson, Origin, Sitting};
use crate::question::{Attempt, Expects, Standing};
use crate::workbench::Scene;
use crate::workbench::files::FileError;

/// A lesson, a step at a time.
pub struct LessonScreen {
    playback: Playback,
    /// The step asked for by id; otherwise the lesson resumes where it was left.
    wanted: Option<String>,
    entry: Entry,
    animation: Animation,
    scroll: Option<usize>,
    should_watch: bool,
    watch: Option<Watch<Result<Lesson, FileError>>>,
}

/// What the learner is typing into.
enum Entry {
    Nothing,
    Answer(Answering),
    /// A goal works on a fork, and keeps it on show once the goal is met.
    Goal(Box<Console>, Option<Box<Ran>>),
}

impl Entry {
    fn for_step(sitting: &Sitting) -> Self {
        let open = sitting
            .attempt()
            .filter(|attempt| attempt.standing().is_none());
        match (open.map(Attempt::question), sitting.state()) {
            (Some(question), Some(state)) if matches!(question.expects, Expects::Goal(_)) => {
                let console =
                    Console::new(state.bench.clone(), state.scene.outcome.clone(), Vec::new());
                Self::Goal(Box::new(console), None)
            }
            (Some(question), _) => Self::Answer(Answering::new(question)),
            (None, _) => Self::Nothing,
        }
    }
}

impl LessonScreen {
    /// Opens at the step with this id or, given none, where the learner left off.
    pub fn new(lesson: Arc<Lesson>, step: Option<&str>) -> Self {
        Self {
            playback: Playback::new(lesson, 0),
            wanted: step.map(str::to_owned),
            entry: Entry::Nothing,
            animation: Animation::default(),
            scroll: None,
            should_watch: false,
            watch: None,
        }
    }

    /// Reloads the lesson whenever its file is saved.
    pub fn watching(self, should_watch: bool) -> Self {
        Self {
            should_watch,
            ..self
        }
    }

    fn sitting(&self) -> &Sitting {
        &self.playback.sitting
    }

    /// The current question, while it is on show and unanswered.
    fn open_attempt(&self) -> Option<&Attempt> {
        self.playback.page()?;
        self.sitting()
            .attempt()
            .filter(|attempt| attempt.standing().is_none())
    }

    fn open(&mut self, context: &Context) -> Vec<Effect> {
        let lesson = self.sitting().lesson();
        let wanted = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
        let step = wanted.unwrap_or_else(|| lesson.status(context.progress).resume);
        let mut effects = self.go_to(step, context);
        effects.push(self.playback.start());
        if let (Origin::File(path), true) =
            (&self.playback.sitting.lesson().origin, self.should_watch)
        {
            let (watch, effect) = Watch::start(path, Lesson::read);
            self.watch = watch;
            effects.push(effect);
        }
        effects
    }

    fn wake(&mut self) -> Vec<Effect> {
        if self.playback.receive() {
            self.entry = Entry::for_step(self.sitting());
        }
        match self.watch.as_mut().and_then(Watch::latest) {
            Some(Ok(lesson)) => {
                let same_step = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
                let step = same_step.unwrap_or(self.sitting().index());
                (self.playback, self.entry) =
                    (Playback::new(Arc::new(lesson), step), Entry::Nothing);
                (self.animation, self.scroll) = Default::default();
                vec![self.playback.start()]
            }
            Some(Err(error)) => vec![Effect::Notice(error.to_string())],
            None => Vec::new(),
        }
    }

    fn go_to(&mut self, index: usize, context: &Context) -> Vec<Effect> {
        let before = self
            .scene()
            .filter(|_| index == self.sitting().index() + 1)
            .cloned();
        if !self.playback.sitting.go_to(index) {
            return Vec::new();
        }
        self.wanted = self.sitting().step().map(|step| step.id.clone());
        self.changed(before, context)
    }

    /// After a new step or an answer: plays the change on the board, and saves.
    fn changed(&mut self, before: Option<Scene>, context: &Context) -> Vec<Effect> {
        (self.entry, self.scroll) = (Entry::for_step(self.sitting()), None);
        if let (Some(before), Some(state)) = (before, self.playback.sitting.state()) {
            self.animation.start(&before, &state.scene, context);
        }
        vec![Effect::Record(self.sitting().progress(context.now))]
    }

    fn scene(&self) -> Option<&Scene> {
        self.sitting().state().map(|state| &state.scene)
    }

    fn respond(&mut self, act: impl FnOnce(&mut Attempt), context: &Context) -> Vec<Effect> {
        let Some(attempt) = self.playback.sitting.open_attempt() else {
            return Vec::new();
        };
        act(attempt);
        self.scroll = None;
        match (attempt.standing(), &self.entry) {
            (None, _) => Vec::new(),
            (Some(Standing::Solved), Entry::Goal(..)) => {
                vec![Effect::Record(self.sitting().progress(context.now))]
            }
            (Some(_), _) => {
                let page = self.sitting().page().filter(|page| page.answered.is_some());
                self.changed(page.map(|page| page.opening.scene.clone()), context)
            }
        }
    }

    /// Offers a message to the open question. `None` means that it is not for the question.
    fn answer(&mut self, message: &Message, context: &Context) -> Option<Vec<Effect>> {
        let is_open = self.open_attempt().is_some();
        match &mut self.entry {
            Entry::Answer(answering) if is_open => match answering.update(message) {
                Reply::Ignored => None,
                Reply::Edited => Some(Vec::new()),
                Reply::Submitted(answer) => {
                    Some(self.respond(|attempt| attempt.submit(&answer), context))
                }
            },
            Entry::Goal(console, last) => {
                let is_for_console = match message {
                    Message::Tick | Message::Wake => true,
                    Message::Key(Key::Left | Key::Right | Key::Char('?')) => {
                        is_open && !console.text().is_empty()
                    }
                    Message::Key(Key::Esc | Key::Tab | Key::PageUp | Key::PageDown) => false,
                    Message::Key(_) | Message::Paste(_) => is_open,
                    _ => false,
                };
                if !is_for_console {
                    return None;
                }
                let mut effects = Vec::new();
                let ran = console.update(message, context, &mut effects);
                let outcomes: Vec<_> = ran
                    .iter()
                    .filter_map(|ran| ran.result.clone().ok())
                    .collect();
                *last = ran.into_iter().last().map(Box::new).or(last.take());
                for outcome in &outcomes {
                    effects.extend(self.respond(|attempt| attempt.observe(outcome), context));
                }
                Some(effects)
            }
            _ => None,
        }
    }

    fn advance(&mut self, context: &Context) -> Vec<Effect> {
        if !self.sitting().is_on_last_step() {
            return self.go_to(self.sitting().index() + 1, context);
        }
        let next = context.course.after(self.sitting().lesson());
        let next = next.map(|lesson| Effect::open(Self::new(Arc::clone(lesson), None)));
        [Effect::Close].into_iter().chain(next).collect()
    }

    fn fork(&self) -> Option<Effect> {
        let state = self.playback.page().and(self.sitting().state())?;
        let playground = match &self.entry {
            Entry::Goal(console, _) => {
                Playground::fork(console.engine()?.clone(), console.shot().scene)
            }
            _ => Playground::fork(state.bench.clone(), &state.scene),
        };
        Some(Effect::open(playground))
    }
}

impl Screen for LessonScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.animation.update(&message);
        let index = self.sitting().index();
        let answered = self.answer(&message, context);
        let is_open = self.open_attempt().is_some();
        match (message, answered) {
            (Message::Wake, answered) => {
                answered.into_iter().flatten().chain(self.wake()).collect()
            }
            (_, Some(effects)) => effects,
            (message @ (Message::Scroll(_) | Message::Key(Key::Up | Key::Down)), _) => {
                let viewport = context.viewport;
                self.scroll = viewport.scrolled(self.scroll.unwrap_or(viewport.offset), &message);
                Vec::new()
            }
            (Message::Opened, _) => self.open(context),
            (Message::Key(key), _) => match key {
                Key::Esc => vec![Effect::Close],
                Key::Tab => self.fork().into_iter().collect(),
                Key::Char('?') => self.respond(Attempt::help, context),
                Key::Enter | Key::Char(' ') if !is_open => self.advance(context),
                Key::Right | Key::PageDown => self.go_to(index + 1, context),
                Key::Left | Key::PageUp => self.go_to(index.wrapping_sub(1), context),
                Key::Home => self.go_to(0, context),
                Key::End => {
                    self.go_to(self.sitting().lesson().steps.len().wrapping_sub(1), context)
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
        self.sitting().lesson().heading()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        view::step_dots(self.sitting(), context.progress)
    }

    fn hints(&self) -> Vec<Hint> {
        let sitting = self.sitting();
        let (mut hints, uses_arrows) = match (&self.entry, self.open_attempt()) {
            (Entry::Answer(answering), Some(_)) => (answering.hints(), answering.uses_arrows()),
            (Entry::Goal(console, _), Some(_)) => {
                (vec![Hint::new("Enter", "run")], !console.text().is_empty())
            }
            _ if !sitting.is_on_last_step() => (vec![Hint::new("Enter", "next")], false),
            _ if matches!(sitting.lesson().origin, Origin::File(_)) => {
                (vec![Hint::new("Enter", "finish")], false)
            }
            _ => (vec![Hint::new("Enter", "continue")], false),
        };
        hints.extend(self.open_attempt().map(answering::help_hint));
        if sitting.index() > 0 {
            hints.push(Hint::new(if uses_arrows { "PgUp" } else { "←" }, "back"));
        }
        hints.extend([Hint::new("Tab", "try it"), Hint::new("Esc", "menu")]);
        hints
    }

    fn takes_text(&self) -> bool {
        self.open_attempt().is_some()
            && match &self.entry {
                Entry::Answer(answering) => answering.takes_text(),
                Entry::Goal(..) => true,
                Entry::Nothing => false,
            }
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        let goal = if let Entry::Goal(console, _) = &self.entry {
            console.next_tick()
        } else {
            None
        };
        self.animation
            .next_tick()
            .or(goal)
            .or(self.playback.next_tick())
    }

    fn cancel(&mut self) -> bool {
        match &mut self.entry {
            Entry::Goal(console, _) => console.cancel(),
            _ => self.playback.cancel(),
        }
    }
}
