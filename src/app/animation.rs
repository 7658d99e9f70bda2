//! What is moving on screen: an item on its way to its bits, or a live picture.

use std::time::Duration;

use super::{Context, Message};
use crate::course::progress::Timestamp;
use crate::session::{Scene, Stage};
use crate::view::board::BoardFrame;

const STAGE_TIME: Duration = Duration::from_millis(220);
/// A little over 30 frames a second, to leave time for drawing each.
const FRAME_TIME: Duration = Duration::from_millis(25);

/// How much of the latest command has been shown.
#[derive(Debug, Default)]
pub struct Animation {
    /// While playing, the stage reached and the scene from before the command.
    playing: Option<(Stage, Scene)>,
}

impl Animation {
    /// Starts on the change from `before` to `after`, if that is about one item.
    pub fn start(&mut self, before: &Scene, after: &Scene, context: &Context) {
        let has_item = after.probe().is_some();
        self.playing = (context.motion && has_item).then(|| (Stage::Bytes, before.clone()));
    }

    /// A tick shows the next stage, and any key shows them all.
    pub fn update(&mut self, message: &Message) {
        self.playing = match (self.playing.take(), message) {
            (Some((Stage::Bytes, before)), Message::Tick) => Some((Stage::Digest, before)),
            (Some((Stage::Digest, before)), Message::Tick) => Some((Stage::Positions, before)),
            (playing, Message::Wake) => playing,
            _ => None,
        };
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.playing.as_ref().map(|_| STAGE_TIME)
    }

    /// `scene`, as far as it has been shown.
    pub fn frame<'a>(&'a self, scene: &'a Scene) -> BoardFrame<'a> {
        match &self.playing {
            Some((stage, before)) => BoardFrame {
                stage: *stage,
                totals: before,
                ..BoardFrame::still(scene)
            },
            None => BoardFrame::still(scene),
        }
    }
}

/// How far a live picture has played. It follows the clock, so a slow terminal drops frames.
#[derive(Debug, Default)]
pub struct Timeline {
    /// While playing, when it started and how long it lasts.
    playing: Option<(Timestamp, Duration)>,
    now: Timestamp,
}

impl Timeline {
    pub fn start(&mut self, duration: Duration, context: &Context) {
        self.now = context.now;
        self.playing = (context.motion && !duration.is_zero()).then_some((context.now, duration));
    }

    /// A tick moves it on, and any key ends it.
    pub fn update(&mut self, message: &Message, context: &Context) {
        self.now = context.now;
        if !matches!(message, Message::Tick | Message::Wake) || self.progress() >= 1.0 {
            self.playing = None;
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.playing.map(|_| FRAME_TIME)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.playing.map_or(1.0, |(started, duration)| {
            ((self.now - started) as f64 / duration.as_millis() as f64).clamp(0.0, 1.0)
        })
    }
}
