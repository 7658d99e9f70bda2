//! The scalable filter: Bloom filters added as they are needed, each larger and stricter.

pub(super) mod size;

use super::batch::{self, GROUP};
use super::cells::Cells;
use super::hashing::Seed;
use super::structure::{Array, Structure};
use super::{Added, BloomFilter, Error, Eviction, Kind, MAX_BYTES, Scheme, Trace, sizing};
use size::{layer_size, max_ones, share};

/// One layer of a [`ScalableFilter`], as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Layer {
    /// Where its bits start when the layers are laid end to end.
    pub offset: u64,
    /// Its bits.
    pub m: u64,
    /// Its probes an item.
    pub k: u32,
    /// Its bits that are set.
    pub ones: u64,
    /// The items put into it.
    pub items: u64,
    /// The items it takes before the next layer opens.
    pub capacity: u64,
    /// Its share of the whole filter's target rate.
    pub target: f64,
}

/// A stack of Bloom filters whose total rate stays under `p` however many items arrive.
///
/// The first layer takes `n` items at p/2, the next 2n at p/4, and so on.
///
/// ```
/// let mut seen = bloomtutor::filter::ScalableFilter::for_items(10, 0.01)?;
/// for id in 0..1_000 {
///     seen.add(bloomtutor::filter::encode::long(id))?;
/// }
/// assert_eq!(seen.layers().len(), 7);
/// assert!(seen.estimated_fpp() < 0.01);
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScalableFilter {
    n: u64,
    p: f64,
    /// Oldest first, and never empty.
    pub(super) tiers: Vec<Tier>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tier {
    pub bloom: BloomFilter,
    pub items: u64,
    /// With more bits set than this, the layer would be over its target.
    max_ones: u64,
}

impl ScalableFilter {
    /// An empty filter whose first layer takes `n` items, and whose rate never passes `p`.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        sizing::check(Some(n), Some(p), None, None)?;
        let (m, k) = layer_size(n, p, 0)?;
        Self::with_first_layer(n, p, m, k)
    }

    /// Puts the item in the newest layer, unless some layer already answers maybe.
    /// Fails, changing nothing, if a new layer is needed and cannot be had.
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Result<Added, Error> {
        self.insert(self.seed(item.as_ref()), 0)
    }

    /// Whether any layer answers maybe.
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        holds(&self.tiers, self.seed(item.as_ref()))
    }

    /// Adds the items in order, and stops at the first that fails.
    pub fn add_all(&mut self, items: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        let (mut seeds, mut seen) = ([(0, 0); GROUP], [false; GROUP]);
        for group in items.chunks(GROUP) {
            // Closed layers never change, so they can answer for the whole group beforehand.
            let closed = self.tiers.len() - 1;
            let seeds = batch::hash_group(self.newest().bloom.prober, group, &mut seeds);
            hold_each(&self.tiers[..closed], seeds, &mut seen[..group.len()]);
            self.newest_mut().bloom.cells.expect_writes(items.len());
            for index in (0..group.len()).filter(|&index| !seen[index]) {
                let newest = &self.newest().bloom;
                batch::request_ahead(newest.prober, &newest.cells, &seeds[index..]);
                self.insert(seeds[index], closed)?;
            }
        }
        Ok(())
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[impl AsRef<[u8]>], answers: &mut [bool]) {
        assert_eq!(items.len(), answers.len(), "one answer for each item");
        let mut seeds = [(0, 0); GROUP];
        for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
            let seeds = batch::hash_group(self.newest().bloom.prober, group, &mut seeds);
            hold_each(&self.tiers, seeds, answers);
        }
    }

    /// The item's bits in every layer, with the layers laid end to end.
    pub fn positions(&self, item: impl AsRef<[u8]>) -> Vec<u64> {
        let item = item.as_ref();
        let layers = self.tiers.iter().zip(self.layers());
        layers
            .flat_map(|(tier, layer)| tier.bloom.positions(item).map(move |at| layer.offset + at))
            .collect()
    }

    /// The layers, oldest first.
    pub fn layers(&self) -> Vec<Layer> {
        let mut end = 0;
        let describe = |(index, Tier { bloom, items, .. }): (usize, &Tier)| {
            let (capacity, target) = share(self.n, self.p, index);
            end += bloom.m();
            Layer {
                offset: end - bloom.m(),
                m: bloom.m(),
                k: bloom.k(),
                ones: bloom.ones(),
                items: *items,
                capacity,
                target,
            }
        };
        self.tiers.iter().enumerate().map(describe).collect()
    }

    /// The chance that an item never added gets a maybe from at least one layer.
    pub fn estimated_fpp(&self) -> f64 {
        let rates = self.tiers.iter().map(|tier| tier.bloom.estimated_fpp());
        rates.fold(0.0, |total, rate| total + (1.0 - total) * rate)
    }

    /// How many distinct items were added, judged by each layer's fill.
    pub fn estimated_items(&self) -> Option<f64> {
        let tiers = self.tiers.iter();
        tiers.map(|tier| tier.bloom.estimated_items()).sum()
    }

    pub(super) fn with_first_layer(n: u64, p: f64, m: u64, k: u32) -> Result<Self, Error> {
        sizing::check(Some(n), Some(p), None, None)?;
        let tiers = Vec::new();
        let mut filter = Self { n, p, tiers };
        filter.push(m, k)?;
        Ok(filter)
    }

    pub(super) fn grow(&mut self) -> Result<(), Error> {
        let (m, k) = layer_size(self.n, self.p, self.tiers.len())?;
        self.push(m, k)
    }

    pub(super) fn push(&mut self, m: u64, k: u32) -> Result<(), Error> {
        let held: u64 = self.tiers.iter().map(|tier| tier.bloom.cells.bytes()).sum();
        let bytes = held + Cells::bytes_for(m, 1)?;
        if bytes > MAX_BYTES {
            return Err(Error::TooLarge(bytes));
        }
        let (_, target) = share(self.n, self.p, self.tiers.len());
        self.tiers.push(Tier {
            bloom: BloomFilter::new(Scheme::Mixed, m, k)?,
            items: 0,
            max_ones: max_ones(m, k, target),
        });
        Ok(())
    }

    /// Forgets one add, and the layer too if that add `opened` it.
    pub(super) fn uncount(&mut self, opened: bool) -> Result<(), Error> {
        match (opened, self.newest().items) {
            (true, 1) if self.tiers.len() > 1 => _ = self.tiers.pop(),
            (false, 1..) => self.newest_mut().items -= 1,
            _ => return Err(Error::StaleChange),
        }
        Ok(())
    }

    pub(super) fn newest(&self) -> &Tier {
        &self.tiers[self.tiers.len() - 1]
    }

    pub(super) fn newest_mut(&mut self) -> &mut Tier {
        self.tiers.last_mut().expect("there is always a layer")
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        let copy = |tier: &Tier| tier.bloom.try_clone().map(|bloom| Tier { bloom, ..*tier });
        let tiers = self.tiers.iter().map(copy).collect::<Result<_, _>>()?;
        Ok(Self { tiers, ..*self })
    }

    /// Every layer has the same scheme, so one seed serves them all.
    fn seed(&self, item: &[u8]) -> Seed {
        self.newest().bloom.prober.seed(item)
    }

    /// Adds an item to which the first `asked` layers are known to answer no.
    fn insert(&mut self, seed: Seed, asked: usize) -> Result<Added, Error> {
        if holds(&self.tiers[asked..], seed) {
            return Ok(Added::ProbablySeen);
        }
        if !self.has_room() {
            self.grow()?;
        }
        let newest = self.newest_mut();
        newest.items += 1;
        Ok(newest.bloom.add_seed(seed))
    }

    /// A layer also closes early if one more item could take it over its target. That is rare,
    /// and makes the bound a promise about this filter rather than about the average one.
    fn has_room(&self) -> bool {
        let (capacity, _) = share(self.n, self.p, self.tiers.len() - 1);
        let newest = self.newest();
        newest.items < capacity
            && newest.bloom.ones() + u64::from(newest.bloom.k()) <= newest.max_ones
    }
}

