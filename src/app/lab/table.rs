//! A chart's numbers as a table, with every interval written out.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::course::lab::{Chart, Table};
use crate::view::{Surface, Viewport, theme};

const GAP: usize = 2;
const NARROWEST_HEADING: usize = 11;

pub fn draw(chart: &Chart, offset: usize, surface: &mut Surface, area: Rect) {
    let mut panel = theme::panel(chart.title.as_str()).title_bottom(format!(" {} ", chart.method));
    let inner = panel.inner(area);
    let mut lines = lay_out(cells(&chart.table), inner.width.into());
    let (header, body) = (lines.remove(0), lines.concat());
    let height = usize::from(inner.height).saturating_sub(header.len());
    let limit = body.len().saturating_sub(height);
    let offset = offset.min(limit);
    surface.viewport = Viewport {
        offset,
        limit,
        height,
    };
    if limit > 0 {
        let more = if offset < limit {
            " PgDn more "
        } else {
            " PgUp back "
        };
        panel = panel.title_bottom(Line::from(more).right_aligned());
    }
    surface.draw(panel, area);
    let header = header
        .into_iter()
        .map(|line| Line::styled(line, theme::STRONG));
    let body = body.into_iter().skip(offset).map(Line::from);
    for (row, line) in (0..).zip(header.chain(body)) {
        surface.line(line, inner, row);
    }
}

/// The header, then each row.
fn cells(table: &Table) -> Vec<Vec<String>> {
    let named = table.rows.iter().any(|row| row.name.is_some());
    let labels = table.columns.iter().map(|column| column.label.to_owned());
    let mut cells = vec![named.then(String::new).into_iter().chain(labels).collect()];
    for row in &table.rows {
        let values = (table.columns.iter().zip(&row.values))
            .map(|(column, value)| value.map_or("…".into(), |value| value.describe(column.unit)));
        cells.push(row.name.iter().cloned().chain(values).collect());
    }
    cells
}

/// Each row's lines. When the table is too wide its headings wrap, and then intervals drop a line.
fn lay_out(mut cells: Vec<Vec<String>>, room: usize) -> Vec<Vec<String>> {
    let too_wide =
        |cells: &[_]| widths(cells).iter().map(|width| width + GAP).sum::<usize>() > room + GAP;
    if too_wide(&cells) {
        let needed = widths(&cells[1..]);
        for (heading, needed) in cells[0].iter_mut().zip(needed) {
            let options = textwrap::Options::new(needed.max(NARROWEST_HEADING));
            *heading = textwrap::fill(heading, options.break_words(false));
        }
    }
    if too_wide(&cells) {
        for cell in cells[1..].iter_mut().flatten() {
            *cell = cell.replace(" (", "\n(");
        }
    }
    let widths = widths(&cells);
    let lines = |row: &Vec<String>| {
        let line = |index| {
            let padded = |(cell, width): (&String, &usize)| {
                format!("{:1$}", cell.lines().nth(index).unwrap_or(""), width + GAP)
            };
            row.iter().zip(&widths).map(padded).collect()
        };
        let height = row.iter().map(|cell| cell.lines().count()).max();
        (0..height.unwrap_or(0)).map(line).collect()
    };
    cells.iter().map(lines).collect()
}

fn widths(cells: &[Vec<String>]) -> Vec<usize> {
    let widest = |column: usize| {
        let lines = cells.iter().flat_map(|row| row[column].lines());
        lines.map(|line| line.chars().count()).max().unwrap_or(0)
    };
    (0..cells[0].len()).map(widest).collect()
}
