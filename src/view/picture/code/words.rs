//! An array of 64-bit words, one to a row, with bit 0 on the right.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::mark;
use crate::course::picture::Moment;
use crate::view::board::Mark;
use crate::view::{Surface, theme};

/// The columns of `word 0  `.
const LABEL: u16 = 8;

/// The rows that it takes out of `area`: a ruler and the words, and a gap if there is room.
pub fn height(now: &Moment, area: Rect) -> u16 {
    let rows = 1 + now.bits.len().div_ceil(64) as u16 * 64 / row_length(area) as u16;
    rows + u16::from(area.height >= 16)
}

/// A narrow window has half a word to a row.
fn row_length(area: Rect) -> usize {
    if area.width >= LABEL + 64 { 64 } else { 32 }
}

pub fn draw(surface: &mut Surface, area: Rect, now: &Moment) {
    let length = row_length(area);
    let pitch = (usize::from(area.width.saturating_sub(LABEL)) / length).clamp(1, 3);
    let area = area.centered_horizontally(Constraint::Length(LABEL + (length * pitch) as u16));
    let label = |text: String| Span::styled(format!("{text:0$}", LABEL.into()), theme::QUIET);
    let ticks = (0..length).step_by(8).rev();
    let ticks = ticks.map(|bit| format!("{bit:>0$}", 7 * pitch + 1) + &" ".repeat(pitch - 1));
    let ruler = Span::styled(String::from_iter(ticks), theme::QUIET);
    surface.line(Line::from_iter([label("bit".into()), ruler]), area, 0);
    for (row, start) in (1..).zip((0..now.bits.len()).step_by(length)) {
        let mut line = Line::from(label(match start % 64 {
            0 => format!("word {}", start / 64),
            bit => format!("  + {bit}"),
        }));
        for position in (start..start + length).rev() {
            let glyph = match (now.bits.get(position), mark(now, position)) {
                (None, _) => Span::raw(" "),
                (_, Some(Mark::Cleared)) => Mark::Cleared.span(),
                (_, Some(mark)) => mark.span().style(mark.style().reversed()),
                (Some(true), None) => Span::styled("■", theme::ACCENT),
                (Some(false), None) => Span::styled("·", theme::QUIET),
            };
            line.extend([glyph, Span::raw(" ".repeat(pitch - 1))]);
        }
        surface.line(line, area, row);
    }
}
