//! Styles and glyphs. Only the terminal's own palette and background are used, and colour never
//! carries a meaning alone, so light themes, `NO_COLOR` and `--ascii` all work.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding};

use crate::session::Tone;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dim();
/// Set bits, code, and keys.
pub const ACCENT: Style = Style::new().cyan();
/// The current item and its positions.
pub const PROBE: Style = Style::new().magenta();
pub const GOOD: Style = Style::new().green();
pub const BAD: Style = Style::new().red();
pub const CAUTION: Style = Style::new().yellow();

/// The style of a report's headline.
pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Neutral => STRONG,
        Tone::Yes => GOOD.bold(),
        Tone::No => ACCENT.bold(),
        Tone::Wrong => BAD.bold(),
    }
}

/// A titled box.
pub fn panel<'a>(title: impl Into<Line<'a>>) -> Block<'a> {
    let title: Line = title.into();
    let spans = title.spans.into_iter().map(|span| {
        let style = STRONG.not_dim().patch(span.style);
        span.style(style)
    });
    let padded: Line = [Span::raw(" ")]
        .into_iter()
        .chain(spans)
        .chain([Span::raw(" ")])
        .collect();
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(QUIET)
        .padding(Padding::horizontal(1))
        .title(padded)
}

/// A bar `width` cells long, `share` of it filled.
pub fn gauge(share: f64, width: usize) -> Line<'static> {
    gauge_of(["█", "░"], share, width)
}

/// A [`gauge`] in other glyphs.
pub fn gauge_of([full, empty]: [&str; 2], share: f64, width: usize) -> Line<'static> {
    let filled = ((share * width as f64).round() as usize).min(width);
    Line::from(vec![
        Span::styled(full.repeat(filled), ACCENT),
        Span::styled(empty.repeat(width - filled), QUIET),
    ])
}

/// A bar that runs to the right for this many eighths of a column.
pub fn bar(eighths: usize) -> String {
    const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    "█".repeat(eighths / 8) + ENDS[eighths % 8]
}

/// The glyph in one row, counted from the bottom, of an upright bar `eighths` of a row tall.
pub fn upright_bar(eighths: usize, row: u16) -> &'static str {
    const EIGHTHS: [&str; 9] = ["", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    EIGHTHS[eighths.saturating_sub(8 * usize::from(row)).min(8)]
}

/// Takes the colour out of a finished frame.
pub fn remove_colour(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}

/// Replaces the drawing characters in a finished frame. People's own words keep their letters.
pub fn restrict_to_ascii(buffer: &mut Buffer) {
    let width = usize::from(buffer.area.width).max(1);
    for row in buffer.content.chunks_mut(width) {
        spell_out_powers(row);
        spell_out_products(row);
        for cell in row {
            if let Some(plain) = cell.symbol().chars().next().and_then(ascii) {
                cell.set_char(plain);
            }
        }
    }
}

/// Writes `(3/8)²` as `(3/8)^2`, since a bare `2` would read as a product. The caret's cell is
/// taken from the next wide gap, so that borders stay in line.
fn spell_out_powers(row: &mut [Cell]) {
    let lowered = |cell: &Cell| {
        let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵏⁿ".chars().zip("0123456789-kn".chars());
        pairs
            .find(|(raised, _)| cell.symbol().starts_with(*raised))
            .map(|(_, plain)| plain)
    };
    while let Some(start) = row.iter().position(|cell| lowered(cell).is_some()) {
        for cell in &mut row[start..] {
            let Some(plain) = lowered(cell) else { break };
            cell.set_char(plain);
        }
        let is_gap =
            |pair: &[Cell]| pair[0].symbol() == " " && matches!(pair[1].symbol(), " " | "│" | "─");
        let spare = row[start..]
            .windows(2)
            .position(is_gap)
            .map_or(row.len() - 1, |gap| start + gap);
        row[start..=spare].rotate_right(1);
        row[start].set_char('^');
    }
}

/// Elsewhere a middle dot is an empty cell, but beside a variable, or within one run of
/// digits, it means times.
fn spell_out_products(row: &mut [Cell]) {
    for index in 1..row.len().saturating_sub(1) {
        let [before, dot, after] = [index - 1, index, index + 1].map(|at| row[at].symbol());
        let is_variable = |symbol: &str| {
            symbol.starts_with(|c: char| c.is_ascii_lowercase() || matches!(c, '(' | ')'))
        };
        let is_figure = |at: usize| {
            row[at].symbol().starts_with(|c: char| c.is_ascii_digit())
                && row[at].style() == row[index].style()
        };
        if dot == "·"
            && before != " "
            && after != " "
            && (is_variable(before)
                || is_variable(after)
                || is_figure(index - 1) && is_figure(index + 1))
        {
            row[index].set_char('*');
        }
    }
}

fn ascii(glyph: char) -> Option<char> {
    Some(match glyph {
        '─' | '━' | '╌' | '┄' | '−' | '–' | '—' => '-',
        '│' | '┃' | '┆' | '┊' | '╎' | '▏' | '▕' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '☆' | '·' | '░' | '…' | '∙' => '.',
        '▁' | '▂' => '_',
        '▃' | '▒' => ':',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '\u{2800}' => ' ',
        // A field of bits keeps its texture: the more dots, the heavier the character.
        '\u{2801}'..='\u{28ff}' => match (glyph as u8).count_ones() {
            ..=3 => '.',
            4 | 5 => ':',
            _ => '#',
        },
        '●' | '•' | '◆' => '*',
        '○' | '◇' | '□' => 'o',
        '★' => '+',
        '◉' => '@',
        '◐' => '%',
        '▼' | '▽' | '↓' => 'v',
        '▲' | '△' | '↑' => '^',
        '→' | '›' | '▸' | '▶' | '≥' => '>',
        '←' | '‹' | '◂' | '◀' | '≤' => '<',
        '✓' => 'y',
        '✗' | '×' => 'x',
        '≈' | '±' => '~',
        '≠' => '!',
        '₀' => '0',
        '₁' => '1',
        '₂' => '2',
        '÷' => '/',
        '↵' => '$',
        '⌈' | '⌊' => '[',
        '⌉' | '⌋' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => return None,
    })
}
