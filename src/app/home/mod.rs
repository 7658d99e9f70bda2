//! Home: the course with the learner's progress, and the ways to practise.

mod banner;
mod view;

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::drill::DrillMenu;
use super::lab::LabScreen;
use super::puzzle::PuzzleMenu;
use super::reference::ReferenceScreen;
use super::{Context, Effect, Hint, Key, LessonScreen, Message, Playground, Screen, chrome, list};
use crate::app::key::Keys;
use crate::course::lesson::{Lesson, Reference};
use crate::view::{Surface, Target};

/// A place to go other than a lesson.
struct Destination {
    key: char,
    name: &'static str,
    summary: &'static str,
    open: fn() -> Effect,
}

const DESTINATIONS: [Destination; 6] = [
    Destination {
        key: 'p',
        name: "Playground",
        summary: "Add, query and break a filter with words of your own. The same commands work \
                  on eight bits and on your own ten-million-line file.",
        open: || Effect::open(Playground::stored()),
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
                  interview. Weak topics come back until they are strong.",
        open: || Effect::open(DrillMenu::default()),
    },
    Destination {
        key: 'z',
        name: "Puzzles",
        summary: "Five kinds of puzzle on a small real filter: force a false positive, or name the \
                  films from their bits. Each is scored against the best solution there is.",
        open: || Effect::open(PuzzleMenu::default()),
    },
    Destination {
        key: 'o',
        name: "Grade your own filter",
        summary: "Write a Bloom filter in your own language, and have it tested as an interviewer \
                  would. In a shell, run:\n\n`bloomtutor grade my_filter.py`\n\nFor a file to fill \
                  in, and the other languages, run `bloomtutor grade --help`.",
        open: || Effect::Tip("The grader runs in your shell: bloomtutor grade my_filter.py"),
    },
    Destination {
        key: 'g',
        name: "Glossary and formulas",
        summary: "Every term and formula in the course, with a search. `F1` and `F2` open them from any screen.",
        open: || Effect::open(ReferenceScreen::new(Reference::Glossary)),
    },
];

/// The index of the destination that `c` opens, with or without Caps Lock.
fn shortcut(c: char) -> Option<usize> {
    DESTINATIONS
        .iter()
        .position(|destination| destination.key.eq_ignore_ascii_case(&c))
}

#[derive(Debug, Default)]
pub struct Home {
    /// An index into the lessons and then the other destinations.
    selected: usize,
    /// The step being picked out of the selected lesson.
    step: Option<usize>,
    is_on_lesson: bool,
}

impl Home {
    fn lesson<'a>(&self, context: &Context<'a>) -> Option<&'a Arc<Lesson>> {
        context.course.lessons().get(self.selected)
    }

    fn select(&mut self, row: usize, context: &Context) {
        let lessons = context.course.lessons().len();
        self.selected = row % (lessons + DESTINATIONS.len());
        (self.step, self.is_on_lesson) = (None, self.selected < lessons);
    }

    /// Moves among the lesson's steps while one is being picked, and otherwise within the menu.
    fn shift(&mut self, message: &Message, context: &Context) {
        let rows = context.course.lessons().len() + DESTINATIONS.len();
        match (self.step, self.lesson(context)) {
            (Some(step), Some(lesson)) => {
                self.step = list::moved(message, step, lesson.steps.len()).or(self.step)
            }
            _ if let Some(row) = list::moved(message, self.selected, rows) => {
                self.select(row, context)
            }
            _ => {}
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
            None => (DESTINATIONS[self.selected - context.course.lessons().len()].open)(),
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
            Message::Scroll(..0) => self.shift(&Message::Key(Key::Up), context),
            Message::Scroll(_) => self.shift(&Message::Key(Key::Down), context),
            Message::Key(Key::Right | Key::Tab) if self.step.is_none() => {
                self.step = self
                    .lesson(context)
                    .map(|lesson| lesson.status(context.progress).resume);
            }
            Message::Key(Key::Left | Key::Esc | Key::Tab) => self.step = None,
            Message::Key(Key::Enter) => return vec![self.open(context)],
            Message::Key(Key::Char(digit @ '1'..='9')) => {
                self.select(digit as usize - '1' as usize, context)
            }
            Message::Key(Key::Char(c)) if let Some(index) = shortcut(c) => {
                self.select(lessons + index, context);
                return vec![self.open(context)];
            }
            Message::Click(Target::Item(row)) => {
                self.select(row, context);
                return vec![self.open(context)];
            }
            Message::Click(Target::Subitem(step)) => {
                self.step = Some(step);
                return vec![self.open(context)];
            }
            _ => self.shift(&message, context),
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
        chrome::course_gauge(context)
    }

    fn accepts(&self, c: char) -> bool {
        matches!(c, '1'..='9') || list::accepts(c) || shortcut(c).is_some()
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Keys::UpDown.hint("choose"), Key::Enter.hint("open")];
        match self.step {
            Some(_) => hints.push(Key::Left.hint("lessons")),
            None if self.is_on_lesson => hints.push(Key::Right.hint("pick a step")),
            None => {}
        }
        hints
    }
}
