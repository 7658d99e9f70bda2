//! The formulas that tie together items (n), target rate (p), bits (m) and probes (k).

use std::f64::consts::LN_2;

use super::{Error, MAX_K};

/// A filter sized from its target is never smaller than one word.
const MIN_BITS: u64 = 64;
/// Rounding k to a whole number may leave the forecast this far over the target.
pub(super) const ROUNDING_SLACK: f64 = 1.1;

/// The four numbers that describe a standard filter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sizing {
    /// Items.
    pub n: u64,
    /// The target rate if one was given, or else the forecast.
    pub p: f64,
    /// Bits.
    pub m: u64,
    /// Probes an item.
    pub k: u32,
}

/// Works out whichever numbers are missing. Nothing is allocated, so any size is allowed.
///
/// Any two will do, except `k` with only `n` or `p`. From `m` and `k` alone, `n` is the load for
/// which that `k` is best. Given `n`, `p` and `m`, `k` is the fewest probes that reach `p`.
///
/// ```
/// let sizing = bloomtutor::filter::sizing::solve(Some(1_000_000), Some(0.01), None, None)?;
/// assert_eq!((sizing.m, sizing.k), (9_585_059, 7));
/// # Ok::<(), bloomtutor::filter::Error>(())
/// ```
pub fn solve(
    n: Option<u64>,
    p: Option<f64>,
    m: Option<u64>,
    k: Option<u32>,
) -> Result<Sizing, Error> {
    check(n, p, m, k)?;
    let density = p.map(|p| needed_bits_per_item(p, k)).transpose()?;
    let k = match (n, p, m, k) {
        (Some(n), Some(p), Some(m), None) => (1..=MAX_K).find(|&k| forecast(n, m, k) <= p),
        _ => k,
    };
    let (n, m) = match (n, m, density, k) {
        (Some(n), Some(m), ..) => (n, m),
        (Some(n), None, Some(bits), _) => (n, whole((n as f64 * bits).ceil())?.max(MIN_BITS)),
        (None, Some(m), Some(bits), _) => (((m as f64 / bits) as u64).max(1), m),
        (None, Some(m), None, Some(k)) => (((m as f64 * LN_2 / f64::from(k)) as u64).max(1), m),
        _ => return Err(Error::Underspecified),
    };
    let k = k.unwrap_or_else(|| best_k(n, m));
    let rate = forecast(n, m, k);
    let p = p.unwrap_or(rate);
    if let Some(bits) = density
        && rate > p * ROUNDING_SLACK
    {
        let needed = whole((n as f64 * bits).ceil())?;
        return Err(Error::TooSmall { n, p, m, needed });
    }
    Ok(Sizing { n, p, m, k })
}

/// The bytes that `bits` take. Filters are stored in whole 64-bit words, so 100 bits take 16.
pub fn bytes_for(bits: u64) -> u64 {
    bits.div_ceil(64) * 8
}

/// The rate to expect after `n` items, before any is added: (1 − e^(−kn/m))^k.
pub fn forecast(n: u64, m: u64, k: u32) -> f64 {
    expected_fill(n, m, k).powf(k.into())
}

/// What textbooks call the exact rate, (1 − (1 − 1/m)^kn)^k, of which [`forecast`] is the limit.
/// It still takes the bits to be independent, so it too is a little under the true average.
pub fn exact_forecast(n: u64, m: u64, k: u32) -> f64 {
    chance_of_hit(f64::from(k) * n as f64, m as f64).powf(k.into())
}

/// The rate to expect of `k` slices after `n` items: (1 − (1 − k/m)^n)^k.
pub fn partitioned_forecast(n: u64, m: u64, k: u32) -> f64 {
    chance_of_hit(n as f64, m as f64 / f64::from(k)).powf(k.into())
}

/// The chance that a given one of `cells` is hit by any of `probes`: 1 − (1 − 1/cells)^probes.
fn chance_of_hit(probes: f64, cells: f64) -> f64 {
    if probes == 0.0 {
        return 0.0;
    }
    -(probes * (-cells.recip()).ln_1p()).exp_m1()
}

/// The share of bits that `n` items are expected to set: 1 − e^(−kn/m).
pub fn expected_fill(n: u64, m: u64, k: u32) -> f64 {
    -(-f64::from(k) * n as f64 / m as f64).exp_m1()
}

/// The number of probes that gives the lowest rate: m/n · ln 2, rounded, from 1 to [`MAX_K`].
pub fn best_k(n: u64, m: u64) -> u32 {
    ((m as f64 / n as f64 * LN_2).round() as u32).clamp(1, MAX_K)
}

/// What a Bloom filter spends on each item to reach `p`: 1.44 · log₂(1/p).
///
/// Above p = 0.5 that would take less than one probe, so the cost with k = 1 is given.
pub fn bits_per_item(p: f64) -> f64 {
    if p > 0.5 {
        bits_per_item_with(p, 1)
    } else {
        -p.ln() / (LN_2 * LN_2)
    }
}

