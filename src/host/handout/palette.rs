//! The colours that a picture gives to a terminal's styles.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// Colours for a background, for plain text, and for the six ANSI hues.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Palette {
    pub(super) background: Rgb,
    /// The space around the cells, in the picture's units.
    pub(super) margin: i32,
    foreground: Rgb,
    /// Red, green, yellow, blue, magenta and cyan.
    hues: [Rgb; 6],
}

/// `0xrrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rgb(u32);

/// How much of its colour dim text keeps, in percent.
const DIM: u32 = 62;

impl Palette {
    /// Dark inks on white, all of which survive a black-and-white printer.
    pub const PAPER: Self = Self::new(
        0xffffff,
        0x111111,
        [0xa3141c, 0x14602b, 0x7a4f00, 0x1c3f9e, 0x7d1f7a, 0x07556b],
        0,
    );

    /// A dark terminal window.
    pub const TERMINAL: Self = Self::new(
        0x14171f,
        0xe2e5ec,
        [0xff7b7f, 0x85d98b, 0xf0c96b, 0x7fb0ff, 0xe39bf2, 0x62d3e8],
        16,
    );

    const fn new(background: u32, foreground: u32, hues: [u32; 6], margin: i32) -> Self {
        let [r, g, y, b, m, c] = hues;
        Self {
            background: Rgb(background),
            margin,
            foreground: Rgb(foreground),
            hues: [Rgb(r), Rgb(g), Rgb(y), Rgb(b), Rgb(m), Rgb(c)],
        }
    }

    /// The colour of a cell's character, and the colour behind it.
    pub(super) fn colours(self, cell: &Cell) -> (Rgb, Rgb) {
        let mut ink = self.hue(cell.fg).unwrap_or(self.foreground);
        let mut ground = self.hue(cell.bg).unwrap_or(self.background);
        if cell.modifier.contains(Modifier::DIM) {
            ink = ink.over(ground, DIM);
        }
        if cell.modifier.contains(Modifier::REVERSED) {
            (ink, ground) = (ground, ink);
        }
        (ink, ground)
    }

    fn hue(self, colour: Color) -> Option<Rgb> {
        use Color::{Blue, Cyan, Green, Magenta, Red, Yellow};
        let mut hues = [Red, Green, Yellow, Blue, Magenta, Cyan].into_iter();
        hues.position(|hue| hue == colour).map(|at| self.hues[at])
    }
}

impl Rgb {
    /// `percent` of this colour, and the rest of `ground`.
    pub fn over(self, ground: Self, percent: u32) -> Self {
        let channel = |shift: u32| {
            let (top, bottom) = (self.0 >> shift & 0xff, ground.0 >> shift & 0xff);
            ((top * percent + bottom * (100 - percent)) / 100) << shift
        };
        Self(channel(16) | channel(8) | channel(0))
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
