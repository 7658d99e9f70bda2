//! One type for a filter of any kind.

use super::cells::{Cells, bitstring};
use super::spec::Shape;
use super::{
    BlockedFilter, BloomFilter, CountingFilter, CuckooFilter, Encoding, Error, Kind, Layer,
    ScalableFilter, Scheme, Spec, Trace, blocked, cuckoo, encode, sizing,
};

/// The cells that [`Filter::density`] looks at in each bucket.
const DENSITY_SAMPLE: u64 = 256;

/// A filter of the kind that a [`Spec`] names, over items that are already encoded as bytes.
///
/// It is seen as one row of m cells: bits, counters or slots, with a scalable filter's layers laid
/// end to end.
///
/// ```
/// use bloomtutor::filter::{Filter, Spec};
///
/// let mut filter = Filter::new(&Spec::default())?;
/// let change = filter.add(b"Titanic")?;
/// assert_eq!(filter.bitstring().unwrap(), "01100000");
/// filter.revert(&change)?;
/// assert_eq!(filter.ones(), 0);
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub(super) kind: Kind,
    pub(super) encoding: Encoding,
    pub(super) plan: Option<(u64, f64)>,
    pub(super) body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Body {
    Bloom(BloomFilter),
    Counting(CountingFilter),
    Blocked(BlockedFilter),
    Scalable(ScalableFilter),
    Cuckoo(CuckooFilter),
}

/// Evaluates the same expression whichever type the body holds.
macro_rules! each {
    ($body:expr, $filter:ident => $then:expr) => {
        match $body {
            Body::Bloom($filter) => $then,
            Body::Counting($filter) => $then,
            Body::Blocked($filter) => $then,
            Body::Scalable($filter) => $then,
            Body::Cuckoo($filter) => $then,
        }
    };
}

impl Filter {
    /// An empty filter. Its memory costs nothing until items are added.
    pub fn new(spec: &Spec) -> Result<Self, Error> {
        Self::with_shape(spec.kind, spec.encoding, spec.shape()?)
    }

    pub(super) fn with_shape(kind: Kind, encoding: Encoding, shape: Shape) -> Result<Self, Error> {
        let Shape { scheme, m, k, .. } = shape;
        let body = match kind {
            Kind::Standard | Kind::Guava => Body::Bloom(BloomFilter::new(scheme, m, k)?),
            Kind::Counting => Body::Counting(CountingFilter::new(scheme, m, k)?),
            Kind::Blocked => Body::Blocked(BlockedFilter::new(m)?),
            Kind::Cuckoo => Body::Cuckoo(CuckooFilter::new(m, shape.width)?),
            Kind::Scalable => {
                let (n, p) = shape.plan.ok_or(Error::Underspecified)?;
                Body::Scalable(ScalableFilter::with_first_layer(n, p, m, k)?)
            }
        };
        Ok(Self {
            kind,
            encoding,
            plan: shape.plan,
            body,
        })
    }

