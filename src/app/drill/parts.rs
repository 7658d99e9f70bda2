//! What the drill screens share: their column, marks, strength bars and scrolling.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Span;

use crate::app::{Key, Message};
use crate::course::drill::{Entry, Strength};
use crate::course::progress::Recall;
use crate::view::Target;
use crate::view::{Viewport, theme};

/// The middle of `area`, at most `widest` cells, with room on the right for a scroll bar.
pub fn column(area: Rect, widest: u16) -> Rect {
    area.inner(Margin::new(2, 0))
        .centered_horizontally(Constraint::Max(widest))
}

/// The glyph for how a problem went.
pub fn mark(entry: &Entry) -> Span<'static> {
    match entry.recall {
        Some(Recall::Solid) => Span::styled("✓", theme::GOOD.bold()),
        Some(Recall::Shaky) => Span::styled("~", theme::CAUTION.bold()),
        Some(Recall::Missed) => Span::styled("✗", theme::BAD.bold()),
        None => Span::styled("·", theme::QUIET),
    }
}

/// The start of a row in a list.
pub fn pointer(is_selected: bool) -> Span<'static> {
    if is_selected {
        Span::styled("▸ ", theme::PROBE.bold())
    } else {
        Span::raw("  ")
    }
}

/// A bar of `width` cells, then eleven for the percentage and the share of the topic tried.
/// Its glyphs are small, because full blocks in a column of bars run together.
pub fn strength_bar(strength: &Strength, width: usize) -> [Span<'static>; 4] {
    let filled = (strength.level.unwrap_or(0.0) * width as f64).round() as usize;
    let level = match strength.level {
        Some(level) => Span::raw(format!(" {:>3.0}%", level * 100.0)),
        None => Span::styled("  new", theme::QUIET),
    };
    let tried = format!("{}/{}", strength.tried, strength.cards);
    [
        Span::styled("■".repeat(filled), theme::ACCENT),
        Span::styled("·".repeat(width.saturating_sub(filled)), theme::QUIET),
        level,
        Span::styled(format!("{tried:>6}"), theme::QUIET),
    ]
}

/// Where a page key or the wheel takes the text. The other keys are needed for answering.
pub fn scrolled(message: &Message, viewport: Viewport) -> Option<usize> {
    let scrolls = matches!(
        message,
        Message::Scroll(_) | Message::Key(Key::PageUp | Key::PageDown)
    );
    message
        .scrolled(viewport, viewport.offset)
        .filter(|_| scrolls)
}

/// Where a key or a click takes the selection in a list of `count` rows.
pub fn moved(message: &Message, selected: usize, count: usize) -> Option<usize> {
    Some(match *message {
        Message::Key(Key::Up | Key::Char('k')) => (selected + count - 1) % count,
        Message::Key(Key::Down | Key::Char('j')) => (selected + 1) % count,
        Message::Key(Key::Home) => 0,
        Message::Key(Key::End) => count - 1,
        Message::Click(Target::Item(index)) if index < count => index,
        _ => return None,
    })
}
