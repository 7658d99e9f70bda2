//! The counting filter: a Bloom filter whose bits are small counters.

use super::batch::{self, GROUP};
use super::cells::Cells;
use super::hashing::{Prober, Seed};
use super::structure::{Array, Structure};
use super::{Added, Error, Eviction, Kind, Scheme, Trace, sizing};

/// An array of m four-bit counters, in which each add counts once at each distinct position.
///
/// ```
/// use bloomtutor::filter::{CountingFilter, Scheme};
///
/// let mut films = CountingFilter::new(Scheme::Digests, 8, 2)?;
/// films.add("Avatar");
/// films.add("The Godfather"); // Shares counter 2 with Avatar.
/// films.remove("The Godfather");
/// assert!(films.might_contain("Avatar"));
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CountingFilter {
    pub(super) prober: Prober,
    pub(super) cells: Cells,
}

impl CountingFilter {
    /// The bits in a counter.
    pub const COUNTER_BITS: u32 = 4;
    /// A counter that gets here has lost count, and never moves again.
    pub const STUCK: u64 = (1 << Self::COUNTER_BITS) - 1;

    /// An empty filter of `m` counters with `k` probes an item.
    pub fn new(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        Ok(Self {
            prober: Prober::new(scheme, m, k)?,
            cells: Cells::new(m, Self::COUNTER_BITS)?,
        })
    }

    /// An empty filter that holds `n` items at a false-positive rate of `p`.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        let sizing::Sizing { m, k, .. } = sizing::solve(Some(n), Some(p), None, None)?;
        Self::new(Scheme::Mixed, m, k)
    }

    /// The item's counters in probe order, repeats kept.
    pub fn positions(&self, item: impl AsRef<[u8]>) -> impl Iterator<Item = u64> {
        self.prober.positions(self.prober.seed(item.as_ref()))
    }

    /// Raises each of the item's counters, even if the item is already there.
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Added {
        let ones = self.cells.ones();
        self.step(self.prober.seed(item.as_ref()), 1, &mut Vec::new());
        Added::from_raised(self.cells.ones() - ones)
    }

    /// Lowers each of the item's counters, unless it answers no. Returns whether it answered maybe.
    ///
    /// Safe only for an item that was really added: removing a false positive loses other items.
    pub fn remove(&mut self, item: impl AsRef<[u8]>) -> bool {
        let present = self.might_contain(&item);
        if present {
            self.step(self.prober.seed(item.as_ref()), -1, &mut Vec::new());
        }
        present
    }

    /// Whether all of the item's counters are above zero.
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        let seed = self.prober.seed(item.as_ref());
        (self.prober).specialised(
            #[inline(always)]
            |prober| {
                for at in prober.positions(seed) {
                    if self.count(at) == 0 {
                        return false;
                    }
                }
                true
            },
        )
    }

    /// Adds every item, faster than one at a time.
    pub fn add_all(&mut self, items: &[impl AsRef<[u8]>]) {
        let prober = self.prober;
        self.cells.expect_writes(items.len() * prober.k() as usize);
        let (mut seeds, mut scratch) = ([(0, 0); GROUP], Vec::new());
        for group in items.chunks(GROUP) {
            let seeds = batch::hash_group(prober, group, &mut seeds);
            for (index, &seed) in seeds.iter().enumerate() {
                batch::request_ahead(prober, &self.cells, &seeds[index..]);
                self.step(seed, 1, &mut scratch);
            }
        }
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
        const WIDTH: u64 = CountingFilter::COUNTER_BITS as u64;
        batch::test_all::<WIDTH, _>(self.prober, self.cells.words(), items, batch::hash, answers);
    }

    /// The chance that an item never added answers maybe: (non-zero counters/m)^k.
    pub fn estimated_fpp(&self) -> f64 {
        self.cells.fill().powf(self.prober.k().into())
    }

    /// How many distinct items it holds, judged by the fill. `None` when no counter is zero.
    pub fn estimated_items(&self) -> Option<f64> {
        sizing::items_from_fill(self.cells.ones(), self.cells.len(), self.prober.k())
    }

    /// Quicker than [`Cells::get`], which allows for cells of any width.
    #[inline(always)]
    fn count(&self, position: u64) -> u64 {
        let bit = position * u64::from(Self::COUNTER_BITS);
        self.cells.words()[(bit / 64) as usize] >> (bit % 64) & Self::STUCK
    }

    /// Moves each distinct counter of an item by one. `moved` is scratch space.
    fn step(&mut self, seed: Seed, by: i64, moved: &mut Vec<(u64, u64)>) {
        // All are read before any is written, so a repeated position gets the same value twice.
        moved.clear();
        self.prober.specialised(
            #[inline(always)]
            |prober| {
                for at in prober.positions(seed) {
                    moved.push((at, self.count(at)));
                }
            },
        );
        for &(position, count) in moved.iter().filter(|(_, count)| *count < Self::STUCK) {
            self.cells.set(position, count.saturating_add_signed(by));
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        let cells = self.cells.try_clone()?;
        Ok(Self { cells, ..*self })
    }
}

impl Structure for CountingFilter {
    fn kind(&self) -> Kind {
        Kind::Counting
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
        sizing::forecast(n, self.cells.len(), self.prober.k())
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
        self.remove(item);
        Ok(())
    }
}
