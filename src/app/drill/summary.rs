//! After a drill: the marks, strength by topic, and the way to the lesson behind each miss.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Row, Table};

use super::{column, mark, strength_bar, write_facts};
use crate::app::chrome::panel;
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, LessonScreen, Message, Screen, list};
use crate::course::drill::{Drill, ProblemResult, Revision, Strength, Topic, revisions, strengths};
use crate::view::sheet::Sheet;
use crate::view::{Surface, Target, theme};

pub struct Summary {
    headline: String,
    entries: Vec<ProblemResult>,
    strengths: Vec<Strength>,
    /// After a mock interview, shown in place of the strengths unless there are none.
    revisions: Vec<Revision>,
    selected: usize,
    /// Whether the selected question has the whole screen, where its prompt always has room.
    is_expanded: bool,
    scroll: usize,
}

impl Summary {
    /// `None` for a drill that was left before anything happened. The first miss is selected.
    pub fn of(drill: &Drill, context: &Context) -> Option<Self> {
        let entries = drill.entries();
        drill.has_summary().then(|| Self {
            headline: drill.headline(),
            entries: entries.to_vec(),
            strengths: Vec::new(),
            revisions: if drill.is_mock() {
                revisions(entries, context.course)
            } else {
                Vec::new()
            },
            selected: entries
                .iter()
                .position(|result| !result.is_solid())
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
        let rows = self.entries.iter().enumerate().map(|(index, result)| {
            let topic = Span::styled(result.problem.topic.name(), theme::QUIET);
            Row::new([
                mark(result.recall),
                topic,
                list::name(result.problem.title(), index == self.selected),
            ])
        });
        let table = Table::new(rows, [Length(1), Length(9), Fill(1)]);
        let inner = panel(surface, area, "Questions");
        let targets = (0..self.entries.len()).map(Target::Item);
        list::draw(surface, inner, table, Some(self.selected), targets);
    }

    fn draw_strengths(&self, surface: &mut Surface, area: Rect) {
        let inner = panel(surface, area, "Strength by topic");
        let bar = usize::from(inner.width).saturating_sub(21);
        let rows = (self.strengths.iter())
            .map(|strength| Row::new([strength.topic.name().into(), strength_bar(strength, bar)]));
        surface.draw(Table::new(rows, [Length(9), Fill(1)]), inner);
    }

    fn draw_revisions(&self, surface: &mut Surface, area: Rect) {
        let inner = panel(surface, area, "Lessons to study");
        let mut sheet = Sheet::new(inner.width);
        for revision in &self.revisions {
            sheet.text_after(Span::raw(""), &revision.lesson.heading(), theme::STRONG);
            // Where there is no room for them, each question still names its step.
            if 2 * self.revisions.len() <= inner.height.into() {
                sheet.indented(&revision.places(), theme::QUIET);
            }
        }
        sheet.draw(surface, inner, None);
    }

    /// The selected question, the answer given and the right one, and where it is taught.
    fn review(&self, width: u16, with_prompt: bool, context: &Context) -> Sheet {
        let mut sheet = Sheet::new(width);
        let result = &self.entries[self.selected];
        if with_prompt {
            write_facts(&mut sheet, result.problem.situation.as_ref());
            sheet.prompt(result.problem.stem());
        }
        sheet.gap();
        if let Some(given) = &result.given {
            sheet.answer(given);
        }
        if let Some(objection) = &result.objection {
            sheet.marked("✗", theme::BAD, objection);
        }
        sheet.gap();
        sheet.marked("→", theme::GOOD, &result.correction());
        sheet.gap();
        if let Some(place) = result.problem.teaches.describe(context.course) {
            sheet.indented(&format!("Taught in lesson {place}"), theme::ACCENT);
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
            _ if let Some(row) = list::moved(&message, self.selected, self.entries.len()) => {
                (self.selected, self.scroll) = (row, 0)
            }
            _ => {
                self.scroll = message
                    .scrolled(context.viewport, self.scroll)
                    .unwrap_or(self.scroll)
            }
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
        let rows = [margin, panels, u16::from(is_tall && !self.is_expanded)].map(Length);
        let [_, top, _, rest] =
            Layout::vertical(rows.into_iter().chain([Fill(1)])).areas(column(area, 100));
        let [left, right] = Layout::horizontal([Fill(1); 2]).areas(top);
        self.draw_entries(surface, left);
        if self.revisions.is_empty() {
            self.draw_strengths(surface, right);
        } else {
            self.draw_revisions(surface, right);
        }
        let mut sheet = self.review(rest.width, true, context);
        if !self.is_expanded && sheet.height() > rest.height.into() {
            sheet = self.review(rest.width, false, context);
        }
        sheet.draw(surface, rest, Some(self.scroll));
    }

    fn title(&self) -> String {
        self.headline.clone()
    }

    fn accepts(&self, c: char) -> bool {
        list::accepts(c)
    }

    fn hints(&self) -> Vec<Hint> {
        let view = Key::Tab.hint(if self.is_expanded {
            "overview"
        } else {
            "question"
        });
        vec![
            Keys::UpDown.hint("choose"),
            Key::Enter.hint("its lesson"),
            view,
            Key::Esc.hint("back"),
        ]
    }
}
