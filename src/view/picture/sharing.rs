//! Each item on a row of its own, wired down to the cells that it relies on.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::filter::CellType;
use crate::session::{Event, RowState, Stage};
use crate::text::human;
use crate::view::board::{BoardFrame, digits};
use crate::view::{Surface, Target, theme};

const NOTE_WIDTH: u16 = 12;
const MAX_LABEL_WIDTH: u16 = 18;
const MAX_PITCH: u16 = 20;

/// An item that was added, or the current one.
struct WiredItem<'a> {
    label: String,
    positions: &'a [u64],
    /// `None` for an item that was never added.
    state: Option<RowState>,
    is_current: bool,
}

impl WiredItem<'_> {
    /// Its dot, a word on its state, and its style.
    fn appearance(&self) -> (&'static str, &'static str, Style) {
        let (glyph, note, style) = match self.state {
            Some(RowState::Present) if self.is_current => ("●", "", theme::PROBE.bold()),
            Some(RowState::Present) => ("●", "", theme::ACCENT),
            Some(RowState::Lost) => ("●", "lost", theme::BAD.bold()),
            Some(RowState::Removed) => ("○", "removed", theme::QUIET),
            None => ("◇", "not added", theme::PROBE.bold()),
        };
        (glyph, note, Style::reset().patch(style))
    }
}

/// Where each cell's column is.
struct Columns {
    left: u16,
    pitch: u16,
    /// The cells' positions, from the left.
    order: Vec<u64>,
}

impl Columns {
    fn middle(&self, position: u64, y: u16) -> Rect {
        Rect::new(self.at(position, y).x + self.pitch / 2, y, 1, 1)
    }

    fn at(&self, position: u64, y: u16) -> Rect {
        let index = self.order.iter().position(|at| *at == position);
        Rect::new(
            self.left + index.unwrap_or(0) as u16 * self.pitch,
            y,
            self.pitch,
            1,
        )
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let filter = &frame.scene.filter;
    let noun = filter.cell_noun().to_lowercase();
    let panel = theme::panel(format!("Who relies on each {noun}"))
        .title_bottom(frame.legend().right_aligned());
    let inner = surface.block(panel, area);
    let cells = filter.m as u16;
    let label_width = MAX_LABEL_WIDTH.min(inner.width / 4);
    let pitch = (inner.width.saturating_sub(label_width + NOTE_WIDTH) / cells).clamp(2, MAX_PITCH);
    // An odd pitch gives each column a middle.
    let pitch = (pitch - 1) | 1;
    let has_binary = filter.kind.cell_type() == CellType::Counter && pitch > 4;
    // Around the cells go a row of marks, a row of positions, and a counter's own bits.
    let fixed = 2 + u16::from(has_binary);
    let mut items = items(frame);
    let fits = |zoom: &u16| {
        7 * zoom < pitch
            && digits::height(*zoom) + fixed + 2 * items.len().max(3) as u16 <= inner.height
    };
    let zoom = (1..=2).rev().find(fits).unwrap_or(0);
    let foot = digits::height(zoom) + fixed;
    let room = inner.height.saturating_sub(foot);
    items.drain(..items.len().saturating_sub(room.into()));
    let spacing = (room / items.len().max(4) as u16).clamp(1, 4);
    let inner = inner.centered(
        Constraint::Length(label_width + pitch * cells + NOTE_WIDTH),
        Constraint::Length(foot + room.min(spacing * items.len().max(4) as u16)),
    );
    let columns = Columns {
        left: inner.x + label_width,
        pitch,
        order: Vec::from_iter(filter.bit0.left_to_right(0..filter.m)),
    };
    let floor = inner.bottom().saturating_sub(foot);
    let rows = || (inner.y..).step_by(spacing.into()).zip(&items);
    for (y, item) in rows() {
        draw_name(
            surface,
            Rect {
                y,
                height: 1,
                ..inner
            },
            &columns,
            frame,
            item,
        );
    }
    // From the top down, so that each item's dots lie over the wires that come from above.
    for (y, item) in rows() {
        for &position in item.positions {
            if item.state != Some(RowState::Removed) {
                for below in y..floor {
                    let wire = Span::styled("│", Style::reset().patch(theme::QUIET));
                    surface.draw(wire, columns.middle(position, below));
                }
            }
            let (glyph, _, style) = item.appearance();
            let is_cut = item.state == Some(RowState::Lost) && frame.cell(position) == 0;
            let dot = Span::styled(if is_cut { "✗" } else { glyph }, style);
            surface.draw(dot, columns.middle(position, y));
        }
    }
    let labels = Rect {
        y: floor,
        height: foot,
        width: label_width,
        ..inner
    };
    surface.line(
        Span::styled("The filter", theme::STRONG),
        labels,
        1 + digits::height(zoom) / 2,
    );
    if has_binary {
        surface.line(Span::styled("in binary", theme::QUIET), labels, foot - 2);
    }
    surface.line(Span::styled(noun, theme::QUIET), labels, foot - 1);
    for &position in &columns.order {
        let value = frame.cell(position);
        let mark = frame
            .mark(position)
            .map_or_else(Span::default, |mark| mark.span());
        let mut lines = vec![mark];
        lines.extend(numeral(value, zoom, pitch));
        lines.extend(has_binary.then(|| Span::styled(format!("{value:04b}"), theme::QUIET)));
        lines.push(Span::styled(position.to_string(), theme::QUIET));
        let cell = Rect {
            height: foot,
            ..columns.at(position, floor)
        };
        for (row, span) in (0..).zip(lines) {
            surface.line(Line::from(span).centered(), cell, row);
        }
        surface.clickable(cell, Target::Cell(position));
    }
}

fn numeral(value: u64, zoom: u16, pitch: u16) -> Vec<Span<'static>> {
    let (style, width) = match (value, zoom) {
        (0, _) => (theme::QUIET, 0),
        (_, 0) => (
            theme::ACCENT.bold().reversed(),
            usize::from(pitch).min(if value < 10 { 3 } else { 4 }),
        ),
        _ => (theme::ACCENT, 0),
    };
    let rows = digits::rows(value, zoom).into_iter();
    rows.map(|row| Span::styled(format!("{row:^width$}"), style))
        .collect()
}

