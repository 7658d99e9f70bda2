//! Numerals large enough to read from across a room.

/// Three pixels by five, row by row from the top, the first pixel in the highest bit.
const FONT: [u16; 10] = [
    0b111_101_101_101_111,
    0b010_110_010_010_111,
    0b111_001_111_100_111,
    0b111_001_111_001_111,
    0b101_101_111_001_001,
    0b111_100_111_001_111,
    0b111_100_111_101_111,
    0b111_001_001_001_001,
    0b111_101_111_101_111,
    0b111_101_111_001_111,
];

/// The rows that [`rows`] gives at this zoom.
pub fn height(zoom: u16) -> u16 {
    (5 * zoom).div_ceil(2).max(1)
}

/// A number as rows of block characters, each pixel `zoom` columns wide and as many half-rows
/// tall. At zoom 0 it is ordinary text.
pub fn rows(number: u64, zoom: u16) -> Vec<String> {
    let digits = number.to_string();
    if zoom == 0 {
        return vec![digits];
    }
    let is_lit = |column: usize, half_row: u16| {
        let (x, y) = (column / usize::from(zoom), usize::from(half_row / zoom));
        let glyph = FONT[usize::from(digits.as_bytes()[x / 4] - b'0')];
        x % 4 < 3 && y < 5 && glyph >> (14 - 3 * y - x % 4) & 1 == 1
    };
    let width = (digits.len() * 4 - 1) * usize::from(zoom);
    let block = |column, row: u16| match (is_lit(column, 2 * row), is_lit(column, 2 * row + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..height(zoom))
        .map(|row| (0..width).map(|column| block(column, row)).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ten_is_a_one_and_a_zero() {
        assert_eq!(super::rows(10, 1), ["▄█  █▀█", " █  █ █", "▀▀▀ ▀▀▀"]);
    }
}
