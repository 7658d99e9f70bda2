//! The written questions and the generators, as one list.

use super::written::{WRITTEN, Written};
use super::{GENERATORS, Generator, Problem, Topic, generate};

/// The source of a problem: the unit that spaced repetition schedules.
#[derive(Debug, Clone, Copy)]
pub(super) enum Card {
    Written(&'static Written),
    Generated(&'static Generator),
}

impl Card {
    pub fn all() -> impl Iterator<Item = Self> {
        let written = WRITTEN.iter().map(Self::Written);
        written.chain(GENERATORS.iter().map(Self::Generated))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Written(written) => &written.id,
            Self::Generated(generator) => generator.id,
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Written(written) => written.topic,
            Self::Generated(generator) => generator.topic,
        }
    }

    pub fn is_generated(self) -> bool {
        matches!(self, Self::Generated(_))
    }

    pub fn problem(self, seed: u64) -> Problem {
        match self {
            Self::Written(written) => written.problem(seed),
            Self::Generated(generator) => generate(generator, seed),
        }
    }
}

/// Every written question once, with its options in an order that depends on `seed`.
pub fn written_problems(seed: u64) -> impl Iterator<Item = Problem> {
    Card::all()
        .filter(|card| !card.is_generated())
        .map(move |card| card.problem(seed))
}
