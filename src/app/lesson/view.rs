//! Draws a lesson step: the picture above, the text and question below.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Entry, LessonScreen, fit};
use crate::app::{answering, chrome};
use crate::course::lesson::{LessonSession, Page, Picture};
use crate::course::progress::Progress;
use crate::course::question::Attempt;
use crate::session::{Event, Outcome, Report};
use crate::view::board::BoardFrame;
use crate::view::sheet::Sheet;
use crate::view::{Surface, board, theme};

/// Longer lines are tiring to read.
const MEASURE: u16 = 96;
const MAX_EXTRA_CHART_ROWS: usize = 8;
const MAX_DOTS: usize = 16;

pub fn draw(screen: &LessonScreen, surface: &mut Surface, area: Rect) {
    let sitting = screen.sitting();
    let (Some(page), Some(step), Some(scene)) =
        (screen.playback.page(), sitting.step(), screen.scene())
    else {
        return screen.playback.draw_absence(surface, area, screen.scroll);
    };
    let [mut picture, mut text] = regions(&page.picture, area);
    if matches!(page.picture, Picture::Chart(..)) {
        // Every row makes a chart finer, so it takes what the text will never need.
        let spare =
            usize::from(text.height).saturating_sub(fit::tallest(&step.title, page, text) + 1);
        let spare = spare.min(MAX_EXTRA_CHART_ROWS) as u16;
        (picture.height, text.y, text.height) =
            (picture.height + spare, text.y + spare, text.height - spare);
    }
    let frame = match &screen.entry {
        Entry::Goal { console, .. } if screen.animation.next_tick().is_none() => console.frame(),
        _ => screen.animation.frame(scene),
    };
    let frame = BoardFrame {
        is_asking: matches!(screen.entry, Entry::Answer(_)),
        ..frame
    };
    board::draw(surface, picture, &frame, &page.picture);
    sheet(&step.title, page, sitting.attempt(), &screen.entry, text).draw(
        surface,
        text,
        screen.scroll,
    );
}

/// Where the picture and the text go.
pub fn regions(picture: &Picture, area: Rect) -> [Rect; 2] {
    let [above, below] = chrome::picture_and_text(area, board::height(picture, area));
    let text = below.inner(Margin::new(2, 0));
    [
        above,
        Rect {
            width: text.width.min(MEASURE),
            ..text
        },
    ]
}

/// The step's text, and its question as it now stands.
pub fn sheet(
    title: &str,
    page: &Page,
    attempt: Option<&Attempt>,
    entry: &Entry,
    area: Rect,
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
    answering::write_prompt(&mut sheet, attempt.question());
    match entry {
        _ if !attempt.is_open() => {}
        Entry::Nothing => {}
        Entry::Answer(answering) => answering.write(&mut sheet),
        Entry::Goal { console, last } => {
            console.write(&mut sheet);
            match last
                .as_ref()
                .filter(|_| attempt.feedback().is_none())
                .map(|ran| &ran.result)
            {
                Some(Ok(outcome)) => sheet.report(&beside_board(outcome)),
                Some(Err(error)) => sheet.error(error),
                None => {}
            }
        }
    }
    if is_roomy {
        sheet.gap();
    }
    answering::write_feedback(&mut sheet, attempt);
    sheet
}

/// The board already shows what a command did to the filter, so only other news needs details.
fn beside_board(outcome: &Outcome) -> Report {
    let mut report = outcome.report();
    if !matches!(
        outcome.event,
        Event::Help { .. } | Event::Stats | Event::Size { .. } | Event::Why { .. }
    ) {
        report.details.clear();
    }
    report
}

/// `step 4/7 ●●◐◉○○○`.
pub fn step_dots(sitting: &LessonSession, progress: &Progress) -> Line<'static> {
    let lesson = sitting.lesson();
    let count = format!("step {}/{} ", sitting.index() + 1, lesson.steps.len());
    let mut line = Line::from(Span::styled(count, theme::QUIET));
    if lesson.steps.len() <= MAX_DOTS {
        line.extend(lesson.steps.iter().enumerate().map(|(index, step)| {
            match index == sitting.index() {
                true => Span::styled("◉", theme::PROBE.bold()),
                false => chrome::step_dot(lesson.step_standing(step, progress)),
            }
        }));
    }
    line
}
