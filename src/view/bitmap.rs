//! An array of bits in any area, at the coarsest grain that shows them all: from big squares down
//! to braille dots. It reads like a wrapped bitstring, so bit 0 is at the bottom right
//! unless it is asked to be on the left, which puts it at the top left.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::symbols::{braille::BRAILLE, pixel::QUADRANTS};
use ratatui::text::Span;

use super::{Surface, theme};
use crate::filter::BitOrder;

/// The rows that the largest square takes.
const MAX_SQUARE: u16 = 6;

/// How large one bit is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// Twice as many columns as this many rows, with a gap around it.
    Square(u16),
    /// Three columns.
    Brick,
    /// Two columns.
    Spaced,
    /// One character.
    Character,
    /// Two bits to a character.
    Half,
    /// Four bits to a character.
    Quadrant,
    /// Eight bits to a character.
    Braille,
}

impl Grain {
    /// Every grain, coarsest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let small = [Self::Brick, Self::Spaced, Self::Character];
        let shared = [Self::Half, Self::Quadrant, Self::Braille];
        let squares = (2..=MAX_SQUARE).rev().map(Self::Square);
        squares.chain(small).chain(shared)
    }

    /// The columns and rows of a tile, which is the least that can be drawn by itself.
    pub fn tile(self) -> (u16, u16) {
        match self {
            Self::Square(rows) => (2 * rows, rows),
            Self::Brick => (3, 1),
            Self::Spaced => (2, 1),
            _ => (1, 1),
        }
    }

    /// The bits across and down a tile.
    pub fn bits(self) -> (u64, u64) {
        match self {
            Self::Half => (1, 2),
            Self::Quadrant => (2, 2),
            Self::Braille => (2, 4),
            _ => (1, 1),
        }
    }

    /// The bits across and down that `area` has room for.
    pub fn room(self, area: Rect) -> (u64, u64) {
        let ((width, height), (across, down)) = (self.tile(), self.bits());
        (
            u64::from(area.width / width) * across,
            u64::from(area.height / height) * down,
        )
    }

    /// One row of a tile. `pattern` has its bits in reading order, the first one lowest.
    fn glyphs(self, pattern: usize, row: u16) -> String {
        match self {
            Self::Braille => BRAILLE[pattern].into(),
            Self::Square(rows) if pattern == 0 => {
                let dot = if row == (rows - 1) / 2 { "·" } else { "" };
                format!("{dot:^0$}", usize::from(2 * rows - 1))
            }
            Self::Square(rows) => {
                let block = if row + 1 < rows { "█" } else { "▀" };
                block.repeat(usize::from(2 * rows - 1))
            }
            _ if pattern == 0 => "·".into(),
            Self::Brick => "▆▆".into(),
            Self::Spaced | Self::Character => "■".into(),
            Self::Half => [' ', '▀', '▄', '█'][pattern].into(),
            Self::Quadrant => QUADRANTS[pattern].into(),
        }
    }
}

/// Where each bit of an array goes.
#[derive(Debug, Clone, Copy)]
pub struct Bitmap {
    /// How large each bit is.
    pub grain: Grain,
    /// The bits on show, from bit 0. If that is not all of them, the picture must say so.
    pub shown: u64,
    /// The bits in each row.
    pub per_row: u64,
    /// The part of the area that the bits take.
    pub area: Rect,
    /// The side on which bit 0 is.
    pub bit0: BitOrder,
}

impl Bitmap {
    /// Lays out `len` bits in the middle of `area`, or as many as fit at the finest grain.
    pub fn fit(len: u64, area: Rect) -> Self {
        let whole = Grain::all().find_map(|grain| Self::at_grain(grain, len, area));
        whole.unwrap_or_else(|| {
            let (across, down) = Grain::Braille.room(area);
            Self::new(Grain::Braille, len.min(across * down), across, area)
        })
    }

    /// Lays out all `len` bits at one grain, in rows of whole bytes, if they fit.
    pub fn at_grain(grain: Grain, len: u64, area: Rect) -> Option<Self> {
        let (across, down) = grain.room(area);
        let widths = (8..=across.min(len)).step_by(8);
        let widths = widths.chain(Some(len).filter(|len| (1..=across).contains(len)));
        // Full rows look best, and then a shape like the area's.
        let misfit = |per_row: &u64| {
            let stretch = (per_row * down) as f64 / (len.div_ceil(*per_row) * across) as f64;
            let is_ragged = !len.is_multiple_of(*per_row);
            stretch.ln().abs() + f64::from(u8::from(is_ragged))
        };
        let fitting = widths.filter(|per_row| len.div_ceil(*per_row) <= down);
        let per_row = fitting.min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
        Some(Self::new(grain, len, per_row, area))
    }

    /// Lays out `shown` bits in rows of `per_row`, in the middle of `area`.
    pub fn new(grain: Grain, shown: u64, per_row: u64, area: Rect) -> Self {
        let ((width, height), (across, down)) = (grain.tile(), grain.bits());
        let per_row = per_row.max(1);
        let length = |tiles: u64, size: u16| {
            Constraint::Length(u16::try_from(tiles * u64::from(size)).unwrap_or(u16::MAX))
        };
        let area = area.centered(
            length(per_row.div_ceil(across), width),
            length(shown.div_ceil(per_row).div_ceil(down), height),
        );
        Self {
            grain,
            shown,
            per_row,
            area,
            bit0: BitOrder::Right,
        }
    }

