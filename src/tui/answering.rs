//! Entering an answer to a choice, number or bits question, in lessons and drills alike.

use ratatui::text::{Line, Span};
use tui_input::InputRequest;

use super::input_line::InputLine;
use super::sheet::Sheet;
use super::{Hint, Key, Message, theme};
use crate::question::{Attempt, Choices, Expects, Feedback, Mark, Question, Standing};

/// The answer so far.
#[derive(Debug, Clone)]
pub enum Answering {
    Choice { choices: Choices, selected: usize },
    Typed(InputLine, Box<Question>),
    Bits { cells: Vec<char>, cursor: usize },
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

const CELL_WIDTH: u16 = 4;
const CELLS_LEFT: u16 = 6;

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
            Self::Bits { cursor, .. } => *cursor > 0,
        }
    }

    /// `?` is always left for the screen, to ask for help with.
    pub fn update(&mut self, message: &Message) -> Reply {
        let uses_arrows = self.uses_arrows();
        match (self, message) {
            (_, Message::Key(Key::Char('?'))) => Reply::Ignored,
            (Self::Choice { choices, selected }, _) => choose(choices, selected, message),
            (Self::Bits { cells, cursor }, _) => set_bits(cells, cursor, message),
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

    pub fn hints(&self) -> Vec<Hint> {
        let answer = Hint::new("Enter", "answer");
        match self {
            Self::Choice { .. } => vec![Hint::new("↑↓", "choose"), answer],
            Self::Typed(..) => vec![answer],
            Self::Bits { .. } => vec![Hint::new("0 1", "type"), Hint::new("Space", "flip"), answer],
        }
    }

    /// Adds the options, the input line or the cells.
    pub fn write(&self, sheet: &mut Sheet) {
        match self {
            Self::Typed(line, _) => sheet.input(line),
            Self::Choice { choices, selected } => write_choices(sheet, choices, *selected),
            Self::Bits { cells, cursor } => write_cells(sheet, cells, *cursor),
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
        Message::Pick(index) if index == *selected => return submit(index),
        Message::Pick(index) if index < count => index,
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
        Message::Pick(index) if *index <= last => {
            *cursor = *index;
            flip(&mut cells[*index]);
        }
        Message::PickCell(position) if let Some(index) = last.checked_sub(*position as usize) => {
            return set_bits(cells, cursor, &Message::Pick(index));
        }
        Message::Key(Key::Left) if *cursor == 0 => return Reply::Ignored,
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

fn write_choices(sheet: &mut Sheet, choices: &Choices, selected: usize) {
    for (index, (letter, choice)) in choices.lettered().enumerate() {
        let first_row = sheet.height();
        if index == selected {
            sheet.prose_after(
                Span::styled(format!("▸ {letter}  "), theme::PROBE.bold()),
                &choice.text,
                theme::PROBE.bold(),
            );
            sheet.focus_here();
        } else {
            sheet.prose_after(
                Span::styled(format!("  {letter}  "), theme::QUIET),
                &choice.text,
                theme::PLAIN,
            );
        }
        sheet.clickable(first_row, 0..sheet.width(), &Message::Pick(index));
    }
}

fn write_cells(sheet: &mut Sheet, cells: &[char], cursor: usize) {
    let numbers: String = (0..cells.len())
        .rev()
        .map(|position| format!("{position:>2}  "))
        .collect();
    sheet.line(Span::styled(format!("  bit {numbers}"), theme::QUIET));
    let mut line = Line::from(Span::styled("›     ", theme::PROBE.bold()));
    for (index, cell) in cells.iter().enumerate() {
        let style = if *cell == '1' {
            theme::ACCENT.bold().reversed()
        } else {
            theme::PLAIN
        };
        let text = if index == cursor {
            format!("[{cell}]")
        } else {
            format!(" {cell} ")
        };
        line.extend([Span::styled(text, style), Span::raw(" ")]);
    }
    let row = sheet.height();
    sheet.line(line);
    let left = |index: usize| CELLS_LEFT + CELL_WIDTH * index as u16;
    sheet.place_cursor(left(cursor) + 1);
    for index in 0..cells.len() {
        sheet.clickable(row, left(index)..left(index + 1), &Message::Pick(index));
    }
}

/// Adds the question's prompt.
pub fn write_prompt(sheet: &mut Sheet, question: &Question) {
    sheet.prose_after(
        Span::styled("? ", theme::PROBE.bold()),
        &question.prompt,
        theme::STRONG,
    );
}

/// Adds the response to the last try or, once the question has ended, its answer and explanation.
pub fn write_feedback(sheet: &mut Sheet, attempt: &Attempt) {
    let (mark, style, text) = match (attempt.standing(), attempt.feedback()) {
        (Some(Standing::Solved), _) => (
            "✓ ",
            theme::GOOD,
            attempt.question().conclusion(Standing::Solved),
        ),
        (Some(Standing::Revealed), _) => (
            "→ ",
            theme::CAUTION,
            attempt.question().conclusion(Standing::Revealed),
        ),
        (None, Some(Feedback::Wrong(why))) => ("✗ ", theme::BAD, why.clone()),
        (None, Some(Feedback::Unreadable(why))) => ("! ", theme::CAUTION, why.clone()),
        (None, Some(Feedback::Hint(hint))) => ("Hint ", theme::CAUTION, hint.clone()),
        (None, None) => return,
    };
    sheet.prose_after(Span::styled(mark, style.bold()), &text, theme::PLAIN);
    sheet.focus_here();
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
