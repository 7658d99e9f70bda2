//! An item's whole way from text to positions, one row to a step.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{BoardFrame, Mark, cut, is_small};
use crate::filter::Trace;
use crate::session::{Probe, Stage};
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::{Surface, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, last: Stage) {
    let inner = surface.block(theme::panel("From item to positions"), area);
    let Some(probe) = frame.probe() else {
        return;
    };
    let mut rows = probe.working(&frame.scene.filter, Probe::SHORT_DIGEST);
    let label = rows.iter().map(|row| row.label.width()).max().unwrap_or(0) + 2;
    rows.retain(|row| row.stage <= last);
    // What the last row comes to is drawn under it, if there is room.
    let spare = inner.height.saturating_sub(rows.len() as u16 + 1);
    let height = Constraint::Length((spare * 2 / 3).max(spare.min(4)));
    let [above, below] = Layout::vertical([Constraint::Fill(1), height])
        .spacing(1)
        .areas(inner);
    let inner = match &probe.trace {
        _ if spare < 2 => inner,
        Trace::Digests { sha256, md5 } if last == Stage::Digest => {
            let indent = [Constraint::Length(label as u16), Constraint::Fill(1)];
            let [name, bits] = Layout::horizontal(indent).areas(below);
            if frame.stage >= Stage::Digest {
                surface.line(Span::styled("as bits", theme::QUIET), name, 0);
                draw_digests(surface, bits, [sha256, md5]);
            }
            above
        }
        _ if last >= Stage::Positions && is_small(&frame.scene.filter) => {
            draw_landing(surface, below, frame, frame.scene.filter.m);
            above
        }
        _ if last >= Stage::Positions && draw_marks(surface, below, frame) => above,
        _ => inner,
    };
    let pitch = if rows.len() * 2 <= usize::from(inner.height) {
        2
    } else {
        1
    };
    let inner = inner.centered_vertically(Constraint::Max(rows.len() as u16 * pitch + 1 - pitch));
    let shown = rows.iter().filter(|row| row.stage <= frame.stage);
    for (index, row) in (0..).zip(shown) {
        let width = usize::from(inner.width).saturating_sub(label) / row.values.len().max(1);
        let value = |text: &String| {
            Span::styled(
                format!("{:width$}", cut(text, width as u16 - 1)),
                style(row.stage),
            )
        };
        let label = Span::styled(format!("{:label$}", row.label), theme::QUIET);
        surface.line(
            [label]
                .into_iter()
                .chain(row.values.iter().map(value))
                .collect::<Line>(),
            inner,
            index * pitch,
        );
    }
}

/// The digests side by side, four bytes to a row, each byte from its highest bit.
fn draw_digests(surface: &mut Surface, area: Rect, digests: [&[u8]; 2]) {
    let columns: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let clear_of_next = columns[0].inner(Margin::new(1, 0));
    let has_room = |grain: &Grain| matches!(grain.room(clear_of_next), (32.., 8..));
    let Some(grain) = Grain::all().find(has_room) else {
        return;
    };
    for (digest, column) in digests.into_iter().zip(columns) {
        let mut bitmap = Bitmap::new(grain, 8 * digest.len() as u64, 32, column);
        (bitmap.area.x, bitmap.area.y) = (column.x, column.y);
        bitmap.draw(surface, theme::ACCENT, |position| {
            digest[digest.len() - 1 - position as usize / 8] >> (position % 8) & 1 == 1
        });
    }
}

/// A numbered square for each bit, lit where the item lands.
fn draw_landing(surface: &mut Surface, area: Rect, frame: &BoardFrame, m: u64) {
    let fits = |grain: &Grain| matches!(grain.room(area), (across, 1..) if across >= m);
    let Some(grain @ Grain::Square(_)) = Grain::all().find(fits) else {
        return;
    };
    let bitmap = Bitmap {
        bit0: frame.scene.filter.bit0,
        ..Bitmap::new(grain, m, m, area)
    };
    let is_lit = |position| frame.positions().contains(&position);
    bitmap.draw(surface, theme::PROBE, is_lit);
    for position in 0..m {
        let style = if is_lit(position) {
            theme::PROBE.bold()
        } else {
            theme::PLAIN
        };
        bitmap.label(surface, position, Span::styled(position.to_string(), style));
    }
}

/// Marks where the item lands in a larger filter. Returns false if there is no room for every bit.
fn draw_marks(surface: &mut Surface, area: Rect, frame: &BoardFrame) -> bool {
    let filter = &frame.scene.filter;
    // The finer grains leave a 0 blank, so the marks would have no array to stand in.
    let fitting = Grain::all()
        .take_while(|grain| *grain != Grain::Quadrant)
        .find_map(|grain| Bitmap::at_grain(grain, filter.m, area));
    let is_drawable = filter.kind.has_fixed_positions() && frame.scene.cells.is_some();
    let Some(bitmap) = fitting.filter(|_| is_drawable) else {
        return false;
    };
    let bitmap = Bitmap {
        bit0: filter.bit0,
        ..bitmap
    };
    bitmap.draw(surface, theme::ACCENT, |position| frame.cell(position) > 0);
    for position in frame.positions() {
        bitmap.highlight(surface, *position, Mark::Target.span());
    }
    true
}

fn style(stage: Stage) -> Style {
    match stage {
        Stage::Bytes | Stage::Digest => theme::PLAIN,
        Stage::Positions => theme::PROBE.bold(),
        Stage::Done => theme::ACCENT.bold(),
    }
}
