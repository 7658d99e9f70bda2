//! Frames as text that keeps their styles, for snapshots.

use bloomtutor::app::Offscreen;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// The last frame, and under it the same frame with a letter for each cell's style.
///
/// A colour is its initial, and `p` is plain; bold is a capital. Dim is `.`, or `,` in a colour,
/// and `#` is a reversed or filled cell.
pub fn styled(app: &Offscreen) -> String {
    let buffer = app.buffer();
    let row = |cells: &[Cell]| String::from_iter(cells.iter().map(letter));
    let rows = buffer.content.chunks(buffer.area.width.into()).map(row);
    let rows: Vec<_> = rows.map(|row| row.trim_end().to_owned()).collect();
    format!("{}\n\n{}", app.text(), rows.join("\n"))
}

fn letter(cell: &Cell) -> char {
    let has = |modifier| cell.modifier.contains(modifier);
    let initial = match cell.fg {
        Color::Reset => 'p',
        colour => colour.to_string().chars().next().unwrap(),
    };
    match initial {
        _ if has(Modifier::REVERSED) || cell.bg != Color::Reset => '#',
        _ if cell.symbol() == " " => ' ',
        'p' if has(Modifier::DIM) => '.',
        _ if has(Modifier::DIM) => ',',
        _ if has(Modifier::BOLD) => initial.to_ascii_uppercase(),
        _ => initial.to_ascii_lowercase(),
    }
}
