//! The full-screen app, driven without a terminal.

mod code;
mod dials;
mod ending;
mod experiments;
mod learning;
mod pictures;
mod playing;
mod presenting;
mod puzzles;
mod robustness;
mod sharing;
mod stacks;
mod stray_keys;
mod styled;
mod textbook;
mod views;
mod zoom;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bloomtutor::app::{LessonScreen, Offscreen, Playground, PresentScreen, Screen, Settings};
use bloomtutor::course::lesson::Course;
use bloomtutor::session::MemoryStorage;
use styled::styled;

/// The app, with storage of its own.
struct App {
    screen: Offscreen,
    storage: Arc<MemoryStorage>,
}

impl App {
    fn with(first: Option<Box<dyn Screen>>, adjust: impl FnOnce(&mut Settings)) -> Self {
        let storage = Arc::<MemoryStorage>::default();
        let mut settings = Settings::still();
        adjust(&mut settings);
        Self {
            screen: Offscreen::on(storage.clone(), settings, first),
            storage,
        }
    }

    fn home() -> Self {
        Self::with(None, |_| {})
    }

    fn on(screen: impl Screen + 'static) -> Self {
        Self::with(Some(Box::new(screen)), |_| {})
    }

    fn lesson(lesson: &str, step: &str) -> Self {
        Self::on(lesson_screen(lesson, step))
    }

    fn presenting(lesson: &str) -> Self {
        Self::on(PresentScreen::new(Course::built_in().find(lesson).unwrap()))
    }

    fn playground(lines: &[&str]) -> Self {
        let mut app = Self::on(Playground::stored());
        for line in lines {
            app.enter(line);
        }
        app
    }

    /// Quits, and starts again at Home with the same storage.
    fn restarted(self) -> Self {
        let Self { screen, storage } = self;
        drop(screen);
        Self {
            screen: Offscreen::on(storage.clone(), Settings::still(), None),
            storage,
        }
    }
}

impl Deref for App {
    type Target = Offscreen;

    fn deref(&self) -> &Offscreen {
        &self.screen
    }
}

impl DerefMut for App {
    fn deref_mut(&mut self) -> &mut Offscreen {
        &mut self.screen
    }
}

fn lesson_screen(lesson: &str, step: &str) -> LessonScreen {
    let lesson = Course::built_in().find(lesson).unwrap();
    assert!(lesson.step_index(step).is_some(), "no step {step}");
    LessonScreen::new(lesson, Some(step))
}

trait Looking {
    fn shows(&mut self, text: &str) -> &mut Self;
    fn hides(&mut self, text: &str) -> &mut Self;
    fn click_on(&mut self, text: &str) -> &mut Self;
}

impl Looking for Offscreen {
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.text().contains(text),
            "{text:?} is not in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(
            !self.text().contains(text),
            "{text:?} is in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.shows(text).text();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        let (column, row) = (0..).zip(screen.lines()).find_map(place).unwrap();
        self.click(column, row)
    }
}
