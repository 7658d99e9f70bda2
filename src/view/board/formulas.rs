//! The top of the board when hashes are worked by hand: the item's working or, with no item in
//! hand, the formulas or the table themselves.

use ratatui::text::{Line, Span};

use super::{BoardFrame, Stage, cut};
use crate::filter::Assignment;
use crate::session::{Event, Probe, Summary};
use crate::text::human;
use crate::view::theme;

const GAP: &str = "    ";

/// At most `rows` lines of `width`.
pub fn lines(frame: &BoardFrame, width: u16, rows: u16) -> Vec<Line<'static>> {
    let filter = &frame.scene.filter;
    let current = frame
        .outcome()
        .filter(|it| !matches!(it.event, Event::Assign(_)));
    let Some((outcome, probe)) = current.zip(frame.probe()) else {
        return definitions(filter, width, rows, 1);
    };
    let item = match filter.item.is_integer() {
        true => probe.item.clone(),
        false => cut(&human::quoted(&probe.item), width * 2 / 5),
    };
    let name = Line::from(vec![
        Span::styled(format!("{} ", outcome.command), theme::QUIET),
        Span::styled(item, theme::PROBE.bold()),
    ]);
    let mut lines = match frame.stage {
        Stage::Bytes => vec![name],
        _ => working(name, probe, width, rows),
    };
    // The definitions stay in view where there is room, since a question may be about another item.
    let spare = rows.saturating_sub(lines.len() as u16);
    let fewest = filter.formulas.len().max(1);
    let quiet = definitions(filter, width, spare, fewest).into_iter();
    lines.extend(quiet.map(|line| line.style(theme::QUIET)));
    lines
}

/// The item and each formula worked out or, failing room for that, only its positions.
fn working(name: Line<'static>, probe: &Probe, width: u16, rows: u16) -> Vec<Line<'static>> {
    let worked = probe.formulas.iter().map(|text| {
        let (sum, result) = text.split_at(text.rfind(' ').unwrap_or(0));
        Line::from(vec![
            Span::raw(sum.to_owned()),
            Span::styled(result.to_owned(), theme::PROBE.bold()),
        ])
    });
    let lines = flow([name.clone()].into_iter().chain(worked), width);
    if !probe.formulas.is_empty() && fit(&lines, width, rows) {
        return lines;
    }
    let room = width.saturating_sub(name.width() as u16);
    let mut line = name;
    line.push_span(cut(&format!("  → {}", spaced(&probe.positions)), room));
    vec![line]
}

/// As many of the last formulas or rows of the table as fit, if that is at least `fewest`.
fn definitions(filter: &Summary, width: u16, rows: u16, fewest: usize) -> Vec<Line<'static>> {
    let row = |Assignment { item, hashes }: &Assignment| {
        format!("{} → {}", human::shortened(item), spaced(hashes))
    };
    let most = usize::from(width * rows) / GAP.len();
    let table = filter.table[filter.table.len().saturating_sub(most)..]
        .iter()
        .map(row);
    let all: Vec<_> = filter.named_formulas().chain(table).collect();
    let total = filter.formulas.len() + filter.table.len();
    let last = |count: usize| {
        let hidden = (count < total)
            .then(|| Line::styled(format!("{} earlier", total - count), theme::QUIET));
        let shown = all[all.len() - count..]
            .iter()
            .map(|text| Line::from(cut(text, width)));
        flow(hidden.into_iter().chain(shown), width)
    };
    let mut longest_first = (fewest..=all.len()).rev().map(last);
    longest_first
        .find(|lines| fit(lines, width, rows))
        .unwrap_or_default()
}

/// Sets the entries side by side, and starts a new line where one would pass `width`.
fn flow(entries: impl Iterator<Item = Line<'static>>, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        let style = entry.style;
        let needed = GAP.len() + entry.width();
        let spans = entry.into_iter().map(|span| span.patch_style(style));
        match lines.last_mut() {
            Some(line) if line.width() + needed <= width.into() => {
                line.extend([Span::raw(GAP)].into_iter().chain(spans));
            }
            _ => lines.push(spans.collect()),
        }
    }
    lines
}

fn fit(lines: &[Line], width: u16, rows: u16) -> bool {
    lines.len() <= rows.into() && lines.iter().all(|line| line.width() <= width.into())
}

fn spaced(numbers: &[u64]) -> String {
    Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ")
}
