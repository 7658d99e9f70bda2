//! (fill)² as a picture: every pair of positions an item could hash to, lit where both bits are 1.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::Shot;
use crate::tui::{Surface, theme};
use crate::workbench::{Event, human};

pub fn draw(surface: &mut Surface, area: Rect, shot: &Shot) {
    let panel = theme::panel("Every pair of positions");
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let m = shot.scene.filter.m;
    let is_roomy = inner.width >= 76 && inner.height >= 12;
    let width = if is_roomy { 5 } else { 3 };
    let inner = inner.centered_vertically(Constraint::Length(m as u16 + 1));
    let columns = [
        Constraint::Length(3 + m as u16 * width),
        Constraint::Fill(1),
    ];
    let [grid, key] = Layout::horizontal(columns).spacing(2).areas(inner);
    let width = usize::from(width);

    let is_set = |position: u64| shot.cell(position) > 0;
    let number = |position: u64, width: usize| {
        let style = if is_set(position) {
            theme::ACCENT.bold()
        } else {
            theme::QUIET
        };
        Span::styled(format!("{position:^width$}"), style)
    };
    let across = (0..m).rev().map(|second| number(second, width));
    surface.line(
        [Span::raw("   ")]
            .into_iter()
            .chain(across)
            .collect::<Line>(),
        grid,
        0,
    );
    for (row, first) in (1..).zip((0..m).rev()) {
        let square = |second: u64| {
            let (glyph, style) = if is_set(first) && is_set(second) {
                ("■", theme::ACCENT)
            } else {
                ("·", theme::QUIET)
            };
            match shot.positions() == [first, second] {
                true => Span::styled(
                    format!("{:^width$}", format!("[{glyph}]")),
                    theme::PROBE.bold(),
                ),
                false => Span::styled(format!("{glyph:^width$}"), style),
            }
        };
        let squares = (0..m).rev().map(square);
        surface.line(
            [number(first, 3)]
                .into_iter()
                .chain(squares)
                .collect::<Line>(),
            grid,
            row,
        );
    }
    let ones = (0..m).filter(|position| is_set(*position)).count() as u64;
    for (row, line) in (0..).zip(key_lines(shot, ones, m)) {
        surface.line(line, key, row);
    }
}

fn key_lines(shot: &Shot, ones: u64, m: u64) -> Vec<Line<'static>> {
    let lit = || Span::styled("■ ", theme::ACCENT);
    let count = format!("  {ones} × {ones} = {} of {}", ones * ones, m * m);
    let mut lines = vec![
        Line::styled("← column: MD5", theme::QUIET),
        Line::styled("↓ row: SHA-256", theme::QUIET),
        Line::default(),
        Line::from(vec![lit(), Span::raw("both bits are 1")]),
        Line::styled(
            if shot.is_asking { String::new() } else { count },
            theme::STRONG,
        ),
        Line::default(),
    ];
    match (shot.outcome().map(|outcome| &outcome.event), shot.probe()) {
        (
            Some(Event::Measure {
                queries,
                false_positives,
                rate,
                ..
            }),
            _,
        ) => lines.extend([
            Line::styled(
                format!("measured {}", human::decimal(*rate)),
                theme::PROBE.bold(),
            ),
            Line::from(format!(
                "{} of {}",
                human::commas(*false_positives),
                human::compact(*queries as f64)
            )),
        ]),
        (_, Some(probe)) => lines.push(Line::styled(
            format!("[ ] {}", human::shortened(&probe.item)),
            theme::PROBE.bold(),
        )),
        _ => {}
    }
    lines
}
