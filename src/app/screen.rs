//! What every screen is: state, an `update` that returns effects, and a `view` that borrows.

use std::path::Path;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Key, Message, Work};
use crate::course::lesson::Course;
use crate::course::progress::{Progress, Timestamp};
use crate::view::{Surface, Viewport};

/// One full-window view. The app draws the header and footer around it.
pub trait Screen {
    /// Changes state in answer to a message.
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect>;

    /// Draws the part between header and footer, which is at least 60 × 16.
    fn view(&self, surface: &mut Surface, area: Rect, context: &Context);

    /// The left of the header.
    fn title(&self) -> String;

    /// The right of the header.
    fn status(&self, _context: &Context) -> Line<'static> {
        Line::default()
    }

    /// The keys that work now, most useful first. The app adds those that work everywhere.
    fn hints(&self) -> Vec<Hint>;

    /// Whether letters are being typed, so that `q` must not quit.
    fn takes_text(&self) -> bool {
        false
    }

    /// How soon it needs a [`Message::Tick`]. `None` lets the app sleep until the next key.
    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Stops work that the user is waiting for, and says whether there was any.
    fn cancel(&mut self) -> bool {
        false
    }

    /// Whether it is the glossary, over which the glossary does not open again.
    fn is_reference(&self) -> bool {
        false
    }
}

/// What a screen may know of the world.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    /// The time of the message.
    pub now: Timestamp,
    /// The source of any randomness.
    pub seed: u64,
    /// Whether to animate.
    pub motion: bool,
    /// The built-in lessons.
    pub course: &'a Course,
    /// What is remembered about the learner.
    pub progress: &'a Progress,
    /// The state folder.
    pub folder: &'a Path,
    /// Where the screen's scrolling text stood in the last frame.
    pub viewport: Viewport,
}

/// Something a screen wants done.
pub enum Effect {
    /// Covers this screen with another.
    Open(Box<dyn Screen>),
    /// Closes this screen. Closing the last one ends the app.
    Close,
    /// Ends the app.
    Quit,
    /// Runs work off the drawing thread.
    Start(Work),
    /// Saves progress.
    Record(Progress),
    /// Shows a message until the next key.
    Notice(String),
}

impl Effect {
    /// Covers the current screen with `screen`.
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// A key in the footer.
#[derive(Debug, Clone, Copy)]
pub struct Hint {
    /// The key's name.
    pub keys: &'static str,
    /// What it does.
    pub action: &'static str,
}

impl Hint {
    /// A hint such as `Hint::new("Enter", "answer")`.
    pub const fn new(keys: &'static str, action: &'static str) -> Self {
        Self { keys, action }
    }

    /// The key that a click on the hint stands for.
    pub(super) fn key(self) -> Option<Key> {
        let mut letters = self.keys.chars();
        Some(match self.keys {
            "Enter" => Key::Enter,
            "Space" => Key::Char(' '),
            "Esc" => Key::Esc,
            "Tab" => Key::Tab,
            "←" => Key::Left,
            "→" => Key::Right,
            "PgUp" => Key::PageUp,
            "F1" => Key::F(1),
            _ => Key::Char(letters.next().filter(|_| letters.next().is_none())?),
        })
    }
}
