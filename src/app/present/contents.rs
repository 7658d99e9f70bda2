//! Every step of a class in one list, for jumping about.

use std::sync::Arc;

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Row, Table};

use crate::app::{Key, Message, list};
use crate::course::lesson::Lesson;
use crate::view::{Surface, Target, theme};

/// The index of a lesson in the class, and of a step in that lesson.
pub type Place = (usize, usize);

pub struct Contents {
    places: Vec<Place>,
    selected: usize,
}

impl Contents {
    pub fn new(lessons: &[Arc<Lesson>], current: Place) -> Self {
        let steps = |(index, lesson): (usize, &Arc<Lesson>)| {
            (0..lesson.steps.len()).map(move |step| (index, step))
        };
        let places: Vec<_> = lessons.iter().enumerate().flat_map(steps).collect();
        let selected = places.partition_point(|place| *place < current);
        Self { places, selected }
    }

    /// Moves the selection, and returns the step once one is chosen.
    pub fn update(&mut self, message: &Message) -> Option<Place> {
        let (lesson, last) = (self.places.get(self.selected)?.0, self.places.len() - 1);
        let start_of = |lesson| self.places.partition_point(|place| place.0 < lesson);
        let moved = match message {
            Message::Key(Key::Left | Key::PageUp) => start_of(lesson.saturating_sub(1)),
            Message::Key(Key::Right | Key::PageDown) => start_of(lesson + 1),
            Message::Scroll(rows) => self.selected.saturating_add_signed(*rows),
            _ => list::moved(message, self.selected, last + 1).unwrap_or(self.selected),
        };
        self.selected = moved.min(last);
        let is_chosen = matches!(message, Message::Key(Key::Enter) | Message::Click(_));
        is_chosen.then(|| self.places[self.selected])
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect, lessons: &[Arc<Lesson>]) {
        let rows = self
            .places
            .iter()
            .enumerate()
            .map(|(row, &(lesson, step))| {
                let (lesson, is_selected) = (&lessons[lesson], row == self.selected);
                let is_named = step == 0 || is_selected;
                let heading = if is_named {
                    lesson.heading()
                } else {
                    String::new()
                };
                Row::new([
                    Span::styled(heading, theme::ACCENT.bold()),
                    Span::styled(format!("{:>3}", step + 1), theme::QUIET),
                    list::name(lesson.steps[step].title.as_str(), is_selected),
                ])
            });
        let widths = [
            Constraint::Max(30),
            Constraint::Length(3),
            Constraint::Fill(1),
        ];
        let area = area.inner(Margin::new(2, 1));
        let targets = (0..self.places.len()).map(Target::Item);
        list::draw(
            surface,
            area,
            Table::new(rows, widths),
            Some(self.selected),
            targets,
        );
    }
}
