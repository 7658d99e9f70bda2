//! A drill in progress: one question at a time, and a mock interview's clock.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::essay::{self, Checklist};
use super::summary::Summary;
use super::{column, mark, write_facts};
use crate::app::answering::{self, Answering, Reply};
use crate::app::input_line::InputLine;
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen, list};
use crate::course::drill::{Drill, DrillPlan, Focus, Phase, Situation, Stage, clock};
use crate::course::progress::Progress;
use crate::view::question;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

/// The most questions that are each given a mark above the current one.
const MAX_TRAIL: usize = 20;

/// Asks a plan's problems, then gives way to their summary.
pub struct DrillScreen {
    drill: Drill,
    input: Input,
    scroll: Option<usize>,
}

/// What is being entered for the drill's current phase.
enum Input {
    Answer(Answering),
    Explanation(InputLine),
    Points(Checklist),
    /// The question has ended, and its solution is being read.
    Nothing,
}

impl Input {
    fn new(phase: &Phase) -> Self {
        match phase {
            Phase::Asking(attempt) if attempt.is_open() => {
                Self::Answer(Answering::new(attempt.question()))
            }
            Phase::Explaining(_) => Self::Explanation(InputLine::default()),
            Phase::Marking(essay) => Self::Points(Checklist::new(*essay)),
            Phase::Asking(_) | Phase::Reading(_) | Phase::Over => Self::Nothing,
        }
    }
}

impl DrillScreen {
    /// A drill that starts when the screen opens, and the history and the time are known.
    pub fn new(plan: DrillPlan) -> Self {
        Self {
            drill: Drill::new(plan, &Progress::default(), 0),
            input: Input::Nothing,
            scroll: None,
        }
    }

    /// Changes whenever something different has to be entered.
    fn turn(&self) -> Option<(usize, bool, bool)> {
        let (number, result) = self.drill.current()?;
        Some((
            number,
            result.recall.is_some(),
            matches!(self.drill.phase(), Phase::Marking(_)),
        ))
    }

    fn situation(&self) -> Option<&Situation> {
        self.drill.current()?.1.problem.situation.as_ref()
    }

    /// Whether `?` asks for help. Where that would lose a half-typed answer, it does not.
    fn offers_help(&self) -> bool {
        match &self.input {
            Input::Answer(answering) => answering.offers_help(),
            Input::Explanation(draft) => draft.text().is_empty(),
            Input::Points(_) | Input::Nothing => false,
        }
    }

    fn act(&mut self, message: &Message, context: &Context) -> Option<Effect> {
        let offers_help = self.offers_help();
        let (drill, now) = (&mut self.drill, context.now);
        match (&mut self.input, message) {
            (_, Message::Key(Key::Esc)) => drill.stop(),
            (_, Message::Key(Key::Char('?'))) if offers_help => drill.help(now),
            (Input::Explanation(draft), Message::Key(Key::Enter)) => {
                drill.submit(draft.text(), now)
            }
            (Input::Explanation(draft), _) => drop(draft.update(message)),
            (Input::Points(list), Message::Key(Key::Enter)) if !list.is_marked => {
                return Some(Effect::Tip(
                    "Tick the points that you made first, or press 0 for none.",
                ));
            }
            (Input::Points(list), Message::Key(Key::Enter)) => drill.mark_points(&list.made, now),
            (Input::Points(list), _) => list.update(message),
            (Input::Answer(answering), _) => match answering.update(message) {
                Reply::Submitted(answer) => drill.submit(&answer, now),
                Reply::NotReady(tip) => return Some(Effect::Tip(tip)),
                Reply::Ignored | Reply::Moved | Reply::Edited => {}
            },
            (Input::Nothing, Message::Key(Key::Enter | Key::Right)) => drill.advance(),
            (Input::Nothing, _) => {}
        }
        None
    }

    /// How far the drill has come: a mock interview's stages, or else the marks so far.
    fn trail(&self) -> Line<'static> {
        let Some((_, current)) = self.drill.current() else {
            return Line::default();
        };
        let topic = current.problem.topic;
        let mut line = Line::from("  ");
        if let Some(situation) = self.situation() {
            for &stage in Stage::ALL {
                let style = if stage == situation.stage {
                    theme::PROBE.bold().underlined()
                } else {
                    theme::QUIET
                };
                line.extend([
                    Span::styled(stage.to_string(), style),
                    Span::styled(" › ", theme::QUIET),
                ]);
            }
            line.spans.pop();
            return line;
        }
        line.push_span(Span::styled(
            format!("{:11}", topic.name()),
            theme::PROBE.bold(),
        ));
        let count = self.drill.plan().count;
        for index in 0..if count <= MAX_TRAIL { count } else { 0 } {
            let glyph = match self.drill.entries().get(index) {
                Some(result) if result.recall.is_some() => mark(result.recall),
                Some(_) => Span::styled("◉", theme::PROBE),
                None => Span::styled("○", theme::QUIET),
            };
            line.extend([glyph, Span::raw(" ")]);
        }
        // An answer found with help is praised below, so say why its mark is no tick.
        if current.recall.is_some() && !current.is_solid() {
            let note = format!(" counts as {}", current.verdict());
            line.push_span(Span::styled(note, theme::QUIET));
        }
        line
    }

    fn write(&self, sheet: &mut Sheet) {
        match (self.drill.phase(), &self.input) {
            (Phase::Asking(attempt), input) => {
                question::write_prompt(sheet, attempt.question());
                sheet.gap();
                if let Input::Answer(answering) = input {
                    answering.write(sheet);
                    sheet.gap();
                }
                question::write_feedback(sheet, attempt);
            }
            (Phase::Explaining(essay), Input::Explanation(draft)) => {
                essay::write_prompt(sheet, *essay);
                essay::write_draft(sheet, draft);
            }
            (Phase::Reading(essay), _) => {
                essay::write_prompt(sheet, *essay);
                sheet.marked("→", theme::CAUTION, &essay.solution());
            }
            (_, Input::Points(list)) => list.write(
                sheet,
                self.drill
                    .current()
                    .and_then(|(_, result)| result.given.as_deref()),
            ),
            _ => {}
        }
    }
}

