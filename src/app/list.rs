//! Menus: rows of which one is selected, by key or by click.

use std::borrow::Cow;

use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{HighlightSpacing, StatefulWidget, Table, TableState};

use super::{Key, Message};
use crate::view::{Surface, Target, Viewport, theme};

/// Whether `c` moves the selection, as in Vim.
pub fn accepts(c: char) -> bool {
    matches!(c, 'j' | 'J' | 'k' | 'K')
}

/// Where a key or a click takes the selection among `count` rows.
pub fn moved(message: &Message, selected: usize, count: usize) -> Option<usize> {
    Some(match *message {
        Message::Key(Key::Up | Key::Char('k' | 'K')) => (selected + count - 1) % count,
        Message::Key(Key::Down | Key::Char('j' | 'J')) => (selected + 1) % count,
        Message::Key(Key::Home) => 0,
        Message::Key(Key::End) => count - 1,
        Message::Click(Target::Item(index)) if index < count => index,
        _ => return None,
    })
}

/// A row's name, picked out if the row is selected.
pub fn name<'a>(text: impl Into<Cow<'a, str>>, is_selected: bool) -> Span<'a> {
    Span::styled(
        text,
        if is_selected {
            theme::PROBE.bold()
        } else {
            theme::PLAIN
        },
    )
}

/// Draws a table with a pointer at its `selected` row. A click on a row is a click on its target.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    table: Table,
    selected: Option<usize>,
    targets: impl ExactSizeIterator<Item = Target>,
) {
    let mut state = TableState::new().with_selected(selected);
    table
        .highlight_symbol(Span::styled("▸ ", theme::PROBE.bold()))
        .highlight_spacing(HighlightSpacing::Always)
        .render(area, surface.buffer, &mut state);
    let (offset, height) = (state.offset(), area.height.into());
    let limit = targets.len().saturating_sub(height);
    surface.scroll_bar(
        area,
        Viewport {
            offset,
            limit,
            height,
        },
    );
    for (row, target) in area.rows().zip(targets.skip(offset)) {
        surface.clickable(row, target);
    }
}
