//! One line of editable text.

use tui_input::{Input, InputRequest};

use super::{Key, Message};
use crate::view::sheet::Typed;

#[derive(Debug, Clone, Default)]
pub struct InputLine(Input);

impl InputLine {
    /// A line holding `text`, with the cursor at its end.
    pub fn new(text: &str) -> Self {
        Self(Input::new(text.to_owned()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Empties the line, and returns what it held.
    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Edits the line, and says whether the message was one that edits.
    pub fn update(&mut self, message: &Message) -> bool {
        let request = match message {
            Message::Key(Key::Char(c)) => InputRequest::InsertChar(*c),
            Message::Key(Key::Left | Key::Ctrl('b')) => InputRequest::GoToPrevChar,
            Message::Key(Key::Right | Key::Ctrl('f')) => InputRequest::GoToNextChar,
            Message::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Message::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            Message::Key(Key::Delete | Key::Ctrl('d')) => InputRequest::DeleteNextChar,
            Message::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Message::Key(Key::CtrlLeft) => InputRequest::GoToPrevWord,
            Message::Key(Key::CtrlRight) => InputRequest::GoToNextWord,
            Message::Key(Key::CtrlDelete) => InputRequest::DeleteNextWord,
            Message::Key(Key::Ctrl('w')) => InputRequest::DeletePrevWord,
            Message::Key(Key::Ctrl('u')) => InputRequest::DeleteLine,
            Message::Key(Key::Ctrl('k')) => InputRequest::DeleteTillEnd,
            Message::Key(Key::Ctrl('y')) => InputRequest::Yank,
            Message::Paste(text) => {
                self.paste(text);
                return true;
            }
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    /// Line breaks stay in the text, so a paste does nothing until Enter is pressed.
    fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_end_matches('\n').trim_start_matches('\u{feff}');
        let Typed { before, after } = self.typed();
        let cursor = self.0.cursor() + text.chars().count();
        self.0 = Input::new([before, text, after].concat()).with_cursor(cursor);
    }

    pub fn typed(&self) -> Typed<'_> {
        let text = self.text();
        let cursor = text.char_indices().nth(self.0.cursor());
        let (before, after) = text.split_at(cursor.map_or(text.len(), |(index, _)| index));
        Typed { before, after }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_counts_cells_and_stays_in_view() {
        assert_eq!(
            InputLine::new("add 千と").typed().visible(20),
            ("add 千と".into(), 8)
        );
        assert_eq!(
            InputLine::new("add 千と").typed().visible(6),
            (" 千と".into(), 5)
        );
    }

    #[test]
    fn a_paste_is_shown_as_text() {
        let mut line = InputLine::default();
        line.update(&Message::Paste("a\r\nb\u{1b}[2J\r\n".into()));
        assert_eq!(line.typed().visible(40).0, r"a ↵ b\u{1b}[2J");
    }
}
