//! A lab chart as sentences: the same numbers, with nothing that has to be seen.

use crate::course::lab::{Chart, ChartStatus, Column, Figure, TableRow, Value, Working};

/// The chart's title, working, a line for each row of its table, and what to notice.
pub fn lines(chart: &Chart) -> Vec<String> {
    let mut lines = vec![chart.title.clone()];
    lines.extend(chart.working.iter().map(|working| {
        let Working {
            formula,
            filled,
            result,
        } = working;
        format!("{formula} = {filled} ≈ {result}")
    }));
    let rows = chart.table.rows.iter();
    lines.extend(rows.map(|row| row_line(&chart.table.columns, row)));
    if let Figure::Plot(plot) = &chart.figure {
        let marks = plot.marks.iter();
        lines.extend(marks.map(|mark| format!("Marked: {}", mark.label)));
    }
    lines.push(match &chart.status {
        ChartStatus::Measuring => "Still measuring.".to_owned(),
        ChartStatus::Done if chart.method.is_empty() => String::new(),
        ChartStatus::Done => format!("Method: {}.", chart.method),
        ChartStatus::Failed(reason) => format!("Measuring stopped: {reason}."),
    });
    lines.push(chart.notice.clone());
    lines.retain(|line| !line.is_empty());
    lines
}

fn row_line(columns: &[Column], row: &TableRow) -> String {
    let cell = |(column, value): (&Column, &Option<Value>)| {
        value.map(|value| format!("{} {}", column.label, value.describe(column.unit)))
    };
    let mut cells = columns.iter().zip(&row.values).filter_map(cell);
    let head = row.name.clone().or_else(|| cells.next());
    let rest = cells.collect::<Vec<_>>().join("; ");
    format!("{}: {rest}", head.unwrap_or_default())
}
