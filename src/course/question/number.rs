//! Questions answered with a number, or with arithmetic that gives it.

use super::{Input, Kind, Mark, Mistake, Unit};
use crate::text::prose;

/// A number to be worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// The answer.
    pub value: f64,
    /// How far off an answer may be, as a share of `value`.
    pub tolerance: f64,
    /// What the number measures.
    pub unit: Unit,
    /// Likely wrong answers, matched within the same tolerance.
    pub mistakes: Vec<Mistake<f64>>,
}

impl Number {
    /// Lets `0.14` stand for 0.140625.
    const ROUNDING: f64 = 0.02;

    /// Asks for `value`: exactly if it is whole, else to within 2%.
    pub fn new(value: f64) -> Self {
        let tolerance = if value.fract() == 0.0 {
            0.0
        } else {
            Self::ROUNDING
        };
        Self {
            value,
            tolerance,
            unit: Unit::Plain,
            mistakes: Vec::new(),
        }
    }

    /// A value in its unit or, where that rounds it out of the tolerance, in full.
    fn show(&self, value: f64) -> String {
        let shown = self.unit.show(value);
        let reads_back = self
            .unit
            .read(&shown)
            .is_ok_and(|read| self.is_near(read, value));
        if reads_back { shown } else { value.to_string() }
    }

    fn is_near(&self, given: f64, target: f64) -> bool {
        const FLOAT_NOISE: f64 = 1e-12;
        (given - target).abs() <= target.abs() * (self.tolerance + FLOAT_NOISE)
    }
}

impl Kind for Number {
    fn input(&self) -> Input<'_> {
        Input::Line
    }

    fn answer(&self) -> String {
        self.show(self.value)
    }

    fn value_and_tolerance(&self) -> Option<(f64, f64)> {
        Some((self.value, self.tolerance))
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        let shown = |mistake: &Mistake<f64>| Mistake {
            answer: self.show(mistake.answer),
            why: mistake.why.clone(),
        };
        self.mistakes.iter().map(shown).collect()
    }

    fn mark(&self, typed: &str) -> Mark {
        let given = match self.unit.read(typed) {
            Ok(given) => given,
            Err(why) => {
                let why = prose::literal_in_quotes(&why);
                return Mark::Unreadable(format!(
                    "That cannot be read: {why}. Type a number, or arithmetic such as `(1/2)^3`."
                ));
            }
        };
        let known = self
            .mistakes
            .iter()
            .find(|known| self.is_near(given, known.answer));
        if self.is_near(given, self.value) {
            Mark::Right
        } else if let Some(mistake) = known {
            Mark::Wrong(mistake.why.clone())
        } else if given < 0.0 && self.value > 0.0 {
            Mark::Unreadable(
                "That comes to less than zero. For a range, give one number from it.".into(),
            )
        } else if self.unit == Unit::Bytes
            && given * 1000.0 < self.value
            && !typed.ends_with(char::is_alphabetic)
        {
            Mark::Unreadable("Add a unit, such as `MiB` or `bytes`.".into())
        } else if self.unit == Unit::Rate
            && (given > 1.0 || self.is_near(given / 100.0, self.value))
        {
            Mark::Unreadable("If that is a percentage, add the `%` sign.".into())
        } else {
            let side = if given > self.value { "high" } else { "low" };
            // A size would come back in another unit than the one it was typed in.
            let shown = if self.unit == Unit::Bytes {
                "That".into()
            } else {
                self.unit.show(given)
            };
            Mark::Wrong(format!("{shown} is too {side}."))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate() -> Number {
        Number {
            unit: Unit::Rate,
            ..Number::new(0.140625)
        }
    }

    #[test]
    fn every_spelling_of_a_rate_is_one_answer() {
        for typed in [
            "9/64",
            "0.14",
            ".14",
            "14%",
            "14 %",
            "(3/8)^2",
            "(3/8)²",
            "3/8 × 3/8",
            "9 in 64",
            "~14%",
        ] {
            assert_eq!(rate().mark(typed), Mark::Right, "{typed}");
        }
    }

    #[test]
    fn a_forgotten_percent_sign_is_not_a_wrong_try() {
        assert!(matches!(rate().mark("14"), Mark::Unreadable(why) if why.contains('%')));
        assert_eq!(rate().mark("3/8"), Mark::Wrong("37.5% is too high.".into()));
    }

    #[test]
    fn whole_numbers_are_exact_and_may_name_what_they_count() {
        let three = Number::new(3.0);
        for typed in [
            "3",
            "3.0",
            "three",
            "3 bits",
            "3 Hashes",
            "3x",
            "bit 3",
            "k = 3",
            "0b11",
            "0x3",
            "6 out of 2",
        ] {
            assert_eq!(three.mark(typed), Mark::Right, "{typed}");
        }
        assert!(matches!(Number::new(100.0).mark("101"), Mark::Wrong(_)));
    }

    #[test]
    fn memory_is_read_in_any_unit() {
        let memory = Number {
            unit: Unit::Bytes,
            tolerance: 0.02,
            ..Number::new(1_198_133.0)
        };
        for typed in [
            "1.14 MiB",
            "1.2MB",
            "1.2M",
            "1,198,133 bytes",
            "9585059/8",
            "9585059 bits",
        ] {
            assert_eq!(memory.mark(typed), Mark::Right, "{typed}");
        }
    }
}
