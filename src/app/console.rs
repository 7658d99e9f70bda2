//! A command line attached to a session: what the playground, goals and the presenter share.

use pollster::FutureExt;
use std::collections::VecDeque;
use std::time::Duration;

use super::animation::Animation;
use super::input_line::InputLine;
use super::task::{PROGRESS_TICK, Task};
use super::{Context, Effect, Key, Message};
use crate::session::{Command, Error, Job, Outcome, Scene, Session, is_command};
use crate::view::board::BoardFrame;
use crate::view::sheet::Sheet;

/// What a console's commands act on.
pub trait Engine: Send + 'static {
    fn session(&self) -> &Session;
    async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error>;
}

impl Engine for Session {
    fn session(&self) -> &Session {
        self
    }

    async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        Session::apply(self, command, job).await
    }
}

/// A line that has been carried out, or refused.
#[derive(Debug)]
pub struct Ran {
    pub line: String,
    pub result: Result<Outcome, Error>,
}

impl Ran {
    fn scene(&self, session: &Session) -> Option<Scene> {
        Some(session.scene(Some(self.result.as_ref().ok()?.clone())))
    }
}

pub struct Console<E = Session> {
    /// Slow work takes the engine with it to another thread, so nothing is copied or locked.
    engine: Option<E>,
    running: Option<Task<(E, Ran, Option<Scene>)>>,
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

impl<E: Engine> Console<E> {
    /// A console whose board starts by showing `outcome`.
    pub fn new(engine: E, outcome: Option<Outcome>, history: Vec<String>) -> Self {
        Self {
            scene: engine.session().scene(outcome),
            engine: Some(engine),
            running: None,
            input: InputLine::default(),
            waiting: VecDeque::new(),
            history,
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

    /// The engine, unless it is busy.
    pub fn engine(&self) -> Option<&E> {
        self.engine.as_ref()
    }

    pub fn engine_mut(&mut self) -> Option<&mut E> {
        self.engine.as_mut()
    }

    pub fn text(&self) -> &str {
        self.input.text()
    }

    pub fn set_text(&mut self, text: &str) {
        self.input = InputLine::new(text);
        self.preview = self.preview_of(text);
    }

    /// Where the item in `line` would land.
    fn preview_of(&self, line: &str) -> Option<Scene> {
        let session = self.engine()?.session();
        Some(session.scene(Some(session.preview(&(self.interpret)(line))?)))
    }

    pub fn frame(&self) -> BoardFrame<'_> {
        self.preview
            .as_ref()
            .map_or_else(|| self.animation.frame(&self.scene), BoardFrame::still)
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.animation
            .next_tick()
            .or(self.engine().is_none().then_some(PROGRESS_TICK))
    }

    /// Stops the running command and drops those waiting, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        if let Some(task) = &self.running {
            task.cancel();
            self.waiting.clear();
        }
        self.engine().is_none()
    }

    /// Edits or runs the line, and returns whatever has finished.
    pub fn update(
        &mut self,
        message: &Message,
        context: &Context,
        effects: &mut Vec<Effect>,
    ) -> Vec<Ran> {
        self.animation.update(message);
        let mut finished = Vec::new();
        match message {
            Message::Key(Key::Enter) => self.enter(),
            Message::Key(Key::Up) => self.recall(1),
            Message::Key(Key::Down) => self.recall(-1),
            Message::Wake => {
                if let Some((engine, ran, scene)) =
                    self.running.as_mut().and_then(|task| task.drain().pop())
                {
                    (self.engine, self.running) = (Some(engine), None);
                    finished.push(self.show(ran, scene, context));
                }
            }
            _ if self.input.update(message) => self.preview = self.preview_of(self.text()),
            _ => {}
        }
        while self.engine().is_some()
            && let Some(line) = self.waiting.pop_front()
        {
            if let Some(ran) = self.run(line, effects) {
                let scene = self.engine().and_then(|engine| ran.scene(engine.session()));
                finished.push(self.show(ran, scene, context));
            }
        }
        finished
    }

    /// Adds the input line, under a progress bar while a command runs.
    pub fn write(&self, sheet: &mut Sheet) {
        if let Some(task) = &self.running {
            let mut line = task.progress();
            line.spans.insert(0, "  ".into());
            line.push_span("  Ctrl-C cancels");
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

    /// Runs a quick command here and now. A slow one is sent away, and finishes on a later wake.
    fn run(&mut self, line: String, effects: &mut Vec<Effect>) -> Option<Ran> {
        let command = match line.parse::<Command>() {
            Ok(command) => command,
            Err(error) => {
                return Some(Ran {
                    line,
                    result: Err(error),
                });
            }
        };
        let Some(mut engine) = self
            .engine
            .take_if(|engine| engine.session().is_slow(&command))
        else {
            return Some(Ran {
                line,
                result: self
                    .engine
                    .as_mut()?
                    .apply(&command, &Job::default())
                    .block_on(),
            });
        };
        let (task, start) = Task::new(async move |job, send| {
            let result = engine.apply(&command, job).await;
            let ran = Ran { line, result };
            // The scene may have to index a file, so it too is made here.
            let scene = ran.scene(engine.session());
            send((engine, ran, scene));
        });
        self.running = Some(task);
        effects.push(start);
        None
    }

    fn show(&mut self, ran: Ran, scene: Option<Scene>, context: &Context) -> Ran {
        match scene {
            Some(scene) => {
                self.animation.start(&self.scene, &scene, context);
                self.scene = scene;
            }
            // The rest of a pasted script would run on a filter it did not expect.
            None => self.waiting.clear(),
        }
        ran
    }
}
