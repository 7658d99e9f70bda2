//! A Bloom filter for items of any `Hash` type.
//!
//! What `Hash` feeds a hasher may differ between platforms and compiler versions, so this type
//! shares neither its positions nor its files with the portable ones.

use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, Read, Write};

use super::cells::{Cells, count_ones};
use super::combine::{difference, refuse_any};
use super::file::{self, CHECKSUM_BYTES, Summed, impossible_header, take};
use super::hashing::scale;
use super::words::Words;
use super::{Added, Error, batch, sizing};

const MAGIC: [u8; 8] = *b"BLOOMHSH";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 32;

/// Knuth's generator for MMIX, whose high bits are well spread.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 1_442_695_040_888_963_407;

/// A standard Bloom filter that takes any [`Hash`] item, through the hasher of your choice.
///
/// As with a `HashSet`, ask with the type that was added or one that it borrows as: `String` and
/// `str` hash alike, but `1_u32` and `1_u64` do not.
///
/// ```
/// let mut seen = bloomtutor::filter::HashedFilter::for_items(1_000, 0.01)?;
/// seen.add(&("Titanic", 1997));
/// assert!(seen.might_contain(&("Titanic", 1997)));
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HashedFilter<S = RandomState> {
    // Not `Cells`, whose running count of set bits would make an add a third slower.
    words: Words,
    m: u64,
    k: u32,
    hasher: S,
}

impl HashedFilter {
    /// An empty filter that holds `n` items at a false positive rate of `p`. Its hasher has a
    /// random key, so another process could not use its bits.
    pub fn for_items(n: u64, p: f64) -> Result<Self, Error> {
        Self::with_hasher(n, p, RandomState::new())
    }
}

impl<S: BuildHasher> HashedFilter<S> {
    /// An empty filter that holds `n` items at a false positive rate of `p`.
    pub fn with_hasher(n: u64, p: f64, hasher: S) -> Result<Self, Error> {
        let size = sizing::solve(Some(n), Some(p), None, None)?;
        Self::new(size.m, size.k, hasher)
    }

    /// An empty filter of `m` bits with `k` probes an item.
    pub fn new(m: u64, k: u32, hasher: S) -> Result<Self, Error> {
        sizing::check(None, None, Some(m), Some(k))?;
        let words = Words::zeroed(Cells::bytes_for(m, 1)?)?;
        Ok(Self {
            words,
            m,
            k,
            hasher,
        })
    }

    /// The number of bits.
    pub fn m(&self) -> u64 {
        self.m
    }

    /// The number of probes an item.
    pub fn k(&self) -> u32 {
        self.k
    }

    /// The number of bits that are set. This, like the estimates, goes through the whole filter.
    pub fn ones(&self) -> u64 {
        count_ones(&self.words, 1)
    }

    /// The hasher, a clone of which makes a filter that can be merged with this one.
    pub fn hasher(&self) -> &S {
        &self.hasher
    }

    /// Sets the item's bits.
    #[inline]
    pub fn add(&mut self, item: &(impl Hash + ?Sized)) -> Added {
        self.add_hash(self.hasher.hash_one(item))
    }

    /// `false` is certain; `true` may be a false positive.
    #[inline]
    pub fn might_contain(&self, item: &(impl Hash + ?Sized)) -> bool {
        self.might_contain_hash(self.hasher.hash_one(item))
    }

    /// [`add`](Self::add), for an item that is already hashed.
    #[inline]
    pub fn add_hash(&mut self, hash: u64) -> Added {
        let positions = self.positions(hash);
        let words = &mut *self.words;
        Added::from_raised(positions.map(|at| batch::set_bit(words, at)).sum())
    }

    /// [`might_contain`](Self::might_contain), for an item that is already hashed.
    #[inline]
    pub fn might_contain_hash(&self, hash: u64) -> bool {
        batch::all_set(&self.words, self.positions(hash))
    }

    /// The chance that an item never added answers maybe: (ones/m)^k.
    pub fn estimated_fpp(&self) -> f64 {
        (self.ones() as f64 / self.m as f64).powf(self.k.into())
    }

