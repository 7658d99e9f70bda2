//! One knob of an experiment: how it is read, written and turned.

use super::Unit;
use crate::text::{human, number};

/// One knob of an experiment. Its bounds keep every run short and small.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    /// What is typed before the `=`.
    pub name: &'static str,
    /// What it sets.
    pub meaning: &'static str,
    pub(super) domain: Domain,
    /// `None` for one that is worked out unless it is given.
    pub(super) default: Option<f64>,
}

/// The values a parameter takes, from least to greatest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Domain {
    /// A whole number that steps by one.
    Small(f64, f64),
    /// A whole number that steps 1, 2, 5, 10.
    Count(f64, f64),
    /// A count that may be typed as a size, such as `2MiB`.
    Bits(f64, f64),
    Rate(f64, f64),
    /// A word, held as its index.
    Choice(&'static [&'static str]),
}

/// Which way to turn a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the next greater round value.
    Up,
    /// To the next lesser one.
    Down,
}

impl Parameter {
    pub(super) const fn new(
        name: &'static str,
        meaning: &'static str,
        domain: Domain,
        default: f64,
    ) -> Self {
        Self {
            default: Some(default),
            ..Self::solvable(name, meaning, domain)
        }
    }

    pub(super) const fn solvable(
        name: &'static str,
        meaning: &'static str,
        domain: Domain,
    ) -> Self {
        Self {
            name,
            meaning,
            domain,
            default: None,
        }
    }

    /// Whether it is worked out from the others unless it is given.
    pub fn is_solvable(&self) -> bool {
        self.default.is_none()
    }

    /// The values it takes: `10 to 1M`, `linear or log`.
    pub fn range(&self) -> String {
        let (min, max) = self.bounds();
        match self.domain {
            Domain::Choice(words) => human::list(words, "or"),
            _ => format!("{} to {}", self.write(min), self.write(max)),
        }
    }

    pub(super) fn bounds(&self) -> (f64, f64) {
        match self.domain {
            Domain::Small(min, max)
            | Domain::Count(min, max)
            | Domain::Bits(min, max)
            | Domain::Rate(min, max) => (min, max),
            Domain::Choice(words) => (0.0, (words.len() - 1) as f64),
        }
    }

    pub(super) fn read(&self, text: &str) -> Result<f64, String> {
        let value = match self.domain {
            Domain::Small(..) | Domain::Count(..) => number::count(text).map(|count| count as f64),
            Domain::Bits(..) => number::bits(text).map(|bits| bits as f64),
            Domain::Rate(..) => number::rate(text),
            Domain::Choice(words) => {
                let index = words
                    .iter()
                    .position(|word| word.eq_ignore_ascii_case(text));
                Ok(index.map_or(f64::NAN, |index| index as f64))
            }
        };
        let (name, (min, max)) = (self.name, self.bounds());
        match value {
            Ok(value) if (min..=max).contains(&value) => Ok(value),
            Ok(_) => Err(format!(
                "{name} cannot be {}: here it takes {}",
                human::quoted(text),
                self.range()
            )),
            Err(error) => Err(format!("{name}: {error}")),
        }
    }

    /// The value as one would type it, with no digit lost.
    pub(super) fn write(&self, value: f64) -> String {
        match self.domain {
            Domain::Choice(words) => words[value as usize].to_owned(),
            Domain::Rate(..) => exactly(value, Unit::Rate),
            _ => exactly(value, Unit::Count),
        }
    }

    /// The next round value; at a bound, the bound. Words go round in a ring.
    pub(super) fn step(&self, value: f64, step: Direction) -> f64 {
        let (min, max) = self.bounds();
        let by = if step == Direction::Up { 1.0 } else { -1.0 };
        let mut round = ladder(&[1, 2, 5], min, max).into_iter();
        match (self.domain, step) {
            (Domain::Choice(_), _) => (value + by).rem_euclid(max + 1.0),
            (Domain::Small(..), _) => (value + by).clamp(min, max),
            (_, Direction::Up) => round.find(|&rung| rung > value).unwrap_or(max),
            (_, Direction::Down) => round.rfind(|&rung| rung < value).unwrap_or(min),
        }
    }
}

/// A count or a rate in its shortest usual spelling that reads back as the same number.
pub(super) fn exactly(value: f64, unit: Unit) -> String {
    let (short, full) = match unit {
        Unit::Rate => (unit.write(value), format!("{value:?}")),
        _ if value < 1e4 => return unit.write(value),
        _ => (human::compact(value), unit.write(value)),
    };
    if number::real(&short) == Ok(value) {
        short
    } else {
        full
    }
}

/// `min`, `max`, and each of `digits` times a power of ten that lies between them, ascending.
pub(super) fn ladder(digits: &[u8], min: f64, max: f64) -> Vec<f64> {
    // Parsing gives the very number that a typed 2e-5 gives; multiplying may not.
    let rungs = (-15..=15)
        .flat_map(|power| digits.iter().map(move |digit| format!("{digit}e{power}")))
        .filter_map(|rung| rung.parse().ok())
        .filter(|&rung| min < rung && rung < max);
    [min].into_iter().chain(rungs).chain([max]).collect()
}
