//! What a view draws on, and what the app learns from the drawing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::app::{Key, Message};

/// A frame being drawn.
#[derive(Debug)]
pub struct Surface<'a> {
    /// The cells.
    pub buffer: &'a mut Buffer,
    /// Where the real cursor goes, if text is being typed.
    pub cursor: Option<Position>,
    /// Where the scrolling text stands.
    pub viewport: Viewport,
    pub(crate) spots: Vec<(Rect, Message)>,
}

/// The visible part of some scrolling text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Viewport {
    /// The first row shown.
    pub offset: usize,
    /// The largest offset that still fills the area; zero when everything fits.
    pub limit: usize,
    /// The rows shown at once.
    pub height: usize,
}

impl Viewport {
    /// The offset after scrolling from `offset`, if `message` is a key or a wheel that scrolls.
    pub fn scrolled(self, offset: usize, message: &Message) -> Option<usize> {
        let page = (self.height as isize - 1).max(1);
        let rows = match message {
            Message::Scroll(rows) => *rows,
            Message::Key(Key::Up) => -1,
            Message::Key(Key::Down) => 1,
            Message::Key(Key::PageUp) => -page,
            Message::Key(Key::PageDown | Key::Char(' ')) => page,
            Message::Key(Key::Home) => isize::MIN,
            Message::Key(Key::End) => isize::MAX,
            _ => return None,
        };
        Some(
            offset
                .min(self.limit)
                .saturating_add_signed(rows)
                .min(self.limit),
        )
    }
}

impl<'a> Surface<'a> {
    /// A surface over `buffer`.
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self {
            buffer,
            cursor: None,
            viewport: Viewport::default(),
            spots: Vec::new(),
        }
    }

    /// Draws a widget, clipped to the frame.
    pub fn draw(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Draws a line on a row of `area`, if it has that row.
    pub fn line<'l>(&mut self, line: impl Into<Line<'l>>, area: Rect, row: u16) {
        if row < area.height {
            self.draw(
                line.into(),
                Rect {
                    y: area.y + row,
                    height: 1,
                    ..area
                },
            );
        }
    }

    /// Makes a click within `area` send `message`.
    pub fn clickable(&mut self, area: Rect, message: Message) {
        self.spots.push((area, message));
    }
}
