//! Two hashes, one over the other, with a mark between them wherever a bit has flipped.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::course::picture::{Avalanche, Control};
use crate::text::human;
use crate::view::board::BoardFrame;
use crate::view::{Surface, Target, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Avalanche) {
    let panel = theme::panel("The first 64 bits of each hash");
    let inner = panel.inner(area);
    surface.draw(panel, area);
    let (pitch, gap) = match inner.width {
        135.. => (2, " "),
        71.. => (1, " "),
        _ => (1, ""),
    };
    let width = 64 * pitch + 7 * gap.len() as u16;
    let spacing = if inner.height >= 13 { 2 } else { 1 };
    let inner = inner.centered(
        Constraint::Length(width),
        Constraint::Length(6 * spacing + 1),
    );
    let shown = if frame.is_asking {
        0
    } else {
        (frame.progress * 64.0) as u32
    };
    let is_set = |word: u64, index: u32| word >> (63 - index) & 1 == 1;
    let has_flipped = |index| index < shown && is_set(picture.flips(), index);
    let row = |cell: &dyn Fn(u32) -> (&'static str, Style)| {
        let spans = (0..64).map(|index| {
            let (glyph, style) = cell(index);
            let gap = if index % 8 == 7 { gap } else { "" };
            Span::styled(format!("{glyph:0$}{gap}", usize::from(pitch)), style)
        });
        Line::from_iter(spans)
    };
    let digit = |hash, index| {
        let style = if has_flipped(index) {
            theme::PROBE.bold()
        } else {
            theme::QUIET
        };
        (if is_set(hash, index) { "1" } else { "0" }, style)
    };
    let (original, changed) = (&picture.original, picture.changed());
    let letter = picture.variants[picture.selected].0;
    let title = |item: &str, positions: Option<&[u64]>| {
        let letters = item.chars().enumerate().map(|(index, c)| {
            let style = if index == letter {
                theme::PROBE.bold().reversed()
            } else {
                theme::STRONG
            };
            Span::styled(human::printable(&c.to_string()).into_owned(), style)
        });
        let place =
            positions.map(|positions| format!("  lands on {}", human::list(positions, "and")));
        Line::from_iter(letters.chain(place.map(Span::raw)))
    };
    let flipped = (0..64).filter(|index| has_flipped(*index)).count();
    let mut tally = theme::gauge(flipped as f64 / 64.0, 32);
    tally.push_span(Span::styled(
        format!("  {flipped} of 64 bits flipped"),
        theme::STRONG,
    ));
    let lines = [
        title(&original.item, Some(&original.positions)),
        row(&|index| digit(original.hash, index)),
        row(&|index| (if has_flipped(index) { "↓" } else { "" }, theme::PROBE)),
        row(&|index| match index < shown {
            true => digit(changed.hash, index),
            false => ("?", theme::QUIET),
        }),
        title(&changed.item, (shown == 64).then_some(&changed.positions)),
        Line::default(),
        if frame.is_asking {
            Line::default()
        } else {
            tally
        },
    ];
    for (index, line) in (0..).zip(lines) {
        surface.line(line, inner, index * spacing);
    }
    for (notch, (letter, _)) in picture.variants.iter().enumerate() {
        let cell = Rect::new(inner.x + *letter as u16, inner.y + 4 * spacing, 1, 1);
        surface.clickable(cell, Target::Control(Control::Set { control: 0, notch }));
    }
}
