//! What each key does to a lesson in progress, and which keys the footer offers.

use super::input::{StepInput, is_for_console};
use super::{LessonScreen, record};
use crate::app::answering::Reply;
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen};
use crate::course::picture::Control;
use crate::course::progress::Progress;
use crate::course::question::Attempt;
use crate::view::Target;

impl LessonScreen {
    /// Offers a message to the question. `None` means that it is not for the question.
    pub(super) fn answer(&mut self, message: &Message, context: &Context) -> Option<Vec<Effect>> {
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

    pub(super) fn navigate(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        if let Some(control) = self.control_for(message) {
            return self.work_control(control, context);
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

    /// The control of the picture that a key or click works, if the question did not take it.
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

    /// Works a control of the picture, and remembers a choice of language.
    fn work_control(&mut self, control: Control, context: &Context) -> Vec<Effect> {
        let before = self.session().language();
        self.playback.session.control(control);
        if let (Some(setting), StepInput::Answer(answering)) =
            (self.dial_setting(), &mut self.input)
        {
            answering.offer(&setting);
        }
        let chosen = Some(self.session().language()).filter(|language| *language != before);
        let change = chosen.map(|language| Progress::language_choice(language, context.now));
        change.map(Effect::Record).into_iter().collect()
    }

    /// Where the dials stand, while they are the way to answer.
    fn dial_setting(&self) -> Option<String> {
        self.session().page()?.picture.dials()?.guess()
    }

    /// Whether Space plays the picture again, rather than typing.
    fn can_replay(&self) -> bool {
        let is_typing = self.session().is_asking() || self.console().is_some();
        !is_typing && !self.playback.picture_duration().is_zero()
    }

    pub(super) fn key_hints(&self) -> Vec<Hint> {
        let mut hints = self.input.hints(self.open_attempt());
        let is_last = self.is_retry || self.session().is_on_last_step();
        if hints.is_empty() {
            hints.push(Key::Enter.hint(if is_last { "finish" } else { "next" }));
        }
        let controls = self.playback.controls();
        if !self.input.uses_arrows() {
            hints.extend(controls.first().map(|name| Keys::LeftRight.hint(name)));
        }
        if !self.session().is_asking() || self.dial_setting().is_some() {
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

    pub(super) fn takes_char(&self, c: char) -> bool {
        matches!(&self.input, StepInput::Answer(answering) if answering.accepts(c))
            || self.console().is_some()
            || c == ' ' && self.can_replay()
            || (self.playback.zoom_for(&Message::Key(Key::Char(c)))).is_some()
    }
}
