//! From what was asked for to the exact shape of a filter: defaults, sizing and limits.

use super::cells::Cells;
use super::hashing::Prober;
use super::{
    BitOrder, BlockedFilter, CountingFilter, CuckooFilter, Encoding, Error, Kind, Layout, Scheme,
    blocked, cuckoo, scalable, sizing,
};

/// The target that Guava takes when given none.
const GUAVA_DEFAULT_RATE: f64 = 0.03;

/// The filter that someone asks for. What is left out is worked out, or takes a default;
/// the default of everything is the 8-bit filter with SHA-256 and MD5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
pub struct Spec {
    /// The data structure.
    pub kind: Kind,
    /// The hashing. Standard and counting filters default to `digests` when none of `n`, `p` and `k`
    /// is given, and otherwise to `mixed`; the other kinds each have their own.
    pub scheme: Option<Scheme>,
    /// How items become bytes.
    pub encoding: Encoding,
    /// The items expected.
    pub n: Option<u64>,
    /// The target false-positive rate.
    pub p: Option<f64>,
    /// The cells: bits, counters or slots. Rounded up to whole blocks, slices, pairs of buckets
    /// or, for Guava, words.
    pub m: Option<u64>,
    /// The probes an item.
    pub k: Option<u32>,
    /// The end at which position 0 is written.
    pub bit0: BitOrder,
}

/// The figures of the filter that a [`Spec`] describes. For a scalable filter, of its first layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Size {
    /// Items.
    pub n: u64,
    /// The target rate if there is one, or else the forecast.
    pub p: f64,
    /// Cells.
    pub m: u64,
    /// Probes an item.
    pub k: u32,
    /// The bits in a cell.
    pub cell_bits: u32,
    /// The memory that the cells take.
    pub bytes: u64,
    /// The rate to expect with `n` items.
    pub forecast: f64,
}

/// A [`Spec`] with nothing left open. For a scalable filter, the first layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub scheme: Scheme,
    pub m: u64,
    pub k: u32,
    /// The bits in a cell.
    pub width: u32,
    pub plan: Option<(u64, f64)>,
}

impl Spec {
    /// The memory that the empty filter takes, or why it cannot be made. Allocates nothing.
    pub fn bytes_needed(&self) -> Result<u64, Error> {
        let shape = self.shape()?;
        Cells::bytes_for(shape.m, shape.width)
    }

    /// Works out the figures that were left open, as [`Filter::new`](super::Filter::new) would.
    /// Nothing is allocated, so there is no limit on the size.
    pub fn size(&self) -> Result<Size, Error> {
        let Shape {
            m, k, width, plan, ..
        } = self.shape()?;
        let (n, p) = match plan {
            Some((n, p)) => (n, Some(p)),
            None if self.kind.is_plain_array() => {
                let sizing = sizing::solve(None, None, self.m.and(Some(m)), self.k)?;
                (sizing.n, None)
            }
            None => return Err(Error::Underspecified),
        };
        let bits = m.checked_mul(width.into()).ok_or(Error::Astronomical)?;
        let forecast = match self.kind.layout() {
            Layout::Flat | Layout::Layers => sizing::forecast(n, m, k),
            Layout::Slices => sizing::partitioned_forecast(n, m, k),
            Layout::Blocks => blocked::size::forecast(n, m),
            Layout::Buckets => cuckoo::size::forecast(n, m, width),
        };
        Ok(Size {
            n,
            p: p.unwrap_or(forecast),
            m,
            k,
            cell_bits: width,
            bytes: sizing::bytes_for(bits),
            forecast,
        })
    }

