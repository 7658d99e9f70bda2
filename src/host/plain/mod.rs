//! The line-by-line front end, for screen readers and pipes: the same content, with no borders,
//! colour or cursor movement.

pub mod chart;
mod dialogue;
pub mod drill;
pub mod home;
pub mod lesson;
mod picture;
pub mod playground;
pub mod puzzle;

pub use dialogue::Dialogue;
