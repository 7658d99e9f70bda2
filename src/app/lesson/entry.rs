//! What the learner is typing into on the current step.

use std::time::Duration;

use crate::app::answering::{self, Answering, Reply};
use crate::app::console::{Console, Ran};
use crate::app::{Context, Effect, Hint, Key, Message};
use crate::course::lesson::State;
use crate::course::question::{Attempt, Question};
use crate::session::Outcome;

#[derive(Default)]
pub enum Entry {
    #[default]
    Nothing,
    Answer(Answering),
    /// A goal works on a copy of the step's filter. Its prompt stays open once the goal is met.
    Goal {
        console: Box<Console>,
        /// The latest command, unless it is the one that met the goal.
        last: Option<Box<Ran>>,
    },
}

/// What a message meant for the question.
#[derive(Default)]
pub struct Taken {
    pub answer: Option<String>,
    pub outcomes: Vec<Outcome>,
    pub effects: Vec<Effect>,
}

impl Entry {
    pub fn new(question: &Question, state: &State) -> Self {
        if !question.is_goal() {
            return Self::Answer(Answering::new(question));
        }
        let console = Console::new(
            state.session.clone(),
            state.scene.outcome.clone(),
            Vec::new(),
        );
        Self::Goal {
            console: Box::new(console),
            last: None,
        }
    }

    pub fn console(&self) -> Option<&Console> {
        match self {
            Self::Goal { console, .. } => Some(console),
            _ => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.console()
            .is_some_and(|console| console.engine().is_none())
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.console()?.next_tick()
    }

    pub fn cancel(&mut self) -> bool {
        match self {
            Self::Goal { console, .. } => console.cancel(),
            _ => false,
        }
    }

    pub fn accepts(&self, c: char) -> bool {
        match self {
            Self::Nothing => false,
            Self::Answer(answering) => answering.accepts(c),
            Self::Goal { .. } => true,
        }
    }

    /// Whether ← and → now move within the answer, and not between steps.
    pub fn uses_arrows(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Answer(answering) => answering.uses_arrows(),
            Self::Goal { console, .. } => !console.text().is_empty(),
        }
    }

    /// The keys for answering. `open` is the question, while it is unanswered.
    pub fn hints(&self, open: Option<&Attempt>) -> Vec<Hint> {
        let (mut hints, offers_help) = match self {
            Self::Answer(answering) => (answering.hints(), answering.offers_help()),
            // In a half-typed command, `?` is part of the item.
            Self::Goal { .. } if self.uses_arrows() => (vec![Key::Enter.hint("run")], false),
            Self::Goal { .. } if open.is_some() => (vec![Key::Enter.hint("run")], true),
            _ => return Vec::new(),
        };
        hints.extend(open.filter(|_| offers_help).map(answering::help_hint));
        hints
    }

    /// Offers it a message. `None` leaves the message to the lesson.
    pub fn update(&mut self, message: &Message, is_open: bool, context: &Context) -> Option<Taken> {
        let is_for_console = match message {
            Message::Tick | Message::Wake => true,
            Message::Key(Key::Left | Key::Right) => self.uses_arrows(),
            Message::Key(Key::Char('?')) => !is_open || self.uses_arrows(),
            Message::Key(Key::Enter | Key::Home | Key::End) => is_open || self.uses_arrows(),
            Message::Key(Key::Esc | Key::Tab | Key::PageUp | Key::PageDown) => false,
            Message::Key(_) | Message::Paste(_) => true,
            _ => false,
        };
        let mut taken = Taken::default();
        match self {
            Self::Answer(answering) if is_open => match answering.update(message) {
                Reply::Ignored => return None,
                Reply::Edited | Reply::Moved => {}
                Reply::NotReady(tip) => taken.effects.push(Effect::Tip(tip)),
                Reply::Submitted(answer) => taken.answer = Some(answer),
            },
            Self::Goal { console, last } if is_for_console => {
                for ran in console.update(message, context, &mut taken.effects) {
                    taken.outcomes.extend(ran.result.clone());
                    *last = Some(Box::new(ran));
                }
            }
            _ => return None,
        }
        Some(taken)
    }
}
