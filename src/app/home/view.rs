//! Draws Home: the course on the left, what is selected on the right, and practice below.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::{DESTINATIONS, Home, banner};
use crate::app::chrome::{self, panel};
use crate::app::{Context, list};
use crate::course::lesson::{Lesson, LessonStatus};
use crate::view::sheet::Sheet;
use crate::view::{Surface, Target, theme};

/// The destinations stand in two columns.
const PRACTICE_ROWS: usize = DESTINATIONS.len().div_ceil(2);
const PRACTICE_HEIGHT: u16 = PRACTICE_ROWS as u16 + 2;

impl Home {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons().len();
        let height = lessons as u16 + 2 + PRACTICE_HEIGHT;
        let banner_height = if area.height >= height + banner::HEIGHT {
            banner::HEIGHT
        } else {
            0
        };
        let area = area.centered(Max(104), Max(banner_height + height + 1));
        let [top, rest, practice] =
            Layout::vertical([Length(banner_height), Fill(1), Length(PRACTICE_HEIGHT)]).areas(area);
        banner::draw(surface, top);
        let [menu, detail] = Layout::horizontal([Fill(1); 2]).areas(rest);
        self.draw_course(surface, menu, context);
        self.draw_practice(surface, practice, lessons);
        let Some(lesson) = self.lesson(context) else {
            let destination = &DESTINATIONS[self.selected - lessons];
            let inner = panel(surface, detail, destination.name);
            let mut sheet = Sheet::new(inner.width);
            sheet.prose(destination.summary, theme::PLAIN);
            return sheet.draw(surface, inner, None);
        };
        let inner = panel(surface, detail, &lesson.title);
        self.draw_steps(surface, inner, lesson, context);
    }

    fn draw_course(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons();
        let inner = panel(surface, area, "The course");
        // A narrow window drops the badges rather than cut the titles.
        let badge_width = if inner.width >= 36 { 6 } else { 0 };
        let rows = lessons.iter().enumerate().map(|(index, lesson)| {
            let number = Span::styled(format!("{:>2} ", index + 1), theme::QUIET);
            let badge = badge(lesson, lesson.status(context.progress)).right_aligned();
            Row::new([
                Line::from(vec![
                    number,
                    list::name(&lesson.title, index == self.selected),
                ]),
                badge,
            ])
        });
        let table = Table::new(rows, [Fill(1), Length(badge_width)]);
        let selected =
            Some(self.selected).filter(|row| *row < lessons.len() && self.step.is_none());
        list::draw(
            surface,
            inner,
            table,
            selected,
            (0..lessons.len()).map(Target::Item),
        );
    }

    /// The destinations' rows are numbered on from the lessons'.
    fn draw_practice(&self, surface: &mut Surface, area: Rect, lessons: usize) {
        let inner = panel(surface, area, "Practice");
        let columns: [Rect; 2] = Layout::horizontal([Fill(1); 2]).spacing(2).areas(inner);
        let firsts = (lessons..).step_by(PRACTICE_ROWS);
        for ((first, chunk), column) in firsts.zip(DESTINATIONS.chunks(PRACTICE_ROWS)).zip(columns)
        {
            let rows = (first..).zip(chunk).map(|(row, destination)| {
                let key = Span::styled(format!("{:>2}", destination.key), theme::ACCENT.bold());
                Row::new([key, list::name(destination.name, row == self.selected)])
            });
            let table = Table::new(rows, [Length(2), Fill(1)]);
            let selected = self
                .selected
                .checked_sub(first)
                .filter(|row| *row < chunk.len());
            let targets = (first..first + chunk.len()).map(Target::Item);
            list::draw(surface, column, table, selected, targets);
        }
    }

    fn draw_steps(&self, surface: &mut Surface, area: Rect, lesson: &Lesson, context: &Context) {
        let status = lesson.status(context.progress);
        let mut sheet = Sheet::new(area.width);
        sheet.prose(&lesson.summary, theme::PLAIN);
        sheet.prose(&format!("{} min, {status}", lesson.minutes), theme::QUIET);
        let [summary, steps] = Layout::vertical([Length(sheet.height() as u16), Fill(1)])
            .spacing(1)
            .areas(area);
        sheet.draw(surface, summary, None);
        let rows = lesson.steps.iter().enumerate().map(|(index, step)| {
            let dot = chrome::step_dot(lesson.step_standing(step, context.progress));
            Row::new([dot, list::name(&step.title, self.step == Some(index))])
        });
        let table = Table::new(rows, [Length(1), Fill(1)]);
        list::draw(
            surface,
            steps,
            table,
            self.step,
            (0..lesson.steps.len()).map(Target::Subitem),
        );
    }
}

fn badge(lesson: &Lesson, status: LessonStatus) -> Line<'static> {
    Line::from(match status {
        LessonStatus { finished: true, .. } => Span::styled("✓ done", theme::GOOD),
        LessonStatus { seen: 0, .. } => {
            Span::styled(format!("{} min", lesson.minutes), theme::QUIET)
        }
        LessonStatus { seen, steps, .. } => Span::styled(format!("{seen}/{steps}"), theme::ACCENT),
    })
}
