//! Draws Home: the menu on the left, and what is selected on the right.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{FIRST_STEP_PICK, Home, ROOMS, banner};
use crate::app::{Context, chrome};
use crate::course::lesson::{Lesson, Status};
use crate::view::Target;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

impl Home {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons().len();
        let height = (lessons + ROOMS.len() + 4) as u16;
        let banner_height = if area.height >= height + banner::HEIGHT {
            banner::HEIGHT
        } else {
            0
        };
        let area = area.centered(
            Constraint::Max(104),
            Constraint::Max(banner_height + height + 1),
        );
        let [top, rest] =
            Layout::vertical([Constraint::Length(banner_height), Constraint::Fill(1)]).areas(area);
        banner::draw(surface, top);
        let [menu, detail] = Layout::horizontal([Constraint::Fill(1); 2]).areas(rest);
        self.draw_menu(surface, menu, context);
        match self.lesson(context) {
            Some(lesson) => in_panel(surface, detail, &lesson.title, |sheet| {
                self.write_steps(sheet, lesson, context)
            }),
            None => {
                let room = &ROOMS[self.selected - lessons];
                in_panel(surface, detail, room.name, |sheet| {
                    sheet.prose(room.summary, theme::PLAIN)
                });
            }
        }
    }

    fn entry(
        &self,
        sheet: &mut Sheet,
        index: usize,
        mark: Span<'static>,
        name: &str,
        right: Line<'static>,
    ) {
        let is_selected = index == self.selected;
        let (pointer, style) = pointer(is_selected, self.step.is_none());
        let mut line = Line::from(vec![pointer, mark, Span::styled(format!(" {name}"), style)]);
        if let gap @ 1.. = usize::from(sheet.width()).saturating_sub(line.width() + right.width()) {
            line.push_span(" ".repeat(gap));
            line.extend(right);
        }
        sheet.line(line);
        sheet.clickable(sheet.height() - 1, 0..sheet.width(), Target::Item(index));
        if is_selected {
            sheet.focus_here();
        }
    }

    fn draw_menu(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let lessons = context.course.lessons();
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(ROOMS.len() as u16 + 2),
        ];
        let [course, practice] = Layout::vertical(rows).areas(area);
        in_panel(surface, course, "The course", |sheet| {
            for (index, lesson) in lessons.iter().enumerate() {
                let number = Span::styled(format!("{:>2}", index + 1), theme::QUIET);
                self.entry(
                    sheet,
                    index,
                    number,
                    &lesson.title,
                    badge(lesson, lesson.status(context.progress)),
                );
            }
        });
        in_panel(surface, practice, "Practice", |sheet| {
            for (index, room) in (lessons.len()..).zip(&ROOMS) {
                let key = Span::styled(format!("{:>2}", room.key), theme::ACCENT.bold());
                self.entry(sheet, index, key, room.name, Line::default());
            }
        });
    }

    fn write_steps(&self, sheet: &mut Sheet, lesson: &Lesson, context: &Context) {
        let status = lesson.status(context.progress);
        sheet.prose(&lesson.summary, theme::PLAIN);
        sheet.line(Line::styled(
            format!("{} min, {status}", lesson.minutes),
            theme::QUIET,
        ));
        sheet.gap();
        for (index, step) in lesson.steps.iter().enumerate() {
            let (pointer, style) = pointer(self.step == Some(index), true);
            let dot = chrome::step_dot(lesson.step_standing(step, context.progress));
            sheet.line(vec![
                pointer,
                dot,
                Span::styled(format!(" {}", step.title), style),
            ]);
            sheet.clickable(
                sheet.height() - 1,
                0..sheet.width(),
                Target::Item(FIRST_STEP_PICK + index),
            );
            if self.step == Some(index) {
                sheet.focus_here();
            }
        }
    }
}

fn in_panel(surface: &mut Surface, area: Rect, title: &str, write: impl FnOnce(&mut Sheet)) {
    let panel = theme::panel(title.to_owned());
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let mut sheet = Sheet::new(inner.width);
    write(&mut sheet);
    sheet.draw(surface, inner, None);
}

fn pointer(is_selected: bool, has_focus: bool) -> (Span<'static>, Style) {
    match (is_selected, has_focus) {
        (true, true) => (Span::styled("▸ ", theme::PROBE.bold()), theme::PROBE.bold()),
        (true, false) => (Span::raw("  "), theme::STRONG),
        (false, _) => (Span::raw("  "), theme::PLAIN),
    }
}

fn badge(lesson: &Lesson, status: Status) -> Line<'static> {
    Line::from(match status {
        Status { finished: true, .. } => Span::styled("✓ done", theme::GOOD),
        Status { seen: 0, .. } => Span::styled(format!("{} min", lesson.minutes), theme::QUIET),
        Status { seen, steps, .. } => Span::styled(format!("{seen}/{steps}"), theme::ACCENT),
    })
}
