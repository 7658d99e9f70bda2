//! The dial for the share of queries that are for members, set into a panel's top border.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::course::picture::BaseRate;
use crate::text::human;
use crate::view::{Surface, Target, theme};

const NOTCH_WIDTH: u16 = 2;

/// Draws it at the right of `panel`, if the learner can turn it.
pub fn draw_dial(surface: &mut Surface, panel: Rect, base_rate: &BaseRate) {
    if !base_rate.has_dial {
        return;
    }
    let notch = |notch| match notch == base_rate.notch {
        true => Span::styled("◉━", theme::PROBE.bold().not_dim()),
        false => Span::styled("━━", theme::QUIET),
    };
    let plain = |text: String| Span::styled(text, theme::STRONG.not_dim());
    let mut line = Line::from(plain(" base rate ◀ ".into()));
    let label = line.width() as u16;
    line.extend((0..base_rate.notches.len()).map(notch));
    line.push_span(plain(format!(
        " ▶ {:>4} ",
        human::percent(base_rate.share())
    )));
    let column = panel.width.saturating_sub(line.width() as u16 + 2);
    surface.text(line, panel, column, 0);
    for notch in 0..base_rate.notches.len() {
        let x = panel.x + column + label + notch as u16 * NOTCH_WIDTH;
        let target = Target::notch(0, notch);
        surface.clickable(Rect::new(x, panel.y, NOTCH_WIDTH, 1), target);
    }
}
