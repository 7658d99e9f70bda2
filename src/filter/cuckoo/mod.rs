//! The cuckoo filter: short fingerprints in a table where each has two homes.

pub(super) mod size;

use std::ops::{Range, RangeInclusive};

use xxhash_rust::xxh3::xxh3_64;

use super::batch::{self, GROUP};
use super::cells::Cells;
use super::hashing::{fmix64, scale};
use super::prefetch::prefetch;
use super::structure::{Array, Structure};
use super::{Error, Eviction, Kind, Scheme, Trace, sizing};

const SLOTS: u64 = CuckooFilter::BUCKET_SLOTS;
/// Buckets come in pairs, so that an item's two are never the same one.
pub(super) const SLOT_UNIT: u64 = 2 * SLOTS;
/// With shorter fingerprints, so many items share both buckets that a large table jams early.
const FINGERPRINT_BITS: RangeInclusive<u32> = 7..=32;
/// The buckets searched for a chain of evictions before the table counts as full.
const MAX_SEARCHED_BUCKETS: usize = 4096;

/// Buckets of four slots. An item is a fingerprint in one of its two buckets.
///
/// ```
/// let mut films = bloomtutor::filter::CuckooFilter::for_items(1_000, 0.01)?;
/// films.add("Titanic")?;
/// assert!(films.remove("Titanic"));
/// assert!(!films.might_contain("Titanic"));
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CuckooFilter {
    pub(super) cells: Cells,
}

/// An item, hashed.
#[derive(Clone, Copy, Default)]
struct Key {
    fingerprint: u64,
    buckets: [u64; 2],
}

impl CuckooFilter {
    /// The slots in a bucket.
    pub const BUCKET_SLOTS: u64 = 4;
    /// The buckets an item may be in.
    pub const K: u32 = 2;

    /// An empty table of `slots`, rounded up to a multiple of 8, for fingerprints of 7 to 32 bits.
    pub fn new(slots: u64, fingerprint_bits: u32) -> Result<Self, Error> {
        if !FINGERPRINT_BITS.contains(&fingerprint_bits) {
            return Err(Error::FingerprintBits(fingerprint_bits));
        }
        let cells = Cells::new(sizing::round_up(slots, SLOT_UNIT)?, fingerprint_bits)?;
        Ok(Self { cells })
    }

