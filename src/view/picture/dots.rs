//! A field of queries that the filter sweeps across, and beside it the maybes that it picks out.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::base_rate;
use super::tiles::Tiles;
use crate::course::picture::DotField;
use crate::text::human;
use crate::view::board::{BoardFrame, digits};
use crate::view::{Surface, theme};

/// Where room is short, a character stands for as many queries as it has dots.
const PACKINGS: [(usize, &str); 4] = [(1, "·"), (2, ":"), (4, "⠭"), (8, "⣿")];

fn mark(is_member: bool) -> Span<'static> {
    match is_member {
        true => Span::styled("●", theme::GOOD.bold()),
        false => Span::styled("✗", theme::BAD.bold()),
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &DotField) {
    let rate = &picture.base_rate;
    let side = (area.width * 2 / 7).max(26);
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]).areas(area);
    let title = format!("{} queries", human::commas(rate.queries as u64));
    let key = [" ", "●", " member  ", "✗", " false positive "].map(|text| match text {
        "●" | "✗" => mark(text == "●").patch_style(theme::PLAIN.not_dim()),
        _ => Span::styled(text, theme::PLAIN.not_dim()),
    });
    let panel = theme::panel(title).title_bottom(Line::from_iter(key).right_aligned());
    let inner = surface.block(panel, left);
    base_rate::draw_dial(surface, left, rate);

    let fits = |(dots, _): &(usize, _)| rate.queries / dots <= inner.area() as usize;
    let (dots, glyph) = PACKINGS.into_iter().find(fits).unwrap_or(PACKINGS[3]);
    let count = rate.queries / dots;
    // Members are dealt from one end and false positives from the other, so that turning the dial
    // moves none of those that stay.
    let mut places = Vec::from_iter(0..count);
    fastrand::Rng::with_seed(7).shuffle(&mut places);
    let mut maybes = vec![None; count];
    for place in places.iter().rev().take(rate.false_positives()) {
        maybes[*place] = Some(false);
    }
    for place in places.iter().take(rate.members()) {
        maybes[*place] = Some(true);
    }
    let progress = frame.revealed();
    let (tiles, swept) = (Tiles::fit(count, inner), (progress * count as f64) as usize);
    for (index, maybe) in maybes.iter().enumerate() {
        let tile = match maybe {
            Some(is_member) if *is_member || index < swept => mark(*is_member),
            _ if index < swept => Span::styled(glyph, theme::QUIET),
            _ => Span::raw(glyph),
        };
        tiles.draw(surface, index, &tile);
    }
    let found = |is_member| {
        maybes[..swept]
            .iter()
            .filter(|maybe| **maybe == Some(is_member))
            .count()
    };
    let counts = match swept == count {
        true => (rate.members(), rate.false_positives()),
        false => (found(true), found(false)),
    };
    draw_maybes(
        surface,
        right,
        counts,
        rate.notches.last().map_or(0, |most| *most),
    );
}

fn draw_maybes(surface: &mut Surface, area: Rect, (right, wrong): (usize, usize), most: usize) {
    let all = right + wrong;
    let title = match all {
        0 => "The maybes".into(),
        _ => human::plural(all as u64, "maybe"),
    };
    surface.draw(theme::panel(title), area);
    let inner = area.inner(Margin::new(2, 1));
    if all == 0 || inner.is_empty() {
        let middle = inner.height.saturating_sub(1) / 2;
        return surface.line(Line::styled("?", theme::STRONG).centered(), inner, middle);
    }
    let zoom = (inner.height / 8).min(inner.width.saturating_sub(11) / 11);
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(digits::height(zoom) + 1),
    ];
    let [marks, verdict] = Layout::vertical(rows).areas(inner);
    let pitch = if 2 * all.max(most / 2) <= marks.area() as usize {
        2
    } else {
        1
    };
    let across = usize::from((marks.width / pitch).max(1));
    for index in 0..all {
        let (column, row) = ((index % across) as u16 * pitch, (index / across) as u16);
        surface.text(mark(index < right), marks, column, row);
    }
    let share = (100.0 * right as f64 / all as f64).round() as u64;
    let numerals = digits::rows(share, zoom);
    let last = numerals.len() as u16;
    for (row, numerals) in (1..).zip(numerals) {
        let unit = if row == last { " % are true" } else { "" };
        let line = [
            Span::styled(numerals, theme::GOOD.bold()),
            Span::styled(unit, theme::STRONG),
        ];
        surface.line(Line::from_iter(line), verdict, row - 1);
    }
    surface.line(format!("{right} true, {wrong} false"), verdict, last);
}
