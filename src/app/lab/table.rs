//! A chart's numbers as a table, with every interval written out.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{self, Row};

use crate::course::lab::{Chart, Table};
use crate::view::{Surface, Viewport, theme};

const GAP: usize = 2;
const MIN_HEADING_WIDTH: usize = 11;

pub fn draw(chart: &Chart, offset: usize, surface: &mut Surface, area: Rect) {
    let mut panel = theme::panel(chart.title.as_str()).title_bottom(format!(" {} ", chart.method));
    let inner = panel.inner(area);
    let cells = wrapped(cells(&chart.table), inner.width.into());
    let height_of = |row: &[String]| {
        row.iter()
            .map(|cell| cell.lines().count())
            .max()
            .unwrap_or(1)
    };
    let row = |cells: &Vec<String>| Row::new(cells.clone()).height(height_of(cells) as u16);
    let (header, body) = (&cells[0], &cells[1..]);
    let row_height = body
        .iter()
        .map(|row| height_of(row))
        .max()
        .unwrap_or(1)
        .max(1);
    let height = usize::from(inner.height).saturating_sub(height_of(header)) / row_height;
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
    let widths = widths(&cells).into_iter().map(|width| width as u16);
    let table = widgets::Table::new(body[offset..].iter().map(row), widths)
        .header(row(header).style(theme::STRONG))
        .column_spacing(GAP as u16);
    surface.draw(table.block(panel), area);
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

/// When the table is too wide for `room` its headings wrap, and then intervals drop a line.
fn wrapped(mut cells: Vec<Vec<String>>, room: usize) -> Vec<Vec<String>> {
    let too_wide =
        |cells: &[_]| widths(cells).iter().map(|width| width + GAP).sum::<usize>() > room + GAP;
    if too_wide(&cells) {
        let needed = widths(&cells[1..]);
        for (heading, needed) in cells[0].iter_mut().zip(needed) {
            let options = textwrap::Options::new(needed.max(MIN_HEADING_WIDTH));
            *heading = textwrap::fill(heading, options.break_words(false));
        }
    }
    if too_wide(&cells) {
        for cell in cells[1..].iter_mut().flatten() {
            *cell = cell.replace(" (", "\n(");
        }
    }
    cells
}

fn widths(cells: &[Vec<String>]) -> Vec<usize> {
    let widest = |column: usize| {
        let lines = cells.iter().flat_map(|row| row[column].lines());
        lines.map(|line| line.chars().count()).max().unwrap_or(0)
    };
    (0..cells[0].len()).map(widest).collect()
}
