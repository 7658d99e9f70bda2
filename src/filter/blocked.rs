//! The blocked filter: all of an item's bits in one cache line.

use multiversion::multiversion;
use xxhash_rust::xxh3::xxh3_64;

use super::batch::GROUP;
use super::cells::Cells;
use super::hashing::scale;
use super::prefetch::prefetch;
use super::{Added, Error, Trace, sizing};

const WORDS: usize = BlockedFilter::K as usize;
type Block = [u64; WORDS];

/// Up to this many blocks, the rate is added up block by block.
const EXACT_BLOCKS: usize = 1024;
/// Sizing allows for a filter this many standard deviations unluckier than the average.
const MARGIN: f64 = 4.0;
/// Below this, eight bits from one 64-bit hash cost several times what a standard filter does.
const STRICTEST: f64 = 1e-9;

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
        Self::new(bits_for(n, p)?)
    }

    /// The item's eight bits, one in each word of its block.
    pub fn positions(&self, item: impl AsRef<[u8]>) -> [u64; WORDS] {
        let hash = xxh3_64(item.as_ref());
        let start = block_of(hash, self.blocks()) as u64 * Self::BLOCK_BITS;
        let masks = masks(hash);
        std::array::from_fn(|word| start + word as u64 * 64 + u64::from(masks[word].ilog2()))
    }

    /// Sets the item's bits.
    #[inline]
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Added {
        let hash = xxh3_64(item.as_ref());
        Added::from_raised(self.cells.raise(|words| set_one(words, hash)))
    }

    /// `false` is certain; `true` may be a false positive.
    #[inline]
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        test_one(self.cells.words(), xxh3_64(item.as_ref()))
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
        let blocks = self.blocks();
        if blocks.len() > EXACT_BLOCKS {
            let load = |items| items / blocks.len() as f64;
            return self.estimated_items().map_or(1.0, |n| moments(load(n)).0);
        }
        let fill = |word: &u64| f64::from(word.count_ones()) / 64.0;
        let rate = |block: &Block| block.iter().map(fill).product::<f64>();
        blocks.iter().map(rate).sum::<f64>() / blocks.len() as f64
    }

    /// How many distinct items were added, judged by the fill. `None` when every bit is set.
    pub fn estimated_items(&self) -> Option<f64> {
        sizing::items_from_fill(self.cells.ones(), self.cells.len(), Self::K)
    }

    pub(super) fn trace(&self, item: &[u8]) -> Trace {
        let hash = xxh3_64(item);
        let block = block_of(hash, self.blocks()) as u64;
        Trace::Blocked { hash, block }
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        self.cells.try_clone().map(|cells| Self { cells })
    }

    fn blocks(&self) -> &[Block] {
        self.cells.words().as_chunks().0
    }
}

#[inline(always)]
fn block_of(hash: u64, blocks: &[Block]) -> usize {
    scale(hash, blocks.len() as u64) as usize
}

/// One bit for each word. The block used up the hash's high bits, so an odd multiplier first
/// spreads the low ones upwards; then each word takes six.
#[inline(always)]
fn masks(hash: u64) -> Block {
    let spread = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    std::array::from_fn(|word| 1 << (spread >> (16 + 6 * word) & 63))
}

#[inline(always)]
fn set(blocks: &mut [Block], hash: u64) -> u64 {
    let block = &mut blocks[block_of(hash, blocks)];
    let mut raised = 0;
    for (word, mask) in block.iter_mut().zip(masks(hash)) {
        raised += u64::from(*word & mask == 0);
        *word |= mask;
    }
    raised
}

#[inline(always)]
fn test(blocks: &[Block], hash: u64) -> bool {
    let pairs = blocks[block_of(hash, blocks)].iter().zip(masks(hash));
    pairs.fold(0, |missing, (word, mask)| missing | mask & !word) == 0
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn set_one(words: &mut [u64], hash: u64) -> u64 {
    set(words.as_chunks_mut().0, hash)
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn test_one(words: &[u64], hash: u64) -> bool {
    test(words.as_chunks().0, hash)
}

#[inline(always)]
fn hash_group(words: &[u64], group: &[impl AsRef<[u8]>], hashes: &mut [u64; GROUP]) {
    for (hash, item) in hashes.iter_mut().zip(group) {
        *hash = xxh3_64(item.as_ref());
        prefetch(words, block_of(*hash, words.as_chunks().0) * WORDS);
    }
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn set_all(words: &mut [u64], items: &[impl AsRef<[u8]>]) -> u64 {
    let (mut hashes, mut raised) = ([0; GROUP], 0);
    for group in items.chunks(GROUP) {
        hash_group(words, group, &mut hashes);
        for &hash in &hashes[..group.len()] {
            raised += set(words.as_chunks_mut().0, hash);
        }
    }
    raised
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn test_all(words: &[u64], items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
    let mut hashes = [0; GROUP];
    for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
        hash_group(words, group, &mut hashes);
        for (answer, &hash) in answers.iter_mut().zip(&hashes) {
            *answer = test(words.as_chunks().0, hash);
        }
    }
}

/// The fewest bits with which `n` items stay under `p`, even when they crowd unluckily.
pub(super) fn bits_for(n: u64, p: f64) -> Result<u64, Error> {
    sizing::check(Some(n), Some(p), None, None)?;
    if p < STRICTEST {
        let reason = "a blocked filter stops at p=1e-9, so raise p or use kind=standard";
        return Err(Error::Unreachable { p, reason });
    }
    let blocks = sizing::least(|blocks| {
        let (mean, variance) = moments(n as f64 / blocks as f64);
        mean + MARGIN * (variance / blocks as f64).sqrt() <= p
    })?;
    sizing::whole(blocks as f64 * BlockedFilter::BLOCK_BITS as f64)
}

/// The rate to expect after `n` items in `m` bits.
pub(super) fn forecast(n: u64, m: u64) -> f64 {
    moments(n as f64 / (m / BlockedFilter::BLOCK_BITS) as f64).0
}

/// The mean and variance of one block's rate, when blocks hold `load` items on average.
fn moments(load: f64) -> (f64, f64) {
    // Beyond this, e^−load underflows; such a block is all but full.
    if load > 700.0 {
        return (1.0, 0.0);
    }
    let (mut mean, mut square) = (0.0, 0.0);
    // The Poisson chance of a block with this many items, and the chances that one given bit of
    // a word, and two given bits, are then still clear.
    let (mut chance, mut one_clear, mut two_clear) = ((-load).exp(), 1.0_f64, 1.0);
    for items in 1..(2.0 * load) as u32 + 64 {
        chance *= load / f64::from(items);
        one_clear *= 63.0 / 64.0;
        two_clear *= 62.0 / 64.0;
        let fill = 1.0 - one_clear;
        let fill_squared = (fill + 63.0 * (1.0 - 2.0 * one_clear + two_clear)) / 64.0;
        mean += chance * fill.powi(WORDS as i32);
        square += chance * fill_squared.powi(WORDS as i32);
    }
    (mean, (square - mean * mean).max(0.0))
}
