//! A filter of some hundreds of cells: its bitstring, wrapped. Bit 0 is at the bottom right.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::BoardFrame;
use crate::session::Summary;
use crate::view::Target;
use crate::view::{Surface, theme};

/// Cells are spaced in groups of a byte.
const GROUP: u64 = 8;

/// How the cells are laid out.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    per_row: u64,
    /// Whether a cell has two columns, so that its mark goes beside its value.
    is_wide: bool,
    /// The digits in the largest position.
    digits: usize,
}

impl Shape {
    /// The roomiest layout that shows every cell.
    pub fn fitting(filter: &Summary, area: Rect) -> Option<Self> {
        let digits = (filter.m - 1).to_string().len();
        let shapes = [true, false].into_iter().flat_map(|is_wide| {
            [16, 32, 64].map(|per_row| Self {
                per_row,
                is_wide,
                digits,
            })
        });
        let mut shapes = shapes.filter(|_| filter.bitstring.is_some());
        shapes.find(|shape| {
            shape.width() <= area.width
                && filter.m.div_ceil(shape.per_row) <= u64::from(area.height)
        })
    }

    fn width(self) -> u16 {
        let cells = self.per_row * (1 + u64::from(self.is_wide)) + self.per_row / GROUP;
        cells as u16 + 2 * self.digits as u16 + 2
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, shape: Shape) {
    let Shape {
        per_row,
        is_wide,
        digits,
    } = shape;
    let m = frame.scene.filter.m;
    let rows = m.div_ceil(per_row);
    let pitch = if rows * 2 <= u64::from(area.height) {
        2
    } else {
        1
    };
    let area = area.centered(
        Constraint::Length(shape.width()),
        Constraint::Length((rows as u16 - 1) * pitch + 1),
    );
    for (index, row) in (0..).zip((0..rows).rev()) {
        let (low, high) = (row * per_row, (row + 1) * per_row - 1);
        let mut line = Line::from(Span::styled(
            format!("{:>digits$}", high.min(m - 1)),
            theme::QUIET,
        ));
        for position in (low..=high).rev() {
            if position % GROUP == GROUP - 1 {
                line.push_span(" ");
            }
            let (x, value) = (area.x + line.width() as u16, frame.cell(position));
            match (position < m, is_wide, frame.mark(position)) {
                (false, ..) => line.push_span(if is_wide { "  " } else { " " }),
                (true, false, _) => line.push_span(frame.glyph(position, value)),
                (true, true, None) => line.extend([Span::raw(" "), frame.value_glyph(value)]),
                (true, true, Some(mark)) => {
                    line.extend([mark.span(), frame.value_glyph(value).style(mark.style())])
                }
            }
            if position < m {
                surface.clickable(
                    Rect::new(x, area.y + index * pitch, 1 + u16::from(is_wide), 1),
                    Target::Cell(position),
                );
            }
        }
        line.push_span(Span::styled(format!("  {low}"), theme::QUIET));
        surface.line(line, area, index * pitch);
    }
}
