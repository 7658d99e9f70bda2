//! The drawing characters as geometry, so that they join up whatever fonts the reader has.

/// A cell's width, in the picture's units.
pub const WIDTH: i32 = 10;
/// A cell's height.
pub const HEIGHT: i32 = 20;

/// A rectangle. Its measures are in eighths of a unit, which hold every block character exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// One part of a character, measured from its cell's top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A rectangle, and how dark it is in percent.
    Rectangle(Rectangle, u32),
    /// A dot with this centre.
    Dot(i32, i32),
    /// Relative path data, to be filled.
    Solid(&'static str),
    /// Relative path data, to be drawn as a thin line.
    Outline(&'static str),
}

impl Rectangle {
    /// How many of a slab's measures make a unit.
    pub const GRAIN: i32 = 8;

    /// A whole cell.
    pub const CELL: Self = Self::eighths(0, 0, 8, 8);

    const fn eighths(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x: x * WIDTH,
            y: y * HEIGHT,
            width: width * WIDTH,
            height: height * HEIGHT,
        }
    }
}

const RING: &str = "m1.5 10a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0";
const PUPIL: &str = "m3.2 10a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0";
const SQUARE: &str = "m.5 5.5h9v9h-9z";
const DOWN: &str = "m1 6.5h8l-4 8z";
const UP: &str = "m1 14h8l-4-8z";

/// The parts of a drawing character; `None` for one that is left to a font.
pub fn shapes(symbol: char) -> Option<Vec<Shape>> {
    let block =
        |x, y, width, height| Shape::Rectangle(Rectangle::eighths(x, y, width, height), 100);
    let after = |first: char| symbol as i32 - first as i32;
    Some(match symbol {
        '╭' => vec![Shape::Outline("m10 10a5 5 0 0 0-5 5v5")],
        '╮' => vec![Shape::Outline("m0 10a5 5 0 0 1 5 5v5")],
        '╯' => vec![Shape::Outline("m0 10a5 5 0 0 0 5-5v-5")],
        '╰' => vec![Shape::Outline("m10 10a5 5 0 0 1-5-5v-5")],
        '╌' | '┄' | '┈' => vec![Shape::Outline("m1 10h3m2 0h3")],
        '╎' | '┆' | '┊' => vec![Shape::Outline("m5 1v3m0 2v3m0 2v3m0 2v3")],
        '▀' => vec![block(0, 0, 8, 4)],
        '▁'..='█' => vec![block(0, 7 - after('▁'), 8, 1 + after('▁'))],
        '▉'..='▏' => vec![block(0, 0, 7 - after('▉'), 8)],
        '▐' => vec![block(4, 0, 4, 8)],
        '░'..='▓' => vec![Shape::Rectangle(
            Rectangle::CELL,
            25 * (1 + after('░') as u32),
        )],
        '▔' => vec![block(0, 0, 8, 1)],
        '▕' => vec![block(7, 0, 1, 8)],
        '▖'..='▟' => {
            let quadrants = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14][after('▖') as usize];
            let corners = [(0, 0), (4, 0), (0, 4), (4, 4)];
            let lit = chosen(corners, quadrants);
            lit.map(|(x, y)| block(x, y, 4, 4)).collect()
        }
        '\u{2800}'..='\u{28ff}' => {
            #[rustfmt::skip]
            let dots = [(2, 2), (2, 7), (2, 12), (7, 2), (7, 7), (7, 12), (2, 17), (7, 17)];
            let raised = chosen(dots, after('\u{2800}'));
            raised.map(|(x, y)| Shape::Dot(x, y)).collect()
        }
        '■' => vec![Shape::Solid(SQUARE)],
        '□' => vec![Shape::Outline(SQUARE)],
        '●' => vec![Shape::Solid(RING), Shape::Outline(RING)],
        '◉' => vec![Shape::Solid(PUPIL), Shape::Outline(RING)],
        '○' => vec![Shape::Outline(RING)],
        '▼' => vec![Shape::Solid(DOWN), Shape::Outline(DOWN)],
        '▽' => vec![Shape::Outline(DOWN)],
        '▲' => vec![Shape::Solid(UP), Shape::Outline(UP)],
        '△' => vec![Shape::Outline(UP)],
        _ => return lines(symbol),
    })
}

/// A straight box-drawing character: arms that run from the cell's centre to its edges.
fn lines(symbol: char) -> Option<Vec<Shape>> {
    // A character's place in each row has a bit for each arm: left, right, up, down.
    let weights = [(" ╴╶─╵┘└┴╷┐┌┬│┤├┼", 4), (" ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋", 10)];
    let (arms, half) = weights.into_iter().find_map(|(row, half)| {
        let arms = row.chars().position(|known| known == symbol);
        Some((arms.filter(|arms| *arms > 0)?, half))
    })?;
    let (x, y) = (Rectangle::CELL.width / 2, Rectangle::CELL.height / 2);
    let all = [
        (0, y - half, x + half, 2 * half),
        (x - half, y - half, x + half, 2 * half),
        (x - half, 0, 2 * half, y + half),
        (x - half, y - half, 2 * half, y + half),
    ];
    let slabs = chosen(all, arms as i32).map(|(x, y, width, height)| Rectangle {
        x,
        y,
        width,
        height,
    });
    Some(slabs.map(|slab| Shape::Rectangle(slab, 100)).collect())
}

/// The parts whose bits are set in `mask`, the first part being bit 0.
fn chosen<T, const N: usize>(parts: [T; N], mask: i32) -> impl Iterator<Item = T> {
    let numbered = (0..).zip(parts);
    numbered.filter_map(move |(bit, part)| (mask >> bit & 1 == 1).then_some(part))
}
