//! Shows cause, then effect: bytes, digest, position, bit.

use std::time::Duration;

use super::{Context, Message};
use crate::course::lesson::Stage;
use crate::session::Scene;
use crate::view::board::BoardFrame;

const STAGE_TIME: Duration = Duration::from_millis(220);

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
