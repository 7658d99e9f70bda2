//! Four boxes, by what the filter said and what is true, that fill with titles.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use crate::course::picture::Verdicts;
use crate::session::Verdict;
use crate::view::board::BoardFrame;
use crate::view::{Surface, theme};

const LABEL_WIDTH: u16 = 8;
const SEPARATOR: &str = " · ";

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Verdicts) {
    let progress = if frame.is_asking { 0.0 } else { frame.progress };
    let queried = (progress * picture.films.len() as f64) as usize;
    let latest = picture.films[..queried].last().filter(|_| progress < 1.0);
    let members = Constraint::Length((area.height / 3).max(3));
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
            draw_box(
                surface,
                area,
                name,
                style(verdict),
                &titles,
                latest.map(|film| film.0),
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
    name: &str,
    style: Style,
    titles: &[&str],
    latest: Option<&str>,
) {
    let style = if titles.is_empty() {
        theme::PLAIN
    } else {
        style
    };
    let panel = theme::panel(Span::styled(format!("{name}s: {}", titles.len()), style));
    let inner = panel.inner(area);
    surface.draw(panel, area);
    // No title is split between rows.
    let (mut lines, mut shown) = (vec![Line::default()], 0);
    for &title in titles {
        let style = if latest == Some(title) {
            theme::PROBE.reversed()
        } else {
            style
        };
        let title = Span::styled(title, style);
        let used = lines.last().map_or(0, Line::width);
        if used > 0 && used + SEPARATOR.chars().count() + title.width() > usize::from(inner.width) {
            if lines.len() >= usize::from(inner.height) {
                break;
            }
            lines.push(Line::default());
        }
        if let Some(line) = lines.last_mut() {
            line.extend((line.width() > 0).then(|| Span::styled(SEPARATOR, theme::QUIET)));
            line.push_span(title);
        }
        shown += 1;
    }
    surface.draw(Text::from(lines), inner);
    if shown < titles.len() {
        let more = Line::styled(format!(" and {} more ", titles.len() - shown), theme::QUIET);
        surface.line(
            more.right_aligned(),
            Rect {
                y: inner.bottom(),
                height: 1,
                ..inner
            },
            0,
        );
    }
}
