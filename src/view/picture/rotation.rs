//! A time line with a bar for as long as each item is remembered, over the two filters.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use crate::course::picture::{Rotation, RotationMoment};
use crate::view::bitmap::Bitmap;
use crate::view::board::BoardFrame;
use crate::view::{Surface, Target, theme};

/// The columns for the names on the left.
const LABEL: u16 = 11;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, rotation: &Rotation) {
    let moments = rotation.so_far(frame.is_asking, frame.progress);
    let now = &moments[moments.len() - 1];
    let panel = theme::panel(format!("Two filters at {}", Rotation::clock(now.minute)));
    let inner = surface.block(panel, area);
    let pitch = (inner.height.saturating_sub(6) / 6).clamp(1, 3);
    let rows = [Constraint::Length(1 + 4 * pitch), Constraint::Fill(1)];
    let [time, filters] = Layout::vertical(rows)
        .spacing(u16::from(inner.height > 7))
        .areas(inner);
    draw_time(surface, time, moments, rotation.moments.len() as u16, pitch);
    let halves: [Rect; 2] =
        Layout::vertical([Constraint::Length(filters.height / 2); 2]).areas(filters);
    for (index, (half, bits)) in halves.into_iter().zip(&now.bits).enumerate() {
        let (role, style) = match index == now.current {
            true => ("▸ current", theme::ACCENT),
            false => ("  older", theme::PLAIN),
        };
        let [_, mut place] =
            Layout::horizontal([Constraint::Length(LABEL), Constraint::Fill(1)]).areas(half);
        place.height -= u16::from(place.height > 2);
        let bitmap = Bitmap::fit(bits.len() as u64, place);
        bitmap.draw(surface, style, |position| bits[position as usize]);
        surface.line(
            Span::styled(role, style.bold()),
            half,
            bitmap.area.y - half.y,
        );
    }
}

fn draw_time(
    surface: &mut Surface,
    area: Rect,
    moments: &[RotationMoment],
    ticks: u16,
    pitch: u16,
) {
    let width = (area.width.saturating_sub(LABEL) / ticks).max(1);
    for tick in 0..ticks {
        let column = Rect::new(area.x + LABEL + tick * width, area.y, width, area.height);
        surface.clickable(column, Target::notch(0, tick.into()));
    }
    for hour in 0..ticks.div_ceil(6) {
        let column = LABEL + 6 * hour * width;
        let time = Rotation::clock(60 * usize::from(hour));
        surface.text(Span::styled(time, theme::QUIET), area, column, 0);
        for row in 1..area.height {
            surface.text(Span::styled("┊", theme::QUIET), area, column, row);
        }
    }
    for (item, (name, added)) in Rotation::ARRIVALS.into_iter().enumerate() {
        let row = 1 + item as u16 * pitch + pitch / 2;
        if moments.iter().all(|moment| moment.minute < added) {
            continue;
        }
        surface.line(Span::styled(name, theme::STRONG), area, row);
        let mut end = LABEL;
        for (tick, _) in (0..).zip(moments).filter(|(_, at)| at.remembered[item]) {
            let bar = Span::styled("▆".repeat(width.into()), theme::GOOD.not_dim());
            surface.text(bar, area, LABEL + tick * width, row);
            end = LABEL + (tick + 1) * width;
        }
        if let Some(minutes) = Rotation::lifetime(moments, item) {
            let gone = Span::styled(format!("✗ {minutes} min"), theme::CAUTION.not_dim());
            surface.text(gone, area, end, row);
        }
    }
}
