//! Presenting lessons to a room. It records nothing in the teacher's own progress.

mod contents;
mod notes;
mod view;

use std::sync::Arc;
use std::time::Duration;

use contents::{Contents, Place};
pub use notes::NotesScreen;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::console::Console;
use super::playback::Playback;
use super::{Context, Effect, Hint, Key, Message, Request, Screen};
use crate::app::Cue;
use crate::app::key::Keys;
use crate::course::lesson::{Lesson, LessonSession, Origin};
use crate::course::picture::Control;
use crate::course::progress::Timestamp;
use crate::session::{COMMANDS, Error, PlaygroundSession};
use crate::view::{Surface, Target, theme};

/// A class's lessons in big type, stepped with a clicker.
pub struct PresentScreen {
    lessons: Vec<Arc<Lesson>>,
    /// The index of the lesson on show.
    current: usize,
    /// The list of steps, while the teacher is choosing one.
    contents: Option<Contents>,
    is_blank: bool,
    playback: Playback,
    /// A copy of the step's filter, while the teacher is trying the room's suggestions.
    overlay: Option<Console>,
    /// Why the last suggestion was refused.
    error: Option<Error>,
    /// Whether Tab has swapped the step's text in, or out.
    is_text_toggled: bool,
    started: Timestamp,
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
        Self::class(vec![lesson], (0, 0))
    }

    /// Opens at a step of one of `lessons`, each of which leads into the next.
    pub fn class(lessons: Vec<Arc<Lesson>>, (current, step): Place) -> Self {
        Self {
            playback: Playback::new(Arc::clone(&lessons[current]), step),
            lessons,
            current,
            contents: None,
            is_blank: false,
            overlay: None,
            error: None,
            is_text_toggled: false,
            started: 0,
        }
    }

    fn go_to(&mut self, (lesson, step): Place, context: &Context) -> Option<Effect> {
        (self.contents, self.is_text_toggled) = (None, false);
        if lesson == self.current {
            self.playback.session.go_to(step);
            self.playback.session.ask_again();
            self.playback.play_change(context);
            return None;
        }
        self.playback = Playback::new(Arc::clone(self.lessons.get(lesson)?), step);
        (self.current, self.started) = (lesson, context.now);
        Some(self.playback.start(context))
    }

    /// Shows the answer, the next step or the next lesson.
    fn forward(&mut self, context: &Context) -> Option<Effect> {
        let session = &self.playback.session;
        if session.is_on_last_step() && !session.is_asking() {
            return self.go_to((self.current + 1, 0), context);
        }
        self.make_move(LessonSession::forward, context);
        None
    }

    /// Takes back one [`forward`](Self::forward).
    fn back(&mut self, context: &Context) -> Option<Effect> {
        let session = &self.playback.session;
        if session.index() == 0 && !session.is_answered() {
            return self.go_to((self.current.checked_sub(1)?, usize::MAX), context);
        }
        self.make_move(LessonSession::back, context);
        None
    }

    /// Makes one of the clicker's moves, and plays any change on the board.
    fn make_move(&mut self, change: fn(&mut LessonSession), context: &Context) {
        let session = &mut self.playback.session;
        let from = session.index();
        change(session);
        self.is_text_toggled &= session.index() == from;
        self.playback.play_change(context);
    }

    /// Tells the notes window where we are.
    fn cue(&self, context: &Context) -> Option<Effect> {
        let session = &self.playback.session;
        let step = session.step()?;
        let is_asking =
            step.question_id().is_some() && session.attempt().is_none_or(|_| session.is_asking());
        let cue = Cue {
            lesson: session.lesson().key(),
            step: step.id.clone(),
            file: match &session.lesson().origin {
                Origin::Course(_) => None,
                Origin::File(path) => Some(path.clone()),
            },
            is_asking,
            has_ended: false,
            started: self.started,
            at: context.now,
        };
        Some(Effect::Request(Request::SaveCue(cue)))
    }

    fn type_in_overlay(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        let mut effects = Vec::new();
        if let Some(console) = &mut self.overlay
            && let Some(ran) = console
                .update(message, context, |work| effects.push(work.into()))
                .pop()
        {
            self.error = ran.result.err();
        }
        effects
    }

    fn open_overlay(&mut self) {
        self.error = None;
        self.overlay = self.playback.session.state().map(|state| {
            Console::new(PlaygroundSession::fork(state.session.clone()), None)
                .interpreting(as_command)
        });
    }
}

