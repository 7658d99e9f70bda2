//! Every kind of puzzle, drawn as one board. The filter runs across the middle, the films that
//! it is asked about stand above it, and the rest below. A film has a dot in each of its columns.

mod films;
mod layout;
mod tile;

use std::time::Duration;

use layout::Places;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
pub use tile::Tile;

use super::sheet::Sheet;
use super::{Surface, Target, theme};
use crate::course::puzzle::{self, Bits, Board, Game, K, MAX_STARS, PuzzleKind};
use crate::session::Tone;

/// How long a film's dots take to reach the filter.
const FLIGHT: Duration = Duration::from_millis(150);
/// How long a move is animated, including the flash of the bits that it changed.
const MOVE: Duration = Duration::from_millis(320);
/// How long the wave of stars takes to cross a solved board.
const WAVE: Duration = Duration::from_millis(900);
/// The columns that the wave covers at once.
const WAVE_WIDTH: f64 = 4.0;

const LEGEND: &str = "● is set, and ○ is 0. A film with three ● answers maybe.";

/// One moment of a game.
pub struct PuzzleFrame<'a> {
    pub game: &'a Game,
    /// The film or bit that is pointed at.
    pub cursor: usize,
    /// The cells before the last move.
    pub before: &'a Board,
    /// How much of [`duration`] has passed, from 0 to 1.
    pub progress: f64,
}

/// How long the last move takes to show.
pub fn duration(game: &Game) -> Duration {
    game.score().map_or(MOVE, |_| MOVE + WAVE)
}

/// A score as stars, or empty stars for none.
pub fn stars(score: Option<u32>) -> Vec<Span<'static>> {
    star_row(score.map_or(0, puzzle::stars))
}

fn star_row(earned: usize) -> Vec<Span<'static>> {
    vec![
        Span::styled("★".repeat(earned), theme::CAUTION.bold()),
        Span::styled("☆".repeat(MAX_STARS - earned), theme::QUIET),
    ]
}

impl PuzzleFrame<'_> {
    fn elapsed(&self) -> Duration {
        duration(self.game).mul_f64(self.progress)
    }

    /// How far the dots of a film that has just been chosen have flown, from 0 to 1.
    fn flight(&self) -> Option<f64> {
        let is_film = !self.game.puzzle().id.kind.chooses_bits();
        let is_chosen = self.game.moves().last() == Some(&self.cursor);
        (is_film && is_chosen && self.elapsed() < FLIGHT)
            .then(|| self.elapsed().div_duration_f64(FLIGHT))
    }

    /// The cells as they are shown, which change when the dots land.
    fn board(&self) -> &Board {
        self.flight().map_or(self.game.board(), |_| self.before)
    }

    /// The bits of the film or column that is pointed at. A finished board has no pointer.
    fn pointed(&self) -> Bits {
        match self.game.is_at_par() && self.elapsed() >= MOVE {
            true => Bits::default(),
            false => self.game.puzzle().bits_of(self.cursor),
        }
    }

    /// How many columns ago the wave reached this bit, if it has.
    fn wave(&self, position: usize) -> Option<f64> {
        self.game.score()?;
        let m = self.game.puzzle().m;
        let share = self.elapsed().checked_sub(MOVE)?.div_duration_f64(WAVE);
        let past = share * (m as f64 + WAVE_WIDTH) - (m - 1 - position) as f64;
        (past >= 0.0).then_some(past)
    }

    fn is_in_wave(&self, position: usize) -> bool {
        self.wave(position).is_some_and(|past| past < WAVE_WIDTH)
    }

    fn tile(&self, at: usize) -> Tile {
        let (puzzle, board) = (self.game.puzzle(), self.board());
        let value = board.cell(at);
        let is_useful = puzzle.useful().has(at);
        let is_chosen = puzzle.id.kind.chooses_bits() && self.game.moves().contains(&at);
        let is_dropped = puzzle.id.kind == PuzzleKind::Squeeze && !is_chosen;
        if self.is_in_wave(at) {
            return Tile {
                face: '★',
                is_solid: true,
                style: theme::CAUTION,
            };
        }
        let style = match value {
            _ if self.elapsed() < MOVE && value != self.before.cell(at) => theme::PROBE.bold(),
            _ if puzzle.harmful(board).has(at) => theme::BAD,
            _ if is_dropped => theme::QUIET,
            _ if self.wave(at).is_some() && is_useful => theme::GOOD,
            0 if puzzle.wanted().has(at) => theme::CAUTION,
            0 if is_useful => theme::STRONG,
            0 => theme::QUIET,
            _ => theme::ACCENT,
        };
        Tile {
            face: char::from_digit(value.into(), 16).unwrap_or('+'),
            is_solid: value > 0 && !is_dropped,
            style,
        }
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &PuzzleFrame) {
    let puzzle = frame.game.puzzle();
    let places = Places::new(puzzle, area);
    if let Some(border) = places.border {
        let unit = match puzzle.id.kind {
            PuzzleKind::Sabotage => "counters",
            _ => "bits",
        };
        let size = format!(" {} {unit}, {K} hash functions ", puzzle.m);
        let panel =
            theme::panel(puzzle.id.kind.wording().goals).title(Line::from(size).right_aligned());
        let style = frame.wave(0).map_or(theme::QUIET, |_| theme::GOOD);
        surface.draw(panel.border_style(style), border);
    }
    films::draw(surface, &places, frame);
    draw_filter(surface, &places, frame);
    draw_words(surface, &places, frame);
}

