//! Asking and marking, for lessons and drills alike.
//!
//! A [`Question`] knows its answer and the likely wrong ones. An [`Attempt`] is one learner's
//! way through it: tries, a hint, then a reveal.

mod attempt;
mod bits;
mod choice;
mod goal;
mod number;
mod unit;

pub use attempt::{Attempt, Feedback, Standing};
pub use bits::Bits;
pub use choice::{Choice, Choices};
pub use goal::Goal;
pub use number::Number;
pub use unit::Unit;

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

/// The four kinds of question.
#[derive(Debug, Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Expects {
    /// One of a few options.
    Choice(Choices),
    /// A number, or arithmetic that gives it.
    Number(Number),
    /// A bitstring.
    Bits(Bits),
    /// Commands, typed until a condition holds.
    Goal(Goal),
}

/// What one typed answer earned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mark {
    /// It is the answer.
    Right,
    /// It is an answer, but not the right one, for this reason.
    Wrong(String),
    /// It could not be read as an answer, so it does not count as a try.
    Unreadable(String),
}

/// A wrong answer that learners are likely to give.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake<T> {
    /// The wrong answer.
    pub answer: T,
    /// The slip that leads to it.
    pub why: String,
}

impl Question {
    /// Marks a typed answer. A goal is met by outcomes instead: see [`Attempt::observe`].
    pub fn mark(&self, typed: &str) -> Mark {
        let typed = typed.trim();
        match &self.expects {
            Expects::Choice(choices) => choices.mark(typed),
            Expects::Number(number) => number.mark(typed),
            Expects::Bits(bits) => bits.mark(typed),
            Expects::Goal(_) => Mark::Unreadable("Answer this one with commands.".into()),
        }
    }

    /// Whether it is answered with commands.
    pub fn is_goal(&self) -> bool {
        matches!(self.expects, Expects::Goal(_))
    }

    /// The answer, as a learner could type it.
    pub fn answer(&self) -> String {
        match &self.expects {
            Expects::Choice(choices) => choices.right().text.clone(),
            Expects::Number(number) => number.show(number.value),
            Expects::Bits(bits) => bits.value.clone(),
            Expects::Goal(goal) => goal.solution_text(", then "),
        }
    }

    /// What to say once it has ended in this way: the answer, then the explanation.
    pub fn conclusion(&self, standing: Standing) -> String {
        let answer = self.answer();
        let answer = answer.trim_end_matches('.');
        let opening = match (&self.expects, standing) {
            (Expects::Goal(_), Standing::Solved) => "**Done.**".to_owned(),
            (Expects::Goal(goal), Standing::Revealed) => {
                format!("**One way:** `{}`.", goal.solution_text("`, then `"))
            }
            (Expects::Choice(_), Standing::Solved) => format!("**Right. {answer}.**"),
            (Expects::Choice(choices), Standing::Revealed) => {
                format!("**Answer {}. {answer}.**", choices.right_letter())
            }
            (_, Standing::Solved) => format!("**Right: {answer}.**"),
            (_, Standing::Revealed) => format!("**Answer: {answer}.**"),
        };
        format!("{opening} {}", self.explanation)
    }

    /// The listed wrong answers, as a learner could type them, each with its explanation.
    pub fn mistakes(&self) -> Vec<Mistake<String>> {
        let typed = |answer: String, why: &String| Mistake {
            answer,
            why: why.clone(),
        };
        match &self.expects {
            Expects::Choice(choices) => choices
                .wrong()
                .map(|choice| typed(choice.text.clone(), &choice.why))
                .collect(),
            Expects::Number(number) => number
                .mistakes
                .iter()
                .map(|mistake| typed(number.show(mistake.answer), &mistake.why))
                .collect(),
            Expects::Bits(bits) => bits.mistakes.clone(),
            Expects::Goal(_) => Vec::new(),
        }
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
        own.into_iter().chain(listed).collect()
    }
}
