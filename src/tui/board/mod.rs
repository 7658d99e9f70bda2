//! The picture of the engine. It grows with the filter: labelled cells, then a wrapped grid,
//! then a density map with the probed words magnified.

mod cells;
mod cuckoo;
mod digits;
mod grid;
mod hashing;
mod heading;
mod layers;
mod ledger;
mod map;
mod pairs;
pub mod poster;
mod rate;
mod shot;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
pub use shot::Shot;

use super::{Surface, chart, theme};
use crate::filter::{CuckooFilter, Kind};
use crate::lesson::{Picture, Stage};
use crate::workbench::{Event, Outcome, Scene, Summary, human};

/// Narrower than this, the filter has the whole width.
const ROOM_FOR_SIDE: u16 = 76;

/// The rows that a picture takes out of a screen's area.
pub fn height(picture: &Picture, area: Rect) -> u16 {
    let is_roomy = area.height >= 32;
    match picture {
        Picture::Nothing => 0,
        Picture::Chart(..) => area
            .height
            .saturating_sub(10)
            .clamp(8, 24)
            .min(area.height * 3 / 5),
        Picture::Pairs if is_roomy => 19,
        _ if is_roomy => 18,
        Picture::Pairs => 11,
        _ => 10,
    }
}

pub fn draw(surface: &mut Surface, area: Rect, shot: &Shot, picture: &Picture) {
    match picture {
        Picture::Nothing => {}
        Picture::Chart(_, drawn) => chart::draw(drawn, area, surface.buffer),
        Picture::Hashing(last) => hashing::draw(surface, area, shot, *last),
        Picture::Pairs => {
            let main = draw_side(surface, area, shot, !shot.is_asking);
            pairs::draw(surface, main, shot);
        }
        Picture::Board | Picture::Masks | Picture::Bits => {
            let main = draw_side(surface, area, shot, picture.shows_rate());
            draw_filter(surface, main, shot, picture.shows_masks());
        }
    }
}

/// Draws the truth and the rate on the right, and returns the area that is left.
fn draw_side(surface: &mut Surface, area: Rect, shot: &Shot, with_rate: bool) -> Rect {
    if area.width < ROOM_FOR_SIDE {
        return area;
    }
    let width = (area.width * 3 / 10).clamp(26, 38);
    let [main, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
    let rate_height = if with_rate {
        rate::height(&shot.totals.filter, side)
    } else {
        0
    };
    let [truth, rate] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(rate_height)]).areas(side);
    ledger::draw(surface, truth, shot);
    rate::draw(surface, rate, &shot.totals.filter);
    main
}

fn draw_filter(surface: &mut Surface, area: Rect, shot: &Shot, with_working: bool) {
    let filter = &shot.scene.filter;
    let panel = theme::panel(title(filter, shot.scene.names.len() > 1))
        .title_bottom(shot.legend().right_aligned());
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let is_roomy = inner.height >= 14;
    let top = heading::lines(shot, inner.width, is_roomy, with_working);
    let rows = [
        Constraint::Length(if is_roomy { 3 } else { 1 }),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [heading, body, verdict] = Layout::vertical(rows)
        .spacing(u16::from(is_roomy))
        .areas(inner);
    // With no item in hand, the filter has the heading's rows too.
    let body = if top.is_empty() && filter.m > 16 {
        heading.union(body)
    } else {
        body
    };
    for (row, line) in (0..).zip(top) {
        surface.line(line, heading, row);
    }
    draw_cells(surface, body, shot, with_working, 1);
    surface.line(headline(shot, inner.width), verdict, 0);
}

/// The filter itself, in the most detailed form that fits, with numerals up to `zoom`.
fn draw_cells(surface: &mut Surface, area: Rect, shot: &Shot, with_working: bool, zoom: u16) {
    let filter = &shot.scene.filter;
    match filter.kind {
        Kind::Cuckoo => cuckoo::draw(surface, area, shot),
        Kind::Scalable => layers::draw(surface, area, shot),
        Kind::Blocked => map::draw(surface, area, shot),
        _ if let Some(size) = cells::Size::fitting(filter, area, zoom) => {
            cells::draw(surface, area, shot, size, with_working)
        }
        _ if let Some(shape) = grid::Shape::fitting(filter, area) => {
            grid::draw(surface, area, shot, shape)
        }
        _ => map::draw(surface, area, shot),
    }
}

/// What the latest command came to. `stats` has nothing to add to the board.
fn headline(shot: &Shot, width: u16) -> Line<'static> {
    let news = shot
        .outcome()
        .filter(|outcome| shot.stage == Stage::Done && !matches!(outcome.event, Event::Stats));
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
    let figures = match filter.kind {
        Kind::Cuckoo => format!(
            "  {}",
            human::plural(filter.m / CuckooFilter::BUCKET_SLOTS, "bucket")
        ),
        Kind::Scalable => format!("  {}", human::plural(filter.m, "bit")),
        _ => format!("  m={}  k={}", human::commas(filter.m), filter.k),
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

/// A picture as it goes on paper: always the same size, whatever the terminal's.
pub fn printed(picture: &Picture, scene: &Scene, is_asking: bool) -> Buffer {
    let screen = Rect::new(0, 0, 80, 28);
    let mut buffer = Buffer::empty(Rect {
        height: height(picture, screen),
        ..screen
    });
    let (area, shot) = (
        buffer.area,
        Shot {
            is_asking,
            ..Shot::still(scene)
        },
    );
    draw(&mut Surface::new(&mut buffer), area, &shot, picture);
    buffer
}
