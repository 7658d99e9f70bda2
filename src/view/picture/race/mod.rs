//! A lane without a filter above a lane with one, and under them the memory that it takes.

mod lane;

use lane::{Lane, mark};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use super::base_rate;
use crate::course::picture::Race;
use crate::session::Verdict;
use crate::text::human;
use crate::view::board::BoardFrame;
use crate::view::{Surface, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, race: &Race) {
    let progress = frame.revealed();
    let now = progress * (race.reads() + 1) as f64 - 1.0;
    // Three panels share their borders. The last, for memory, goes when rows are short.
    let memory_rows = match area.height {
        ..13 => 0,
        13 => 2,
        _ => 3,
    };
    let lane_rows = area.height.saturating_sub(memory_rows + 3) / 2;
    let [upper, lower, memory] = Layout::vertical([
        Constraint::Length(lane_rows + 2),
        Constraint::Length(lane_rows + 2),
        Constraint::Fill(1),
    ])
    .spacing(-1)
    .areas(area);
    let read = Race::READ_MILLISECONDS;
    let model = format!(" the disk is a model: {read} ms a read ");
    let model = Line::from(model).right_aligned();
    let clock = format!(" {:.0} ms ", now.max(0.0) * read as f64);
    let clock = Line::styled(clock, theme::STRONG.not_dim()).right_aligned();
    match race.base_rate.has_dial {
        true => surface.draw(theme::panel("Without a filter"), upper),
        false => surface.draw(theme::panel("Without a filter").title(clock), upper),
    }
    base_rate::draw_dial(surface, upper, &race.base_rate);
    let title = match area.width {
        ..70 => "With one",
        _ => "With a Bloom filter",
    };
    let panel = theme::panel(title).title(key().right_aligned());
    if memory_rows == 0 {
        draw_joined(surface, lower, panel.title_bottom(model));
    } else {
        draw_joined(surface, lower, panel);
        let title = format!("Memory for {} items", human::commas(race.items));
        draw_joined(surface, memory, theme::panel(title).title_bottom(model));
        draw_memory(surface, memory.inner(Margin::new(2, 1)), race);
    }
    let lanes = [
        (upper, race.unfiltered(), None),
        (lower, race.filtered(), Some(&race.cells[..])),
    ];
    for (panel, lookups, filter) in lanes {
        let lane = Lane {
            lookups,
            filter,
            now,
        };
        lane.draw(surface, panel.inner(Margin::new(2, 1)));
    }
}

/// Draws a panel whose top is the bottom of the one above.
fn draw_joined(surface: &mut Surface, area: Rect, panel: Block) {
    let corners = border::Set {
        top_left: "├",
        top_right: "┤",
        ..border::ROUNDED
    };
    surface.draw(panel.border_set(corners), area);
}

fn key() -> Line<'static> {
    let entries = [
        (Verdict::TruePositive, " found "),
        (Verdict::FalsePositive, " wasted read "),
        (Verdict::TrueNegative, " no read needed "),
    ];
    let bright = Style::new().not_dim();
    let spans = entries.map(|(verdict, text)| [Span::raw(" "), mark(verdict), Span::raw(text)]);
    Line::from_iter(
        spans
            .into_iter()
            .flatten()
            .map(|span| span.patch_style(bright)),
    )
}

/// Two bars on one scale: one under the other, or end to end if there is only one row.
fn draw_memory(surface: &mut Surface, area: Rect, race: &Race) {
    let is_stacked = area.height > 1;
    let room = area.width.saturating_sub(if is_stacked { 26 } else { 46 });
    let whole = race.set_bytes + race.filter_bytes;
    let bar = |name: &'static str, bytes: u64, about: &str, style: Style| {
        let eighths = (bytes as f64 / whole as f64 * f64::from(room) * 8.0).round() as usize;
        [
            Span::raw(name),
            Span::styled(theme::bar(eighths.max(1)), style),
            Span::styled(format!(" {about}{}   ", human::bytes(bytes)), theme::STRONG),
        ]
    };
    let set = bar("hash set ", race.set_bytes, "about ", theme::QUIET);
    let name = if is_stacked { "filter   " } else { "filter " };
    let filter = bar(name, race.filter_bytes, "", theme::ACCENT);
    if is_stacked {
        surface.line(Line::from_iter(set), area, 0);
        surface.line(Line::from_iter(filter), area, area.height - 1);
    } else {
        surface.line(Line::from_iter(set.into_iter().chain(filter)), area, 0);
    }
}
