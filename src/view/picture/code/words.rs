//! An array of 64-bit words, one to a row, with bit 0 on the right.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;

use super::mark;
use crate::course::picture::Moment;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::Mark;
use crate::view::{Surface, theme};

/// The columns of `word 0  `.
const LABEL: u16 = 8;

/// The rows that it takes out of `area`: a ruler and the words, spaced out if there is room.
pub fn height(now: &Moment, area: Rect) -> u16 {
    let rows = 1 + now.bits.len().div_ceil(row_length(area)) as u16;
    if area.height >= 2 * rows + 14 {
        2 * rows
    } else {
        rows
    }
}

/// A narrow window has half a word to a row.
fn row_length(area: Rect) -> usize {
    if area.width >= LABEL + 64 { 64 } else { 32 }
}

pub fn draw(surface: &mut Surface, area: Rect, now: &Moment) {
    let length = row_length(area);
    let width = |grain: Grain| LABEL + length as u16 * grain.tile().0;
    let mut grains = [Grain::Brick, Grain::Spaced].into_iter();
    let grain = grains.find(|grain| width(*grain) <= area.width);
    let grain = grain.unwrap_or(Grain::Character);
    let area = area.centered_horizontally(Constraint::Length(width(grain)));
    let pitch = usize::from(grain.tile().0);
    let tick = |bit| format!("{bit:>0$}", 7 * pitch + 1) + &" ".repeat(pitch - 1);
    let ticks = String::from_iter((0..length).step_by(8).rev().map(tick));
    let ruler = format!("{:1$}{ticks}", "bit", LABEL.into());
    surface.line(Span::styled(ruler, theme::QUIET), area, 0);
    let rows = now.bits.chunks(length);
    let spacing = (area.height / (rows.len() as u16 + 1)).max(1);
    for (row, (start, bits)) in (1..area.height).zip((0..).step_by(length).zip(rows)) {
        let label = match start % 64 {
            0 => format!("word {}", start / 64),
            bit => format!("  + {bit}"),
        };
        surface.line(Span::raw(label), area, row * spacing);
        let width = area.width.saturating_sub(LABEL);
        let place = Rect::new(area.x + LABEL, area.y + row * spacing, width, 1);
        let bitmap = Bitmap::new(grain, bits.len() as u64, length as u64, place);
        bitmap.draw(surface, theme::ACCENT, |at| bits[at as usize]);
        for at in 0..bits.len() {
            // The item's own bits must stand out from the many that a bug can clear.
            let glyph = match mark(now, start + at) {
                None => continue,
                Some(Mark::Cleared) => Mark::Cleared.span(),
                Some(mark) => mark.span().style(mark.style().reversed()),
            };
            bitmap.label(surface, at as u64, glyph);
        }
    }
}
