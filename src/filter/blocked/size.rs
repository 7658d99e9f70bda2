//! How large a blocked filter must be, given that items crowd some blocks more than others.

use super::{BlockedFilter, WORDS};
use crate::filter::{Error, sizing};

/// Sizing allows for a filter this many standard deviations unluckier than the average.
const MARGIN: f64 = 4.0;
/// Below this, eight bits from one 64-bit hash cost several times what a standard filter does.
const STRICTEST: f64 = 1e-9;

/// The fewest bits with which `n` items stay under `p`, even when they crowd unluckily.
pub fn bits_for(n: u64, p: f64) -> Result<u64, Error> {
    sizing::check(Some(n), Some(p), None, None)?;
    if p < STRICTEST {
        let reason = "a blocked filter stops at p=1e-9, so raise p or use a standard filter";
        return Err(Error::Unreachable { p, reason });
    }
    let blocks = sizing::least(|blocks| {
        let (mean, variance) = moments(n as f64 / blocks as f64);
        mean + MARGIN * (variance / blocks as f64).sqrt() <= p
    })?;
    sizing::whole(blocks as f64 * BlockedFilter::BLOCK_BITS as f64)
}

/// The rate to expect after `n` items in `m` bits.
pub fn forecast(n: u64, m: u64) -> f64 {
    moments(n as f64 / (m / BlockedFilter::BLOCK_BITS) as f64).0
}

/// The mean and variance of one block's rate, when blocks hold `load` items on average.
fn moments(load: f64) -> (f64, f64) {
    // Beyond this, e^−load underflows; such a block is all but full.
    if load > 700.0 {
        return (1.0, 0.0);
    }
    let (mut mean, mut square) = (0.0, 0.0);
    // The Poisson chance of a block with this many items, and the chances that one given bit of
    // a word, and two given bits, are then still clear.
    let (mut chance, mut one_clear, mut two_clear) = ((-load).exp(), 1.0_f64, 1.0);
    for items in 1..(2.0 * load) as u32 + 64 {
        chance *= load / f64::from(items);
        one_clear *= 63.0 / 64.0;
        two_clear *= 62.0 / 64.0;
        let fill = 1.0 - one_clear;
        let fill_squared = (fill + 63.0 * (1.0 - 2.0 * one_clear + two_clear)) / 64.0;
        mean += chance * fill.powi(WORDS as i32);
        square += chance * fill_squared.powi(WORDS as i32);
    }
    (mean, (square - mean * mean).max(0.0))
}
