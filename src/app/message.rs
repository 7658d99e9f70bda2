//! What a screen can be told, and how terminal events become that.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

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

/// A key press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are the keys' own names")]
pub enum Key {
    Char(char),
    Ctrl(char),
    F(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    /// Backspace, Delete, Ctrl-W and the other keys that only edit a line.
    Edit(InputRequest),
}

impl Message {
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

impl Key {
    /// `None` for releases, which Windows also reports, and for keys that mean nothing here.
    pub fn of(event: KeyEvent) -> Option<Self> {
        if event.kind == KeyEventKind::Release {
            return None;
        }
        // Windows reports AltGr as Ctrl and Alt together.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let held = event.modifiers - KeyModifiers::SHIFT;
        Some(match (event.code, held) {
            (KeyCode::Char(c), _) if held.is_empty() || held == alt_gr => Self::Char(c),
            // A line feed is what Enter sends when it was typed ahead of the app's start.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Self::Enter,
            (KeyCode::Char(c @ ('c' | 'd' | 'g' | 'l' | 'z')), KeyModifiers::CONTROL) => {
                Self::Ctrl(c)
            }
            (KeyCode::F(number), _) => Self::F(number),
            (KeyCode::Esc, _) => Self::Esc,
            (KeyCode::Tab, _) => Self::Tab,
            (KeyCode::BackTab, _) => Self::BackTab,
            (KeyCode::Up, _) => Self::Up,
            (KeyCode::Down, _) => Self::Down,
            (KeyCode::Left, KeyModifiers::NONE) => Self::Left,
            (KeyCode::Right, KeyModifiers::NONE) => Self::Right,
            (KeyCode::PageUp, _) => Self::PageUp,
            (KeyCode::PageDown, _) => Self::PageDown,
            (KeyCode::Home, _) => Self::Home,
            (KeyCode::End, _) => Self::End,
            _ => Self::Edit(to_input_request(&Event::Key(event))?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_not_a_second_press() {
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::of(release), None);
    }

    #[test]
    fn alt_gr_types_a_character() {
        let key = |held| Key::of(KeyEvent::new(KeyCode::Char('c'), held));
        assert_eq!(
            key(KeyModifiers::CONTROL | KeyModifiers::ALT),
            Some(Key::Char('c'))
        );
        assert_eq!(key(KeyModifiers::CONTROL), Some(Key::Ctrl('c')));
    }
}
