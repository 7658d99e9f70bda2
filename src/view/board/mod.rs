//! The picture of the engine. It grows with the filter: labelled cells, then a wrapped grid,
//! then a dot to a bit, which can be zoomed into.

mod cells;
mod cuckoo;
pub mod digits;
mod formulas;
mod frame;
mod grid;
pub mod hashing;
mod heading;
mod layers;
mod ledger;
mod map;
pub mod pairs;
pub mod poster;
mod rate;

pub use frame::{BoardFrame, Mark};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{Surface, Target, theme};
use crate::filter::{self, CuckooFilter, Kind};
use crate::session::{Event, Outcome, Stage, Summary, Zoom};
use crate::text::human;

/// Narrower than this, the filter has the whole width.
const MIN_WIDTH_FOR_SIDE: u16 = 76;
/// The largest numerals, in columns to a pixel.
const MAX_ZOOM: u16 = 8;

/// Whether the filter has so few cells that each can have a box.
pub fn is_small(filter: &Summary) -> bool {
    filter.m <= 16 && filter.kind.has_fixed_positions()
}

/// Draws the truth and the rate on the right, and returns the area that is left.
pub fn draw_side(surface: &mut Surface, area: Rect, frame: &BoardFrame, with_rate: bool) -> Rect {
    if area.width < MIN_WIDTH_FOR_SIDE {
        return area;
    }
    let width = (area.width * 3 / 10).clamp(26, 38);
    let [main, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
    let rate_height = if with_rate {
        rate::height(&frame.totals.filter, side)
    } else {
        0
    };
    let [truth, rate] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(rate_height)]).areas(side);
    ledger::draw(surface, truth, frame);
    rate::draw(surface, rate, &frame.totals.filter);
    main
}

pub fn draw_filter(surface: &mut Surface, area: Rect, frame: &BoardFrame, with_working: bool) {
    let filter = &frame.scene.filter;
    let panel = theme::panel(title(filter, frame.scene.names.len() > 1))
        .title_bottom(frame.legend().right_aligned());
    let inner = surface.block(panel, area);
    let is_roomy = inner.height >= 14;
    let top_rows = match inner.height {
        _ if is_roomy => 3,
        8.. if filter.hash.is_by_hand() => 2,
        _ => 1,
    };
    let top = heading::lines(frame, inner.width, top_rows, with_working);
    let rows = [
        Constraint::Length(top_rows),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [heading, body, verdict] = Layout::vertical(rows)
        .spacing(u16::from(is_roomy))
        .areas(inner);
    // With no current item, the filter has the heading's rows too.
    let body = if top.is_empty() && !is_small(filter) {
        heading.union(body)
    } else {
        body
    };
    for (row, line) in (0..).zip(top) {
        surface.line(line, heading, row);
    }
    draw_cells(surface, body, frame, with_working);
    surface.line(headline(frame, inner.width), verdict, 0);
}

/// The filter itself, in the most detailed form that fits.
fn draw_cells(surface: &mut Surface, area: Rect, frame: &BoardFrame, with_working: bool) {
    let filter = &frame.scene.filter;
    if frame.scene.can_zoom() {
        surface.clickable(area, Target::Zoom(Zoom::In));
    }
    match filter.kind.layout() {
        _ if frame.scene.is_zoomed() => map::draw(surface, area, frame),
        filter::Layout::Buckets => cuckoo::draw(surface, area, frame),
        filter::Layout::Layers => layers::draw(surface, area, frame),
        filter::Layout::Flat | filter::Layout::Slices
            if let Some(size) = cells::Size::fitting(filter, area) =>
        {
            cells::draw(surface, area, frame, size, with_working)
        }
        filter::Layout::Flat | filter::Layout::Slices
            if let Some(shape) = grid::Shape::fitting(filter, 0..filter.m, area)
                .filter(|_| frame.scene.cells.is_some()) =>
        {
            grid::draw(surface, area, frame, &shape)
        }
        filter::Layout::Flat | filter::Layout::Slices | filter::Layout::Blocks => {
            map::draw(surface, area, frame)
        }
    }
}

/// What the latest command came to. `stats` has nothing to add to the board.
fn headline(frame: &BoardFrame, width: u16) -> Line<'static> {
    let news = frame
        .outcome()
        .filter(|outcome| frame.stage == Stage::Done && !matches!(outcome.event, Event::Stats(_)));
    news.map(Outcome::report)
        .map_or_else(Line::default, |report| {
            Line::styled(cut(&report.headline, width), theme::tone(report.tone))
        })
}

fn title(filter: &Summary, is_one_of_several: bool) -> Line<'static> {
    let kind = match filter.kind {
        Kind::Standard => "Filter".to_owned(),
        kind => format!("{kind} filter"),
    };
    let mut name = kind[..1].to_uppercase() + &kind[1..];
    if is_one_of_several {
        name = format!("{name} {}", human::shortened(&filter.name));
    }
    let figures = match filter.kind.layout() {
        filter::Layout::Buckets => format!(
            "  {}",
            human::plural(filter.m / CuckooFilter::BUCKET_SLOTS, "bucket")
        ),
        filter::Layout::Layers => format!("  {}", human::plural(filter.m, "bit")),
        filter::Layout::Flat | filter::Layout::Slices | filter::Layout::Blocks => {
            format!("  m={}  k={}", human::commas(filter.m), filter.k)
        }
    };
    Line::from(vec![
        Span::raw(name),
        Span::styled(figures, theme::PLAIN.not_bold()),
    ])
}

/// `text`, ending in `…` if it is wider than `width` cells.
pub fn cut(text: &str, width: u16) -> String {
    use unicode_truncate::UnicodeTruncateStr;
    let width = usize::from(width);
    match text.unicode_truncate(width) {
        (all, _) if all.len() == text.len() => text.to_owned(),
        _ => format!("{}…", text.unicode_truncate(width.saturating_sub(1)).0),
    }
}
