//! The blocked filter: all of an item's bits in one cache line.

pub(super) mod size;

use std::array::from_fn;

use multiversion::multiversion;
use xxhash_rust::xxh3::xxh3_64;

use super::batch::{self, GROUP};
use super::cells::Cells;
use super::hashing::scale;
use super::prefetch::prefetch;
use super::structure::{Array, Structure};
use super::{Added, Error, Eviction, Kind, Scheme, Trace, sizing};

const WORDS: usize = BlockedFilter::K as usize;
type Block = [u64; WORDS];

/// Up to this many blocks, the rate is added up block by block.
const EXACT_BLOCKS: usize = 1024;

/// Blocks of 512 bits. An item picks one block, and sets one bit in each of its eight words.
///
/// ```
/// let mut seen = bloomtutor::filter::BlockedFilter::for_items(1_000, 0.01)?;
/// seen.add_all(&["Titanic", "Avatar"]);
/// assert!(seen.might_contain("Avatar"));
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BlockedFilter {
    pub(super) cells: Cells,
}

impl BlockedFilter {
    /// The bits in a block: one cache line.
    pub const BLOCK_BITS: u64 = 512;
    /// The bits an item sets.
    pub const K: u32 = 8;

    /// An empty filter of `m` bits, rounded up to whole blocks.
    pub fn new(m: u64) -> Result<Self, Error> {
        let cells = Cells::new(sizing::round_up(m, Self::BLOCK_BITS)?, 1)?;
        Ok(Self { cells })
    }

    /// An empty filter that holds `n` items at a false-positive rate of `p` or less.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        Self::new(size::bits_for(n, p)?)
    }

    /// The item's eight bits, one in each word of its block.
    pub fn positions(&self, item: impl AsRef<[u8]>) -> [u64; WORDS] {
        let key = self.key(item);
        let start = key.block as u64 * Self::BLOCK_BITS;
        from_fn(|word| start + word as u64 * 64 + key.bits()[word])
    }

    /// Sets the item's bits.
    #[inline]
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Added {
        let key = self.key(item);
        Added::from_raised(self.cells.raise(|words| set_one(words, key)))
    }

    /// `false` is certain; `true` may be a false positive.
    #[inline]
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        test_one(self.cells.words(), self.key(item))
    }

    /// Adds every item, faster than one at a time.
    pub fn add_all(&mut self, items: &[impl AsRef<[u8]>]) {
        self.cells.expect_writes(items.len() * WORDS);
        self.cells.raise(|words| set_all(words, items));
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
        assert_eq!(items.len(), answers.len(), "one answer for each item");
        test_all(self.cells.words(), items, answers);
    }

    /// Clears the item's bits, so that **every item sharing one of them is lost too**.
    /// An item that answers no changes nothing.
    pub fn clear_bits_risking_false_negatives(&mut self, item: impl AsRef<[u8]>) {
        if self.might_contain(&item) {
            for position in self.positions(item) {
                self.cells.set(position, 0);
            }
        }
    }

    /// The chance that an item never added answers maybe. It is above (ones/m)^8, because crowded
    /// blocks cost more than sparse ones save.
    pub fn estimated_fpp(&self) -> f64 {
        let (blocks, _) = self.cells.words().as_chunks();
        if blocks.len() > EXACT_BLOCKS {
            let rate = |items: f64| size::forecast(items as u64, self.cells.len());
            return self.estimated_items().map_or(1.0, rate);
        }
        let fill = |word: &u64| f64::from(word.count_ones()) / 64.0;
        let rate = |block: &Block| block.iter().map(fill).product::<f64>();
        blocks.iter().map(rate).sum::<f64>() / blocks.len() as f64
    }

    /// How many distinct items were added, judged by the fill. `None` when every bit is set.
    pub fn estimated_items(&self) -> Option<f64> {
        sizing::items_from_fill(self.cells.ones(), self.cells.len(), Self::K)
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        self.cells.try_clone().map(|cells| Self { cells })
    }

    #[inline]
    fn key(&self, item: impl AsRef<[u8]>) -> Key {
        Key::new(item.as_ref(), self.cells.words())
    }
}

