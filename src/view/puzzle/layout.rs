//! Where the parts of a puzzle go, from the smallest window to the largest.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use crate::course::puzzle::Puzzle;

/// The columns for a pointer, a mark and a title.
const TITLE: u16 = 19;
/// The columns for a film's answer.
const VERDICT: u16 = 10;
/// The columns in which the rules take two lines.
const PROMPT: u16 = 80;

pub struct Places {
    pub prompt: Rect,
    /// The box round the board, where there is room for one.
    pub border: Option<Rect>,
    pub goals: Rect,
    pub original: Rect,
    pub tiles: Rect,
    pub numbers: Rect,
    pub films: Rect,
    pub report: Rect,
    /// The columns from one bit to the next.
    pub pitch: u16,
    /// The rows from one film to the next.
    spacing: u16,
    m: u16,
}

impl Places {
    pub fn new(puzzle: &Puzzle, area: Rect) -> Self {
        let m = puzzle.m as u16;
        let (goals, films) = (puzzle.goals.len() as u16, puzzle.films.len() as u16);
        let pitch = (area.width.saturating_sub(TITLE + VERDICT + 3) / m).clamp(2, 6);
        let width = TITLE + m * pitch + VERDICT;

        // Each comfort is granted in turn, if enough rows are left for it.
        let has_original = u16::from(puzzle.original.is_some());
        let mut spare = (area.height).saturating_sub(goals + films + has_original + 3);
        let mut grant = |rows: u16| {
            let left = spare.checked_sub(rows);
            left.inspect(|left| spare = *left).map_or(0, |_| rows)
        };
        let prompt = grant(if area.width < PROMPT { 3 } else { 2 });
        let tiles = 1 + grant(if pitch > 2 { 2 } else { 0 });
        let border = grant(if area.width >= width + 2 { 2 } else { 0 });
        let between = |count: u16| count.saturating_sub(1);
        let spacing = 1 + grant(between(goals) + between(films)).min(1);
        let original = has_original * (1 + grant(has_original * (tiles - 1)));
        let padding = grant(2);
        let wires = [goals, films].map(|count| grant(count.min(spacing - 1)));
        let margin = grant(2);

        let rows = |count: u16| count + between(count) * (spacing - 1);
        let parts = [
            rows(goals),
            wires[0],
            original,
            tiles,
            1,
            wires[1],
            rows(films),
        ];
        let column = area.centered_horizontally(Max(PROMPT.max(width + 6)));
        let height = parts.iter().sum::<u16>() + border + padding;
        let [prompt, outer, report] = Layout::vertical([prompt, height, 1].map(Length))
            .flex(Flex::Center)
            .spacing(margin / 2)
            .areas(column);
        let [goals, _, original, tiles, numbers, _, films] = Layout::vertical(parts.map(Length))
            .flex(Flex::Center)
            .areas(outer.centered_horizontally(Length(width)));
        Self {
            prompt,
            border: (border > 0).then_some(outer),
            goals,
            original,
            tiles,
            numbers,
            films,
            report,
            pitch,
            spacing,
            m,
        }
    }

    /// The row of the film at `index` in a group.
    pub fn row(&self, group: Rect, index: usize) -> Rect {
        Rect {
            y: group.y + index as u16 * self.spacing,
            height: 1,
            ..group
        }
    }

    /// The middle column of a bit. Bit 0 is on the right, as everywhere.
    pub fn x(&self, position: usize) -> u16 {
        self.tiles.x + TITLE + (self.m - 1 - position as u16) * self.pitch + (self.pitch - 1) / 2
    }

    /// The part of `rows` that a bit's tile spans.
    pub fn cell(&self, position: usize, rows: Rect) -> Rect {
        let reach = (self.pitch - 1) / 2;
        Rect {
            x: self.x(position) - reach,
            width: 2 * reach + 1,
            ..rows
        }
    }

    /// The part of a row that is right of the bits.
    pub fn verdict(&self, row: Rect) -> Rect {
        Rect {
            x: row.x + TITLE + self.m * self.pitch,
            width: VERDICT - 1,
            ..row
        }
    }
}
