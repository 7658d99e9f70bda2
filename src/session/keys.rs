//! The keys that `fill` and `measure` make up, and how to know one on sight.

use std::ops::Range;

use super::Error;
use super::items::BATCH;
use crate::filter::{Encoding, Filter, Scheme};

/// How many keys a core takes at a time.
pub const SHARE: u64 = 1 << 15;
const SHARES_PER_THREAD: usize = 8;
/// Room for the longest prefix and any `u64`.
const SLOT: usize = 32;

/// Refuses a `command` that makes up keys, if the filter could give them no positions.
pub fn refuse_table(filter: &Filter, command: &str) -> Result<(), Error> {
    match filter.scheme() {
        Scheme::Table => Err(Error::new(format!(
            "{command} makes up keys, which have no positions in the table; use formulas or hash=mixed"
        ))),
        _ => Ok(()),
    }
}

/// An endless sequence of keys: a prefix, then a number in decimal.
#[derive(Clone, Copy)]
pub struct Keys {
    prefix: &'static str,
    first: u64,
}

impl Keys {
    /// What `fill` adds.
    pub fn members(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Text | Encoding::Utf16 => Self {
                prefix: "member-",
                first: 0,
            },
            Encoding::Long | Encoding::Int => Self {
                prefix: "",
                first: 0,
            },
        }
    }

    /// What `measure` queries. None of them is among the [`members`](Self::members).
    pub fn others(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Text | Encoding::Utf16 => Self {
                prefix: "other-",
                first: 0,
            },
            Encoding::Long | Encoding::Int => Self {
                prefix: "-",
                first: 1,
            },
        }
    }

    /// Cuts the first `count` indexes into rounds of shares, a few milliseconds for `threads`.
    pub fn rounds(count: u64, threads: usize) -> impl Iterator<Item = Vec<Range<u64>>> {
        let starts = (0..count.div_ceil(SHARE)).map(|share| share * SHARE);
        let mut shares = starts.map(move |start| start..count.min(start + SHARE));
        let round = move || Vec::from_iter(shares.by_ref().take(SHARES_PER_THREAD * threads));
        std::iter::repeat_with(round).take_while(|round| !round.is_empty())
    }

    pub fn key(self, index: u64) -> String {
        format!("{}{}", self.prefix, self.first + index)
    }

    /// The index at which `item` comes, if it ever does. `member-05` and `member-+5` never do.
    pub fn index(self, item: &str) -> Option<u64> {
        let digits = item.strip_prefix(self.prefix)?;
        if digits != "0" && digits.starts_with(['0', '+']) {
            return None;
        }
        digits.parse::<u64>().ok()?.checked_sub(self.first)
    }

    /// Hands `visit` the keys with these indexes, in order, a batch at a time.
    pub fn batches<E>(
        self,
        indexes: Range<u64>,
        mut visit: impl FnMut(&[&str]) -> Result<(), E>,
    ) -> Result<(), E> {
        let numbers = self.first + indexes.start..self.first + indexes.end;
        let capacity = (indexes.end - indexes.start).min(BATCH as u64) as usize;
        let (mut slots, mut lengths) = (vec![[0; SLOT]; capacity], vec![0; capacity]);
        let (mut stem, mut length) = self.spell(numbers.start);
        for start in numbers.clone().step_by(BATCH) {
            let count = (numbers.end - start).min(BATCH as u64) as usize;
            for ((slot, slot_length), number) in
                slots[..count].iter_mut().zip(&mut lengths).zip(start..)
            {
                // Ten keys in a row differ only in their last digit.
                let digit = (number % 10) as u8;
                if digit == 0 {
                    (stem, length) = self.spell(number);
                }
                (*slot, *slot_length) = (stem, length);
                slot[length - 1] = b'0' + digit;
            }
            let text = str::from_utf8(slots.as_flattened()).expect("keys are ASCII");
            let key = |(index, length)| &text[index * SLOT..index * SLOT + length];
            visit(
                &lengths[..count]
                    .iter()
                    .copied()
                    .enumerate()
                    .map(key)
                    .collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }

    fn spell(self, mut number: u64) -> ([u8; SLOT], usize) {
        let mut slot = [0; SLOT];
        let length = self.prefix.len() + number.checked_ilog10().unwrap_or(0) as usize + 1;
        slot[..self.prefix.len()].copy_from_slice(self.prefix.as_bytes());
        for digit in slot[self.prefix.len()..length].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        (slot, length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_spell_the_keys_that_index_reads() {
        for keys in [Keys::members(Encoding::Text), Keys::others(Encoding::Long)] {
            for indexes in [0..3_000, 7..8, 99_999_999_995..100_000_002_000] {
                let mut expected = indexes.clone();
                let check = |batch: &[&str]| {
                    for (key, index) in batch.iter().zip(&mut expected) {
                        assert_eq!((*key, keys.index(key)), (&*keys.key(index), Some(index)));
                    }
                    Ok::<_, ()>(())
                };
                assert_eq!(keys.batches(indexes, check), Ok(()));
                assert!(expected.is_empty());
            }
        }
    }
}
