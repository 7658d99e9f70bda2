//! What the learner is typing into on the current step.

use crate::app::answering::{self, Answering};
use crate::app::console::{Console, Ran};
use crate::app::{Hint, Key, Message};
use crate::course::lesson::State;
use crate::course::question::{Attempt, Question};
use crate::session::PlaygroundSession;
use crate::view::Target;

#[derive(Default)]
pub enum StepInput {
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

impl StepInput {
    pub fn new(question: &Question, state: &State) -> Self {
        if !question.is_goal() {
            return Self::Answer(Answering::new(question));
        }
        let copy = PlaygroundSession::unsaved(state.session.clone());
        let console = Box::new(Console::new(copy, state.scene.outcome.clone()));
        let last = None;
        Self::Goal { console, last }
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
}

/// Whether a goal's prompt takes `message`. While it is empty, more keys belong to the lesson.
pub fn is_for_console(console: &Console, message: &Message, is_open: bool) -> bool {
    let has_text = !console.text().is_empty();
    match message {
        Message::Key(Key::Left | Key::Right) => has_text,
        Message::Key(Key::Char('?')) => has_text || !is_open,
        Message::Key(Key::Enter | Key::Home | Key::End) => has_text || is_open,
        Message::Key(Key::Esc | Key::Tab | Key::PageUp | Key::PageDown) => false,
        Message::Click(Target::Zoom(_) | Target::Cell(_)) => true,
        Message::Key(_) | Message::Paste(_) | Message::Tick | Message::Wake => true,
        _ => false,
    }
}
