//! The name in big type, when the window has room.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_big_text::{BigText, PixelSize};

use crate::view::{Surface, theme};

pub const HEIGHT: u16 = 7;

pub fn draw(surface: &mut Surface, area: Rect) {
    let size = if area.width >= 80 {
        PixelSize::HalfHeight
    } else {
        PixelSize::Quadrant
    };
    let name = Line::from(vec![
        Span::styled("bloom", theme::ACCENT),
        Span::raw("tutor"),
    ]);
    surface.draw(
        BigText::builder()
            .pixel_size(size)
            .centered()
            .lines(vec![name])
            .build(),
        area,
    );
    surface.line(
        Line::styled("No is certain. Maybe is not.", theme::QUIET).centered(),
        area,
        5,
    );
}
