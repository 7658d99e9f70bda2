//! The "interview tomorrow" path, as a list to work down.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::{DrillScreen, column, usual_plan};
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, LessonScreen, Message, Screen, list};
use crate::course::drill::{Activity, DrillPlan, interview_tomorrow};
use crate::view::sheet::Sheet;
use crate::view::{Surface, Target, theme};

/// Lessons, a drill, the grader and a mock interview, in the order to take them.
#[derive(Debug, Default)]
pub struct TomorrowScreen {
    path: Vec<Activity>,
    selected: usize,
}

/// Only lessons keep a record of having been finished.
fn is_finished(activity: &Activity, context: &Context) -> bool {
    let Activity::Lesson(lesson) = activity else {
        return false;
    };
    let record = context.progress.lessons.get(&lesson.key());
    record.is_some_and(|record| record.finished)
}

fn start(activity: &Activity, context: &Context) -> Effect {
    match *activity {
        Activity::Lesson(ref lesson) => Effect::open(LessonScreen::new(lesson.clone(), None)),
        Activity::Drill(focus, count) => Effect::open(DrillScreen::new(DrillPlan {
            count,
            ..usual_plan(focus, context)
        })),
        Activity::Grade => Effect::Tip("Do this one in your editor and a shell."),
    }
}

impl Screen for TomorrowScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Opened => {
                self.path = interview_tomorrow(context.course);
                let first_left = self.path.iter().position(|it| !is_finished(it, context));
                self.selected = first_left.unwrap_or(0);
            }
            Message::Key(Key::Esc) => return vec![Effect::Close],
            _ if message == Message::Key(Key::Enter)
                || message == Message::Click(Target::Item(self.selected)) =>
            {
                return vec![start(&self.path[self.selected], context)];
            }
            _ => {
                let moved = list::moved(&message, self.selected, self.path.len());
                self.selected = moved.unwrap_or(self.selected);
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let margin = Length(area.height.saturating_sub(16) / 3);
        let rows = [margin, Length(self.path.len() as u16 + 1), Fill(1)];
        let [_, top, rest] = Layout::vertical(rows).areas(column(area, 64));
        let rows = self.path.iter().enumerate().map(|(index, activity)| {
            let tick = if is_finished(activity, context) {
                Span::styled("✓", theme::GOOD.bold())
            } else {
                Span::styled((index + 1).to_string(), theme::QUIET)
            };
            Row::new([
                tick,
                list::name(activity.title(), index == self.selected),
                Span::styled(format!("{:>2} min", activity.minutes()), theme::QUIET),
            ])
        });
        let table = Table::new(rows, [Length(2), Fill(1), Length(6)]);
        let targets = (0..self.path.len()).map(Target::Item);
        list::draw(surface, top, table, Some(self.selected), targets);
        if let Some(activity) = self.path.get(self.selected) {
            let mut sheet = Sheet::new(rest.width);
            sheet.prose_after(Span::raw("  "), activity.purpose(), theme::PLAIN);
            sheet.gap();
            sheet.indented(&activity.command(), theme::ACCENT);
            sheet.draw(surface, rest, None);
        }
    }

    fn accepts(&self, c: char) -> bool {
        list::accepts(c)
    }

    fn title(&self) -> String {
        "Interview tomorrow".to_owned()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let left = self.path.iter().filter(|it| !is_finished(it, context));
        let minutes: u64 = left.map(Activity::minutes).sum();
        Line::styled(format!("about {minutes} minutes"), theme::QUIET)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Keys::UpDown.hint("choose"),
            Key::Enter.hint("start"),
            Key::Esc.hint("back"),
        ]
    }
}
