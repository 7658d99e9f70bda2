//! What is taught, and what is remembered about the learner.

pub mod drill;
pub mod lab;
pub mod lesson;
pub mod picture;
pub mod progress;
pub mod question;
