//! The grid of pairs with a count on each square, and the measured rate as a line.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::course::picture::Rain;
use crate::text::human;
use crate::view::board::{BoardFrame, pairs};
use crate::view::{Surface, theme};

const MIN_CHART_WIDTH: u16 = 40;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, rain: &Rain) {
    let landed = super::accelerating(frame.revealed(), rain.pairs.len());
    let grid = pairs::Grid::fitting(
        frame,
        (area.width * 11 / 20).min(area.width.saturating_sub(MIN_CHART_WIDTH)),
        area.height.saturating_sub(2),
    );
    let columns = [Constraint::Length(grid.width() + 4), Constraint::Fill(1)];
    let [left, right] = Layout::horizontal(columns).areas(area);
    let inner = surface.block(theme::panel("Queries on each square"), left);
    let pairs = &rain.pairs[..landed];
    let latest = pairs.last().filter(|_| frame.progress < 1.0);
    grid.draw_counts(surface, inner, frame, pairs, latest);

    let inner = surface.block(theme::panel("Share on lit squares"), right);
    let [figures, plot] =
        Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    if frame.is_asking {
        return surface.line(
            Line::styled("?", theme::STRONG).centered(),
            inner,
            inner.height / 2,
        );
    }
    let mut measured = format!("measured  {}", human::percent(rain.rate(landed)));
    if right.width >= MIN_CHART_WIDTH {
        let (maybes, queries) = (rain.false_positives(landed), human::commas(landed as u64));
        measured += &format!(", {maybes} of {queries}");
    }
    let predicted = format!("predicted {}", human::percent(rain.predicted));
    surface.line(
        Line::styled(format!("⠒⠒ {measured}"), theme::PROBE.bold()),
        figures,
        0,
    );
    surface.line(
        Line::styled(format!("·· {predicted}"), theme::ACCENT),
        figures,
        1,
    );
    draw_rate(surface, plot, rain, landed);
}

fn draw_rate(surface: &mut Surface, area: Rect, rain: &Rain, landed: usize) {
    let all = rain.pairs.len() as f64;
    let top = ((rain.predicted * 20.0).round() / 10.0).clamp(0.1, 1.0);
    let point = |queries: usize| (queries as f64, rain.rate(queries).min(top));
    let measured: Vec<_> = (1..=landed).map(point).collect();
    let predicted = [(0.0, rain.predicted), (all, rain.predicted)];
    let line = |points, marker, style| {
        let line = Dataset::default().graph_type(GraphType::Line);
        line.marker(marker).style(style).data(points)
    };
    let axis = |end: f64, last: String| {
        let labels = ["0".into(), last].map(|label| Span::styled(label, theme::QUIET));
        Axis::default()
            .style(theme::QUIET)
            .bounds([0.0, end])
            .labels(labels)
    };
    let lines = vec![
        line(&predicted[..], Marker::Custom('·'), theme::ACCENT),
        line(&measured[..], Marker::Braille, theme::PROBE),
    ];
    let chart = Chart::new(lines)
        .x_axis(axis(all, human::commas(all as u64)).title(Line::styled("queries", theme::QUIET)))
        .y_axis(axis(top, human::percent(top)));
    surface.draw(chart, area);
}