fn items<'a>(frame: &BoardFrame<'a>) -> Vec<WiredItem<'a>> {
    let current = frame.probe().map(|probe| human::shortened(&probe.item));
    let mut items: Vec<_> = (frame.totals.ledger.iter())
        .map(|row| WiredItem {
            label: match row.count {
                0 | 1 => row.label.clone(),
                count => format!("{} ×{count}", row.label),
            },
            positions: &row.positions,
            state: Some(if frame.is_asking {
                row.state.without_answer()
            } else {
                row.state
            }),
            is_current: current.as_ref() == Some(&row.label),
        })
        .collect();
    if let Some(label) = current.filter(|_| items.iter().all(|item| !item.is_current)) {
        items.push(WiredItem {
            label,
            positions: frame.positions(),
            state: None,
            is_current: true,
        });
    }
    items
}

/// What a query said of its item. A lost or removed item keeps the word for that.
fn answer(frame: &BoardFrame, item: &WiredItem) -> Option<&'static str> {
    let Event::Query(answer) = &frame.outcome()?.event else {
        return None;
    };
    match (item.state, answer.maybe) {
        _ if !item.is_current || frame.is_asking => None,
        (None | Some(RowState::Present), true) => Some("gets maybe"),
        (None, false) => Some("gets no"),
        _ => None,
    }
}

/// Draws an item's name, its wire across to its last cell, and what has become of it.
fn draw_name(
    surface: &mut Surface,
    row: Rect,
    columns: &Columns,
    frame: &BoardFrame,
    item: &WiredItem,
) {
    let (_, note, style) = item.appearance();
    let note = answer(frame, item).unwrap_or(note);
    let name = Span::styled(item.label.as_str(), style);
    let width = (name.width() as u16).min(columns.left - row.x - 1);
    surface.draw(name, Rect { width, ..row });
    let ends = item.positions.iter().map(|at| columns.middle(*at, row.y).x);
    let start = row.x + width + 1;
    let length = ends.max().unwrap_or(0).saturating_sub(start);
    let is_marked = item.is_current || item.state == Some(RowState::Lost);
    let wire = Span::styled(
        "─".repeat(length.into()),
        if is_marked { style } else { theme::QUIET },
    );
    surface.draw(
        wire,
        Rect {
            x: start,
            width: length,
            ..row
        },
    );
    // While an item is on its way in, it is not yet in the list.
    if frame.stage == Stage::Done {
        let x = columns.left + columns.pitch * columns.order.len() as u16 + 1;
        surface.draw(
            Span::styled(note, style),
            Rect {
                x,
                width: NOTE_WIDTH - 1,
                ..row
            },
        );
    }
}