impl Screen for DrillScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let (before, mut effects) = (self.turn(), Vec::new());
        if message == Message::Opened {
            self.drill = Drill::new(self.drill.plan(), context.progress, context.now);
        } else if message.is_paging() {
            self.scroll = message.scrolled(context.viewport, context.viewport.offset);
        } else if !self.drill.check_time(context.now) && message.is_input() {
            self.scroll = None;
            effects.extend(self.act(&message, context));
        }
        if message == Message::Opened || self.turn() != before {
            self.input = Input::new(self.drill.phase());
        }
        effects.extend(self.drill.take_progress().map(Effect::Record));
        if *self.drill.phase() == Phase::Over {
            effects.push(Effect::Close);
            effects.extend(Summary::of(&self.drill, context).map(Effect::open));
        }
        effects
    }

    fn view(&self, surface: &mut Surface, area: Rect, _: &Context) {
        // The top margin grows with the window, but not with the question, so nothing jumps.
        let margin = 1 + area.height.saturating_sub(22) / 3;
        let area = column(area, 88);
        let mut heading = Sheet::new(area.width);
        heading.line(self.trail());
        heading.gap();
        let is_marking = matches!(self.input, Input::Points(_));
        write_facts(&mut heading, self.situation().filter(|_| !is_marking));
        let rows = [margin, heading.height() as u16].map(Constraint::Length);
        let [_, top, area] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])).areas(area);
        heading.draw(surface, top, None);
        let mut sheet = Sheet::new(area.width);
        self.write(&mut sheet);
        sheet.draw(surface, area, self.scroll);
    }

    fn title(&self) -> String {
        match self.drill.plan().focus {
            Focus::Mock if matches!(self.input, Input::Points(_)) => {
                "Mock interview · mark your explanations".to_owned()
            }
            Focus::Mock => {
                let title = self.situation().map_or("", |situation| situation.title);
                format!("Mock interview · {title}")
            }
            Focus::Topic(topic) => format!("Drill · {topic}"),
            Focus::Everything => "Drill".to_owned(),
        }
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let number = self.drill.current().map_or(0, |(number, _)| number);
        let mut line = Line::from(Span::styled(
            format!("question {number}/{}", self.drill.plan().count),
            theme::QUIET,
        ));
        if let Some(seconds) = self.drill.seconds_left(context.now) {
            let style = if seconds <= 60 {
                theme::BAD.bold()
            } else {
                theme::STRONG
            };
            line.push_span(Span::styled(format!("  {} left", clock(seconds)), style));
        }
        line
    }

    fn hints(&self) -> Vec<Hint> {
        let help = match self.drill.phase() {
            _ if self.drill.is_mock() => Key::Char('?').hint("pass"),
            Phase::Asking(attempt) => answering::help_hint(attempt),
            _ => Key::Char('?').hint("reveal"),
        };
        let mut hints = match &self.input {
            Input::Answer(answering) => answering.hints(),
            Input::Explanation(draft) if draft.text().is_empty() => Vec::new(),
            Input::Explanation(_) => vec![Key::Enter.hint("done")],
            Input::Points(_) => vec![
                Keys::UpDown.hint("choose"),
                Key::Char(' ').hint("tick"),
                Key::Char('0').hint("none"),
                Key::Enter.hint("done"),
            ],
            Input::Nothing => vec![Key::Enter.hint("next")],
        };
        hints.extend(self.offers_help().then_some(help));
        hints.push(Key::Esc.hint("finish"));
        hints
    }

    fn accepts(&self, c: char) -> bool {
        match &self.input {
            Input::Answer(answering) => answering.accepts(c),
            Input::Explanation(_) => true,
            Input::Points(_) => c == ' ' || c.is_ascii_digit() || list::accepts(c),
            Input::Nothing => false,
        }
    }

    fn is_timed(&self) -> bool {
        self.drill.is_mock()
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        self.drill.until_clock_moves(context.now)
    }
}
