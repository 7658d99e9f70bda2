//! A large filter, or the stretch of it that has been zoomed into: its real bits, at the finest
//! grain that they need, over a line that says which of them are on show.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{BoardFrame, Mark, grid};
use crate::session::{Scene, Zoom};
use crate::text::human;
use crate::view::bitmap::Bitmap;
use crate::view::{Surface, Target, theme};

const MIN_LOCATOR_WIDTH: u16 = 8;
const MAX_LOCATOR_WIDTH: u16 = 48;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let (scene, stretch) = (frame.scene, &frame.scene.stretch);
    let [cells, caption] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let is_known = stretch.sample_count() == stretch.cell_count();
    let shown = match grid::Shape::fitting(&scene.filter, stretch.range.clone(), cells)
        .filter(|_| is_known)
    {
        Some(shape) => {
            grid::draw(surface, cells, frame, &shape);
            stretch.cell_count()
        }
        None => draw_dots(surface, cells, frame),
    };
    let words = Line::from(Span::styled(extent(scene, shown), theme::QUIET));
    let room = caption.width.saturating_sub(words.width() as u16 + 2);
    if scene.is_zoomed() && room >= MIN_LOCATOR_WIDTH {
        let locator = locator(frame, room.min(MAX_LOCATOR_WIDTH));
        surface.line(locator.right_aligned(), caption, 0);
        surface.line(words, caption, 0);
    } else {
        surface.line(words.centered(), caption, 0);
    }
}

/// Draws as many of the stretch's cells as there is room for, and returns how many that is.
fn draw_dots(surface: &mut Surface, area: Rect, frame: &BoardFrame) -> u64 {
    let stretch = &frame.scene.stretch;
    let bitmap = Bitmap {
        bit0: frame.scene.filter.bit0,
        ..Bitmap::fit(stretch.sample_count(), area)
    };
    let sample = |index| stretch.sample(index, bitmap.shown);
    bitmap.draw(surface, theme::ACCENT, |index| {
        let (position, value) = sample(index);
        frame.value(position, value) > 0
    });
    for (index, tile) in bitmap.tiles().filter(|_| frame.scene.can_zoom()) {
        surface.clickable(tile, Target::Zoom(Zoom::At(sample(index).0)));
    }
    let marked = |position: &u64| Some((frame.mark(*position)?, *position));
    let mut marks: Vec<_> = frame.positions().iter().filter_map(marked).collect();
    // Where probes share a character, the one that decided the answer must lie on top.
    marks.sort_by_key(|(mark, _)| matches!(mark, Mark::Miss | Mark::New | Mark::Cleared));
    for (mark, position) in marks {
        let Some(index) = stretch.part_of(position, bitmap.shown) else {
            continue;
        };
        let is_slot = !frame.scene.filter.kind.has_fixed_positions();
        let mark = if is_slot { Mark::Target } else { mark };
        bitmap.highlight(surface, index, mark.span());
        if let Some(tile) = bitmap.tile(index).filter(|_| frame.scene.can_zoom()) {
            surface.clickable(tile, Target::Zoom(Zoom::At(position)));
        }
    }
    bitmap.shown
}

/// Which cells the `shown` ones are.
fn extent(scene: &Scene, shown: u64) -> String {
    let (range, noun) = (&scene.stretch.range, scene.filter.cell_noun());
    let cells = match scene.is_zoomed() {
        true => {
            let [first, last] = [range.start, range.end - 1].map(human::commas);
            format!("{noun}s {first} to {last}")
        }
        false => format!("all {}", human::plural(scene.filter.m, noun)),
    };
    match shown == scene.stretch.cell_count() {
        true => cells,
        false => format!("a sample of {} from {cells}", human::commas(shown)),
    }
}

/// The whole array as a line, with the stretch on show and the item's other probes marked on it.
fn locator(frame: &BoardFrame, width: u16) -> Line<'static> {
    let (m, range) = (frame.scene.filter.m, &frame.scene.stretch.range);
    let column = |position| (u128::from(position) * u128::from(width) / u128::from(m)) as usize;
    let mut line = vec![Span::styled("─", theme::QUIET); width.into()];
    for position in frame.positions() {
        line[column(*position)] = Span::styled("┴", theme::PROBE);
    }
    line[column(range.start)..=column(range.end - 1)].fill(Span::styled("█", theme::ACCENT));
    let columns = frame.scene.filter.bit0.left_to_right(0..width.into());
    columns
        .map(|column| line[column as usize].clone())
        .collect()
}
