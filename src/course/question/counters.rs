//! Questions answered with a counting filter's counters.

use super::{Input, Kind, Mark, Mistake};
use crate::filter::BitOrder;
use crate::text::human;

/// A row of counters to be worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Counters {
    /// The answer, from left to right.
    pub value: Vec<u64>,
    /// The end at which counter 0 is.
    pub bit0: BitOrder,
    /// Likely wrong answers, as a learner could type them.
    pub mistakes: Vec<Mistake<String>>,
}

impl Counters {
    /// The most counters a learner is asked for.
    pub const MAX_LENGTH: usize = 32;

    /// Asks for counters that are given by position.
    pub fn new(by_position: &[u64], bit0: BitOrder) -> Self {
        let positions = bit0.left_to_right(0..by_position.len() as u64);
        Self {
            value: positions.map(|at| by_position[at as usize]).collect(),
            bit0,
            mistakes: Vec::new(),
        }
    }

    /// Numbers with something between them, or else a digit for each counter.
    fn read(&self, typed: &str) -> Option<Vec<u64>> {
        let words = typed.split(|c: char| c.is_whitespace() || ",;|_`[]()".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let read: Option<Vec<u64>> = match words.len() == self.value.len() {
            true => words.iter().map(|word| word.parse().ok()).collect(),
            false => (words
                .concat()
                .chars()
                .map(|c| c.to_digit(10).map(u64::from)))
            .collect(),
        };
        read.filter(|read| read.len() == self.value.len())
    }

    fn how_to_type(&self) -> String {
        let (count, end) = (self.value.len(), self.bit0);
        format!("Type all {count} counters with spaces between them, and counter 0 on the {end}.")
    }
}

impl Kind for Counters {
    fn input(&self) -> Input<'_> {
        Input::Line
    }

    fn instruction(&self) -> Option<String> {
        Some(self.how_to_type())
    }

    fn answer(&self) -> String {
        Vec::from_iter(self.value.iter().map(u64::to_string)).join(" ")
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        self.mistakes.clone()
    }

    fn mark(&self, typed: &str) -> Mark {
        let Some(given) = self.read(typed) else {
            return Mark::Unreadable(self.how_to_type());
        };
        let is_given = |known: &&Mistake<String>| self.read(&known.answer).as_ref() == Some(&given);
        let pairs = || given.iter().zip(&self.value);
        if given == self.value {
            return Mark::Right;
        }
        Mark::Wrong(if let Some(mistake) = self.mistakes.iter().find(is_given) {
            mistake.why.clone()
        } else if given.iter().rev().eq(&self.value) {
            format!(
                "That is the mirror image: counter 0 is on the {}.",
                self.bit0
            )
        } else if pairs().all(|(given, right)| given == right.min(&1)) {
            "Those are the bits of a standard filter. A counter goes on past 1.".into()
        } else {
            let differing = pairs().filter(|(given, right)| given != right).count();
            format!(
                "That is off in {}.",
                human::plural(differing as u64, "counter")
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spacing_will_do_and_slips_are_named() {
        let counters = Counters::new(&[1, 2, 0, 0, 1], BitOrder::Left);
        for typed in ["1 2 0 0 1", "12001", "[1, 2, 0, 0, 1]", "120 01"] {
            assert_eq!(counters.mark(typed), Mark::Right, "{typed}");
        }
        for (typed, slip) in [
            ("10021", "mirror"),
            ("11001", "past 1"),
            ("12000", "1 counter"),
        ] {
            assert!(matches!(counters.mark(typed), Mark::Wrong(why) if why.contains(slip)));
        }
        assert!(matches!(counters.mark("1 2 0 1"), Mark::Unreadable(_)));
        assert_eq!(
            Counters::new(&[12, 0], BitOrder::Right).mark("0 12"),
            Mark::Right
        );
    }
}
