//! An item's whole way from text to positions, one row to a step.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{BoardFrame, cut, is_small};
use crate::session::{Probe, Stage};
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::{Surface, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, last: Stage) {
    let panel = theme::panel("From item to positions");
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let Some(probe) = frame.probe() else {
        return;
    };
    let rows = probe.working(&frame.scene.filter, Probe::SHORT_DIGEST);
    let label = rows.iter().map(|row| row.label.width()).max().unwrap_or(0) + 2;
    let mut inner = inner;
    let (m, spare) = (
        frame.scene.filter.m,
        inner.height.saturating_sub(rows.len() as u16),
    );
    if is_small(&frame.scene.filter) && last >= Stage::Positions && spare >= 3 {
        let height = Constraint::Length((spare / 2).clamp(2, 6));
        let [above, below] = Layout::vertical([Constraint::Fill(1), height])
            .spacing(1)
            .areas(inner);
        draw_landing(surface, below, frame, m);
        inner = above;
    }
    let pitch = if rows.len() * 2 <= usize::from(inner.height) {
        2
    } else {
        1
    };
    let inner = inner.centered_vertically(Constraint::Max(rows.len() as u16 * pitch + 1 - pitch));
    let shown = rows.iter().filter(|row| row.stage <= frame.stage.min(last));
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

/// A numbered square for each bit, lit where the item lands.
fn draw_landing(surface: &mut Surface, area: Rect, frame: &BoardFrame, m: u64) {
    let fits = |grain: &Grain| matches!(grain.room(area), (across, 1..) if across >= m);
    let Some(grain @ Grain::Square(_)) = Grain::all().find(fits) else {
        return;
    };
    let bitmap = Bitmap::new(grain, m, m, area);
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

fn style(stage: Stage) -> Style {
    match stage {
        Stage::Bytes | Stage::Digest => theme::PLAIN,
        Stage::Positions => theme::PROBE.bold(),
        Stage::Done => theme::ACCENT.bold(),
    }
}
