//! Two lanes. In each, lookups come in from the left and pile up on the right as answers.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::base_rate;
use super::tiles::Tiles;
use crate::course::picture::{Lookup, Race};
use crate::session::Verdict;
use crate::text::human;
use crate::view::bitmap::{Bitmap, Grain};
use crate::view::board::{BoardFrame, digits};
use crate::view::{Surface, theme};

/// The least room in which a lane shows the way to the disk.
const MIN_ROUTE: (u16, u16) = (35, 4);
/// How long a no is on its way, in disk reads.
const NO_TRAVEL: f64 = 0.8;
const WAITING: &str = "◆";

struct Lane<'a> {
    lookups: Vec<Lookup>,
    /// The filter's cells, in the lane that has one.
    filter: Option<&'a [bool]>,
    /// The time, in disk reads. It starts below zero, while the first lookups are on their way.
    now: f64,
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, race: &Race) {
    let progress = if frame.is_asking { 0.0 } else { frame.progress };
    let now = progress * (race.reads() + 1) as f64 - 1.0;
    let memory_rows = match area.height {
        ..13 => 0,
        13..17 => 2,
        _ => 3,
    };
    let lane_rows = area.height.saturating_sub(memory_rows + 3) / 2;
    let rows = [Constraint::Length(2 * lane_rows + 3), Constraint::Fill(1)];
    let [track, memory] = Layout::vertical(rows).areas(area);
    let upper = Rect {
        height: lane_rows + 2,
        ..track
    };
    let lower = Rect {
        y: upper.bottom() - 1,
        ..upper
    };
    let clock = now.max(0.0) * Race::READ_MILLISECONDS as f64;
    let model = format!(
        " {clock:.0} ms, modelled at {} ms a read ",
        Race::READ_MILLISECONDS
    );
    let mut shared = theme::panel("With a Bloom filter").title_bottom(key().right_aligned());
    if area.width >= 66 {
        shared = shared.title(Line::from(model).right_aligned());
    }
    surface.draw(theme::panel("Without a filter"), upper);
    surface.draw(shared, lower);
    surface.text(Span::styled("├", theme::QUIET), lower, 0, 0);
    surface.text(
        Span::styled("┤", theme::QUIET),
        lower,
        lower.width.saturating_sub(1),
        0,
    );
    base_rate::draw_dial(surface, upper, &race.base_rate);
    let lanes = [
        (upper, race.unfiltered(), None),
        (lower, race.filtered(), Some(&race.cells[..])),
    ];
    for (panel, lookups, filter) in lanes {
        let lane = Lane {
            lookups,
            filter,
            now,
        };
        lane.draw(surface, panel.inner(Margin::new(2, 1)));
    }
    if memory_rows > 0 {
        draw_memory(surface, memory.inner(Margin::new(2, 0)), race);
    }
}

fn mark(verdict: Verdict) -> Span<'static> {
    match verdict {
        Verdict::TruePositive => Span::styled("●", theme::GOOD),
        Verdict::FalsePositive => Span::styled("✗", theme::BAD),
        _ => Span::styled("○", theme::ACCENT),
    }
}

fn key() -> Line<'static> {
    let entries = [
        (Verdict::TruePositive, " found "),
        (Verdict::FalsePositive, " wasted read "),
        (Verdict::TrueNegative, " no read needed "),
    ];
    let bright = Style::new().not_dim();
    let spans = entries.map(|(verdict, text)| [Span::raw(" "), mark(verdict), Span::raw(text)]);
    Line::from_iter(
        spans
            .into_iter()
            .flatten()
            .map(|span| span.patch_style(bright)),
    )
}

impl Lane<'_> {
    fn answered(&self) -> usize {
        self.lookups
            .partition_point(|lookup| lookup.time <= self.now)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let zoom = (area.height.saturating_sub(1) * 2 / 5).min(area.width / 64);
        let zoom = zoom.max(u16::from(area.height >= 4 && area.width >= 64));
        let columns = [Constraint::Fill(1), Constraint::Length((11 * zoom).max(3))];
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
        lines.extend((zoom > 0).then(|| Line::from("answered")));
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
            surface.text(Span::styled(WAITING, theme::PROBE), area, column, row);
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
            true => (" maybe", Span::styled(WAITING, theme::PROBE), 1.0, 1.0),
            false => (" no", mark(Verdict::TrueNegative), 0.0, NO_TRAVEL),
        };
        surface.line(Line::styled(label, token.style.bold()), area, row + 1);
        let goes_here = |lookup: &&Lookup| (lookup.verdict != Verdict::TrueNegative) == is_maybe;
        for lookup in self.lookups.iter().filter(goes_here) {
            let share = 1.0 - (lookup.time - lead - self.now) / travel;
            if 0.0 < share && share < 1.0 {
                let column = share * f64::from(area.width - 1);
                surface.text(token.clone(), area, column as u16, row);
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

fn draw_memory(surface: &mut Surface, area: Rect, race: &Race) {
    let keys = format!("{} keys", human::commas(race.items));
    let bars = [
        (
            "Memory for",
            "as a hash set",
            race.set_bytes,
            "≈ ",
            theme::QUIET,
        ),
        (&keys, "as a filter", race.filter_bytes, "", theme::ACCENT),
    ];
    let label_width = keys.len().max(10);
    let room = f64::from(area.width.saturating_sub(label_width as u16 + 28));
    let most = race.set_bytes.max(race.filter_bytes) as f64;
    for (row, (label, name, bytes, about, style)) in
        (area.height.min(3).saturating_sub(2)..).zip(bars)
    {
        let eighths = ((bytes as f64 / most * room * 8.0).round() as usize).max(1);
        let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let line = [
            Span::raw(format!("{label:label_width$}  {name:14}")),
            Span::styled("█".repeat(eighths / 8) + end, style),
            Span::styled(format!(" {about}{}", human::bytes(bytes)), theme::STRONG),
        ];
        surface.line(Line::from_iter(line), area, row);
    }
}
