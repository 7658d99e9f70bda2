//! What every screen is: state, an `update` that returns effects, and a `view` that borrows.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::console::Console;
use super::{Context, Cue, Hint, Message, Work};
use crate::course::lesson::Lesson;
use crate::course::progress::Progress;
use crate::view::Surface;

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

    /// Whether typing `c` now means something. Other characters never reach [`update`](Self::update).
    fn accepts(&self, c: char) -> bool;

    /// Its command line, if it has one. The app keeps that ticking, and cancels its commands.
    fn console(&self) -> Option<&Console> {
        None
    }

    /// Whether keys should be held back, because what they mean depends on work still under way.
    fn is_waiting(&self) -> bool {
        self.console().is_some_and(Console::is_waiting)
    }

    /// Whether the whole window is left empty, header and footer included.
    fn is_blank(&self) -> bool {
        false
    }

    /// Whether leaving would end a round against the clock, so that Esc and Ctrl-C must ask first.
    fn is_timed(&self) -> bool {
        false
    }

    /// How soon it needs a [`Message::Tick`]. `None` lets the app sleep until the next key.
    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Stops any other work that the user is waiting for, and says whether there was any.
    fn cancel(&mut self) -> bool {
        false
    }

    /// Whether it is the glossary, over which the glossary does not open again.
    fn is_reference(&self) -> bool {
        false
    }
}

/// Something a screen wants done.
pub enum Effect {
    /// Covers this screen with another.
    Open(Box<dyn Screen>),
    /// Closes this screen. Closing the last one ends the app.
    Close,
    /// Ends the app.
    Quit,
    /// Asks something of the host.
    Request(Request),
    /// Adds to the learner's progress, and has it saved.
    Record(Progress),
    /// Shows a message until the next key.
    Notice(String),
    /// Says in the footer, until the next key, why the last one did nothing.
    Tip(&'static str),
}

/// Something that only the host can do. Whatever it sends back is followed by a [`Message::Wake`].
pub enum Request {
    /// Runs work, on another thread or between frames.
    Start(Work),
    /// Adds this to the stored progress.
    SaveProgress(Progress),
    /// Leaves a cue for the speaker's notes.
    SaveCue(Cue),
    /// Sends the cue that is there now, if any, and then each new one. With each comes the lesson
    /// in its file, if it names one.
    WatchCue(Sender<(Cue, Option<Lesson>)>),
    /// Sends the lesson in this file, or why it cannot be read, each time that it is saved.
    WatchLesson(PathBuf, Sender<Result<Lesson, String>>),
}

impl Effect {
    /// Covers the current screen with `screen`.
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

impl From<Work> for Effect {
    fn from(work: Work) -> Self {
        Self::Request(Request::Start(work))
    }
}
