//! A large filter: how full each stretch of it is, and the probed words magnified.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{BoardFrame, cut};
use crate::filter;
use crate::session::Scene;
use crate::text::human;
use crate::view::{Surface, theme};

const WORD: u64 = 64;
const LEVELS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let probes = frame
        .probe()
        .map_or(0, |probe| probe.positions.len() as u16);
    let word_rows = probes.min(area.height.saturating_sub(2));
    let [strip, words] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(word_rows)]).areas(area);
    draw_density(surface, strip, frame);
    draw_words(surface, words, frame);
}

/// Bars as tall as each stretch is full, over an axis that shows where the probes fell.
pub fn draw_density(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let (m, columns) = (frame.scene.filter.m, usize::from(area.width));
    let rows = area.height.saturating_sub(1);
    let shares = shares(frame.totals, columns);
    for row in 0..rows {
        let below = f32::from(rows - 1 - row) * 8.0;
        let bar = |share: &f32| {
            // Anything at all shows as something.
            let eighths = (share * f32::from(rows) * 8.0)
                .round()
                .max(f32::from(*share > 0.0));
            match (eighths - below).clamp(0.0, 8.0) as usize {
                0 => Span::styled("·", theme::QUIET),
                level => Span::styled(LEVELS[level], theme::ACCENT),
            }
        };
        surface.line(shares.iter().rev().map(bar).collect::<Line>(), area, row);
    }
    let mut axis = vec![Span::styled("─", theme::QUIET); columns];
    for position in frame.positions() {
        let from_right = (u128::from(*position) * columns as u128 / u128::from(m)) as usize;
        if let Some(tick) = axis.iter_mut().nth_back(from_right) {
            *tick = Span::styled("▲", theme::PROBE.bold());
        }
    }
    surface.line(axis, area, rows);
    if frame.probe().is_none() {
        let noun = frame.scene.filter.cell_noun();
        let label = |text| Line::styled(text, theme::QUIET);

        let left = format!("{noun} {} ", human::commas(m - 1));
        let between = Rect {
            x: area.x + left.len() as u16,
            width: area.width.saturating_sub(left.len() as u16 + 6),
            ..area
        };
        surface.line(
            label(" height: share set ".into()).centered(),
            between,
            rows,
        );
        surface.line(label(left), area, rows);
        surface.line(label(format!(" {noun} 0")).right_aligned(), area, rows);
    }
}

/// The share of non-zero cells in each of `columns` stretches, from position 0.
fn shares(scene: &Scene, columns: usize) -> Vec<f32> {
    let samples = match &scene.cells {
        Some(cells) => cells.iter().map(|cell| f32::from(*cell > 0)).collect(),
        None => scene.density.clone(),
    };
    let mean = |column: usize| {
        let start = column * samples.len() / columns;
        let stretch = &samples[start..((column + 1) * samples.len() / columns).max(start + 1)];
        stretch.iter().sum::<f32>() / stretch.len() as f32
    };
    (0..columns).map(mean).collect()
}

/// As much of each probe's 64-bit word as there is room for, in up to two columns.
fn draw_words(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let positions = frame.positions();
    if area.is_empty() || positions.is_empty() {
        return;
    }
    let filter = &frame.scene.filter;
    let columns = (positions.len() as u16).div_ceil(area.height).min(2);
    let rows = (positions.len() as u16).div_ceil(columns).min(area.height);
    let width = area.width / columns;
    let digits = human::commas((filter.m - 1) / WORD).len();
    let place = |position: u64| {
        let (word, bit) = (human::commas(position / WORD), position % WORD);
        match filter.kind.layout() {
            _ if filter.kind.counts_copies() => human::commas(position),
            filter::Layout::Blocks => format!("word {} bit {bit:2}", position / WORD % 8),
            _ if columns == 1 => format!("word {word:>digits$} bit {bit:2}"),
            _ => format!("w {word:>digits$} b {bit:2}"),
        }
    };
    let label = place(filter.m - 1).len();
    let room = usize::from(width).saturating_sub(label + 1 + usize::from(columns - 1));
    let span = [WORD, 32, 16, 8]
        .into_iter()
        .find(|span| *span as usize <= room)
        .unwrap_or(4);
    let slots = usize::from(rows * columns);
    for (index, &position) in positions.iter().enumerate().take(slots) {
        let slot = Rect {
            x: area.x + index as u16 / rows * width,
            width,
            ..area
        };
        let window = (frame.outcome().into_iter())
            .flat_map(|outcome| &outcome.windows)
            .find(|window| window.start == position - position % WORD);
        let line = match window {
            _ if index + 1 == slots && positions.len() > slots => Line::styled(
                cut(&format!("and {} more", positions.len() - index), width),
                theme::QUIET,
            ),
            window => {
                let start = position - position % span;
                let cell = |at: u64| {
                    Some(frame.glyph(
                        at,
                        frame.value(at, *window?.cells.get((at % WORD) as usize)?),
                    ))
                };
                let label = Span::styled(format!("{:>label$} ", place(position)), theme::QUIET);
                [label]
                    .into_iter()
                    .chain((start..start + span).rev().filter_map(cell))
                    .collect()
            }
        };
        surface.line(line, slot, index as u16 % rows);
    }
}
