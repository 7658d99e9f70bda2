//! A command line attached to a session: what the playground, goals and the presenter share.

use std::collections::VecDeque;
use std::time::Duration;

use super::animation::Animation;
use super::input_line::InputLine;
use super::task::{PROGRESS_TICK, Task, Work};
use super::{Context, Hint, Key, Message, zoom};
use crate::session::{Command, Error, Job, Outcome, PlaygroundSession, Scene, Session, is_command};
use crate::text::human;
use crate::view::board::BoardFrame;
use crate::view::sheet::Sheet;

/// Older lines cannot be recalled.
const MAX_HISTORY: usize = 1000;
/// A long paste is run this many lines at a time, so that unread outcomes never pile up.
const MAX_BATCH: usize = 256;

/// A line that has been carried out, or refused.
#[derive(Debug)]
pub struct Ran {
    pub line: String,
    pub result: Result<Outcome, Error>,
}

/// News from a batch of lines.
enum News {
    Ran(Ran),
    /// Its last line has run. The scene is that of the last one to succeed.
    Finished(Ran, Box<PlaygroundSession>, Option<Box<Scene>>),
}

/// Runs `lines` up to the first that fails.
async fn run(
    mut playground: PlaygroundSession,
    lines: Vec<String>,
    job: &Job,
    send: &dyn Fn(News),
) {
    let mut outcome = None;
    let mut lines = lines.into_iter().peekable();
    while let Some(line) = lines.next() {
        let result = match job.pause().await.and_then(|()| line.parse::<Command>()) {
            Ok(command) => playground.apply(&command, job).await,
            Err(error) => Err(error),
        };
        outcome = result.as_ref().ok().cloned().or(outcome);
        let ran = Ran { line, result };
        if ran.result.is_err() || lines.peek().is_none() {
            let scene = outcome.map(|outcome| Box::new(playground.session().scene(Some(outcome))));
            return send(News::Finished(ran, Box::new(playground), scene));
        }
        send(News::Ran(ran));
    }
}

pub struct Console {
    /// Running commands take the playground with them, so nothing is copied or locked.
    playground: Option<PlaygroundSession>,
    running: Option<Task<News>>,
    /// Whether they have run for long enough to need a progress bar.
    is_slow: bool,
    input: InputLine,
    /// Lines entered while slow work was running, or pasted together.
    waiting: VecDeque<String>,
    history: Vec<String>,
    /// How many lines back ↑ has gone, and what was being typed before it did.
    recalled: Option<(usize, String)>,
    scene: Scene,
    /// The scene for the item being typed.
    preview: Option<Scene>,
    animation: Animation,
    /// Turns what is typed into a command line.
    interpret: fn(&str) -> String,
}

impl Console {
    /// A console whose board starts by showing `outcome`.
    pub fn new(playground: PlaygroundSession, outcome: Option<Outcome>) -> Self {
        Self {
            scene: playground.session().scene(outcome),
            history: playground.history(),
            playground: Some(playground),
            running: None,
            is_slow: false,
            input: InputLine::default(),
            waiting: VecDeque::new(),
            recalled: None,
            preview: None,
            animation: Animation::default(),
            interpret: str::to_owned,
        }
    }

    /// The same console, with each typed line put through `interpret`.
    pub fn interpreting(self, interpret: fn(&str) -> String) -> Self {
        Self { interpret, ..self }
    }

    /// The session, unless a command is running on it.
    pub fn session(&self) -> Option<&Session> {
        self.playground.as_ref().map(PlaygroundSession::session)
    }

