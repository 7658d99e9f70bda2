//! What surrounds every screen: header, footer, notices, and the note for a tiny window.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::{Context, Hint, Key, Screen};
use crate::course::lesson::StepStanding;
use crate::view::{Surface, markdown, theme};

const SMALLEST: Size = Size::new(60, 18);
const HINT_GAP: u16 = 3;

pub fn draw(
    surface: &mut Surface,
    screen: &dyn Screen,
    notices: &[String],
    context: &Context,
) -> Vec<(Rect, Key)> {
    let window = surface.buffer.area;
    if window.width < SMALLEST.width || window.height < SMALLEST.height {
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
    draw_footer(surface, footer, screen)
}

/// A step's dot: empty if unseen, half full if its question was revealed or skipped.
pub fn step_dot(standing: StepStanding) -> Span<'static> {
    match standing {
        StepStanding::Unseen => Span::styled("○", theme::QUIET),
        StepStanding::Unsolved => Span::styled("◐", theme::CAUTION),
        StepStanding::Done => Span::styled("●", theme::ACCENT),
    }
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
    let mut keys = Vec::new();
    let mut hints = screen.hints();
    if surface.viewport.limit > 0 && hints.iter().all(|hint| hint.action != "scroll") {
        hints.push(Hint::new("Wheel", "scroll"));
    }
    if !screen.is_reference() {
        hints.push(Hint::new("F1", "glossary"));
    }
    hints.push(Hint::new(
        if screen.takes_text() { "Ctrl-C" } else { "q" },
        "quit",
    ));
    let mut x = area.x + 1;
    for hint in hints {
        let action = Span::styled(format!(" {}", hint.action), theme::QUIET);
        let line = Line::from(vec![Span::styled(hint.keys, theme::ACCENT.bold()), action]);
        let spot = Rect {
            x,
            width: line.width() as u16,
            ..area
        };
        if spot.right() <= area.right() {
            surface.draw(line, spot);
            if let Some(key) = hint.key() {
                keys.push((spot, key));
            }
            x = spot.right() + HINT_GAP;
        }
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