/// The least that any filter can spend on each item to reach `p`: log₂(1/p).
pub fn lower_bound_bits(p: f64) -> f64 {
    -p.log2()
}

/// How many distinct items set `ones` bits: −(m/k) · ln(1 − ones/m). `None` for a full filter.
pub fn items_from_fill(ones: u64, m: u64, k: u32) -> Option<f64> {
    (ones < m).then(|| m as f64 / f64::from(k) * -(-(ones as f64 / m as f64)).ln_1p())
}

/// The m and k of Guava's `BloomFilter.create(funnel, n, p)`.
pub(super) fn guava(n: u64, p: f64) -> Result<(u64, u32), Error> {
    let k = k_for_rate(p)?;
    let bits = whole(-(n as f64) * p.ln() / (LN_2 * LN_2))?;
    Ok((round_up(bits.max(1), 64)?, k))
}

/// Roughly what double hashing adds to the [`forecast`].
///
/// A step that comes back to its start after d < k probes leaves only d bits to be checked, and φ(d)
/// of the m steps do so. That holds exactly when m is a power of two. For any other m, each wrap of
/// the 64-bit sum shifts the probes, and the cycle survives only if the wraps keep time with it.
pub(super) fn double_hashing_excess(n: u64, m: u64, k: u32) -> f64 {
    let fill = expected_fill(n, m, k);
    let unshifted = ((m >> m.trailing_zeros()) as f64).recip();
    let cycles = (1..k).map(|d| {
        let coprime = |a: &u32| {
            (2..=*a).all(|factor| !(a.is_multiple_of(factor) && d.is_multiple_of(factor)))
        };
        let steps = (1..=d).filter(coprime).count() as f64;
        let in_time = 2.0 / (2.0 - f64::from(k - d) * fill.ln());
        let exact = if m.is_multiple_of(d.into()) {
            unshifted
        } else {
            0.0
        };
        steps * fill.powi(d as i32) * (exact + (1.0 - unshifted) * in_time)
    });
    // An item with the same step as a member shares most of that member's bits.
    let shared = 2.0 * n as f64 / m as f64;
    (cycles.sum::<f64>() + shared) / m as f64
}

/// Refuses any value outside its own range.
pub(super) fn check(
    n: Option<u64>,
    p: Option<f64>,
    m: Option<u64>,
    k: Option<u32>,
) -> Result<(), Error> {
    match (n, p, m, k) {
        (Some(0), ..) => Err(Error::Zero("n")),
        (_, Some(p), ..) if !(p > 0.0 && p < 1.0) => Err(Error::Rate(p)),
        (_, _, Some(0), _) => Err(Error::Zero("m")),
        (.., Some(k)) if !(1..=MAX_K).contains(&k) => Err(Error::Probes(k)),
        _ => Ok(()),
    }
}

/// The best number of probes for a target: log₂(1/p), rounded.
pub(super) fn k_for_rate(p: f64) -> Result<u32, Error> {
    match lower_bound_bits(p).round() as u32 {
        k @ ..=MAX_K => Ok(k.max(1)),
        _ => Err(Error::Unreachable {
            p,
            reason: "it takes more hashes than the limit of k=255, so raise p",
        }),
    }
}

/// A computed size as an integer.
pub(super) fn whole(size: f64) -> Result<u64, Error> {
    if size < i64::MAX as f64 {
        Ok(size as u64)
    } else {
        Err(Error::Astronomical)
    }
}

/// The least size from 1 up that is `enough`, given that every larger one is enough too.
pub(super) fn least(enough: impl Fn(u64) -> bool) -> Result<u64, Error> {
    let (mut low, mut high) = (0, 1);
    while !enough(high) {
        (low, high) = (high, whole(high as f64 * 2.0)?);
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if enough(middle) { &mut high } else { &mut low }) = middle;
    }
    Ok(high)
}

fn needed_bits_per_item(p: f64, k: Option<u32>) -> Result<f64, Error> {
    match k {
        Some(k) => Ok(bits_per_item_with(p, k)),
        None => k_for_rate(p).map(|_| bits_per_item(p)),
    }
}

/// The forecast, solved for m/n.
fn bits_per_item_with(p: f64, k: u32) -> f64 {
    let fill = p.powf(f64::from(k).recip()).min(1.0 - f64::EPSILON);
    -f64::from(k) / (-fill).ln_1p()
}

/// `m` rounded up to whole blocks, buckets or words.
pub(super) fn round_up(m: u64, unit: u64) -> Result<u64, Error> {
    check(None, None, Some(m), None)?;
    m.checked_next_multiple_of(unit).ok_or(Error::Astronomical)
}
