//! `bloomtutor grade`, run as a learner runs it, on programs compiled here with `rustc`.

mod attempts;
mod bugs;
mod classes;
mod command;
mod folder;
mod languages;
mod limits;
mod support;
