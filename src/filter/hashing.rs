//! From an item's bytes to its positions. Each scheme is defined here and nowhere else.

use md5::Md5;
use sha2::{Digest, Sha256};
use strength_reduce::StrengthReducedU64;

use super::{Error, Kind, Scheme, Trace, sizing};

/// All that must be known of an item to find any of its probes: (h1, h2), or for
/// [`Scheme::Digests`] the two positions themselves.
pub(super) type Seed = (u64, u64);

/// A scheme, bound to one filter's m and k.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prober {
    formula: Formula,
    m: StrengthReducedU64,
    k: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Formula {
    Digests,
    Double,
    Mixed,
}

impl Prober {
    pub fn new(scheme: Scheme, m: u64, k: u32) -> Result<Self, Error> {
        sizing::check(None, None, Some(m), Some(k))?;
        let formula = match scheme {
            Scheme::Digests if k != 2 => return Err(Error::DigestProbes(k)),
            Scheme::Digests => Formula::Digests,
            Scheme::Double => Formula::Double,
            Scheme::Mixed => Formula::Mixed,
            Scheme::Xxh3 => {
                return Err(Error::Unsuitable {
                    option: format!("{scheme} hashing"),
                    kind: Kind::Standard,
                    reason: "use digests, double or mixed",
                });
            }
        };
        let m = StrengthReducedU64::new(m);
        Ok(Self { formula, m, k })
    }

    pub fn scheme(&self) -> Scheme {
        match self.formula {
            Formula::Digests => Scheme::Digests,
            Formula::Double => Scheme::Double,
            Formula::Mixed => Scheme::Mixed,
        }
    }

    #[inline]
    pub fn k(&self) -> u32 {
        self.k
    }

    /// Runs `work` in a copy compiled for this one scheme, so that its loops do not ask which.
    #[inline(always)]
    pub fn specialised<T>(self, work: impl FnOnce(Self) -> T) -> T {
        let with = |formula| Self { formula, ..self };
        match self.formula {
            Formula::Digests => work(with(Formula::Digests)),
            Formula::Double => work(with(Formula::Double)),
            Formula::Mixed => work(with(Formula::Mixed)),
        }
    }

    #[inline(always)]
    pub fn seed(&self, item: &[u8]) -> Seed {
        match self.formula {
            Formula::Digests => self.digest_positions(item),
            Formula::Double | Formula::Mixed => murmur(item),
        }
    }

    /// Where probe `i` of an item lands.
    #[inline(always)]
    pub fn position(&self, seed: Seed, i: u32) -> u64 {
        self.place(self.probe(seed, i))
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
        }
    }

    /// The second half, which brings a probe into `0..m`.
    #[inline(always)]
    pub fn place(&self, probe: u64) -> u64 {
        match self.formula {
            Formula::Digests => probe,
            Formula::Double => probe % self.m,
            Formula::Mixed => scale(probe, self.m.get()),
        }
    }

    /// Every probe in order, repeats kept.
    #[inline]
    pub fn positions(&self, seed: Seed) -> impl Iterator<Item = u64> + use<> {
        let prober = *self;
        (0..self.k).map(move |i| prober.position(seed, i))
    }

    pub fn trace(&self, item: &[u8]) -> Trace {
        if self.formula == Formula::Digests {
            let (sha256, md5) = digests(item);
            return Trace::Digests { sha256, md5 };
        }
        let (h1, h2) = murmur(item);
        Trace::Murmur { h1, h2 }
    }

    fn digest_positions(self, item: &[u8]) -> Seed {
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
        (self.formula, self.m.get(), self.k) == (other.formula, other.m.get(), other.k)
    }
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
