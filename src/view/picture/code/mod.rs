//! A listing with its running line marked, beside a small filter or above an array of words.

mod small;
mod source;
mod words;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::course::Language;
use crate::course::picture::{BitStore, Code, Moment, Touch};
use crate::text::human;
use crate::view::board::{BoardFrame, Mark};
use crate::view::{Surface, Target, theme};

/// The columns that the widest small listing takes, with its values and its panel.
const SOURCE_WIDTH: u16 = 52;
/// The columns of the longest caption, with its number.
const LOG_WIDTH: u16 = 48;

/// The rows that it takes in a small window.
pub fn least_height(code: &Code) -> u16 {
    match code.listing.store() {
        BitStore::Words => 12,
        BitStore::List | BitStore::Integer => 10,
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, code: &Code) {
    let moments = code.so_far(frame.progress, frame.is_asking);
    let now = &moments[moments.len() - 1];
    let legend = Mark::legend((0..now.bits.len()).filter_map(|at| mark(now, at)));
    let bits_panel = if code.listing.store() == BitStore::Words {
        let inner = draw_panel(surface, area, code, now);
        let rows = [Fill(1), Length(words::height(now, inner))];
        let [above, below] = Layout::vertical(rows).areas(inner);
        let columns = [
            Fill(1),
            Length(if area.width >= 130 { LOG_WIDTH } else { 0 }),
        ];
        let [left, right] = Layout::horizontal(columns).spacing(2).areas(above);
        source::draw(surface, left, code, moments);
        draw_log(surface, right, code, moments);
        words::draw(surface, below, now);
        Rect::new(
            area.x + LOG_WIDTH,
            area.y,
            area.width.saturating_sub(LOG_WIDTH),
            area.height,
        )
    } else {
        let width = (area.width * 9 / 20).max(SOURCE_WIDTH);
        let width = width.min(area.width.saturating_sub(small::MIN_WIDTH));
        let [left, right] = Layout::horizontal([Length(width), Fill(1)]).areas(area);
        let inner = draw_panel(surface, left, code, now);
        source::draw(surface, inner, code, moments);
        let panel = theme::panel(Line::styled(human::quoted(&code.item), theme::PROBE));
        let inner = surface.block(panel, right);
        let has_log = inner.height >= 21 && inner.width >= LOG_WIDTH;
        let rows = [Fill(1), Length(if has_log { 9 } else { 0 })];
        let [above, below] = Layout::vertical(rows).areas(inner);
        small::draw(surface, above, code, now);
        draw_log(
            surface,
            below.centered_horizontally(Length(LOG_WIDTH)),
            code,
            moments,
        );
        right
    };
    let border = bits_panel.inner(Margin::new(1, 0));
    if legend.width() <= border.width.into() {
        let legend = legend.style(theme::QUIET).right_aligned();
        surface.line(legend, border, border.height.saturating_sub(1));
    }
}

/// Draws the captions so far, which tell the run to someone who does not read code.
fn draw_log(surface: &mut Surface, area: Rect, code: &Code, moments: &[Moment]) {
    let area = area.centered_vertically(Length(code.moments.len() as u16));
    let hidden = moments.len().saturating_sub(area.height.into());
    for (row, (number, moment)) in (0..).zip((1..).zip(moments).skip(hidden)) {
        let style = match number == moments.len() {
            true => theme::PROBE.bold(),
            false => theme::PLAIN,
        };
        let number = Span::styled(format!("{number:2} "), theme::QUIET);
        let caption = Span::styled(&moment.caption, style);
        surface.line(Line::from_iter([number, caption]), area, row);
    }
}

/// Draws a box with a tab for each language and the running line's caption. Returns its inside.
fn draw_panel(surface: &mut Surface, area: Rect, code: &Code, now: &Moment) -> Rect {
    let mut tabs = Line::default();
    for (notch, language) in Language::VARIANTS.iter().enumerate() {
        let tab = match *language == code.language {
            true => Span::styled(format!("[{language}]"), theme::ACCENT),
            false => Span::styled(format!(" {language} "), theme::QUIET.not_bold()),
        };
        let x = area.x + 2 + tabs.width() as u16;
        let place = Rect::new(x, area.y, tab.width() as u16, 1);
        surface.clickable(place, Target::notch(1, notch));
        tabs.push_span(tab);
    }
    let caption = Span::styled(format!(" {} ", now.caption), theme::PROBE.not_dim());
    let panel = theme::panel(tabs).title_bottom(caption);
    surface.block(panel, area)
}

/// What was last done to a bit, in the board's own glyphs.
fn mark(now: &Moment, position: usize) -> Option<Mark> {
    let (_, touch) = now.touches.iter().rfind(|(at, _)| *at == position as u64)?;
    Some(match touch {
        Touch::Chosen => Mark::Target,
        Touch::Read if now.bits[position] => Mark::Hit,
        Touch::Read => Mark::Miss,
        Touch::Set => Mark::New,
        Touch::Kept => Mark::AlreadySet,
        Touch::Cleared => Mark::Cleared,
    })
}
