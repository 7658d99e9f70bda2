//! Home: the course with the learner's progress, and the ways to practise.

use std::sync::Arc;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::drill::DrillMenu;
use super::lab::LabScreen;
use super::reference::ReferenceScreen;
use super::sheet::Sheet;
use super::{
    Context, Effect, Hint, Key, LessonScreen, Message, Playground, Screen, Surface, chrome, theme,
};
use crate::lesson::{Lesson, Reference, Status};

/// A place to go other than a lesson.
struct Room {
    key: char,
    name: &'static str,
    summary: &'static str,
    open: fn() -> Effect,
}

const ROOMS: [Room; 4] = [
    Room {
        key: 'p',
        name: "Playground",
        summary: "Add, query and break a filter with words of your own. The same commands work \
                  on eight bits and on your own ten-million-line file.",
        open: || Effect::open(Playground::kept()),
    },
    Room {
        key: 'l',
        name: "Lab",
        summary: "Seven experiments. Turn a dial, and watch the real engine's measurements land on \
                  the theory, or miss it.",
        open: || Effect::open(LabScreen::default()),
    },
    Room {
        key: 'd',
        name: "Interview drills",
        summary: "Endless problems with worked solutions, written questions, and a timed mock \
                  interview. Weak topics come back until they are strong.\n\nTo have a filter of \
                  your own tested, run `bloomtutor grade --help`.",
        open: || Effect::open(DrillMenu::default()),
    },
    Room {
        key: 'g',
        name: "Glossary and formulas",
        summary: "Every term and formula in the course. `F1` and `F2` open them from any screen.",
        open: || Effect::open(ReferenceScreen::new(Reference::Glossary)),
    },
];

/// Clicks on a step are numbered from here, to tell them from clicks on an entry.
const FIRST_STEP_PICK: usize = 1000;

#[derive(Debug, Default)]
pub struct Home {
    /// An index into the lessons and then the rooms.
    selected: usize,
    /// The step being picked out of the selected lesson.
    step: Option<usize>,
    is_on_lesson: bool,
}

impl Home {
    fn lesson<'a>(&self, context: &Context<'a>) -> Option<&'a Arc<Lesson>> {
        context.course.lessons().get(self.selected)
    }

    fn select(&mut self, entry: usize, context: &Context) {
        let lessons = context.course.lessons().len();
        self.selected = entry % (lessons + ROOMS.len());
        (self.step, self.is_on_lesson) = (None, self.selected < lessons);
    }

    fn shift(&mut self, rows: isize, context: &Context) {
        let wrapped = |index: usize, count: usize| {
            (index as isize + rows).rem_euclid(count as isize) as usize
        };
        match (self.step, self.lesson(context)) {
            (Some(step), Some(lesson)) => self.step = Some(wrapped(step, lesson.steps.len())),
            _ => self.select(
                wrapped(self.selected, context.course.lessons().len() + ROOMS.len()),
                context,
            ),
        }
    }

    fn open(&self, context: &Context) -> Effect {
        match self.lesson(context) {
            Some(lesson) => {
                let step = self.step.and_then(|step| lesson.steps.get(step));
                Effect::open(LessonScreen::new(
                    Arc::clone(lesson),
                    step.map(|step| step.id.as_str()),
                ))
            }
            None => (ROOMS[self.selected - context.course.lessons().len()].open)(),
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
        line.push_span(
            " ".repeat(usize::from(sheet.width()).saturating_sub(line.width() + right.width())),
        );
        line.extend(right);
        sheet.line(line);
        sheet.clickable(sheet.height() - 1, 0..sheet.width(), &Message::Pick(index));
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
                &Message::Pick(FIRST_STEP_PICK + index),
            );
            if self.step == Some(index) {
                sheet.focus_here();
            }
        }
    }
}

impl Screen for Home {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let lessons = context.course.lessons().len();
        match message {
            Message::Opened => self.select(context.course.current(context.progress), context),
            Message::Uncovered if self.is_on_lesson => {
                self.select(context.course.current(context.progress), context)
            }
            Message::Key(Key::Up | Key::Char('k')) => self.shift(-1, context),
            Message::Key(Key::Down | Key::Char('j')) => self.shift(1, context),
            Message::Scroll(rows) => self.shift(rows, context),
            Message::Key(Key::Right | Key::Tab) if self.step.is_none() => {
                self.step = self
                    .lesson(context)
                    .map(|lesson| lesson.status(context.progress).resume);
            }
            Message::Key(Key::Left | Key::Esc | Key::Tab) => self.step = None,
            Message::Key(Key::Enter | Key::Char(' ')) => return vec![self.open(context)],
            Message::Key(Key::Char(digit @ '1'..='9')) => {
                self.select(digit as usize - '1' as usize, context)
            }
            Message::Key(Key::Char(key))
                if let Some(room) = ROOMS.iter().position(|room| room.key == key) =>
            {
                self.select(lessons + room, context);
                return vec![self.open(context)];
            }
            Message::Pick(pick) => {
                match pick.checked_sub(FIRST_STEP_PICK) {
                    Some(step) => self.step = Some(step),
                    None => self.select(pick, context),
                }
                return vec![self.open(context)];
            }
            _ => {}
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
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

    fn title(&self) -> String {
        "Learn Bloom filters on a real engine".into()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let lessons = context.course.lessons();
        let done = lessons
            .iter()
            .filter(|lesson| lesson.status(context.progress).finished)
            .count();
        let mut line = Line::from(Span::styled(
            format!("{done}/{} done ", lessons.len()),
            theme::QUIET,
        ));
        line.extend(theme::gauge(
            done as f64 / lessons.len() as f64,
            lessons.len(),
        ));
        line
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Hint::new("↑↓", "choose"), Hint::new("Enter", "open")];
        match self.step {
            Some(_) => hints.push(Hint::new("←", "lessons")),
            None if self.is_on_lesson => hints.push(Hint::new("→", "pick a step")),
            None => {}
        }
        hints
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

/// The name in big type, when the window has room.
mod banner {
    use ratatui::layout::Rect;
    use ratatui::text::{Line, Span};
    use tui_big_text::{BigText, PixelSize};

    use crate::tui::{Surface, theme};

    pub const HEIGHT: u16 = 7;

    pub fn draw(surface: &mut Surface, area: Rect) {
        let size = if area.width >= 80 {
            PixelSize::HalfHeight
        } else {
            PixelSize::Quadrant
        };
        let name = Line::from(vec![
            Span::styled("bloom", theme::ACCENT),
            Span::raw("tutor"),
        ]);
        surface.draw(
            BigText::builder()
                .pixel_size(size)
                .centered()
                .lines(vec![name])
                .build(),
            area,
        );
        surface.line(
            Line::styled("No is certain. Maybe is not.", theme::QUIET).centered(),
            area,
            5,
        );
    }
}
