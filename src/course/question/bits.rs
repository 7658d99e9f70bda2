//! Questions answered with a bitstring.

use super::{Input, Kind, Mark, Mistake};
use crate::filter::BitOrder;
use crate::text::human;

/// A bitstring to be worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Bits {
    /// The answer, from left to right.
    pub value: String,
    /// The end at which bit 0 is.
    pub bit0: BitOrder,
    /// What the cells show before the learner touches them; as long as `value`.
    pub start: String,
    /// Likely wrong answers.
    pub mistakes: Vec<Mistake<String>>,
}

impl Bits {
    /// The most bits a learner is asked for.
    pub const MAX_LENGTH: usize = 64;
    /// The most that get a cell each. More are typed on a line.
    const MAX_CELLS: usize = 16;

    /// Asks for `value`, starting from all zeros, with bit 0 on the right.
    pub fn new(value: String) -> Self {
        Self {
            start: "0".repeat(value.len()),
            value,
            bit0: BitOrder::Right,
            mistakes: Vec::new(),
        }
    }

    /// Whether `text` is made of zeros and ones only.
    pub fn is_bitstring(text: &str) -> bool {
        !text.is_empty() && text.chars().all(|digit| matches!(digit, '0' | '1'))
    }
}

impl Kind for Bits {
    fn input(&self) -> Input<'_> {
        match self.value.len() {
            ..=Self::MAX_CELLS => Input::Cells(&self.start, self.bit0),
            _ => Input::Line,
        }
    }

    fn instruction(&self) -> Option<String> {
        let place = match self.bit0 {
            BitOrder::Left => "first",
            BitOrder::Right => "last",
        };
        Some(format!(
            "Type {} bits, with bit 0 {place}.",
            self.value.len()
        ))
    }

    fn answer(&self) -> String {
        self.value.clone()
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        self.mistakes.clone()
    }

    fn mark(&self, typed: &str) -> Mark {
        let typed = typed
            .to_lowercase()
            .replace([' ', '_', ',', '`', '[', ']', '|'], "");
        let typed = typed.strip_prefix("0b").unwrap_or(&typed);
        let length = self.value.len();
        if typed == self.value {
            Mark::Right
        } else if let Some(mistake) = self.mistakes.iter().find(|known| known.answer == typed) {
            Mark::Wrong(mistake.why.clone())
        } else if !Self::is_bitstring(typed) || typed.len() != length {
            Mark::Unreadable(format!(
                "Type all {length} bits as 0 or 1, leading zeros included."
            ))
        } else if typed.chars().rev().eq(self.value.chars()) {
            Mark::Wrong(format!(
                "That is the mirror image: bit 0 is on the {}.",
                self.bit0
            ))
        } else {
            let pairs = typed.chars().zip(self.value.chars());
            let differing = pairs.filter(|(given, right)| given != right).count();
            Mark::Wrong(format!(
                "That is off by {}.",
                human::plural(differing as u64, "bit")
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouping_is_ignored_and_slips_are_named() {
        let bits = Bits::new("01100000".into());
        assert_eq!(bits.mark("0b0110_0000"), Mark::Right);
        assert_eq!(bits.mark("0110 0000"), Mark::Right);
        assert!(matches!(bits.mark("00000110"), Mark::Wrong(why) if why.contains("mirror")));
        assert_eq!(
            bits.mark("01100001"),
            Mark::Wrong("That is off by 1 bit.".into())
        );
        assert!(matches!(bits.mark("1100000"), Mark::Unreadable(_)));
    }
}
