//! Keys, and the hints in the footer that name them.

use std::fmt::{self, Display};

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
    Backspace,
    Delete,
    CtrlLeft,
    CtrlRight,
    CtrlDelete,
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::F(number) => write!(f, "F{number}"),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            Self::PageUp => f.write_str("PgUp"),
            Self::PageDown => f.write_str("PgDn"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// What a hint tells the user to press. Only a single key can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Keys {
    One(Key),
    UpDown,
    LeftRight,
    Bits,
    Letters,
    Wheel,
}

impl Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(key) => key.fmt(f),
            Self::UpDown => write!(f, "{}{}", Key::Up, Key::Down),
            Self::LeftRight => write!(f, "{}{}", Key::Left, Key::Right),
            Self::Bits => f.write_str("0 1"),
            Self::Letters => f.write_str("A-Z"),
            Self::Wheel => f.write_str("Wheel"),
        }
    }
}

/// Keys and what they do, for the footer.
#[derive(Debug, Clone, Copy)]
pub struct Hint {
    pub(super) keys: Keys,
    pub(super) action: &'static str,
}

impl Key {
    pub(super) fn hint(self, action: &'static str) -> Hint {
        Keys::One(self).hint(action)
    }
}

impl Keys {
    pub fn hint(self, action: &'static str) -> Hint {
        Hint { keys: self, action }
    }
}
