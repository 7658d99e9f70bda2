//! A dial as a row of notches, which is also the axis of the bars above it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::course::picture::Dial;
use crate::view::{Surface, Target, theme};

/// Any wider, and a few bars would look like slabs.
const MAX_BAR_WIDTH: u16 = 7;

/// The columns that a dial's notches are spread over.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub dial: &'a Dial,
    pub x: u16,
    pub width: u16,
}

impl<'a> Track<'a> {
    /// As wide as `room` allows with every notch the same width.
    pub fn new(dial: &'a Dial, x: u16, room: u16) -> Self {
        let count = dial.values.len() as u16;
        let width = if room < count {
            room
        } else {
            room - room % count
        };
        Self { dial, x, width }
    }

    pub fn notch(&self, column: u16) -> usize {
        (2 * usize::from(column) + 1) * self.dial.values.len() / (2 * usize::from(self.width))
    }

    /// The first column of a notch's bar, and its width.
    pub fn bar(&self, notch: usize) -> (u16, u16) {
        let count = self.dial.values.len();
        let pitch = self.width / count as u16;
        let width = pitch.saturating_sub(1).clamp(1, MAX_BAR_WIDTH);
        let start = (notch * usize::from(self.width) / count) as u16;
        (self.x + start + pitch.saturating_sub(width) / 2, width)
    }

    pub fn centre(&self, notch: usize) -> u16 {
        let (x, width) = self.bar(notch);
        x + (width - 1) / 2
    }

    /// `k = 7 ◀ ━━━●━━━ ▶`, where a click on an arrow turns by one notch.
    pub fn draw(
        &self,
        surface: &mut Surface,
        row: Rect,
        control: usize,
        notch: usize,
        is_selected: bool,
    ) {
        let (name_style, style, rail): (Style, _, _) = match is_selected {
            true => (theme::PROBE.bold(), theme::PROBE, "━"),
            false => (theme::STRONG, theme::QUIET, "─"),
        };
        let name = format!("{} = {}", self.dial.variable, self.dial.label(notch));
        surface.line(Span::styled(name, name_style), row, 0);
        let mut put = |x: u16, span: Span, notch: usize| {
            let cell = Rect::new(x, row.y, 1, 1).intersection(row);
            surface.draw(span, cell);
            surface.clickable(cell, Target::notch(control, notch));
        };
        for column in 0..self.width {
            put(
                self.x + column,
                Span::styled(rail, style),
                self.notch(column),
            );
        }
        put(
            self.centre(notch),
            Span::styled("●", name_style.not_dim()),
            notch,
        );
        put(
            self.x.saturating_sub(2),
            Span::styled("◀", style),
            notch.saturating_sub(1),
        );
        put(self.x + self.width + 1, Span::styled("▶", style), notch + 1);
    }

    /// Evenly spaced values, on the second row of `area`.
    pub fn draw_numbers(&self, surface: &mut Surface, area: Rect) {
        let last = self.dial.last();
        let widest = (0..=last).map(|notch| self.dial.label(notch).len()).max();
        let needed = (widest.unwrap_or(0) + 2) * (last + 1);
        let least = needed.div_ceil(usize::from(self.width).max(1));
        // A stride that ends on the last notch is best, if there is one near.
        let stride = (least..=2 * least).find(|stride| last.is_multiple_of(*stride));
        for notch in (0..=last).step_by(stride.unwrap_or(least)) {
            let label = Span::styled(self.dial.label(notch), theme::QUIET);
            let width = label.width() as u16;
            let x = self.centre(notch).saturating_sub((width - 1) / 2);
            let x = x.min(area.right().saturating_sub(width));
            surface.draw(label, Rect::new(x, area.y + 1, width, 1).intersection(area));
        }
    }
}