impl Screen for PresentScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.playback.animate(&message, context);
        let typed = self.overlay.as_ref().map(Console::text);
        let has_overlay = typed.is_some();
        let mut replay = None;
        match message {
            Message::Opened => {
                self.started = context.now;
                replay = Some(self.playback.start(context));
            }
            Message::Key(_) | Message::Click(_) if self.is_blank => self.is_blank = false,
            Message::Key(Key::Esc) if self.contents.is_some() => self.contents = None,
            _ if message.is_input()
                && let Some(contents) = &mut self.contents =>
            {
                let chosen = contents.update(&message);
                replay = chosen.and_then(|place| self.go_to(place, context));
            }
            Message::Key(Key::Esc | Key::PageDown | Key::PageUp) if has_overlay => {
                self.overlay = None
            }
            Message::Wake => {
                self.playback.receive(context);
                return self.type_in_overlay(&message, context);
            }
            Message::Key(Key::Enter) if matches!(typed, Some("q" | "Q" | "quit")) => {
                return vec![Effect::Quit];
            }
            _ if has_overlay => return self.type_in_overlay(&message, context),
            Message::Key(Key::Char(' ') | Key::Enter | Key::Right | Key::Down | Key::PageDown) => {
                replay = self.forward(context)
            }
            Message::Key(Key::Left | Key::Up | Key::PageUp) => replay = self.back(context),
            Message::Key(Key::Esc) => {
                let place = (self.current, self.playback.session.index());
                self.contents = Some(Contents::new(&self.lessons, place));
            }
            _ if let Some(zoom) = self.playback.zoom_for(&message) => {
                self.playback.session.zoom(zoom)
            }
            // Arrows belong to the clicker, so the picture has other keys here.
            Message::Key(Key::Char('+' | '=')) => self.playback.session.control(Control::Turn(1)),
            Message::Key(Key::Char('-')) => self.playback.session.control(Control::Turn(-1)),
            Message::Key(Key::BackTab) => self.playback.session.control(Control::Select(1)),
            Message::Click(Target::Control(control)) => self.playback.session.control(control),
            Message::Key(Key::Tab) => self.is_text_toggled ^= true,
            // A clicker's blank-screen button sends a full stop.
            Message::Key(Key::Char('.')) => self.is_blank = true,
            Message::Key(Key::Char(_)) | Message::Paste(_) => {
                self.open_overlay();
                return self.type_in_overlay(&message, context);
            }
            _ => return Vec::new(),
        }
        replay.into_iter().chain(self.cue(context)).collect()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        match &self.contents {
            Some(contents) => contents.draw(surface, area, &self.lessons),
            None => view::draw(self, surface, area),
        }
    }

    fn is_blank(&self) -> bool {
        self.is_blank
    }

    fn title(&self) -> String {
        let step = self.playback.session.step();
        step.map(|step| step.title.clone()).unwrap_or_default()
    }

    fn status(&self, _context: &Context) -> Line<'static> {
        let session = &self.playback.session;
        Line::styled(
            format!("{}/{}", session.index() + 1, session.lesson().steps.len()),
            theme::QUIET,
        )
    }

    fn hints(&self) -> Vec<Hint> {
        let session = &self.playback.session;
        if self.contents.is_some() {
            return vec![
                Keys::UpDown.hint("step"),
                Keys::LeftRight.hint("lesson"),
                Key::Enter.hint("go there"),
                Key::Esc.hint("back"),
            ];
        }
        if self.overlay.is_some() {
            return vec![
                Key::Enter.hint("query it, or run a command"),
                Key::Esc.hint("back to the lesson"),
            ];
        }
        let next = match (session.is_asking(), session.is_on_last_step()) {
            (true, _) => Some(Key::Char(' ').hint("answer")),
            (false, false) => Some(Key::Char(' ').hint("next")),
            (false, true) => {
                (self.lessons.get(self.current + 1)).map(|_| Key::Char(' ').hint("next lesson"))
            }
        };
        next.into_iter()
            .chain(self.playback.zoom_hints())
            .chain([
                Key::Left.hint("back"),
                Keys::Letters.hint("try a film"),
                Key::Esc.hint("steps"),
                Key::Tab.hint("text"),
            ])
            .collect()
    }

    /// Always, since a film or `query` may begin with a q.
    fn accepts(&self, _: char) -> bool {
        true
    }

    fn console(&self) -> Option<&Console> {
        self.overlay.as_ref()
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.playback.next_tick()
    }

    fn cancel(&mut self) -> bool {
        self.playback.cancel()
    }
}
