//! The playground: the board, what has been typed and answered, and a command line.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::console::{Console, Engine};
use super::sheet::Sheet;
use super::task::Task;
use super::{Context, Effect, Hint, Key, Message, Screen, Surface, board, chrome, theme};
use crate::lesson::Picture;
use crate::progress::Desk;
use crate::workbench::{Command, Error, Job, Outcome, Report, Scene, Workbench, human};

/// Older exchanges are dropped, so that drawing never slows down.
const MOST_EXCHANGES: usize = 50;

const WELCOME: &str = "Type `add` and any word of your own, and watch where it lands. Then try \
    `query`, `why`, `collide` and `remove`, or go large with `new n=1M p=1%`, `fill 1M` and \
    `measure 1M`. `help` lists every command.";
const FORK_WELCOME: &str = "This is a copy of the lesson's filter, so do your worst: `add`, \
    `query`, `why` or `remove` any word. `help` lists every command. Esc goes back to the lesson \
    as you left it.";

impl Engine for Desk {
    fn bench(&self) -> &Workbench {
        self.bench()
    }

    fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        self.apply(command, job)
    }
}

/// The playground screen.
#[derive(Default)]
pub struct Playground {
    console: Option<Console<Desk>>,
    /// The kept playground while it is being read, and what was typed meanwhile.
    opening: Option<(Task<Desk>, Vec<Message>)>,
    is_fork: bool,
    exchanges: VecDeque<(String, Result<Report, Error>)>,
    completions: Vec<String>,
    /// The completion that Tab has put in the line.
    completed: Option<usize>,
    scroll: Option<usize>,
}

impl Playground {
    /// The learner's own playground, as they left it.
    pub fn kept() -> Self {
        Self::default()
    }

    /// A throwaway copy of a lesson's workbench, starting from the same picture.
    pub(super) fn fork(bench: Workbench, scene: &Scene) -> Self {
        let console = Console::new(Desk::fork(bench), scene.outcome.clone(), Vec::new());
        Self {
            console: Some(console),
            is_fork: true,
            ..Self::default()
        }
    }

    fn open(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let Some((task, typed)) = &mut self.opening else {
            let folder = context.folder.to_owned();
            let (task, start) = Task::new(move |_, send| send(Desk::kept(&folder)));
            self.opening = Some((task, Vec::new()));
            return vec![start];
        };
        typed.push(message);
        let Some(desk) = task.drain().pop() else {
            return Vec::new();
        };
        let (history, typed) = (desk.history(), mem::take(typed));
        (self.console, self.opening) = (Some(Console::new(desk, None, history)), None);
        typed
            .into_iter()
            .flat_map(|message| self.update(message, context))
            .collect()
    }

    fn complete(&mut self, step: isize) {
        let Some(console) = &mut self.console else {
            return;
        };
        if self.completed.is_none() || self.completions.len() == 1 {
            self.completions = console
                .engine()
                .map_or_else(Vec::new, |desk| desk.bench().complete(console.text()));
            self.completed = None;
        }
        let count = self.completions.len() as isize;
        if count > 0 {
            let next = self
                .completed
                .map_or(step.min(0), |index| index as isize + step)
                .rem_euclid(count) as usize;
            console.set_text(&self.completions[next]);
            self.completed = Some(next);
        }
    }

    fn type_or_run(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        let Some(console) = &mut self.console else {
            return Vec::new();
        };
        let mut effects = Vec::new();
        let finished = console.update(message, context, &mut effects);
        effects.extend(
            console
                .engine_mut()
                .and_then(Desk::take_notice)
                .map(Effect::Notice),
        );
        if matches!(message, Message::Key(_) | Message::Paste(_)) {
            let desk = console.engine().filter(|_| !console.text().is_empty());
            self.completions =
                desk.map_or_else(Vec::new, |desk| desk.bench().complete(console.text()));
            self.completed = None;
        }
        for ran in finished {
            self.log(ran.line, ran.result.map(|outcome| outcome.report()));
        }
        effects
    }

    fn log(&mut self, line: String, result: Result<Report, Error>) {
        if self.exchanges.len() == MOST_EXCHANGES {
            self.exchanges.pop_front();
        }
        self.exchanges.push_back((line, result));
        self.scroll = None;
    }