impl Structure for BlockedFilter {
    fn kind(&self) -> Kind {
        Kind::Blocked
    }

    fn scheme(&self) -> Scheme {
        Scheme::Xxh3
    }

    fn array(&self, index: usize) -> Option<Array<'_>> {
        Array::only(index, &self.cells, Self::K)
    }

    fn newest_cells(&mut self) -> &mut Cells {
        &mut self.cells
    }

    fn trace(&self, item: &[u8]) -> Trace {
        let hash = xxh3_64(item);
        let block = self.key(item).block as u64;
        Trace::Blocked { hash, block }
    }

    fn forecast(&self, n: u64) -> f64 {
        size::forecast(n, self.cells.len())
    }

    fn add_item(&mut self, item: &[u8]) -> Result<Vec<Eviction>, Error> {
        self.add(item);
        Ok(Vec::new())
    }

    fn add_items(&mut self, items: &[&[u8]]) -> Result<(), Error> {
        self.add_all(items);
        Ok(())
    }

    fn remove_item(&mut self, item: &[u8]) -> Result<(), Error> {
        self.clear_bits_risking_false_negatives(item);
        Ok(())
    }
}

/// An item, hashed.
#[derive(Clone, Copy, Default)]
struct Key {
    block: usize,
    pattern: u64,
}

impl Key {
    /// The block uses up the hash's high bits, so an odd multiplier spreads the low ones upwards.
    #[inline(always)]
    fn new(item: &[u8], words: &[u64]) -> Self {
        let hash = xxh3_64(item);
        Self {
            block: scale(hash, (words.len() / WORDS) as u64) as usize,
            pattern: hash.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        }
    }

    /// Which bit of each word: six bits each, from the pattern's top 48.
    #[inline(always)]
    fn bits(self) -> Block {
        from_fn(|word| self.pattern << (42 - 6 * word) >> 58)
    }

    /// Sets the bits, and counts in `raised`, word by word, those that were clear.
    #[inline(always)]
    fn set(self, words: &mut [u64], raised: &mut Block) {
        let block: &mut Block = &mut words.as_chunks_mut().0[self.block];
        let (before, bits) = (*block, self.bits());
        *block = from_fn(|word| before[word] | 1 << bits[word]);
        *raised = from_fn(|word| raised[word] + ((before[word] ^ block[word]) >> bits[word]));
    }

    #[inline(always)]
    fn test(self, words: &[u64]) -> bool {
        let block: &Block = &words.as_chunks().0[self.block];
        let bits = self.bits();
        let missing: Block = from_fn(|word| 1 << bits[word] & !block[word]);
        missing.into_iter().fold(0, |any, word| any | word) == 0
    }
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn set_one(words: &mut [u64], key: Key) -> u64 {
    let mut raised = [0; WORDS];
    key.set(words, &mut raised);
    raised.iter().sum()
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn test_one(words: &[u64], key: Key) -> bool {
    key.test(words)
}

#[inline(always)]
fn hash_group(words: &[u64], group: &[impl AsRef<[u8]>], keys: &mut [Key; GROUP]) {
    for (key, item) in keys.iter_mut().zip(group) {
        *key = Key::new(batch::bytes(item), words);
        prefetch(words, key.block * WORDS);
    }
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn set_all(words: &mut [u64], items: &[impl AsRef<[u8]>]) -> u64 {
    let (mut keys, mut raised) = ([Key::default(); GROUP], [0; WORDS]);
    for group in items.chunks(GROUP) {
        hash_group(words, group, &mut keys);
        for key in &keys[..group.len()] {
            key.set(words, &mut raised);
        }
    }
    raised.iter().sum()
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn test_all(words: &[u64], items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
    let mut keys = [Key::default(); GROUP];
    for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
        hash_group(words, group, &mut keys);
        for (answer, key) in answers.iter_mut().zip(&keys) {
            *answer = key.test(words);
        }
    }
}
