//! One bit or counter, drawn as a tile: solid if it is set, and hollow if it is clear.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::view::Surface;

pub struct Tile {
    pub face: char,
    pub is_solid: bool,
    pub style: Style,
}

impl Tile {
    /// Fills an area of odd width that is three rows high. A smaller one gets the face alone.
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let face_style = match self.is_solid {
            true => self.style.bold().reversed(),
            false => self.style,
        };
        if area.height < 3 || area.width < 3 {
            let face = Span::styled(self.face.to_string(), face_style);
            return surface.line(Line::from(face).centered(), area, area.height / 2);
        }
        let inside = usize::from(area.width) - 2;
        let [top, sides, bottom] = match self.is_solid {
            true => [["▗", "▄", "▖"], ["▐", " ", "▌"], ["▝", "▀", "▘"]],
            false => [["╭", "─", "╮"], ["│", " ", "│"], ["╰", "─", "╯"]],
        };
        for (row, [left, middle, right]) in (0..).zip([top, sides, bottom]) {
            let middle = match row {
                1 => Span::styled(format!("{:^inside$}", self.face), face_style),
                _ => Span::styled(middle.repeat(inside), self.style),
            };
            let edge = |glyph| Span::styled(glyph, self.style);
            surface.line(vec![edge(left), middle, edge(right)], area, row);
        }
    }
}
