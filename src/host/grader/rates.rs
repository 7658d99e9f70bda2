//! Judging measured false positive rates. `docs/grader.md` reckons the chance that a correct
//! filter falls outside each range.

use std::f64::consts::LN_2;
use std::ops::RangeInclusive;

use super::finding::Finding;
use super::item::{members, strangers};
use super::script::Script;
use super::trial::{Sample, Trial};
use crate::filter::sizing;
use crate::text::human::{commas, compact, percent, plural, significant};

/// How many times its capacity a saturated filter is given.
pub const OVERLOAD: u32 = 3;
/// How far a measured rate may be from the expected one, as a share of it.
const TOLERANCE: f64 = 0.2;
/// The same for the huge filter: midway to the 55% excess of a 31-bit index.
const HUGE_TOLERANCE: f64 = 0.27;
/// "Mostly rejected" allows this many times the target.
const ROUGHLY: f64 = 5.0;

/// Fills the filter, measuring it when a tenth full and again at capacity.
pub fn fill_and_measure(start: Script, queries: u32) -> Script {
    let capacity = start.capacity;
    start
        .add(members(0..capacity / 10))
        .query(strangers(queries.min(50_000)))
        .add(members(capacity / 10..capacity))
        .query(strangers(queries))
}

pub fn judge_roughly(trial: &Trial) -> Finding {
    let (early, full) = last_two(trial);
    let others = plural(full.queries, "item");
    if full.rate() <= ROUGHLY * trial.script.target {
        let rejected = commas(full.queries - full.maybes);
        return Finding::pass(format!("Rejected {rejected} of {others} never added"));
    }
    let summary = format!(
        "Said maybe to {} of {others} never added; the target is {}",
        percent(full.rate()),
        percent(trial.script.target)
    );
    Finding::fail(summary, too_high(&trial.script, early, full))
}

pub fn judge_at_capacity(trial: &Trial) -> Finding {
    let (early, full) = last_two(trial);
    let target = trial.script.target;
    let allowed = around(target, target);
    let measured = format!("{} false positives", percent(full.rate()));
    if allowed.contains(&full.rate()) {
        return Finding::pass(format!("{measured}, for a target of {}", percent(target)));
    }
    let cause = if full.rate() > target {
        too_high(&trial.script, early, full)
    } else {
        too_low(&trial.script, full)
    };
    Finding::fail(format!("{measured}, outside {}", span(&allowed)), cause)
}

pub fn judge_overload(trial: &Trial) -> Finding {
    let (others, added) = last_two(trial);
    let ideal = Ideal::of(&trial.script);
    // In an overloaded filter each extra probe raises the rate.
    let forecast = |k: f64| sizing::forecast(added.queries, ideal.m, k as u32);
    let allowed = around(forecast(ideal.k.floor()), forecast(ideal.k.ceil()));
    let measured = format!(
        "{} false positives at {OVERLOAD}× capacity",
        percent(others.rate())
    );
    if allowed.contains(&others.rate()) {
        return Finding::pass(format!("{measured}; nothing lost"));
    }
    let cause = if others.rate() > *allowed.end() {
        format!("The array fills too soon: it is undersized, or k is too large. {ideal}")
    } else if others.maybes == 0 {
        too_low(&trial.script, others)
    } else {
        format!("The array fills too slowly: it is oversized, it grows, or k is too small. {ideal}")
    };
    Finding::fail(format!("{measured}, outside {}", span(&allowed)), cause)
}

pub fn judge_huge(trial: &Trial) -> Finding {
    let (others, _) = last_two(trial);
    let adds = trial.script.batches()[1].items.len() as u64;
    let m = Ideal::of(&trial.script).m;
    let bits = compact(m as f64);
    let expected = sizing::forecast(adds, m, 1) * others.queries as f64;
    if others.maybes as f64 <= expected * (1.0 + HUGE_TOLERANCE) {
        return Finding::pass(format!("Works with {bits} bits, which is beyond 2³¹"));
    }
    let summary = format!(
        "{} where {bits} bits would give about {expected:.0}",
        plural(others.maybes, "false positive")
    );
    let cause = "The probes reach only part of the array: a 32-bit hash or index, or an m capped \
                 at 2³¹. Keep the hash, m and each position in 64 bits, and narrow only the word \
                 index.";
    Finding::fail(summary, cause)
}

fn last_two(trial: &Trial) -> (Sample, Sample) {
    let samples = trial.samples();
    let &[earlier, last] = samples.last_chunk().expect("the script queries twice");
    (earlier, last)
}

fn around(low: f64, high: f64) -> RangeInclusive<f64> {
    low * (1.0 - TOLERANCE)..=high * (1.0 + TOLERANCE)
}

fn span(range: &RangeInclusive<f64>) -> String {
    let [low, high] = [range.start(), range.end()].map(|rate| significant(rate * 100.0, 3));
    format!("{low}% to {high}%")
}

fn too_low(script: &Script, sample: Sample) -> String {
    let ideal = Ideal::of(script);
    if sample.maybes == 0 {
        format!(
            "No false positives at all suggests a set that keeps the items themselves, or a far \
             oversized array. {ideal}"
        )
    } else {
        format!(
            "The array is oversized, which wastes memory: perhaps m is rounded up to a power of \
             two, or the formula has log₂ for ln. {ideal}"
        )
    }
}

/// Tells a crowded array from weak probes by how fast the rate climbed. With independent probes
/// and half the bits set, its logarithm at a tenth of the load is 3.9 times that at full load,
/// and more in a fuller array. Probes that move together bring the ratio down towards 2.
fn too_high(script: &Script, early: Sample, full: Sample) -> String {
    const INDEPENDENT_ABOVE: f64 = 3.4;
    let ideal = Ideal::of(script);
    if accepts_any_bit(early, full) {
        "query seems to say maybe when any one of the bits is set. All k must be: answer no at \
         the first 0."
            .into()
    } else if early.maybes >= 5 && early.rate().ln() >= INDEPENDENT_ABOVE * full.rate().ln() {
        format!(
            "Correlated probes, or too few: the rate was already {} at a tenth of capacity. Look \
             for the same hash used k times, positions that are neighbours, a step of zero, or a \
             weak hash. If the probes are sound, check the sizing. {ideal}",
            percent(early.rate())
        )
    } else {
        format!(
            "The sizing: the array is undersized, or k is far too large. {ideal} If yours agree, \
             look for correlated probes, or ones that reach only part of the array."
        )
    }
}

/// A query that needs only one set bit says no with chance (1 − fill)^k, whose logarithm grows in
/// step with the load: ten times, from a tenth of capacity to all of it.
fn accepts_any_bit(early: Sample, full: Sample) -> bool {
    let [early_no, full_no] = [early, full].map(|sample| (1.0 - sample.rate()).ln());
    early.rate() > 0.25 && (7.0..14.0).contains(&(full_no / early_no))
}

/// The textbook size of a script's filter, with k not yet rounded.
struct Ideal {
    m: u64,
    k: f64,
}

impl Ideal {
    fn of(script: &Script) -> Self {
        let bits_per_item = sizing::bits_per_item(script.target);
        Self {
            m: (bits_per_item * f64::from(script.capacity)).ceil() as u64,
            k: bits_per_item * LN_2,
        }
    }
}

impl std::fmt::Display for Ideal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (m, k) = (commas(self.m), self.k.round());
        write!(
            f,
            "Here m = −n·ln p / (ln 2)² = {m} bits, and k = m/n · ln 2 ≈ {k}."
        )
    }
}
