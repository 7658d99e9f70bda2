//! One lane of the race: lookups come in from the left, and pile up on the right as answers.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use crate::course::picture::Lookup;
use crate::session::Verdict;
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::digits;
use crate::view::picture::tiles::Tiles;
use crate::view::{Surface, theme};

/// The least room in which a lane shows the way to the disk.
const MIN_ROUTE: (u16, u16) = (35, 4);
/// How long a no is on its way, in disk reads.
const NO_TRAVEL: f64 = 0.8;

pub struct Lane<'a> {
    pub lookups: Vec<Lookup>,
    /// The filter's cells, in the lane that has one.
    pub filter: Option<&'a [bool]>,
    /// The time, in disk reads. It starts below zero, while the first lookups are on their way.
    pub now: f64,
}

impl Lane<'_> {
    fn answered(&self) -> usize {
        self.lookups
            .partition_point(|lookup| lookup.time <= self.now)
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let zoom = (area.height.saturating_sub(1) * 2 / 5).min(area.width / 64);
        let zoom = zoom.max(u16::from(area.height >= 4 && area.width >= 64));
        let columns = [
            Constraint::Fill(1),
            Constraint::Length((11 * zoom + u16::from(zoom == 1)).max(3)),
        ];
        let [rest, score] = Layout::horizontal(columns).spacing(1).areas(area);
        let field = Rect {
            width: rest.width * 4 / 9,
            ..rest
        };
        let field_width = Tiles::fit(self.lookups.len(), field).area.width + 2;
        let columns = [Constraint::Fill(1), Constraint::Length(field_width)];
        let [route, mut field] = Layout::horizontal(columns).areas(rest);
        match route.width >= MIN_ROUTE.0 && route.height >= MIN_ROUTE.1 {
            true => self.draw_route(surface, route),
            false => field = rest,
        }
        let (tiles, answered) = (Tiles::fit(self.lookups.len(), field), self.answered());
        for (index, lookup) in self.lookups.iter().enumerate() {
            match index < answered {
                true => tiles.draw(surface, index, &mark(lookup.verdict)),
                false => tiles.draw(surface, index, &Span::styled("·", theme::QUIET)),
            }
        }
        let style = self.filter.map_or(theme::STRONG, |_| theme::ACCENT.bold());
        let numerals = digits::rows(answered as u64, zoom).into_iter();
        let mut lines: Vec<_> = numerals.map(|row| Line::styled(row, style)).collect();
        // The number is repeated, since in ASCII the large numerals cannot be read.
        lines.extend((zoom > 0).then(|| Line::from(format!("{answered} answered"))));
        let score = score.centered_vertically(Constraint::Length(lines.len() as u16));
        for (row, line) in (0..).zip(lines) {
            surface.line(line.right_aligned(), score, row);
        }
    }

    /// The queue, the filter if there is one, and the disk, with the lookups that are between them.
    fn draw_route(&self, surface: &mut Surface, area: Rect) {
        let height = area.height.min(area.width / 7).max(MIN_ROUTE.1);
        let area = area.centered_vertically(Constraint::Length(height));
        let columns = [
            Constraint::Length((area.width / 5).max(8)),
            Constraint::Length((area.width / 5).max(8)),
            Constraint::Fill(1),
            Constraint::Length((area.width / 5).max(10)),
            Constraint::Length(1),
        ];
        let [mut queue, filter, way, disk, exit] = Layout::horizontal(columns).areas(area);
        let (bypass, disk_rows) = (height / 5, (height * 3 / 5) | 1);
        let disk = Rect {
            y: disk.bottom() - disk_rows,
            height: disk_rows,
            ..disk
        };
        let row = height - 1 - disk_rows / 2;
        self.draw_disk(surface, disk);
        surface.text(Span::styled("▶", theme::QUIET), exit, 0, row);
        match self.filter {
            None => queue = queue.union(way),
            Some(cells) => {
                draw_filter(surface, filter, cells);
                self.draw_way(surface, way.union(exit), bypass, false);
                self.draw_way(surface, way, row, true);
            }
        }
        self.draw_queue(surface, queue, row);
    }

    /// The lookups still waiting. They step forward in two moves for each one that is answered.
    fn draw_queue(&self, surface: &mut Surface, area: Rect, row: u16) {
        let answered = self.answered();
        let waiting = self.lookups.len() - answered;
        let last = self.lookups[..answered]
            .last()
            .map_or(0.0, |last| last.time);
        let next = self.lookups.get(answered);
        let is_between = next.is_some_and(|next| (last + next.time) / 2.0 < self.now);
        draw_arrow(surface, area, row);
        let places = (0..area.width.saturating_sub(2 - u16::from(is_between))).rev();
        for column in places.step_by(2).take(waiting) {
            surface.text(waiting_mark(), area, column, row);
        }
        surface.line("lookups", area, row - 1);
        if self.filter.is_none() {
            surface.line(
                Line::styled(format!("{waiting} still waiting"), theme::PROBE),
                area,
                row + 1,
            );
        }
    }

    /// The way out of the filter for the maybes, or for the noes.
    fn draw_way(&self, surface: &mut Surface, area: Rect, row: u16, is_maybe: bool) {
        draw_arrow(surface, area, row);
        // A maybe must reach the disk in time for its read.
        let (label, token, lead, travel) = match is_maybe {
            true => (" maybe", waiting_mark(), 1.0, 1.0),
            false => (" no", mark(Verdict::TrueNegative), 0.0, NO_TRAVEL),
        };
        surface.line(Line::styled(label, token.style.bold()), area, row + 1);
        let goes_here = |lookup: &&Lookup| (lookup.verdict != Verdict::TrueNegative) == is_maybe;
        for lookup in self.lookups.iter().filter(goes_here) {
            let share = 1.0 - (lookup.time - lead - self.now) / travel;
            if 0.0 < share && share < 1.0 {
                let column = share * f64::from(area.width - 1);
                surface.text(
                    token.clone().patch_style(Style::new().not_dim().bold()),
                    area,
                    column as u16,
                    row,
                );
            }
        }
    }

    /// Its lower edge fills up during each read.
    fn draw_disk(&self, surface: &mut Surface, area: Rect) {
        surface.draw(labelled_box(" disk ", theme::CAUTION), area);
        let (inner, now) = (area.inner(Margin::new(1, 0)), self.now.max(0.0));
        let reads = Line::styled(human::plural(now as u64, "read"), theme::STRONG);
        surface.line(reads.centered(), inner, area.height / 2);
        let done = (now.fract() * f64::from(inner.width)).ceil() as usize;
        let done = Line::styled("━".repeat(done), theme::CAUTION.bold());
        surface.line(done, inner, area.height - 1);
    }
}

