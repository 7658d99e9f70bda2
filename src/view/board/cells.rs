//! A small filter as a row of labelled boxes, with the mask and the AND lined up on it.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::frame::Mark;
use super::{BoardFrame, MAX_ZOOM, Stage, digits};
use crate::session::{Event, Summary};
use crate::view::Target;
use crate::view::{Surface, theme};

const LABEL: u16 = 7;
/// The columns of ` = mask`.
const NOTE: u16 = 7;
/// The rows beside the numerals and positions: two borders, and the result.
const OTHER_ROWS: u16 = 3;

/// How large the boxes are.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    /// Columns inside a box.
    width: u16,
    /// The numerals' zoom; zero for ordinary text.
    zoom: u16,
    /// Columns for the rows' names, which the narrowest boxes may go without.
    label: u16,
    /// Whether a row is kept for the mask. Textbooks have none, and their working takes the row.
    has_mask_row: bool,
}

impl Size {
    /// The largest boxes with which the whole filter fits the area.
    pub fn fitting(filter: &Summary, area: Rect) -> Option<Self> {
        let m = filter.m;
        let has_two_digits = filter.counters.iter().flatten().any(|count| *count > 9);
        let widths = |zoom| match zoom {
            _ if has_two_digits => [7 * zoom; 2],
            1 => [7; 2],
            _ => [3 * zoom + 4, 3 * zoom + 2],
        };
        let has_mask_row = !filter.hash.is_by_hand();
        let size = |width, zoom, label| Self {
            width,
            zoom,
            label,
            has_mask_row,
        };
        let zoomed = (1..=MAX_ZOOM)
            .rev()
            .flat_map(|zoom| widths(zoom).map(|width| size(width, zoom, LABEL)));
        let plain = [5, 3].map(|width| size(width, 0, LABEL));
        // A book draws its 11 or 13 bits in one row, so they are squeezed in before they are wrapped.
        let is_one_row = filter.hash.is_by_hand() && filter.hash_range() == m && m <= 100;
        let narrow = [size(3, 0, 0), size(2, 0, LABEL), size(2, 0, 0)];
        let narrow = narrow.into_iter().filter(|_| is_one_row);
        zoomed.chain(plain).chain(narrow).find(|size| {
            // Large boxes must not crowd out the bitstring, or the note beside the AND.
            let beside = match (size.zoom, size.width) {
                (0, ..=3) => 0,
                (0, _) => m + 2,
                _ => u64::from(NOTE) - 1,
            };
            m.saturating_mul(u64::from(size.width) + 1) + beside
                < u64::from(area.width.saturating_sub(size.label))
                && size.height() <= area.height
        })
    }

    /// The zoom of the positions over the boxes. They stay smaller than the values.
    fn label_zoom(self) -> u16 {
        u16::from(self.zoom > 1)
    }

    fn height(self) -> u16 {
        digits::height(self.zoom)
            + digits::height(self.label_zoom())
            + OTHER_ROWS
            + u16::from(self.has_mask_row)
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, size: Size, with_working: bool) {
    let filter = &frame.scene.filter;
    let mut area = area.centered_vertically(Constraint::Length(size.height()));
    if size.zoom > 0 {
        // The boxes go in the middle, with their labels hanging off to the left.
        let boxes = filter.m as u16 * (size.width + 1) + 1;
        let indent = ((area.width - boxes) / 2).saturating_sub(LABEL);
        (area.x, area.width) = (area.x + indent, area.width - indent);
    }
    let row = Row {
        frame,
        size,
        width: usize::from(size.width),
    };
    let is_counting = filter.kind.counts_copies();
    let has_mask =
        with_working && size.has_mask_row && !is_counting && !frame.positions().is_empty();
    let mut lines = row.numbers(if is_counting { "slot" } else { "bit" });
    if has_mask {
        lines.push(row.mask());
    } else if size.has_mask_row {
        lines.insert(0, Line::default());
    }
    let top = lines.len() as u16;
    lines.push(row.border(['┌', '┬', '┳', '┐'], |position| {
        frame
            .mark(position)
            .map(|_| Span::styled("▼", theme::PROBE))
    }));
    let height = digits::height(size.zoom);
    lines.extend(
        (0..height).map(|index| row.numerals(usize::from(index), index == height / 2, area.width)),
    );
    let shown_mark = |position| frame.mark(position).filter(|mark| *mark != Mark::Target);
    lines.push(row.border(['└', '┴', '┻', '┘'], |position| {
        Some(shown_mark(position)?.span())
    }));
    lines.extend(row.result(has_mask, area.width));
    for (index, line) in (0..).zip(lines) {
        surface.line(line, area, index);
    }
    for (index, position) in (0..).zip(row.positions()) {
        let x = area.x + size.label + 1 + index * (size.width + 1);
        surface.clickable(
            Rect::new(x, area.y + top, size.width, height + 2),
            Target::Cell(position),
        );
    }
}

/// Builds the lines, each with one entry to a cell.
struct Row<'a> {
    frame: &'a BoardFrame<'a>,
    size: Size,
    width: usize,
}

