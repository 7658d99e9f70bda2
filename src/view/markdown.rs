//! Lays prose out as styled lines of a given width.

use std::mem;

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme;
use crate::text::prose::{self, Block, Emphasis, Run};

const COLUMN_GAP: usize = 3;

/// Markdown as lines no wider than `width`. The first starts with `lead`, and the rest hang under it.
pub fn lines(markdown: &str, lead: Span<'static>, style: Style, width: u16) -> Vec<Line<'static>> {
    let inner = width.saturating_sub(lead.width() as u16);
    let mut lines = Vec::new();
    let mut follows_item = false;
    for block in prose::blocks(markdown) {
        let is_item = matches!(block, Block::Item(..));
        if !(lines.is_empty() || is_item && follows_item) {
            lines.push(Line::default());
        }
        follows_item = is_item;
        lines.extend(match block {
            Block::Paragraph(runs) => wrap(spans(&runs, style), Span::raw(""), inner),
            Block::Item(marker, runs) => wrap(
                spans(&runs, style),
                Span::styled(marker + " ", theme::ACCENT),
                inner,
            ),
            Block::Code(code) => code
                .into_iter()
                .flat_map(|line| code_lines(line, inner))
                .collect(),
            Block::Table(rows) => table(&rows, inner),
        });
    }
    hang(lines, lead)
}

/// Wraps spans at spaces, under a `lead` as for [`lines`]. A word longer than a line is broken.
pub fn wrap(spans: Vec<Span<'static>>, lead: Span<'static>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width).saturating_sub(lead.width()).max(2);
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut used = 0;
    for word in words(&spans) {
        let length: usize = word.iter().map(|(text, _)| text.trim_end().width()).sum();
        if used > 0 && used + length > width {
            lines.push(mem::take(&mut line));
            used = 0;
        }
        for (text, style) in word {
            let pieces = if length > width {
                text.graphemes(true).collect()
            } else {
                vec![text]
            };
            for piece in pieces {
                if used + piece.trim_end().width() > width && piece != " " {
                    lines.push(mem::take(&mut line));
                    used = 0;
                }
                used += piece.width();
                line.push_span(Span::styled(piece.to_owned(), style));
            }
        }
    }
    lines.push(line);
    hang(lines, lead)
}

/// Each word with its trailing space, in pieces where the style changes within it.
fn words<'a>(spans: &'a [Span]) -> Vec<Vec<(&'a str, Style)>> {
    let mut words = vec![Vec::new()];
    for span in spans {
        for piece in span.content.split_inclusive(' ') {
            words
                .last_mut()
                .into_iter()
                .for_each(|word| word.push((piece, span.style)));
            if piece.ends_with(' ') {
                words.push(Vec::new());
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn hang(mut lines: Vec<Line<'static>>, lead: Span<'static>) -> Vec<Line<'static>> {
    let indent = Span::raw(" ".repeat(lead.width()));
    let leads = [lead].into_iter().chain(std::iter::repeat(indent));
    lines
        .iter_mut()
        .zip(leads)
        .for_each(|(line, lead)| line.spans.insert(0, lead));
    lines
}

fn spans(runs: &[Run], base: Style) -> Vec<Span<'static>> {
    let style = |emphasis| match emphasis {
        Emphasis::Normal => base,
        Emphasis::Strong => base.bold(),
        Emphasis::Emphasis => base.italic(),
        Emphasis::Code => base.patch(theme::ACCENT),
    };
    runs.iter()
        .map(|run| Span::styled(run.text.clone(), style(run.emphasis)))
        .collect()
}

fn code_lines(code: String, width: u16) -> Vec<Line<'static>> {
    wrap(
        vec![Span::styled(code, theme::ACCENT)],
        Span::raw("  "),
        width,
    )
}

fn table(rows: &[Vec<Vec<Run>>], width: u16) -> Vec<Line<'static>> {
    let cell_width = |cell: &Vec<Run>| prose::words(cell).width();
    let columns = rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> = (0..columns)
        .map(|column| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(cell_width)
                .max()
                .unwrap_or(0)
        })
        .collect();
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let style = if index == 0 {
            theme::QUIET.underlined()
        } else {
            theme::PLAIN
        };
        let mut cells = Vec::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let gap = if column + 1 < columns { COLUMN_GAP } else { 0 };
            cells.extend(spans(cell, style));
            cells.push(Span::styled(
                " ".repeat(width - cell_width(cell) + gap),
                style,
            ));
        }
        lines.extend(wrap(cells, Span::raw(""), width));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid_out(markdown: &str, width: u16) -> Vec<String> {
        let lines = lines(markdown, Span::raw("> "), theme::PLAIN, width);
        lines
            .iter()
            .map(|line| line.to_string().trim_end().to_owned())
            .collect()
    }

    #[test]
    fn punctuation_stays_with_the_code_before_it() {
        assert_eq!(laid_out("reads `0110`, so", 12), ["> reads", "  0110, so"]);
    }

    #[test]
    fn wide_characters_are_measured_in_cells() {
        assert_eq!(laid_out("千と千尋の", 7), ["> 千と", "  千尋", "  の"]);
    }
}
