//! From an item's bytes to its positions. Each scheme is defined here and nowhere else.

use md5::Md5;
use sha2::{Digest, Sha256};
use strength_reduce::StrengthReducedU64;

use super::{Error, Kind, MAX_K_BY_HAND, Scheme, Trace, sizing};

/// All that must be known of an item to find any of its probes: (h1, h2), or for
/// [`Scheme::Digests`] and the schemes worked by hand, the positions themselves.
pub(super) type Seed = (u64, u64);

/// A scheme, bound to one filter's m and k.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prober {
    formula: Formula,
    /// The cells that one probe can reach: all of them, or a slice.
    m: StrengthReducedU64,
    k: u32,
    /// How far each probe's cells start after the last one's; zero unless there are slices.
    stride: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Formula {
    Digests,
    Double,
    Mixed,
    Calculated,
    Tabled,
}

impl Prober {
    pub fn new(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        sizing::check(None, None, Some(m), Some(k))?;
        let formula = match scheme {
            Scheme::Digests if k != 2 => return Err(Error::DigestProbes(k)),
            Scheme::Digests => Formula::Digests,
            Scheme::Double => Formula::Double,
            Scheme::Mixed => Formula::Mixed,
            Scheme::Formulas | Scheme::Table if k > MAX_K_BY_HAND => {
                return Err(Error::ProbesByHand(k));
            }
            Scheme::Formulas | Scheme::Table => match 1 << packed_bits(k) {
                most if m > most => return Err(Error::TooLargeByHand { k, most }),
                _ if scheme == Scheme::Table => Formula::Tabled,
                _ => Formula::Calculated,
            },
            Scheme::Xxh3 => {
                return Err(Error::Unsuitable {
                    option: format!("{scheme} hashing"),
                    kind: Kind::Standard,
                    reason: "use digests, double or mixed",
                });
            }
        };
        let m = StrengthReducedU64::new(m);
        Ok(Self {
            formula,
            m,
            k,
            stride: 0,
        })
    }

    /// Gives each probe a slice of its own. Cells past the last whole slice are never used.
    pub fn sliced(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        sizing::check(None, None, Some(m), Some(k))?;
        let stride = m / u64::from(k);
        Ok(Self {
            stride,
            ..Self::new(scheme, stride, k)?
        })
    }

    pub fn is_sliced(&self) -> bool {
        self.stride > 0
    }

    pub fn scheme(&self) -> Scheme {
        match self.formula {
            Formula::Digests => Scheme::Digests,
            Formula::Double => Scheme::Double,
            Formula::Mixed => Scheme::Mixed,
            Formula::Calculated => Scheme::Formulas,
            Formula::Tabled => Scheme::Table,
        }
    }

    #[inline]
    pub fn k(&self) -> u32 {
        self.k
    }

    /// Runs `work` in a copy compiled for this one scheme, so that its loops do not ask which.
    /// They must be `for` loops: an iterator's `fold` is compiled once, for every scheme.
    #[inline(always)]
    pub fn specialised<T>(self, work: impl FnOnce(Self) -> T) -> T {
        let with = |formula| Self {
            formula,
            stride: 0,
            ..self
        };
        match (self.formula, self.stride) {
            (Formula::Digests, 0) => work(with(Formula::Digests)),
            (Formula::Double, 0) => work(with(Formula::Double)),
            (Formula::Mixed, 0) => work(with(Formula::Mixed)),
            _ => work(self),
        }
    }

    #[inline(always)]
    pub fn seed(&self, item: &[u8]) -> Seed {
        match self.formula {
            Formula::Digests | Formula::Calculated | Formula::Tabled => {
                self.positions_as_seed(item)
            }
            Formula::Double | Formula::Mixed => murmur(item),
        }
    }

    /// Where probe `i` of an item lands.
    #[inline(always)]
    pub fn position(&self, seed: Seed, i: u32) -> u64 {
        self.place(self.probe(seed, i), i)
    }

    /// The first half of [`position`](Self::position), which vector instructions can do.
    #[inline(always)]
    pub fn probe(&self, (h1, h2): Seed, i: u32) -> u64 {
        let walk = |step: u64| h1.wrapping_add(step.wrapping_mul(i.into()));
        match self.formula {
            Formula::Digests if i == 0 => h1,
            Formula::Digests => h2,
            Formula::Double => walk(h2) & i64::MAX as u64,
            Formula::Mixed => fmix64(walk(h2 | 1)),
            Formula::Calculated | Formula::Tabled => {
                let (all, bits) = (u128::from(h2) << 64 | u128::from(h1), packed_bits(self.k));
                (all >> (i * bits)) as u64 & ((1 << bits) - 1)
            }
        }
    }

