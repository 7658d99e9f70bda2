//! A panel of horizontal bars for each column, with a bar for each of the table's named rows.

use ratatui::text::{Line, Span};

use super::ruler::{Ruler, Spacing};
use super::{Canvas, width};
use crate::course::lab::{Axis, Column, Scale, Table, Unit, Value};
use crate::text::human;
use crate::view::theme;

const GAP: i32 = 2;
/// A panel's heading and its axis.
const TRIM: i32 = 2;
const WIDE: i32 = 26;
/// Under shorter bars a scale is only clutter, and each has its number beside it.
const SHORTEST_SCALE: i32 = 14;

/// The table's other columns follow the last panel's numbers.
pub fn draw(columns: &[Column], table: &Table, canvas: &mut Canvas) {
    let mut panels: Vec<_> = columns
        .iter()
        .map(|&column| Panel::new(column, table))
        .collect();
    if let Some(last) = panels.last_mut() {
        for &other in table.columns.iter().filter(|each| !columns.contains(each)) {
            last.append(Panel::new(other, table).numbers);
        }
    }
    let bars = table.rows.len() as i32;
    let two_bands = panels.len() > 2 && canvas.height() > 2 * (bars + TRIM);
    let bands: Vec<_> = panels
        .chunks(panels.len().div_ceil(1 + usize::from(two_bands)))
        .collect();
    let room = canvas.height() / bands.len() as i32;
    let pitch = if room >= 2 * bars + TRIM - i32::from(two_bands) {
        2
    } else {
        1
    };
    let height = (bars - 1) * pitch + 1 + TRIM;
    for (index, band) in (0..).zip(bands) {
        let top = index * room + ((room - height + 1) / 2).clamp(0, 2);
        draw_band(
            band,
            table,
            pitch,
            &mut canvas.part(0, top, canvas.width(), height),
        );
    }
}

fn draw_band(panels: &[Panel], table: &Table, pitch: i32, canvas: &mut Canvas) {
    let names = || table.rows.iter().filter_map(|row| row.name.as_deref());
    for (index, name) in (0..).zip(names()) {
        canvas.put(0, 1 + index * pitch, name);
    }
    let mut left = names().map(str::len).max().unwrap_or(0) as i32;
    let count = panels.len() as i32;
    let share = (canvas.width() - left) / count - GAP;
    let numbers: i32 = panels.iter().map(Panel::numbers_width).sum();
    for panel in panels {
        // Wide panels are all alike, so that bands line up; narrow ones get bars that are alike.
        let evened = if share >= WIDE {
            0
        } else {
            panel.numbers_width() - (numbers + count - 1) / count
        };
        let columns = share + evened;
        panel.draw(
            pitch,
            &mut canvas.part(left + GAP, 0, columns, canvas.height()),
        );
        left += GAP + columns;
    }
}

struct Panel {
    column: Column,
    values: Vec<Option<Value>>,
    numbers: Vec<String>,
}

impl Panel {
    fn new(column: Column, table: &Table) -> Self {
        let values: Vec<_> = table.values(column).collect();
        let number =
            |value: &Option<Value>| value.map_or("…".into(), |value| brief(value, column.unit));
        Self {
            column,
            numbers: values.iter().map(number).collect(),
            values,
        }
    }

    fn append(&mut self, more: Vec<String>) {
        let width = self.numbers_width() as usize;
        for (number, more) in self.numbers.iter_mut().zip(more) {
            *number = format!("{number:width$} ({more})");
        }
    }

    /// Wide enough for the usual number, so that the panels keep still as results come in.
    fn numbers_width(&self) -> i32 {
        let usual = if self.column.estimated { 12 } else { 4 };
        let widths = self.numbers.iter().map(|number| number.chars().count());
        widths.fold(usual, usize::max) as i32
    }

    fn draw(&self, pitch: i32, canvas: &mut Canvas) {
        let length = canvas.width() - self.numbers_width() - 1;
        canvas.put(0, 0, Span::styled(self.column.label, theme::STRONG));
        for (index, number) in (0..).zip(&self.numbers) {
            canvas.put(0, 1 + index * pitch, number.as_str());
        }
        let highs = self.values.iter().flatten().map(|value| value.interval().1);
        let axis = Axis {
            label: self.column.label,
            unit: self.column.unit,
            scale: Scale::Linear,
            min: 0.0,
            max: highs.fold(0.0, f64::max),
        };
        if axis.max == 0.0 || length < 2 {
            return;
        }
        let ruler = Ruler::new(&axis, length, Spacing::BARS);
        let base = (self.values.len() as i32 - 1) * pitch + 2;
        let canvas = &mut canvas.part(self.numbers_width() + 1, 0, length, base + 1);
        for (index, value) in (0..).zip(&self.values) {
            if let Some(value) = value {
                canvas.put(0, 1 + index * pitch, bar(*value, &ruler));
            }
        }
        if length < SHORTEST_SCALE {
            return;
        }
        canvas.put(
            0,
            base,
            Span::styled("─".repeat(length as usize), theme::QUIET),
        );
        let mut free = 0;
        for tick in &ruler.ticks {
            // A bar starts at its cell's left edge, so each tick does too.
            let after = Line::styled(format!("└{}", tick.label), theme::QUIET);
            let before = Line::styled(format!("{}┘", tick.label), theme::QUIET);
            let (column, label) = match tick.cell + width(&after) <= length {
                true => (tick.cell, after),
                false => (tick.cell + 1 - width(&before), before),
            };
            if column >= free {
                free = column + width(&label) + 1;
                canvas.put(column, base, label);
            }
        }
    }
}

/// A bar in eighths of a cell, then a whisker if the interval reaches into further cells.
fn bar(value: Value, ruler: &Ruler) -> Line<'static> {
    let (size, high) = match value {
        Value::Number(number) => (number, number),
        Value::Estimate(estimate) => (estimate.value, estimate.high),
    };
    let eighths = ((ruler.position(size) * 8.0).round() as usize).max(usize::from(size > 0.0));
    let mut line = Line::from(Span::styled(theme::bar(eighths), theme::ACCENT));
    let reach = ruler.position(high).round() as usize;
    if let Some(beyond) = reach.checked_sub(eighths.div_ceil(8) + 1) {
        line.push_span("─".repeat(beyond) + "┤");
    }
    line
}

/// `1.02% ±0.04`, with the wider side of the interval.
fn brief(value: Value, unit: Unit) -> String {
    let (number, (low, high)) = (value.number(), value.interval());
    match value {
        Value::Number(_) => unit.write(number),
        _ if value.is_upper_bound() => format!("≤ {}", unit.write(number)),
        Value::Estimate(_) => {
            let percent = 100.0 * number;
            let margin = human::significant(100.0 * (high - number).max(number - low), 1);
            let decimals = margin.split_once('.').map_or(0, |(_, digits)| digits.len());
            format!("{percent:.decimals$}% ±{margin}")
        }
    }
}
