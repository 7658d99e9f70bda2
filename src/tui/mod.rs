//! The full-screen front end.
//!
//! Keys become [`Message`]s, a [`Screen`]'s `update` changes its state and returns [`Effect`]s,
//! and its `view` only borrows. `app` holds the stack of screens, `terminal` alone touches the
//! real terminal, and [`Offscreen`] runs the same app without one.

mod animation;
mod answering;
mod app;
mod board;
pub mod chart;
mod chrome;
mod console;
pub mod drill;
mod home;
mod input_line;
pub mod lab;
mod lesson;
mod markdown;
mod message;
mod offscreen;
mod playback;
mod playground;
mod present;
mod reference;
mod runtime;
mod screen;
mod sheet;
mod surface;
mod task;
mod terminal;
mod theme;
mod watch;

pub use app::Settings;
pub use board::printed;
pub use lesson::{LessonScreen, overflow};
pub use message::{Key, Message};
pub use offscreen::Offscreen;
pub use playground::Playground;
pub use present::{NotesScreen, PresentScreen};
pub use runtime::run;
pub use screen::{Context, Effect, Hint, Screen};
pub use surface::{Surface, Viewport};
pub use task::Work;
