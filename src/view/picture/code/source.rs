//! The lines of a listing, each with the values that it has had so far.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use crate::course::picture::{Code, Moment};
use crate::view::{Surface, theme};

const KEYWORDS: [&str; 10] = [
    "as", "def", "fn", "for", "if", "in", "let", "mut", "return", "yield",
];
/// The columns between a line and its values.
const GAP: usize = 2;

pub fn draw(surface: &mut Surface, area: Rect, code: &Code, moments: &[Moment]) {
    let lines = code.listing.lines(code.language);
    let running = moments.last().map(|now| now.line);
    let count = lines.len() as u16;
    let spacing = if area.height >= 2 * count { 2 } else { 1 };
    let mut area = area.centered_vertically(Constraint::Length((count - 1) * spacing + 1));
    let row = lines.iter().position(|line| line.number == running);
    let hidden = (row.unwrap_or(0) + 1).saturating_sub(area.height.into());
    let values = |number| values(moments, number, running == number);
    let widest = |lines: &mut dyn Iterator<Item = usize>| lines.max().unwrap_or(0) + 2;
    // Values line up in a column, which stays where it is from the first moment to the last.
    let has_value =
        |number| (code.moments.iter()).any(|at| Some(at.line) == number && at.value.is_some());
    let valued = lines.iter().filter(|line| has_value(line.number));
    let column = widest(&mut valued.map(|line| line.text.len())) + GAP;
    let margin = area.width.saturating_sub(column as u16 + 24) / 2;
    (area.x, area.width) = (area.x + margin, area.width - margin);
    for (row, line) in (0..).zip(&lines[hidden..]) {
        let mut drawn = highlighted(line.text, line.number == running);
        let room = usize::from(area.width).saturating_sub(drawn.width() + GAP);
        let shown = values(line.number)
            .into_iter()
            .find(|it| it.width() <= room);
        if let Some(shown) = shown {
            let start = column.min(usize::from(area.width) - shown.width());
            drawn.push_span(" ".repeat(start.saturating_sub(drawn.width())));
            drawn.extend(shown);
        }
        surface.line(drawn, area, row * spacing);
    }
}

fn highlighted(text: &str, is_running: bool) -> Line<'_> {
    if is_running {
        let (indent, code) = text.split_at(text.len() - text.trim_start().len());
        let style = theme::PROBE.bold();
        return Line::from_iter([
            Span::styled("▶ ", style),
            Span::raw(indent),
            Span::styled(code, style),
        ]);
    }
    let words = text.split_inclusive(' ').map(|word| {
        let is_keyword = KEYWORDS.contains(&word.trim());
        Span::styled(
            word,
            if is_keyword {
                theme::ACCENT
            } else {
                theme::PLAIN
            },
        )
    });
    Line::from_iter([Span::raw("  ")].into_iter().chain(words))
}

/// Ways to show a line's values, the fullest first: `i = 6, 5`, then `i = 5`, then `5`.
fn values(moments: &[Moment], number: Option<usize>, is_running: bool) -> Vec<Line<'static>> {
    let ran = moments.iter().filter(|moment| Some(moment.line) == number);
    let values: Vec<_> = ran.filter_map(|moment| moment.value.as_ref()).collect();
    let Some(((name, latest), earlier)) = values.split_last() else {
        return Vec::new();
    };
    let label = match *name {
        "" => "→ ".to_owned(),
        name => format!("{name} = "),
    };
    let earlier = String::from_iter(earlier.iter().map(|(_, value)| format!("{value}, ")));
    let style = match is_running {
        true => theme::PROBE.bold().reversed(),
        false => theme::PROBE,
    };
    let latest = Span::styled(latest.clone(), style);
    let line = |before| Line::from_iter([Span::styled(before, theme::QUIET), latest.clone()]);
    let starts = [label.clone() + &earlier, label, String::new()];
    starts.map(line).into()
}
