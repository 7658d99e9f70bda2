//! What surrounds every screen: header, footer, notices, and the note for a tiny window.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::{Context, Hint, Key, Screen};
use crate::app::key::Keys;
use crate::course::lesson::StepStanding;
use crate::view::{Surface, markdown, theme};

const MIN_WINDOW: Size = Size::new(60, 18);
const MIN_HINT_GAP: u16 = 2;

/// Draws the whole window, and returns the keys in the footer that can be clicked.
pub fn draw(
    surface: &mut Surface,
    screen: &dyn Screen,
    notices: &[String],
    tip: Option<&str>,
    context: &Context,
) -> Vec<(Rect, Key)> {
    if screen.is_blank() {
        return Vec::new();
    }
    let window = surface.buffer.area;
    if window.width < MIN_WINDOW.width || window.height < MIN_WINDOW.height {
        let note = "Make the window larger: 80x24 is best. Nothing is lost. Ctrl-C quits.";
        surface.draw(Paragraph::new(note).wrap(Wrap { trim: true }), window);
        return Vec::new();
    }
    let [header, body, footer] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(window);
    screen.view(surface, body, context);
    draw_header(surface, header, screen, context);
    draw_notices(surface, body, notices);
    if let Some(tip) = tip {
        surface.draw(
            Line::styled(format!(" {tip}"), theme::CAUTION.bold()),
            footer,
        );
        return Vec::new();
    }
    draw_footer(surface, footer, screen)
}

/// Draws a titled box, and returns the area inside it.
pub fn panel(surface: &mut Surface, area: Rect, title: &str) -> Rect {
    surface.block(theme::panel(title), area)
}

/// A step's dot: a star for a first try, and half full for a question that was missed.
pub fn step_dot(standing: StepStanding) -> Span<'static> {
    match standing {
        StepStanding::Unseen => Span::styled("○", theme::QUIET),
        StepStanding::Unanswered => Span::styled("?", theme::CAUTION),
        StepStanding::Missed => Span::styled("◐", theme::CAUTION),
        StepStanding::FirstTry => Span::styled("★", theme::GOOD),
        StepStanding::Done => Span::styled("●", theme::ACCENT),
    }
}

/// `3/14 done`, and a bar.
pub fn course_gauge(context: &Context) -> Line<'static> {
    let done = context.course.finished(context.progress);
    let all = context.course.lessons().len();
    let mut line = Line::from(Span::styled(format!("{done}/{all} done "), theme::QUIET));
    line.extend(theme::gauge(done as f64 / all as f64, all));
    line
}

fn draw_header(surface: &mut Surface, area: Rect, screen: &dyn Screen, context: &Context) {
    let mut status = screen.status(context);
    status.push_span(" ");
    let [left, right] = Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length(status.width() as u16),
    ])
    .spacing(1)
    .areas(area);
    let name = Span::styled(" bloomtutor ", theme::ACCENT.bold().reversed());
    let title = Span::styled(format!(" {}", screen.title()), theme::STRONG);
    surface.draw(Line::from(vec![name, title]), left);
    surface.draw(status, right);
}

fn draw_footer(surface: &mut Surface, area: Rect, screen: &dyn Screen) -> Vec<(Rect, Key)> {
    let mut hints = screen.hints();
    if surface.viewport.limit > 0 && hints.iter().all(|hint| hint.action != "scroll") {
        hints.push(Keys::Wheel.hint("scroll"));
    }
    if !screen.is_reference() {
        hints.push(Key::F(1).hint("glossary"));
    }
    let quit = if screen.accepts('q') {
        Key::Ctrl('c')
    } else {
        Key::Char('q')
    }
    .hint("quit");
    let label = |hint: &Hint| {
        let keys = Span::styled(hint.keys.to_string(), theme::ACCENT.bold());
        Line::from(vec![
            keys,
            Span::styled(format!(" {}", hint.action), theme::QUIET),
        ])
    };
    // Hints that do not fit are left out, but never the way to quit.
    let mut room = area.width - 1 - label(&quit).width() as u16;
    hints.retain(|hint| {
        let left = room.checked_sub(label(hint).width() as u16 + MIN_HINT_GAP);
        left.inspect(|left| room = *left).is_some()
    });
    let gap = MIN_HINT_GAP + u16::from(usize::from(room) >= hints.len());
    let (mut x, mut keys) = (area.x + 1, Vec::new());
    for hint in hints.iter().chain([&quit]) {
        let label = label(hint);
        let place = Rect {
            x,
            width: label.width() as u16,
            ..area
        };
        surface.draw(label, place);
        if let Keys::One(key) = hint.keys {
            keys.push((place, key));
        }
        x = place.right() + gap;
    }
    keys
}

fn draw_notices(surface: &mut Surface, body: Rect, notices: &[String]) {
    if notices.is_empty() {
        return;
    }
    let panel = theme::panel("Notice").border_style(theme::CAUTION);
    let width = panel.inner(body).width;
    let lines: Vec<Line> = (notices.iter())
        .flat_map(|notice| markdown::wrap(vec![Span::raw(notice.clone())], Span::raw(""), width))
        .collect();
    let height = body.height.min(lines.len() as u16 + 2);
    let area = Rect {
        y: body.bottom() - height,
        height,
        ..body
    };
    surface.draw(Clear, area);
    surface.draw(Paragraph::new(lines).block(panel), area);
    surface.cursor.take_if(|cursor| area.contains(*cursor));
}
