//! Some hundreds of cells as a wrapped bitstring, in bytes. Bit 0 is at the bottom right.

use std::ops::Range;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::BoardFrame;
use crate::filter::CellType;
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::{Surface, Target, theme};

const BYTE: u16 = 8;

/// How the cells are laid out.
#[derive(Debug, Clone)]
pub struct Shape {
    cells: Range<u64>,
    grain: Grain,
    bytes_per_row: u16,
}

impl Shape {
    /// The roomiest layout that gives each of `cells` at least a character.
    pub fn fitting(cells: Range<u64>, area: Rect) -> Option<Self> {
        let grains = Grain::all().filter(|grain| grain.bits() == (1, 1));
        let shapes = grains.flat_map(|grain| [2, 4, 1, 8, 16].map(|bytes| (grain, bytes)));
        let mut shapes = shapes.map(|(grain, bytes_per_row)| Self {
            cells: cells.clone(),
            grain,
            bytes_per_row,
        });
        shapes.find(|shape| {
            shape.width() <= area.width
                && shape.rows() <= u64::from(area.height / shape.grain.tile().1)
        })
    }

    fn per_row(&self) -> u64 {
        (self.bytes_per_row * BYTE).into()
    }

    fn rows(&self) -> u64 {
        (self.cells.end - self.cells.start).div_ceil(self.per_row())
    }

    /// The columns of the largest position.
    fn digits(&self) -> u16 {
        human::commas(self.cells.end - 1).len() as u16
    }

    /// Whether each square has room for its own position and a mark.
    fn is_numbered(&self) -> bool {
        self.grain.tile().0 >= self.digits() + 2 && self.grain.tile().1 > 1
    }

    /// The columns on either side, for the positions at a row's ends.
    fn margin(&self) -> u16 {
        if self.is_numbered() {
            0
        } else {
            self.digits() + 1
        }
    }

    fn byte_width(&self) -> u16 {
        BYTE * self.grain.tile().0 + 1
    }

    fn width(&self) -> u16 {
        self.bytes_per_row * self.byte_width() - 1 + 2 * self.margin()
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, shape: &Shape) {
    let (rows, height) = (shape.rows() as u16, shape.grain.tile().1);
    let is_spaced = height == 1 && rows * 2 <= area.height && shape.grain != Grain::Brick;
    let pitch = height + u16::from(is_spaced);
    let area = area.centered(
        Constraint::Length(shape.width()),
        Constraint::Length((rows - 1) * pitch + height),
    );
    let starts = shape.cells.clone().step_by(shape.per_row() as usize);
    for (row, low) in (0..rows).rev().zip(starts) {
        let (top, end) = (row * pitch, shape.cells.end.min(low + shape.per_row()));
        if !shape.is_numbered() {
            let label = |position| Line::styled(human::commas(position), theme::QUIET);
            let [left, right] = [area.x, area.right() - shape.digits()]
                .map(|x| Rect::new(x, area.y + (height - 1) / 2, shape.digits(), area.height));
            surface.line(label(end - 1).right_aligned(), left, top);
            surface.line(label(low), right, top);
        }
        for (column, start) in (0..shape.bytes_per_row).rev().zip((low..end).step_by(8)) {
            let x = area.x + shape.margin() + column * shape.byte_width();
            let place = Rect::new(x, area.y + top, shape.byte_width() - 1, height);
            let byte = Bitmap::new(shape.grain, (end - start).min(8), 8, place);
            draw_byte(surface, &byte, start, frame, shape.is_numbered());
        }
    }
}

fn draw_byte(
    surface: &mut Surface,
    byte: &Bitmap,
    start: u64,
    frame: &BoardFrame,
    is_numbered: bool,
) {
    byte.draw(surface, theme::ACCENT, |bit| frame.cell(start + bit) > 0);
    let is_counting = frame.scene.filter.kind.cell_type() == CellType::Counter;
    for (bit, tile) in byte.tiles() {
        let position = start + bit;
        let (value, mark) = (frame.cell(position), frame.mark(position));
        surface.clickable(tile, Target::Cell(position));
        let text = match value {
            1.. if is_counting => format!("{value:X}"),
            _ if is_numbered && !is_counting => human::commas(position),
            _ => String::new(),
        };
        if !text.is_empty() {
            let style = if value > 0 {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            byte.label(surface, bit, Span::styled(text.as_str(), style));
        }
        if let Some(mark) = mark {
            let mut span = mark.span();
            if tile.height > 1 {
                span.content.to_mut().push_str(&text);
            }
            byte.highlight(surface, bit, span);
        }
    }
}
