//! Formulas with their numbers filled in, laid out as fully as the box allows.

use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::Canvas;
use crate::course::lab::Working;
use crate::view::theme;

/// The rows that the bars below are glad of.
const BARS: i32 = 6;

/// Returns the part of the canvas that is left below.
pub fn draw<'a>(working: &[Working], canvas: &'a mut Canvas) -> Canvas<'a> {
    let (columns, rows) = (canvas.width(), canvas.height());
    if working.is_empty() {
        return canvas.part(0, 0, columns, rows);
    }
    let paragraph = |lines| Paragraph::new(lines).wrap(Wrap { trim: false });
    let height = |text: &Paragraph| text.line_count(columns as u16) as i32;
    let layouts: [fn(&Working) -> Vec<Line>; 3] = [spaced, stacked, |each| vec![in_a_row(each)]];
    let mut texts = layouts
        .map(|layout| paragraph(working.iter().flat_map(layout).collect::<Vec<_>>()))
        .into_iter();
    let tightest = texts.next_back().unwrap_or_default();
    let text = texts
        .find(|text| height(text) + BARS <= rows)
        .unwrap_or(tightest);
    let used = height(&text);
    // In a tall box, the working and the bars sit together in the middle.
    let top = ((rows - used) / 2 - BARS).max(0);
    let area = canvas.part(0, top, columns, used).area;
    text.render(area, canvas.buffer);
    canvas.part(0, top + used, columns, rows)
}

fn spaced(working: &Working) -> Vec<Line<'_>> {
    [vec![Line::default()], stacked(working)].concat()
}

/// The numbers go under the letters, with the two signs in line.
fn stacked(working: &Working) -> Vec<Line<'_>> {
    let mut numbers = Line::from(" ");
    numbers.extend(in_a_row(working).into_iter().skip(1));
    vec![Line::styled(working.formula, theme::ACCENT), numbers]
}

fn in_a_row(working: &Working) -> Line<'_> {
    Line::from(vec![
        Span::styled(working.formula, theme::ACCENT),
        Span::raw(format!(" = {} ≈ ", working.filled)),
        Span::styled(&working.result, theme::STRONG),
    ])
}
