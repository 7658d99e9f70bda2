//! Entering an answer to a choice, number or bits question, in lessons and drills alike.

use tui_input::InputRequest;

use super::input_line::InputLine;
use super::{Hint, Key, Message};
use crate::course::question::{Attempt, Choices, Expects, Mark, Question};
use crate::view::Target;
use crate::view::question;
use crate::view::sheet::Sheet;

/// The answer so far.
#[derive(Debug, Clone)]
pub enum Answering {
    Choice {
        choices: Choices,
        selected: usize,
    },
    Typed(InputLine, Box<Question>),
    Bits {
        cells: Vec<char>,
        cursor: usize,
        is_touched: bool,
    },
}

/// What became of a message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// It is not about the answer, so the screen may use it.
    Ignored,
    Edited,
    /// The learner has committed to this answer.
    Submitted(String),
}

impl Answering {
    pub fn new(question: &Question) -> Self {
        match &question.expects {
            Expects::Choice(choices) => Self::Choice {
                choices: choices.clone(),
                selected: 0,
            },
            Expects::Bits(bits) => Self::Bits {
                cells: bits.start.chars().collect(),
                cursor: 0,
                is_touched: false,
            },
            Expects::Number(_) | Expects::Goal(_) => {
                Self::Typed(InputLine::default(), Box::new(question.clone()))
            }
        }
    }

    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Typed(..))
    }

    /// Whether ← and → now move within the answer.
    pub fn uses_arrows(&self) -> bool {
        match self {
            Self::Choice { .. } => false,
            Self::Typed(line, _) => !line.text().is_empty(),
            Self::Bits { is_touched, .. } => *is_touched,
        }
    }

    /// `?` is always left for the screen, to ask for help with.
    pub fn update(&mut self, message: &Message) -> Reply {
        let uses_arrows = self.uses_arrows();
        match (self, message) {
            (_, Message::Key(Key::Char('?'))) => Reply::Ignored,
            (Self::Choice { choices, selected }, _) => choose(choices, selected, message),
            (Self::Bits { .. }, Message::Key(Key::Left)) if !uses_arrows => Reply::Ignored,
            (
                Self::Bits {
                    cells,
                    cursor,
                    is_touched,
                },
                _,
            ) => {
                let reply = set_bits(cells, cursor, message);
                *is_touched |= reply == Reply::Edited;
                reply
            }
            (Self::Typed(..), Message::Key(Key::Left | Key::Right | Key::Enter))
                if !uses_arrows =>
            {
                Reply::Ignored
            }
            (Self::Typed(line, question), Message::Key(Key::Enter)) => {
                // A typo stays in the line, to be mended.
                let is_typo = matches!(question.mark(line.text()), Mark::Unreadable(_));
                Reply::Submitted(if is_typo {
                    line.text().to_owned()
                } else {
                    line.take()
                })
            }
            (Self::Typed(line, _), _) => {
                if line.update(message) {
                    Reply::Edited
                } else {
                    Reply::Ignored
                }
            }
        }
    }

    /// Adds the options, the input line or the bits.
    pub fn write(&self, sheet: &mut Sheet) {
        match self {
            Self::Typed(line, _) => sheet.input(line.typed()),
            Self::Choice { choices, selected } => {
                question::write_choices(sheet, choices, Some(*selected))
            }
            Self::Bits { cells, cursor, .. } => question::write_bits(sheet, cells, *cursor),
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let answer = Hint::new("Enter", "answer");
        match self {
            Self::Choice { .. } => vec![Hint::new("↑↓", "choose"), answer],
            Self::Typed(..) => vec![answer],
            Self::Bits { .. } => vec![Hint::new("→", "move"), Hint::new("0 1", "set"), answer],
        }
    }
}

fn choose(choices: &Choices, selected: &mut usize, message: &Message) -> Reply {
    let count = choices.lettered().len();
    let submit = |index| match choices.lettered().nth(index) {
        Some((_, choice)) => Reply::Submitted(choice.text.clone()),
        None => Reply::Ignored,
    };
    *selected = match *message {
        Message::Key(Key::Enter) => return submit(*selected),
        Message::Click(Target::Item(index)) if index == *selected => return submit(index),
        Message::Click(Target::Item(index)) if index < count => index,
        Message::Key(Key::Up) => (*selected + count - 1) % count,
        Message::Key(Key::Down) => (*selected + 1) % count,
        Message::Key(Key::Char(c)) if let Some(index) = choices.find(&c.to_string()) => index,
        _ => return Reply::Ignored,
    };
    Reply::Edited
}

fn set_bits(cells: &mut [char], cursor: &mut usize, message: &Message) -> Reply {
    let last = cells.len() - 1;
    let flip = |cell: &mut char| *cell = if *cell == '0' { '1' } else { '0' };
    match message {
        Message::Key(Key::Enter) => {
            *cursor = 0;
            return Reply::Submitted(cells.iter().collect());
        }
        Message::Key(Key::Char(digit @ ('0' | '1'))) => {
            cells[*cursor] = *digit;
            *cursor = last.min(*cursor + 1);
        }
        Message::Paste(text) => {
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
        Message::Click(Target::Item(index)) if *index <= last => {
            *cursor = *index;
            flip(&mut cells[*index]);
        }
        Message::Click(Target::Cell(position))
            if let Some(index) = last.checked_sub(*position as usize) =>
        {
            return set_bits(cells, cursor, &Message::Click(Target::Item(index)));
        }
        Message::Key(Key::Left | Key::Edit(InputRequest::DeletePrevChar)) => {
            *cursor = cursor.saturating_sub(1)
        }
        Message::Key(Key::Right) => *cursor = last.min(*cursor + 1),
        Message::Key(Key::Home) => *cursor = 0,
        Message::Key(Key::End) => *cursor = last,
        _ => return Reply::Ignored,
    }
    Reply::Edited
}

/// The footer's offer of a hint or a reveal.
pub fn help_hint(attempt: &Attempt) -> Hint {
    Hint::new(
        "?",
        if attempt.help_reveals() {
            "reveal"
        } else {
            "hint"
        },
    )
}
