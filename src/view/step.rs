//! The layout of a lesson's step: its picture above, its text and question below.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Span;

use super::sheet::{Sheet, Typed};
use super::{board, picture, question, theme};
use crate::course::lesson::Page;
use crate::course::picture::Picture;
use crate::course::question::{Attempt, Input, Question};

/// Any wider, and the eye loses its way between panels.
const MAX_PICTURE_WIDTH: u16 = 150;
/// Longer lines are tiring to read.
const MAX_TEXT_WIDTH: u16 = 96;
const MAX_PICTURE_HEIGHT: u16 = 44;
/// The rows that nearly any step's text fits in, and that leave a command room to answer.
const USUAL_TEXT_ROWS: u16 = 13;
/// A window that reaches below this row can afford blank lines in the text.
const ROOMY_ROWS: u16 = 27;
/// What is left of an 80 × 24 window between its header and its footer.
const STANDARD_BODY: Rect = Rect::new(0, 1, 80, 22);

/// Splits `area` between a picture and whatever goes under it, however much that is.
pub fn split(picture: &Picture, area: Rect) -> [Rect; 2] {
    let height = match picture::height(picture, area) {
        0 => 0,
        least => least.max(area.height.saturating_sub(USUAL_TEXT_ROWS + 1)),
    };
    split_at(height, area)
}

fn split_at(height: u16, area: Rect) -> [Rect; 2] {
    let has_gap = area.height > 24 || height == 0;
    let height = Constraint::Length(height.min(MAX_PICTURE_HEIGHT));
    let [above, below] = Layout::vertical([height, Constraint::Fill(1)])
        .spacing(u16::from(has_gap))
        .areas(area.centered_horizontally(Constraint::Max(MAX_PICTURE_WIDTH)));
    [above, below.inner(Margin::new(2, 0))]
}

/// Where a step's picture and its text go. The picture takes the rows that the text never needs.
pub fn regions(title: &str, page: &Page, area: Rect) -> [Rect; 2] {
    let narrowed = |[picture, text]: [Rect; 2]| {
        let width = text.width.min(MAX_TEXT_WIDTH);
        [picture, Rect { width, ..text }]
    };
    let [least, text] = narrowed(split_at(picture::height(&page.picture, area), area));
    let spare = usize::from(text.height).saturating_sub(tallest(title, page, text) + 1);
    let mut height = least.height + spare as u16;
    if keeps_its_size(page) {
        height = height.min(split(&page.picture, area)[0].height);
    }
    narrowed(split_at(height, area))
}

/// Whether the picture should not follow the length of the text: a few boxes that stay on show
/// from step to step must hold still, and a goal's commands need room to answer.
fn keeps_its_size(page: &Page) -> bool {
    let is_goal = page.question.as_ref().is_some_and(Question::is_goal);
    match page.picture {
        Picture::Nothing | Picture::Pairs | Picture::Sharing => true,
        Picture::Board | Picture::Masks | Picture::Bits => {
            is_goal || board::is_small(&page.opening.scene.filter)
        }
        _ => is_goal,
    }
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
    let is_roomy = area.bottom() > ROOMY_ROWS;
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
        Input::Cells(start, bit0) => {
            question::write_bits(sheet, &Vec::from_iter(start.chars()), bit0, 0)
        }
        Input::Line => sheet.input(Typed::default()),
    }
}