    pub(super) fn shape(&self) -> Result<Shape, Error> {
        sizing::check(self.n, self.p, self.m, self.k)?;
        if self.bit0 == BitOrder::Left && !self.kind.is_plain_array() {
            return Err(self.unsuitable("bit0=left", "use a standard, counting or partitioned one"));
        }
        match self.kind {
            Kind::Standard => self.classic(1),
            Kind::Counting => self.classic(CountingFilter::COUNTER_BITS),
            Kind::Blocked => self.blocked(),
            Kind::Scalable => self.scalable(),
            Kind::Cuckoo => self.cuckoo(),
            Kind::Guava => self.guava(),
            Kind::Partitioned => self.partitioned(),
        }
    }

    fn classic(&self, width: u32) -> Result<Shape, Error> {
        let scheme = match self.scheme {
            Some(Scheme::Xxh3) => {
                return Err(self.unsuitable("xxh3 hashing", "use digests, double or mixed"));
            }
            Some(scheme) => scheme,
            None if !self.has_plan() && self.k.is_none() => Scheme::Digests,
            None => Scheme::Mixed,
        };
        let (m, k, plan) = if self.has_plan() {
            let k = self.k.or((scheme == Scheme::Digests).then_some(2));
            let size = sizing::solve(self.n, self.p, self.m, k)?;
            (size.m, size.k, Some((size.n, size.p)))
        } else {
            (self.m.unwrap_or(8), self.k.unwrap_or(2), None)
        };
        Prober::new(scheme, m, k)?;
        Ok(Shape {
            scheme,
            m,
            k,
            width,
            plan,
        })
    }

    fn partitioned(&self) -> Result<Shape, Error> {
        let shape = self.classic(1)?;
        let (k, mut m) = (shape.k, sizing::round_up(shape.m, shape.k.into())?);
        let forecast = |n, m| sizing::partitioned_forecast(n, m, k);
        let plan = match (shape.plan, self.p) {
            // Short slices fill faster than the formula for one array says.
            (Some((n, _)), Some(p)) => {
                let is_enough = |m| forecast(n, m) <= p * sizing::ROUNDING_SLACK;
                if !is_enough(m) {
                    let unit = u64::from(k);
                    let slice = sizing::least(|slice| is_enough(slice.saturating_mul(unit)))?;
                    let needed = slice.checked_mul(unit).ok_or(Error::Astronomical)?;
                    if self.m.is_some() {
                        return Err(Error::TooSmall { n, p, m, needed });
                    }
                    m = needed;
                }
                Some((n, p))
            }
            (plan, _) => plan.map(|(n, _)| (n, forecast(n, m))),
        };
        Ok(Shape { m, plan, ..shape })
    }

    fn guava(&self) -> Result<Shape, Error> {
        let scheme = self.only_scheme(Scheme::Double, "Guava always uses double hashing")?;
        let mut spec = Self {
            scheme: Some(scheme),
            ..*self
        };
        if let (Some(n), None) = (self.n, self.m) {
            let p = *spec.p.get_or_insert(GUAVA_DEFAULT_RATE);
            if self.k.is_none() {
                let (m, k) = sizing::guava(n, p)?;
                return Ok(bits(scheme, m, k, Some((n, p))));
            }
        } else {
            spec.m = Some(sizing::round_up(self.m.unwrap_or(64), 64)?);
        }
        let shape = spec.classic(1)?;
        let m = sizing::round_up(shape.m, 64)?;
        Ok(Shape { m, ..shape })
    }

    fn blocked(&self) -> Result<Shape, Error> {
        let scheme = self.only_scheme(
            Scheme::Xxh3,
            "it has its own hash, so leave the hashing out",
        )?;
        let k = self.only_k(BlockedFilter::K, "it always sets 8 bits, so leave k out")?;
        let unit = BlockedFilter::BLOCK_BITS;
        let (m, plan) = self.fit(
            unit,
            2 * unit,
            blocked::size::bits_for,
            blocked::size::forecast,
        )?;
        Ok(bits(scheme, m, k, plan))
    }

