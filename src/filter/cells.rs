//! The packed array under every kind of filter: bits, counters or fingerprints.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::Range;

use multiversion::multiversion;

use super::words::{PAGE_WORDS, Words};
use super::{Error, MAX_BYTES, sizing};

/// `len` cells of `width` bits each, packed from the low end of each word.
pub(super) struct Cells {
    words: Words,
    len: u64,
    width: u32,
    ones: u64,
}

impl Cells {
    /// The memory that such an array takes, or a refusal if that is past the limit.
    pub fn bytes_for(len: u64, width: u32) -> Result<u64, Error> {
        let bits = len.checked_mul(width.into()).ok_or(Error::Astronomical)?;
        match sizing::bytes_for(bits) {
            bytes @ ..=MAX_BYTES => Ok(bytes),
            bytes => Err(Error::TooLarge(bytes)),
        }
    }

    pub fn new(len: u64, width: u32) -> Result<Self, Error> {
        Ok(Self {
            words: Words::zeroed(Self::bytes_for(len, width)?)?,
            len,
            width,
            ones: 0,
        })
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        if self.ones == 0 {
            return Self::new(self.len, self.width);
        }
        let words = self.words.try_clone()?;
        Ok(Self { words, ..*self })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.ones) > 0 {
            self.words.clear();
        }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// Cells that are not zero.
    pub fn ones(&self) -> u64 {
        self.ones
    }

    pub fn fill(&self) -> f64 {
        self.ones as f64 / self.len as f64
    }

    pub fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Lends the words to a fast path, which returns how many cells it raised from zero.
    #[inline]
    pub fn raise(&mut self, write: impl FnOnce(&mut [u64]) -> u64) -> u64 {
        let raised = write(&mut self.words);
        self.ones += raised;
        raised
    }

    /// Prepares for `writes` scattered writes.
    pub fn expect_writes(&mut self, writes: usize) {
        if writes >= PAGE_WORDS {
            self.words.expect_dense();
        }
    }

    #[inline]
    pub fn get(&self, position: u64) -> u64 {
        let (index, shift) = self.locate(position);
        let bits = match shift + self.width {
            ..=64 => self.words[index] >> shift,
            _ => self.bits_from(position) as u64,
        };
        bits & ((1 << self.width) - 1)
    }

    /// The 128 bits that start at a cell, with zeros past the end.
    #[inline]
    pub fn bits_from(&self, position: u64) -> u128 {
        let (index, shift) = self.locate(position);
        let words = self.words();
        let word = |offset| u128::from(words.get(index + offset).copied().unwrap_or(0));
        (word(2) << 64 | word(1)) << (64 - shift) | word(0) >> shift
    }

    #[inline]
    pub fn set(&mut self, position: u64, value: u64) {
        let before = self.get(position);
        let (index, shift) = self.locate(position);
        let flips = u128::from(before ^ value) << shift;
        self.words[index] ^= flips as u64;
        if flips >> 64 != 0 {
            self.words[index + 1] ^= (flips >> 64) as u64;
        }
        self.ones = self.ones + u64::from(value != 0) - u64::from(before != 0);
    }

    /// The word in which a cell starts, and the bit within it.
    #[inline]
    pub fn locate(&self, position: u64) -> (usize, u32) {
        let bit = position * u64::from(self.width);
        ((bit / 64) as usize, (bit % 64) as u32)
    }

    /// Cells in `range` that are not zero.
    pub fn ones_in(&self, range: Range<u64>) -> u64 {
        if 64 % self.width != 0 {
            return range.filter(|&position| self.get(position) != 0).count() as u64;
        }
        let ((first, head), (last, tail)) = (self.locate(range.start), self.locate(range.end));
        let below = |index: usize, bit: u32| match bit {
            0 => 0,
            _ => count_ones(&[self.words[index] & ((1 << bit) - 1)], self.width),
        };
        count_ones(&self.words[first..last], self.width) + below(last, tail) - below(first, head)
    }

    /// Replaces each word by `merge` of it and the other array's.
    pub fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        self.words.merge(&other.words, merge);
        self.ones = self.ones_in(0..self.len);
    }

    /// Cells that are not zero in one array or the other.
    pub fn ones_in_either(&self, other: &Self) -> u64 {
        let mut either = [0; PAGE_WORDS];
        let pages = self.words.chunks(PAGE_WORDS);
        pages
            .zip(other.words.chunks(PAGE_WORDS))
            .map(|(ours, theirs)| {
                for (word, (ours, theirs)) in either.iter_mut().zip(ours.iter().zip(theirs)) {
                    *word = ours | theirs;
                }
                count_ones(&either[..ours.len()], self.width)
            })
            .sum()
    }

    /// Writes the words, each put into the file's byte order by `order`.
    pub fn write_to(&self, out: &mut impl Write, order: impl Fn(u64) -> u64) -> io::Result<()> {
        self.words.write_to(out, order)
    }

    /// Reads the words, each taken out of the file's byte order by `order`.
    pub fn read_from(
        &mut self,
        input: &mut impl Read,
        order: impl Fn(u64) -> u64,
    ) -> Result<(), Error> {
        self.words.read_from(input, order)?;
        let (last, used) = self.locate(self.len);
        if self.words.get(last).is_some_and(|word| word >> used != 0) {
            return Err(Error::Damaged("bits are set past its last cell".into()));
        }
        self.ones = self.ones_in(0..self.len);
        Ok(())
    }
}

/// Counts the non-zero cells in whole words, for a `width` that divides 64.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn count_ones(words: &[u64], width: u32) -> u64 {
    let lowest = u64::MAX / ((1 << width) - 1);
    let highest = lowest << (width - 1);
    // Adding all-ones to a cell's lower bits carries into its highest bit unless they are zero.
    let occupied = |word: u64| (((word & !highest) + !highest) | word) & highest;
    let counts = words.iter().map(|&word| occupied(word).count_ones());
    counts.map(u64::from).sum()
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        self.try_clone().expect("memory for a copy of the filter")
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        (self.len, self.width, self.ones, self.words())
            == (other.len, other.width, other.ones, other.words())
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} {}-bit cells", self.ones, self.len, self.width)
    }
}