impl Row<'_> {
    /// From the left.
    fn positions(&self) -> impl Iterator<Item = u64> + use<> {
        let filter = &self.frame.scene.filter;
        filter.bit0.left_to_right(0..filter.m)
    }

    /// Whether the box at this place from the left begins another of a partitioned filter's slices.
    fn starts_slice(&self, index: usize) -> bool {
        index > 0 && (index as u64).is_multiple_of(self.frame.scene.filter.hash_range())
    }

    fn label(&self, text: &str, style: Style) -> Line<'static> {
        Span::styled(format!("{text:0$.0$}", usize::from(self.size.label)), style).into()
    }

    fn figures(&self, label: &str, figure: impl Fn(u64) -> (u64, Style)) -> Line<'static> {
        let mut line = self.label(label, theme::QUIET);
        for (figure, style) in self.positions().map(figure) {
            line.extend(self.entry(&figure.to_string(), style));
        }
        line
    }

    fn entry(&self, text: &str, style: Style) -> [Span<'static>; 2] {
        let text = format!("{text:^width$}", width = self.width);
        [Span::raw(" "), Span::styled(text, style)]
    }

    /// The positions, which take several lines over large boxes.
    fn numbers(&self, label: &str) -> Vec<Line<'static>> {
        let zoom = self.size.label_zoom();
        let height = usize::from(digits::height(zoom));
        let line = |index: usize| {
            let mut line = self.label(if index == height / 2 { label } else { "" }, theme::QUIET);
            for position in self.positions() {
                let style = match self.size.zoom {
                    _ if self.frame.positions().contains(&position) => theme::PROBE.bold(),
                    0 => theme::QUIET,
                    _ => theme::PLAIN,
                };
                line.extend(self.entry(digits::rows(position, zoom)[index].as_str(), style));
            }
            line
        };
        (0..height).map(line).collect()
    }

    fn lit(&self, label: &str, is_lit: impl Fn(u64) -> bool) -> Line<'static> {
        // Beside big numerals, a small 1 needs a bar to be seen.
        let lit = match self.size.zoom {
            0 | 1 => theme::PROBE.bold(),
            _ => theme::PROBE.bold().reversed(),
        };
        self.figures(label, |position| {
            if is_lit(position) {
                (1, lit)
            } else {
                (0, theme::QUIET)
            }
        })
    }

    fn mask(&self) -> Line<'static> {
        self.lit("mask", |position| {
            self.frame.positions().contains(&position)
        })
    }

    fn border(
        &self,
        [left, joint, divide, right]: [char; 4],
        badge: impl Fn(u64) -> Option<Span<'static>>,
    ) -> Line<'static> {
        let quiet = |text: String| Span::styled(text, theme::QUIET);
        let mut line = self.label("", theme::PLAIN);
        for (index, position) in self.positions().enumerate() {
            let corner = match index {
                0 => left,
                _ if self.starts_slice(index) => divide,
                _ => joint,
            };
            line.push_span(quiet(format!(
                "{corner}{}",
                "─".repeat((self.width - 1) / 2)
            )));
            line.push_span(badge(position).unwrap_or_else(|| quiet("─".into())));
            line.push_span(quiet("─".repeat(self.width / 2)));
        }
        line.push_span(quiet(right.into()));
        line
    }

    fn numerals(&self, index: usize, is_middle: bool, room: u16) -> Line<'static> {
        let (frame, wall) = (self.frame, || Span::styled("│", theme::QUIET));
        let (is_counting, zoom) = (frame.scene.filter.kind.counts_copies(), self.size.zoom);
        let label = if is_counting { "count" } else { "filter" };
        let mut line = self.label(if is_middle { label } else { "" }, theme::PLAIN);
        for (place, position) in self.positions().enumerate() {
            let value = frame.cell(position);
            let mark = frame.mark(position).filter(|_| frame.stage == Stage::Done);
            let style = match (mark, value) {
                (Some(mark), _) => mark.style(),
                (None, 0) => theme::QUIET,
                (None, _) => theme::ACCENT.bold(),
            };
            let style = if value > 0 && zoom == 0 {
                style.reversed()
            } else {
                style
            };
            let text = format!(
                "{:^width$}",
                digits::rows(value, zoom)[index],
                width = self.width
            );
            let left = if self.starts_slice(place) {
                Span::styled("┃", theme::STRONG)
            } else {
                wall()
            };
            line.extend([left, Span::styled(text, style)]);
        }
        line.push_span(wall());
        let bitstring: String = self
            .positions()
            .map(|at| if frame.cell(at) > 0 { '1' } else { '0' })
            .collect();
        if is_middle && !is_counting && line.width() + bitstring.len() < usize::from(room) {
            line.push_span(Span::styled(format!(" {bitstring}"), theme::ACCENT));
        }
        line
    }

    /// Under the boxes: what a change replaced, or what a query's AND leaves.
    fn result(&self, has_mask: bool, room: u16) -> Option<Line<'static>> {
        let frame = self.frame;
        match &frame
            .outcome()
            .filter(|_| frame.stage == Stage::Done)?
            .event
        {
            // Without its name, the row could be taken for the filter.
            _ if self.size.label == 0 => None,
            Event::Add { .. } | Event::Remove { .. } => Some(self.figures("before", |position| {
                (frame.before(position, frame.cell(position)), theme::QUIET)
            })),
            Event::Hash { .. } | Event::Assign(_) => None,
            _ => has_mask.then(|| {
                let mut line = self.lit("AND", |at| {
                    frame.positions().contains(&at) && frame.cell(at) > 0
                });
                let covers_mask = frame.positions().iter().all(|at| frame.cell(*at) > 0);
                if line.width() + usize::from(NOTE) <= usize::from(room) {
                    line.push_span(if covers_mask { " = mask" } else { " ≠ mask" });
                }
                line
            }),
        }
    }
}
