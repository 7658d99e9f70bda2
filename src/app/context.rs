//! The state that screens share, and may only read.

use crate::course::lesson::Course;
use crate::course::progress::{Progress, Timestamp};
use crate::view::Viewport;

/// What a screen may know of the world.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    /// The time of the message.
    pub now: Timestamp,
    /// The source of any randomness.
    pub seed: u64,
    /// Whether to animate.
    pub motion: bool,
    /// The built-in lessons.
    pub course: &'a Course,
    /// What is remembered about the learner.
    pub progress: &'a Progress,
    /// Where the screen's scrolling text stood in the last frame.
    pub viewport: Viewport,
}