fn draw_filter(surface: &mut Surface, places: &Places, frame: &PuzzleFrame) {
    let puzzle = frame.game.puzzle();
    let wording = puzzle.id.kind.wording();
    let name = puzzle.original.map_or("The filter", |_| "Your filter");
    for (label, rows, style) in [
        (wording.original, places.original, theme::STRONG),
        (name, places.tiles, theme::STRONG),
        (wording.films, places.numbers, theme::STRONG),
    ] {
        let label = Span::styled(format!("  {label}"), style);
        surface.line(label, rows, rows.height / 2);
    }
    for at in 0..puzzle.m {
        if let Some(original) = puzzle.original {
            let tile = Tile {
                face: if original.has(at) { '1' } else { '0' },
                is_solid: original.has(at) && places.original.height > 1,
                style: match original.has(at) {
                    true => theme::ACCENT,
                    false if puzzle.useful().has(at) => theme::STRONG,
                    false => theme::QUIET,
                },
            };
            tile.draw(surface, places.cell(at, places.original));
        }
        frame.tile(at).draw(surface, places.cell(at, places.tiles));
        draw_number(surface, places, frame, at);
        if puzzle.id.kind.chooses_bits() {
            let column = places.cell(at, places.goals.union(places.films));
            surface.clickable(column, Target::Item(at));
        }
    }
}

fn draw_number(surface: &mut Surface, places: &Places, frame: &PuzzleFrame, at: usize) {
    let style = match frame.pointed().has(at) {
        true if frame.game.puzzle().id.kind.chooses_bits() => theme::PROBE.bold().reversed(),
        true => theme::PROBE.bold(),
        false => theme::QUIET,
    };
    // Where two digits would run into the next number, only the last is shown.
    let number = if places.pitch > 2 { at } else { at % 10 }.to_string();
    let width = number.len() as u16;
    let place = Rect::new(places.x(at) + 1 - width, places.numbers.y, width, 1);
    surface.draw(Span::styled(number, style), place);
}

fn draw_words(surface: &mut Surface, places: &Places, frame: &PuzzleFrame) {
    let (game, puzzle) = (frame.game, frame.game.puzzle());
    // A win is announced once the last move has been seen.
    let report = game
        .report()
        .filter(|_| game.score().is_none() || frame.elapsed() >= MOVE);
    let style = report.map_or(theme::QUIET, |report| match report.tone {
        Tone::Neutral => theme::PLAIN,
        Tone::Yes => theme::GOOD,
        Tone::No => theme::CAUTION,
        Tone::Wrong => theme::BAD,
    });
    let mut line = Line::from("  ");
    if let Some(score) = report.and(game.score()) {
        let lit = (frame.progress * MAX_STARS as f64) as usize;
        line.extend(star_row(puzzle::stars(score).min(lit)));
        line.push_span("  ");
    }
    line.push_span(match report {
        Some(report) => Span::styled(&report.headline, style.bold()),
        None if game.report().is_some() => Span::default(),
        None if places.prompt.is_empty() => Span::raw(puzzle.id.kind.wording().summary),
        None => Span::styled(LEGEND, style),
    });
    surface.draw(line, places.report);

    let mut sheet = Sheet::new(places.report.width.saturating_sub(1));
    let Some(advice) = report.and_then(|report| report.details.first()) else {
        sheet.text_after(Span::raw("  "), &puzzle.prompt(), theme::PLAIN);
        return sheet.draw(surface, places.prompt, None);
    };
    // Advice takes the place of the rules. Where they had no room, it covers the top of the board.
    sheet.text_after(Span::raw("  "), advice, style);
    let area = Rect {
        y: places.prompt.y,
        height: sheet.height() as u16,
        ..places.report
    };
    surface.draw(Clear, area);
    sheet.draw(surface, area, None);
}
