//! What a screen can be told.

use super::Key;
use crate::view::{Target, Viewport};

/// Something that has happened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    /// The screen has just been opened; the time to start its work.
    Opened,
    /// The screen that covered this one has closed.
    Uncovered,
    /// A key was pressed.
    Key(Key),
    /// A key was pressed that the screen must not act on. It still completes an animation.
    StrayKey,
    /// Text was pasted. It is never taken for key presses.
    Paste(String),
    /// The wheel turned by this many rows; down is positive.
    Scroll(isize),
    /// Something was clicked.
    Click(Target),
    /// The time asked for by [`Screen::next_tick`](super::Screen::next_tick) has passed.
    Tick,
    /// Some background work has news.
    Wake,
}

impl Message {
    /// Whether it comes from the keyboard or the mouse.
    pub(super) fn is_input(&self) -> bool {
        matches!(
            self,
            Self::Key(_) | Self::Paste(_) | Self::Scroll(_) | Self::Click(_)
        )
    }

    /// Whether it is a page key or the wheel, which scroll even where other keys edit or select.
    pub(super) fn is_paging(&self) -> bool {
        matches!(
            self,
            Self::Scroll(_) | Self::Key(Key::PageUp | Key::PageDown)
        )
    }

    /// Where the text stands after scrolling from `offset`, if this is a key or wheel that scrolls.
    pub(super) fn scrolled(&self, viewport: Viewport, offset: usize) -> Option<usize> {
        let page = (viewport.height as isize - 1).max(1);
        let rows = match self {
            Self::Scroll(rows) => *rows,
            Self::Key(Key::Up) => -1,
            Self::Key(Key::Down) => 1,
            Self::Key(Key::PageUp) => -page,
            Self::Key(Key::PageDown | Key::Char(' ')) => page,
            Self::Key(Key::Home) => isize::MIN,
            Self::Key(Key::End) => isize::MAX,
            _ => return None,
        };
        let offset = offset.min(viewport.limit).saturating_add_signed(rows);
        Some(offset.min(viewport.limit))
    }
}
