//! Asking and marking, for lessons and drills alike.
//!
//! A [`Question`] knows its answer and the likely wrong ones. An [`Attempt`] is one learner's
//! way through it: tries, a hint, then a reveal.

mod attempt;
mod bits;
mod choice;
mod counters;
mod description;
mod goal;
mod guessing;
mod kind;
mod number;
mod options;
mod set;
mod setting;
mod unit;

pub use attempt::{Attempt, Feedback, Tone};
pub use bits::Bits;
pub use counters::Counters;
pub use description::{Description, Input};
pub use goal::Goal;
pub use guessing::{Giveaway, Strategy, giveaways};
pub(super) use kind::Kind;
pub use kind::{Mark, Mistake, Standing};
pub use number::Number;
pub use options::{Choice, Choices};
pub use set::ItemSet;
pub use setting::DialGoal;
pub use unit::Unit;

use crate::text::prose;

/// Something to ask, with everything needed to mark it. Its texts are Markdown.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// Names the question in saved progress.
    pub id: String,
    /// What is asked.
    pub prompt: String,
    /// A nudge, offered before the answer is.
    pub hint: Option<String>,
    /// Why the answer is right; shown once it is solved or revealed.
    pub explanation: String,
    /// The kind of answer, and the answer itself.
    pub expects: Expects,
}

/// The kinds of question. Each has a file, which implements `Kind`.
#[derive(Debug, Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Expects {
    /// One of a few options.
    Choice(Choices),
    /// A number, or arithmetic that gives it.
    Number(Number),
    /// A bitstring.
    Bits(Bits),
    /// A counting filter's counters.
    Counters(Counters),
    /// Any number of items, in any order.
    Set(ItemSet),
    /// Commands, typed until a condition holds.
    Goal(Goal),
    /// A setting of the picture's dials, at which a condition holds.
    Dials(DialGoal),
}

impl Question {
    pub(super) fn kind(&self) -> &dyn Kind {
        match &self.expects {
            Expects::Choice(choices) => choices,
            Expects::Number(number) => number,
            Expects::Bits(bits) => bits,
            Expects::Counters(counters) => counters,
            Expects::Set(items) => items,
            Expects::Goal(goal) => goal,
            Expects::Dials(goal) => goal,
        }
    }

    /// What to show of it before it is answered.
    pub fn describe(&self) -> Description<'_> {
        Description {
            kind: (&self.expects).into(),
            prompt: &self.prompt,
            input: self.kind().input(),
            instruction: self.kind().instruction(),
        }
    }

    /// Marks a typed answer. A goal is met by outcomes instead: see [`Attempt::observe`].
    pub fn mark(&self, typed: &str) -> Mark {
        self.kind().mark(typed.trim())
    }

    /// Whether it is answered with commands.
    pub fn is_goal(&self) -> bool {
        self.kind().input() == Input::Commands
    }

    /// The answer, as a learner could type it.
    pub fn answer(&self) -> String {
        self.kind().answer()
    }

    /// What to say once it has ended in this way: the answer, then the explanation.
    pub fn conclusion(&self, standing: Standing) -> String {
        format!("{} {}", self.kind().verdict(standing), self.explanation)
    }

    /// The listed wrong answers, as a learner could type them, each with its explanation.
    pub fn mistakes(&self) -> Vec<Mistake<String>> {
        self.kind().mistakes()
    }

    /// The ways in which the question contradicts itself; empty for a sound one.
    pub fn faults(&self) -> Vec<String> {
        if self.is_goal() {
            return Vec::new();
        }
        let answer = self.answer();
        let own = (self.mark(&answer) != Mark::Right)
            .then(|| format!("the question rejects its own answer, {answer}"));
        let listed = self
            .mistakes()
            .into_iter()
            .filter_map(|Mistake { answer, why }| match self.mark(&answer) {
                Mark::Wrong(given) if given == why || why.is_empty() => None,
                Mark::Right => Some(format!("the question accepts {answer}, listed as wrong")),
                _ => Some(format!(
                    "the wrong answer {answer} never gets its own explanation"
                )),
            });
        let faults = own.into_iter().chain(listed);
        faults.map(|fault| prose::plain(&fault)).collect()
    }
}
