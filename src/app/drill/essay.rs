//! Explaining in one's own words, then ticking the points that the explanation made.

use ratatui::text::Span;

use crate::app::input_line::InputLine;
use crate::app::{Key, Message, list};
use crate::course::drill::Essay;
use crate::view::Target;
use crate::view::sheet::Sheet;
use crate::view::{markdown, theme};

/// The most rows of an explanation that are shown while it is typed.
const MAX_ROWS: u16 = 8;

pub fn write_prompt(sheet: &mut Sheet, essay: Essay) {
    sheet.prompt(essay.prompt);
    sheet.gap();
}

/// Adds the explanation so far, wrapped, with the cursor in it.
pub fn write_draft(sheet: &mut Sheet, draft: &InputLine) {
    sheet.indented(
        "No notes. Type your answer, or say it aloud and type its key words.",
        theme::QUIET,
    );
    sheet.gap();
    let lead = Span::styled("› ", theme::PROBE.bold());
    let indent = lead.width();
    let (text, cursor) = draft.typed().visible(sheet.width() * MAX_ROWS);
    let mut cursor = Some(usize::from(cursor));
    // The added space is a cell for the cursor to rest on.
    for line in markdown::wrap(vec![Span::raw(text + " ")], lead, sheet.width() - 1) {
        let length = line.width() - indent;
        sheet.line(line);
        if let Some(column) = cursor.take_if(|column| *column < length) {
            sheet.place_cursor((indent + column).min(sheet.width().into()) as u16);
        }
        cursor = cursor.map(|column| column - length);
    }
}

/// A box for each point of a good answer.
#[derive(Debug)]
pub struct Checklist {
    essay: Essay,
    pub made: Vec<bool>,
    selected: usize,
    /// Whether the learner has ticked anything, or said that there is nothing to tick.
    pub is_marked: bool,
}

impl Checklist {
    pub fn new(essay: Essay) -> Self {
        Self {
            essay,
            made: vec![false; essay.points.len()],
            selected: 0,
            is_marked: false,
        }
    }

    pub fn update(&mut self, message: &Message) {
        let count = self.made.len();
        let ticked = match *message {
            Message::Key(Key::Char(' ')) => Some(self.selected),
            Message::Key(Key::Char(digit @ '1'..='9')) => Some(digit as usize - '1' as usize),
            Message::Click(Target::Item(index)) => Some(index),
            _ => None,
        };
        if let Some(index) = ticked.filter(|index| *index < count) {
            self.made[index] ^= true;
            self.is_marked = true;
        } else if *message == Message::Key(Key::Char('0')) {
            self.made.fill(false);
            self.is_marked = true;
        }
        let selected = ticked.or_else(|| list::moved(message, self.selected, count));
        self.selected = selected
            .filter(|index| *index < count)
            .unwrap_or(self.selected);
    }

    pub fn write(&self, sheet: &mut Sheet, given: Option<&str>) {
        write_prompt(sheet, self.essay);
        if let Some(given) = given {
            sheet.answer(given);
            sheet.gap();
        }
        sheet.indented(
            "A good answer makes these points. Tick those that yours made.",
            theme::STRONG,
        );
        sheet.gap();
        for (index, (point, made)) in self.essay.points.iter().zip(&self.made).enumerate() {
            let (tick, style) = if *made {
                ('✓', theme::GOOD)
            } else {
                (' ', theme::PLAIN)
            };
            let pointer = list::name(
                if index == self.selected { "▸ " } else { "  " },
                index == self.selected,
            );
            let lead = Span::styled(
                format!("{pointer}{} [{tick}] ", index + 1),
                style.patch(pointer.style),
            );
            let top = sheet.height();
            sheet.text_after(lead, point, style);
            sheet.clickable(top, 0..sheet.width(), Target::Item(index));
            if index == self.selected {
                sheet.focus_here();
            }
        }
        sheet.gap();
        let verdict = self.essay.mark(&self.made).verdict();
        sheet.indented(&format!("As ticked, it counts as {verdict}."), theme::QUIET);
    }
}
