//! The whole app without a terminal, for tests, benchmarks and pictures.

use pollster::FutureExt;
use std::path::Path;
use std::time::Duration;

use crate::session::Isolated;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

use super::stack::App;
use super::{Key, Message, Screen, Settings};
use crate::course::progress::Timestamp;

/// Drives the app as a user would. It draws after every message, and its clock moves only when told.
pub struct Offscreen {
    app: App,
    buffer: Buffer,
    cursor: Option<Position>,
    now: Timestamp,
    holds_work: bool,
}

impl Settings {
    /// Settings that give the same frames every time: no motion, and a fixed seed.
    pub fn still(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            seed: 1,
            motion: false,
            colour: true,
            ascii: false,
        }
    }
}

impl Offscreen {
    /// Opens `first`, or Home, in a window of 80 × 24.
    pub fn new(settings: Settings, first: Option<Box<dyn Screen>>) -> Self {
        let now = 1_800_000_000_000;
        let app = App::new(settings, first, now);
        let buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let mut offscreen = Self {
            app,
            buffer,
            cursor: None,
            now,
            holds_work: false,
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

    /// Lets time pass, and ticks.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time.as_millis() as Timestamp;
        self.send(Message::Tick)
    }

    /// Background work normally finishes before the next frame. While held, it does not start.
    pub fn hold_work(&mut self, held: bool) -> &mut Self {
        self.holds_work = held;
        self.settle()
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

    fn settle(&mut self) -> &mut Self {
        while !self.holds_work
            && let work = self.app.take_work()
            && !work.is_empty()
        {
            work.into_iter()
                .for_each(|work| work.run(Arc::new(Isolated), &|| {}).block_on());
            self.app.update(Message::Wake, self.now);
        }
        self.buffer.reset();
        self.cursor = self.app.draw(&mut self.buffer);
        self
    }
}
