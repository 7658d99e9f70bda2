//! One type for a filter of any kind.

use super::cells::Cells;
use super::spec::Shape;
use super::structure::Structure;
use super::textbook::Textbook;
use super::{
    BlockedFilter, BloomFilter, CountingFilter, CuckooFilter, Encoding, Error, Kind, Layer,
    ScalableFilter, Scheme, Spec, Trace, encode, sizing,
};

/// A filter is said to miss its target only from this many times over it, which leaves room
/// for the error of the estimate.
const FAR_OVER_TARGET: f64 = 3.0;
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
    pub(super) textbook: Textbook,
    pub(super) body: Body,
}

/// Declares [`Body`], with the conversions between [`Filter`] and each type that it can hold.
macro_rules! bodies {
    ($($kind:ident($type:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) enum Body {
            $($kind($type),)*
        }

        $(
            impl From<$type> for Filter {
                fn from(filter: $type) -> Self {
                    Self {
                        kind: filter.kind(),
                        encoding: Encoding::default(),
                        plan: filter.plan(),
                        textbook: Textbook::default(),
                        body: Body::$kind(filter),
                    }
                }
            }

            impl TryFrom<Filter> for $type {
                type Error = Error;

                fn try_from(filter: Filter) -> Result<Self, Error> {
                    match filter.body {
                        Body::$kind(filter) => Ok(filter),
                        _ => Err(Error::WrongKind { found: filter.kind, wanted: Kind::$kind }),
                    }
                }
            }
        )*
    };
}

bodies! {
    Standard(BloomFilter),
    Counting(CountingFilter),
    Blocked(BlockedFilter),
    Scalable(ScalableFilter),
    Cuckoo(CuckooFilter),
}

/// Evaluates the same expression whichever type the body holds.
macro_rules! each {
    ($body:expr, $filter:ident => $then:expr) => {
        match $body {
            Body::Standard($filter) => $then,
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
        let mut filter = Self::with_shape(spec.kind, spec.encoding, spec.shape()?)?;
        filter.textbook.bit0 = spec.bit0;
        Ok(filter)
    }

    /// An empty filter of the same shape, with the same formulas or table.
    pub fn empty_like(&self) -> Result<Self, Error> {
        Ok(Self {
            textbook: self.textbook.clone(),
            ..Self::new(&self.spec())?
        })
    }

    pub(super) fn with_shape(kind: Kind, encoding: Encoding, shape: Shape) -> Result<Self, Error> {
        let Shape { scheme, m, k, .. } = shape;
        let body = match kind {
            Kind::Standard | Kind::Guava => Body::Standard(BloomFilter::new(scheme, m, k)?),
            Kind::Partitioned => Body::Standard(BloomFilter::partitioned(scheme, m, k)?),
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
            textbook: Textbook::default(),
            body,
        })
    }

    /// Like `clone`, but memory that cannot be had is an error.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let body = each!(&self.body, filter => Self::from(filter.try_clone()?).body);
        let textbook = self.textbook.clone();
        Ok(Self {
            textbook,
            body,
            ..*self
        })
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
        self.structure().scheme()
    }

    /// The number of cells.
    pub fn m(&self) -> u64 {
        self.arrays().map(Cells::len).sum()
    }

    /// The probes an item: in the newest layer of a scalable filter, and buckets for cuckoo.
    pub fn k(&self) -> u32 {
        self.structure().newest().k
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
        self.structure().forecast(n)
    }

    /// Roughly the rate that it will have with its planned items, if that is several times its
    /// target. Double hashing causes this in small or strict filters. The figure is within about
    /// a factor of two from 10 items up and down to p = 1e-9; beyond those it may be far too low.
    pub fn missed_target(&self) -> Option<f64> {
        let (n, target) = self.plan?;
        let excess = match self.scheme() {
            Scheme::Double => sizing::double_hashing_excess(n, self.m(), self.k()),
            Scheme::Digests | Scheme::Mixed | Scheme::Xxh3 | Scheme::Formulas | Scheme::Table => {
                return None;
            }
        };
        let rate = (self.forecast(n) + excess).min(1.0);
        (rate >= FAR_OVER_TARGET * target).then_some(rate)
    }

    /// The chance, as the cells stand, that an item never added answers maybe.
    pub fn estimated_fpp(&self) -> f64 {
        each!(&self.body, filter => filter.estimated_fpp())
    }

    /// How many items it holds, judged by the cells. `None` when it is too full to tell.
    pub fn estimated_items(&self) -> Option<f64> {
        each!(&self.body, filter => filter.estimated_items())
    }

    /// A 1 for each cell that is not zero, from the [end](Self::bit0) chosen. `None` above 4,096 cells.
    pub fn bitstring(&self) -> Option<String> {
        self.bit0()
            .bitstring(self.m(), |position| self.cell(position) != 0)
    }

    /// An integer item's bytes: big-endian, or little-endian in a Guava filter.
    pub fn encode_long(&self, item: i64) -> [u8; 8] {
        encode::long_for(self.kind, item)
    }

    /// An item's bytes in this filter's encoding. An integer is given in plain decimal.
    /// With a table they are the item's positions, and an item that has none is refused. With
    /// formulas, use [`encode_hashes`](Self::encode_hashes).
    pub fn encode(&self, item: &str) -> Result<Vec<u8>, Error> {
        match self.scheme() {
            Scheme::Formulas => Err(Error::NeedsHashes),
            Scheme::Table => {
                self.encode_hashes(&self.assigned(item).ok_or(Error::Unassigned)?.hashes)
            }
            Scheme::Digests | Scheme::Double | Scheme::Mixed | Scheme::Xxh3 => {
                let mut bytes = Vec::new();
                self.encoding.encode(self.kind, item, &mut bytes)?;
                Ok(bytes)
            }
        }
    }

    /// The spec of an empty filter of the same shape.
    pub fn spec(&self) -> Spec {
        let fixed = !self.kind.grows();
        let shape = Spec {
            kind: self.kind,
            scheme: Some(self.scheme()),
            encoding: self.encoding,
            bit0: self.bit0(),
            m: fixed.then(|| self.m()),
            k: fixed.then(|| self.k()),
            ..Spec::default()
        };
        let (n, p) = self.plan.unzip();
        // A plan's rate is a target if one was given, and otherwise a forecast from n.
        let remakes = |spec: &Spec| {
            spec.shape()
                .is_ok_and(|shape| (shape.plan, shape.width) == (self.plan, self.cell_bits()))
        };
        let planned = [Spec { n, p, ..shape }, Spec { n, ..shape }];
        planned.into_iter().find(remakes).unwrap_or(shape)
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

    /// Sets or clears one bit, whatever items use it. Clearing a bit loses every one of them.
    ///
    /// # Panics
    /// Unless this is a standard filter and the position is below m.
    pub fn set_bit(&mut self, position: u64, is_set: bool) {
        assert!(self.kind() == Kind::Standard && position < self.m());
        self.newest_array().set(position, is_set.into());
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

    /// The bits set in each slice of a partitioned filter of up to 2²⁰ bits; otherwise empty.
    pub fn slice_ones(&self) -> Vec<u64> {
        match &self.body {
            Body::Standard(filter) => filter.slice_ones(),
            _ => Vec::new(),
        }
    }

    /// The item's cells in probe order, repeats kept: those of every layer, or of both buckets.
    pub fn positions(&self, item: &[u8]) -> Vec<u64> {
        each!(&self.body, filter => Vec::from_iter(filter.positions(item)))
    }

    /// The hashes from which the item's positions come.
    pub fn trace(&self, item: &[u8]) -> Trace {
        self.structure().trace(item)
    }

    /// `true` may be a false positive; `false` is certain, unless a removal did damage.
    pub fn might_contain(&self, item: &[u8]) -> bool {
        each!(&self.body, filter => filter.might_contain(item))
    }

    /// Adds the items with the same result as one at a time, only faster. If one is refused, the
    /// items before it stay added.
    pub fn add_all(&mut self, items: &[&[u8]]) -> Result<(), Error> {
        self.structure_mut().add_items(items)
    }

    /// Answers for every item, faster than one at a time.
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn might_contain_all(&self, items: &[&[u8]], answers: &mut [bool]) {
        each!(&self.body, filter => filter.might_contain_all(items, answers));
    }

    /// Empties the filter, leaving it as it was made.
    pub fn clear(&mut self) {
        self.structure_mut().remove_everything();
    }

    pub(super) fn structure(&self) -> &(dyn Structure + 'static) {
        each!(&self.body, filter => filter)
    }

    pub(super) fn structure_mut(&mut self) -> &mut (dyn Structure + 'static) {
        each!(&mut self.body, filter => filter)
    }

    /// The arrays of cells: one, or one a layer.
    pub(super) fn arrays(&self) -> impl Iterator<Item = &Cells> {
        self.structure().arrays().map(|array| array.cells)
    }

    /// The array that adds write to.
    pub(super) fn newest_array(&mut self) -> &mut Cells {
        self.structure_mut().newest_cells()
    }
}
