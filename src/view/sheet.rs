//! A column of laid-out text that can scroll, be clicked, and hold the cursor.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Surface, Target, Viewport, markdown, theme};
use crate::session::{Error, Report};
use crate::text::human;

/// Lines built top to bottom, then drawn.
#[derive(Debug)]
pub struct Sheet {
    width: u16,
    lines: Vec<Line<'static>>,
    cursor: Option<(usize, u16)>,
    /// The row to keep in view until the user scrolls.
    focus: usize,
    targets: Vec<(usize, Range<u16>, Target)>,
}

impl Sheet {
    pub fn new(width: u16) -> Self {
        Self {
            width,
            lines: Vec::new(),
            cursor: None,
            focus: 0,
            targets: Vec::new(),
        }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Adds a line as it is.
    pub fn line(&mut self, line: impl Into<Line<'static>>) {
        self.lines.push(line.into());
    }

    /// Adds an empty line, unless the sheet is empty or already ends in one.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.line("");
        }
    }

    /// Adds Markdown.
    pub fn prose(&mut self, markdown: &str, style: Style) {
        self.prose_after(Span::raw(""), markdown, style);
    }

    /// Adds Markdown that hangs under a mark such as `✓ `.
    pub fn prose_after(&mut self, lead: Span<'static>, markdown: &str, style: Style) {
        self.lines
            .extend(markdown::lines(markdown, lead, style, self.width));
    }

    /// Adds Markdown that hangs under a bold mark of this colour.
    pub fn marked(&mut self, mark: &str, colour: Style, markdown: &str) {
        self.prose_after(
            Span::styled(format!("{mark} "), colour.bold()),
            markdown,
            theme::PLAIN,
        );
    }

    /// Adds a question.
    pub fn prompt(&mut self, markdown: &str) {
        self.prose_after(
            Span::styled("? ", theme::PROBE.bold()),
            markdown,
            theme::STRONG,
        );
    }

    /// Adds what the learner answered.
    pub fn answer(&mut self, text: &str) {
        self.text_after(
            Span::styled("› ", theme::QUIET),
            text,
            theme::PLAIN.italic(),
        );
    }

    /// Adds printable text, in line with the text after a mark.
    pub fn indented(&mut self, text: &str, style: Style) {
        self.text_after(Span::raw("  "), text, style);
    }

    /// Adds printable text that is not Markdown, wrapped.
    pub fn text_after(&mut self, lead: Span<'static>, text: &str, style: Style) {
        self.lines.extend(markdown::wrap(
            vec![Span::styled(text.to_owned(), style)],
            lead,
            self.width,
        ));
    }

    /// Adds what a command did.
    pub fn report(&mut self, report: &Report) {
        self.text_after(Span::raw("  "), &report.headline, theme::tone(report.tone));
        for detail in &report.details {
            self.text_after(Span::raw("  "), detail, theme::PLAIN);
        }
    }

    /// Adds why a command was refused.
    pub fn error(&mut self, error: &Error) {
        self.text_after(
            Span::styled("! ", theme::BAD.bold()),
            &error.to_string(),
            theme::PLAIN,
        );
    }

    /// Adds the line being typed, with the cursor in it.
    pub fn input(&mut self, input: Typed) {
        let (text, column) = input.visible(self.width.saturating_sub(2));
        self.line(vec![
            Span::styled("› ", theme::PROBE.bold()),
            Span::raw(text),
        ]);
        self.place_cursor(column + 2);
    }

    /// Puts the cursor in a column of the last line.
    pub fn place_cursor(&mut self, column: u16) {
        self.focus_here();
        self.cursor = Some((self.focus, column));
    }

    /// Keeps the last line so far in view, when not all fits.
    pub fn focus_here(&mut self) {
        self.focus = self.height().saturating_sub(1);
    }

    /// Makes a click on these columns of the lines from `first_row` on a click on `target`.
    pub fn clickable(&mut self, first_row: usize, columns: Range<u16>, target: Target) {
        let rows = first_row..self.height();
        self.targets
            .extend(rows.map(|row| (row, columns.clone(), target)));
    }

    /// Draws from row `scroll`, or around the focus. A scroll bar goes just right of `area`.
    pub fn draw(self, surface: &mut Surface, area: Rect, scroll: Option<usize>) {
        let height = usize::from(area.height);
        let limit = self.height().saturating_sub(height);
        let offset = scroll
            .unwrap_or((self.focus + 1).saturating_sub(height))
            .min(limit);
        let y =
            |row: usize| Some(area.y + row.checked_sub(offset).filter(|row| *row < height)? as u16);
        for (row, line) in self.lines.into_iter().skip(offset).take(height).enumerate() {
            surface.line(line, area, row as u16);
        }
        for (row, columns, target) in self.targets {
            if let Some(y) = y(row) {
                surface.clickable(
                    Rect::new(area.x + columns.start, y, columns.len() as u16, 1),
                    target,
                );
            }
        }
        if let Some((row, column)) = self.cursor {
            surface.cursor = y(row).map(|y| Position::new(area.x + column, y));
        }
        let viewport = Viewport {
            offset,
            limit,
            height,
        };
        surface.scroll_bar(area, viewport);
        if limit > 0 {
            surface.viewport = viewport;
        }
    }
}

/// A line that is being typed, split at its cursor.
#[derive(Debug, Clone, Copy, Default)]
pub struct Typed<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

impl Typed<'_> {
    /// As much of the text around the cursor as fits `width` cells, and the cursor's column.
    pub fn visible(self, width: u16) -> (String, u16) {
        let Self { before, after } = self;
        let mut left = fitting(
            before.graphemes(true).rev(),
            usize::from(width).saturating_sub(1),
        );
        left.reverse();
        let left = left.concat();
        let column = left.width();
        let right = fitting(after.graphemes(true), usize::from(width) - column).concat();
        (left + &right, column as u16)
    }
}

fn fitting<'a>(graphemes: impl Iterator<Item = &'a str>, room: usize) -> Vec<String> {
    let mut used = 0;
    let shown = graphemes.map(|grapheme| match grapheme {
        "\n" => " ↵ ".to_owned(),
        _ => human::printable(grapheme).into_owned(),
    });
    shown
        .take_while(|grapheme| {
            used += grapheme.width().max(1);
            used <= room
        })
        .collect()
}