    /// The tile that holds a bit, if that bit is on show.
    pub fn tile(&self, position: u64) -> Option<Rect> {
        let ((width, height), (across, down)) = (self.grain.tile(), self.grain.bits());
        let back = |end: u16, tiles: u64, size: u16| {
            end.checked_sub(u16::try_from((tiles + 1).checked_mul(size.into())?).ok()?)
        };
        let x = back(self.area.right(), position % self.per_row / across, width)?;
        let y = back(self.area.bottom(), position / self.per_row / down, height)?;
        let is_inside = position < self.shown && x >= self.area.x && y >= self.area.y;
        is_inside.then(|| match self.bit0 {
            BitOrder::Right => Rect::new(x, y, width, height),
            BitOrder::Left => {
                let (right, below) = (
                    self.area.right() - x - width,
                    self.area.bottom() - y - height,
                );
                Rect::new(self.area.x + right, self.area.y + below, width, height)
            }
        })
    }

    /// Each tile, with the lowest position in it.
    pub fn tiles(&self) -> impl Iterator<Item = (u64, Rect)> {
        let (across, down) = self.grain.bits();
        let starts = (0..self.shown).step_by((self.per_row * down) as usize);
        starts
            .flat_map(move |start| (start..start + self.per_row).step_by(across as usize))
            .filter_map(|position| Some((position, self.tile(position)?)))
    }

    /// Draws the bits, with those that are set in `style`.
    pub fn draw(&self, surface: &mut Surface, style: Style, is_set: impl Fn(u64) -> bool) {
        let (across, down) = self.grain.bits();
        for (lowest, tile) in self.tiles() {
            let dot = |index: u64| {
                let (column, row) = match self.bit0 {
                    BitOrder::Right => (across - 1 - index % across, down - 1 - index / across),
                    BitOrder::Left => (index % across, index / across),
                };
                let position = lowest + row * self.per_row + column;
                let exists = position < self.shown && lowest % self.per_row + column < self.per_row;
                usize::from(exists && is_set(position)) << index
            };
            let pattern = (0..across * down).map(dot).sum();
            let style = if pattern == 0 { theme::QUIET } else { style };
            for row in 0..tile.height {
                let glyphs = self.grain.glyphs(pattern, row);
                put(surface, tile.x, tile.y + row, &glyphs, style);
            }
        }
    }

    /// Writes on a bit that has been drawn: across its square, or else in its place.
    pub fn label(&self, surface: &mut Surface, position: u64, text: Span) {
        let Some(tile) = self.tile(position) else {
            return;
        };
        let (y, width) = (tile.y + (tile.height - 1) / 2, (tile.width - 1).max(1));
        let is_solid = (surface.buffer.cell((tile.x, y)))
            .is_some_and(|cell| cell.symbol() == "█" || cell.modifier.contains(Modifier::REVERSED));
        let style = match is_solid || self.grain.bits() != (1, 1) {
            true => text.style.not_dim().reversed(),
            false => Style::new().not_dim().patch(text.style),
        };
        let text = format!("{:^1$}", text.content, usize::from(width));
        put(surface, tile.x, y, &text, style);
    }

    /// Picks out a bit that has been drawn, in the style of `mark` and with its glyph: on the
    /// bit's square, beside it, or at a fine grain in place of the character that holds it.
    pub fn highlight(&self, surface: &mut Surface, position: u64, mark: Span) {
        let Some(tile) = self.tile(position) else {
            return;
        };
        let style = mark.style.fg(mark.style.fg.unwrap_or_default()).not_dim();
        surface.buffer.set_style(tile, style);
        match self.grain {
            Grain::Brick | Grain::Spaced => {
                put(surface, tile.x + 1, tile.y, &mark.content, style.reversed())
            }
            Grain::Character => put(surface, tile.x, tile.y, &mark.content, style.reversed()),
            _ => self.label(surface, position, mark),
        }
    }
}

/// Writes one-column glyphs straight to the cells, since a frame can have thousands of tiles.
fn put(surface: &mut Surface, x: u16, y: u16, glyphs: &str, style: Style) {
    for (x, glyph) in (x..).zip(glyphs.chars()) {
        if let Some(cell) = surface.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    fn drawn(len: u64, width: u16, height: u16, is_set: impl Fn(u64) -> bool) -> (Bitmap, String) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let bitmap = Bitmap::fit(len, buffer.area);
        bitmap.draw(&mut Surface::new(&mut buffer), theme::PLAIN, is_set);
        let text = buffer.content.iter().map(|cell| cell.symbol()).collect();
        (bitmap, text)
    }

    #[test]
    fn bit_zero_is_at_the_bottom_right_at_every_grain() {
        let first = |len, width| drawn(len, width, 1, |position| position == 0).1;
        assert_eq!(first(8, 8), "·······■");
        assert_eq!(first(16, 8), "·······▄");
        assert_eq!(first(16, 4), "···▗");
        assert_eq!(first(32, 4), "⠀⠀⠀⢀");
    }

    #[test]
    fn too_many_bits_give_one_dot_for_each_set_bit_on_show() {
        for (width, height) in [(0, 0), (1, 1), (7, 3), (50, 6)] {
            let (bitmap, text) = drawn(1 << 40, width, height, |position| position % 3 == 0);
            let dots = text.chars().map(|c| (c as u32 - 0x2800).count_ones());
            assert_eq!(bitmap.shown, u64::from(width * height) * 8);
            assert_eq!(u64::from(dots.sum::<u32>()), bitmap.shown.div_ceil(3));
        }
    }
}