    /// An empty filter that holds `n` items at a false-positive rate of `p` or less.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        sizing::check(Some(n), Some(p), None, None)?;
        let slots = size::slots_for(n)?;
        Self::new(slots, size::fingerprint_bits_for(n, p, slots)?)
    }

    /// The slots of the item's first bucket, then of its second.
    pub fn positions(&self, item: impl AsRef<[u8]>) -> impl Iterator<Item = u64> {
        self.key(item.as_ref()).buckets.into_iter().flat_map(slots)
    }

    /// Stores the item's fingerprint, again if it is already there, and returns the moves that
    /// made room. A full table refuses, and stays exactly as it was.
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> Result<Vec<Eviction>, Error> {
        self.insert(self.key(item.as_ref()))
    }

    /// Takes out one copy of the item's fingerprint, and returns whether there was one.
    ///
    /// Safe only for an item that was really added: removing a false positive loses another item.
    pub fn remove(&mut self, item: impl AsRef<[u8]>) -> bool {
        let key = self.key(item.as_ref());
        let slot = self.find(key.buckets, key.fingerprint);
        slot.inspect(|&slot| self.cells.set(slot, 0)).is_some()
    }

    /// Whether either of the item's buckets holds its fingerprint.
    pub fn might_contain(&self, item: impl AsRef<[u8]>) -> bool {
        self.holds(self.key(item.as_ref()))
    }

    /// Adds the items in order, and stops at the first that is refused.
    pub fn add_all(&mut self, items: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        self.cells.expect_writes(items.len() * SLOTS as usize);
        let mut keys = [Key::default(); GROUP];
        for group in items.chunks(GROUP) {
            self.hash_group(group, &mut keys);
            for &key in &keys[..group.len()] {
                self.insert(key)?;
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
        let mut keys = [Key::default(); GROUP];
        for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
            self.hash_group(group, &mut keys);
            for (answer, &key) in answers.iter_mut().zip(&keys) {
                *answer = self.holds(key);
            }
        }
    }

    /// The chance that an item never added finds its fingerprint in one of its eight slots.
    pub fn estimated_fpp(&self) -> f64 {
        size::forecast(self.cells.ones(), self.cells.len(), self.cells.width())
    }

    /// The fingerprints it holds: one for each add that was not removed.
    pub fn items(&self) -> u64 {
        self.cells.ones()
    }

    /// The same as [`items`](Self::items), in the form that the other filters give.
    pub fn estimated_items(&self) -> Option<f64> {
        Some(self.items() as f64)
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        self.cells.try_clone().map(|cells| Self { cells })
    }

    /// The hash's high bits pick a bucket and its low 32 a fingerprint. Zero marks an empty slot.
    #[inline]
    fn key(&self, item: &[u8]) -> Key {
        let hash = xxh3_64(item);
        let fingerprint = 1 + scale(hash << 32, fingerprints(self.cells.width()));
        let first = scale(hash, self.cells.len() / SLOTS);
        let buckets = [first, self.other_bucket(first, fingerprint)];
        Key {
            fingerprint,
            buckets,
        }
    }

    /// A fingerprint's two buckets add up to a number that it alone decides, so either leads to
    /// the other without the item. Unlike the usual XOR, this works for any even bucket count.
    #[inline]
    fn other_bucket(&self, bucket: u64, fingerprint: u64) -> u64 {
        let buckets = self.cells.len() / SLOTS;
        let sum = scale(fmix64(fingerprint), buckets) | 1;
        sum + if bucket > sum { buckets } else { 0 } - bucket
    }

    fn hash_group(&self, group: &[impl AsRef<[u8]>], keys: &mut [Key; GROUP]) {
        for (key, item) in keys.iter_mut().zip(group) {
            *key = self.key(batch::bytes(item));
            for bucket in key.buckets {
                prefetch(self.cells.words(), self.cells.locate(bucket * SLOTS).0);
            }
        }
    }

    #[inline]
    fn holds(&self, key: Key) -> bool {
        self.find(key.buckets, key.fingerprint).is_some()
    }

    /// The first slot in these buckets that holds `value`.
    #[inline]
    fn find<const N: usize>(&self, buckets: [u64; N], value: u64) -> Option<u64> {
        // Which slot matches cannot be predicted, so all are compared rather than stopping early.
        let width = self.cells.width();
        let mut matches = 0_u32;
        for bucket in buckets.into_iter().rev() {
            let stored = self.cells.bits_from(bucket * SLOTS);
            for slot in (0..SLOTS as u32).rev() {
                let cell = (stored >> (slot * width)) as u64 & fingerprints(width);
                matches = matches << 1 | u32::from(cell == value);
            }
        }
        let first = u64::from(matches.trailing_zeros());
        let bucket = buckets.get((first / SLOTS) as usize)?;
        Some(bucket * SLOTS + first % SLOTS)
    }

    fn insert(&mut self, key: Key) -> Result<Vec<Eviction>, Error> {
        if let Some(free) = self.find(key.buckets, 0) {
            self.cells.set(free, key.fingerprint);
            return Ok(Vec::new());
        }
        let evictions = self.make_room(key).ok_or_else(|| self.refusal(key))?;
        for eviction in &evictions {
            self.cells.set(eviction.to, eviction.fingerprint);
        }
        self.cells.set(evictions[0].from, key.fingerprint);
        Ok(evictions)
    }

    /// The shortest chain of moves that frees one of the key's slots, found before anything moves.
    fn make_room(&self, key: Key) -> Option<Vec<Eviction>> {
        // Full buckets in breadth-first order, each with the entry and slot that led to it.
        let mut queue = Vec::with_capacity(32);
        queue.extend(key.buckets.map(|bucket| (bucket, None::<(usize, u64)>)));
        for entry in 0..MAX_SEARCHED_BUCKETS {
            for slot in slots(queue[entry].0) {
                let other = self.other_bucket(queue[entry].0, self.cells.get(slot));
                let Some(mut to) = self.find([other], 0) else {
                    queue.push((other, Some((entry, slot))));
                    continue;
                };
                let trail = std::iter::successors(Some((entry, slot)), |&(at, _)| queue[at].1);
                let mut chain: Vec<_> = trail
                    .map(|(_, from)| Eviction {
                        fingerprint: self.cells.get(from),
                        from,
                        to: std::mem::replace(&mut to, from),
                    })
                    .collect();
                chain.reverse();
                return Some(chain);
            }
        }
        None
    }

    fn refusal(&self, key: Key) -> Error {
        let mut own = key.buckets.into_iter().flat_map(slots);
        if own.all(|slot| self.cells.get(slot) == key.fingerprint) {
            return Error::TooManyCopies;
        }
        Error::Full {
            used: self.cells.ones(),
            slots: self.cells.len(),
        }
    }
}

impl Structure for CuckooFilter {
    fn kind(&self) -> Kind {
        Kind::Cuckoo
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
        let key = self.key(item);
        Trace::Cuckoo {
            hash: xxh3_64(item),
            fingerprint: key.fingerprint,
            buckets: key.buckets,
        }
    }

    fn forecast(&self, n: u64) -> f64 {
        size::forecast(n, self.cells.len(), self.cells.width())
    }

    fn add_item(&mut self, item: &[u8]) -> Result<Vec<Eviction>, Error> {
        self.add(item)
    }

    fn add_items(&mut self, items: &[&[u8]]) -> Result<(), Error> {
        self.add_all(items)
    }

    fn remove_item(&mut self, item: &[u8]) -> Result<(), Error> {
        self.remove(item);
        Ok(())
    }
}

fn slots(bucket: u64) -> Range<u64> {
    bucket * SLOTS..(bucket + 1) * SLOTS
}

/// How many different fingerprints there are.
fn fingerprints(bits: u32) -> u64 {
    (1 << bits) - 1
}
