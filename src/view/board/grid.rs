//! Some hundreds of cells as a wrapped bitstring, in groups. Bit 0 is at the bottom right or the
//! top left.

use std::ops::Range;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::BoardFrame;
use crate::filter::{BitOrder, CellType};
use crate::session::Summary;
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::{Surface, Target, theme};

const BYTE: u64 = 8;
/// A textbook counts in tens.
const TEN: u64 = 10;
/// The longest slice that may have a row to itself.
const MAX_SLICE: u64 = 128;

/// How the cells are laid out.
#[derive(Debug, Clone)]
pub struct Shape {
    cells: Range<u64>,
    grain: Grain,
    /// The cells between two gaps.
    group: u16,
    groups_per_row: u16,
    /// Whether the squares show counts, which leave no room for positions.
    has_counts: bool,
}

impl Shape {
    /// The roomiest layout that gives each of `cells` at least a character. A partitioned filter
    /// has a row for each slice if it can.
    pub fn fitting(filter: &Summary, cells: Range<u64>, area: Rect) -> Option<Self> {
        let grains = Grain::all().filter(|grain| grain.bits() == (1, 1));
        let (grains, slice) = (Vec::from_iter(grains), filter.hash_range());
        let has_rows = slice < filter.m && slice <= MAX_SLICE && cells == (0..filter.m);
        let by_slice = grains
            .iter()
            .filter(|_| has_rows)
            .map(|&grain| (grain, slice, 1));
        let group = if filter.hash.is_by_hand() && cells.start == 0 {
            TEN
        } else {
            BYTE
        };
        let wrapped = grains
            .iter()
            .flat_map(|&grain| [2, 4, 1, 8, 16].map(|count| (grain, group, count)));
        let mut shapes = by_slice
            .chain(wrapped)
            .map(|(grain, group, groups_per_row)| Self {
                cells: cells.clone(),
                grain,
                group: group as u16,
                groups_per_row,
                has_counts: filter.kind.cell_type() == CellType::Counter,
            });
        shapes.find(|shape| {
            shape.width() <= area.width
                && shape.rows() <= u64::from(area.height / shape.grain.tile().1)
        })
    }

    fn per_row(&self) -> u64 {
        (self.groups_per_row * self.group).into()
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
        !self.has_counts && self.grain.tile().0 >= self.digits() + 2 && self.grain.tile().1 > 1
    }

    /// The columns on either side, for the positions at a row's ends.
    fn margin(&self) -> u16 {
        if self.is_numbered() {
            0
        } else {
            self.digits() + 1
        }
    }

    fn group_width(&self) -> u16 {
        self.group * self.grain.tile().0 + 1
    }

    fn width(&self) -> u16 {
        self.groups_per_row * self.group_width() - 1 + 2 * self.margin()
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
    let bit0 = frame.scene.filter.bit0;
    let places = |count: u16| {
        bit0.left_to_right(0..count.into())
            .map(|place| place as u16)
    };
    for (row, low) in places(rows).zip(starts) {
        let (top, end) = (row * pitch, shape.cells.end.min(low + shape.per_row()));
        if !shape.is_numbered() {
            let label = |position| Line::styled(human::commas(position), theme::QUIET);
            let [left, right] = [area.x, area.right() - shape.digits()]
                .map(|x| Rect::new(x, area.y + (height - 1) / 2, shape.digits(), area.height));
            let (first, last) = match bit0 {
                BitOrder::Left => (low, end - 1),
                BitOrder::Right => (end - 1, low),
            };
            surface.line(label(first).right_aligned(), left, top);
            surface.line(label(last), right, top);
        }
        for (column, start) in
            places(shape.groups_per_row).zip((low..end).step_by(shape.group.into()))
        {
            let x = area.x + shape.margin() + column * shape.group_width();
            let place = Rect::new(x, area.y + top, shape.group_width() - 1, height);
            let group = Bitmap {
                bit0,
                ..Bitmap::new(
                    shape.grain,
                    (end - start).min(shape.group.into()),
                    shape.group.into(),
                    place,
                )
            };
            draw_group(surface, &group, start, frame, shape.is_numbered());
        }
    }
}

fn draw_group(
    surface: &mut Surface,
    group: &Bitmap,
    start: u64,
    frame: &BoardFrame,
    is_numbered: bool,
) {
    group.draw(surface, theme::ACCENT, |bit| frame.cell(start + bit) > 0);
    let is_counting = frame.scene.filter.kind.cell_type() == CellType::Counter;
    for (bit, tile) in group.tiles() {
        let position = start + bit;
        let (value, mark) = (frame.cell(position), frame.mark(position));
        surface.clickable(tile, Target::Cell(position));
        let text = match value {
            1.. if is_counting => format!("{value:X}"),
            _ if is_numbered => human::commas(position),
            _ => String::new(),
        };
        if !text.is_empty() {
            let style = if value > 0 {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            group.label(surface, bit, Span::styled(text.as_str(), style));
        }
        if let Some(mark) = mark {
            let mut span = mark.span();
            if tile.height > 1 {
                span.content.to_mut().push_str(&text);
            }
            group.highlight(surface, bit, span);
        }
    }
}
