//! `avalanche`: change one letter of an item, and about half of its hash's bits flip.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Control, Live};
use crate::session::{Probe, Session};
use crate::text::human;

const MAX_LETTERS: usize = 24;

/// An item, and a copy of it for each letter that can be changed.
#[derive(Debug, Clone)]
pub struct Avalanche {
    /// The item as the lesson gave it.
    pub original: Hashed,
    /// The index of each letter, and the item with that letter replaced by the next one.
    pub variants: Vec<(usize, Hashed)>,
    /// The variant on show.
    pub selected: usize,
}

/// An item with its hash.
#[derive(Debug, Clone)]
pub struct Hashed {
    /// The item.
    pub item: String,
    /// The first 64 bits of its first hash.
    pub hash: u64,
    /// Where it lands in the step's filter.
    pub positions: Vec<u64>,
}

impl Hashed {
    fn of(probe: &Probe) -> Option<Self> {
        let (_, hex) = probe.hashes(8).into_iter().next()?;
        Some(Self {
            item: probe.item.clone(),
            hash: u64::from_str_radix(hex.get(..16)?, 16).ok()?,
            positions: probe.positions.clone(),
        })
    }
}

impl Avalanche {
    pub(super) fn new(probe: &Probe, session: &Session) -> Result<Self, String> {
        let letters: Vec<char> = probe.item.chars().collect();
        let variant = |index: usize| {
            let mut letters = letters.clone();
            letters[index] = next_letter(letters[index])?;
            let outcome = session.preview(&format!("hash \"{}\"", String::from_iter(letters)))?;
            Some((index, Hashed::of(outcome.probe()?)?))
        };
        let count = Some(letters.len()).filter(|count| *count <= MAX_LETTERS);
        let variants: Vec<_> = (0..count.unwrap_or(0)).filter_map(variant).collect();
        match (Hashed::of(probe), variants.len().checked_sub(1)) {
            (Some(original), Some(selected)) => Ok(Self {
                original,
                variants,
                selected,
            }),
            _ => Err(format!(
                "`avalanche` needs a hashed item of up to {MAX_LETTERS} characters, with a letter or a digit in it"
            )),
        }
    }

    /// The changed item that is on show.
    pub fn changed(&self) -> &Hashed {
        &self.variants[self.selected].1
    }

    /// A 1 wherever the two hashes differ.
    pub fn flips(&self) -> u64 {
        self.original.hash ^ self.changed().hash
    }
}

fn next_letter(letter: char) -> Option<char> {
    match letter {
        'z' => Some('a'),
        'Z' => Some('A'),
        '9' => Some('0'),
        _ if letter.is_ascii_alphanumeric() => Some(char::from(letter as u8 + 1)),
        _ => None,
    }
}

impl Live for Avalanche {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let said = |hashed: &Hashed| {
            let (item, positions) = (human::quoted(&hashed.item), &hashed.positions);
            let positions = human::list(positions, "and");
            format!(
                "The hash of {item} starts {:016x}, and it lands on {positions}.",
                hashed.hash
            )
        };
        let mut lines = vec![said(&self.original)];
        if !is_asking {
            let flipped = self.flips().count_ones();
            lines.extend([
                said(self.changed()),
                format!("{flipped} of those 64 bits differ."),
            ]);
        }
        lines
    }

    fn facts(&self) -> Value {
        let changed = self.changed();
        let flipped = self.flips().count_ones();
        json!({ "item": changed.item, "positions": changed.positions, "flipped": flipped })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_millis(if is_asking { 0 } else { 1200 })
    }

    fn controls(&self) -> Vec<&'static str> {
        vec!["letter"]
    }

    fn control(&mut self, control: Control) {
        self.selected = control.moved(self.selected, self.variants.len());
    }
}
