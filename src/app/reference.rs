//! The glossary and the formula sheet.

use ratatui::layout::{Constraint, Rect};

use super::{Context, Effect, Hint, Key, Message, Screen, chrome};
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
        let area = area.centered_horizontally(Constraint::Max(100));
        let text = chrome::panel(surface, area, &self.page.to_string());
        let mut sheet = Sheet::new(text.width);
        sheet.prose(&self.page.text(), theme::PLAIN);
        sheet.draw(surface, text, Some(self.scroll));
    }

    fn title(&self) -> String {
        "Reference".into()
    }

    fn hints(&self) -> Vec<Hint> {
        let other = match self.page {
            Reference::Glossary => "formulas",
            Reference::Formulas => "glossary",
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
