//! Handouts, worksheets, progress and new lessons, mostly through the real program.

mod class;
mod handout;
mod new_lesson;
mod picture;
mod progress;
mod room;
mod store;
mod worksheet;
