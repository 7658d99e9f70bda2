//! Entering an answer to a choice, number or bits question, in lessons and drills alike.

use super::input_line::InputLine;
use super::key::Keys;
use super::{Hint, Key, Message};
use crate::course::question::{Attempt, Choices, Input, Mark, Question};
use crate::filter::BitOrder;
use crate::view::sheet::Sheet;
use crate::view::{Target, question};

/// The answer so far.
#[derive(Debug, Clone)]
pub struct Answering {
    field: Field,
    /// Whether it has been changed since it was asked for or last submitted. Until it has, Enter
    /// does nothing, so that one press too many is never marked wrong.
    is_edited: bool,
}

#[derive(Debug, Clone)]
enum Field {
    Choice {
        choices: Choices,
        selected: Option<usize>,
    },
    Typed {
        line: InputLine,
        question: Box<Question>,
        /// A wrong answer stays beside its feedback, until typing replaces it.
        is_wrong: bool,
        /// Whether the line was filled in by the picture's dials, and not typed.
        is_offered: bool,
    },
    Bits {
        cells: Vec<char>,
        bit0: BitOrder,
        cursor: usize,
        has_moved: bool,
    },
}

/// What became of a message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// It is not about the answer, so the screen may use it.
    Ignored,
    Moved,
    Edited,
    /// The key came at the wrong moment; this says what to do instead.
    NotReady(&'static str),
    /// The learner has committed to this answer.
    Submitted(String),
}

impl Answering {
    pub fn new(question: &Question) -> Self {
        let field = match question.describe().input {
            Input::Options(choices) => Field::Choice {
                choices: choices.clone(),
                selected: None,
            },
            Input::Cells(start, bit0) => Field::Bits {
                bit0,
                cells: start.chars().collect(),
                cursor: 0,
                has_moved: false,
            },
            Input::Line | Input::Commands => Field::Typed {
                line: InputLine::default(),
                question: Box::new(question.clone()),
                is_wrong: false,
                is_offered: false,
            },
        };
        Self {
            field,
            is_edited: false,
        }
    }

    /// Fills in a typed answer, for Enter to submit or typing to replace.
    pub fn offer(&mut self, text: &str) {
        if let Field::Typed {
            line, is_offered, ..
        } = &mut self.field
        {
            (*line, *is_offered, self.is_edited) = (InputLine::new(text), true, true);
        }
    }

    pub fn accepts(&self, c: char) -> bool {
        c == '?'
            || match &self.field {
                Field::Choice { choices, .. } => choices.find(&c.to_string()).is_some(),
                Field::Typed { .. } => true,
                Field::Bits { .. } => matches!(c, '0' | '1' | ' '),
            }
    }

    /// Whether ← and → now move within the answer.
    pub fn uses_arrows(&self) -> bool {
        match &self.field {
            Field::Choice { .. } => false,
            Field::Typed {
                line, is_offered, ..
            } => !is_offered && !line.text().is_empty(),
            Field::Bits { has_moved, .. } => *has_moved,
        }
    }

    /// Whether `?` asks for help. After a half-typed answer it is more likely doubt.
    pub fn offers_help(&self) -> bool {
        !matches!(&self.field, Field::Typed { .. } if self.is_edited && self.uses_arrows())
    }

    pub fn update(&mut self, message: &Message) -> Reply {
        let (uses_arrows, offers_help) = (self.uses_arrows(), self.offers_help());
        let reply = match (&mut self.field, message) {
            (_, Message::Key(Key::Char('?'))) if offers_help => Reply::Ignored,
            (_, Message::Key(Key::Char('?'))) => Reply::NotReady(
                "Enter submits what you have typed. Ctrl-U clears it, so that ? works.",
            ),
            (_, Message::Key(Key::Enter)) => self.submit(),
            (Field::Choice { selected, .. }, Message::Click(Target::Item(index)))
                if self.is_edited && *selected == Some(*index) =>
            {
                self.submit()
            }
            (Field::Choice { choices, selected }, _) => choose(choices, selected, message),
            (Field::Bits { .. }, Message::Key(Key::Left))
            | (Field::Typed { .. }, Message::Key(Key::Left | Key::Right))
                if !uses_arrows =>
            {
                Reply::Ignored
            }
            (
                Field::Bits {
                    cells,
                    cursor,
                    has_moved,
                    ..
                },
                _,
            ) => {
                let reply = set_bits(cells, cursor, message);
                *has_moved |= reply != Reply::Ignored;
                reply
            }
            (
                Field::Typed {
                    line,
                    is_wrong,
                    is_offered,
                    ..
                },
                _,
            ) => {
                *is_wrong |= *is_offered;
                let reply = type_into(line, is_wrong, message);
                *is_offered &= reply == Reply::Ignored;
                reply
            }
        };
        self.is_edited |= reply == Reply::Edited;
        reply
    }

