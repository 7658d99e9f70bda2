//! Filters in rows with their bits in columns, and under a rule what the columns come to.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::course::picture::{Combined, Operator, Stack};
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::{BoardFrame, Mark, cut};
use crate::view::{Surface, theme};

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, stack: &Stack) {
    let panel = theme::panel(match stack.operator.filter(|_| !frame.is_asking) {
        Some(Operator::Or) => "OR: the bits in either",
        Some(Operator::And) => "AND: the bits in both",
        None => "Filters",
    });
    let inner = surface.block(panel, area);
    let rows = stack.rows(frame.scene);
    let Some(m) = rows.iter().map(|row| row.bits.len() as u64).max() else {
        return;
    };
    let result = stack.combined(&rows);
    let [names, bits] = Layout::horizontal([Constraint::Ratio(2, 7), Constraint::Fill(1)])
        .spacing(1)
        .areas(inner);

    // One line has the positions, and another the rule.
    let (count, lines) = (
        rows.len() as u16 + u16::from(result.is_some()),
        1 + u16::from(result.is_some()),
    );
    let most = inner.height.saturating_sub(lines) / count;
    let model = layout(
        m,
        Rect {
            height: most,
            ..bits
        },
    );
    let pitch = most.min(model.area.height + 1 + u16::from(model.area.height == 1));
    let top = inner.y
        + inner
            .height
            .saturating_sub(pitch * count + lines)
            .div_ceil(2);
    let row_at = |y: u16| Bitmap {
        area: Rect { y, ..model.area },
        bit0: frame.scene.filter.bit0,
        ..model
    };
    let label = |surface: &mut Surface, y: u16, name: Span, caption: Span| {
        let y = y + model.area.height.saturating_sub(2) / 2;
        let place = Rect::new(names.x, y, names.width, pitch.min(2)).intersection(inner);
        let caption = caption.clone().content(cut(&caption.content, names.width));
        match pitch {
            2.. => {
                surface.line(name, place, 0);
                surface.line(caption, place, 1);
            }
            _ => surface.line(vec![name, Span::raw(" "), caption], place, 0),
        }
    };

    draw_positions(surface, &row_at(top), inner);
    for (y, row) in (0..).map(|index| top + 1 + index * pitch).zip(&rows) {
        let shown = model.shown.min(row.bits.len() as u64);
        let bitmap = Bitmap { shown, ..row_at(y) };
        draw_bits(surface, &bitmap, theme::ACCENT, |at| Some(row.bits[at]));
        let name = Span::styled(human::shortened(&row.name), theme::STRONG);
        let is_in_use = result.is_none() && row.name == frame.scene.filter.name;
        let name = match is_in_use && !stack.shows_counts {
            true => name.clone().content(format!("{} ◂ in use", name.content)),
            false => name,
        };
        label(surface, y, name, Span::raw(stack.caption(row)));
    }
    if let Some((operator, result)) = stack.operator.zip(result) {
        let y = top + 1 + rows.len() as u16 * pitch;
        let rule = Span::styled("─".repeat(inner.width.into()), theme::QUIET);
        surface.line(rule, inner, y - inner.y);
        let verdict = draw_result(surface, &row_at(y + 1), frame, stack, &result);
        // Which operator it takes may be the question.
        let name = if frame.is_asking {
            "result".into()
        } else {
            operator.to_string()
        };
        let name = Span::styled(name, theme::GOOD.bold());
        label(surface, y + 1, name, verdict);
    }
    if model.shown < m {
        let note = format!("the first {} bits of {m}", model.shown);
        surface.line(Span::styled(note, theme::QUIET), names, 0);
    }
}

/// One row of bits if they fit in one, so that each column is one position.
fn layout(m: u64, area: Rect) -> Bitmap {
    let mut grains = Grain::all().filter(|grain| grain.bits() == (1, 1));
    let fits = |grain: &Grain| matches!(grain.room(area), (across, 1..) if across >= m);
    let grain = grains.find(fits);
    // Filters of several lines each need a blank one between them.
    let area_with_gap = Rect {
        height: area.height - u16::from(area.height > 2),
        ..area
    };
    grain.map_or_else(
        || Bitmap::fit(m, area_with_gap),
        |grain| Bitmap::new(grain, m, m, area),
    )
}

fn draw_positions(surface: &mut Surface, header: &Bitmap, within: Rect) {
    let digits = header.shown.saturating_sub(1).to_string().len() as u16;
    for (position, tile) in header.tiles().filter(|_| header.per_row == header.shown) {
        if tile.width > digits || position % 8 == 0 {
            let text = format!("{position:^0$}", usize::from(tile.width - 1));
            let place = Rect {
                width: text.len() as u16,
                ..tile
            };
            let style = if tile.height > 2 {
                theme::STRONG
            } else {
                theme::QUIET
            };
            surface.line(Span::styled(text, style), place.intersection(within), 0);
        }
    }
}

/// `bit` gives `None` for one that is not known yet.
fn draw_bits(
    surface: &mut Surface,
    bitmap: &Bitmap,
    style: Style,
    bit: impl Fn(usize) -> Option<bool>,
) {
    bitmap.draw(surface, style, |at| bit(at as usize) == Some(true));
    for (position, tile) in bitmap.tiles() {
        let text = match bit(position as usize) {
            None => Span::styled("?", theme::QUIET),
            Some(_) if tile.height == 1 => continue,
            Some(true) => Span::styled("1", style.bold()),
            Some(false) => Span::styled("0", theme::QUIET),
        };
        bitmap.label(surface, position, text);
    }
}

/// Works the columns out from the left, and returns what there is to say of them at the end.
fn draw_result(
    surface: &mut Surface,
    bitmap: &Bitmap,
    frame: &BoardFrame,
    stack: &Stack,
    result: &Combined,
) -> Span<'static> {
    let progress = frame.revealed();
    let hidden = ((1.0 - progress) * result.bits.len() as f64).ceil() as usize;
    draw_bits(surface, bitmap, theme::GOOD, |at| {
        (at >= hidden).then(|| result.bits[at])
    });
    if hidden > 0 {
        return Span::raw("");
    }
    for position in &result.strays {
        bitmap.highlight(surface, *position, Span::styled("!", theme::CAUTION.bold()));
    }
    if !result.strays.is_empty() {
        let strays = human::plural(result.strays.len() as u64, "stray bit");
        return Span::styled(format!("! {strays}"), theme::CAUTION);
    }
    let Some(probe) = &stack.lookup else {
        return Span::raw("");
    };
    for position in &probe.positions {
        let mark = if result.is_set(*position) {
            Mark::Hit
        } else {
            Mark::Miss
        };
        bitmap.highlight(surface, *position, mark.span());
    }
    let maybe = result.might_contain(probe);
    let answer = if maybe { "maybe" } else { "no" };
    let item = human::shortened(&probe.item);
    Span::styled(format!("{item}? {answer}"), theme::PROBE.bold())
}
