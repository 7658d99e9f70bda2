//! Keeps text that is typed at the wrong moment from acting as a run of shortcuts.
//!
//! Once a character has meant nothing to the screen, so does the rest of its line, up to and
//! including Enter. Typing `query Up` on a step with no prompt neither quits nor turns the page.

use std::mem;

use super::Key;
use crate::course::progress::Timestamp;

/// After this many milliseconds without a key, the next one starts a new line.
const MAX_PAUSE: Timestamp = 2000;

const NOTHING_TO_TYPE: &str = "That does nothing here. Ctrl-C quits.";
const ENTER_DROPPED: &str = "There is nowhere to type that here. Enter works again now.";
const ASK_TO_QUIT: &str = "Quit? Enter quits, and Esc stays.";

/// What to do with a key.
pub enum Verdict {
    Deliver,
    /// Keep it from the screen, perhaps saying why.
    Drop(Option<&'static str>),
    Quit,
}

/// The characters typed since the last other key.
#[derive(Default)]
enum Line {
    #[default]
    Empty,
    Accepted,
    OnlyQ,
    Stray,
}

#[derive(Default)]
pub struct StrayFilter {
    line: Line,
    last_key_at: Timestamp,
}

impl StrayFilter {
    /// Judges the next key. `accepts` says whether a character means something to the screen.
    pub fn judge(&mut self, key: Key, now: Timestamp, accepts: impl Fn(char) -> bool) -> Verdict {
        let has_paused = now - mem::replace(&mut self.last_key_at, now) > MAX_PAUSE;
        if has_paused && !matches!(self.line, Line::OnlyQ) {
            self.line = Line::Empty;
        }
        let (line, verdict) = match (&self.line, key) {
            (Line::Empty | Line::Accepted, Key::Char(c)) if accepts(c) => {
                (Line::Accepted, Verdict::Deliver)
            }
            (Line::Empty, Key::Char('q' | 'Q')) => (Line::OnlyQ, Verdict::Drop(Some(ASK_TO_QUIT))),
            (Line::OnlyQ, Key::Enter) => (Line::Empty, Verdict::Quit),
            (Line::OnlyQ, Key::Esc) => (Line::Empty, Verdict::Drop(None)),
            (Line::Stray, Key::Enter) => (Line::Empty, Verdict::Drop(Some(ENTER_DROPPED))),
            (_, Key::Char(_)) | (Line::Stray | Line::OnlyQ, Key::Backspace) => {
                (Line::Stray, Verdict::Drop(Some(NOTHING_TO_TYPE)))
            }
            _ => (Line::Empty, Verdict::Deliver),
        };
        self.line = line;
        verdict
    }
}