    /// The second half, which brings probe `i` among its cells.
    #[inline(always)]
    pub fn place(&self, probe: u64, i: u32) -> u64 {
        let within = match self.formula {
            Formula::Digests => probe,
            Formula::Double | Formula::Calculated | Formula::Tabled => probe % self.m,
            Formula::Mixed => scale(probe, self.m.get()),
        };
        within + u64::from(i) * self.stride
    }

    /// Every probe in order, repeats kept.
    #[inline]
    pub fn positions(&self, seed: Seed) -> impl Iterator<Item = u64> + use<> {
        let prober = *self;
        (0..self.k).map(
            #[inline(always)]
            move |i| prober.position(seed, i),
        )
    }

    pub fn trace(&self, item: &[u8]) -> Trace {
        match self.formula {
            Formula::Digests => {
                let (sha256, md5) = digests(item);
                Trace::Digests { sha256, md5 }
            }
            Formula::Double | Formula::Mixed => {
                let (h1, h2) = murmur(item);
                Trace::Murmur { h1, h2 }
            }
            Formula::Calculated | Formula::Tabled => Trace::ByHand {},
        }
    }

    /// Out of line, so that it takes no registers from the loops of the fast schemes.
    #[cold]
    #[inline(never)]
    fn positions_as_seed(&self, item: &[u8]) -> Seed {
        if self.formula != Formula::Digests {
            return unpack(item);
        }
        let (sha256, md5) = digests(item);
        (self.remainder(&sha256), self.remainder(&md5))
    }

    /// A little-endian integer of whole words, mod m.
    fn remainder(&self, digest: &[u8]) -> u64 {
        let (words, _) = digest.as_chunks();
        words.iter().rfold(0, |high, &word| {
            let value = u128::from(high) << 64 | u128::from(u64::from_le_bytes(word));
            (value % u128::from(self.m.get())) as u64
        })
    }
}

impl PartialEq for Prober {
    fn eq(&self, other: &Self) -> bool {
        let figures = |it: &Self| (it.formula, it.m.get(), it.k, it.stride);
        figures(self) == figures(other)
    }
}

/// The bits of a [`Seed`] that each of `k` hashes worked by hand gets.
fn packed_bits(k: u32) -> u32 {
    (u128::BITS / k).min(63)
}

/// Hashes worked by hand, as the bytes of the seed that holds them.
pub(super) fn pack(hashes: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator) -> [u8; 16] {
    let bits = packed_bits(hashes.len() as u32);
    let all = hashes.rfold(0, |later, hash| later << bits | u128::from(hash));
    all.to_le_bytes()
}

/// The seed that [`pack`] wrote. Any other bytes are cut or padded to its length.
fn unpack(item: &[u8]) -> Seed {
    let all = u128::from_le_bytes(std::array::from_fn(|at| *item.get(at).unwrap_or(&0)));
    (all as u64, (all >> 64) as u64)
}

fn digests(item: &[u8]) -> ([u8; 32], [u8; 16]) {
    (Sha256::digest(item).into(), Md5::digest(item).into())
}

#[inline]
fn murmur(item: &[u8]) -> Seed {
    let hash = murmur3::murmur3_x64_128_of_slice(item, 0);
    (hash as u64, (hash >> 64) as u64)
}

/// MurmurHash3's finaliser: every input bit reaches every output bit.
#[inline(always)]
pub(super) fn fmix64(mut value: u64) -> u64 {
    value = (value ^ value >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
    value = (value ^ value >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
    value ^ value >> 33
}

/// Maps a hash evenly onto `0..range` by its high bits, without dividing.
#[inline(always)]
pub(super) fn scale(hash: u64, range: u64) -> u64 {
    ((u128::from(hash) * u128::from(range)) >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extreme_hashes_stay_in_range() {
        let extremes = [0, 1, i64::MAX as u64, i64::MIN as u64, u64::MAX];
        for scheme in [Scheme::Double, Scheme::Mixed] {
            for m in [1, 64, 1000, (1 << 31) + 1, 1 << 35] {
                let prober = Prober::new(scheme, m, 255).unwrap();
                for seed in extremes.iter().flat_map(|&h1| extremes.map(|h2| (h1, h2))) {
                    assert!(prober.positions(seed).all(|position| position < m));
                }
            }
        }
    }

    #[test]
    fn the_sign_bit_is_masked_rather_than_negated() {
        let prober = Prober::new(Scheme::Double, 1000, 1).unwrap();
        assert_eq!(prober.position((i64::MIN as u64, 0), 0), 0);
        assert_eq!(prober.position((-1_i64 as u64, 0), 0), 807);
    }
}
