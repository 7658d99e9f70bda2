//! One learner's way through one question.

use std::collections::BTreeSet;

use super::{Mark, Question, Standing};
use crate::session::Outcome;
use crate::text::prose;

/// What to tell the learner after a try or a request for help.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feedback {
    /// What sort of news it is.
    pub tone: Tone,
    /// The news, as Markdown.
    pub text: String,
}

/// What a piece of [`Feedback`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Why the last answer was wrong.
    Wrong,
    /// Why the last answer could not be read.
    Unreadable,
    /// The hint that was asked for.
    Hint,
    /// The answer and its explanation, now that the question has ended in this way.
    Ended(Standing),
}

/// A question, and what has happened since it was asked.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    question: Question,
    wrong_tries: u32,
    began_wrong: bool,
    listed_mistakes: BTreeSet<String>,
    hinted: bool,
    feedback: Option<Feedback>,
    standing: Option<Standing>,
}

impl Attempt {
    /// Asks the question.
    pub fn new(question: Question) -> Self {
        Self {
            question,
            wrong_tries: 0,
            began_wrong: false,
            listed_mistakes: BTreeSet::new(),
            hinted: false,
            feedback: None,
            standing: None,
        }
    }

    /// The question that was asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// How it ended, or `None` while it is open.
    pub fn standing(&self) -> Option<Standing> {
        self.standing
    }

    /// Whether it is still waiting for its answer.
    pub fn is_open(&self) -> bool {
        self.standing.is_none()
    }

    /// The response to the last try or request for help.
    pub fn feedback(&self) -> Option<&Feedback> {
        self.feedback.as_ref()
    }

    /// Whether it has gone without a wrong answer or a hint. Typos do not count.
    pub fn is_unaided(&self) -> bool {
        self.wrong_tries == 0 && !self.hinted
    }

    /// Whether a wrong answer came before anything else.
    pub fn began_wrong(&self) -> bool {
        self.began_wrong
    }

    /// Those of the question's listed wrong answers that were given, in the question's own words.
    pub fn listed_mistakes(&self) -> &BTreeSet<String> {
        &self.listed_mistakes
    }

    /// Whether so many answers were wrong that a right one may be a guess.
    pub fn is_guessing(&self) -> bool {
        self.wrong_tries > self.question.kind().fair_retries()
    }

    /// Whether the next [`help`](Self::help) gives the answer away.
    pub fn help_reveals(&self) -> bool {
        self.hinted || self.question.hint.is_none()
    }

    /// Marks a typed answer.
    pub fn submit(&mut self, typed: &str) {
        if self.standing.is_some() {
            return;
        }
        match self.question.mark(typed) {
            Mark::Right => self.end(Standing::Solved),
            Mark::Wrong(why) => {
                self.began_wrong |= self.is_unaided();
                self.wrong_tries += 1;
                let listed = self.question.kind().listed_mistake(typed.trim());
                self.listed_mistakes
                    .extend(listed.as_deref().map(prose::plain));
                self.say(Tone::Wrong, why);
            }
            Mark::Unreadable(why) => self.say(Tone::Unreadable, why),
        }
    }

    /// Shows a goal the outcome of the learner's latest command.
    pub fn observe(&mut self, outcome: &Outcome) {
        match self.question.kind().mark_outcome(outcome) {
            _ if !self.is_open() => {}
            Some(Mark::Right) => self.end(Standing::Solved),
            Some(Mark::Wrong(why) | Mark::Unreadable(why)) => self.say(Tone::Wrong, why),
            None => self.feedback = None,
        }
    }

    /// Gives the hint; asked again, gives the answer.
    pub fn help(&mut self) {
        match &self.question.hint {
            Some(hint) if !self.hinted && self.standing.is_none() => {
                self.hinted = true;
                self.say(Tone::Hint, hint.clone());
            }
            _ => self.reveal(),
        }
    }

    /// Gives the answer.
    pub fn reveal(&mut self) {
        self.end(Standing::Revealed);
    }

    fn end(&mut self, standing: Standing) {
        let standing = *self.standing.get_or_insert(standing);
        self.say(Tone::Ended(standing), self.question.conclusion(standing));
    }

    fn say(&mut self, tone: Tone, text: String) {
        self.feedback = Some(Feedback { tone, text });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::question::{Expects, Number};

    fn attempt() -> Attempt {
        Attempt::new(Question {
            id: "ones".into(),
            prompt: "How many?".into(),
            hint: Some("Count them.".into()),
            explanation: String::new(),
            expects: Expects::Number(Number::new(3.0)),
        })
    }

    #[test]
    fn a_typo_costs_nothing() {
        let mut attempt = attempt();
        attempt.submit("3)");
        assert_eq!(attempt.feedback().unwrap().tone, Tone::Unreadable);
        attempt.submit("3");
        assert_eq!(attempt.standing(), Some(Standing::Solved));
        assert!(attempt.is_unaided());
    }

    #[test]
    fn a_revealed_answer_typed_back_stays_revealed() {
        let mut attempt = attempt();
        attempt.help();
        assert_eq!(attempt.feedback().unwrap().text, "Count them.");
        assert_eq!(attempt.standing(), None);
        attempt.help();
        attempt.submit("3");
        assert_eq!(attempt.standing(), Some(Standing::Revealed));
    }
}
