//! The full-screen front end, with no terminal, file, thread or clock of its own.
//!
//! A host tells the [`App`] of [`Message`]s and carries out its [`Request`]s. Within the app, a
//! [`Screen`]'s `update` changes its state and returns [`Effect`]s, and its `view` only borrows.
//! [`Offscreen`] is the smallest host.

mod animation;
mod answering;
mod chrome;
mod console;
mod context;
mod cue;
pub mod drill;
mod home;
mod input_line;
mod key;
pub mod lab;
mod lesson;
mod list;
mod message;
mod offscreen;
mod playback;
mod playground;
mod present;
pub mod puzzle;
mod reference;
mod screen;
mod stack;
mod stray;
mod task;
mod zoom;

pub use context::Context;
pub use cue::Cue;
pub use key::{Hint, Key};
pub use lesson::LessonScreen;
pub use message::Message;
pub use offscreen::Offscreen;
pub use playground::Playground;
pub use present::{NotesScreen, PresentScreen};
pub use screen::{Effect, Request, Screen};
pub use stack::{App, Settings};
pub use task::Work;
