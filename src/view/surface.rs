//! What a view draws on, and what the app learns from the drawing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget,
};

use super::theme;
use crate::course::picture::Control;
use crate::session::Zoom;

/// Something in a frame that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The item at this index in the screen's main list: an option, a lesson, a tab.
    Item(usize),
    /// The item at this index in a list that belongs to the selected item: a step, a parameter.
    Subitem(usize),
    /// The filter's cell at this position.
    Cell(u64),
    /// A control of the picture.
    Control(Control),
    /// A part of a large filter.
    Zoom(Zoom),
}

impl Target {
    /// One notch of one of the picture's controls.
    pub(super) fn notch(control: usize, notch: usize) -> Self {
        Self::Control(Control::Set { control, notch })
    }
}

/// A frame being drawn.
#[derive(Debug)]
pub struct Surface<'a> {
    /// The cells.
    pub buffer: &'a mut Buffer,
    /// Where the real cursor goes, if text is being typed.
    pub cursor: Option<Position>,
    /// Where the scrolling text stands.
    pub viewport: Viewport,
    /// What can be clicked, and where. Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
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

impl<'a> Surface<'a> {
    /// A surface over `buffer`.
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self {
            buffer,
            cursor: None,
            viewport: Viewport::default(),
            targets: Vec::new(),
        }
    }

    /// Draws a widget, clipped to the frame.
    pub fn draw(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Draws a box, and returns the area inside it.
    pub fn block(&mut self, block: Block, area: Rect) -> Rect {
        let inner = block.inner(area);
        self.draw(block, area);
        inner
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

    /// Draws a line from a column and row of `area`, as far as it lies within it.
    pub fn text<'l>(&mut self, line: impl Into<Line<'l>>, area: Rect, column: u16, row: u16) {
        let (x, width) = (area.x + column, area.width.saturating_sub(column));
        self.line(line, Rect { x, width, ..area }, row);
    }

    /// Draws a scroll bar just right of `area`, if not everything fits.
    pub fn scroll_bar(&mut self, area: Rect, viewport: Viewport) {
        let bar =
            Rect::new(area.right() + 1, area.y, 1, area.height).intersection(self.buffer.area);
        if viewport.limit > 0 && !bar.is_empty() {
            let mut state = ScrollbarState::new(viewport.limit + 1)
                .position(viewport.offset)
                .viewport_content_length(viewport.height);
            Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .symbols(ratatui::symbols::scrollbar::VERTICAL)
                .begin_symbol(None)
                .end_symbol(None)
                .style(theme::QUIET)
                .render(bar, self.buffer, &mut state);
        }
    }

    /// Makes a click within `area` a click on `target`.
    pub fn clickable(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }
}
