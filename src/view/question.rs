//! Writes a question onto a sheet: its prompt, the answer so far, and the feedback.

use ratatui::text::{Line, Span};

use super::sheet::Sheet;
use super::{Target, theme};
use crate::course::question::{Attempt, Choices, Feedback, Question, Standing, Tone};
use crate::filter::BitOrder;

const CELL_WIDTH: u16 = 4;
const CELLS_LEFT: u16 = 6;

/// Adds the options, with a pointer at the selected one.
pub fn write_choices(sheet: &mut Sheet, choices: &Choices, selected: Option<usize>) {
    for (index, (letter, choice)) in choices.lettered().enumerate() {
        let first_row = sheet.height();
        if Some(index) == selected {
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
        if selected.is_none() {
            sheet.focus_here();
        }
        sheet.clickable(first_row, 0..sheet.width(), Target::Item(index));
    }
}

/// Adds a row of bits to be set, with the cursor on one of them.
pub fn write_bits(sheet: &mut Sheet, cells: &[char], bit0: BitOrder, cursor: usize) {
    let numbers: String = bit0
        .left_to_right(0..cells.len() as u64)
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
        sheet.clickable(row, left(index)..left(index + 1), Target::Item(index));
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
    let Some(Feedback { tone, text }) = attempt.feedback() else {
        return;
    };
    let (mark, style) = match tone {
        Tone::Wrong => ("✗ ", theme::BAD),
        Tone::Unreadable => ("! ", theme::CAUTION),
        Tone::Hint => ("Hint ", theme::CAUTION),
        Tone::Ended(Standing::Solved) => ("✓ ", theme::GOOD),
        Tone::Ended(Standing::Revealed) => ("→ ", theme::CAUTION),
    };
    sheet.prose_after(Span::styled(mark, style.bold()), text, theme::PLAIN);
    sheet.focus_here();
}
