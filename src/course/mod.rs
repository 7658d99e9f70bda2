//! What is taught, and what is remembered about the learner.

pub mod class;
pub mod drill;
pub mod lab;
mod language;
pub mod lesson;
pub mod picture;
pub mod progress;
pub mod puzzle;
pub mod question;

pub use language::Language;