pub fn mark(verdict: Verdict) -> Span<'static> {
    match verdict {
        Verdict::TruePositive => Span::styled("●", theme::GOOD),
        Verdict::FalsePositive => Span::styled("✗", theme::BAD),
        _ => Span::styled("○", theme::ACCENT),
    }
}

fn waiting_mark() -> Span<'static> {
    Span::styled("◆", theme::PROBE.not_dim())
}

fn labelled_box(label: &str, style: Style) -> Block<'_> {
    let outline = Block::bordered().border_type(BorderType::Rounded);
    let label = Line::styled(label, style.bold()).centered();
    outline.border_style(style).title(label)
}

fn draw_arrow(surface: &mut Surface, area: Rect, row: u16) {
    let shaft = "─".repeat(usize::from(area.width.saturating_sub(1)));
    surface.line(Line::styled(shaft + "▶", theme::QUIET), area, row);
}

/// As many of the filter's first bits as its box has room for.
fn draw_filter(surface: &mut Surface, area: Rect, cells: &[bool]) {
    surface.draw(labelled_box("filter", theme::ACCENT), area);
    let inner = area.inner(Margin::new(1, 1));
    let grain = if inner.height < 6 {
        Grain::Braille
    } else {
        Grain::Half
    };
    let (across, down) = grain.room(inner);
    let bitmap = Bitmap::new(
        grain,
        (across * down).min(cells.len() as u64),
        across,
        inner,
    );
    bitmap.draw(surface, theme::ACCENT, |position| cells[position as usize]);
}
