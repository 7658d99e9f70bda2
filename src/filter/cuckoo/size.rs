//! How many slots a cuckoo filter needs, and how long its fingerprints must be.

use super::{FINGERPRINT_BITS, SLOT_UNIT, fingerprints};
use crate::filter::{Error, sizing};

/// The share of slots that a large table is planned to use; adds start to fail near 97%.
const LOAD: f64 = 0.94;

/// Enough slots that `n` items fit. Small tables fill unevenly, so they get more to spare.
pub fn slots_for(n: u64) -> Result<u64, Error> {
    let slots = sizing::whole((n as f64 / LOAD + 3.0 * (n as f64).sqrt()).ceil())?;
    sizing::round_up(slots, SLOT_UNIT)
}

/// The shortest fingerprint with which `n` items stay under `p`, wherever they land.
pub fn fingerprint_bits_for(n: u64, p: f64, slots: u64) -> Result<u32, Error> {
    let compared = SLOT_UNIT as f64 * n as f64 / slots as f64;
    let reason = "a cuckoo fingerprint has at most 32 bits, so raise p or use a standard filter";
    FINGERPRINT_BITS
        .into_iter()
        .find(|&bits| compared / fingerprints(bits) as f64 <= p)
        .ok_or(Error::Unreachable { p, reason })
}

/// The rate with `n` items in the table: each rules in one fingerprint in one pair of buckets.
pub fn forecast(n: u64, slots: u64, bits: u32) -> f64 {
    let choices = (slots / SLOT_UNIT) as f64 * fingerprints(bits) as f64;
    -(n.min(slots) as f64 * (-choices.recip()).ln_1p()).exp_m1()
}
