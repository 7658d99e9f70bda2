//! What every command provides, and how a session carries one out.

use super::{Command, Event, Outcome};
use crate::session::arguments::{Argument, CommandHelp};
use crate::session::cost::Cost;
use crate::session::history::Step;
use crate::session::{Error, Input, Job, Session};

/// One command.
pub trait Action {
    /// What follows the command word.
    type Argument: Argument;
    const HELP: CommandHelp;

    /// What running it will take, leaving out any file that it reads or writes.
    fn cost(_: &Session, _: &Self::Argument) -> Cost {
        Cost::default()
    }

    /// Does the work. If it fails, the session must be as it was.
    async fn run(context: Context<'_>, argument: &Self::Argument) -> Result<Event, Error>;
}

/// What a command in a shell pipeline has at either end.
#[derive(Default)]
pub struct Streams<'a> {
    /// What the path `-` stands for.
    pub input: Option<Input>,
    /// Takes the lines that `query-file --list` finds, a few at a time and each ending in LF.
    /// It returns `false` to cancel the command.
    pub list: Option<&'a mut ListSink<'a>>,
}

type ListSink<'a> = dyn FnMut(&str) -> bool + 'a;

/// All that a running command can reach.
pub struct Context<'a> {
    pub session: &'a mut Session,
    pub job: &'a Job,
    pub streams: Streams<'a>,
    /// Whether it comes from the kept playground, so that nobody will read its outcome.
    pub is_replay: bool,
    command: &'a Command,
}

impl Context<'_> {
    /// Makes `step` the next to be undone, unless it changed nothing.
    pub fn commit(&mut self, step: Step, has_changed: bool) -> Result<(), Error> {
        // A stored `undo` counts on every stored command having made a step.
        if has_changed || self.is_replay {
            self.session.commit(self.command, step);
            return Ok(());
        }
        self.session.roll_back(step)
    }
}

impl Session {
    /// Carries out a command. A failure, cancellation included, leaves everything as it was.
    pub async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        let outcome = self.apply_with(command, job, Streams::default()).await?;
        Ok(outcome.with_windows(self.filter()))
    }

    /// As [`apply`](Self::apply), for a command in a shell pipeline, whose outcome is not drawn.
    pub async fn apply_with<'a>(
        &mut self,
        command: &Command,
        job: &Job,
        streams: Streams<'a>,
    ) -> Result<Outcome, Error> {
        job.start(0);
        job.pause().await?;
        self.charge_sandbox(command)?;
        let list = streams.list.map(|list| list as &mut ListSink);
        let context = Context {
            session: self,
            job,
            streams: Streams { list, ..streams },
            is_replay: false,
            command,
        };
        let event = command.run(context).await?;
        Ok(self.outcome(command.word(), event))
    }

    /// Carries out a command from the kept playground, without the work of reporting on it.
    pub(in crate::session) async fn replay(
        &mut self,
        command: &Command,
        job: &Job,
    ) -> Result<(), Error> {
        let context = Context {
            session: self,
            job,
            streams: Streams::default(),
            is_replay: true,
            command,
        };
        command.run(context).await.map(drop)
    }

    /// Whether the command may take more than a few milliseconds, and so deserves a thread.
    pub fn is_slow(&self, command: &Command) -> bool {
        command.path().is_some() || self.cost(command).is_slow()
    }

    pub(in crate::session) fn cost(&self, command: &Command) -> Cost {
        command.cost(self).with_outcome(self.filter())
    }

    fn charge_sandbox(&mut self, command: &Command) -> Result<(), Error> {
        let Some(budget) = self.budget else {
            return Ok(());
        };
        if command.path().is_some() {
            let word = command.word();
            return Err(Error::new(format!(
                "a lesson cannot touch files; try {word} in the playground"
            )));
        }
        self.budget = Some(budget.minus(self.cost(command))?);
        Ok(())
    }

    pub(super) fn outcome(&self, command: &'static str, event: Event) -> Outcome {
        Outcome {
            command,
            event,
            filter: self.summary(),
            windows: Vec::new(),
        }
    }
}
