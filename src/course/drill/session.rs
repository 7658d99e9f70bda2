//! One learner's way through one drill, whichever front end shows it.

use std::mem;
use std::time::Duration;

use super::deck::Dealer;
use super::memory::Memory;
use super::{DrillPlan, Essay, Focus, ProblemResult, Task};
use crate::course::progress::{Progress, Recall, Review, Timestamp};
use crate::course::question::{Attempt, Mark, Standing};
use crate::text::human;

/// What a drill is waiting for.
#[derive(Debug, Clone, PartialEq)]
pub enum Phase {
    /// An answer; or, once the attempt has ended, [`Drill::advance`].
    Asking(Box<Attempt>),
    /// An explanation in the learner's own words.
    Explaining(Essay),
    /// The learner's own marks for that explanation: [`Drill::mark_points`].
    Marking(Essay),
    /// The points of an explanation that was not attempted are being read: [`Drill::advance`].
    Reading(Essay),
    /// Nothing: there is only the summary left.
    Over,
}

/// The problems asked so far, and the answers that are yet to be saved.
pub struct Drill {
    plan: DrillPlan,
    deal: Dealer,
    entries: Vec<ProblemResult>,
    index: usize,
    phase: Phase,
    /// When a mock interview's time is up; `None` once its questions are over.
    deadline: Option<Timestamp>,
    ran_out_of_time: bool,
    unsaved: Progress,
}

impl Drill {
    /// Asks the first problem, and starts the clock of a mock interview.
    pub fn new(plan: DrillPlan, progress: &Progress, now: Timestamp) -> Self {
        // A mock interview is a fair sample, so that its scores can be compared.
        let is_mock = plan.focus == Focus::Mock;
        let memory = (plan.adapts && !is_mock).then(|| Memory::replay(progress, now));
        let mut drill = Self {
            plan,
            deal: plan.dealer(memory.as_ref()),
            entries: Vec::new(),
            index: 0,
            phase: Phase::Over,
            deadline: is_mock.then(|| now.saturating_add_unsigned(plan.seconds() * 1000)),
            ran_out_of_time: false,
            unsaved: Progress::default(),
        };
        drill.ask_next();
        drill
    }

    /// What it set out to ask.
    pub fn plan(&self) -> DrillPlan {
        self.plan
    }

    /// Whether feedback is held until the end.
    pub fn is_mock(&self) -> bool {
        self.plan.focus == Focus::Mock
    }

    /// What it is waiting for.
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The problem in hand with its number, counted from 1; `None` once the drill is over.
    pub fn current(&self) -> Option<(usize, &ProblemResult)> {
        (self.phase != Phase::Over).then(|| (self.index + 1, &self.entries[self.index]))
    }

    /// Every problem asked so far.
    pub fn entries(&self) -> &[ProblemResult] {
        &self.entries
    }

    /// The seconds on a mock interview's clock, rounded up; `None` when no clock is running.
    pub fn seconds_left(&self, now: Timestamp) -> Option<u64> {
        Some((self.deadline?.saturating_sub(now).max(0) as u64).div_ceil(1000))
    }

    /// How long it is until [`seconds_left`](Self::seconds_left) next changes.
    pub fn until_clock_moves(&self, now: Timestamp) -> Option<Duration> {
        let milliseconds = self
            .deadline?
            .saturating_sub(now)
            .saturating_sub(1)
            .rem_euclid(1000)
            + 1;
        Some(Duration::from_millis(milliseconds as u64))
    }

    /// Whether the clock ended the questions.
    pub fn ran_out_of_time(&self) -> bool {
        self.ran_out_of_time
    }

    /// The marks given since the last call, to be added to the stored progress.
    pub fn take_progress(&mut self) -> Option<Progress> {
        Some(mem::take(&mut self.unsaved)).filter(|progress| !progress.reviews.is_empty())
    }

    /// Ends a mock interview's questions if its time is up, and says whether it just did.
    pub fn check_time(&mut self, now: Timestamp) -> bool {
        let is_up = self.seconds_left(now) == Some(0);
        if is_up {
            self.ran_out_of_time = true;
            self.stop();
        }
        is_up
    }

    /// Takes an answer or an explanation. In a mock interview the first readable one is final.
    pub fn submit(&mut self, typed: &str, now: Timestamp) {
        if self.check_time(now) {
            return;
        }
        let is_mock = self.is_mock();
        match &mut self.phase {
            Phase::Asking(attempt) if attempt.is_open() => {
                attempt.submit(typed);
                if let Mark::Wrong(why) = attempt.question().mark(typed) {
                    self.entries[self.index].note_wrong(attempt.question(), typed, why);
                    if is_mock {
                        attempt.reveal();
                    }
                }
                self.mark_if_ended(now);
            }
            Phase::Explaining(essay) if !typed.trim().is_empty() => {
                self.entries[self.index].given = Some(human::printable(typed.trim()).into_owned());
                if is_mock {
                    self.ask_next();
                } else {
                    self.phase = Phase::Marking(*essay);
                }
            }
            _ => {}
        }
    }

