//! An item's whole way from text to positions, one row to a step.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{BoardFrame, cut};
use crate::session::{Probe, Stage};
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

fn style(stage: Stage) -> Style {
    match stage {
        Stage::Bytes | Stage::Digest => theme::PLAIN,
        Stage::Positions => theme::PROBE.bold(),
        Stage::Done => theme::ACCENT.bold(),
    }
}