impl Structure for ScalableFilter {
    fn kind(&self) -> Kind {
        Kind::Scalable
    }

    fn scheme(&self) -> Scheme {
        Scheme::Mixed
    }

    fn plan(&self) -> Option<(u64, f64)> {
        Some((self.n, self.p))
    }

    fn array(&self, index: usize) -> Option<Array<'_>> {
        let Tier { bloom, items, .. } = self.tiers.get(index)?;
        Some(Array {
            cells: &bloom.cells,
            k: bloom.k(),
            items: *items,
        })
    }

    fn newest_cells(&mut self) -> &mut Cells {
        &mut self.newest_mut().bloom.cells
    }

    fn trace(&self, item: &[u8]) -> Trace {
        self.newest().bloom.prober.trace(item)
    }

    fn forecast(&self, n: u64) -> f64 {
        size::forecast(self.n, self.p, n)
    }

    fn add_item(&mut self, item: &[u8]) -> Result<Vec<Eviction>, Error> {
        self.add(item).map(|_| Vec::new())
    }

    fn add_items(&mut self, items: &[&[u8]]) -> Result<(), Error> {
        self.add_all(items)
    }

    fn remove_item(&mut self, _: &[u8]) -> Result<(), Error> {
        Err(Error::CannotRemove)
    }

    fn remove_everything(&mut self) {
        self.tiers.truncate(1);
        self.newest_mut().items = 0;
        self.newest_cells().clear();
    }
}

fn holds(tiers: &[Tier], seed: Seed) -> bool {
    let mut newest_first = tiers.iter().rev();
    newest_first.any(|tier| tier.bloom.might_contain_seed(seed))
}

/// [`holds`], for up to a group of items.
fn hold_each(tiers: &[Tier], seeds: &[Seed], answers: &mut [bool]) {
    let in_layer = &mut [false; GROUP][..seeds.len()];
    answers.fill(false);
    for tier in tiers {
        tier.bloom.might_contain_seeds(seeds, in_layer);
        for (answer, &maybe) in answers.iter_mut().zip(&*in_layer) {
            *answer |= maybe;
        }
    }
}
