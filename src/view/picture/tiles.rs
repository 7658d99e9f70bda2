//! A field with a tile for each query, as large as there is room for.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;

use crate::view::{Surface, theme};

/// The columns and rows that a tile may take, gap included.
const SIZES: [(u16, u16); 6] = [(8, 4), (6, 3), (4, 2), (3, 1), (2, 1), (1, 1)];

/// Tiles in columns, from the left.
#[derive(Debug, Clone, Copy)]
pub struct Tiles {
    pub area: Rect,
    size: (u16, u16),
    rows: u16,
}

impl Tiles {
    /// A full rectangle of tiles if there is one. If even a ragged one is too large, it is cut off.
    pub fn fit(count: usize, area: Rect) -> Self {
        let count = count as u16;
        let shapes = SIZES.iter().flat_map(|&size| {
            let rows = (1..=area.height / size.1).rev();
            rows.map(move |rows| (size, rows))
        });
        let mut full = shapes.filter(|(_, rows)| count.is_multiple_of(*rows));
        let (size, rows) = full
            .find(|(size, rows)| count / rows * size.0 <= area.width)
            .unwrap_or(((1, 1), area.height.max(1)));
        let area = area.centered(
            Constraint::Length(count.div_ceil(rows) * size.0),
            Constraint::Length(rows * size.1),
        );
        Self { area, size, rows }
    }

    /// Draws a one-column mark. On a large tile it lies on a square of its colour, unless it is quiet.
    pub fn draw(&self, surface: &mut Surface, index: usize, mark: &Span) {
        let (width, height) = self.size;
        let x = index as u16 / self.rows * width;
        let y = index as u16 % self.rows * height;
        let mut style = mark.style;
        if height > 1 && style != theme::QUIET {
            for row in 0..height {
                let block = if row + 1 < height { "█" } else { "▀" };
                let blocks = Span::styled(block.repeat(usize::from(width - 1)), style);
                surface.text(blocks, self.area, x, y + row);
            }
            style = style.reversed();
        }
        let mark = Span::styled(&*mark.content, style);
        surface.text(mark, self.area, x + height - 1, y + (height - 1) / 2);
    }
}
