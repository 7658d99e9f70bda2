//! A chart cut down to what one step of a lesson teaches.

use super::{Chart, Column, Figure};
use crate::text::human;

impl Chart {
    /// This chart without its intervals, method and notice, since a lesson says those things in its
    /// own time. `only` names the lines or bars to keep, with commas between them.
    pub fn excerpt(mut self, only: Option<&str>) -> Result<Self, String> {
        self.has_intervals = false;
        self.method.clear();
        self.notice.clear();
        let Some(only) = only else { return Ok(self) };
        let wanted: Vec<_> = only.split(',').map(str::trim).collect();
        let names: Vec<_> = match &self.figure {
            Figure::Plot(plot) => plot.series.iter().map(|series| series.name).collect(),
            Figure::Bars(columns) => columns.iter().map(|column| column.label).collect(),
        };
        let is_among =
            |names: &[&str], name: &str| names.iter().any(|each| each.eq_ignore_ascii_case(name));
        if let Some(unknown) = wanted.iter().find(|name| !is_among(&names, name)) {
            let (unknown, names) = (human::quoted(unknown), human::list(names, "or"));
            return Err(format!("this chart has no {unknown}: only= takes {names}"));
        }
        let drawn = match &mut self.figure {
            Figure::Plot(plot) => {
                plot.series.retain(|series| is_among(&wanted, series.name));
                let dots = plot.series.iter().filter_map(|series| series.dots);
                dots.flat_map(|dots| [dots.x, dots.y]).collect()
            }
            Figure::Bars(columns) => {
                columns.retain(|column| is_among(&wanted, column.label));
                columns.clone()
            }
        };
        let is_plot = matches!(self.figure, Figure::Plot(_));
        // A plot's columns of theory stay, since they are how plain text gives its curves.
        let is_kept = |column: &Column| drawn.contains(column) || is_plot && !column.estimated;
        for row in &mut self.table.rows {
            let mut columns = self.table.columns.iter();
            row.values.retain(|_| columns.next().is_some_and(is_kept));
        }
        self.table.columns.retain(is_kept);
        Ok(self)
    }
}
