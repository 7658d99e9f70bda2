//! The truth, which the filter itself does not know: what was really added.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{BoardFrame, cut};
use crate::session::{LedgerRow, RowState};
use crate::text::human;
use crate::view::{Surface, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let scene = frame.totals;
    let mut panel = theme::panel("Really added");
    let inner = panel.inner(area);
    let shown = &scene.ledger[scene.ledger.len().saturating_sub(usize::from(inner.height))..];
    let hidden = scene.ledger_rows - shown.len() as u64;
    if !scene.filter.truth_known {
        panel = panel.title_bottom(Line::from(" not all known ").right_aligned());
    } else if hidden > 0 {
        panel = panel.title_bottom(
            Line::from(format!(" and {} earlier ", human::commas(hidden))).right_aligned(),
        );
    }
    surface.draw(panel, area);
    if scene.ledger_rows == 0 && scene.filter.truth_known {
        surface.line(Line::styled("nothing yet", theme::QUIET), inner, 0);
    }
    for (index, row) in (0..).zip(shown) {
        let state = if frame.is_asking {
            row.state.without_answer()
        } else {
            row.state
        };
        let detail = detail(row, state, frame, inner.width / 2);
        let room = inner.width.saturating_sub(detail.width() as u16 + 1);
        let style = match state {
            RowState::Present => theme::PLAIN,
            RowState::Lost => theme::BAD.bold(),
            RowState::Removed => theme::QUIET.crossed_out(),
        };
        surface.line(Span::styled(label(row, room), style), inner, index);
        surface.line(detail.right_aligned(), inner, index);
    }
}

/// What keeps an item that ends in a digit from reading as one of its own positions.
pub fn arrow(row: &LedgerRow) -> &'static str {
    match row.label.ends_with(|c: char| c.is_ascii_digit()) && !row.positions.is_empty() {
        true => " →",
        false => "",
    }
}

/// A range of keys that is too wide keeps its first key whole.
fn label(row: &LedgerRow, room: u16) -> String {
    match row.label.split_once(" … ") {
        Some((first, _)) if row.positions.is_empty() && row.label.chars().count() > room.into() => {
            cut(&format!("{first} …"), room)
        }
        _ => cut(&row.label, room),
    }
}

/// What became of the item, how many there are, and its positions with those now probed picked out.
fn detail(row: &LedgerRow, state: RowState, frame: &BoardFrame, room: u16) -> Line<'static> {
    let mut line = match state {
        RowState::Removed => return Line::styled("removed", theme::QUIET),
        RowState::Lost => Line::from(Span::styled("lost", theme::BAD.bold())),
        RowState::Present if row.count > 1 => {
            Line::from(format!("×{}", human::compact(row.count as f64)))
        }
        RowState::Present => Line::default(),
    };
    let position = |at: &u64| {
        let style = if frame.positions().contains(at) {
            theme::PROBE.bold()
        } else {
            theme::QUIET
        };
        Span::styled(format!(" {at}"), style)
    };
    let start = Span::styled(arrow(row), theme::QUIET);
    let positions: Line = [start]
        .into_iter()
        .chain(row.positions.iter().map(position))
        .collect();
    let are_bits = frame.scene.filter.kind.has_fixed_positions();
    if are_bits && line.width() + positions.width() <= usize::from(room) {
        line.extend(positions);
    }
    line
}
