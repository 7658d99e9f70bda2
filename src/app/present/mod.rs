//! Presenting a lesson to a room. It records nothing in the teacher's own progress.

mod notes;
mod view;

use std::sync::Arc;
use std::time::Duration;

pub use notes::NotesScreen;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::animation::Animation;
use super::console::Console;
use super::playback::Playback;
use super::{Context, Effect, Hint, Key, Message, Screen};
use crate::course::lesson::Lesson;
use crate::course::progress::{Cue, Timestamp};
use crate::course::question::Attempt;
use crate::session::{COMMANDS, Error};
use crate::text::human;
use crate::view::{Surface, theme};

/// A lesson in big type, stepped with a clicker.
pub struct PresentScreen {
    playback: Playback,
    animation: Animation,
    /// A copy of the step's filter, while the teacher is trying the room's suggestions.
    aside: Option<Overlay>,
    /// Whether Tab has swapped the step's text in, or out.
    is_text_toggled: bool,
    started: Timestamp,
    has_warned: bool,
}

struct Overlay {
    console: Console,
    error: Option<Error>,
}

/// A line that starts with a command word in lower case is that command; any other is a title
/// to query, so that "New Jack City" is a film.
fn as_command(line: &str) -> String {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_command = COMMANDS.iter().any(|command| command.name == first);
    if is_command {
        line.to_owned()
    } else {
        format!("query {line}")
    }
}

impl PresentScreen {
    /// Opens at the lesson's first step.
    pub fn new(lesson: Arc<Lesson>) -> Self {
        let playback = Playback::new(lesson, 0);
        Self {
            playback,
            animation: Animation::default(),
            aside: None,
            is_text_toggled: false,
            started: 0,
            has_warned: false,
        }
    }

    /// Reveals an open question's answer, or else goes on.
    fn forward(&mut self, context: &Context) {
        let sitting = &mut self.playback.sitting;
        let before = sitting.state().map(|state| state.scene.clone());
        let has_changed = match sitting.open_attempt().map(Attempt::reveal) {
            Some(()) => sitting.page().is_some_and(|page| page.answered.is_some()),
            None => {
                let has_moved = sitting.go_to(sitting.index() + 1);
                if has_moved {
                    sitting.ask_again();
                    self.is_text_toggled = false;
                }
                has_moved
            }
        };
        if let (true, Some(before), Some(state)) = (has_changed, before, sitting.state()) {
            self.animation.start(&before, &state.scene, context);
        }
    }

    /// Takes back exactly one [`forward`](Self::forward).
    fn back(&mut self) {
        let sitting = &mut self.playback.sitting;
        if sitting.is_answered() {
            sitting.ask_again();
        } else if sitting.go_to(sitting.index().wrapping_sub(1)) {
            self.is_text_toggled = false;
        }
    }

    /// Tells the notes window where we are. If that fails, the teacher hears of it once.
    fn cue(&mut self, context: &Context) -> Option<Effect> {
        let sitting = &self.playback.sitting;
        let step = sitting.step()?;
        let is_asking =
            step.question_id().is_some() && sitting.attempt().is_none_or(|_| sitting.is_asking());
        let cue = Cue {
            lesson: sitting.lesson().key(),
            step: step.id.clone(),
            is_asking,
            started: self.started,
            at: context.now,
        };
        let error = cue.write(&Cue::path(context.folder)).err()?;
        let notice = format!(
            "The notes window cannot follow along: {error}. Set BLOOMTUTOR_HOME to a folder you can write."
        );
        (!std::mem::replace(&mut self.has_warned, true))
            .then(|| Effect::Notice(human::printable(&notice).into_owned()))
    }

    fn type_aside(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        let mut effects = Vec::new();
        if let Some(Overlay { console, error }) = &mut self.aside
            && let Some(ran) = console.update(message, context, &mut effects).pop()
        {
            *error = ran.result.err();
        }
        effects
    }

    fn step_aside(&mut self) {
        self.aside = self
            .playback
            .page()
            .and(self.playback.sitting.state())
            .map(|state| {
                let mut session = state.session.clone();
                session.unsandbox();
                Overlay {
                    console: Console::new(session, None, Vec::new()).interpreting(as_command),
                    error: None,
                }
            });
    }
}

impl Screen for PresentScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.animation.update(&message);
        let is_aside = self.aside.is_some();
        match message {
            Message::Opened => {
                self.started = context.now;
                return [self.playback.start()]
                    .into_iter()
                    .chain(self.cue(context))
                    .collect();
            }
            Message::Key(Key::Esc | Key::PageDown | Key::PageUp) if is_aside => self.aside = None,
            Message::Wake => {
                self.playback.receive();
                return self.type_aside(&message, context);
            }
            Message::Key(Key::Enter)
                if self
                    .aside
                    .as_ref()
                    .is_some_and(|aside| matches!(aside.console.text(), "q" | "quit")) =>
            {
                return vec![Effect::Quit];
            }
            _ if is_aside => return self.type_aside(&message, context),
            Message::Key(Key::Char(' ') | Key::Enter | Key::Right | Key::Down | Key::PageDown) => {
                self.forward(context)
            }
            Message::Key(Key::Left | Key::Up | Key::PageUp) => self.back(),
            Message::Key(Key::Tab) => self.is_text_toggled ^= true,
            // A clicker's blank-screen button sends a full stop.
            Message::Key(Key::Char('.')) => return Vec::new(),
            Message::Key(Key::Char(_)) | Message::Paste(_) => {
                self.step_aside();
                return self.type_aside(&message, context);
            }
            _ => return Vec::new(),
        }
        self.cue(context).into_iter().collect()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        view::draw(self, surface, area);
    }

    fn title(&self) -> String {
        self.playback
            .sitting
            .step()
            .map(|step| step.title.clone())
            .unwrap_or_default()
    }

    fn status(&self, _context: &Context) -> Line<'static> {
        let sitting = &self.playback.sitting;
        Line::styled(
            format!("{}/{}", sitting.index() + 1, sitting.lesson().steps.len()),
            theme::QUIET,
        )
    }

    fn hints(&self) -> Vec<Hint> {
        let sitting = &self.playback.sitting;
        if self.aside.is_some() {
            return vec![
                Hint::new("Enter", "query it, or run a command"),
                Hint::new("Esc", "back to the lesson"),
            ];
        }
        let next = match (sitting.is_asking(), sitting.is_on_last_step()) {
            (true, _) => Some(Hint::new("Space", "answer")),
            (false, false) => Some(Hint::new("Space", "next")),
            (false, true) => None,
        };
        next.into_iter()
            .chain([
                Hint::new("←", "back"),
                Hint::new("A-Z", "try a film"),
                Hint::new("Tab", "text"),
            ])
            .collect()
    }

    /// Always, since a film or `query` may begin with a q.
    fn takes_text(&self) -> bool {
        true
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        let aside = self
            .aside
            .as_ref()
            .and_then(|aside| aside.console.next_tick());
        self.animation
            .next_tick()
            .or(aside)
            .or(self.playback.next_tick())
    }

    fn cancel(&mut self) -> bool {
        self.aside
            .as_mut()
            .is_some_and(|aside| aside.console.cancel())
            || self.playback.cancel()
    }
}
