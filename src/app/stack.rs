//! The stack of screens, the keys that work everywhere, and the effects that screens ask for.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::home::Home;
use super::reference::ReferenceScreen;
use super::{Context, Effect, Key, Message, Screen, Work, chrome};
use crate::course::lesson::{Course, Reference};
use crate::course::progress::{Store, Timestamp};
use crate::view::{Surface, Viewport, theme};

/// How the app looks, and where it keeps its state.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The state folder.
    pub folder: PathBuf,
    /// The source of any randomness.
    pub seed: u64,
    /// Whether to animate.
    pub motion: bool,
    /// Whether to use colour.
    pub colour: bool,
    /// Whether to draw with ASCII characters only.
    pub ascii: bool,
}

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    world: World,
    notices: Vec<String>,
    /// What can be clicked in the last frame.
    spots: Vec<(Rect, Message)>,
    /// Work that screens have asked for and the runtime has yet to start.
    work: Vec<Work>,
}

/// What screens see through a [`Context`].
struct World {
    settings: Settings,
    course: Course,
    store: Store,
    now: Timestamp,
    viewport: Viewport,
}

impl World {
    fn context(&self) -> Context<'_> {
        Context {
            now: self.now,
            seed: self.settings.seed,
            motion: self.settings.motion,
            course: &self.course,
            progress: self.store.progress(),
            folder: self.store.folder(),
            viewport: self.viewport,
        }
    }
}

impl App {
    /// Opens Home, and then `first` on top of it.
    pub fn new(settings: Settings, first: Option<Box<dyn Screen>>, now: Timestamp) -> Self {
        let store = Store::open(&settings.folder);
        let course = Course::built_in();
        let world = World {
            settings,
            course,
            store,
            now,
            viewport: Viewport::default(),
        };
        let (screens, notices, spots, work) = Default::default();
        let mut app = Self {
            screens,
            world,
            notices,
            spots,
            work,
        };
        app.perform(Effect::open(Home::default()));
        first
            .into_iter()
            .for_each(|screen| app.perform(Effect::Open(screen)));
        app
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.screens.last()?.next_tick(&self.world.context())
    }

    pub fn take_work(&mut self) -> Vec<Work> {
        std::mem::take(&mut self.work)
    }

    /// The message that a click at `position` stands for.
    pub fn clicked(&self, position: Position) -> Option<Message> {
        let spot = self.spots.iter().rfind(|(area, _)| area.contains(position));
        spot.map(|(_, message)| message.clone())
    }

    pub fn update(&mut self, message: Message, now: Timestamp) {
        self.world.now = now;
        let Some(top) = self.screens.last_mut() else {
            return;
        };
        if matches!(message, Message::Key(_) | Message::Click(_)) {
            self.notices.clear();
        }
        let (is_typing, is_reference) = (top.takes_text(), top.is_reference());
        let look_up = |page| Effect::open(ReferenceScreen::new(page));
        match message {
            Message::Key(Key::Ctrl('c')) if top.cancel() => {}
            Message::Key(Key::Ctrl('c')) => self.screens.clear(),
            Message::Key(Key::Char('q')) if !is_typing => self.screens.clear(),
            Message::Key(Key::F(1) | Key::Ctrl('g')) if !is_reference => {
                self.perform(look_up(Reference::Glossary))
            }
            Message::Key(Key::F(2)) if !is_reference => self.perform(look_up(Reference::Formulas)),
            // Work goes on under a covering screen, so its owner must hear of it.
            Message::Wake => {
                (0..self.screens.len()).for_each(|depth| self.tell(depth, Message::Wake))
            }
            message => self.tell_top(message),
        }
    }

    fn tell_top(&mut self, message: Message) {
        self.tell(self.screens.len().wrapping_sub(1), message);
    }

    fn tell(&mut self, depth: usize, message: Message) {
        let Some(screen) = self.screens.get_mut(depth) else {
            return;
        };
        for effect in screen.update(message, &self.world.context()) {
            self.perform(effect);
        }
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Open(screen) => {
                self.screens.push(screen);
                self.tell_top(Message::Opened);
            }
            Effect::Close => {
                self.screens.pop();
                self.tell_top(Message::Uncovered);
            }
            Effect::Quit => self.screens.clear(),
            Effect::Start(work) => self.work.push(work),
            Effect::Record(change) => self.world.store.record(change),
            Effect::Notice(notice) => self.notices.push(notice),
        }
        self.notices.extend(self.world.store.take_notice());
    }

    /// Draws a frame, and returns where the cursor belongs.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let mut surface = Surface::new(buffer);
        let keys = chrome::draw(
            &mut surface,
            self.screens.last()?.as_ref(),
            &self.notices,
            &self.world.context(),
        );
        let Surface {
            cursor,
            viewport,
            targets,
            ..
        } = surface;
        self.world.viewport = viewport;
        let clicks = targets
            .into_iter()
            .map(|(area, target)| (area, Message::Click(target)));
        self.spots = clicks
            .chain(
                keys.into_iter()
                    .map(|(area, key)| (area, Message::Key(key))),
            )
            .collect();
        if !self.world.settings.colour {
            theme::remove_colour(buffer);
        }
        if self.world.settings.ascii {
            theme::restrict_to_ascii(buffer);
        }
        cursor
    }
}
