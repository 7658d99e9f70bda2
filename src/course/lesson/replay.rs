//! Runs a lesson's steps on the engine, once and in order.

use std::sync::Arc;

use serde_json::Value;

use super::ask::Ask;
use super::problem::MAX_PROBLEMS;
use super::template::{Filler, MAX_FILLED_BYTES};
use super::{Lesson, LessonProblem, Located, Page, State, Step};
use crate::course::lab::Measurement;
use crate::course::picture::{Dials, Picture};
use crate::course::question::Question;
use crate::session::{Command, Job, Outcome, Session};
use crate::text::expression::{self, Facts};
use crate::text::human;

/// Each can take a few seconds to measure.
const MAX_CHARTS: usize = 12;
/// Every later step gets a copy of what `let` blocks keep.
const MAX_NAMED_BYTES: usize = 16 << 10;

/// What [`Replay::stream`] sends, for a [`LessonSession`](super::LessonSession) to receive.
#[derive(Debug)]
pub enum ReplayEvent {
    /// The next step's page.
    Page(Box<Page>),
    /// What is wrong with the lesson, as its author should see it.
    Problems(String),
    /// A result for the chart on the step with this index.
    Measured(usize, Measurement),
}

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
    bytes_left: usize,
    charts: usize,
    problems: Vec<LessonProblem>,
}

impl Replay {
    /// Starts from the 8-bit filter, with no access to files. Cancelling `job` ends the replay.
    pub fn new(lesson: Arc<Lesson>, job: Job) -> Self {
        Self {
            problems: lesson.problems.clone(),
            lesson,
            job,
            next: 0,
            session: Session::sandboxed(),
            latest: Facts::default(),
            named: Facts::default(),
            named_bytes: 0,
            bytes_left: 0,
            charts: 0,
        }
    }

    /// The next step's page; `None` after the last, or once the job is cancelled.
    pub async fn next_page(&mut self) -> Option<Page> {
        if self.next == 0 {
            // This gives a first step with no commands its `m`, `k` and so on.
            let stats = Located {
                text: "stats".into(),
                at: 0..0,
            };
            let start = self.run(&[stats]).await;
            self.advance(&start);
        }
        let lesson = Arc::clone(&self.lesson);
        let page = self.page(lesson.steps.get(self.next)?).await;
        self.next += 1;
        self.job.pause().await.ok().map(|()| page)
    }

    /// Every page that is left, or the lesson's problems as [`Lesson::describe`] shows them.
    pub async fn pages(mut self) -> Result<Vec<Page>, String> {
        let mut pages = Vec::new();
        while let Some(page) = self.next_page().await {
            pages.push(page);
        }
        self.described_problems().map_or(Ok(pages), Err)
    }

    /// Sends every page, and only then measures the charts, from step `first` on, so that no step
    /// waits for an experiment.
    pub async fn stream(mut self, first: usize, send: impl Fn(ReplayEvent)) {
        let mut charts = Vec::new();
        while let Some(page) = self.next_page().await {
            if let Picture::Chart(setup, _) = &page.picture {
                charts.push((self.next - 1, setup.clone()));
            }
            send(ReplayEvent::Page(Box::new(page)));
        }
        if self.job.is_cancelled() {
            return;
        }
        if let Some(problems) = self.described_problems() {
            return send(ReplayEvent::Problems(problems));
        }
        charts.sort_by_key(|(index, _)| *index < first);
        for (index, setup) in charts {
            let report = |measurement| send(ReplayEvent::Measured(index, measurement));
            setup.measure(&self.job, report).await;
        }
    }

    pub(super) fn job(&self) -> &Job {
        &self.job
    }

    pub(super) fn described_problems(&self) -> Option<String> {
        (!self.problems.is_empty()).then(|| self.lesson.describe(&self.problems))
    }

    /// What is wrong with the file, and with the steps replayed so far.
    pub fn problems(&self) -> &[LessonProblem] {
        &self.problems
    }

    async fn page(&mut self, step: &Step) -> Page {
        self.bytes_left = MAX_FILLED_BYTES;
        let before = self.latest.clone();
        let opening = self.run(&step.run).await;
        let peeked = reported(
            &self
                .transcript(&mut opening.session.clone(), &step.peek)
                .await,
        );
        let mut facts = self.facts(before, &opening);
        facts.set("peek", peeked.clone());
        let mut picture = self.picture(step, &opening).await;
        let solution = step.ask.as_ref().and_then(Ask::dial_solution);
        if let (Picture::Dials(dials), Some(solution)) = (&mut picture, solution)
            && let Err(why) = dials.set_solution(&solution.text)
        {
            self.problems.push(LessonProblem::new(why, &solution.at));
        }
        if let Some(live) = picture.live() {
            self.named.set("picture", live.facts());
            facts.extend(&self.named);
        }
        self.advance(&opening);
        for (name, source) in &step.names {
            self.name(name, source, &mut facts);
        }
        let text = self.filler(&facts).fill_all(&step.text);
        let notes = self.filler(&facts).fill_all(&step.notes);
        let mut page = Page {
            text,
            notes,
            picture,
            question: None,
            opening,
            answered: None,
        };
        if let Some(ask) = &step.ask {
            let dials = page.picture.dials();
            (page.question, page.answered) = self.ask(ask, &step.id, dials, facts, peeked).await;
        }
        page
    }