    fn draw_exchanges(&self, surface: &mut Surface, area: Rect) {
        let mut sheet = Sheet::new(area.width);
        sheet.prose(
            if self.is_fork { FORK_WELCOME } else { WELCOME },
            theme::PLAIN,
        );
        let mut latest = 0;
        for (line, result) in &self.exchanges {
            if latest == 0 || area.height > 12 {
                sheet.gap();
            }
            latest = sheet.height();
            let shown = board::cut(
                &human::printable(&line[..line.floor_char_boundary(800)]),
                area.width - 2,
            );
            sheet.line(vec![
                Span::styled("› ", theme::QUIET),
                Span::styled(shown, theme::PROBE),
            ]);
            match result {
                Ok(report) => sheet.report(report),
                Err(error) => sheet.error(error),
            }
        }
        // An answer taller than the area is read from its start.
        sheet.draw(surface, area, Some(self.scroll.unwrap_or(latest)));
    }

    /// The word that each completion would add, with the one that Tab has chosen picked out.
    fn completion_line(&self, typed: &str) -> Line<'static> {
        let first = self.completions.first().map_or("", String::as_str);
        let shared = |end: &usize| {
            self.completions
                .iter()
                .all(|line| line.starts_with(&first[..*end]))
        };
        let word_starts = first.match_indices(' ').map(|(index, _)| index + 1);
        let start = word_starts
            .filter(|start| *start <= typed.len() && *start < first.len())
            .rfind(shared);
        let from = self.completed.map_or(0, |index| index.saturating_sub(2));
        let word = |(index, line): (usize, &String)| {
            let style = if self.completed == Some(index) {
                theme::PROBE.reversed()
            } else {
                theme::QUIET
            };
            [
                Span::styled("─", theme::QUIET),
                Span::styled(
                    format!(
                        " {} ",
                        human::shortened(line[start.unwrap_or(0)..].trim_end())
                    ),
                    style,
                ),
            ]
        };
        self.completions
            .iter()
            .enumerate()
            .skip(from)
            .flat_map(word)
            .collect()
    }
}

impl Screen for Playground {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let Some(console) = &mut self.console else {
            return self.open(message, context);
        };
        match message {
            Message::Key(Key::Esc) if console.cancel() => {}
            Message::Key(Key::Esc) => return vec![Effect::Close],
            Message::Key(Key::Ctrl('d'))
                if console.text().is_empty() && console.engine().is_some() =>
            {
                return vec![Effect::Close];
            }
            Message::PickCell(position)
                if let Some(report) = console.shot().scene.cell_report(position) =>
            {
                self.log("(click)".into(), Ok(report));
            }
            Message::Key(Key::Tab) => self.complete(1),
            Message::Key(Key::BackTab) => self.complete(-1),
            Message::Scroll(_) | Message::Key(Key::PageUp | Key::PageDown) => {
                let viewport = context.viewport;
                self.scroll = viewport.scrolled(self.scroll.unwrap_or(viewport.offset), &message);
            }
            _ => return self.type_or_run(&message, context),
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        let Some(console) = &self.console else { return };
        let [picture, below] = chrome::picture_and_text(area, board::height(&Picture::Board, area));
        board::draw(surface, picture, &console.shot(), &Picture::Board);
        let below = below.inner(Margin::new(2, 0));
        let mut prompt = Sheet::new(below.width);
        let mut rule = self.completion_line(console.text());
        rule.push_span(Span::styled("─".repeat(below.width.into()), theme::QUIET));
        prompt.line(rule);
        console.write(&mut prompt);
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(prompt.height() as u16),
        ];
        let [exchanges, typing] = Layout::vertical(rows).areas(below);
        self.draw_exchanges(surface, exchanges);
        prompt.draw(surface, typing, None);
    }

    fn title(&self) -> String {
        if self.is_fork {
            "Playground · a copy of the lesson's filter"
        } else {
            "Playground"
        }
        .into()
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new("Enter", "run"),
            Hint::new("Tab", "complete"),
            Hint::new("↑", "history"),
            Hint::new("PgUp", "scroll"),
            Hint::new(
                "Esc",
                if self.is_fork {
                    "back to lesson"
                } else {
                    "menu"
                },
            ),
        ]
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.console.as_ref()?.next_tick()
    }

    fn cancel(&mut self) -> bool {
        self.console.as_mut().is_some_and(Console::cancel)
    }
}
