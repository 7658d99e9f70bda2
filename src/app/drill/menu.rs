//! Where drills start: weak topics, a mock interview, an evening's path, or one topic.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::{DrillScreen, TomorrowScreen, column, strength_bar, usual_plan};
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen, list};
use crate::course::drill::{Activity, Focus, Strength, interview_tomorrow, strengths};
use crate::text::human;
use crate::view::sheet::Sheet;
use crate::view::{Surface, Target, theme};

/// The rows above the topics.
const MODES: [&str; 3] = ["Practise", "Mock interview", "Interview tomorrow"];

/// The choice of what to practise, beside the learner's strength in each topic.
#[derive(Debug, Default)]
pub struct DrillMenu {
    strengths: Vec<Strength>,
    selected: usize,
}

impl DrillMenu {
    fn start(&self, context: &Context) -> Effect {
        let focus = match self.selected {
            0 => Focus::Everything,
            1 => Focus::Mock,
            2 => return Effect::open(TomorrowScreen::default()),
            row => Focus::Topic(self.strengths[row - MODES.len()].topic),
        };
        Effect::open(DrillScreen::new(usual_plan(focus, context)))
    }

    fn name<'a>(&self, text: &'a str, row: usize) -> Line<'a> {
        Line::from(list::name(text, row == self.selected)).style(theme::STRONG)
    }

    fn draw_modes(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let mock = usual_plan(Focus::Mock, context);
        let practice = match self.strengths.iter().map(|topic| topic.due as u64).sum() {
            0 => format!("{} questions, leaning to your weak topics", mock.count),
            due => format!("{} due for another look", human::plural(due, "question")),
        };
        let timing = format!("One design scenario in {} minutes", mock.seconds() / 60);
        let path = interview_tomorrow(context.course);
        let minutes: u64 = path.iter().map(Activity::minutes).sum();
        let about = [
            practice,
            timing,
            format!("The essentials in {minutes} minutes"),
        ];
        let rows = (about.into_iter().enumerate())
            .map(|(row, about)| Row::new([self.name(MODES[row], row), about.into()]));
        let table = Table::new(rows, [Length(19), Fill(1)]);
        let selected = Some(self.selected).filter(|row| *row < MODES.len());
        list::draw(
            surface,
            area,
            table,
            selected,
            (0..MODES.len()).map(Target::Item),
        );
    }

    fn draw_topics(&self, surface: &mut Surface, area: Rect) {
        // A narrow window drops the descriptions, and a wide one lengthens the bars.
        let about = if area.width >= 76 { 29 } else { 0 };
        let bar = usize::from(area.width).saturating_sub(36 + about);
        let heading = format!(
            "  {:16}{:about$}{:bar$}{:>11}",
            "Or one topic", "", "strength", "tried"
        );
        let [top, area] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        surface.draw(Span::styled(heading, theme::QUIET), top);
        let rows = (MODES.len()..).zip(&self.strengths).map(|(row, strength)| {
            let mut bar = strength_bar(strength, bar);
            if strength.due > 0 {
                bar.push_span(Span::styled(
                    format!("{:>3} due", strength.due),
                    theme::CAUTION,
                ));
            }
            Row::new([
                self.name(strength.topic.name(), row),
                strength.topic.summary().into(),
                bar,
            ])
        });
        let table = Table::new(rows, [Length(16), Length(about as u16), Fill(1)]).column_spacing(0);
        let targets = (MODES.len()..MODES.len() + self.strengths.len()).map(Target::Item);
        list::draw(
            surface,
            area,
            table,
            self.selected.checked_sub(MODES.len()),
            targets,
        );
    }
}

impl Screen for DrillMenu {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Opened | Message::Uncovered => {
                self.strengths = strengths(context.progress, context.now)
            }
            Message::Key(Key::Esc) => return vec![Effect::Close],
            _ if message == Message::Key(Key::Enter)
                || message == Message::Click(Target::Item(self.selected)) =>
            {
                return vec![self.start(context)];
            }
            _ => {
                let rows = MODES.len() + self.strengths.len();
                self.selected = list::moved(&message, self.selected, rows).unwrap_or(self.selected);
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let rows = [
            1 + usize::from(area.width < 62),
            MODES.len(),
            self.strengths.len() + 1,
            1,
        ]
        .map(|rows| Length(rows as u16));
        let layout = Layout::vertical(rows)
            .spacing(u16::from(area.height > 17))
            .flex(Flex::Center);
        let [motto, modes, topics, grader] = layout.areas(column(area, 92));
        for (area, text) in [
            (
                motto,
                "**Work the numbers, explain the trade-offs, spot the bug.**",
            ),
            (
                grader,
                "To practise writing the class: `bloomtutor grade FILE`",
            ),
        ] {
            let mut sheet = Sheet::new(area.width);
            sheet.prose_after(Span::raw("  "), text, theme::PLAIN);
            sheet.draw(surface, area, None);
        }
        self.draw_modes(surface, modes, context);
        self.draw_topics(surface, topics);
    }

    fn accepts(&self, c: char) -> bool {
        list::accepts(c)
    }

    fn title(&self) -> String {
        "Interview drills".to_owned()
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Keys::UpDown.hint("choose"),
            Key::Enter.hint("start"),
            Key::Esc.hint("back"),
        ]
    }
}
