//! After a drill: the marks, strength by topic, and the way to the lesson behind each miss.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::parts;
use crate::app::{Context, Effect, Hint, Key, LessonScreen, Message, Screen};
use crate::course::drill::{Drill, Entry, Strength, Topic, strengths};
use crate::view::Target;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

pub struct Summary {
    headline: String,
    entries: Vec<Entry>,
    strengths: Vec<Strength>,
    selected: usize,
    /// Whether the selected question has the whole screen, where its prompt always has room.
    is_expanded: bool,
    scroll: usize,
}

impl Summary {
    /// `None` for a drill that was left before anything happened. The first miss is selected.
    pub fn of(drill: &Drill) -> Option<Self> {
        let entries = drill.entries();
        drill.has_summary().then(|| Self {
            headline: drill.headline(),
            entries: entries.to_vec(),
            strengths: Vec::new(),
            selected: entries
                .iter()
                .position(|entry| !entry.is_solid())
                .unwrap_or(0),
            is_expanded: false,
            scroll: 0,
        })
    }

    fn open_lesson(&self, context: &Context) -> Effect {
        let link = self.entries[self.selected].problem.teaches;
        match link.find(context.course) {
            Some((lesson, _)) => Effect::open(LessonScreen::new(lesson.clone(), Some(link.step))),
            None => Effect::Notice(format!("The course has no step {link}.")),
        }
    }

    fn draw_entries(&self, surface: &mut Surface, area: Rect) {
        let panel = theme::panel("Questions");
        let inner = panel.inner(area);
        surface.draw(panel, area);
        let first = (self.selected + 1).saturating_sub(inner.height.into());
        for (row, (index, entry)) in
            (0..inner.height).zip(self.entries.iter().enumerate().skip(first))
        {
            let is_selected = index == self.selected;
            let title = Span::styled(
                entry.problem.title(),
                if is_selected {
                    theme::PROBE.bold()
                } else {
                    theme::PLAIN
                },
            );
            let topic = Span::styled(format!(" {:10}", entry.problem.topic.name()), theme::QUIET);
            surface.line(
                vec![
                    parts::pointer(is_selected),
                    parts::mark(entry),
                    topic,
                    title,
                ],
                inner,
                row,
            );
            surface.clickable(
                Rect {
                    y: inner.y + row,
                    height: 1,
                    ..inner
                },
                Target::Item(index),
            );
        }
    }

    fn draw_strengths(&self, surface: &mut Surface, area: Rect) {
        let panel = theme::panel("Strength by topic");
        let inner = panel.inner(area);
        surface.draw(panel, area);
        for (row, strength) in (0..).zip(&self.strengths) {
            let mut line = Line::from(format!("{:10}", strength.topic.name()));
            line.extend(parts::strength_bar(
                strength,
                usize::from(inner.width).saturating_sub(21),
            ));
            surface.line(line, inner, row);
        }
    }

    /// The selected question, the answer given and the right one, and where it is taught.
    fn review(&self, width: u16, with_prompt: bool, context: &Context) -> Sheet {
        let mut sheet = Sheet::new(width);
        let entry = &self.entries[self.selected];
        if with_prompt {
            let lead = Span::styled("? ", theme::PROBE.bold());
            sheet.prose_after(lead, entry.problem.stem(), theme::STRONG);
        }
        sheet.gap();
        if let Some(given) = &entry.given {
            sheet.text_after(
                Span::styled("› ", theme::QUIET),
                given,
                theme::PLAIN.italic(),
            );
        }
        if let Some(objection) = &entry.objection {
            sheet.prose_after(
                Span::styled("✗ ", theme::BAD.bold()),
                objection,
                theme::PLAIN,
            );
        }
        sheet.gap();
        sheet.prose_after(
            Span::styled("→ ", theme::GOOD.bold()),
            &entry.correction(),
            theme::PLAIN,
        );
        sheet.gap();
        if let Some(place) = entry.problem.teaches.describe(context.course) {
            sheet.text_after(
                Span::raw("  "),
                &format!("Taught in lesson {place}"),
                theme::ACCENT,
            );
        }
        sheet
    }
}

impl Screen for Summary {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Opened => self.strengths = strengths(context.progress, context.now),
            Message::Key(Key::Enter) => return vec![self.open_lesson(context)],
            Message::Key(Key::Esc) if !self.is_expanded => return vec![Effect::Close],
            Message::Key(Key::Esc | Key::Tab) => {
                (self.is_expanded, self.scroll) = (!self.is_expanded, 0)
            }
            _ if let Some(row) = parts::moved(&message, self.selected, self.entries.len()) => {
                (self.selected, self.scroll) = (row, 0)
            }
            _ => self.scroll = parts::scrolled(&message, context.viewport).unwrap_or(self.scroll),
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let is_tall = area.height >= 32;
        let panels = if self.is_expanded {
            0
        } else {
            self.entries.len().clamp(Topic::ALL.len(), 10) as u16 + 2
        };
        let margin = u16::from(is_tall || self.is_expanded);
        let rows =
            [margin, panels, u16::from(is_tall && !self.is_expanded)].map(Constraint::Length);
        let [_, top, _, rest] = Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)]))
            .areas(parts::column(area, 100));
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(top);
        self.draw_entries(surface, left);
        self.draw_strengths(surface, right);
        let mut sheet = self.review(rest.width, true, context);
        if !self.is_expanded && sheet.height() > rest.height.into() {
            sheet = self.review(rest.width, false, context);
        }
        sheet.draw(surface, rest, Some(self.scroll));
    }

    fn title(&self) -> String {
        self.headline.clone()
    }

    fn hints(&self) -> Vec<Hint> {
        let view = Hint::new(
            "Tab",
            if self.is_expanded {
                "overview"
            } else {
                "question"
            },
        );
        vec![
            Hint::new("↑↓", "choose"),
            Hint::new("Enter", "its lesson"),
            view,
            Hint::new("Esc", "back"),
        ]
    }
}
