//! Four boxes, by what the filter said and what is true, that fill with titles.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::course::picture::Verdicts;
use crate::session::Verdict;
use crate::view::board::BoardFrame;
use crate::view::{Surface, theme};

const LABEL_WIDTH: u16 = 8;
/// Where there is room, each title is on a card, this much wider than its text.
const CARD_MARGIN: u16 = 4;
const CARD_HEIGHT: u16 = 3;
const SEPARATOR: &str = " · ";

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Verdicts) {
    let progress = frame.revealed();
    let queried = (progress * picture.films.len() as f64) as usize;
    let latest = picture.films[..queried].last().filter(|_| progress < 1.0);
    let has_cards = area.width >= 120 && area.height >= 21;
    let members = Constraint::Length((area.height / 4).max(3));
    let [heading, added, others] =
        Layout::vertical([Constraint::Length(1), members, Constraint::Fill(1)]).areas(area);
    // The fuller column is the wider, unless that would answer the question.
    let count = |verdict| picture.titles(verdict, picture.films.len()).len();
    let leans_left =
        !frame.is_asking && count(Verdict::FalsePositive) > count(Verdict::TrueNegative);
    let [left, right] = if leans_left { [2, 1] } else { [2, 3] }.map(Constraint::Fill);
    let columns = Layout::horizontal([Constraint::Length(LABEL_WIDTH), left, right]);
    let [_, maybe, no] = columns.areas(heading);
    surface.line(
        Line::styled("The filter says maybe", theme::STRONG).centered(),
        maybe,
        0,
    );
    surface.line(
        Line::styled("The filter says no", theme::STRONG).centered(),
        no,
        0,
    );
    let rows = [(added, "Really"), (others, "Never")];
    for ((row, word), kinds) in rows.into_iter().zip(Verdicts::KINDS.chunks(2)) {
        let [label, maybe, no] = columns.areas(row);
        let middle = label.height.saturating_sub(1) / 2;
        surface.text(Span::styled(word, theme::STRONG), label, 1, middle);
        surface.text(Span::styled("added", theme::STRONG), label, 1, middle + 1);
        for (area, &(verdict, name)) in [maybe, no].into_iter().zip(kinds) {
            let titles = picture.titles(verdict, queried);
            // A count of 0 would read as the answer to the open question.
            let heading = match frame.is_asking {
                true => format!("{name}s: ?"),
                false => format!("{name}s: {}", titles.len()),
            };
            draw_box(
                surface,
                area,
                &heading,
                style(verdict),
                &titles,
                latest.map(|film| film.0),
                has_cards,
            );
        }
    }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::TruePositive => theme::GOOD,
        Verdict::TrueNegative => theme::ACCENT,
        _ => theme::BAD,
    }
}

fn draw_box(
    surface: &mut Surface,
    area: Rect,
    heading: &str,
    style: Style,
    titles: &[&str],
    latest: Option<&str>,
    has_cards: bool,
) {
    let style = if titles.is_empty() {
        theme::PLAIN
    } else {
        style
    };
    let panel = theme::panel(Span::styled(heading, style));
    let inner = surface.block(panel, area);
    let places = match has_cards {
        true => flow(titles, inner, CARD_MARGIN, 1, CARD_HEIGHT),
        false => flow(titles, inner, 0, SEPARATOR.width() as u16, 1),
    };
    for (&title, &place) in titles.iter().zip(&places) {
        let style = if latest == Some(title) {
            theme::PROBE.bold()
        } else {
            style
        };
        if has_cards {
            let card = Block::bordered().border_type(BorderType::Rounded);
            surface.draw(
                Paragraph::new(title).centered().block(card).style(style),
                place,
            );
            continue;
        }
        surface.line(Line::styled(title, style), place, 0);
        if let Some(column) = (place.x - inner.x).checked_sub(SEPARATOR.width() as u16) {
            let gap = Rect {
                x: inner.x + column,
                width: place.x - inner.x - column,
                ..place
            };
            surface.line(Line::styled(SEPARATOR, theme::QUIET), gap, 0);
        }
    }
    if places.len() < titles.len() {
        let more = format!(" and {} more ", titles.len() - places.len());
        let border = Rect {
            y: inner.bottom(),
            height: 1,
            ..inner
        };
        surface.line(Line::styled(more, theme::QUIET).right_aligned(), border, 0);
    }
}

/// The places of as many titles as fit, set out like words in a paragraph.
fn flow(titles: &[&str], area: Rect, margin: u16, gap: u16, height: u16) -> Vec<Rect> {
    let (mut x, mut y) = (area.x, area.y);
    let place = |title: &&str| {
        let width = (title.width() as u16 + margin).min(area.width);
        if x + width > area.right() {
            (x, y) = (area.x, y + height);
        }
        let place = Rect::new(x, y, width, height);
        x += width + gap;
        (place.bottom() <= area.bottom()).then_some(place)
    };
    titles.iter().map_while(place).collect()
}