    /// Something about storage that the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.playground.as_mut()?.take_notice()
    }

    pub fn text(&self) -> &str {
        self.input.text()
    }

    pub fn set_text(&mut self, text: &str) {
        self.input = InputLine::new(text);
        self.preview = self.preview_of(text);
    }

    /// Where the item in `line` would land, unless it is a pasted script.
    fn preview_of(&self, line: &str) -> Option<Scene> {
        let session = self.session().filter(|_| !line.contains('\n'))?;
        Some(session.scene(Some(session.preview(&(self.interpret)(line))?)))
    }

    pub fn frame(&self) -> BoardFrame<'_> {
        self.preview
            .as_ref()
            .map_or_else(|| self.animation.frame(&self.scene), BoardFrame::still)
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let progress = self.running.as_ref().map(|_| PROGRESS_TICK);
        progress.or(self.animation.next_tick())
    }

    /// Whether a command has just been started. Most end before the user could notice.
    pub fn is_waiting(&self) -> bool {
        self.running.is_some() && !self.is_slow
    }

    /// Stops the running command and drops those waiting. It is false if there is none, or if it
    /// has been told already: a command that is stuck must not keep the user from leaving.
    pub fn cancel(&self) -> bool {
        let task = self.running.as_ref().filter(|task| !task.is_cancelled());
        task.map(Task::cancel).is_some()
    }

    /// Edits or runs the line, and returns whatever has finished. Work to be run goes to `start`.
    pub fn update(
        &mut self,
        message: &Message,
        context: &Context,
        start: impl FnOnce(Work),
    ) -> Vec<Ran> {
        self.animation.update(message);
        let mut finished = Vec::new();
        match message {
            Message::Key(Key::Enter) => self.enter(),
            Message::Key(Key::Up) => self.recall(1),
            Message::Key(Key::Down) => self.recall(-1),
            _ if self.zoom(message) => {}
            Message::Tick => self.is_slow = self.running.is_some(),
            Message::Wake => finished = self.receive(context),
            _ if self.input.update(message) => self.preview = self.preview_of(self.text()),
            _ => {}
        }
        if let Some(playground) = self.playground.take_if(|_| !self.waiting.is_empty()) {
            let lines = self
                .waiting
                .drain(..self.waiting.len().min(MAX_BATCH))
                .collect();
            let (task, work) =
                Task::new(async move |job, send| run(playground, lines, job, send).await);
            self.running = Some(task);
            start(work);
        }
        self.is_slow &= self.running.is_some();
        finished
    }

    /// Zooms the board if `message` asks for that. In a half-typed line, keys are only text.
    fn zoom(&mut self, message: &Message) -> bool {
        let is_text = matches!(message, Message::Key(_)) && !self.text().is_empty();
        let scene = self.preview.as_mut().unwrap_or(&mut self.scene);
        let zoom = zoom::requested(message, scene).filter(|_| !is_text);
        let asked = self.playground.as_ref().zip(zoom);
        asked.is_some_and(|(playground, zoom)| {
            playground.session().zoom(scene, zoom);
            true
        })
    }

    /// The keys that zoom the board, while they do.
    pub fn zoom_hints(&self) -> Vec<Hint> {
        match self.text() {
            "" => zoom::hints(&self.scene),
            _ => Vec::new(),
        }
    }

    fn receive(&mut self, context: &Context) -> Vec<Ran> {
        let is_cancelled = self.running.as_ref().is_some_and(Task::is_cancelled);
        let arrived = self.running.as_mut().map_or_else(Vec::new, Task::drain);
        let take_in = |news| match news {
            News::Ran(ran) => ran,
            News::Finished(ran, playground, scene) => {
                (self.playground, self.running) = (Some(*playground), None);
                if let Some(scene) = scene {
                    self.animation.start(&self.scene, &scene, context);
                    self.scene = *scene;
                }
                if is_cancelled || ran.result.is_err() {
                    // The rest of a pasted script would run on a filter it did not expect.
                    self.waiting.clear();
                }
                ran
            }
        };
        arrived.into_iter().map(take_in).collect()
    }

    /// Adds the input line, under a progress bar while a slow command runs.
    pub fn write(&self, sheet: &mut Sheet) {
        if let Some(task) = self.running.as_ref().filter(|_| self.is_slow) {
            let mut line = task.progress();
            line.spans.insert(0, "  ".into());
            line.push_span(if task.is_cancelled() {
                "  Stopping; Ctrl-C again quits"
            } else {
                "  Ctrl-C cancels"
            });
            if !self.waiting.is_empty() {
                line.push_span(format!(
                    "; {} to go",
                    human::plural(self.waiting.len() as u64, "line")
                ));
            }
            sheet.line(line);
        }
        sheet.input(self.input.typed());
    }

    fn enter(&mut self) {
        let text = self.input.take();
        (self.preview, self.recalled) = (None, None);
        for line in text.lines().map(str::trim).filter(|line| is_command(line)) {
            if self.history.last().is_none_or(|last| last != line) {
                self.history.push(line.to_owned());
            }
            self.waiting.push_back((self.interpret)(line));
        }
        self.history
            .drain(..self.history.len().saturating_sub(MAX_HISTORY));
    }

    fn recall(&mut self, lines: isize) {
        let (back, draft) = self
            .recalled
            .take()
            .unwrap_or_else(|| (0, self.text().to_owned()));
        let back = back.saturating_add_signed(lines).min(self.history.len());
        let text = self
            .history
            .get(self.history.len() - back)
            .unwrap_or(&draft)
            .clone();
        self.set_text(&text);
        self.recalled = (back > 0).then_some((back, draft));
    }
}
