//! Problems about the way from a hash to a bit in memory.

use super::Generated;
use super::estimate::number;
use crate::course::drill::rng::SeededRng;
use crate::course::question::Unit;
use crate::filter::{Filter, Scheme, Spec, Trace};
use crate::text::human::commas;

/// A position whose word and bit are clearly different numbers, and the start of its prompt.
fn position(rng: &mut SeededRng) -> (u64, String) {
    let position = rng.roll(11..=30) * 64 + rng.roll(33..=62);
    let prompt = format!(
        "A filter keeps its bits in an array of 64-bit words. Words and bits are counted from 0. \
         A probe lands on position {}.",
        commas(position)
    );
    (position, prompt)
}

fn split_working(position: u64) -> String {
    let (word, bit) = (position / 64, position % 64);
    format!(
        "{} = {word} × 64 + {bit}: word {word}, bit {bit}. To set it, `words[{word}] |= 1L << \
         {bit}`.",
        commas(position)
    )
}

pub fn word(rng: &mut SeededRng) -> Generated {
    let (position, opening) = position(rng);
    Generated {
        prompt: format!("{opening} Which word holds it? (A whole number.)"),
        hint: "How many whole words come before it? `floor(…)` works here.",
        solution: split_working(position),
        expects: number(
            (position / 64) as f64,
            Unit::Plain,
            0.0,
            [
                (
                    position as f64 / 64.0,
                    "`/` keeps the fraction here. Round it down, or type `floor(…)`.",
                ),
                (
                    (position / 64 + 1) as f64,
                    "Round down: positions 0 to 63 are in word 0.",
                ),
                (
                    (position % 64) as f64,
                    "That is the bit inside the word. The word is the quotient.",
                ),
                (
                    (position / 8) as f64,
                    "That is the byte. A word has 64 bits.",
                ),
                ((position / 32) as f64, "That is for 32-bit words."),
            ],
        ),
    }
}

pub fn bit(rng: &mut SeededRng) -> Generated {
    let (position, opening) = position(rng);
    Generated {
        prompt: format!("{opening} Which bit of its word is that?"),
        hint: "What is left once the whole words are taken away? `mod` works here.",
        solution: split_working(position),
        expects: number(
            (position % 64) as f64,
            Unit::Plain,
            0.0,
            [
                (
                    (position / 64) as f64,
                    "That is the word. The bit is the remainder.",
                ),
                (
                    (position % 64 + 1) as f64,
                    "Bits are counted from 0: position 64 is bit 0 of word 1.",
                ),
                ((position % 32) as f64, "That is for 32-bit words."),
            ],
        ),
    }
}

pub fn probe(rng: &mut SeededRng) -> Generated {
    // With m a power of two, the engine's 64-bit halves may be reduced mod m first.
    const M: u64 = 128;
    let spec = Spec {
        scheme: Some(Scheme::Double),
        m: Some(M),
        k: Some(7),
        ..Spec::default()
    };
    let filter = Filter::new(&spec).expect("the filter is tiny");
    let i = rng.roll(3..=6);
    loop {
        let item = format!("user-{}", rng.roll(1000..=9999));
        let Trace::Murmur { h1, h2 } = filter.trace(item.as_bytes()) else {
            unreachable!("double hashing uses MurmurHash3");
        };
        let (h1, h2) = (h1 % M, h2 % M);
        // Every problem has a start worth adding, and a step that wraps round.
        if h1 < 10 || h2 < 43 {
            continue;
        }
        let position = filter.positions(item.as_bytes())[i as usize];
        let sum = h1 + i * h2;
        return Generated {
            prompt: format!(
                "A filter of {M} bits uses double hashing. For `{item}`, h1 = {h1} and h2 = {h2}, \
                 both already taken mod {M}. Probe 0 is at {h1}. Where is probe {i}?"
            ),
            hint: "Start at h1, take steps of h2, and wrap round at m.",
            solution: format!(
                "Probe i is (h1 + i·h2) mod m: {h1} + {i} × {h2} = {sum}, and {sum} mod {M} = \
                 {position}."
            ),
            expects: number(
                position as f64,
                Unit::Plain,
                0.0,
                [
                    (
                        sum as f64,
                        "That is past the end of the filter. Take it mod m.",
                    ),
                    (
                        ((sum - h2) % M) as f64,
                        "That is one step short: probe i takes i steps from h1.",
                    ),
                    (
                        ((h2 + i * h1) % M) as f64,
                        "h1 is the start and h2 the step, not the other way round.",
                    ),
                ],
            ),
        };
    }
}
