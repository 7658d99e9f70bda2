//! From the options of `new` to the exact shape of a filter: defaults, sizing and limits.

use super::cells::Cells;
use super::hashing::Prober;
use super::{
    BlockedFilter, CountingFilter, CuckooFilter, Encoding, Error, Kind, Scheme, blocked, cuckoo,
    guava, scalable, sizing,
};

/// The filter that someone asks for. What is left out is worked out, or takes a default;
/// the default of everything is the 8-bit filter with SHA-256 and MD5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spec {
    /// The data structure.
    pub kind: Kind,
    /// The hashing. Standard and counting filters default to `digests` when neither `n` nor `k` is
    /// given, and otherwise to `mixed`; the other kinds each have their own.
    pub scheme: Option<Scheme>,
    /// How items become bytes.
    pub encoding: Encoding,
    /// The items expected.
    pub n: Option<u64>,
    /// The target false-positive rate.
    pub p: Option<f64>,
    /// The cells: bits, counters or slots. Rounded up to whole blocks, pairs of buckets or, for
    /// Guava, words.
    pub m: Option<u64>,
    /// The probes an item.
    pub k: Option<u32>,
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

    pub(super) fn shape(&self) -> Result<Shape, Error> {
        sizing::check(self.n, self.p, self.m, self.k)?;
        match self.kind {
            Kind::Standard => self.classic(1),
            Kind::Counting => self.classic(CountingFilter::COUNTER_BITS),
            Kind::Blocked => self.blocked(),
            Kind::Scalable => self.scalable(),
            Kind::Cuckoo => self.cuckoo(),
            Kind::Guava => self.guava(),
        }
    }

    fn classic(&self, width: u32) -> Result<Shape, Error> {
        let scheme = match self.scheme {
            Some(Scheme::Xxh3) => {
                return Err(self.unsuitable("hash", Scheme::Xxh3, "use digests, double or mixed"));
            }
            Some(scheme) => scheme,
            None if self.n.is_none() && self.k.is_none() => Scheme::Digests,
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

    fn guava(&self) -> Result<Shape, Error> {
        let scheme = self.only_scheme(Scheme::Double, "Guava always uses hash=double")?;
        let mut spec = Self {
            scheme: Some(scheme),
            ..*self
        };
        if let (Some(n), None) = (self.n, self.m) {
            let p = *spec.p.get_or_insert(guava::DEFAULT_RATE);
            if self.k.is_none() {
                let (m, k) = guava::size(n, p)?;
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
        let scheme = self.only_scheme(Scheme::Xxh3, "it has its own hash, so leave hash out")?;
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
        let scheme = self.only_scheme(Scheme::Xxh3, "it has its own hash, so leave hash out")?;
        let k = self.only_k(CuckooFilter::K, "an item has 2 buckets, so leave k out")?;
        let (m, plan) = self.fit(
            cuckoo::SLOT_UNIT,
            16,
            |n, _| cuckoo::size::slots_for(n),
            |n, m| cuckoo::size::forecast(n, m, PLAIN_WIDTH),
        )?;
        let width = match plan {
            Some((n, p)) if n > m => return Err(Error::TooSmall { n, p, m }),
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
        let scheme = self.only_scheme(Scheme::Mixed, "only hash=mixed holds the target")?;
        match (self.m, self.k) {
            (Some(m), _) => return Err(self.unsuitable("m", m, REASON)),
            (_, Some(k)) => return Err(self.unsuitable("k", k, REASON)),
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
                if m_for(n, p)? > m {
                    return Err(Error::TooSmall { n, p, m });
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
            Some(scheme) if scheme != only => Err(self.unsuitable("hash", scheme, reason)),
            _ => Ok(only),
        }
    }

    fn only_k(&self, only: u32, reason: &'static str) -> Result<u32, Error> {
        match self.k {
            Some(k) if k != only => Err(self.unsuitable("k", k, reason)),
            _ => Ok(only),
        }
    }

    fn unsuitable(&self, name: &str, value: impl std::fmt::Display, reason: &'static str) -> Error {
        Error::Unsuitable {
            option: format!("{name}={value}"),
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
