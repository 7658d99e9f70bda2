//! Pictures that move, or that the learner can change.

use std::time::Duration;

use serde_json::Value;

/// A picture with a model of its own. All that it shows is worked out by the engine beforehand,
/// so a frame is a function of the model and of how far the animation has come.
///
/// `is_asking` means that the step's question is open, and must not be given away.
pub trait Live {
    /// The final frame in sentences, for `--plain`.
    fn describe(&self, is_asking: bool) -> Vec<String>;

    /// Its figures, which the step's text and question read as `picture.NAME`.
    fn facts(&self) -> Value;

    /// How long its animation lasts. It plays as the step opens, and again after the answer.
    fn duration(&self, _is_asking: bool) -> Duration {
        Duration::ZERO
    }

    /// Whether its controls do nothing for now, since turning them would give the answer away.
    fn is_locked(&self, _is_asking: bool) -> bool {
        false
    }

    /// What each of its controls changes, in a word or two. The selected one comes first.
    fn controls(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Works a control.
    fn control(&mut self, _control: Control) {}

    /// Hears that the step's question has been put to the learner afresh, or has ended.
    fn set_asking(&mut self, _is_asking: bool) {}
}

/// What a key or a click does to a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// Turns the selected control by this many notches; right is positive.
    Turn(isize),
    /// Selects the control this many places further down, going round.
    Select(isize),
    /// Selects a control, counted from the top, and turns it to a notch.
    Set {
        /// Which control.
        control: usize,
        /// Where to, counted from the left.
        notch: usize,
    },
}

impl Control {
    /// Where a lone control with `count` notches goes from `notch`.
    pub fn moved(self, notch: usize, count: usize) -> usize {
        let wanted = match self {
            Self::Turn(notches) => notch.saturating_add_signed(notches),
            Self::Select(_) => notch,
            Self::Set { notch, .. } => notch,
        };
        wanted.min(count.saturating_sub(1))
    }
}
