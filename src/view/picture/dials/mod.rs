//! A filter's real bits, beside a bar for each notch of a dial. The dial is the bars' axis.

mod track;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use track::Track;

use crate::course::picture::{Dial, Dials, Live, Quantity, Reading};
use crate::text::human;
use crate::view::bitmap::Bitmap;
use crate::view::board::BoardFrame;
use crate::view::{Surface, Target, theme};

/// What ` ◀ ` and ` ▶` take at the ends of a track.
const ARROWS: (u16, u16) = (3, 2);

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Dials) {
    let setting = picture.setting(frame.is_asking, frame.progress);
    let reading = picture.recipe(&setting).reading();
    let [left, right] = Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)]).areas(area);
    draw_bits(surface, left, picture, &reading);

    let (quantity, first) = (picture.quantity, &picture.dials[0]);
    let title = Line::from(vec![
        Span::raw(format!("{}: ", quantity.name())),
        Span::styled(quantity.write(quantity.of(&reading)), theme::PROBE),
    ]);
    let meaning = |dial: &Dial| format!("{}: {}", dial.variable, dial.variable.noun());
    let meanings = Vec::from_iter(picture.dials.iter().map(meaning)).join(", ");
    let panel = theme::panel(title).title_bottom(Line::from(format!(" {meanings} ")).centered());
    let inner = surface.block(panel, right);
    let formula = picture.formula(&reading, frame.is_asking);
    let rows = [
        Constraint::Length(u16::from(formula.is_some()) + inner.height / 16),
        Constraint::Fill(1),
        Constraint::Length(picture.dials.len() as u16 + 1),
    ];
    let [heading, field, tracks] = Layout::vertical(rows).areas(inner);
    surface.line(
        Line::from(formula.unwrap_or_default()).centered(),
        heading,
        0,
    );

    let labels = |dial: &Dial| (0..=dial.last()).map(|notch| dial.label(notch).len()).max();
    let name_width = picture.dials.iter().filter_map(labels).max().unwrap_or(0) as u16 + 4;
    let room = (inner.width).saturating_sub(name_width + ARROWS.0 + ARROWS.1);
    let axis = Track::new(first, inner.x + name_width + ARROWS.0, room);
    let is_locked = picture.is_locked(frame.is_asking);
    let bars = picture.bars(frame.is_asking, frame.progress);
    draw_bars(surface, field, picture, &axis, &bars, setting[0]);
    for (index, dial) in picture.dials.iter().enumerate() {
        // The first dial's numbers take the row under it.
        let y = tracks.y + index as u16 + u16::from(index > 0);
        let row = Rect::new(tracks.x, y, tracks.width, 1).intersection(tracks);
        let is_selected = index == picture.selected && !is_locked;
        let track = Track { dial, ..axis };
        track.draw(surface, row, index, setting[index], is_selected);
    }
    axis.draw_numbers(surface, tracks);
    for column in 0..axis.width {
        let bar = Rect::new(axis.x + column, field.y, 1, field.height);
        surface.clickable(bar, Target::notch(0, axis.notch(column)));
    }
}

fn draw_bits(surface: &mut Surface, area: Rect, picture: &Dials, reading: &Reading) {
    let recipe = reading.recipe;
    let [items, bits] =
        [(recipe.n, "item"), (recipe.m, "bit")].map(|(n, noun)| human::plural(n, noun));
    let panel = theme::panel(format!("{items} in {bits}"));
    let [above, below] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(panel.inner(area));
    // The largest filter sets the grain, so that more bits take more room.
    let most = picture.extremes().map(|recipe| recipe.m).max();
    let largest = Bitmap::fit(most.unwrap_or(recipe.m), above);
    let shown = recipe.m.min(largest.shown);
    let mut footer = human::plural(recipe.k.into(), "hash");
    if shown < recipe.m {
        footer += &format!("; {} bits shown", human::commas(shown));
    }
    let footer = Line::from(format!(" {footer} ")).centered();
    surface.draw(panel.title_bottom(footer), area);
    let filter = recipe.filter();
    let bitmap = Bitmap::at_grain(largest.grain, shown, above);
    let bitmap =
        bitmap.unwrap_or_else(|| Bitmap::new(largest.grain, shown, largest.per_row, above));
    bitmap.draw(surface, theme::ACCENT, |position| filter.cell(position) > 0);
    let share = format!(" {:>5} set", Quantity::Fill.write(reading.fill));
    let room = usize::from(below.width).saturating_sub(share.len());
    // A thin gauge, since a solid one would pass for more bits.
    let mut gauge = theme::gauge_of(["━", "·"], reading.fill, room);
    gauge.push_span(Span::styled(share, theme::STRONG));
    surface.line(gauge, below, 0);
}

fn draw_bars(
    surface: &mut Surface,
    area: Rect,
    picture: &Dials,
    axis: &Track,
    bars: &[Option<f64>],
    current: usize,
) {
    // A ruled level runs through the middle of a row, so the scale is stretched to put it there.
    let mut per_row = picture.top / (f64::from(area.height) - 0.5);
    let level = picture.line.unwrap_or(picture.top);
    let level_row = (level / per_row - 0.5 + 1e-9).floor().max(0.0);
    per_row = level / (level_row + 0.5);
    let put = |surface: &mut Surface, x: u16, row: u16, span: Span| {
        if row < area.height {
            let cells = Rect::new(x, area.bottom() - 1 - row, span.width() as u16, 1);
            surface.draw(span, cells.intersection(area));
        }
    };
    // While bars are to come, the top of the scale would say how high they go.
    let is_labelled = picture.line.is_some() || !bars.contains(&None);
    let spine = axis.x.saturating_sub(2);
    for row in 0..area.height {
        put(surface, spine, row, Span::styled("│", theme::QUIET));
    }
    if is_labelled {
        let (row, label) = (level_row as u16, picture.quantity.write(level));
        put(
            surface,
            spine.saturating_sub(label.len() as u16 + 1),
            row,
            label.into(),
        );
        put(surface, spine, row, Span::styled("┤", theme::QUIET));
        let rule = "╌".repeat(picture.line.map_or(0, |_| usize::from(axis.width) + 1));
        put(surface, spine + 1, row, Span::styled(rule, theme::CAUTION));
    }
    // The current bar comes last, in case it shares its column.
    for notch in (0..bars.len()).chain([current]) {
        let (x, width) = axis.bar(notch);
        let Some(value) = bars[notch] else {
            put(
                surface,
                axis.centre(notch),
                0,
                Span::styled("·", theme::QUIET),
            );
            continue;
        };
        let style = match notch == current {
            true => theme::PROBE,
            false => theme::ACCENT,
        };
        let eighths = ((value / per_row * 8.0).round() as usize).max(usize::from(value > 0.0));
        let is_cut = eighths > 8 * usize::from(area.height);
        for row in 0..area.height {
            let glyph = match is_cut && row + 1 == area.height {
                true => "▲",
                false => theme::upright_bar(eighths, row),
            };
            put(
                surface,
                x,
                row,
                Span::styled(glyph.repeat(width.into()), style),
            );
        }
    }
}
