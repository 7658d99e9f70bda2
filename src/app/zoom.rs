//! The keys and clicks that zoom into a large filter, on every screen that shows one.

use super::{Hint, Key, Message};
use crate::session::{Scene, Zoom};
use crate::view::Target;

/// What `message` asks of `scene`, if it can be zoomed.
pub fn requested(message: &Message, scene: &Scene) -> Option<Zoom> {
    let zoom = match message {
        Message::Key(Key::Char('+' | '=')) => Zoom::In,
        Message::Key(Key::Char('-')) => Zoom::Out,
        Message::Key(Key::Char('>')) => Zoom::Move(1),
        Message::Key(Key::Char('<')) => Zoom::Move(-1),
        Message::Click(Target::Zoom(zoom)) => *zoom,
        Message::Click(Target::Cell(position)) => Zoom::At(*position),
        _ => return None,
    };
    scene.can_zoom().then_some(zoom)
}

/// The footer's hints for a board that shows `scene`.
pub fn hints(scene: &Scene) -> Vec<Hint> {
    let next = scene.probe().map_or("move", |_| "next bit");
    let hints = [('+', "zoom"), ('-', "out"), ('>', next)];
    let count = match (scene.can_zoom(), scene.is_zoomed()) {
        (false, _) => 0,
        (true, false) => 1,
        (true, true) => hints.len(),
    };
    let hints = hints.into_iter().take(count);
    hints.map(|(c, action)| Key::Char(c).hint(action)).collect()
}
