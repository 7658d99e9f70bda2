//! Runs a lesson's steps on the engine, once and in order.

use pollster::FutureExt;
use std::sync::Arc;

use serde_json::Value;

use super::ask::Ask;
use super::problem::MAX_PROBLEMS;
use super::template::{FILLED_BYTES, Filler};
use super::{Lesson, Located, Page, Picture, Problem, Stage, State, Step};
use crate::course::lab::Setup;
use crate::course::question::{Expects, Question};
use crate::session::{Command, Job, Outcome, Scene, Session};
use crate::text::expression::{self, Facts};
use crate::text::human;

/// Each can take a few seconds to measure.
const MAX_CHARTS: usize = 12;
/// Every later step gets a copy of what `let` blocks keep.
const NAMED_BYTES: usize = 16 << 10;

/// Yields each step's [`Page`], carrying on past faults so that all are found at once.
#[derive(Debug)]
pub struct Replay {
    lesson: Arc<Lesson>,
    job: Job,
    next: usize,
    session: Session,
    /// The outcome that placeholders read when a step runs nothing itself.
    latest: Facts,
    /// Values kept by `let` blocks.
    named: Facts,
    named_bytes: usize,
    /// What the placeholders and tables of this step may still add.
    room: usize,
    charts: usize,
    problems: Vec<Problem>,
}

impl Replay {
    /// Starts from the 8-bit filter, with no access to files. Cancelling `job` ends the replay.
    pub fn new(lesson: Arc<Lesson>, job: Job) -> Self {
        let mut replay = Self {
            problems: lesson.problems.clone(),
            lesson,
            job,
            next: 0,
            session: Session::sandboxed(),
            latest: Facts::default(),
            named: Facts::default(),
            named_bytes: 0,
            room: 0,
            charts: 0,
        };
        let stats = Located {
            text: "stats".into(),
            at: 0..0,
        };
        let start = replay.run(replay.session.clone(), &[stats]);
        replay.advance(&start);
        replay
    }

    /// Every page of a lesson, or its problems as [`Lesson::describe`] shows them.
    pub fn pages(lesson: &Arc<Lesson>) -> Result<Vec<Page>, String> {
        let mut replay = Self::new(Arc::clone(lesson), Job::default());
        let pages = replay.by_ref().collect();
        match replay.problems() {
            [] => Ok(pages),
            problems => Err(lesson.describe(problems)),
        }
    }

