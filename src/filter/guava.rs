//! Guava's sizing, and the bytes of its `BloomFilter.writeTo` and `readFrom`.

use std::f64::consts::LN_2;
use std::io::{Read, Write};

use super::error::short;
use super::{Encoding, Error, Filter, Kind, Scheme, Spec, sizing};

/// The target that Guava takes when given none.
pub(super) const DEFAULT_RATE: f64 = 0.03;
/// `MURMUR128_MITZ_64`, which is [`Scheme::Double`].
const STRATEGY: u8 = 1;
const HEADER_BYTES: u64 = 6;

/// The m and k of `BloomFilter.create(funnel, n, p)`.
pub(super) fn size(n: u64, p: f64) -> Result<(u64, u32), Error> {
    let k = sizing::k_for_rate(p)?;
    let bits = sizing::whole(-(n as f64) * p.ln() / (LN_2 * LN_2))?;
    Ok((sizing::round_up(bits.max(1), 64)?, k))
}

impl Filter {
    /// Refuses a filter that Guava would load and then answer wrongly from.
    pub fn check_guava(&self) -> Result<(), Error> {
        let reason = if !matches!(self.kind, Kind::Standard | Kind::Guava) {
            format!("it is kind={}", self.kind)
        } else if self.scheme() != Scheme::Double {
            format!("it uses hash={}", self.scheme())
        } else if !self.m().is_multiple_of(64) {
            format!("m={} is not a multiple of 64", self.m())
        } else if self.encoding == Encoding::Long && self.kind != Kind::Guava {
            "its integers are big-endian".to_owned()
        } else {
            return Ok(());
        };
        let size = match self.plan {
            Some((n, p)) if p > 0.0 && p < 1.0 && size(n, p).is_ok() => {
                format!("n={n} p={}", short(p))
            }
            _ => format!("m={} k={}", self.m().next_multiple_of(64), self.k()),
        };
        let item = match self.encoding {
            Encoding::Text => String::new(),
            other => format!(" item={other}"),
        };
        let instead = format!("new kind=guava {size}{item}");
        Err(Error::GuavaWouldMisread { reason, instead })
    }

    /// Writes what Guava's `writeTo` would, after [`check_guava`](Self::check_guava).
    pub fn write_guava(&self, mut out: impl Write) -> Result<(), Error> {
        self.check_guava()?;
        out.write_all(&[STRATEGY, self.k() as u8])?;
        out.write_all(&((self.m() / 64) as i32).to_be_bytes())?;
        for cells in self.arrays() {
            cells.write_to(&mut out, u64::to_be)?;
        }
        Ok(())
    }

    /// Reads the `length` bytes that Guava's `writeTo` wrote. They do not say how items were
    /// encoded, so the caller does.
    pub fn read_guava(
        mut input: impl Read,
        length: u64,
        encoding: Encoding,
    ) -> Result<Self, Error> {
        if length < HEADER_BYTES {
            return Err(Error::NotGuava("it is too short"));
        }
        let mut header = [0; HEADER_BYTES as usize];
        input.read_exact(&mut header)?;
        let [strategy, k, words @ ..] = header;
        let words = u64::from(u32::from_be_bytes(words));
        if strategy > STRATEGY || k == 0 || words == 0 {
            return Err(Error::NotGuava("it does not start like one"));
        }
        super::saved::check_length(length, HEADER_BYTES + words * 8)?;
        if strategy != STRATEGY {
            return Err(Error::OldGuava);
        }
        let mut filter = Self::new(&Spec {
            kind: Kind::Guava,
            encoding,
            m: Some(words * 64),
            k: Some(k.into()),
            ..Spec::default()
        })?;
        filter.newest_array().read_from(&mut input, u64::from_be)?;
        Ok(filter)
    }
}
