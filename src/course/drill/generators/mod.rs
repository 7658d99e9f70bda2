//! Problems made from a seed, with answers from the engine and a worked solution.
//!
//! A generator varies its numbers and names but never its steps, so its problems are equally hard.

mod by_hand;
mod estimate;
mod formulas;
mod positions;
mod rates;
mod sizes;
mod systems;

pub(super) use estimate::leeway;

use super::rng::SeededRng;
use super::{Link, Problem, Task, Topic};
use crate::course::question::{Expects, Question};

/// One kind of problem, in endless variations.
#[derive(Debug)]
pub struct Generator {
    /// Names it in saved progress.
    pub id: &'static str,
    /// What its problems are about.
    pub topic: Topic,
    teaches: &'static str,
    make: fn(&mut SeededRng) -> Generated,
}

/// The parts of a problem that a generator writes. The texts are Markdown.
struct Generated {
    prompt: String,
    hint: &'static str,
    solution: String,
    expects: Expects,
}

const fn generator(
    id: &'static str,
    topic: Topic,
    teaches: &'static str,
    make: fn(&mut SeededRng) -> Generated,
) -> Generator {
    Generator {
        id,
        topic,
        teaches,
        make,
    }
}

/// Every generator, by topic. Each topic has at least one.
#[rustfmt::skip]
pub static GENERATORS: &[Generator] = &[
    generator("trace-adds", Topic::Basics, "bitstring/or-to-add", by_hand::adds),
    generator("trace-queries", Topic::Basics, "false-positives/no-names", by_hand::queries),
    generator("formula-bits", Topic::Basics, "bitstring/or-to-add", formulas::bits),
    generator("formula-false-positives", Topic::Basics, "false-positives/no-names", formulas::false_positives),
    generator("rate-from-fill", Topic::Rates, "error-rate/fill-to-the-k", rates::from_fill),
    generator("forecast", Topic::Rates, "sizing/forecast", rates::forecast),
    generator("overload", Topic::Rates, "testing/saturation", rates::overload),
    generator("base-rate", Topic::Rates, "limits/base-rate", rates::base_rate),
    generator("bits-needed", Topic::Sizing, "sizing/bits-per-item", sizes::bits),
    generator("hashes-needed", Topic::Sizing, "sizing/choose-k", sizes::hashes),
    generator("memory-needed", Topic::Sizing, "sizing/a-million", sizes::memory),
    generator("rate-from-budget", Topic::Sizing, "sizing/memory-budget", sizes::budget),
    generator("items-from-fill", Topic::Sizing, "testing/monitoring", sizes::items),
    generator("who-is-lost", Topic::Deletion, "deletion/shared-bit", by_hand::removal),
    generator("trace-counters", Topic::Deletion, "counting/repaired", by_hand::counters),
    generator("formula-counters", Topic::Deletion, "counting/repaired", formulas::counters),
    generator("word-index", Topic::Hashing, "double-hashing/word-and-bit", positions::word),
    generator("bit-index", Topic::Hashing, "double-hashing/word-and-bit", positions::bit),
    generator("nth-probe", Topic::Hashing, "double-hashing/k-probes", positions::probe),
    generator("union-rate", Topic::Combining, "combining/union", systems::union),
    generator("layered-rate", Topic::Variants, "variants/scalable", systems::layers),
    generator("wasted-reads", Topic::Design, "in-production/reads-saved", systems::wasted_reads),
    generator("short-index", Topic::Debugging, "double-hashing/array-of-longs", systems::short_index),
];

/// The problem that `seed` gives: the same on every platform, and always a [`Task::Marked`].
pub fn generate(generator: &Generator, seed: u64) -> Problem {
    let Generated {
        prompt,
        hint,
        solution,
        expects,
    } = (generator.make)(&mut SeededRng::new(generator.id, seed));
    let question = Question {
        id: generator.id.to_owned(),
        prompt,
        hint: Some(hint.to_owned()),
        explanation: solution,
        expects,
    };
    Problem {
        card: generator.id,
        topic: generator.topic,
        teaches: Link::new(generator.teaches),
        task: Task::Marked(question),
        situation: None,
    }
}

impl Topic {
    /// The topic's generators.
    pub fn generators(self) -> impl Iterator<Item = &'static Generator> {
        GENERATORS
            .iter()
            .filter(move |generator| generator.topic == self)
    }
}
