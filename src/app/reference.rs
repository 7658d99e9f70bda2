//! The glossary and the formula sheet.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Line;

use super::{Context, Effect, Hint, Key, Message, Screen};
use crate::app::key::Keys;
use crate::course::lesson::Reference;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

#[derive(Debug)]
pub struct ReferenceScreen {
    page: Reference,
    scroll: usize,
}

impl ReferenceScreen {
    pub fn new(page: Reference) -> Self {
        Self { page, scroll: 0 }
    }

    fn other(&self) -> Reference {
        match self.page {
            Reference::Glossary => Reference::Formulas,
            Reference::Formulas => Reference::Glossary,
        }
    }
}

impl Screen for ReferenceScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Key(Key::Esc | Key::Enter | Key::Ctrl('g')) => return vec![Effect::Close],
            Message::Key(Key::Tab | Key::Left | Key::Right) => *self = Self::new(self.other()),
            Message::Key(Key::F(1)) => *self = Self::new(Reference::Glossary),
            Message::Key(Key::F(2)) => *self = Self::new(Reference::Formulas),
            _ => {
                self.scroll = message
                    .scrolled(context.viewport, self.scroll)
                    .unwrap_or(self.scroll)
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        let panel = theme::panel(Line::from(self.page.to_string()));
        let area = area.centered_horizontally(Constraint::Max(100));
        surface.draw(panel, area);
        let text = area.inner(Margin::new(2, 1));
        let mut sheet = Sheet::new(text.width);
        sheet.prose(&self.page.text(), theme::PLAIN);
        sheet.draw(surface, text, Some(self.scroll));
    }

    fn title(&self) -> String {
        "Reference".into()
    }

    fn hints(&self) -> Vec<Hint> {
        let other = if self.other() == Reference::Glossary {
            "glossary"
        } else {
            "formulas"
        };
        vec![
            Keys::UpDown.hint("scroll"),
            Key::Tab.hint(other),
            Key::Esc.hint("back"),
        ]
    }

    fn accepts(&self, c: char) -> bool {
        c == ' '
    }

    fn is_reference(&self) -> bool {
        true
    }
}
