//! Two hashes as grids of bits, and a third grid that is lit wherever they differ.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::course::picture::Avalanche;
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::BoardFrame;
use crate::view::{Surface, Target, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Avalanche) {
    let inner = surface.block(theme::panel("The first 64 bits of each hash"), area);
    let columns: [Rect; 3] =
        Layout::horizontal([Constraint::Length(inner.width / 3); 3]).areas(inner);
    let title_rows = 1 + u16::from(inner.height > 10);
    let [first, second, flips] = columns.map(|column| grid(column, title_rows));
    let progress = frame.revealed();
    // The highest bit comes first, at the top left.
    let hidden = 64 - (progress * 64.0) as u64;
    let known = |word: u64, position: u64| position >= hidden && word >> position & 1 == 1;

    let (original, changed) = (&picture.original, picture.changed());
    first.draw(surface, theme::ACCENT, |at| original.hash >> at & 1 == 1);
    second.draw(surface, theme::ACCENT, |at| known(changed.hash, at));
    flips.draw(surface, theme::PROBE, |at| known(picture.flips(), at));
    for (position, _) in second.tiles().filter(|(position, _)| *position < hidden) {
        second.label(surface, position, Span::styled("?", theme::QUIET));
    }

    let letter = picture.variants[picture.selected].0;
    let name = |item: &str| {
        let letters = item.chars().enumerate().map(|(index, c)| {
            let style = match index == letter {
                true => theme::PROBE.bold().reversed(),
                false => theme::STRONG,
            };
            Span::styled(human::printable(&c.to_string()).into_owned(), style)
        });
        Line::from_iter(letters)
    };
    let flipped = (0..64).filter(|at| known(picture.flips(), *at)).count();
    let tally = match frame.is_asking {
        true => Line::styled("bits that differ", theme::QUIET),
        false => Line::styled(format!("{flipped} of 64 differ"), theme::PROBE.bold()),
    };
    let y = first.area.y.saturating_sub(title_rows).max(inner.y);
    let titles = [name(&original.item), name(&changed.item), tally];
    let places = [0, 1, 2].map(|index| {
        let width = Constraint::Length(titles[index].width() as u16);
        Rect {
            y,
            height: 1,
            ..columns[index]
        }
        .centered_horizontally(width)
    });
    for (title, place) in titles.into_iter().zip(places) {
        surface.draw(title, place.intersection(inner));
    }
    for (notch, (letter, _)) in picture.variants.iter().enumerate() {
        let cell = Rect::new(places[1].x + *letter as u16, y, 1, 1);
        surface.clickable(cell, Target::notch(0, notch));
    }
}

/// Eight rows of a byte each, under the title and clear of the next column.
fn grid(column: Rect, title_rows: u16) -> Bitmap {
    let place = Rect {
        y: column.y + title_rows,
        height: column.height.saturating_sub(title_rows),
        width: column.width.saturating_sub(2),
        x: column.x + 1,
    };
    let grain = Grain::all().find(|grain| matches!(grain.room(place), (8.., 8..)));
    Bitmap::new(grain.unwrap_or(Grain::Braille), 64, 8, place)
}
