//! A cuckoo filter as buckets of fingerprints: all of a small table, or an item's two of a large one.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::frame::Mark;
use super::{BoardFrame, Stage, cut, map};
use crate::filter::{CuckooFilter, Eviction, Trace};
use crate::session::Event;
use crate::text::human;
use crate::view::{Surface, theme};

const SLOTS: u64 = CuckooFilter::BUCKET_SLOTS;
const LABEL: usize = 7;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let [table, note] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let digits = |value: &u64| value.to_string().len();
    let width = frame
        .scene
        .cells
        .iter()
        .flatten()
        .map(digits)
        .max()
        .unwrap_or(0)
        .max(2)
        + 2;
    let buckets = frame.scene.filter.m / SLOTS;
    if frame.scene.cells.is_some() && LABEL as u64 + buckets * width as u64 <= u64::from(area.width)
    {
        let roomier = (usize::from(area.width) - LABEL) / buckets as usize;
        draw_table(
            surface,
            table.centered_vertically(Constraint::Length(5)),
            frame,
            roomier.min(width + 3),
        );
    } else {
        let rows = if frame.probe().is_some() { 2 } else { 0 };
        let [strip, homes] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(table);
        map::draw(surface, strip, frame);
        draw_homes(surface, homes, frame);
    }
    surface.line(
        Line::styled(cut(&moves(frame), note.width), theme::CAUTION),
        note,
        0,
    );
}

fn draw_table(surface: &mut Surface, area: Rect, frame: &BoardFrame, width: usize) {
    let buckets = 0..frame.scene.filter.m / SLOTS;
    let number = |bucket: u64| match frame.positions().contains(&(bucket * SLOTS)) {
        true => Span::styled(
            format!("{:>width$}", format!("▼{bucket}")),
            theme::PROBE.bold(),
        ),
        false => Span::styled(format!("{bucket:>width$}"), theme::QUIET),
    };
    let label = |text: &str| [Span::styled(format!("{text:LABEL$}"), theme::QUIET)].into_iter();
    surface.line(
        label("bucket")
            .chain(buckets.clone().map(number))
            .collect::<Line>(),
        area,
        0,
    );
    for slot in 0..SLOTS {
        let cells = buckets.clone().flat_map(|bucket| {
            let position = bucket * SLOTS + slot;
            fingerprint(frame, position, frame.cell(position), width)
        });
        surface.line(
            label(&format!("slot {slot}"))
                .chain(cells)
                .collect::<Line>(),
            area,
            slot as u16 + 1,
        );
    }
}

fn draw_homes(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let windows = frame
        .outcome()
        .filter(|_| frame.stage >= Stage::Positions)
        .map_or(&[][..], |outcome| &outcome.windows);
    let label = human::commas(frame.scene.filter.m / SLOTS).len();
    let width = (usize::from(area.width).saturating_sub(label + LABEL) / SLOTS as usize).min(12);
    for (row, window) in (0..).zip(windows) {
        let name = Span::styled(
            format!("bucket {:>label$}", human::commas(window.start / SLOTS)),
            theme::QUIET,
        );
        let cells = (window.start..)
            .zip(&window.cells)
            .flat_map(|(at, value)| fingerprint(frame, at, frame.value(at, *value), width));
        surface.line([name].into_iter().chain(cells).collect::<Line>(), area, row);
    }
}

/// A slot in `width` columns, with a mark if the command put, found, moved or removed its content.
fn fingerprint(frame: &BoardFrame, position: u64, value: u64, width: usize) -> [Span<'static>; 3] {
    let own = match frame.probe().map(|probe| probe.trace) {
        Some(Trace::Cuckoo { fingerprint, .. }) if frame.stage == Stage::Done => fingerprint,
        _ => 0,
    };
    let has_changed = frame.before(position, value) != value;
    let mark = match () {
        () if evictions(frame).iter().any(|moved| moved.to == position) => {
            Some(Span::styled("→", theme::CAUTION.bold()))
        }
        () if has_changed => Some(if value == 0 { Mark::Cleared } else { Mark::New }.span()),
        () if value > 0 && value == own && frame.positions().contains(&position) => {
            Some(Mark::Hit.span())
        }
        () => None,
    };
    let (text, style) = if value == 0 {
        ("·".into(), theme::QUIET)
    } else {
        (value.to_string(), theme::ACCENT)
    };
    let padding = Span::raw(" ".repeat(width.saturating_sub(text.chars().count() + 1)));
    let text = Span::styled(text, mark.as_ref().map_or(style, |mark| mark.style));
    [padding, mark.unwrap_or(Span::raw(" ")), text]
}

fn evictions<'a>(frame: &BoardFrame<'a>) -> &'a [Eviction] {
    match frame.outcome().map(|outcome| &outcome.event) {
        Some(Event::Add(addition)) if frame.stage == Stage::Done => &addition.evictions,
        _ => &[],
    }
}

fn moves(frame: &BoardFrame) -> String {
    let describe = |moved: &Eviction| {
        format!(
            "{} moved from bucket {} to {}",
            moved.fingerprint,
            moved.from / SLOTS,
            moved.to / SLOTS
        )
    };
    evictions(frame)
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join("; ")
}