    /// Gives the hint, then the answer. In a mock interview it passes on the question.
    pub fn help(&mut self, now: Timestamp) {
        self.assist(Attempt::help, now);
    }

    /// Gives the answer at once. In a mock interview it passes on the question.
    pub fn give_up(&mut self, now: Timestamp) {
        self.assist(Attempt::reveal, now);
    }

    fn assist(&mut self, give: fn(&mut Attempt), now: Timestamp) {
        if self.check_time(now) {
            return;
        }
        let is_mock = self.is_mock();
        match &mut self.phase {
            Phase::Asking(_) | Phase::Explaining(_) if is_mock => {
                self.record(Recall::Missed, now);
                self.ask_next();
            }
            Phase::Asking(attempt) if attempt.is_open() => {
                give(attempt);
                self.mark_if_ended(now);
            }
            Phase::Explaining(essay) => {
                self.phase = Phase::Reading(*essay);
                self.record(Recall::Missed, now);
            }
            _ => {}
        }
    }

    /// Takes the learner's word for which points their explanation made, and moves on.
    pub fn mark_points(&mut self, made: &[bool], now: Timestamp) {
        let Phase::Marking(essay) = self.phase else {
            return;
        };
        self.entries[self.index].made = made.to_vec();
        self.record(essay.mark(made), now);
        if self.is_mock() {
            self.mark_next_explanation()
        } else {
            self.ask_next()
        }
    }

    /// Moves on from a question that has been solved or revealed.
    pub fn advance(&mut self) {
        if self
            .current()
            .is_some_and(|(_, entry)| entry.recall.is_some())
        {
            self.ask_next();
        }
    }

    /// Asks no more. A mock interview's explanations are then marked, unless they are
    /// being marked already.
    pub fn stop(&mut self) {
        if self.deadline.take().is_some() {
            return self.mark_next_explanation();
        }
        if !self.is_mock() {
            self.entries.pop_if(|entry| entry.recall.is_none());
        }
        self.phase = Phase::Over;
    }

    /// Whether there is anything to sum up: not if it was left before the first mark.
    pub fn has_summary(&self) -> bool {
        self.ran_out_of_time() || self.entries().iter().any(|entry| entry.recall.is_some())
    }

    /// The tally: `7 of 10 right, 1 shaky, 2 missed`.
    pub fn headline(&self) -> String {
        let count = |recall| {
            self.entries()
                .iter()
                .filter(|entry| entry.recall == Some(recall))
                .count()
        };
        let [solid, shaky, missed] = [Recall::Solid, Recall::Shaky, Recall::Missed].map(count);
        let marked = solid + shaky + missed;
        let total = if self.is_mock() {
            self.plan().count
        } else {
            marked
        };
        let time_up = if self.ran_out_of_time() {
            "Time is up: "
        } else {
            ""
        };
        let others = [
            (shaky, "shaky"),
            (missed, "missed"),
            (total - marked, "not answered"),
        ];
        let others = others
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!(", {count} {word}"));
        format!(
            "{time_up}{solid} of {total} right{}",
            others.collect::<String>()
        )
    }

    /// Gives the current attempt its mark, if it has just ended.
    fn mark_if_ended(&mut self, now: Timestamp) {
        let Phase::Asking(attempt) = &self.phase else {
            return;
        };
        let recall = match attempt.standing() {
            None => return,
            Some(Standing::Solved) if attempt.is_unaided() => Recall::Solid,
            Some(Standing::Solved) if !attempt.is_guessing() => Recall::Shaky,
            Some(_) => Recall::Missed,
        };
        self.record(recall, now);
        if self.is_mock() {
            self.ask_next();
        }
    }

    fn record(&mut self, recall: Recall, at: Timestamp) {
        let entry = &mut self.entries[self.index];
        entry.recall = Some(recall);
        let (card, topic) = (
            entry.problem.card.to_owned(),
            entry.problem.topic.to_string(),
        );
        self.unsaved.reviews.insert(Review {
            at,
            card,
            topic,
            recall,
        });
    }

    fn ask_next(&mut self) {
        let Some(problem) = (self.deal)(self.entries.last()) else {
            return self.stop();
        };
        self.phase = match &problem.task {
            Task::Marked(question) => Phase::Asking(Box::new(Attempt::new(question.clone()))),
            Task::Explain(essay) => Phase::Explaining(*essay),
        };
        self.index = self.entries.len();
        self.entries.push(ProblemResult::new(problem));
    }

    fn mark_next_explanation(&mut self) {
        let unmarked = |(index, entry): (usize, &ProblemResult)| match entry.problem.task {
            Task::Explain(essay) if entry.given.is_some() && entry.recall.is_none() => {
                Some((index, Phase::Marking(essay)))
            }
            _ => None,
        };
        let next = self.entries.iter().enumerate().find_map(unmarked);
        (self.index, self.phase) = next.unwrap_or((self.index, Phase::Over));
    }
}
