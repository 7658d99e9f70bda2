//! The drill screens: a menu, the questions, and the summary that follows them.

mod essay;
mod menu;
mod questions;
mod summary;
mod tomorrow;

pub use menu::DrillMenu;
pub use questions::DrillScreen;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
pub use tomorrow::TomorrowScreen;

use crate::app::Context;
use crate::course::drill::{DrillPlan, Focus, Situation, Strength};
use crate::course::progress::Recall;
use crate::view::sheet::Sheet;
use crate::view::theme;

/// A drill of the usual length, which differs each time that it is started.
fn usual_plan(focus: Focus, context: &Context) -> DrillPlan {
    DrillPlan {
        focus,
        count: DrillPlan::USUAL_COUNT,
        seed: context.seed.wrapping_add_signed(context.now),
        adapts: true,
    }
}

/// Adds what a mock interview's candidate has been told, if this is one.
fn write_facts(sheet: &mut Sheet, situation: Option<&Situation>) {
    if let Some(situation) = situation {
        sheet.prose_after(Span::raw("  "), &situation.facts, theme::ACCENT);
    }
    sheet.gap();
}

/// The middle of `area`, at most `max_width` cells, with room on the right for a scroll bar.
fn column(area: Rect, max_width: u16) -> Rect {
    area.inner(Margin::new(2, 0))
        .centered_horizontally(Constraint::Max(max_width))
}

/// The glyph for how a problem went.
fn mark(recall: Option<Recall>) -> Span<'static> {
    match recall {
        Some(Recall::Solid) => Span::styled("✓", theme::GOOD.bold()),
        Some(Recall::Shaky) => Span::styled("~", theme::CAUTION.bold()),
        Some(Recall::Missed) => Span::styled("✗", theme::BAD.bold()),
        None => Span::styled("·", theme::QUIET),
    }
}

/// A bar of `width` cells, then eleven for the percentage and the share of the topic tried.
/// Its glyphs are small, because full blocks in a column of bars run together.
fn strength_bar(strength: &Strength, width: usize) -> Line<'static> {
    let filled = (strength.level.unwrap_or(0.0) * width as f64).round() as usize;
    let level = match strength.level {
        Some(level) => Span::raw(format!(" {:>3.0}%", level * 100.0)),
        None => Span::styled("  new", theme::QUIET),
    };
    let tried = format!("{}/{}", strength.tried, strength.cards);
    Line::from(vec![
        Span::styled("■".repeat(filled), theme::ACCENT),
        Span::styled("·".repeat(width.saturating_sub(filled)), theme::QUIET),
        level,
        Span::styled(format!("{tried:>6}"), theme::QUIET),
    ])
}
