//! Where drills start: weak topics, a mock interview, or one topic.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::{DrillScreen, parts};
use crate::app::{Context, Effect, Hint, Key, Message, Screen};
use crate::course::drill::{Focus, Plan, Strength, strengths};
use crate::text::human;
use crate::view::Target;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

/// The rows above the topics.
const MODES: [Focus; 2] = [Focus::Everything, Focus::Mock];

/// The choice of what to practise, beside the learner's strength in each topic.
#[derive(Debug, Default)]
pub struct DrillMenu {
    strengths: Vec<Strength>,
    selected: usize,
}

impl DrillMenu {
    fn focus(&self, row: usize) -> Focus {
        MODES
            .get(row)
            .copied()
            .unwrap_or_else(|| Focus::Topic(self.strengths[row - MODES.len()].topic))
    }

    fn plan(&self, row: usize, seed: u64) -> Plan {
        Plan {
            focus: self.focus(row),
            count: Plan::USUAL_COUNT,
            seed,
            adapts: true,
        }
    }

    fn write_row(&self, sheet: &mut Sheet, row: usize, name: &str, rest: Vec<Span<'static>>) {
        let is_selected = row == self.selected;
        let style = if is_selected {
            theme::PROBE.bold()
        } else {
            theme::STRONG
        };
        let mut line = Line::from(vec![
            parts::pointer(is_selected),
            Span::styled(format!("{name:16}"), style),
        ]);
        line.extend(rest);
        let top = sheet.height();
        sheet.line(line);
        sheet.clickable(top, 0..sheet.width(), Target::Item(row));
        if is_selected {
            sheet.focus_here();
        }
    }

    fn write_modes(&self, sheet: &mut Sheet) {
        let mock = self.plan(1, 0);
        let practice = match self
            .strengths
            .iter()
            .map(|strength| strength.due as u64)
            .sum()
        {
            0 => format!("{} questions, leaning to your weak topics", mock.count),
            due => format!("{} due for another look", human::plural(due, "question")),
        };
        self.write_row(sheet, 0, "Practise", vec![Span::raw(practice)]);
        let minutes = mock.seconds() / 60;
        self.write_row(
            sheet,
            1,
            "Mock interview",
            vec![Span::raw(format!(
                "{minutes} minutes, no feedback until the end"
            ))],
        );
    }

    fn write_topics(&self, sheet: &mut Sheet) {
        // A narrow window drops the descriptions, and a wide one lengthens the bars.
        let about = if sheet.width() >= 76 { 29 } else { 0 };
        let bar = usize::from(sheet.width()).saturating_sub(36 + about);
        let heading = format!(
            "  {:16}{:about$}{:bar$}{:>11}",
            "Or one topic", "", "strength", "tried"
        );
        sheet.line(Span::styled(heading, theme::QUIET));
        for (row, strength) in (MODES.len()..).zip(&self.strengths) {
            let mut rest = vec![Span::raw(format!(
                "{:about$.about$}",
                strength.topic.summary()
            ))];
            rest.extend(parts::strength_bar(strength, bar));
            if strength.due > 0 {
                rest.push(Span::styled(
                    format!("{:>3} due", strength.due),
                    theme::CAUTION,
                ));
            }
            self.write_row(sheet, row, strength.topic.name(), rest);
        }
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
                let plan = self.plan(self.selected, context.seed.wrapping_add_signed(context.now));
                return vec![Effect::open(DrillScreen::new(plan))];
            }
            _ => {
                let rows = MODES.len() + self.strengths.len();
                self.selected =
                    parts::moved(&message, self.selected, rows).unwrap_or(self.selected);
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _: &Context) {
        let area = parts::column(area, 92);
        let mut sheet = Sheet::new(area.width);
        sheet.prose_after(
            Span::raw("  "),
            "**Work the numbers, explain the trade-offs, spot the bug.**",
            theme::PLAIN,
        );
        sheet.gap();
        self.write_modes(&mut sheet);
        sheet.gap();
        self.write_topics(&mut sheet);
        sheet.gap();
        sheet.prose_after(
            Span::raw("  "),
            "To practise writing the class: `bloomtutor grade --starter python`",
            theme::PLAIN,
        );
        let area = area.centered_vertically(Constraint::Max(sheet.height() as u16));
        sheet.draw(surface, area, None);
    }

    fn title(&self) -> String {
        "Interview drills".to_owned()
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new("↑↓", "choose"),
            Hint::new("Enter", "start"),
            Hint::new("Esc", "back"),
        ]
    }
}
