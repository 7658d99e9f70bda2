//! The stack of screens, the keys that work everywhere, and the effects that screens ask for.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::console::Console;
use super::home::Home;
use super::reference::ReferenceScreen;
use super::stray::{StrayFilter, Verdict};
use super::{Context, Effect, Key, Message, Request, Screen, chrome};
use crate::course::lesson::{Course, Reference};
use crate::course::picture::Control;
use crate::course::progress::{Progress, Timestamp};
use crate::session::Zoom;
use crate::view::{Surface, Target, Viewport, theme};

/// How the app looks and behaves.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The source of any randomness.
    pub seed: u64,
    /// Whether to animate.
    pub motion: bool,
    /// Whether to use colour.
    pub colour: bool,
    /// Whether to draw with ASCII characters only.
    pub ascii: bool,
}

/// The whole tutor: messages in, frames and requests out.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    world: World,
    notices: Vec<String>,
    tip: Option<&'static str>,
    /// What each clickable area of the last frame stands for.
    clicks: Vec<(Rect, Message)>,
    requests: Vec<Request>,
    /// Input that the top screen is not yet ready for.
    held: VecDeque<Message>,
    stray: StrayFilter,
    /// The key that must be pressed once more to leave a timed round.
    confirming: Option<Key>,
}

/// What screens see through a [`Context`].
struct World {
    settings: Settings,
    course: Course,
    progress: Progress,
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
            progress: &self.progress,
            viewport: self.viewport,
        }
    }
}

impl App {
    /// Opens Home, and then `first` on top of it.
    pub fn new(
        settings: Settings,
        progress: Progress,
        first: Option<Box<dyn Screen>>,
        now: Timestamp,
    ) -> Self {
        let world = World {
            settings,
            course: Course::built_in(),
            progress,
            now,
            viewport: Viewport::default(),
        };
        let mut app = Self {
            screens: Vec::new(),
            world,
            notices: Vec::new(),
            tip: None,
            clicks: Vec::new(),
            requests: Vec::new(),
            held: VecDeque::new(),
            stray: StrayFilter::default(),
            confirming: None,
        };
        app.perform(Effect::open(Home::default()));
        if let Some(screen) = first {
            app.perform(Effect::Open(screen));
        }
        app
    }

    /// Whether the user has not yet quit.
    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// How soon it needs a [`Message::Tick`]; `None` if it can sleep until the next input.
    pub fn next_tick(&self) -> Option<Duration> {
        let top = self.screens.last()?;
        let console = top.console().and_then(Console::next_tick);
        console.or(top.next_tick(&self.world.context()))
    }

    /// Whether a frame drawn now would only flicker, since a wake or the next tick will replace it.
    pub fn is_about_to_change(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_waiting()) && self.next_tick().is_some()
    }

    /// What the host has yet to carry out, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        mem::take(&mut self.requests)
    }

    /// Takes in progress as it was stored, which may include another window's.
    pub fn merge_progress(&mut self, stored: Progress) {
        self.world.progress.merge(stored);
    }

    /// Shows printable text until the next key.
    pub fn notify(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// The message that a click at `position` stands for.
    pub fn clicked(&self, position: Position) -> Option<Message> {
        let click = self
            .clicks
            .iter()
            .rfind(|(area, _)| area.contains(position));
        click.map(|(_, message)| message.clone())
    }

    /// The same for a drag, which only slides a picture's controls.
    pub fn dragged(&self, position: Position) -> Option<Message> {
        let slides = |message: &Message| {
            matches!(
                message,
                Message::Click(Target::Control(Control::Set { .. }))
            )
        };
        self.clicked(position).filter(slides)
    }

    /// What a turn of the wheel at `position` means: over a large filter it zooms.
    pub fn wheeled(&self, position: Position, rows: isize) -> Message {
        let can_zoom = self.clicks.iter().any(|(area, message)| {
            area.contains(position) && matches!(message, Message::Click(Target::Zoom(_)))
        });
        let zoom = match self.clicked(position) {
            _ if !can_zoom => return Message::Scroll(rows),
            _ if rows > 0 => Zoom::Out,
            Some(Message::Click(Target::Cell(at) | Target::Zoom(Zoom::At(at)))) => Zoom::At(at),
            _ => Zoom::In,
        };
        Message::Click(Target::Zoom(zoom))
    }

    /// Acts on something that happened at `now`.
    pub fn update(&mut self, message: Message, now: Timestamp) {
        self.world.now = now;
        match message {
            Message::Key(Key::Ctrl('c')) => {
                self.held.clear();
                self.take_input(message);
            }
            // Work goes on under a covering screen, so its owner must hear of it.
            Message::Wake => {
                (0..self.screens.len()).for_each(|depth| self.tell(depth, Message::Wake))
            }
            _ if message.is_input() => self.held.push_back(message),
            _ => self.tell_top(message),
        }
        while self.screens.last().is_some_and(|top| !top.is_waiting())
            && let Some(message) = self.held.pop_front()
        {
            self.take_input(message);
        }
    }

    fn take_input(&mut self, message: Message) {
        if matches!(message, Message::Scroll(_)) {
            return self.tell_top(message);
        }
        self.notices.clear();
        self.tip = None;
        let confirming = self.confirming.take();
        let (Message::Key(key), Some(top)) = (&message, self.screens.last()) else {
            self.stray = StrayFilter::default();
            return self.tell_top(message);
        };
        match self.stray.judge(*key, self.world.now, |c| top.accepts(c)) {
            Verdict::Deliver => self.press(*key, confirming == Some(*key)),
            Verdict::Drop(tip) => {
                self.tip = tip;
                self.tell_top(Message::StrayKey);
            }
            Verdict::Quit => self.screens.clear(),
        }
    }

    /// Acts on the keys that work everywhere, and passes on the rest.
    fn press(&mut self, key: Key, is_confirmed: bool) {
        let is_any_timed = self.screens.iter().any(|screen| screen.is_timed());
        let Some(top) = self.screens.last_mut() else {
            return;
        };
        let look_up = |page| Effect::open(ReferenceScreen::new(page));
        match key {
            Key::Ctrl('c') if top.console().is_some_and(Console::cancel) || top.cancel() => {}
            Key::Ctrl('c') if is_any_timed && !is_confirmed => {
                self.confirming = Some(key);
                self.tip = Some("Leave the interview? Press Ctrl-C again to quit.");
            }
            Key::Esc if top.is_timed() && !is_confirmed => {
                self.confirming = Some(key);
                self.tip = Some("End the interview now? Press Esc again to do so.");
            }
            Key::Ctrl('c') => self.screens.clear(),
            Key::F(1) | Key::Ctrl('g') if !top.is_reference() => {
                self.perform(look_up(Reference::Glossary))
            }
            Key::F(2) if !top.is_reference() => self.perform(look_up(Reference::Formulas)),
            _ => self.tell_top(Message::Key(key)),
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
            Effect::Request(request) => self.requests.push(request),
            Effect::Record(change) => {
                self.world.progress.merge(change.clone());
                self.requests.push(Request::SaveProgress(change));
            }
            Effect::Notice(notice) => self.notify(notice),
            Effect::Tip(tip) => self.tip = Some(tip),
        }
    }

    /// Draws a frame, and returns where the cursor belongs.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let mut surface = Surface::new(buffer);
        let keys = chrome::draw(
            &mut surface,
            self.screens.last()?.as_ref(),
            &self.notices,
            self.tip,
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
        self.clicks = clicks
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
