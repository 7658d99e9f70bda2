//! Paints a plot's data, each layer over the last: rules, curves, whiskers, dots, brackets.

use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Braille, Context, Line as Segment};

use super::ruler::Ruler;
use super::{Canvas, legend};
use crate::course::lab::{Dots, Plot, Series, Stroke, Table, Value};

/// A dashed curve is drawn in all but the last of each run of this many columns.
const DASH: i32 = 3;

/// `canvas` is one column wider on each side than the ruler `x`.
pub fn draw(plot: &Plot, table: &Table, x: &Ruler, y: &Ruler, canvas: &mut Canvas) {
    let mut field = Field { x, y, canvas };
    for mark in plot.marks.iter().filter(|mark| mark.y.is_none()) {
        for row in 0..field.canvas.height() {
            field.put(x.cell(mark.x), row, legend::RULE, legend::MARK.not_bold());
        }
    }
    field.curves(&plot.series);
    let points: Vec<_> = plot
        .series
        .iter()
        .flat_map(|series| points(series, table))
        .collect();
    points.iter().for_each(|point| field.whisker(point));
    let mut taken = Vec::new();
    for (index, point) in points.iter().enumerate() {
        // Rounding to cells must not part two dots that agree.
        let twin = |other: &Point| field.are_twins(point, other);
        if points[index + 1..].iter().any(twin) {
            continue;
        }
        let glyph = if points[..index].iter().any(twin) {
            legend::BOTH
        } else if point.is_upper_bound() {
            legend::upper_bound(point.dots)
        } else {
            legend::dot(point.dots.marker)
        };
        let (column, row) = field.cell(point);
        field.put(column, row, glyph, point.style);
        taken.push((column, row));
    }
    for mark in &plot.marks {
        let Some(height) = mark.y else { continue };
        let (column, row) = (x.cell(mark.x), y.cell(height));
        for (side, bracket) in [(-1, "["), (1, "]")] {
            let reach = 1 + i32::from(taken.contains(&(column + side, row)));
            field.put(column + side * reach, row, bracket, legend::MARK);
        }
    }
}

struct Point {
    x: Value,
    y: Value,
    dots: Dots,
    style: Style,
}

impl Point {
    fn is_upper_bound(&self) -> bool {
        self.x.is_upper_bound() || self.y.is_upper_bound()
    }
}

fn points(series: &Series, table: &Table) -> impl Iterator<Item = Point> {
    let style = legend::style(series);
    series.dots.into_iter().flat_map(move |dots| {
        let pairs = table.values(dots.x).zip(table.values(dots.y));
        pairs.filter_map(move |(x, y)| {
            let (x, y) = (x?, y?);
            Some(Point { x, y, dots, style })
        })
    })
}

/// The canvas in the rulers' cells, with row 0 at the bottom.
struct Field<'a, 'b> {
    x: &'a Ruler,
    y: &'a Ruler,
    canvas: &'a mut Canvas<'b>,
}

impl Field<'_, '_> {
    fn cell(&self, point: &Point) -> (i32, i32) {
        (self.x.cell(point.x.number()), self.y.cell(point.y.number()))
    }

    /// Whether two series' dots share a cell, or are within half a cell of each other.
    fn are_twins(&self, one: &Point, other: &Point) -> bool {
        let near = |ruler: &Ruler, one: Value, other: Value| {
            (ruler.position(one.number()) - ruler.position(other.number())).abs() < 0.5
        };
        let close = near(self.x, one.x, other.x) && near(self.y, one.y, other.y);
        one.dots.marker != other.dots.marker
            && !(one.is_upper_bound() || other.is_upper_bound())
            && (close || self.cell(one) == self.cell(other))
    }

    fn put(&mut self, column: i32, row: i32, glyph: &'static str, style: Style) {
        let row = self.canvas.height() - 1 - row;
        let style = Style::reset().patch(style);
        self.canvas.put(column + 1, row, Span::styled(glyph, style));
    }

    fn curves(&mut self, all: &[Series]) {
        // A braille cell is two dots wide and four high; these are its outermost dots' centres.
        let across = [-1.25, f64::from(self.canvas.width()) - 1.75];
        let up = [-0.375, f64::from(self.canvas.height()) - 0.625];
        let paint = |context: &mut Context| {
            for series in all {
                let Some(curve) = &series.curve else { continue };
                let color = legend::style(series).fg.unwrap_or_default();
                let place = |(x, y)| (self.x.position(x), self.y.position(y).max(-1.0));
                for pair in curve.points.windows(2) {
                    let ((x1, y1), (x2, y2)) = (place(pair[0]), place(pair[1]));
                    let in_gap = |x: f64| x.round() as i32 % DASH == DASH - 1;
                    if curve.stroke == Stroke::Solid || !(in_gap(x1) || in_gap(x2)) {
                        context.draw(&Segment::new(x1, y1, x2, y2, color));
                    }
                }
            }
        };
        let braille = Braille::default()
            .x_bounds(across)
            .y_bounds(up)
            .paint(paint);
        braille.render(self.canvas.area, self.canvas.buffer);
    }

    /// Draws whatever part of the interval reaches beyond the dot's own cell.
    fn whisker(&mut self, point: &Point) {
        if point.is_upper_bound() {
            return;
        }
        let (column, row) = self.cell(point);
        let reach = |ruler: &Ruler, value: Value, centre: i32, [start, middle, end]: [_; 3]| {
            let (low, high) = value.interval();
            // Measured from the dot, so that a tiny interval astride two cells draws nothing.
            let cells = |end| (ruler.position(end) - ruler.position(value.number())).round();
            let cell = |end| centre + cells(end).clamp(-999.0, 999.0) as i32;
            let (low, high) = (cell(low), cell(high));
            let glyph = move |cell| match cell {
                _ if cell == low => start,
                _ if cell == high => end,
                _ => middle,
            };
            let cells = (low..=high).filter(move |&cell| cell != centre);
            cells.map(move |cell| (cell, glyph(cell)))
        };
        for (column, glyph) in reach(self.x, point.x, column, ["├", "─", "┤"]) {
            self.put(column, row, glyph, point.style);
        }
        for (row, glyph) in reach(self.y, point.y, row, ["┴", "│", "┬"]) {
            self.put(column, row, glyph, point.style);
        }
    }
}
