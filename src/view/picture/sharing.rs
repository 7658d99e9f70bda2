//! Each item on a row of its own, wired down to the cells that it relies on.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::filter::CellType;
use crate::session::{RowState, Stage};
use crate::text::human;
use crate::view::board::{BoardFrame, digits};
use crate::view::{Surface, Target, theme};

const NOTE_WIDTH: u16 = 12;
const MAX_LABEL_WIDTH: u16 = 18;
const MAX_PITCH: u16 = 20;

/// An item that was added, or the one in hand.
struct Strand<'a> {
    label: String,
    positions: &'a [u64],
    /// `None` for an item that was never added.
    state: Option<RowState>,
    is_in_hand: bool,
}

/// Where each cell's column is.
struct Columns {
    left: u16,
    pitch: u16,
    /// The cells' positions, from the left.
    order: Vec<u64>,
}

impl Columns {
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
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let cells = filter.m as u16;
    let label_width = MAX_LABEL_WIDTH.min(inner.width / 4);
    let pitch = (inner.width.saturating_sub(label_width + NOTE_WIDTH) / cells).clamp(2, MAX_PITCH);
    // An odd pitch gives each column a middle.
    let pitch = (pitch - 1) | 1;
    let has_binary = filter.kind.cell_type() == CellType::Counter && pitch > 4;
    // Around the cells go a row of marks, a row of positions, and a counter's own bits.
    let fixed = 2 + u16::from(has_binary);
    let mut strands = strands(frame);
    let fits = |zoom: &u16| {
        7 * zoom < pitch
            && digits::height(*zoom) + fixed + 2 * strands.len().max(3) as u16 <= inner.height
    };
    let zoom = (1..=2).rev().find(fits).unwrap_or(0);
    let foot = digits::height(zoom) + fixed;
    let room = inner.height.saturating_sub(foot);
    strands.drain(..strands.len().saturating_sub(room.into()));
    let spacing = (room / strands.len().max(4) as u16).clamp(1, 4);
    let inner = inner.centered(
        Constraint::Length(label_width + pitch * cells + NOTE_WIDTH),
        Constraint::Length(foot + room.min(spacing * strands.len().max(4) as u16)),
    );
    let columns = Columns {
        left: inner.x + label_width,
        pitch,
        order: Vec::from_iter(filter.bit0.left_to_right(0..filter.m)),
    };
    let floor = inner.bottom().saturating_sub(foot);
    let rows = || (inner.y..).step_by(spacing.into()).zip(&strands);
    for (y, strand) in rows().filter(|(_, strand)| strand.state != Some(RowState::Removed)) {
        for (position, y) in
            (strand.positions.iter()).flat_map(|at| (y..floor).map(move |y| (*at, y)))
        {
            surface.draw(
                Line::from(Span::styled("│", theme::QUIET)).centered(),
                columns.at(position, y),
            );
        }
    }
    for (y, strand) in rows() {
        draw_strand(
            surface,
            Rect {
                y,
                height: 1,
                ..inner
            },
            &columns,
            frame,
            strand,
        );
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
            usize::from(pitch - 1).min(5),
        ),
        _ => (theme::ACCENT, 0),
    };
    let rows = digits::rows(value, zoom).into_iter();
    rows.map(|row| Span::styled(format!("{row:^width$}"), style))
        .collect()
}

fn strands<'a>(frame: &BoardFrame<'a>) -> Vec<Strand<'a>> {
    let in_hand = frame.probe().map(|probe| human::shortened(&probe.item));
    let mut strands: Vec<_> = (frame.totals.ledger.iter())
        .map(|row| Strand {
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
            is_in_hand: in_hand.as_ref() == Some(&row.label),
        })
        .collect();
    if let Some(label) = in_hand.filter(|_| strands.iter().all(|strand| !strand.is_in_hand)) {
        strands.push(Strand {
            label,
            positions: frame.positions(),
            state: None,
            is_in_hand: true,
        });
    }
    strands
}

fn draw_strand(
    surface: &mut Surface,
    row: Rect,
    columns: &Columns,
    frame: &BoardFrame,
    strand: &Strand,
) {
    let (glyph, note, style) = match strand.state {
        Some(RowState::Present) if strand.is_in_hand => ("●", "", theme::PROBE.bold()),
        Some(RowState::Present) => ("●", "", theme::ACCENT),
        Some(RowState::Lost) => ("●", "lost", theme::BAD.bold()),
        Some(RowState::Removed) => ("○", "removed", theme::QUIET),
        None if frame.stage < Stage::Done => ("◇", "", theme::PROBE.bold()),
        None => ("◇", "not added", theme::PROBE.bold()),
    };
    let style: Style = theme::PLAIN.not_dim().patch(style);
    let label = Rect {
        width: columns.left - row.x - 1,
        ..row
    };
    surface.draw(Line::styled(strand.label.as_str(), style), label);
    let right = columns.left + columns.pitch * columns.order.len() as u16;
    surface.draw(
        Line::styled(format!(" {note}"), style),
        Rect {
            x: right,
            width: NOTE_WIDTH,
            ..row
        },
    );
    let middle = |position: u64| {
        let column = columns.at(position, row.y);
        column.x + (column.width - 1) / 2
    };
    let end = strand
        .positions
        .iter()
        .map(|at| middle(*at))
        .max()
        .unwrap_or(0);
    let start = row.x + 1 + (Line::raw(&strand.label).width() as u16).min(label.width);
    let wire = Rect {
        x: start,
        width: end.saturating_sub(start),
        ..row
    };
    let is_marked = strand.is_in_hand || strand.state == Some(RowState::Lost);
    let wire_style = if is_marked {
        style.not_bold()
    } else {
        theme::QUIET
    };
    surface.draw(
        Line::styled("─".repeat(wire.width.into()), wire_style),
        wire,
    );
    for &position in strand.positions {
        let is_cut = strand.state == Some(RowState::Lost) && frame.cell(position) == 0;
        let dot = Span::styled(if is_cut { "✗" } else { glyph }, style);
        surface.draw(
            dot,
            Rect {
                x: middle(position),
                width: 1,
                ..row
            },
        );
    }
}