    fn cuckoo(&self) -> Result<Shape, Error> {
        /// The fingerprint of a table that is sized by hand.
        const PLAIN_WIDTH: u32 = 8;
        let scheme = self.only_scheme(
            Scheme::Xxh3,
            "it has its own hash, so leave the hashing out",
        )?;
        let k = self.only_k(CuckooFilter::K, "an item has 2 buckets, so leave k out")?;
        let (m, plan) = self.fit(
            cuckoo::SLOT_UNIT,
            16,
            |n, _| cuckoo::size::slots_for(n),
            |n, m| cuckoo::size::forecast(n, m, PLAIN_WIDTH),
        )?;
        let width = match plan {
            Some((n, p)) if n > m => {
                let needed = cuckoo::size::slots_for(n)?;
                return Err(Error::TooSmall { n, p, m, needed });
            }
            Some((n, p)) if self.p.is_some() => cuckoo::size::fingerprint_bits_for(n, p, m)?,
            _ => PLAIN_WIDTH,
        };
        Ok(Shape {
            width,
            ..bits(scheme, m, k, plan)
        })
    }

    fn scalable(&self) -> Result<Shape, Error> {
        const REASON: &str = "each layer is sized from n and p, such as n=100 p=1%";
        let scheme = self.only_scheme(Scheme::Mixed, "only mixed hashing holds the target")?;
        match (self.m, self.k) {
            (Some(m), _) => return Err(self.unsuitable(format!("m={m}"), REASON)),
            (_, Some(k)) => return Err(self.unsuitable(format!("k={k}"), REASON)),
            _ => {}
        }
        let (n, p) = (self.n.unwrap_or(100), self.p.unwrap_or(0.01));
        let (m, k) = scalable::size::layer_size(n, p, 0)?;
        Ok(bits(scheme, m, k, Some((n, p))))
    }

    /// The size and plan of a kind whose k is fixed, from whichever of n, p and m were given.
    fn fit(
        &self,
        unit: u64,
        default_m: u64,
        m_for: impl Fn(u64, f64) -> Result<u64, Error>,
        forecast: impl Fn(u64, u64) -> f64,
    ) -> Result<(u64, Option<(u64, f64)>), Error> {
        let m = self.m.map(|m| sizing::round_up(m, unit)).transpose()?;
        match (self.n, self.p, m) {
            (None, None, m) => Ok((m.unwrap_or(default_m), None)),
            (Some(n), Some(p), None) => Ok((m_for(n, p)?, Some((n, p)))),
            (Some(n), None, Some(m)) => Ok((m, Some((n, forecast(n, m))))),
            (n, Some(p), Some(m)) => {
                let n = match n {
                    Some(n) => n,
                    None => sizing::least(|n| !m_for(n + 1, p).is_ok_and(|needed| needed <= m))?,
                };
                let needed = m_for(n, p)?;
                if needed > m {
                    return Err(Error::TooSmall { n, p, m, needed });
                }
                Ok((m, Some((n, p))))
            }
            _ => Err(Error::Underspecified),
        }
    }

    fn has_plan(&self) -> bool {
        self.n.is_some() || self.p.is_some()
    }

    fn only_scheme(&self, only: Scheme, reason: &'static str) -> Result<Scheme, Error> {
        match self.scheme {
            Some(scheme) if scheme != only => {
                Err(self.unsuitable(format!("{scheme} hashing"), reason))
            }
            _ => Ok(only),
        }
    }

    fn only_k(&self, only: u32, reason: &'static str) -> Result<u32, Error> {
        match self.k {
            Some(k) if k != only => Err(self.unsuitable(format!("k={k}"), reason)),
            _ => Ok(only),
        }
    }

    fn unsuitable(&self, option: impl Into<String>, reason: &'static str) -> Error {
        Error::Unsuitable {
            option: option.into(),
            kind: self.kind,
            reason,
        }
    }
}

/// The shape of a filter whose cells are single bits.
fn bits(scheme: Scheme, m: u64, k: u32, plan: Option<(u64, f64)>) -> Shape {
    Shape {
        scheme,
        m,
        k,
        width: 1,
        plan,
    }
}
