//! The full-screen front end.
//!
//! Keys become [`Message`]s, a [`Screen`]'s `update` changes its state and returns [`Effect`]s,
//! and its `view` only borrows. `app` holds the stack of screens, `terminal` alone touches the
//! real terminal, and [`Offscreen`] runs the same app without one.

mod animation;
mod answering;
mod chrome;
mod console;
pub mod drill;
mod home;
mod input_line;
pub mod lab;
mod lesson;
mod message;
mod offscreen;
mod playback;
mod playground;
mod present;
mod reference;
mod screen;
mod stack;
mod task;
mod watch;

pub use lesson::LessonScreen;
pub use message::{Key, Message};
pub use offscreen::Offscreen;
pub use playground::Playground;
pub use present::{NotesScreen, PresentScreen};
pub use screen::{Context, Effect, Hint, Screen};
pub use stack::{App, Settings};
pub use task::Work;
