//! The lab screen: an experiment's chart, the sentence to notice, and its parameters.

mod table;
mod view;

use ratatui::layout::Rect;

use super::input_line::InputLine;
use super::task::Task;
use super::{Context, Effect, Hint, Key, Message, Screen};
use crate::app::key::Keys;
use crate::course::lab::{
    Chart, Direction, EXPERIMENTS, Measurement, Parameter, Setup, SetupError,
};
use crate::view::Surface;
use crate::view::Target;

/// Every experiment, one showing at a time. Each keeps its parameters while another shows.
pub struct LabScreen {
    setups: Vec<Setup>,
    current: usize,
    /// The parameter that the keys change.
    selected: usize,
    chart: Chart,
    /// Replacing it cancels the run, and discards what that had yet to deliver.
    measuring: Option<Task<Measurement>>,
    typing: Option<InputLine>,
    /// Why the last change was refused.
    refusal: Option<SetupError>,
    /// The first row shown, while the numbers are shown in place of the chart.
    table: Option<usize>,
}

/// Opens on the first experiment.
impl Default for LabScreen {
    fn default() -> Self {
        Self::new(Setup::new(&EXPERIMENTS[0]))
    }
}

impl LabScreen {
    /// Opens on `first`.
    pub fn new(first: Setup) -> Self {
        let is_first = |experiment| experiment == first.experiment();
        let current = EXPERIMENTS.iter().position(is_first).unwrap_or(0);
        let mut setups: Vec<_> = EXPERIMENTS.iter().map(Setup::new).collect();
        let chart = first.chart();
        setups[current] = first;
        Self {
            setups,
            current,
            selected: 0,
            chart,
            measuring: None,
            typing: None,
            refusal: None,
            table: None,
        }
    }

    fn setup(&self) -> &Setup {
        &self.setups[self.current]
    }

    fn parameters(&self) -> &'static [Parameter] {
        self.setup().experiment().parameters
    }

    fn parameter(&self) -> &'static Parameter {
        &self.parameters()[self.selected]
    }

    fn start(&mut self) -> Option<Effect> {
        let setup = self.setup().clone();
        self.chart = setup.chart();
        let (task, work) = Task::new(async move |job, send| setup.measure(job, send).await);
        self.measuring = Some(task);
        Some(work.into())
    }

    fn switch_to(&mut self, experiment: usize) -> Option<Effect> {
        (self.current, self.selected) = (experiment % EXPERIMENTS.len(), 0);
        self.typing = None;
        self.table = self.table.and(Some(0));
        self.start()
    }

    fn change(&mut self, changed: Result<Setup, SetupError>) -> Option<Effect> {
        let setup = changed.map_err(|error| self.refusal = Some(error)).ok()?;
        self.typing = None;
        if setup == *self.setup() {
            return None;
        }
        self.setups[self.current] = setup;
        self.start()
    }

    fn step(&mut self, step: Direction) -> Option<Effect> {
        self.change(self.setup().stepped(self.parameter(), step))
    }

    fn scroll(&mut self, message: &Message, context: &Context) {
        self.table = self
            .table
            .map(|offset| message.scrolled(context.viewport, offset).unwrap_or(offset));
    }

    fn edit(&mut self, message: &Message) -> Option<Effect> {
        let line = self.typing.get_or_insert_default();
        match message {
            Message::Key(Key::Enter) if !line.text().trim().is_empty() => {
                let text = line.text().to_owned();
                return self.change(self.setup().typed(self.parameter(), &text));
            }
            Message::Key(Key::Enter | Key::Esc) => self.typing = None,
            _ => drop(line.update(message)),
        }
        None
    }

    fn press(&mut self, key: Key, context: &Context) -> Option<Effect> {
        let count = self.parameters().len();
        match key {
            Key::Esc => return Some(Effect::Close),
            Key::Tab => return self.switch_to(self.current + 1),
            Key::BackTab => return self.switch_to(self.current + EXPERIMENTS.len() - 1),
            Key::Up => return self.step(Direction::Up),
            Key::Down => return self.step(Direction::Down),
            Key::Delete | Key::Backspace => {
                return self.change(self.setup().solving_for(self.parameter()));
            }
            Key::Left => self.selected = (self.selected + count - 1) % count,
            Key::Right => self.selected = (self.selected + 1) % count,
            Key::Enter => self.typing = Some(InputLine::default()),
            Key::Char('t' | 'T') => self.table = self.table.xor(Some(0)),
            Key::Char(c) if c.is_alphanumeric() || c == '.' => {
                return self.edit(&Message::Key(key));
            }
            _ => self.scroll(&Message::Key(key), context),
        }
        None
    }
}

impl Screen for LabScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        if message.is_input() {
            self.refusal = None;
        }
        let mut effect = None;
        match message {
            Message::Opened => effect = self.start(),
            Message::Wake => {
                let arrived = self.measuring.iter_mut().flat_map(Task::drain);
                arrived.for_each(|measurement| self.chart.record(measurement));
            }
            Message::Key(key) if self.typing.is_none() => effect = self.press(key, context),
            Message::Key(_) | Message::Paste(_) => effect = self.edit(&message),
            Message::Click(Target::Item(experiment)) => effect = self.switch_to(experiment),
            Message::Click(Target::Subitem(parameter)) => {
                self.selected = parameter.min(self.parameters().len() - 1)
            }
            Message::Scroll(_) => self.scroll(&message, context),
            _ => {}
        }
        effect.into_iter().collect()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        view::draw(self, surface, area);
    }

    fn title(&self) -> String {
        "Lab".to_owned()
    }

    fn hints(&self) -> Vec<Hint> {
        if self.typing.is_some() {
            return vec![Key::Enter.hint("set"), Key::Esc.hint("cancel")];
        }
        let other = self.table.map_or("table", |_| "chart");
        vec![
            Key::Tab.hint("next"),
            Keys::LeftRight.hint("choose"),
            Keys::UpDown.hint("change"),
            Key::Char('t').hint(other),
            Key::Esc.hint("back"),
        ]
    }

    fn accepts(&self, c: char) -> bool {
        self.typing.is_some() || !c.eq_ignore_ascii_case(&'q')
    }
}
