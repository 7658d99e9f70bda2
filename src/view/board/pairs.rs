//! (fill)² as a picture: every pair of positions an item could hash to, lit where both bits are 1.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::BoardFrame;
use crate::filter::{BitOrder, Scheme};
use crate::session::Event;
use crate::text::human;
use crate::view::{Surface, theme};

/// The columns taken by the row numbers, and by the key with the gap before it.
const LABEL: u16 = 3;
const KEY: u16 = 22;

/// The squares, at the largest size that fits.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    m: u16,
    /// The columns and rows of one square.
    columns: u16,
    rows: u16,
    bit0: BitOrder,
}

impl Grid {
    pub fn fitting(frame: &BoardFrame, width: u16, height: u16) -> Self {
        let m = frame.scene.filter.m as u16;
        let across = width.saturating_sub(LABEL) / m;
        // A square is about twice as many columns as rows.
        let rows = (height.saturating_sub(1) / m).min(across / 2).max(1);
        let columns = (2 * rows + 1).min(across.max(3));
        let bit0 = frame.scene.filter.bit0;
        Self {
            m,
            columns,
            rows,
            bit0,
        }
    }

    pub fn width(self) -> u16 {
        LABEL + self.m * self.columns
    }

    fn height(self) -> u16 {
        self.m * self.rows + 1
    }

    fn positions(self) -> impl Iterator<Item = u64> {
        self.bit0.left_to_right(0..self.m.into())
    }

    /// Draws the headings, and each row of each square as `square` gives it.
    fn draw(
        self,
        surface: &mut Surface,
        area: Rect,
        frame: &BoardFrame,
        square: impl Fn([u64; 2], u16) -> Vec<Span<'static>>,
    ) {
        let area = area.centered_vertically(Constraint::Length(self.height()));
        let heading = self
            .positions()
            .map(|second| number(frame, second, self.columns));
        surface.text(Line::from_iter(heading), area, LABEL, 0);
        for (index, first) in (0..).zip(self.positions()) {
            let top = 1 + index * self.rows;
            surface.line(number(frame, first, LABEL), area, top + (self.rows - 1) / 2);
            for part in 0..self.rows {
                let squares = self
                    .positions()
                    .flat_map(|second| square([first, second], part));
                surface.text(Line::from_iter(squares), area, LABEL, top + part);
            }
        }
    }

    /// Draws how many of `pairs` lie on each square, and picks out the `latest`.
    pub fn draw_counts(
        self,
        surface: &mut Surface,
        area: Rect,
        frame: &BoardFrame,
        pairs: &[[u64; 2]],
        latest: Option<&[u64; 2]>,
    ) {
        let index = |[first, second]: [u64; 2]| (first * u64::from(self.m) + second) as usize;
        let mut counts = vec![0; usize::from(self.m * self.m)];
        pairs.iter().for_each(|pair| counts[index(*pair)] += 1);
        let width = usize::from(self.columns - 1);
        self.draw(surface, area, frame, |pair, part| {
            let is_solid = is_lit(frame, pair) || latest == Some(&pair);
            let style = match is_solid {
                _ if latest == Some(&pair) => theme::PROBE,
                true => theme::ACCENT,
                false => theme::QUIET,
            };
            let text = match counts[index(pair)] {
                _ if part != (self.rows - 1) / 2 => String::new(),
                0 => "·".into(),
                count => format!("{count:2}"),
            };
            let square = match is_solid {
                true if part > 0 && part + 1 == self.rows => Span::styled("▀".repeat(width), style),
                true => Span::styled(format!("{text:^width$}"), style.bold().reversed()),
                false => Span::styled(format!("{text:^width$}"), style),
            };
            vec![square, Span::raw(" ")]
        });
    }
}

fn is_lit(frame: &BoardFrame, pair: [u64; 2]) -> bool {
    pair.iter().all(|position| frame.cell(*position) > 0)
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let inner = surface.block(theme::panel("Every pair of positions"), area);
    let grid = Grid::fitting(frame, inner.width.saturating_sub(KEY), inner.height);
    let inner = inner.centered(
        Constraint::Max(grid.width() + KEY + 1),
        Constraint::Length(grid.height()),
    );
    let [squares, key] =
        Layout::horizontal([Constraint::Length(grid.width()), Constraint::Fill(1)])
            .spacing(2)
            .areas(inner);
    grid.draw(surface, squares, frame, |pair, part| {
        vec![square(frame, pair, grid.columns, part, grid.rows)]
    });
    let ones = grid
        .positions()
        .filter(|position| frame.cell(*position) > 0)
        .count() as u64;
    for (row, line) in (0..).zip(key_lines(frame, ones, grid.m.into())) {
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
    let is_lit = is_lit(frame, pair);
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
