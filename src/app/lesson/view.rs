//! Draws a lesson step: the picture above, the text and question below.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{LessonScreen, StepInput};
use crate::app::{Screen, chrome};
use crate::course::lesson::LessonSession;
use crate::course::progress::Progress;
use crate::course::question::Attempt;
use crate::session::{Event, Outcome, Report};
use crate::view::board::BoardFrame;
use crate::view::sheet::Sheet;
use crate::view::{Surface, picture, step, theme};

const MAX_DOTS: usize = 16;

pub fn draw(screen: &LessonScreen, surface: &mut Surface, area: Rect) {
    let session = screen.session();
    let (Some((page, scripted)), Some(step)) = (screen.playback.shown(), session.step()) else {
        return screen
            .playback
            .draw_without_page(surface, area, screen.scroll);
    };
    let [picture, text] = step::regions(&step.title, page, area);
    let is_playing = screen.playback.animation.next_tick().is_some();
    let console = screen.console().filter(|_| !is_playing);
    let frame = console.map_or(scripted, |console| console.frame());
    let frame = BoardFrame {
        is_asking: matches!(screen.input, StepInput::Answer(_)),
        ..frame
    };
    picture::draw(surface, picture, &frame, &page.picture);
    let write_answer =
        |sheet: &mut Sheet, attempt: &Attempt| write_input(sheet, attempt, &screen.input);
    step::sheet(&step.title, page, session.attempt(), text, write_answer).draw(
        surface,
        text,
        screen.scroll,
    );
}

fn write_input(sheet: &mut Sheet, attempt: &Attempt, input: &StepInput) {
    match input {
        StepInput::Nothing => {}
        StepInput::Answer(answering) => answering.write(sheet),
        StepInput::Goal { console, last } => {
            console.write(sheet);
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
}

/// The board already shows what a command did to the filter, so only other news needs details.
fn beside_board(outcome: &Outcome) -> Report {
    let mut report = outcome.report();
    match &outcome.event {
        Event::Help(_) | Event::Stats(_) | Event::Size(_) => {}
        Event::Query(answer) if answer.is_detailed => {}
        _ => report.details.clear(),
    }
    report
}

/// `step 4/7 ●●◐◉○○○`.
pub fn step_dots(session: &LessonSession, progress: &Progress) -> Line<'static> {
    let lesson = session.lesson();
    let count = format!("step {}/{} ", session.index() + 1, lesson.steps.len());
    let mut line = Line::from(Span::styled(count, theme::QUIET));
    if lesson.steps.len() <= MAX_DOTS {
        line.extend(lesson.steps.iter().enumerate().map(|(index, step)| {
            match index == session.index() {
                true => Span::styled("◉", theme::PROBE.bold()),
                false => chrome::step_dot(lesson.step_standing(step, progress)),
            }
        }));
    }
    line
}
