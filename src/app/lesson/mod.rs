//! The lesson screen: what each key does to a lesson in progress.

mod closing;
mod ending;
mod input;
mod view;

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ending::EndingScreen;
use input::{StepInput, is_for_console};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::answering::Reply;
use super::console::Console;
use super::key::Keys;
use super::lab::LabScreen;
use super::playback::Playback;
use super::{Context, Effect, Hint, Key, Message, Playground, Request, Screen};
use crate::course::lab::Setup;
use crate::course::lesson::{Lesson, LessonSession, Origin};
use crate::course::picture::{Control, Picture};
use crate::course::progress::Progress;
use crate::course::question::Attempt;
use crate::view::{Surface, Target};

/// A lesson, a step at a time.
pub struct LessonScreen {
    playback: Playback,
    /// The step asked for by id; otherwise the lesson resumes where it was left.
    wanted: Option<String>,
    input: StepInput,
    /// The inputs of other steps, by index, as the learner left them.
    left: HashMap<usize, StepInput>,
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
            left: HashMap::new(),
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

    /// Whether Space plays the picture again, rather than typing.
    fn can_replay(&self) -> bool {
        let is_typing = self.session().is_asking() || self.console().is_some();
        !is_typing && !self.playback.picture_duration().is_zero()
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
                (self.scroll, self.left) = Default::default();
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
            self.left.insert(from, mem::take(&mut self.input));
        }
        self.changed(context)
    }

    /// After a new step or an answer: plays the change on the board, and saves.
    fn changed(&mut self, context: &Context) -> Vec<Effect> {
        let earlier = self.left.remove(&self.session().index());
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

    /// Offers a message to the question. `None` means that it is not for the question.
    fn answer(&mut self, message: &Message, context: &Context) -> Option<Vec<Effect>> {
        let is_open = self.session().is_asking();
        let mut effects = Vec::new();
        match &mut self.input {
            StepInput::Answer(answering) if is_open => match answering.update(message) {
                Reply::Ignored => return None,
                Reply::Edited | Reply::Moved => {}
                Reply::NotReady(tip) => effects.push(Effect::Tip(tip)),
                Reply::Submitted(text) => {
                    // A typed setting turns the dials too. Marking says what is wrong with any other text.
                    self.playback.session.turn_to(&text).ok();
                    effects = self.respond(|attempt| attempt.submit(&text), context)
                }
            },
            StepInput::Goal { console, last } if is_for_console(console, message, is_open) => {
                for ran in console.update(message, context, |work| effects.push(work.into())) {
                    let session = &mut self.playback.session;
                    let is_met = (ran.result.as_ref())
                        .is_ok_and(|outcome| session.respond(|attempt| attempt.observe(outcome)));
                    effects.extend(is_met.then(|| record(session, context)));
                    (*last, self.scroll) = ((!is_met).then(|| Box::new(ran)), None);
                }
            }
            _ => return None,
        }
        Some(effects)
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

    /// The control of the picture that a key or click works, once the question has passed it by.
    fn control_for(&self, message: &Message) -> Option<Control> {
        match (message, self.playback.controls().len()) {
            (Message::Click(Target::Control(control)), _) => Some(*control),
            (Message::Key(Key::Left), 1..) => Some(Control::Turn(-1)),
            (Message::Key(Key::Right), 1..) => Some(Control::Turn(1)),
            (Message::Key(Key::Up), 2..) => Some(Control::Select(-1)),
            (Message::Key(Key::Down), 2..) => Some(Control::Select(1)),
            _ => None,
        }
    }

    /// Where the dials stand, while they are the way to answer.
    fn guess(&self) -> Option<String> {
        self.session().page()?.picture.dials()?.guess()
    }

    /// Works a control of the picture, and remembers a choice of language.
    fn work(&mut self, control: Control, context: &Context) -> Vec<Effect> {
        let before = self.session().language();
        self.playback.session.control(control);
        if let (Some(guess), StepInput::Answer(answering)) = (self.guess(), &mut self.input) {
            answering.offer(&guess);
        }
        let chosen = Some(self.session().language()).filter(|language| *language != before);
        let change = chosen.map(|language| Progress::language_choice(language, context.now));
        change.map(Effect::Record).into_iter().collect()
    }

    fn navigate(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        if let Some(control) = self.control_for(message) {
            return self.work(control, context);
        }
        let session = self.session();
        let (index, last) = (
            session.index(),
            session.lesson().steps.len().wrapping_sub(1),
        );
        let can_go_on = session.page().is_some() && !session.is_asking();
        match message {
            Message::Opened => self.open(context),
            // A retry from the ending has moved the saved place.
            Message::Uncovered if session.is_on_last_step() => vec![record(session, context)],
            _ if let Some(zoom) = self.playback.zoom_for(message) => {
                self.playback.session.zoom(zoom);
                Vec::new()
            }
            Message::Scroll(_) | Message::Key(Key::Up | Key::Down) => {
                self.scroll = message.scrolled(
                    context.viewport,
                    self.scroll.unwrap_or(context.viewport.offset),
                );
                Vec::new()
            }
            Message::Key(Key::Char(' ')) => {
                self.playback.play_picture(context);
                Vec::new()
            }
            Message::Key(Key::Esc) => vec![Effect::Close],
            Message::Key(Key::Tab) => self.fork().into_iter().collect(),
            Message::Key(Key::Char('?')) => self.respond(Attempt::help, context),
            Message::Key(Key::Enter) if can_go_on => self.advance(context),
            Message::Key(Key::Right | Key::PageDown) => self.go_to(index + 1, context),
            Message::Key(Key::Left | Key::PageUp) => self.go_to(index.wrapping_sub(1), context),
            Message::Key(Key::Home) => self.go_to(0, context),
            Message::Key(Key::End) => self.go_to(last, context),
            _ => Vec::new(),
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
        let mut hints = self.input.hints(self.open_attempt());
        let is_last = self.is_retry || self.session().is_on_last_step();
        if hints.is_empty() {
            hints.push(Key::Enter.hint(if is_last { "finish" } else { "next" }));
        }
        let controls = self.playback.controls();
        if !self.input.uses_arrows() {
            hints.extend(controls.first().map(|name| Keys::LeftRight.hint(name)));
        }
        if !self.session().is_asking() || self.guess().is_some() {
            hints.extend(controls.get(1).map(|name| Keys::UpDown.hint(name)));
        }
        match &self.input {
            StepInput::Goal { console, .. } => hints.extend(console.zoom_hints()),
            StepInput::Answer(answering) if answering.accepts('+') => {}
            _ => hints.extend(self.playback.zoom_hints()),
        }
        if self.can_replay() {
            hints.push(Key::Char(' ').hint("replay"));
        }
        match self.session().index() {
            0 => {}
            _ if self.input.uses_arrows() || !controls.is_empty() => {
                hints.push(Key::PageUp.hint("back"))
            }
            _ => hints.push(Key::Left.hint("back")),
        }
        let opens = self.chart().map_or("try it", |_| "open in the lab");
        hints.extend([
            Key::Tab.hint(opens),
            Key::Esc.hint(if self.is_retry { "score" } else { "menu" }),
        ]);
        hints
    }

    fn accepts(&self, c: char) -> bool {
        matches!(&self.input, StepInput::Answer(answering) if answering.accepts(c))
            || self.console().is_some()
            || c == ' ' && self.can_replay()
            || (self.playback.zoom_for(&Message::Key(Key::Char(c)))).is_some()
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
