//! Draws Home: the menu on the left, and what is selected on the right.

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

impl Home {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons().len();
        let height = (lessons + DESTINATIONS.len() + 4) as u16;
        let banner_height = if area.height >= height + banner::HEIGHT {
            banner::HEIGHT
        } else {
            0
        };
        let area = area.centered(Max(104), Max(banner_height + height + 1));
        let [top, rest] = Layout::vertical([Length(banner_height), Fill(1)]).areas(area);
        banner::draw(surface, top);
        let [menu, detail] = Layout::horizontal([Fill(1); 2]).areas(rest);
        self.draw_menu(surface, menu, context);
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

    fn draw_menu(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons();
        let (first, last) = (lessons.len(), lessons.len() + DESTINATIONS.len());
        let [course, practice] =
            Layout::vertical([Fill(1), Length(DESTINATIONS.len() as u16 + 2)]).areas(area);
        let name = |text: &str, row| list::name(text.to_owned(), row == self.selected);

        let inner = panel(surface, course, "The course");
        // A narrow window drops the badges rather than cut the titles.
        let badge_width = if inner.width >= 36 { 6 } else { 0 };
        let rows = lessons.iter().enumerate().map(|(index, lesson)| {
            let number = Span::styled(format!("{:>2} ", index + 1), theme::QUIET);
            let badge = badge(lesson, lesson.status(context.progress)).right_aligned();
            Row::new([Line::from(vec![number, name(&lesson.title, index)]), badge])
        });
        let table = Table::new(rows, [Fill(1), Length(badge_width)]);
        let selected = Some(self.selected).filter(|row| *row < first && self.step.is_none());
        list::draw(
            surface,
            inner,
            table,
            selected,
            (0..first).map(Target::Item),
        );

        let inner = panel(surface, practice, "Practice");
        let rows = (first..).zip(&DESTINATIONS).map(|(row, destination)| {
            let key = Span::styled(format!("{:>2}", destination.key), theme::ACCENT.bold());
            Row::new([key, name(destination.name, row)])
        });
        let table = Table::new(rows, [Length(2), Fill(1)]);
        let selected = self.selected.checked_sub(first);
        list::draw(
            surface,
            inner,
            table,
            selected,
            (first..last).map(Target::Item),
        );
    }

    fn draw_steps(&self, surface: &mut Surface, area: Rect, lesson: &Lesson, context: &Context) {
        let status = lesson.status(context.progress);
        let mut sheet = Sheet::new(area.width);
        sheet.prose(&lesson.summary, theme::PLAIN);
        sheet.line(Line::styled(
            format!("{} min, {status}", lesson.minutes),
            theme::QUIET,
        ));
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
