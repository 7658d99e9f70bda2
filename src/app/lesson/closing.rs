//! The end of the course: every question's mark, and where to go from here.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use tui_big_text::{BigText, PixelSize};

use crate::app::animation::Timeline;
use crate::app::chrome::{self, panel};
use crate::app::{Context, Effect, Hint, Key, Message, Screen};
use crate::course::lesson::{Course, Lesson};
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

/// How long the lessons' marks take to fill in, in order.
const FILL_TIME: Duration = Duration::from_millis(1400);
const TITLE_HEIGHT: u16 = 4;

#[derive(Debug, Default)]
pub struct ClosingScreen {
    timeline: Timeline,
}

impl ClosingScreen {
    fn draw_marks(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons();
        let shown = (self.timeline.progress() * lessons.len() as f64) as usize;
        let marks = |lesson: &Lesson| lesson.ending(context.progress).questions;
        let widest = lessons.iter().map(|lesson| marks(lesson).len()).max();
        let mut rows = lessons.iter().enumerate().map(|(index, lesson)| {
            let marks = marks(lesson).into_iter().filter(|_| index < shown);
            Row::new([
                Line::styled(format!("{:>2}", index + 1), theme::QUIET),
                Line::from(lesson.title.as_str()),
                marks.map(|(_, mark)| chrome::step_dot(mark)).collect(),
            ])
        });
        let widths = [Length(2), Fill(1), Length(widest.unwrap_or(0) as u16)];
        for column in Layout::horizontal([Fill(1); 2]).spacing(2).areas::<2>(area) {
            let rows = rows.by_ref().take(lessons.len().div_ceil(2));
            surface.draw(Table::new(rows, widths), column);
        }
    }
}

impl Screen for ClosingScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.timeline.update(&message, context);
        match message {
            Message::Opened => self.timeline.start(FILL_TIME, context),
            Message::Key(Key::Enter | Key::Esc) => return vec![Effect::Close],
            _ => {}
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let area = area.centered_horizontally(Max(100));
        let (course, progress) = (context.course, context.progress);
        let mut message = Sheet::new(area.width - 2);
        message.prose(&Course::closing_message(), theme::PLAIN);
        let message_height = message.height() as u16;
        let marks_height = course.lessons().len().div_ceil(2) as u16 + 2;
        let spare = area.height.saturating_sub(marks_height + message_height);
        let title_height = if spare >= TITLE_HEIGHT {
            TITLE_HEIGHT
        } else {
            0
        };
        let [title, marks, text] = Layout::vertical([
            Length(title_height),
            Max(marks_height),
            Length(message_height),
        ])
        .spacing(u16::from(spare >= TITLE_HEIGHT + 4))
        .flex(Flex::Center)
        .areas(area);
        let words = match course.finished(progress) == course.lessons().len() {
            true => Span::styled("Well done", theme::GOOD),
            false => Span::styled("The end", theme::ACCENT),
        };
        let size = if area.width >= 72 {
            PixelSize::HalfHeight
        } else {
            PixelSize::Quadrant
        };
        let big = BigText::builder()
            .pixel_size(size)
            .centered()
            .lines(vec![words.into()])
            .build();
        surface.draw(big, title);
        let inner = panel(surface, marks, &course.closing_score(progress));
        self.draw_marks(surface, inner, context);
        message.draw(surface, text.inner(Margin::new(1, 0)), Some(0));
    }

    fn title(&self) -> String {
        "The end of the course".into()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        chrome::course_gauge(context)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Key::Enter.hint("menu, for the drills and the puzzles")]
    }

    fn accepts(&self, _c: char) -> bool {
        false
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.timeline.next_tick()
    }
}
