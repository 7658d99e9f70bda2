//! (fill)² as a picture: every pair of positions an item could hash to, lit where both bits are 1.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::BoardFrame;
use crate::filter::Scheme;
use crate::session::Event;
use crate::text::human;
use crate::view::{Surface, theme};

/// The columns taken by the row numbers, and by the key with the gap before it.
const LABEL: u16 = 3;
const KEY: u16 = 22;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let panel = theme::panel("Every pair of positions");
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let m = frame.scene.filter.m as u16;
    let across = inner.width.saturating_sub(LABEL + KEY) / m;
    // A square is about twice as many columns as rows.
    let rows = (inner.height.saturating_sub(1) / m).min(across / 2).max(1);
    let columns = (2 * rows + 1).min(across.max(3));
    let size = (LABEL + m * columns, m * rows + 1);
    let inner = inner.centered(
        Constraint::Max(size.0 + KEY + 1),
        Constraint::Length(size.1),
    );
    let [grid, key] = Layout::horizontal([Constraint::Length(size.0), Constraint::Fill(1)])
        .spacing(2)
        .areas(inner);

    let positions = || (0..u64::from(m)).rev();
    let heading = positions().map(|second| number(frame, second, columns));
    surface.line(
        [Span::raw("   ")]
            .into_iter()
            .chain(heading)
            .collect::<Line>(),
        grid,
        0,
    );
    for (row, (first, part)) in
        (1..).zip(positions().flat_map(|first| (0..rows).map(move |part| (first, part))))
    {
        let label = if part == (rows - 1) / 2 {
            number(frame, first, LABEL)
        } else {
            Span::raw("   ")
        };
        let squares = positions().map(|second| square(frame, [first, second], columns, part, rows));
        surface.line(
            [label].into_iter().chain(squares).collect::<Line>(),
            grid,
            row,
        );
    }
    let ones = positions()
        .filter(|position| frame.cell(*position) > 0)
        .count() as u64;
    for (row, line) in (0..).zip(key_lines(frame, ones, m.into())) {
        surface.line(line, key, row);
    }
}

fn number(frame: &BoardFrame, position: u64, width: u16) -> Span<'static> {
    let style = if frame.cell(position) > 0 {
        theme::ACCENT.bold()
    } else {
        theme::QUIET
    };
    Span::styled(format!("{position:^width$}", width = width.into()), style)
}

/// Row `part` of a square that is `rows` tall.
fn square(frame: &BoardFrame, pair: [u64; 2], columns: u16, part: u16, rows: u16) -> Span<'static> {
    let is_lit = pair.iter().all(|position| frame.cell(*position) > 0);
    let is_middle = part == (rows - 1) / 2;
    let inside = usize::from(columns - 2);
    let fill = match is_lit {
        true if rows == 1 => "■".into(),
        // Half of the last row is left clear, to part the square from the one below.
        true => if part + 1 == rows { "▀" } else { "█" }.repeat(inside),
        false => format!("{:^inside$}", if is_middle { "·" } else { "" }),
    };
    match frame.positions() == pair {
        true if is_middle => Span::styled(format!("[{fill}]"), theme::PROBE.bold()),
        true => Span::styled(format!(" {fill} "), theme::PROBE.bold()),
        false => Span::styled(
            format!(" {fill} "),
            if is_lit { theme::ACCENT } else { theme::QUIET },
        ),
    }
}

fn key_lines(frame: &BoardFrame, ones: u64, m: u64) -> Vec<Line<'static>> {
    let count = (!frame.is_asking).then(|| format!("{ones}×{ones} = {} of {}", ones * ones, m * m));
    let [first, second] = match frame.scene.filter.hash {
        Scheme::Digests => ["SHA-256", "MD5"],
        _ => ["probe 0", "probe 1"],
    };
    let mut lines = vec![
        Line::styled(format!("← column: {second}"), theme::QUIET),
        Line::styled(format!("↓ row: {first}"), theme::QUIET),
        Line::default(),
        Line::from(vec![
            Span::styled("■ ", theme::ACCENT),
            Span::raw("both bits are 1"),
        ]),
        Line::styled(count.unwrap_or_default(), theme::STRONG),
        Line::default(),
    ];
    if let Some(Event::Measure(measurement)) = frame.outcome().map(|outcome| &outcome.event) {
        lines.push(Line::styled(
            format!("measured {}", human::percent(measurement.rate)),
            theme::PROBE.bold(),
        ));
    }
    let item = frame
        .probe()
        .map(|probe| format!("[ ] {}", human::shortened(&probe.item)));
    lines.extend(item.map(|item| Line::styled(item, theme::PROBE.bold())));
    lines
}
