//! Lays out a plot: legend, axes, ticks and labels around the field that holds the data.

use ratatui::text::{Line, Span};

use super::ruler::{Ruler, Spacing};
use super::{Canvas, layers, legend, width};
use crate::course::lab::{Axis, Plot, Scale, Table};
use crate::view::theme;

/// From this height the x axis has three rows: line, numbers and name. Below it, one.
const ROOMY: i32 = 17;

/// Returns the x axis's name if there was no row for it.
pub fn draw(plot: &Plot, table: &Table, canvas: &mut Canvas) -> Option<String> {
    let roomy = canvas.height() >= ROOMY;
    let top = legend::draw(plot, table, format!("↑ {}", name(&plot.y)), canvas);
    let rows = canvas.height() - top - if roomy { 3 } else { 1 };
    let y = Ruler::new(&plot.y, rows, Spacing::ROWS);
    let gutter = y.ticks.iter().map(|tick| tick.label.len()).max();
    let left = gutter.unwrap_or(0) as i32 + 3;
    // A column is spare at either end, for the brackets around a marked point.
    let columns = canvas.width() - left - 1;
    if rows < 2 || columns < 2 {
        return None;
    }
    let x = Ruler::new(&plot.x, columns, Spacing::columns(&plot.x));

    let (spine, base) = (left - 2, top + rows);
    for row in top..base {
        canvas.put(spine, row, Span::styled("│", theme::QUIET));
    }
    for tick in &y.ticks {
        let line = Line::from(vec![
            Span::raw(&tick.label),
            Span::styled(" ┤", theme::QUIET),
        ]);
        canvas.put(spine + 1 - width(&line), base - 1 - tick.cell, line);
    }
    let rule = format!("└{}", "─".repeat(columns as usize + 2));
    canvas.put(spine, base, Span::styled(rule, theme::QUIET));
    for tick in &x.ticks {
        let label = Line::styled(format!(" {} ", tick.label), theme::PLAIN.not_dim());
        let centred = left + tick.cell - (width(&label) - 1) / 2;
        let column = centred.min(canvas.width() + 1 - width(&label));
        let column = if roomy { column } else { column.max(spine + 1) };
        if roomy {
            canvas.put(left + tick.cell, base, "┬");
        }
        canvas.put(column, base + i32::from(roomy), label);
    }
    layers::draw(
        plot,
        table,
        &x,
        &y,
        &mut canvas.part(left - 1, top, columns + 2, rows),
    );

    let label = format!("{} →", name(&plot.x));
    if !roomy {
        return Some(label);
    }
    let label = Line::from(label);
    canvas.put(
        (left + (columns - width(&label)) / 2).max(0),
        base + 2,
        label,
    );
    None
}

fn name(axis: &Axis) -> String {
    match axis.scale {
        Scale::Linear => axis.label.to_owned(),
        Scale::Log => format!("{} (log)", axis.label),
    }
}
