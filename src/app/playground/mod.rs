//! The playground: the board, what has been typed and answered, and a command line.

mod view;

use std::collections::VecDeque;

use ratatui::layout::Rect;

use super::console::Console;
use super::task::Task;
use super::{Context, Effect, Hint, Key, Message, Screen};
use crate::session::{Error, Isolated, PlaygroundSession, Report, Scene, Session};
use crate::view::Surface;
use crate::view::Target;

/// Older exchanges are dropped, so that drawing never slows down.
const MAX_EXCHANGES: usize = 50;

/// What people type to get out of a command line.
const LEAVE: [&str; 4] = ["q", "quit", "exit", "back"];

/// The playground screen.
#[derive(Default)]
pub struct Playground {
    console: Option<Console>,
    /// The stored playground, while it is being read.
    opening: Option<Task<PlaygroundSession>>,
    /// The files that could complete the line, while the host is looking for them.
    listing: Option<Task<Vec<String>>>,
    is_fork: bool,
    /// Commands to run as it opens.
    script: Option<String>,
    exchanges: VecDeque<(String, Result<Report, Error>)>,
    completions: Vec<String>,
    /// The completion that Tab has put in the line.
    completed: Option<usize>,
    scroll: Option<usize>,
}

impl Playground {
    /// The learner's own playground, as they left it.
    pub fn stored() -> Self {
        Self::default()
    }

    /// A throwaway copy of a lesson's session, starting from the same picture.
    pub(super) fn fork(session: Session, scene: &Scene) -> Self {
        let console = Console::new(PlaygroundSession::fork(session), scene.outcome.clone());
        Self {
            console: Some(console),
            is_fork: true,
            ..Self::default()
        }
    }

    /// Runs these lines as it opens, as though the learner had typed them.
    pub(super) fn running(self, script: Option<String>) -> Self {
        Self { script, ..self }
    }

    fn open(&mut self, context: &Context) -> Vec<Effect> {
        let Some(task) = &mut self.opening else {
            let (task, start) = Task::new(async move |job, send| {
                send(PlaygroundSession::open(job.host().storage(), job).await)
            });
            self.opening = Some(task);
            return vec![start.into()];
        };
        let Some(playground) = task.drain().pop() else {
            return Vec::new();
        };
        self.console = Some(Console::new(playground, None));
        self.type_or_run(&Message::Wake, context)
    }

    /// Finds what could complete the line, other than files.
    fn suggest(&mut self) {
        let found = self.console.as_ref().and_then(|console| {
            let session = console.session()?;
            let line = Some(console.text()).filter(|line| !line.contains('\n'))?;
            Some(session.completions(line, &Isolated))
        });
        (self.completions, self.completed) = (found.unwrap_or_default(), None);
    }

    /// Puts the next or previous completion in the line. With none at hand, it looks for files.
    fn complete(&mut self, step: isize) -> Option<Effect> {
        if self.completed.is_none() || self.completions.len() == 1 {
            self.suggest();
        }
        if !self.completions.is_empty() {
            self.cycle(step);
            return None;
        }
        let line = self.console.as_ref()?.text().to_owned();
        let (task, start) = Task::new(async move |job, send| {
            send(Session::default().completions(&line, &**job.host()))
        });
        self.listing = Some(task);
        Some(start.into())
    }

    fn cycle(&mut self, step: isize) {
        let next = self
            .completed
            .map_or(step.min(0), |index| index as isize + step);
        let next = next.checked_rem_euclid(self.completions.len() as isize);
        self.completed = next.map(|next| next as usize);
        if let (Some(console), Some(next)) = (&mut self.console, self.completed) {
            console.set_text(&self.completions[next]);
        }
    }

    fn type_or_run(&mut self, message: &Message, context: &Context) -> Vec<Effect> {
        let Some(console) = &mut self.console else {
            return Vec::new();
        };
        let mut effects = Vec::new();
        let finished = console.update(message, context, |work| effects.push(work.into()));
        effects.extend(console.take_notice().map(Effect::Notice));
        match message {
            Message::Key(_) | Message::Paste(_) if console.text().is_empty() => {
                (self.completions, self.completed) = Default::default()
            }
            Message::Key(_) | Message::Paste(_) => self.suggest(),
            _ if let Some(files) = self.listing.as_mut().and_then(|task| task.drain().pop()) => {
                (self.completions, self.listing) = (files, None);
                self.cycle(1);
            }
            _ => {}
        }
        for ran in finished.into_iter().rev().take(MAX_EXCHANGES).rev() {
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
            return self.open(context);
        };
        match message {
            Message::Opened if let Some(script) = self.script.take() => {
                console.set_text(&script);
                return self.type_or_run(&Message::Key(Key::Enter), context);
            }
            Message::Key(Key::Esc) if console.cancel() => {}
            Message::Key(Key::Esc) => return vec![Effect::Close],
            Message::Key(Key::Ctrl('d'))
                if console.text().is_empty() && console.session().is_some() =>
            {
                return vec![Effect::Close];
            }
            Message::Click(Target::Cell(position))
                if let Some(report) = console.frame().scene.cell_report(position) =>
            {
                self.log("(click)".into(), Ok(report));
            }
            Message::Key(Key::Tab)
                if self.is_fork && console.text().is_empty() && console.session().is_some() =>
            {
                return vec![Effect::Close];
            }
            Message::Key(Key::Enter)
                if LEAVE.contains(&console.text().trim().to_lowercase().as_str()) =>
            {
                return vec![Effect::Close];
            }
            Message::Key(Key::Tab) => return self.complete(1).into_iter().collect(),
            Message::Key(Key::BackTab) => return self.complete(-1).into_iter().collect(),
            _ if message.is_paging() => {
                self.scroll = message.scrolled(
                    context.viewport,
                    self.scroll.unwrap_or(context.viewport.offset),
                )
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
        let mut hints = vec![
            Key::Enter.hint("run"),
            Key::Tab.hint("complete"),
            Key::Up.hint("history"),
            Key::PageUp.hint("scroll"),
            Key::Esc.hint(if self.is_fork {
                "back to lesson"
            } else {
                "menu"
            }),
        ];
        hints.splice(1..1, self.console.iter().flat_map(Console::zoom_hints));
        hints
    }

    fn accepts(&self, _: char) -> bool {
        true
    }

    fn is_waiting(&self) -> bool {
        self.listing.is_some() || self.console.as_ref().is_none_or(Console::is_waiting)
    }

    fn console(&self) -> Option<&Console> {
        self.console.as_ref()
    }

    fn cancel(&mut self) -> bool {
        self.listing.take().is_some()
    }
}
