//! A lesson, line by line.

use std::io;
use std::sync::Arc;

use pollster::FutureExt;

use super::{Dialogue, picture, playground};
use crate::course::lesson::{Lesson, LessonSession, Replay};
use crate::course::progress::{ProgressStore, Timestamp};
use crate::course::question::Attempt;
use crate::host::Native;
use crate::session::PlaygroundSession;
use crate::session::{Command, Session};

const GUIDE: &str = "At any prompt you can type: hint, reveal, skip, back, steps, go NUMBER, \
    play (try this step's filter yourself), glossary, formulas or quit.";

/// Takes a lesson from `step`, or from where it was left, and says whether it was followed to its end.
pub fn learn(
    dialogue: &mut Dialogue,
    lesson: Arc<Lesson>,
    step: Option<usize>,
    store: &mut ProgressStore,
    clock: fn() -> Timestamp,
) -> io::Result<bool> {
    dialogue.say(format!("Lesson {}", lesson.heading().replace(" ·", ":")))?;
    dialogue.say(GUIDE)?;
    let mut replay = Replay::new(Arc::clone(&lesson), Native::job());
    let session = LessonSession::new(
        Arc::clone(&lesson),
        step.unwrap_or_else(|| lesson.status(store.progress()).resume),
    );
    let mut plain = PlainLesson {
        dialogue,
        session,
        store,
        clock,
    };
    loop {
        plain.session.catch_up(&mut replay).block_on();
        if let Some(problems) = plain.session.problems() {
            return Err(io::Error::other(format!(
                "this lesson has faults\n{problems}"
            )));
        }
        let Some(next) = plain.step()? else {
            return Ok(false);
        };
        if !plain.session.go_to(next) {
            let status = lesson.status(plain.store.progress());
            return plain
                .dialogue
                .say(format!("\nEnd of the lesson: {status}."))
                .map(|()| true);
        }
    }
}

struct PlainLesson<'a, 'b> {
    dialogue: &'a mut Dialogue<'b>,
    session: LessonSession,
    store: &'a mut ProgressStore,
    clock: fn() -> Timestamp,
}

impl PlainLesson<'_, '_> {
    /// Shows the current step and takes lines until one leads to another step, or quits.
    fn step(&mut self) -> io::Result<Option<usize>> {
        self.save()?;
        self.show()?;
        let index = self.session.index();
        let mut fork = self
            .session
            .state()
            .map(|state| state.session.clone())
            .unwrap_or_default();
        loop {
            let is_open = self.session.is_asking();
            let Some(line) =
                self.dialogue
                    .ask(if is_open { "Answer" } else { "Enter to go on" })?
            else {
                return Ok(None);
            };
            match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                [] if !is_open => return Ok(Some(index + 1)),
                [] => self
                    .dialogue
                    .say("Type an answer, or hint, reveal or skip.")?,
                ["next" | "skip"] => return Ok(Some(index + 1)),
                ["back"] => return Ok(Some(index.saturating_sub(1))),
                ["go", number] => match number.parse::<usize>() {
                    Ok(number) if (1..=self.session.lesson().steps.len()).contains(&number) => {
                        return Ok(Some(number - 1));
                    }
                    _ => self.list_steps()?,
                },
                ["steps"] => self.list_steps()?,
                ["play"] => {
                    if !playground::play(self.dialogue, PlaygroundSession::fork(fork.clone()))? {
                        return Ok(None);
                    }
                    self.show()?;
                }
                _ if !is_open => self.dialogue.say(GUIDE)?,
                ["hint" | "?"] => self.respond(Attempt::help, &mut fork)?,
                ["reveal"] => self.respond(Attempt::reveal, &mut fork)?,
                _ if self.is_on_goal() => self.work_towards_goal(&line, &mut fork)?,
                ["help"] => self.dialogue.say(GUIDE)?,
                _ => self.respond(|attempt| attempt.submit(&line), &mut fork)?,
            }
        }
    }

    fn is_on_goal(&self) -> bool {
        self.session
            .attempt()
            .is_some_and(|attempt| attempt.question().is_goal())
    }

    fn work_towards_goal(&mut self, line: &str, fork: &mut Session) -> io::Result<()> {
        match line
            .parse::<Command>()
            .and_then(|command| fork.apply(&command, &Native::job()).block_on())
        {
            Ok(outcome) => {
                self.dialogue.report(&outcome.report())?;
                self.respond(|attempt| attempt.observe(&outcome), fork)
            }
            Err(error) => self.dialogue.say(error.to_string()),
        }
    }

    fn respond(&mut self, act: impl FnOnce(&mut Attempt), fork: &mut Session) -> io::Result<()> {
        let has_ended = self.session.respond(act);
        if let Some(attempt) = self.session.attempt() {
            self.dialogue.feedback(attempt)?;
        }
        self.save()?;
        if !has_ended {
            return Ok(());
        }
        let has_changed = self.session.take_change().is_some();
        if let Some(answered) = self.session.state().filter(|_| has_changed) {
            *fork = answered.session.clone();
            self.dialogue.say_all(picture::changes(answered))?;
        }
        Ok(())
    }

    fn save(&mut self) -> io::Result<()> {
        let change = self.session.progress(self.store.progress(), (self.clock)());
        self.store.record(change);
        self.dialogue.warn(self.store.take_notice())
    }

    fn list_steps(&mut self) -> io::Result<()> {
        let mut steps = (1..).zip(&self.session.lesson().steps);
        steps.try_for_each(|(number, step)| self.dialogue.say(format!("{number}. {}", step.title)))
    }

    fn show(&mut self) -> io::Result<()> {
        let (Some(step), Some(page)) = (self.session.step(), self.session.page()) else {
            return Ok(());
        };
        let count = self.session.lesson().steps.len();
        self.dialogue.say(format!(
            "\nStep {} of {count}: {}",
            self.session.index() + 1,
            step.title
        ))?;
        self.dialogue.say_all(picture::lines(
            &page.picture,
            &page.opening,
            self.session.is_asking(),
        ))?;
        self.dialogue.prose(&page.text)?;
        let Some(attempt) = self.session.attempt() else {
            return Ok(());
        };
        self.dialogue.question(attempt.question())?;
        self.dialogue.feedback(attempt)
    }
}
