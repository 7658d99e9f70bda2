//! The glossary, which is searched by typing, and the formula sheet.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};

use super::input_line::InputLine;
use super::{Context, Effect, Hint, Key, Message, Screen, chrome};
use crate::app::key::Keys;
use crate::course::lesson::{Reference, look_up};
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

#[derive(Debug)]
pub struct ReferenceScreen {
    page: Reference,
    search: InputLine,
    scroll: usize,
}

impl ReferenceScreen {
    pub fn new(page: Reference) -> Self {
        Self {
            page,
            search: InputLine::default(),
            scroll: 0,
        }
    }

    fn other(&self) -> Reference {
        match self.page {
            Reference::Glossary => Reference::Formulas,
            Reference::Formulas => Reference::Glossary,
        }
    }

    fn is_searching(&self) -> bool {
        !self.search.text().is_empty()
    }

    /// Until there is something to search for, only the first letter of it goes to the search line.
    fn is_for_search(&self, message: &Message) -> bool {
        self.page == Reference::Glossary
            && match message {
                Message::Key(Key::Char(' ')) => self.is_searching(),
                Message::Key(Key::Char(_)) | Message::Paste(_) => true,
                _ => self.is_searching(),
            }
    }
}

impl Screen for ReferenceScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        if self.is_for_search(&message) && self.search.update(&message) {
            self.scroll = 0;
            return Vec::new();
        }
        match message {
            // The results are already on show, so an Enter typed from habit must not hide them.
            Message::Key(Key::Enter) if self.is_searching() => {}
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
        let mut area = area.centered_horizontally(Max(100));
        let mut text = self.page.text();
        if self.page == Reference::Glossary {
            let [search, rest] = Layout::vertical([Length(3), Fill(1)]).areas(area);
            let inner = chrome::panel(surface, search, "Type to search");
            let mut line = Sheet::new(inner.width);
            line.input(self.search.typed());
            line.draw(surface, inner, None);
            (area, text) = (rest, look_up(self.search.text()));
        }
        let inner = chrome::panel(surface, area, &self.page.to_string());
        let mut sheet = Sheet::new(inner.width);
        sheet.prose(&text, theme::PLAIN);
        sheet.draw(surface, inner, Some(self.scroll));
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
        c == ' ' || self.page == Reference::Glossary
    }

    fn is_reference(&self) -> bool {
        true
    }
}
