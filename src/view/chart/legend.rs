//! What each series looks like, and the rows above the plot that say so.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Canvas, width};
use crate::course::lab::{Dots, Marker, Plot, Series, Stroke, Table};
use crate::view::theme;

pub const BOTH: &str = "◉";
pub const RULE: &str = "┊";
pub const MARK: Style = theme::GOOD.bold();
const GAP: i32 = 3;

/// Measurements stand out in colour; theory alone is plain.
pub fn style(series: &Series) -> Style {
    match series.dots.map(|dots| dots.marker) {
        Some(Marker::Filled) => theme::ACCENT,
        Some(Marker::Hollow) => theme::PROBE,
        None => theme::PLAIN,
    }
}

pub fn dot(marker: Marker) -> &'static str {
    match marker {
        Marker::Filled => "●",
        Marker::Hollow => "○",
    }
}

/// An arrowhead that points to where the true value lies.
pub fn upper_bound(dots: Dots) -> &'static str {
    match dots.marker {
        _ if dots.x.estimated => "◀",
        Marker::Filled => "▼",
        Marker::Hollow => "▽",
    }
}

/// Draws the legend at the right and the y axis's name at the left, and returns the rows taken.
pub fn draw(plot: &Plot, table: &Table, y_name: String, canvas: &mut Canvas) -> i32 {
    let mut rows = vec![Line::default()];
    for entry in entries(plot, table) {
        match rows.last_mut() {
            Some(row) if width(row) + width(&entry) <= canvas.width() => row.extend(entry),
            _ => rows.push(entry),
        }
        if let Some(row) = rows.last_mut() {
            row.push_span(" ".repeat(GAP as usize));
        }
    }
    let y_name = Line::from(y_name);
    if rows
        .last()
        .is_some_and(|row| width(&y_name) + width(row) > canvas.width())
    {
        rows.push(Line::default());
    }
    let height = rows.len() as i32;
    for (index, row) in (0..).zip(rows) {
        canvas.put((canvas.width() + GAP - width(&row)).max(0), index, row);
    }
    canvas.put(0, height - 1, y_name);
    height
}

fn entries<'a>(plot: &'a Plot, table: &Table) -> Vec<Line<'a>> {
    let entry = |swatch: &str, style, name| {
        Line::from(vec![
            Span::styled(format!("{swatch} "), style),
            Span::raw(name),
        ])
    };
    let mut entries = Vec::new();
    for series in &plot.series {
        let stroke = series
            .curve
            .as_ref()
            .map_or("", |curve| match curve.stroke {
                Stroke::Solid => "⠒⠒⠒",
                Stroke::Dashed => "⠒ ⠒",
            });
        let dot = series.dots.map_or("", |dots| dot(dots.marker));
        entries.push(entry(&[stroke, dot].concat(), style(series), series.name));
    }
    let dotted = || {
        plot.series
            .iter()
            .filter_map(|series| Some((series, series.dots?)))
    };
    if dotted().count() > 1 {
        entries.push(entry(BOTH, theme::ACCENT, "both"));
    }
    for mark in &plot.marks {
        entries.push(entry(
            if mark.y.is_some() { "[ ]" } else { RULE },
            MARK,
            &mark.label,
        ));
    }
    let bounded = dotted().filter(|(_, dots)| {
        let mut values = table.values(dots.x).chain(table.values(dots.y)).flatten();
        values.any(|value| value.is_upper_bound())
    });
    let mut arrows: Line = bounded
        .map(|(series, dots)| Span::styled(upper_bound(dots), style(series)))
        .collect();
    if !arrows.spans.is_empty() {
        arrows.push_span(" no hits: upper bound");
        entries.push(arrows);
    }
    entries
}
