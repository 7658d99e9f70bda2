//! Draws a lab [`Chart`] in a box. It reads well from 80 × 12 up, and without colour.

mod bars;
mod layers;
mod legend;
mod plot;
mod ruler;
mod working;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::theme;
use crate::course::lab::{Chart, ChartStatus, Figure};

/// Draws the chart, borders included. Its sentence to notice is left to the caller.
pub fn draw(chart: &Chart, area: Rect, buffer: &mut Buffer) {
    let area = area.intersection(buffer.area);
    let panel = theme::panel(chart.title.as_str());
    let inner = panel.inner(area);
    panel.render(area, buffer);
    if inner.is_empty() {
        return;
    }
    let mut canvas = Canvas::new(buffer, inner);
    let unplaced_label = match &chart.figure {
        Figure::Plot(plot) => plot::draw(plot, &chart.table, &mut canvas),
        Figure::Bars(columns) => {
            let mut rest = working::draw(&chart.working, &mut canvas);
            bars::draw(columns, &chart.table, &mut rest);
            None
        }
    };
    let border = Rect::new(area.x + 1, inner.bottom(), area.width - 2, 1);
    draw_caption(chart, unplaced_label, &mut Canvas::new(buffer, border));
}

/// The bottom border says how the numbers were come by and, in a short box, names the x axis.
fn draw_caption(chart: &Chart, label: Option<String>, border: &mut Canvas) {
    let (caption, style) = match &chart.status {
        ChartStatus::Measuring => ("measuring…", theme::QUIET),
        ChartStatus::Done => (chart.method.as_str(), theme::QUIET),
        ChartStatus::Failed(reason) => (reason.as_str(), theme::BAD),
    };
    if !caption.is_empty() {
        border.put(0, 0, Line::styled(format!(" {caption} "), style));
    }
    if let Some(label) = label {
        let line = Line::styled(format!(" {label} "), theme::PLAIN.not_dim());
        border.put(border.width() - width(&line), 0, line);
    }
}

/// A part of the buffer, with its own coordinates. What falls outside it is not drawn.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
}

impl<'a> Canvas<'a> {
    fn new(buffer: &'a mut Buffer, area: Rect) -> Self {
        Self { buffer, area }
    }

    fn width(&self) -> i32 {
        self.area.width.into()
    }

    fn height(&self) -> i32 {
        self.area.height.into()
    }

    fn part(&mut self, column: i32, row: i32, width: i32, height: i32) -> Canvas<'_> {
        let (column, row) = (column.clamp(0, self.width()), row.clamp(0, self.height()));
        let area = Rect {
            x: self.area.x + column as u16,
            y: self.area.y + row as u16,
            width: width.clamp(0, self.width() - column) as u16,
            height: height.clamp(0, self.height() - row) as u16,
        };
        Canvas::new(self.buffer, area)
    }

    fn put<'l>(&mut self, column: i32, row: i32, line: impl Into<Line<'l>>) {
        if (0..self.width()).contains(&column) && (0..self.height()).contains(&row) {
            let line = line.into();
            let area = self.part(column, row, width(&line), 1).area;
            line.render(area, self.buffer);
        }
    }
}

fn width(line: &Line) -> i32 {
    line.width() as i32
}
