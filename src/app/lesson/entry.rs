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
    /// A goal works on a fork, and keeps it on show once the goal is met.
    Goal {
        console: Box<Console>,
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

    pub fn takes_text(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Answer(answering) => answering.takes_text(),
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

    /// The keys for answering an open question.
    pub fn hints(&self, attempt: &Attempt) -> Vec<Hint> {
        let help = answering::help_hint(attempt);
        match self {
            Self::Answer(answering) => [answering.hints(), vec![help]].concat(),
            // In a half-typed command, `?` is part of the item.
            _ if self.uses_arrows() => vec![Hint::new("Enter", "run")],
            _ => vec![Hint::new("Enter", "run"), help],
        }
    }

    /// Offers it a message. `None` leaves the message to the lesson.
    pub fn update(&mut self, message: &Message, is_open: bool, context: &Context) -> Option<Taken> {
        let is_for_console = match message {
            Message::Tick | Message::Wake => true,
            Message::Key(Key::Left | Key::Right | Key::Char('?')) => is_open && self.uses_arrows(),
            Message::Key(Key::Esc | Key::Tab | Key::PageUp | Key::PageDown) => false,
            Message::Key(_) | Message::Paste(_) => is_open,
            _ => false,
        };
        let mut taken = Taken::default();
        match self {
            Self::Answer(answering) if is_open => match answering.update(message) {
                Reply::Ignored => return None,
                Reply::Edited => {}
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
