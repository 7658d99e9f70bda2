//! `bloomtutor grade`, run as a learner runs it, on programs compiled here with `rustc`.

mod bugs;
mod command;
mod languages;
mod limits;
mod support;
