//! A listing with its running line marked, beside a small filter or above an array of words.

mod small;
mod source;
mod words;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::course::Language;
use crate::course::picture::{BitStore, Code, Control, Moment, Touch};
use crate::text::human;
use crate::view::board::{BoardFrame, Mark};
use crate::view::{Surface, Target, theme};

/// The columns that the widest small listing takes, with its values and its panel.
const SOURCE_WIDTH: u16 = 52;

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
    let item = Line::styled(human::quoted(&code.item), theme::PROBE);
    if code.listing.store() == BitStore::Words {
        let inner = draw_panel(surface, area, code, now);
        let rows = words::height(now, inner);
        let [above, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(inner);
        source::draw(surface, above, code, moments);
        words::draw(surface, below, now);
    } else {
        let width = (area.width * 9 / 20).max(SOURCE_WIDTH);
        let width = width.min(area.width.saturating_sub(small::MIN_WIDTH));
        let [left, right] =
            Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area);
        let inner = draw_panel(surface, left, code, now);
        source::draw(surface, inner, code, moments);
        let panel = theme::panel(item);
        let inner = panel.inner(right);
        surface.draw(panel, right);
        small::draw(surface, inner, code, now);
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
        surface.clickable(place, Target::Control(Control::Set { control: 1, notch }));
        tabs.push_span(tab);
    }
    let caption = Span::styled(format!(" {} ", now.caption), theme::PROBE.not_dim());
    let panel = theme::panel(tabs).title_bottom(caption);
    let inner = panel.inner(area);
    surface.draw(panel, area);
    inner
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