    /// What is wrong with the file, and with the steps replayed so far.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn page(&mut self, step: &Step) -> Page {
        self.room = FILLED_BYTES;
        let before = self.latest.clone();
        let opening = self.run(self.session.clone(), &step.run);
        let peeked = reported(&self.transcript(&mut opening.session.clone(), &step.peek));
        let mut facts = self.facts(before, &opening);
        facts.set("peek", peeked.clone());
        self.advance(&opening);
        for (name, source) in &step.names {
            self.name(name, source, &mut facts);
        }
        let text = self.filler(&facts).fill_all(&step.text);
        let notes = self.filler(&facts).fill_all(&step.notes);
        let picture = (step.show.as_ref().or(self.lesson.clone().show.as_ref()))
            .map_or(Picture::Board, |show| self.picture(show, &opening.scene));
        let mut page = Page {
            text,
            notes,
            picture,
            question: None,
            opening,
            answered: None,
        };
        if let Some(ask) = &step.ask {
            (page.question, page.answered) = self.ask(ask, &step.id, facts, peeked);
        }
        page
    }

    fn name(&mut self, name: &str, source: &Located, facts: &mut Facts) {
        let Some(value) = self.filler(facts).evaluate(source, expression::evaluate) else {
            return;
        };
        let bytes = self.named_bytes + name.len() + value.to_string().len();
        if bytes > NAMED_BYTES {
            let limit = human::bytes(NAMED_BYTES as u64);
            let fault =
                format!("`let` can keep at most {limit} in a lesson; keep fewer or smaller values");
            return self.problems.push(Problem::new(fault, &source.at));
        }
        self.named_bytes = bytes;
        facts.set(name, value.clone());
        self.named.set(name, value);
    }

    fn ask(
        &mut self,
        ask: &Ask,
        step_id: &str,
        mut facts: Facts,
        peeked: Vec<Value>,
    ) -> (Option<Question>, Option<State>) {
        let posed = ask.pose(&mut self.filler(&facts));
        let commands = ask.commands();
        let answered = (!commands.is_empty()).then(|| self.run(self.session.clone(), &commands));
        if let Some(answered) = &answered {
            facts = self.facts(self.latest.clone(), answered);
            facts.set("peek", peeked);
            if !ask.is_goal() {
                self.advance(answered);
            }
        }
        let question = ask.settle(step_id, posed, &mut self.filler(&facts));
        let mut faults = question.as_ref().map(Question::faults).unwrap_or_default();
        if let (Some(Expects::Goal(goal)), Some(solved)) = (
            question.as_ref().map(|question| &question.expects),
            &answered,
        ) {
            let last = solved
                .transcript
                .last()
                .map(|(_, outcome)| Facts::of(outcome));
            match expression::holds(&goal.until, &last.unwrap_or_default()) {
                Ok(true) => {}
                Ok(false) => faults.push("the `solution` does not reach this goal".into()),
                Err(why) => faults.push(format!("after the `solution`, {why}")),
            }
        }
        self.problems
            .extend(faults.iter().map(|fault| Problem::new(fault, &ask.at())));
        (question, answered)
    }

    fn run(&mut self, mut session: Session, lines: &[Located]) -> State {
        let transcript = self.transcript(&mut session, lines);
        let scene = session.scene(transcript.last().map(|(_, outcome)| outcome.clone()));
        State {
            session,
            scene,
            transcript,
        }
    }

    /// Carries out `lines` on a fork, out of the lesson's one budget.
    fn transcript(&mut self, session: &mut Session, lines: &[Located]) -> Vec<(String, Outcome)> {
        session.take_budget_of(&self.session);
        let mut transcript = Vec::new();
        for line in lines {
            if self.problems.len() > MAX_PROBLEMS {
                break;
            }
            match apply(session, &line.text, &self.job) {
                Ok(outcome) => transcript.push((line.text.clone(), outcome)),
                Err(why) => self.problems.push(Problem::new(why, &line.at)),
            }
        }
        self.session.take_budget_of(session);
        transcript
    }

    fn advance(&mut self, state: &State) {
        let spent = std::mem::replace(&mut self.session, state.session.clone());
        self.session.take_budget_of(&spent);
        if let Some((_, outcome)) = state.transcript.last() {
            self.latest = Facts::of(outcome);
        }
    }

    fn facts(&self, before: Facts, state: &State) -> Facts {
        let last = state.transcript.last();
        let mut facts = last.map_or_else(|| before.clone(), |(_, outcome)| Facts::of(outcome));
        facts.set("was", before);
        facts.set("outcomes", reported(&state.transcript));
        facts.extend(&self.named);
        facts
    }

    fn filler<'a>(&'a mut self, facts: &'a Facts) -> Filler<'a> {
        Filler {
            source: &self.lesson.source,
            facts,
            problems: &mut self.problems,
            room: &mut self.room,
        }
    }

    fn picture(&mut self, show: &Located, scene: &Scene) -> Picture {
        let picture = picture(&show.text.trim().to_lowercase(), scene).and_then(|picture| {
            self.charts += usize::from(matches!(picture, Picture::Chart(..)));
            match picture {
                Picture::Chart(..) if self.charts > MAX_CHARTS => {
                    Err(format!("a lesson can show at most {MAX_CHARTS} charts"))
                }
                picture => Ok(picture),
            }
        });
        picture
            .map_err(|fault| self.problems.push(Problem::new(fault, &show.at)))
            .unwrap_or_default()
    }
}

fn picture(name: &str, scene: &Scene) -> Result<Picture, String> {
    let has_item = scene.probe().is_some();
    match name {
        "board" => Ok(Picture::Board),
        "masks" => Ok(Picture::Masks),
        "bits" => Ok(Picture::Bits),
        "nothing" => Ok(Picture::Nothing),
        "digests" | "positions" | "hashing" if !has_item => Err(format!("`{name}` needs this step's last command to take an item")),
        "digests" => Ok(Picture::Hashing(Stage::Digest)),
        "positions" => Ok(Picture::Hashing(Stage::Positions)),
        "hashing" => Ok(Picture::Hashing(Stage::Done)),
        "pairs" if Picture::pairs_suit(&scene.filter) => Ok(Picture::Pairs),
        "pairs" => Err("`pairs` needs a filter with m=8 and k=2".into()),
        _ if let Some(setup) = name.strip_prefix("lab ") => {
            let setup = setup.parse::<Setup>().map_err(|error| error.to_string())?;
            let chart = Box::new(setup.chart());
            Ok(Picture::Chart(setup, chart))
        }
        _ => Err(
            "a step can show `board`, `masks`, `bits`, `hashing`, `digests`, `positions`, `pairs`, `lab EXPERIMENT` or `nothing`"
                .into(),
        ),
    }
}

impl Iterator for Replay {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        let lesson = Arc::clone(&self.lesson);
        let page = self.page(lesson.steps.get(self.next)?);
        self.next += 1;
        (!self.job.is_cancelled()).then_some(page)
    }
}

fn apply(session: &mut Session, line: &str, job: &Job) -> Result<Outcome, String> {
    let command = line.parse::<Command>().map_err(|error| error.to_string())?;
    session
        .apply(&command, job)
        .block_on()
        .map_err(|error| error.to_string())
}

fn reported(transcript: &[(String, Outcome)]) -> Vec<Value> {
    transcript
        .iter()
        .map(|(_, outcome)| Facts::of(outcome).into())
        .collect()
}
