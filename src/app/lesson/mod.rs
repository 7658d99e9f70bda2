//! The lesson screen: opening a lesson, moving between its steps, and saving progress.

mod closing;
mod ending;
mod input;
mod keys;
mod view;

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ending::EndingScreen;
use input::StepInput;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::console::Console;
use super::lab::LabScreen;
use super::playback::Playback;
use super::{Context, Effect, Hint, Message, Playground, Request, Screen};
use crate::course::lab::Setup;
use crate::course::lesson::{Lesson, LessonSession, Origin};
use crate::course::picture::Picture;
use crate::course::question::Attempt;
use crate::view::Surface;

/// A lesson, a step at a time.
pub struct LessonScreen {
    playback: Playback,
    /// The step asked for by id; otherwise the lesson resumes where it was left.
    wanted: Option<String>,
    input: StepInput,
    /// The inputs of other steps, by index, as the learner left them.
    other_inputs: HashMap<usize, StepInput>,
    scroll: Option<usize>,
    /// Whether only one question was asked for, so that going on returns to the lesson's ending.
    is_retry: bool,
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
            input: StepInput::Nothing,
            other_inputs: HashMap::new(),
            scroll: None,
            is_retry: false,
            should_watch: false,
            reloads: None,
        }
    }

    fn retry(lesson: &Arc<Lesson>, index: usize) -> Self {
        Self {
            is_retry: true,
            ..Self::new(Arc::clone(lesson), Some(&lesson.steps[index].id))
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

    fn fresh_input(&self) -> StepInput {
        let asked = self.open_attempt().zip(self.session().state());
        asked.map_or(StepInput::Nothing, |(attempt, state)| {
            StepInput::new(attempt.question(), state)
        })
    }

    fn open(&mut self, context: &Context) -> Vec<Effect> {
        let lesson = self.session().lesson();
        let wanted = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
        let step = wanted.unwrap_or_else(|| lesson.status(context.progress).resume);
        let mut effects = self.go_to(step, context);
        effects.push(self.playback.start(context));
        if let (Origin::File(path), true) =
            (&self.playback.session.lesson().origin, self.should_watch)
        {
            let (sender, reloads) = mpsc::channel();
            self.reloads = Some(reloads);
            effects.push(Effect::Request(Request::WatchLesson(path.clone(), sender)));
        }
        effects
    }

    fn wake(&mut self, context: &Context) -> Vec<Effect> {
        if self.playback.receive(context) {
            self.input = self.fresh_input();
        }
        let reloads = self.reloads.iter().flat_map(mpsc::Receiver::try_iter);
        match reloads.last() {
            Some(Ok(lesson)) => {
                let same_step = self.wanted.as_ref().and_then(|id| lesson.step_index(id));
                let step = same_step.unwrap_or(self.session().index());
                (self.playback, self.input) =
                    (Playback::new(Arc::new(lesson), step), StepInput::Nothing);
                (self.scroll, self.other_inputs) = Default::default();
                vec![self.playback.start(context)]
            }
            Some(Err(error)) => vec![Effect::Notice(error)],
            None => Vec::new(),
        }
    }

    fn go_to(&mut self, index: usize, context: &Context) -> Vec<Effect> {
        let from = self.session().index();
        let is_busy = self
            .console()
            .is_some_and(|console| console.session().is_none());
        if is_busy || !self.playback.session.go_to(index) {
            return Vec::new();
        }
        self.wanted = self.session().step().map(|step| step.id.clone());
        if !matches!(self.input, StepInput::Nothing) {
            self.other_inputs.insert(from, mem::take(&mut self.input));
        }
        self.changed(context)
    }

    /// After a new step or an answer: plays the change on the board, and saves.
    fn changed(&mut self, context: &Context) -> Vec<Effect> {
        let earlier = self.other_inputs.remove(&self.session().index());
        self.input = earlier.unwrap_or_else(|| self.fresh_input());
        self.scroll = None;
        self.playback.play_change(context);
        vec![record(self.session(), context)]
    }

    fn respond(&mut self, act: impl FnOnce(&mut Attempt), context: &Context) -> Vec<Effect> {
        self.scroll = None;
        match self.playback.session.respond(act) {
            true => self.changed(context),
            false if self.session().is_asking() => vec![record(self.session(), context)],
            false => Vec::new(),
        }
    }

    fn advance(&mut self, context: &Context) -> Vec<Effect> {
        let session = self.session();
        match session.page() {
            _ if self.is_retry => vec![Effect::Close],
            Some(page) if session.is_on_last_step() => {
                let lesson = Arc::clone(session.lesson());
                let takeaways = lesson.takeaways(page);
                vec![Effect::open(EndingScreen::new(lesson, takeaways))]
            }
            _ => self.go_to(session.index() + 1, context),
        }
    }

    /// The experiment that the step shows, unless the learner is typing commands under it.
    fn chart(&self) -> Option<&Setup> {
        match &self.session().page()?.picture {
            Picture::Chart(setup, _) if self.console().is_none() => Some(setup),
            _ => None,
        }
    }

    /// Opens what the step shows: its chart in the lab, or else its filter in the playground.
    fn fork(&self) -> Option<Effect> {
        if let Some(setup) = self.chart() {
            return Some(Effect::open(LabScreen::new(setup.clone())));
        }
        let state = self.session().state()?;
        let playground = match self.console() {
            Some(console) => Playground::fork(console.session()?.clone(), console.frame().scene),
            None => {
                let dials = self.session().page()?.picture.dials();
                let script = dials.map(|dials| dials.commands(self.session().is_asking()));
                Playground::fork(state.session.clone(), &state.scene).running(script)
            }
        };
        Some(Effect::open(playground))
    }
}

fn record(session: &LessonSession, context: &Context) -> Effect {
    Effect::Record(session.progress(context.progress, context.now))
}

impl Screen for LessonScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.playback.animate(&message, context);
        match self.answer(&message, context) {
            answered if message == Message::Wake => answered
                .into_iter()
                .flatten()
                .chain(self.wake(context))
                .collect(),
            Some(effects) => effects,
            None => self.navigate(&message, context),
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
        self.key_hints()
    }

    fn accepts(&self, c: char) -> bool {
        self.takes_char(c)
    }

    fn console(&self) -> Option<&Console> {
        match &self.input {
            StepInput::Goal { console, .. } => Some(console),
            _ => None,
        }
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.playback.next_tick()
    }

    fn cancel(&mut self) -> bool {
        self.playback.cancel()
    }
}
