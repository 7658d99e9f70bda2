//! The whole app without a terminal, for tests, benchmarks and pictures.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Waker};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::Cue;
use super::{App, Key, Message, Request, Screen, Settings};
use crate::course::progress::{Progress, ProgressStore, Timestamp};
use crate::session::{Host, MemoryStorage};

/// Drives the app as a user would, on one thread. It draws after every message, and its clock
/// moves only when told.
pub struct Offscreen {
    app: App,
    host: Arc<dyn Host>,
    buffer: Buffer,
    cursor: Option<Position>,
    now: Timestamp,
    work: Vec<Pin<Box<dyn Future<Output = ()>>>>,
    holds_work: bool,
    store: ProgressStore,
    cue: Option<Cue>,
}

impl Settings {
    /// Settings that give the same frames every time: no motion, and a fixed seed.
    pub fn still() -> Self {
        Self {
            seed: 1,
            motion: false,
            colour: true,
            ascii: false,
        }
    }
}

impl Offscreen {
    /// Opens `first`, or Home, in a window of 80 × 24, for a new learner with no files.
    pub fn new(settings: Settings, first: Option<Box<dyn Screen>>) -> Self {
        Self::on(Arc::new(MemoryStorage::default()), settings, first)
    }

    /// The same, on `host`, whose storage may hold an earlier visit.
    pub fn on(host: Arc<dyn Host>, settings: Settings, first: Option<Box<dyn Screen>>) -> Self {
        let (store, now) = (ProgressStore::open(host.storage()), 1_800_000_000_000);
        let mut offscreen = Self {
            app: App::new(settings, store.progress().clone(), first, now),
            host,
            buffer: Buffer::empty(Rect::new(0, 0, 80, 24)),
            cursor: None,
            now,
            work: Vec::new(),
            holds_work: false,
            store,
            cue: None,
        };
        offscreen.settle();
        offscreen
    }

    /// Changes the window's size.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.buffer.resize(Rect::new(0, 0, columns, rows));
        self.settle()
    }

    /// Sends any message.
    pub fn send(&mut self, message: Message) -> &mut Self {
        self.now += 1;
        self.app.update(message, self.now);
        self.settle()
    }

    /// Presses a key.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send(Message::Key(key))
    }

    /// Types text, a key at a time.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |this, c| this.press(Key::Char(c)))
    }

    /// Types a line and presses Enter.
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.type_text(line).press(Key::Enter)
    }

    /// Clicks a cell.
    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        match self.app.clicked(Position::new(column, row)) {
            Some(message) => self.send(message),
            None => self,
        }
    }

    /// Turns the wheel over a cell; down is positive.
    pub fn wheel(&mut self, column: u16, row: u16, rows: isize) -> &mut Self {
        self.send(self.app.wheeled(Position::new(column, row), rows))
    }

    /// Lets time pass, and ticks.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time.as_millis() as Timestamp;
        self.send(Message::Tick)
    }

    /// Background work normally finishes before the next frame. While held, it advances only by
    /// [`run_slice`](Self::run_slice).
    pub fn hold_work(&mut self, held: bool) -> &mut Self {
        self.holds_work = held;
        self.settle()
    }

    /// Runs each piece of work until it ends or the host's slice is over, and then draws.
    pub fn run_slice(&mut self) -> &mut Self {
        self.poll_work();
        self.settle()
    }

    /// The stored progress.
    pub fn progress(&self) -> &Progress {
        self.store.progress()
    }

    /// The last cue that the app has left for the speaker's notes.
    pub fn cue(&self) -> Option<&Cue> {
        self.cue.as_ref()
    }

    /// Whether the user has not yet quit.
    pub fn is_running(&self) -> bool {
        self.app.is_running()
    }

    /// Whether the app would now sleep until the next key.
    pub fn is_idle(&self) -> bool {
        self.app.next_tick().is_none()
    }

    /// The last frame.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// Where the last frame put the cursor.
    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    /// The last frame's characters, without trailing spaces.
    pub fn text(&self) -> String {
        let rows = self
            .buffer
            .content
            .chunks(usize::from(self.buffer.area.width).max(1));
        let line = |cells: &[ratatui::buffer::Cell]| {
            let mut text = String::new();
            let mut column = 0;
            while let Some(cell) = cells.get(column) {
                text.push_str(cell.symbol());
                column += cell.symbol().width().max(1);
            }
            text.trim_end().to_owned()
        };
        rows.map(line).collect::<Vec<_>>().join("\n")
    }

    fn carry_out_requests(&mut self) {
        for request in self.app.take_requests() {
            match request {
                Request::Start(work) => self
                    .work
                    .push(Box::pin(work.run(Arc::clone(&self.host), &|| {}))),
                Request::SaveProgress(change) => self.store.record(change),
                Request::SaveCue(cue) => self.cue = Some(cue),
                // There is no editor or second window to change anything.
                Request::WatchCue(_) | Request::WatchLesson(..) => {}
            }
        }
    }

    fn poll_work(&mut self) {
        let mut context = task::Context::from_waker(Waker::noop());
        self.work
            .retain_mut(|work| work.as_mut().poll(&mut context).is_pending());
        self.app.update(Message::Wake, self.now);
        self.carry_out_requests();
    }

    fn settle(&mut self) -> &mut Self {
        self.carry_out_requests();
        while !self.holds_work && !self.work.is_empty() {
            self.poll_work();
        }
        self.buffer.reset();
        self.cursor = self.app.draw(&mut self.buffer);
        self
    }
}
