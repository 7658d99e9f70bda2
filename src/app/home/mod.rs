//! Home: the course with the learner's progress, and the ways to practise.

mod banner;
mod view;

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::drill::DrillMenu;
use super::lab::LabScreen;
use super::reference::ReferenceScreen;
use super::{Context, Effect, Hint, Key, LessonScreen, Message, Playground, Screen};
use crate::course::lesson::{Lesson, Reference};
use crate::view::Target;
use crate::view::{Surface, theme};

/// A place to go other than a lesson.
struct Destination {
    key: char,
    name: &'static str,
    summary: &'static str,
    open: fn() -> Effect,
}

const ROOMS: [Destination; 4] = [
    Destination {
        key: 'p',
        name: "Playground",
        summary: "Add, query and break a filter with words of your own. The same commands work \
                  on eight bits and on your own ten-million-line file.",
        open: || Effect::open(Playground::kept()),
    },
    Destination {
        key: 'l',
        name: "Lab",
        summary: "Seven experiments. Turn a dial, and watch the real engine's measurements land on \
                  the theory, or miss it.",
        open: || Effect::open(LabScreen::default()),
    },
    Destination {
        key: 'd',
        name: "Interview drills",
        summary: "Endless problems with worked solutions, written questions, and a timed mock \
                  interview. Weak topics come back until they are strong.\n\nTo have a filter of \
                  your own tested, run `bloomtutor grade --help`.",
        open: || Effect::open(DrillMenu::default()),
    },
    Destination {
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
            Message::Click(Target::Item(pick)) => {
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
        self.draw(surface, area, context);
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