    /// Like `clone`, but memory that cannot be had is an error.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let body = match &self.body {
            Body::Bloom(filter) => Body::Bloom(filter.try_clone()?),
            Body::Counting(filter) => Body::Counting(filter.try_clone()?),
            Body::Blocked(filter) => Body::Blocked(filter.try_clone()?),
            Body::Scalable(filter) => Body::Scalable(filter.try_clone()?),
            Body::Cuckoo(filter) => Body::Cuckoo(filter.try_clone()?),
        };
        Ok(Self { body, ..*self })
    }

    /// The data structure.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How items become bytes.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// How bytes become positions.
    pub fn scheme(&self) -> Scheme {
        match &self.body {
            Body::Bloom(filter) => filter.prober.scheme(),
            Body::Counting(filter) => filter.prober.scheme(),
            Body::Scalable(_) => Scheme::Mixed,
            Body::Blocked(_) | Body::Cuckoo(_) => Scheme::Xxh3,
        }
    }

    /// The number of cells.
    pub fn m(&self) -> u64 {
        self.arrays().map(Cells::len).sum()
    }

    /// The probes an item: in the newest layer of a scalable filter, and buckets for cuckoo.
    pub fn k(&self) -> u32 {
        match &self.body {
            Body::Bloom(filter) => filter.k(),
            Body::Counting(filter) => filter.prober.k(),
            Body::Blocked(_) => BlockedFilter::K,
            Body::Scalable(filter) => filter.newest().bloom.k(),
            Body::Cuckoo(_) => CuckooFilter::K,
        }
    }

    /// The bits in a cell: 1, 4 for a counter, or the length of a fingerprint.
    pub fn cell_bits(&self) -> u32 {
        self.arrays().map(Cells::width).max().unwrap_or(1)
    }

    /// The number of cells that are not zero. Kept up to date, not counted.
    pub fn ones(&self) -> u64 {
        self.arrays().map(Cells::ones).sum()
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> u64 {
        self.arrays().map(Cells::bytes).sum()
    }

    /// The items and rate it was sized for; `None` if it was sized by hand.
    pub fn plan(&self) -> Option<(u64, f64)> {
        self.plan
    }

    /// The rate that this kind and size is expected to have after `n` distinct items.
    pub fn forecast(&self, n: u64) -> f64 {
        match &self.body {
            Body::Bloom(_) | Body::Counting(_) => sizing::forecast(n, self.m(), self.k()),
            Body::Blocked(_) => blocked::size::forecast(n, self.m()),
            Body::Scalable(filter) => filter.forecast(n),
            Body::Cuckoo(_) => cuckoo::size::forecast(n, self.m(), self.cell_bits()),
        }
    }

    /// The chance, as the cells stand, that an item never added answers maybe.
    pub fn estimated_fpp(&self) -> f64 {
        each!(&self.body, filter => filter.estimated_fpp())
    }

    /// How many items it holds, judged by the cells. `None` when it is too full to tell.
    pub fn estimated_items(&self) -> Option<f64> {
        match &self.body {
            Body::Bloom(filter) => filter.estimated_items(),
            Body::Counting(filter) => filter.estimated_items(),
            Body::Blocked(filter) => filter.estimated_items(),
            Body::Scalable(filter) => filter.estimated_items(),
            Body::Cuckoo(filter) => Some(filter.items() as f64),
        }
    }

    /// A 1 for each cell that is not zero, position 0 on the right. `None` above 4,096 cells.
    pub fn bitstring(&self) -> Option<String> {
        bitstring(self.m(), |position| self.cell(position) != 0)
    }

    /// An integer item's bytes: big-endian, or little-endian in a Guava filter.
    pub fn encode_long(&self, item: i64) -> [u8; 8] {
        encode::long_for(self.kind, item)
    }

    /// An item's bytes in this filter's encoding. An integer is given in plain decimal.
    pub fn encode(&self, item: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.encoding.encode(self.kind, item, &mut bytes)?;
        Ok(bytes)
    }

    /// The spec of an empty filter of the same shape.
    pub fn spec(&self) -> Spec {
        let fixed = !self.kind.grows();
        let shape = Spec {
            kind: self.kind,
            scheme: Some(self.scheme()),
            encoding: self.encoding,
            m: fixed.then(|| self.m()),
            k: fixed.then(|| self.k()),
            ..Spec::default()
        };
        let (n, p) = self.plan.unzip();
        // A filter that was sized to miss its plan cannot be asked for by that plan.
        Some(Spec { n, p, ..shape })
            .filter(|spec| spec.bytes_needed().is_ok())
            .unwrap_or(shape)
    }

    /// The bit, counter or fingerprint at a position; 0 past the end.
    pub fn cell(&self, mut position: u64) -> u64 {
        for cells in self.arrays() {
            if position < cells.len() {
                return cells.get(position);
            }
            position -= cells.len();
        }
        0
    }

    /// The share of non-zero cells in each of `buckets` equal stretches. Long stretches are
    /// sampled, so the cost does not depend on m.
    pub fn density(&self, buckets: usize) -> Vec<f32> {
        if self.ones() == 0 {
            return vec![0.0; buckets];
        }
        let m = self.m();
        let edge = |bucket: usize| (u128::from(m) * bucket as u128 / buckets as u128) as u64;
        let share = |bucket| {
            let start = edge(bucket);
            let length = (edge(bucket + 1) - start).clamp(1, DENSITY_SAMPLE);
            let (mut offset, mut ones) = (0, 0);
            for cells in self.arrays() {
                let within = |position: u64| position.saturating_sub(offset).min(cells.len());
                ones += cells.ones_in(within(start)..within(start + length));
                offset += cells.len();
            }
            ones as f32 / length as f32
        };
        (0..buckets).map(share).collect()
    }

    /// A scalable filter's layers, oldest first; empty for other kinds.
    pub fn layers(&self) -> Vec<Layer> {
        match &self.body {
            Body::Scalable(filter) => filter.layers(),
            _ => Vec::new(),
        }
    }

    /// The item's cells in probe order, repeats kept: those of every layer, or of both buckets.
    pub fn positions(&self, item: &[u8]) -> Vec<u64> {
        each!(&self.body, filter => Vec::from_iter(filter.positions(item)))
    }

    /// The hashes from which the item's positions come.
    pub fn trace(&self, item: &[u8]) -> Trace {
        match &self.body {
            Body::Bloom(filter) => filter.prober.trace(item),
            Body::Counting(filter) => filter.prober.trace(item),
            Body::Blocked(filter) => filter.trace(item),
            Body::Scalable(filter) => filter.newest().bloom.prober.trace(item),
            Body::Cuckoo(filter) => filter.trace(item),
        }
    }

    /// `true` may be a false positive; `false` is certain, unless a removal did damage.
    pub fn might_contain(&self, item: &[u8]) -> bool {
        each!(&self.body, filter => filter.might_contain(item))
    }

    /// Adds the items with the same result as one at a time, only faster. If one is refused, the
    /// items before it stay added.
    pub fn add_all(&mut self, items: &[&[u8]]) -> Result<(), Error> {
        match &mut self.body {
            Body::Bloom(filter) => filter.add_all(items),
            Body::Counting(filter) => filter.add_all(items),
            Body::Blocked(filter) => filter.add_all(items),
            Body::Scalable(filter) => filter.add_all(items)?,
            Body::Cuckoo(filter) => filter.add_all(items)?,
        }
        Ok(())
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[&[u8]], answers: &mut [bool]) {
        each!(&self.body, filter => filter.might_contain_all(items, answers));
    }

    /// The arrays of cells: one, or one a layer.
    pub(super) fn arrays(&self) -> impl Iterator<Item = &Cells> {
        let (only, tiers) = match &self.body {
            Body::Bloom(BloomFilter { cells, .. })
            | Body::Counting(CountingFilter { cells, .. })
            | Body::Blocked(BlockedFilter { cells })
            | Body::Cuckoo(CuckooFilter { cells }) => (Some(cells), &[][..]),
            Body::Scalable(filter) => (None, &filter.tiers[..]),
        };
        let layers = tiers.iter().map(|tier| &tier.bloom.cells);
        only.into_iter().chain(layers)
    }

    /// The array that adds write to.
    pub(super) fn newest_array(&mut self) -> &mut Cells {
        match &mut self.body {
            Body::Bloom(filter) => &mut filter.cells,
            Body::Counting(filter) => &mut filter.cells,
            Body::Blocked(filter) => &mut filter.cells,
            Body::Scalable(filter) => &mut filter.newest_mut().bloom.cells,
            Body::Cuckoo(filter) => &mut filter.cells,
        }
    }
}
