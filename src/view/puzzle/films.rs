//! The rows of films, and the wires that join the selected one to its bits.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::PuzzleFrame;
use super::layout::Places;
use crate::course::puzzle::{Film, Goal, PuzzleKind};
use crate::view::{Surface, Target, theme};

/// How one film is shown.
struct FilmRow {
    film: Film,
    area: Rect,
    mark: &'static str,
    verdict: &'static str,
    style: Style,
    /// Whether its dots are joined up, because it has been chosen or its answer has changed.
    is_joined: bool,
    is_pointed: bool,
}

pub fn draw(surface: &mut Surface, places: &Places, frame: &PuzzleFrame) {
    let puzzle = frame.game.puzzle();
    let goals = puzzle.goals.iter().enumerate();
    let goals = goals.map(|(index, goal)| goal_row(frame, *goal, places.row(places.goals, index)));
    let films = (0..puzzle.films.len())
        .map(|index| film_row(frame, index, places.row(places.films, index)));
    let rows: Vec<FilmRow> = goals.chain(films).collect();
    for row in &rows {
        row.draw_words(surface, places);
        row.draw_guides(surface, places, frame);
    }
    draw_wires(surface, places, frame, &rows);
    for row in &rows {
        row.draw_dots(surface, places, frame);
    }
    if !puzzle.id.kind.chooses_bits() {
        for (index, row) in rows[puzzle.goals.len()..].iter().enumerate() {
            surface.clickable(row.area, Target::Item(index));
        }
    }
}

fn goal_row(frame: &PuzzleFrame, goal: Goal, area: Rect) -> FilmRow {
    let puzzle = frame.game.puzzle();
    let is_alarm = puzzle.alarm() == Some(goal.film);
    let is_met = goal.is_met(frame.board());
    let (mark, verdict, style) = match (is_met, goal.wants_maybe) {
        (true, _) if is_alarm => ("!", "✓ no", theme::QUIET),
        (false, _) if is_alarm => ("!", "✗ maybe", theme::BAD),
        (true, true) => ("◆", "✓ maybe", theme::GOOD),
        (true, false) => ("◆", "✓ no", theme::GOOD),
        (false, true) => ("◇", "  no", theme::CAUTION),
        (false, false) => ("◇", "  maybe", theme::CAUTION),
    };
    FilmRow {
        film: goal.film,
        area,
        mark,
        verdict,
        style,
        is_joined: is_met != is_alarm,
        is_pointed: false,
    }
}

fn film_row(frame: &PuzzleFrame, index: usize, area: Rect) -> FilmRow {
    let (kind, film) = (
        frame.game.puzzle().id.kind,
        frame.game.puzzle().films[index],
    );
    let is_chosen = !kind.chooses_bits() && frame.game.moves().contains(&index);
    let is_in = frame.board().might_contain(film);
    let (mark, verdict, style, is_joined) = match kind {
        PuzzleKind::Eraser if is_in => (" ", "  safe", theme::QUIET, false),
        PuzzleKind::Eraser => (" ", "✗ lost", theme::BAD, true),
        PuzzleKind::Sabotage if is_chosen => ("■", "  removed", theme::ACCENT, true),
        PuzzleKind::Sabotage if !is_in => ("×", "  blocked", theme::QUIET, false),
        _ if is_chosen => ("■", "  added", theme::ACCENT, true),
        _ => ("□", "", theme::QUIET, false),
    };
    FilmRow {
        film,
        area,
        mark,
        verdict,
        style,
        is_joined,
        is_pointed: !kind.chooses_bits() && frame.cursor == index && !frame.pointed().is_empty(),
    }
}

/// A wire runs along each bit that is pointed at, from the filter to the farthest film that it concerns.
fn draw_wires(surface: &mut Surface, places: &Places, frame: &PuzzleFrame, rows: &[FilmRow]) {
    let (top, bottom) = (places.original.y, places.numbers.bottom());
    for at in frame.pointed().iter() {
        for row in rows.iter().filter(|row| row.is_wired(at, frame)) {
            for y in (row.area.y..top).chain(bottom..row.area.y) {
                put(surface, places.x(at), y, "│", theme::PROBE);
            }
            if let Some(flight) = frame.flight().filter(|_| row.is_pointed) {
                let flown = f64::from(row.area.y - bottom) * flight;
                let y = row.area.y - flown.ceil() as u16;
                put(surface, places.x(at), y, "▲", theme::PROBE.bold());
            }
        }
    }
}

impl FilmRow {
    /// Whether a move at the cursor would concern this film through this bit.
    fn is_wired(&self, at: usize, frame: &PuzzleFrame) -> bool {
        let puzzle = frame.game.puzzle();
        let is_goal = puzzle.goals.iter().any(|goal| goal.film == self.film);
        (frame.pointed() & self.film.bits).has(at)
            && (puzzle.id.kind.chooses_bits() || self.is_pointed || is_goal)
    }

    fn draw_words(&self, surface: &mut Surface, places: &Places) {
        let (pointer, style) = match self {
            Self {
                is_pointed: true, ..
            } => ("▸ ", theme::PROBE.bold()),
            Self {
                is_joined: true, ..
            } => ("  ", self.style.bold()),
            _ => ("  ", theme::PLAIN),
        };
        let title = vec![
            Span::styled(pointer, style),
            Span::styled(self.mark, self.style),
            Span::styled(format!(" {}", self.film.title), style),
        ];
        surface.line(title, self.area, 0);
        let verdict = Span::styled(self.verdict, self.style);
        surface.draw(verdict, places.verdict(self.area));
    }

    /// Faint dots down the columns that matter, and the line that joins the film's own.
    fn draw_guides(&self, surface: &mut Surface, places: &Places, frame: &PuzzleFrame) {
        let y = self.area.y;
        for at in frame.game.puzzle().useful().iter() {
            let twinkles = frame.is_in_wave(at) && (at + usize::from(y) * 2 / 3) % 3 == 0;
            match twinkles {
                true => put(surface, places.x(at), y, "★", theme::CAUTION),
                false => put(surface, places.x(at), y, "·", theme::QUIET),
            }
        }
        let columns: Vec<u16> = self.film.bits.iter().map(|at| places.x(at)).collect();
        if let [right, .., left] = columns[..]
            && (self.is_joined || self.is_pointed)
        {
            let style = if self.is_joined {
                self.style
            } else {
                theme::PROBE
            };
            (left..right).for_each(|x| put(surface, x, y, "─", style));
        }
    }

    fn draw_dots(&self, surface: &mut Surface, places: &Places, frame: &PuzzleFrame) {
        let (puzzle, board) = (frame.game.puzzle(), frame.board());
        for at in self.film.bits.iter() {
            let is_set = board.ones().has(at);
            let style = match () {
                _ if puzzle.harmful(board).has(at) => theme::BAD,
                _ if self.is_joined => self.style,
                _ if self.is_wired(at, frame) => theme::PROBE.bold(),
                _ if !puzzle.useful().has(at) => theme::QUIET,
                _ if is_set => theme::ACCENT,
                _ => theme::STRONG,
            };
            let dot = if is_set { "●" } else { "○" };
            put(surface, places.x(at), self.area.y, dot, style);
        }
    }
}

fn put(surface: &mut Surface, x: u16, y: u16, glyph: &str, style: Style) {
    if let Some(cell) = surface.buffer.cell_mut((x, y)) {
        cell.reset();
        cell.set_symbol(glyph).set_style(style);
    }
}