    fn submit(&mut self) -> Reply {
        let is_edited = std::mem::take(&mut self.is_edited);
        match &mut self.field {
            Field::Choice { choices, selected } => {
                match selected.and_then(|index| choices.lettered().nth(index)) {
                    Some((_, choice)) if is_edited => Reply::Submitted(choice.text.clone()),
                    _ => Reply::NotReady("Choose an answer first, with ↑ ↓ or its letter."),
                }
            }
            Field::Typed {
                line,
                question,
                is_wrong,
                ..
            } if is_edited && !line.text().trim().is_empty() => {
                // A typo is not replaced by the next key, so that it can be mended.
                *is_wrong = !matches!(question.mark(line.text()), Mark::Unreadable(_));
                Reply::Submitted(line.text().to_owned())
            }
            Field::Typed { .. } => Reply::NotReady("Type an answer first."),
            Field::Bits { cells, cursor, .. } if is_edited => {
                *cursor = 0;
                Reply::Submitted(cells.iter().collect())
            }
            Field::Bits { .. } => {
                Reply::NotReady("Set the bits first. If none changes, retype one.")
            }
        }
    }

    /// Adds the options, the input line or the bits.
    pub fn write(&self, sheet: &mut Sheet) {
        match &self.field {
            Field::Typed { line, .. } => sheet.input(line.typed()),
            Field::Choice { choices, selected } => {
                question::write_choices(sheet, choices, *selected)
            }
            Field::Bits {
                cells,
                bit0,
                cursor,
                ..
            } => question::write_bits(sheet, cells, *bit0, *cursor),
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let answer = Key::Enter.hint("answer");
        match self.field {
            Field::Choice { .. } => vec![Keys::UpDown.hint("choose"), answer],
            Field::Typed { .. } => vec![answer],
            Field::Bits { .. } => vec![Key::Right.hint("move"), Keys::Bits.hint("set"), answer],
        }
    }
}

fn choose(choices: &Choices, selected: &mut Option<usize>, message: &Message) -> Reply {
    let count = choices.lettered().len();
    *selected = Some(match *message {
        Message::Click(Target::Item(index)) if index < count => index,
        Message::Key(Key::Up) => (selected.unwrap_or(0) + count - 1) % count,
        Message::Key(Key::Down) => selected.map_or(0, |index| (index + 1) % count),
        Message::Key(Key::Char(c)) if let Some(index) = choices.find(&c.to_string()) => index,
        _ => return Reply::Ignored,
    });
    Reply::Edited
}

fn type_into(line: &mut InputLine, is_wrong: &mut bool, message: &Message) -> Reply {
    if *is_wrong && matches!(message, Message::Key(Key::Char(_)) | Message::Paste(_)) {
        line.take();
    }
    if !line.update(message) {
        return Reply::Ignored;
    }
    *is_wrong = false;
    Reply::Edited
}

fn set_bits(cells: &mut [char], cursor: &mut usize, message: &Message) -> Reply {
    let last = cells.len() - 1;
    let flip = |cell: &mut char| *cell = if *cell == '0' { '1' } else { '0' };
    match *message {
        Message::Key(Key::Char(digit @ ('0' | '1'))) => {
            cells[*cursor] = digit;
            *cursor = last.min(*cursor + 1);
        }
        Message::Paste(ref text) if text.contains(['0', '1']) => {
            for digit in text
                .trim()
                .trim_start_matches("0b")
                .chars()
                .filter(|c| matches!(c, '0' | '1'))
            {
                set_bits(cells, cursor, &Message::Key(Key::Char(digit)));
            }
        }
        Message::Key(Key::Char(' ') | Key::Up | Key::Down) => flip(&mut cells[*cursor]),
        Message::Click(Target::Item(index)) if index <= last => {
            *cursor = index;
            flip(&mut cells[index]);
        }
        Message::Click(Target::Cell(position))
            if let Some(index) = last.checked_sub(position as usize) =>
        {
            *cursor = index;
            flip(&mut cells[index]);
        }
        _ => {
            *cursor = match message {
                Message::Key(Key::Left | Key::Backspace) => cursor.saturating_sub(1),
                Message::Key(Key::Right) => last.min(*cursor + 1),
                Message::Key(Key::Home) => 0,
                Message::Key(Key::End) => last,
                _ => return Reply::Ignored,
            };
            return Reply::Moved;
        }
    }
    Reply::Edited
}

/// The footer's offer of a hint or a reveal.
pub fn help_hint(attempt: &Attempt) -> Hint {
    Key::Char('?').hint(if attempt.help_reveals() {
        "reveal"
    } else {
        "hint"
    })
}
