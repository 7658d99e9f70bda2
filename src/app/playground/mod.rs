//! The playground: the board, what has been typed and answered, and a command line.

mod view;

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use ratatui::layout::Rect;

use super::console::{Console, Engine};
use super::task::Task;
use super::{Context, Effect, Hint, Key, Message, Screen};
use crate::session::PlaygroundSession;
use crate::session::{Command, Error, Job, Outcome, Report, Scene, Session};
use crate::view::Surface;
use crate::view::Target;

/// Older exchanges are dropped, so that drawing never slows down.
const MAX_EXCHANGES: usize = 50;

/// What people type to get out of a command line.
const LEAVE: [&str; 4] = ["q", "quit", "exit", "back"];

impl Engine for PlaygroundSession {
    fn session(&self) -> &Session {
        self.session()
    }

    async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        self.apply(command, job).await
    }
}

/// The playground screen.
#[derive(Default)]
pub struct Playground {
    console: Option<Console<PlaygroundSession>>,
    /// The kept playground while it is being read, and what was typed meanwhile.
    opening: Option<(Task<PlaygroundSession>, Vec<Message>)>,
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

    /// A throwaway copy of a lesson's session, starting from the same picture.
    pub(super) fn fork(session: Session, scene: &Scene) -> Self {
        let console = Console::new(
            PlaygroundSession::fork(session),
            scene.outcome.clone(),
            Vec::new(),
        );
        Self {
            console: Some(console),
            is_fork: true,
            ..Self::default()
        }
    }

    fn open(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let Some((task, typed)) = &mut self.opening else {
            let folder = context.folder.to_owned();
            let (task, start) =
                Task::new(async move |_, send| send(PlaygroundSession::kept(&folder)));
            self.opening = Some((task, Vec::new()));
            return vec![start];
        };
        typed.push(message);
        let Some(playground) = task.drain().pop() else {
            return Vec::new();
        };
        let (history, typed) = (playground.history(), mem::take(typed));
        (self.console, self.opening) = (Some(Console::new(playground, None, history)), None);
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
            self.completions = console.engine().map_or_else(Vec::new, |playground| {
                playground.session().complete(console.text())
            });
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
                .and_then(PlaygroundSession::take_notice)
                .map(Effect::Notice),
        );
        if matches!(message, Message::Key(_) | Message::Paste(_)) {
            let playground = console.engine().filter(|_| !console.text().is_empty());
            self.completions = playground.map_or_else(Vec::new, |playground| {
                playground.session().complete(console.text())
            });
            self.completed = None;
        }
        for ran in finished {
            self.log(ran.line, ran.result.map(|outcome| outcome.report()));
        }
        effects
    }

    fn log(&mut self, line: String, result: Result<Report, Error>) {
        if self.exchanges.len() == MAX_EXCHANGES {
            self.exchanges.pop_front();
        }
        self.exchanges.push_back((line, result));
        self.scroll = None;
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
            Message::Click(Target::Cell(position))
                if let Some(report) = console.frame().scene.cell_report(position) =>
            {
                self.log("(click)".into(), Ok(report));
            }
            Message::Key(Key::Tab)
                if self.is_fork && console.text().is_empty() && console.engine().is_some() =>
            {
                return vec![Effect::Close];
            }
            Message::Key(Key::Enter)
                if LEAVE.contains(&console.text().trim().to_lowercase().as_str()) =>
            {
                return vec![Effect::Close];
            }
            Message::Key(Key::Tab) => self.complete(1),
            Message::Key(Key::BackTab) => self.complete(-1),
            Message::Scroll(_) | Message::Key(Key::PageUp | Key::PageDown) => {
                let viewport = context.viewport;
                self.scroll = message.scrolled(viewport, self.scroll.unwrap_or(viewport.offset));
            }
            _ => return self.type_or_run(&message, context),
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        self.draw(surface, area);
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
