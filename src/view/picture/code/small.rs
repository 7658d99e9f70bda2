//! The bits of a small filter, with the mask and the AND lined up on them.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::mark;
use crate::course::picture::{BitStore, Code, Moment};
use crate::view::board::{Mark, digits};
use crate::view::{Surface, theme};

/// Eight bits at their smallest, with their labels and their panel.
pub const MIN_WIDTH: u16 = 17;
const LABEL: usize = 5;
/// The rows beside the numerals, at most: positions, mask, marks, AND and answer, and a gap.
const OTHER_ROWS: u16 = 7;

pub fn draw(surface: &mut Surface, area: Rect, code: &Code, now: &Moment) {
    let m = now.bits.len();
    let has_masks = code.listing.store() == BitStore::Integer;
    let label_width = if has_masks { LABEL } else { 0 };
    let room = usize::from(area.width).saturating_sub(label_width) / m;
    let fits = |zoom: &u16| {
        usize::from(3 * zoom + 2) <= room && digits::height(*zoom) + OTHER_ROWS <= area.height
    };
    let zoom = (1..=4).rev().find(fits).unwrap_or(0);
    let pitch = room.clamp(1, usize::from(3 * zoom + 4) - usize::from(zoom == 0));
    let row = |label: &str, cell: &dyn Fn(usize) -> (String, Style)| {
        let label = format!("{label:label_width$.label_width$}");
        let cells = (0..m).rev().map(cell);
        let cells = cells.map(|(text, style)| Span::styled(format!("{text:^pitch$}"), style));
        Line::from_iter([Span::styled(label, theme::QUIET)].into_iter().chain(cells))
    };
    let variable = |label, value: Option<u64>| match value {
        None => Line::default(),
        Some(value) => row(label, &|at| match value >> at & 1 {
            1 => ("1".into(), theme::PROBE.bold()),
            _ => ("0".into(), theme::QUIET),
        }),
    };
    let mut lines = vec![row("", &|at| match mark(now, at) {
        Some(_) => (at.to_string(), theme::PROBE.bold()),
        None => (at.to_string(), theme::QUIET),
    })];
    let marks = |is_above: bool| {
        row("", &|at| {
            let mark = mark(now, at).map(|mark| if is_above { Mark::Target } else { mark });
            let mark = mark.filter(|mark| is_above || *mark != Mark::Target);
            let span = mark.map(Mark::span).unwrap_or_default();
            (span.content.into_owned(), span.style)
        })
    };
    lines.push(match has_masks {
        true => variable("mask", now.mask),
        false => marks(true),
    });
    let height = usize::from(digits::height(zoom));
    lines.extend((0..height).map(|index| {
        row(if index == height / 2 { "bits" } else { "" }, &|at| {
            let mark = mark(now, at).filter(|mark| *mark != Mark::Target);
            let plain = [theme::QUIET, theme::ACCENT.bold()][usize::from(now.bits[at])];
            let style = mark.map_or(plain, Mark::style);
            let is_filled = now.bits[at] && zoom == 0 && pitch == 3;
            let numeral = digits::rows(now.bits[at].into(), zoom).swap_remove(index);
            (numeral, if is_filled { style.reversed() } else { style })
        })
    }));
    lines.push(match now.both {
        Some(_) => variable("both", now.both),
        None => marks(false),
    });
    let answer = match now.answer {
        Some(true) => Span::styled(" maybe ", theme::PROBE.bold().reversed()),
        Some(false) => Span::styled(" no ", theme::ACCENT.bold().reversed()),
        None => Span::default(),
    };
    lines.extend([Line::default(), Line::from(answer).centered()]);
    let area = area.centered(
        Constraint::Length((label_width + m * pitch) as u16),
        Constraint::Length(lines.len() as u16),
    );
    for (index, line) in (0..).zip(lines) {
        surface.line(line, area, index);
    }
}
