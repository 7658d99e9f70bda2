//! The layout of a lesson's step: its picture above, its text and question below.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Span;

use super::sheet::{Sheet, Typed};
use super::{picture, question, theme};
use crate::course::lesson::Page;
use crate::course::picture::Picture;
use crate::course::question::{Attempt, Input};

/// Any wider, and the eye loses its way between panels.
const MAX_PICTURE_WIDTH: u16 = 150;
/// Longer lines are tiring to read.
const MAX_TEXT_WIDTH: u16 = 96;
const MAX_EXTRA_CHART_ROWS: usize = 8;
/// What is left of an 80 × 24 window between its header and its footer.
const STANDARD_BODY: Rect = Rect::new(0, 1, 80, 22);

/// Splits `area` between a picture and whatever goes under it.
pub fn split(picture: &Picture, area: Rect) -> [Rect; 2] {
    let height = picture::height(picture, area);
    let has_gap = area.height > 24 || height == 0;
    let [above, below] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)])
        .spacing(u16::from(has_gap))
        .areas(area.centered_horizontally(Constraint::Max(MAX_PICTURE_WIDTH)));
    [above, below.inner(Margin::new(2, 0))]
}

/// Where a step's picture and its text go.
pub fn regions(title: &str, page: &Page, area: Rect) -> [Rect; 2] {
    let [mut picture, mut text] = split(&page.picture, area);
    text.width = text.width.min(MAX_TEXT_WIDTH);
    if matches!(page.picture, Picture::Chart(..)) {
        // Every row makes a chart finer, so it takes what the text will never need.
        let spare = usize::from(text.height).saturating_sub(tallest(title, page, text) + 1);
        let spare = spare.min(MAX_EXTRA_CHART_ROWS) as u16;
        picture.height += spare;
        (text.y, text.height) = (text.y + spare, text.height - spare);
    }
    [picture, text]
}

/// The step's text, and its question as it now stands. `write_answer` adds the answer so far.
pub fn sheet(
    title: &str,
    page: &Page,
    attempt: Option<&Attempt>,
    area: Rect,
    write_answer: impl FnOnce(&mut Sheet, &Attempt),
) -> Sheet {
    let mut sheet = Sheet::new(area.width);
    let is_roomy = area.height > 14;
    sheet.text_after(Span::raw(""), title, theme::ACCENT.bold());
    if is_roomy {
        sheet.gap();
    }
    sheet.prose(&page.text, theme::PLAIN);
    let Some(attempt) = attempt else { return sheet };
    if !page.text.is_empty() {
        sheet.gap();
    }
    question::write_prompt(&mut sheet, attempt.question());
    write_answer(&mut sheet, attempt);
    if is_roomy {
        sheet.gap();
    }
    question::write_feedback(&mut sheet, attempt);
    sheet
}

/// How many rows too tall the step is at 80 × 24, at its worst.
pub fn overflow(title: &str, page: &Page) -> usize {
    let [_, area] = regions(title, page, STANDARD_BODY);
    tallest(title, page, area).saturating_sub(area.height.into())
}

/// The rows that the text takes in `area` at most: as asked, hinted or revealed, or after any
/// wrong answer that the question lists.
fn tallest(title: &str, page: &Page, area: Rect) -> usize {
    let height =
        |attempt: Option<&Attempt>| sheet(title, page, attempt, area, write_blank).height();
    let Some(question) = &page.question else {
        return height(None);
    };
    let height_after = |act: &dyn Fn(&mut Attempt)| {
        let mut attempt = Attempt::new(question.clone());
        act(&mut attempt);
        height(Some(&attempt))
    };
    let mistakes = question.mistakes();
    let mistaken =
        (mistakes.iter()).map(|mistake| height_after(&|attempt| attempt.submit(&mistake.answer)));
    // Any other wrong answer gets one line.
    let unlisted = height_after(&|_| {}) + 1;
    mistaken
        .chain([height_after(&Attempt::help), height_after(&Attempt::reveal)])
        .fold(unlisted, usize::max)
}

/// Adds the place for an answer, before anything has been entered in it.
fn write_blank(sheet: &mut Sheet, attempt: &Attempt) {
    match attempt.question().describe().input {
        // A goal's prompt stays open once the goal is met.
        Input::Commands => sheet.input(Typed::default()),
        _ if !attempt.is_open() => {}
        Input::Options(choices) => question::write_choices(sheet, choices, Some(0)),
        Input::Cells(start) => question::write_bits(sheet, &Vec::from_iter(start.chars()), 0),
        Input::Line => sheet.input(Typed::default()),
    }
}
