//! From the terminal's key events to the app's keys.

use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::Key;

/// How long an Esc waits to see whether it begins an escape sequence.
const ESCAPE_TIME: Duration = Duration::from_millis(75);

/// `None` for releases, which Windows also reports, and for keys that mean nothing here.
pub fn translate(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let is_ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let is_alt = event
        .modifiers
        .intersects(KeyModifiers::ALT | KeyModifiers::META);
    let by_word = is_ctrl || is_alt;
    Some(match event.code {
        // Windows reports AltGr as Ctrl and Alt together.
        KeyCode::Char(c) if is_ctrl == is_alt => Key::Char(c),
        // A line feed is what Enter sends when it was typed ahead of the app's start.
        KeyCode::Char('j') if is_ctrl => Key::Enter,
        KeyCode::Char('h') if is_ctrl => Key::Backspace,
        KeyCode::Char(c) if is_ctrl => Key::Ctrl(c.to_ascii_lowercase()),
        // The Terminal of macOS sends these two for Option and an arrow.
        KeyCode::Char('b') => Key::CtrlLeft,
        KeyCode::Char('f') => Key::CtrlRight,
        KeyCode::Left if by_word => Key::CtrlLeft,
        KeyCode::Right if by_word => Key::CtrlRight,
        KeyCode::Backspace if by_word => Key::Ctrl('w'),
        KeyCode::Delete if by_word => Key::CtrlDelete,
        KeyCode::F(number) => Key::F(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

/// The events that `first` stands for.
///
/// crossterm reports an Esc and then letters for a sequence whose bytes arrive apart, as over a
/// slow link, and for the `ESC ESC [ B` of Option and an arrow. This puts those back together.
pub fn rejoin(first: Event) -> Vec<Event> {
    let mut soon = std::iter::from_fn(|| event::poll(ESCAPE_TIME).ok()?.then(event::read)?.ok());
    rejoin_from(first, &mut soon)
}

/// `soon` yields further events for as long as they follow at once.
fn rejoin_from(first: Event, soon: &mut impl Iterator<Item = Event>) -> Vec<Event> {
    let code = |event: &Event| event.as_key_press_event().map(|key| key.code);
    let mut events = vec![first];
    while events.last().and_then(code) == Some(KeyCode::Esc)
        && let Some(next) = soon.next()
    {
        match code(&next) {
            Some(KeyCode::Char('[' | 'O')) => {
                let mut letters = soon.map_while(|event| code(&event)?.as_char());
                let key = sequence(&mut letters).map(|code| Event::Key(code.into()));
                return key.into_iter().collect();
            }
            Some(KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right) => {
                return vec![next];
            }
            _ => events.push(next),
        }
    }
    events
}

/// Reads what follows `ESC [` or `ESC O` to its end, and names the key if it is one of ours.
fn sequence(letters: &mut impl Iterator<Item = char>) -> Option<KeyCode> {
    let mut parameters = String::new();
    let last = loop {
        match letters.next()? {
            parameter @ '0'..='?' => parameters.push(parameter),
            last => break last,
        }
    };
    Some(match (last, parameters.split(';').next()?) {
        ('A', _) => KeyCode::Up,
        ('B', _) => KeyCode::Down,
        ('C', _) => KeyCode::Right,
        ('D', _) => KeyCode::Left,
        ('Z', _) => KeyCode::BackTab,
        ('H', _) | ('~', "1" | "7") => KeyCode::Home,
        ('F', _) | ('~', "4" | "8") => KeyCode::End,
        ('P', _) | ('~', "11") => KeyCode::F(1),
        ('Q', _) | ('~', "12") => KeyCode::F(2),
        ('~', "3") => KeyCode::Delete,
        ('~', "5") => KeyCode::PageUp,
        ('~', "6") => KeyCode::PageDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys that come of bytes which crossterm has read one at a time.
    fn keys(bytes: &str) -> Vec<Key> {
        let code = |c| {
            if c == '\x1b' {
                KeyCode::Esc
            } else {
                KeyCode::Char(c)
            }
        };
        let mut events = bytes.chars().map(|c| Event::Key(code(c).into()));
        let mut joined = Vec::new();
        while let Some(first) = events.next() {
            joined.extend(rejoin_from(first, &mut events));
        }
        joined
            .iter()
            .filter_map(|event| translate(event.as_key_event()?))
            .collect()
    }

    #[test]
    fn a_split_sequence_is_one_key_or_none() {
        assert_eq!(keys("\x1b[Bx"), [Key::Down, Key::Char('x')]);
        assert_eq!(keys("\x1b\x1b[1;3D"), [Key::Left]);
        assert_eq!(keys("\x1bOP\x1b[6~"), [Key::F(1), Key::PageDown]);
        assert_eq!(keys("\x1b[<35;10;10M"), []);
    }

    #[test]
    fn an_esc_that_begins_nothing_is_an_esc() {
        assert_eq!(keys("\x1b"), [Key::Esc]);
        assert_eq!(keys("\x1b\x1bp"), [Key::Esc, Key::Esc, Key::Char('p')]);
    }
}