    /// How many distinct items were added, judged by the fill. `None` when every bit is set.
    pub fn estimated_items(&self) -> Option<f64> {
        sizing::items_from_fill(self.ones(), self.m, self.k)
    }

    /// Empties the filter, leaving it as it was made.
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Becomes exactly the filter that both sides' adds would have made. Both must have the same
    /// size, and hashers with the same seed.
    pub fn union(&mut self, other: &Self) -> Result<(), Error> {
        self.merge(other, |a, b| a | b)
    }

    /// Keeps every item that both sides hold, and perhaps more bits than those items need.
    pub fn intersect(&mut self, other: &Self) -> Result<(), Error> {
        self.merge(other, |a, b| a & b)
    }

    /// Writes the filter, but not its hasher.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = Summed::new(out);
        out.write_all(&MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        out.write_all(&self.k.to_le_bytes())?;
        out.write_all(&self.m.to_le_bytes())?;
        out.write_all(&self.sample_hash().to_le_bytes())?;
        self.words.write_to(&mut out, u64::to_le)?;
        out.finish()
    }

    /// Reads the `length` bytes that [`write_to`](Self::write_to) wrote. A `hasher` that differs
    /// from the writer's is refused, since it would answer no for members.
    pub fn read_from(input: impl Read, length: u64, hasher: S) -> Result<Self, Error> {
        let mut input = Summed::new(input);
        file::read_preamble(&mut input, length, MAGIC, VERSION)?;
        file::check_at_least(length, HEADER_BYTES)?;
        let k = u32::from_le_bytes(take(&mut input)?);
        let m = u64::from_le_bytes(take(&mut input)?);
        let sample_hash = u64::from_le_bytes(take(&mut input)?);
        sizing::check(None, None, Some(m), Some(k)).map_err(|_| impossible_header())?;
        let bytes = Cells::bytes_for(m, 1).map_err(|_| impossible_header())?;
        file::check_length(length, HEADER_BYTES + bytes + CHECKSUM_BYTES)?;
        let mut filter = Self::new(m, k, hasher)?;
        filter.words.read_from(&mut input, u64::from_le)?;
        input.verify()?;
        filter.check_hasher(sample_hash).map(|()| filter)
    }

    /// What [`write_to`](Self::write_to) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::in_memory(|out| self.write_to(out))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8], hasher: S) -> Result<Self, Error> {
        Self::read_from(bytes, bytes.len() as u64, hasher)
    }

    /// One hash gives every probe, with a multiplication and an addition before each.
    #[inline(always)]
    fn positions(&self, mut hash: u64) -> impl Iterator<Item = u64> + use<S> {
        let m = self.m;
        (0..self.k).map(move |_| {
            hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
            scale(hash, m)
        })
    }

    fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Result<(), Error> {
        refuse_any([
            difference("m", self.m, other.m),
            difference("k", self.k, other.k),
        ])?;
        self.check_hasher(other.sample_hash())?;
        self.words.merge(&other.words, merge);
        Ok(())
    }

    /// Hashers cannot be compared, but what they make of one item can. It is an integer, which
    /// every hasher takes.
    fn sample_hash(&self) -> u64 {
        self.hasher.hash_one(MULTIPLIER)
    }

    fn check_hasher(&self, sample_hash: u64) -> Result<(), Error> {
        if self.sample_hash() == sample_hash {
            Ok(())
        } else {
            Err(Error::WrongHasher)
        }
    }
}

impl<T: Hash, S: BuildHasher> Extend<T> for HashedFilter<S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| _ = self.add(&item));
    }
}

/// As the bytes of the saved filter.
#[cfg(feature = "serde")]
impl<S: BuildHasher> serde::Serialize for HashedFilter<S> {
    fn serialize<T: serde::Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

/// With the default hasher of its type, which must hash as the writer's did.
#[cfg(feature = "serde")]
impl<'de, S: BuildHasher + Default> serde::Deserialize<'de> for HashedFilter<S> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(input)?;
        Self::from_bytes(&bytes, S::default()).map_err(serde::de::Error::custom)
    }
}
