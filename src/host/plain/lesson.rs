//! A lesson, line by line.

use std::io;
use std::sync::Arc;

use pollster::FutureExt;

use super::{Dialogue, picture, playground};
use crate::course::Language;
use crate::course::lesson::{Course, Lesson, LessonSession, Replay};
use crate::course::progress::{Progress, ProgressStore, Timestamp};
use crate::course::question::Attempt;
use crate::host::Native;
use crate::session::PlaygroundSession;
use crate::session::{Command, Session};

const GUIDE: &str = "At any prompt you can type: hint, reveal, skip, back, steps, go NUMBER, \
    play (try this step's filter yourself), python, java or rust (for listings), \
    glossary WORD, formulas or quit.";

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
    let step = step.unwrap_or_else(|| lesson.status(store.progress()).resume);
    let mut session = LessonSession::new(Arc::clone(&lesson), step);
    session.set_language(store.progress().language().unwrap_or_default());
    let mut plain = PlainLesson {
        dialogue,
        replay: Replay::new(lesson, Native::job()),
        session,
        store,
        clock,
    };
    loop {
        let Some(next) = plain.step()? else {
            return Ok(false);
        };
        if !plain.session.go_to(next) {
            return plain.end();
        }
    }
}

struct PlainLesson<'a, 'b> {
    dialogue: &'a mut Dialogue<'b>,
    replay: Replay,
    session: LessonSession,
    store: &'a mut ProgressStore,
    clock: fn() -> Timestamp,
}

impl PlainLesson<'_, '_> {
    /// Shows the current step and takes lines until one leads to another step, or quits.
    fn step(&mut self) -> io::Result<Option<usize>> {
        self.session.catch_up(&mut self.replay).block_on();
        if let Some(problems) = self.session.problems() {
            return Err(io::Error::other(format!(
                "this lesson has faults\n{problems}"
            )));
        }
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
                ["turn", ref setting @ ..] => self.turn(&setting.join(" "))?,
                [word] if let Ok(language) = word.parse() => self.choose(language)?,
                _ if !is_open => self.dialogue.say(GUIDE)?,
                ["hint" | "?"] => self.respond(Attempt::help, &mut fork)?,
                ["reveal"] => self.respond(Attempt::reveal, &mut fork)?,
                _ if self.is_on_goal() => self.work_towards_goal(&line, &mut fork)?,
                ["help"] => self.dialogue.say(GUIDE)?,
                _ => self.respond(|attempt| attempt.submit(&line), &mut fork)?,
            }
        }
    }

    /// Gives the score, and offers the missed questions until none is left or wanted. Says whether
    /// the learner stayed.
    fn end(&mut self) -> io::Result<bool> {
        let (lesson, last) = (Arc::clone(self.session.lesson()), self.session.index());
        let mut takeaways = self.session.page().map(|page| lesson.takeaways(page));
        loop {
            let ending = lesson.ending(self.store.progress());
            self.dialogue.say(match ending.status {
                status if status.finished => format!("\nEnd of the lesson: {status}."),
                _ => "\nEnd of the lesson.".into(),
            })?;
            self.dialogue.say(ending.headline())?;
            self.dialogue.say_all(Vec::from_iter(ending.score()))?;
            if let Some(list) = takeaways.take().filter(|list| !list.is_empty()) {
                self.dialogue
                    .prose(&format!("What you learned:\n\n{list}"))?;
            }
            let missed: Vec<_> = ending.to_retry().collect();
            if missed.is_empty() {
                break;
            }
            self.dialogue.say("To retry:")?;
            for (index, _, why) in &missed {
                let title = &lesson.steps[*index].title;
                self.dialogue
                    .say(format!("- Step {}, {title}: {why}", index + 1))?;
            }
            match self.wants_retry()? {
                None => return self.close(&lesson).map(|()| false),
                Some(false) => break,
                Some(true) => {}
            }
            for (index, ..) in missed {
                self.session.go_to(index);
                self.session.ask_again();
                if self.step()?.is_none() {
                    return Ok(false);
                }
            }
            self.session.go_to(last);
            self.save()?;
        }
        self.close(&lesson).map(|()| true)
    }

    fn wants_retry(&mut self) -> io::Result<Option<bool>> {
        while let Some(line) = self.dialogue.ask("Type retry, or Enter to go on")? {
            match line.to_lowercase().as_str() {
                "" | "next" | "skip" => return Ok(Some(false)),
                "retry" | "r" => return Ok(Some(true)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Names the next lesson, and gives the course's closing message when that is due.
    fn close(&mut self, lesson: &Lesson) -> io::Result<()> {
        let (course, progress) = (Course::built_in(), self.store.progress());
        if course.closes_after(lesson, progress) {
            let score = course.closing_score(progress);
            self.dialogue
                .say(format!("\nThe end of the course. {score}"))?;
            self.dialogue.prose(&Course::closing_message())
        } else if let Some(next) = course.after(lesson) {
            self.dialogue.say(format!(
                "Next is {}: bloomtutor learn {}",
                next.title, next.id
            ))
        } else {
            Ok(())
        }
    }

    fn turn(&mut self, setting: &str) -> io::Result<()> {
        if let Err(why) = self.session.turn_to(setting) {
            return self.dialogue.say(format!("Nothing turned: {why}."));
        }
        let dials = self.session.page().and_then(|page| page.picture.dials());
        let reading = dials.map(|dials| dials.reading_in_words(self.session.is_asking()));
        self.dialogue.say_all(reading.unwrap_or_default())
    }

    /// Shows the step again with its listing in `language`, which is remembered.
    fn choose(&mut self, language: Language) -> io::Result<()> {
        self.session.set_language(language);
        let change = Progress::language_choice(language, (self.clock)());
        self.store.record(change);
        self.show()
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
        // A live picture held its result back while the question was open. A goal's commands
        // have said what they did, and the picture knows only how the step opened.
        let is_goal = (self.session.attempt()).is_some_and(|attempt| attempt.question().is_goal());
        let live = self.session.live().filter(|_| !is_goal);
        let shown = live.map(|live| live.describe(false));
        self.dialogue.say_all(shown.unwrap_or_default())?;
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
