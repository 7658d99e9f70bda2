//! A frame of the app as an SVG picture.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::Palette;
use super::canvas::Canvas;
use super::glyph::{self, HEIGHT, Rectangle, Shape, WIDTH};
use super::html::escape;
use super::palette::Rgb;

const FONTS: &str = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";
/// From the top of a cell to the foot of its letters.
const BASELINE: i32 = 15;

/// A cell that shows, with its place in the picture.
struct Placed<'a> {
    cell: &'a Cell,
    x: i32,
    columns: i32,
}

/// A character that is left to a font.
struct Letter<'a> {
    symbol: &'a str,
    centre: i32,
    ink: Rgb,
    modifier: Modifier,
}

/// Draws a buffer as SVG that works inside a page or as a file of its own.
///
/// Every character is placed on the grid, and lines, blocks and dots are drawn as shapes, so the
/// picture holds together in any font. Its words are repeated as its text alternative.
pub fn svg(buffer: &Buffer, palette: Palette) -> String {
    document(buffer, &shapes_and_text(buffer, palette), palette)
}

/// A picture for a page, without the blank rows at its foot; nothing for an empty one.
pub fn figure(picture: &Buffer) -> String {
    let Some(last) = picture
        .content
        .iter()
        .rposition(|cell| *cell != Cell::EMPTY)
    else {
        return String::new();
    };
    let (mut picture, mut area) = (picture.clone(), picture.area);
    area.height = picture.pos_of(last).1 + 1;
    picture.resize(area);
    format!("<figure>{}</figure>\n", svg(&picture, Palette::PAPER))
}

/// The elements that draw a buffer's cells.
pub(super) fn shapes_and_text(buffer: &Buffer, palette: Palette) -> String {
    let (mut grounds, mut drawing) = (Canvas::default(), Canvas::default());
    let mut text = String::new();
    for (row, cells) in (0..).zip(rows(buffer)) {
        let y = row * HEIGHT;
        let mut letters = Vec::new();
        for Placed { cell, x, columns } in placed(cells) {
            let (ink, ground) = palette.colours(cell);
            for column in (0..columns).filter(|_| ground != palette.background) {
                let corner = (x + column * WIDTH, y);
                grounds.draw(
                    Shape::Rectangle(Rectangle::CELL, 100),
                    corner,
                    ground,
                    ground,
                );
            }
            match shapes(cell) {
                Some(shapes) => {
                    (shapes.into_iter()).for_each(|shape| drawing.draw(shape, (x, y), ink, ground));
                }
                None => letters.push(Letter {
                    symbol: cell.symbol(),
                    centre: x + columns * WIDTH / 2,
                    ink,
                    modifier: cell.modifier,
                }),
            }
        }
        let runs = letters.chunk_by(Letter::runs_into);
        text.extend(runs.filter_map(|run| text_element(run, y + BASELINE)));
    }
    format!("{grounds}{drawing}{text}")
}

/// A whole picture around `elements`, with the size and the words of `buffer`.
pub(super) fn document(buffer: &Buffer, elements: &str, palette: Palette) -> String {
    let (margin, background) = (palette.margin, palette.background);
    let width = i32::from(buffer.area.width) * WIDTH + 2 * margin;
    let height = i32::from(buffer.area.height) * HEIGHT + 2 * margin;
    let (words, radius) = (escape(&words(buffer)), margin / 2);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{words}">
<rect width="{width}" height="{height}" rx="{radius}" fill="{background}"/>
<g transform="translate({margin} {margin})" font-family="{FONTS}" font-size="16" text-anchor="middle">
{elements}</g>
</svg>
"#
    )
}

fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1))
}

/// A row without the cells that wide characters cover.
fn placed(cells: &[Cell]) -> impl Iterator<Item = Placed<'_>> {
    let mut column = 0;
    std::iter::from_fn(move || {
        let cell = cells.get(column as usize)?;
        let (x, columns) = (column * WIDTH, cell.symbol().width().max(1) as i32);
        column += columns;
        Some(Placed { cell, x, columns })
    })
}

fn shapes(cell: &Cell) -> Option<Vec<Shape>> {
    glyph::shapes(cell.symbol().parse().ok()?)
}

impl Letter<'_> {
    /// A `<text>` takes one position for each UTF-16 unit, so a longer symbol must stand alone.
    fn runs_into(&self, next: &Self) -> bool {
        let is_one_unit = |letter: &Self| letter.symbol.encode_utf16().count() == 1;
        (self.ink, self.modifier) == (next.ink, next.modifier)
            && is_one_unit(self)
            && is_one_unit(next)
    }
}

fn text_element(run: &[Letter], baseline: i32) -> Option<String> {
    // SVG drops leading and repeated spaces before it hands out the positions.
    let is_space = |letter: &Letter| letter.symbol == " ";
    let end = run.iter().rposition(|letter| !is_space(letter))?;
    let kept = (0..=end).filter(|&at| !is_space(&run[at]) || (at > 0 && !is_space(&run[at - 1])));
    let (centres, symbols): (Vec<String>, String) = kept
        .map(|at| (run[at].centre.to_string(), run[at].symbol))
        .unzip();
    let Letter { ink, modifier, .. } = run[0];
    let looks = [
        (Modifier::BOLD, r#" font-weight="700""#),
        (Modifier::ITALIC, r#" font-style="italic""#),
        (Modifier::CROSSED_OUT, r#" text-decoration="line-through""#),
    ];
    let looks = looks.iter().filter(|(flag, _)| modifier.contains(*flag));
    Some(format!(
        "<text x=\"{}\" y=\"{baseline}\" fill=\"{ink}\"{}>{}</text>\n",
        centres.join(" "),
        looks.map(|(_, attribute)| *attribute).collect::<String>(),
        escape(&symbols)
    ))
}

/// The picture's words, row by row, without its lines, blocks and dots.
pub(super) fn words(buffer: &Buffer) -> String {
    let is_drawing = |c| matches!(c, '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}');
    let line = |cells| {
        let text: String = placed(cells).map(|placed| placed.cell.symbol()).collect();
        let words = text.split(|c| c == ' ' || is_drawing(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    rows(buffer).filter_map(line).collect::<Vec<_>>().join("; ")
}
