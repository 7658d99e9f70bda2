//! The filter as a line of memory, and under it each cache line as it is fetched.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::course::picture::{CacheLine, CacheLines};
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::{BoardFrame, Mark};
use crate::view::{Surface, theme};

/// Several lines side by side are narrow, so they need more rows.
pub fn least_height(picture: &CacheLines) -> u16 {
    if picture.touched.len() > 2 { 13 } else { 9 }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &CacheLines) {
    let count = picture.touched.len();
    let fetched = &picture.touched[..(frame.progress * count as f64) as usize];
    let title = format!("A filter of {}", human::plural(picture.total, "cache line"));
    let inner = surface.block(theme::panel(title), area);
    let rows = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [memory, cards, tally] = Layout::vertical(rows)
        .spacing(u16::from(inner.height >= 16))
        .areas(inner);
    surface.line(
        Span::styled("░".repeat(memory.width.into()), theme::QUIET),
        memory,
        0,
    );
    let width = cards.width / count.max(1) as u16;
    let left = cards.x + (cards.width - width * count as u16) / 2;
    let mut is_whole = true;
    for (index, line) in (0..).zip(fetched) {
        let from_left = (picture.total - 1 - line.number) * u64::from(memory.width) / picture.total;
        let tick = Span::styled("▼", theme::PROBE.bold().not_dim());
        surface.text(tick, memory, from_left as u16, 0);
        let card = Rect::new(
            left + index * width,
            cards.y,
            width.saturating_sub(1),
            cards.height,
        );
        is_whole &= draw_line(surface, card, line);
    }
    let trips = human::plural(fetched.len() as u64, "trip");
    let note = if is_whole {
        ""
    } else {
        "  (each shown in part)"
    };
    let line = Line::from(vec![
        Span::styled(human::shortened(&picture.item), theme::PROBE.bold()),
        Span::styled(format!(" takes {trips} to memory"), theme::STRONG),
        Span::styled(note, theme::QUIET),
    ]);
    surface.line(line.centered(), tally, 0);
}

/// Draws one cache line under its number, and says whether all its bits fitted.
fn draw_line(surface: &mut Surface, area: Rect, line: &CacheLine) -> bool {
    let [_, place] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let len = line.bits.len() as u64;
    // A word to a row is best, as that is how a blocked filter spreads an item's bits.
    let has_room = |grain: &Grain| matches!(grain.room(place), (64.., 8..));
    let bitmap = match Grain::all().find(has_room) {
        Some(grain) => Bitmap::new(grain, len, 64, place),
        None => Bitmap::fit(len, place),
    };
    bitmap.draw(surface, theme::ACCENT, |at| line.bits[at as usize]);
    for at in &line.probes {
        let mark = if line.bits[*at as usize] {
            Mark::Hit
        } else {
            Mark::Miss
        };
        bitmap.highlight(surface, *at, mark.span());
    }
    let number = format!("#{}", human::commas(line.number));
    let row = bitmap.area.y.saturating_sub(area.y + 1);
    surface.line(Line::from(number).centered(), area, row);
    bitmap.shown == len
}
