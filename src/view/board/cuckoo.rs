//! A cuckoo filter as buckets of fingerprints: all of a small table, or an item's two of a large one.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::BorderType;

use super::frame::Mark;
use super::{BoardFrame, Stage, cut, digits, map};
use crate::filter::{CuckooFilter, Eviction, Trace};
use crate::session::Event;
use crate::text::human;
use crate::view::{Surface, theme};

const SLOTS: u64 = CuckooFilter::BUCKET_SLOTS;
const LABEL: usize = 7;
/// The columns of a box whose title is `bucket 0`, and the most that one takes.
const MIN_BOX: u64 = 12;
const MAX_BOX: u16 = 24;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let [table, note] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let width = frame
        .scene
        .cells
        .iter()
        .flatten()
        .map(|value| value.to_string().len())
        .max()
        .unwrap_or(0)
        .max(2)
        + 2;
    let buckets = frame.scene.filter.m / SLOTS;
    if frame.scene.cells.is_some() && LABEL as u64 + buckets * width as u64 <= u64::from(area.width)
    {
        let roomier = (usize::from(area.width) - LABEL) / buckets as usize;
        let is_boxed =
            table.height >= 6 && u64::from(area.width) >= buckets * MIN_BOX.max(width as u64 + 2);
        if is_boxed {
            draw_boxes(surface, table, frame, width - 2);
        } else {
            let table = table.centered_vertically(Constraint::Length(5));
            draw_table(surface, table, frame, roomier.min(width + 3));
        }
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

/// Each bucket as a box, with its fingerprints in big numerals if they fit.
fn draw_boxes(surface: &mut Surface, area: Rect, frame: &BoardFrame, digit_count: usize) {
    let (buckets, slots) = ((frame.scene.filter.m / SLOTS) as u16, SLOTS as u16);
    let width = (area.width / buckets).min(MAX_BOX);
    let pitch = ((area.height - 2) / slots).min(3);
    let zoom = u16::from(pitch == 3 && usize::from(width) >= 4 * digit_count + 6);
    let columns = if zoom == 0 {
        digit_count
    } else {
        4 * digit_count - 1
    };
    let height = digits::height(zoom) + pitch * (slots - 1) + 2;
    let area = area.centered(
        Constraint::Length(width * buckets),
        Constraint::Length(height),
    );
    for bucket in 0..buckets {
        let (x, first) = (area.x + bucket * width, u64::from(bucket) * SLOTS);
        let (name, panel) = (format!("bucket {bucket}"), Rect { x, width, ..area });
        let inner = panel.inner(Margin::new(1, 1));
        match frame.positions().contains(&first) {
            true => {
                let title = Span::styled(name, theme::PROBE);
                let own = theme::panel(title).border_type(BorderType::Thick);
                surface.draw(own.border_style(theme::PROBE), panel);
            }
            false => surface.draw(theme::panel(name), panel),
        }
        for (slot, position) in (0..slots).zip(first..) {
            let value = frame.cell(position);
            let [_, mark, text] = fingerprint(frame, position, value, 0);
            let rows = match value {
                0 => vec![text.content.to_string()],
                _ => digits::rows(value, zoom),
            };
            let top = slot * pitch + u16::from(value == 0) * zoom;
            for (index, row) in (0..).zip(&rows) {
                let is_middle = usize::from(index) == rows.len() / 2;
                let mark = if is_middle {
                    mark.clone()
                } else {
                    Span::raw(" ")
                };
                let line = vec![
                    mark,
                    Span::styled(format!(" {row:>columns$}  "), text.style),
                ];
                surface.line(Line::from(line).centered(), inner, top + index);
            }
        }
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