    fn name(&mut self, name: &str, source: &Located, facts: &mut Facts) {
        let Some(value) = self.filler(facts).evaluate(source, expression::evaluate) else {
            return;
        };
        let bytes = self.named_bytes + name.len() + value.to_string().len();
        if bytes > MAX_NAMED_BYTES {
            let limit = human::bytes(MAX_NAMED_BYTES as u64);
            let fault =
                format!("`let` can keep at most {limit} in a lesson; keep fewer or smaller values");
            return self.problems.push(LessonProblem::new(fault, &source.at));
        }
        self.named_bytes = bytes;
        facts.set(name, value.clone());
        self.named.set(name, value);
    }

    async fn ask(
        &mut self,
        ask: &Ask,
        step_id: &str,
        dials: Option<&Dials>,
        mut facts: Facts,
        peeked: Vec<Value>,
    ) -> (Option<Question>, Option<State>) {
        let before = ask.begin(&mut self.filler(&facts));
        let commands = ask.commands();
        let answered = match commands[..] {
            [] => None,
            _ => Some(self.run(&commands).await),
        };
        if let Some(answered) = &answered {
            facts = self.facts(self.latest.clone(), answered);
            facts.set("peek", peeked);
            if !ask.is_goal() {
                self.advance(answered);
            }
        }
        let question = ask.finish(step_id, before, dials, &mut self.filler(&facts));
        let mut faults = question.as_ref().map(Question::faults).unwrap_or_default();
        let last = answered.as_ref().and_then(|state| state.transcript.last());
        if let (Some(question), Some((_, outcome))) = (&question, last) {
            faults.extend(question.kind().solution_fault(outcome));
        }
        self.problems.extend(
            faults
                .iter()
                .map(|fault| LessonProblem::new(fault, &ask.at())),
        );
        (question, answered)
    }

    /// The state after `lines`. The lesson carries on from it only after [`Self::advance`].
    async fn run(&mut self, lines: &[Located]) -> State {
        let mut session = self.session.clone();
        let transcript = self.transcript(&mut session, lines).await;
        let scene = session.scene(transcript.last().map(|(_, outcome)| outcome.clone()));
        State {
            session,
            scene,
            transcript,
        }
    }

    /// Carries out `lines` on a fork, out of the lesson's one budget.
    async fn transcript(
        &mut self,
        session: &mut Session,
        lines: &[Located],
    ) -> Vec<(String, Outcome)> {
        session.take_budget_of(&self.session);
        let mut transcript = Vec::new();
        for line in lines {
            if self.problems.len() > MAX_PROBLEMS {
                break;
            }
            match apply(session, &line.text, &self.job).await {
                Ok(outcome) => transcript.push((line.text.clone(), outcome)),
                Err(why) => self.problems.push(LessonProblem::new(why, &line.at)),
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
            bytes_left: &mut self.bytes_left,
        }
    }

    async fn picture(&mut self, step: &Step, state: &State) -> Picture {
        let lesson = Arc::clone(&self.lesson);
        let Some(show) = step.show.as_ref().or(lesson.show.as_ref()) else {
            return Picture::Board;
        };
        let built = Picture::build(&show.text, &state.session, &state.scene, &self.job).await;
        let picture = built.and_then(|picture| {
            self.charts += usize::from(matches!(picture, Picture::Chart(..)));
            match picture {
                Picture::Chart(..) if self.charts > MAX_CHARTS => {
                    Err(format!("a lesson can show at most {MAX_CHARTS} charts"))
                }
                picture => Ok(picture),
            }
        });
        picture
            .map_err(|fault| self.problems.push(LessonProblem::new(fault, &show.at)))
            .unwrap_or_default()
    }
}

async fn apply(session: &mut Session, line: &str, job: &Job) -> Result<Outcome, String> {
    let command = line.parse::<Command>().map_err(|error| error.to_string())?;
    session
        .apply(&command, job)
        .await
        .map_err(|error| error.to_string())
}

fn reported(transcript: &[(String, Outcome)]) -> Vec<Value> {
    transcript
        .iter()
        .map(|(_, outcome)| Facts::of(outcome).into())
        .collect()
}
