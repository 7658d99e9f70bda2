//! The classic Bloom filter.

use super::cells::Cells;
use super::hashing::{Prober, Seed};
use super::structure::{Array, Structure};
use super::{BitOrder, Error, Eviction, Kind, Scheme, Trace, batch, sizing};

/// A larger partitioned filter's slices are not counted one by one: they fill almost alike.
const MAX_COUNTED_BITS: u64 = 1 << 20;

/// What an add can tell about the item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// The filter answered no until now, so the item was certainly not in it.
    DefinitelyNew,
    /// The filter already answered maybe: a duplicate, or a false positive.
    ProbablySeen,
}

impl Added {
    #[inline]
    pub(super) fn from_raised(cells: u64) -> Self {
        match cells {
            0 => Self::ProbablySeen,
            _ => Self::DefinitelyNew,
        }
    }
}

/// An array of m bits, in which each item sets k.
///
/// ```
/// use bloomtutor::filter::{Added, BloomFilter, Scheme};
///
/// let mut films = BloomFilter::new(Scheme::Digests, 8, 2)?;
/// assert_eq!(films.add("Titanic"), Added::DefinitelyNew);
/// assert_eq!(films.bitstring().unwrap(), "01100000");
/// assert!(films.might_contain("Ratatouille")); // A false positive.
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BloomFilter {
    pub(super) prober: Prober,
    pub(super) cells: Cells,
}

impl BloomFilter {
    /// An empty filter of `m` bits with `k` probes an item.
    pub fn new(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        Ok(Self {
            prober: Prober::new(scheme, m, k)?,
            cells: Cells::new(m, 1)?,
        })
    }

    /// An empty filter of `k` slices, one for each probe. `m` is rounded up to a multiple of `k`.
    pub fn partitioned(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        sizing::check(None, None, Some(m), Some(k))?;
        let m = sizing::round_up(m, k.into())?;
        Ok(Self {
            prober: Prober::sliced(scheme, m, k)?,
            cells: Cells::new(m, 1)?,
        })
    }

    /// An empty filter that holds `n` items at a false-positive rate of `p`.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        let size = sizing::solve(Some(n), Some(p), None, None)?;
        Self::new(Scheme::Mixed, size.m, size.k)
    }

    /// The number of bits.
    pub fn m(&self) -> u64 {
        self.cells.len()
    }

    /// The number of probes an item.
    pub fn k(&self) -> u32 {
        self.prober.k()
    }

    /// The number of bits that are set.
    pub fn ones(&self) -> u64 {
        self.cells.ones()
    }

    /// The item's bits in probe order, repeats kept.
    #[inline]
    pub fn positions(&self, item: impl AsRef<[u8]>) -> impl Iterator<Item = u64> {
        self.prober.positions(self.prober.seed(item.as_ref()))
    }

    /// Sets the item's bits.
    #[inline]
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Added {
        self.add_seed(self.prober.seed(item.as_ref()))
    }

    /// `false` is certain; `true` may be a false positive.
    #[inline]
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        self.might_contain_seed(self.prober.seed(item.as_ref()))
    }

    /// Adds every item, faster than one at a time.
    pub fn add_all(&mut self, items: &[impl AsRef<[u8]>]) {
        let prober = self.prober;
        self.cells.expect_writes(items.len() * prober.k() as usize);
        self.cells
            .raise(|words| batch::set_all(prober, words, items));
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
        batch::test_all::<1, _>(self.prober, self.cells.words(), items, batch::hash, answers);
    }

    /// Clears the item's bits, so that **every item sharing one of them is lost too**.
    /// An item that answers no changes nothing.
    pub fn clear_bits_risking_false_negatives(&mut self, item: impl AsRef<[u8]>) {
        let seed = self.prober.seed(item.as_ref());
        if self.might_contain_seed(seed) {
            for position in self.prober.positions(seed) {
                self.cells.set(position, 0);
            }
        }
    }

    /// The filter as m characters, bit 0 on the right. `None` above 4,096 bits.
    pub fn bitstring(&self) -> Option<String> {
        BitOrder::Right.bitstring(self.m(), |position| self.cells.get(position) != 0)
    }

    /// The item's bits alone, written like [`bitstring`](Self::bitstring).
    pub fn mask(&self, item: impl AsRef<[u8]>) -> Option<String> {
        let positions: Vec<u64> = self.positions(item).collect();
        BitOrder::Right.bitstring(self.m(), |position| positions.contains(&position))
    }

    /// The chance that an item never added answers maybe: (ones/m)^k, or the product of a
    /// partitioned filter's slices' fills.
    pub fn estimated_fpp(&self) -> f64 {
        let slice = (self.m() / u64::from(self.k())) as f64;
        match &self.slice_ones()[..] {
            [] => self.cells.fill().powf(self.k().into()),
            slices => slices.iter().map(|&ones| ones as f64 / slice).product(),
        }
    }

    /// The bits that are set in each slice. Empty unless it is partitioned, and above 2²⁰ bits.
    pub fn slice_ones(&self) -> Vec<u64> {
        if !self.prober.is_sliced() || self.m() > MAX_COUNTED_BITS {
            return Vec::new();
        }
        let length = self.m() / u64::from(self.k());
        let ones = |slice| self.cells.ones_in(slice * length..(slice + 1) * length);
        (0..self.k().into()).map(ones).collect()
    }

    /// How many distinct items were added, judged by the fill. `None` when every bit is set.
    pub fn estimated_items(&self) -> Option<f64> {
        sizing::items_from_fill(self.ones(), self.m(), self.k())
    }

    #[inline]
    pub(super) fn add_seed(&mut self, seed: Seed) -> Added {
        let prober = self.prober;
        Added::from_raised(self.cells.raise(|words| {
            prober.specialised(
                #[inline(always)]
                |prober| {
                    let mut raised = 0;
                    for i in 0..prober.k() {
                        raised += batch::set_bit(words, prober.position(seed, i));
                    }
                    raised
                },
            )
        }))
    }

    #[inline]
    pub(super) fn might_contain_seed(&self, seed: Seed) -> bool {
        let words = self.cells.words();
        self.prober.specialised(
            #[inline(always)]
            |prober| batch::all_set(words, prober.positions(seed)),
        )
    }

    pub(super) fn might_contain_seeds(&self, seeds: &[Seed], answers: &mut [bool]) {
        let words = self.cells.words();
        batch::test_all::<1, _>(self.prober, words, seeds, |_, &seed| seed, answers);
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        let cells = self.cells.try_clone()?;
        Ok(Self { cells, ..*self })
    }
}

impl Structure for BloomFilter {
    fn kind(&self) -> Kind {
        match self.prober.is_sliced() {
            true => Kind::Partitioned,
            false => Kind::Standard,
        }
    }

    fn scheme(&self) -> Scheme {
        self.prober.scheme()
    }

    fn array(&self, index: usize) -> Option<Array<'_>> {
        Array::only(index, &self.cells, self.prober.k())
    }

    fn newest_cells(&mut self) -> &mut Cells {
        &mut self.cells
    }

    fn trace(&self, item: &[u8]) -> Trace {
        self.prober.trace(item)
    }

    fn forecast(&self, n: u64) -> f64 {
        match self.prober.is_sliced() {
            true => sizing::partitioned_forecast(n, self.m(), self.k()),
            false => sizing::forecast(n, self.m(), self.k()),
        }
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
