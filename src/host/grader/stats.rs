//! Judging the reply to `stats`, which is held to what this filter really does, not to its target.

use std::rc::Rc;

use super::cause::Cause;
use super::finding::Finding;
use super::item::keys;
use super::reply::Estimates;
use super::script::{Script, Verb};
use super::trial::Trial;
use crate::text::human::{commas, decimal, percent, plural, significant};

const QUERIES: u32 = 10_000;
/// An estimated rate may miss the measured one by this share of it, plus [`RATE_SLACK`].
const RATE_TOLERANCE: f64 = 0.25;
const RATE_SLACK: f64 = 0.005;
/// An estimated count may miss the true one by this share of it.
const COUNT_TOLERANCE: f64 = 0.1;

/// Asks when empty, when half full with every item added twice, and when full.
pub fn script(start: Script) -> Script {
    let (half, all) = (start.capacity / 2, start.capacity);
    let twice = start.stats().add(keys(0..half)).add(keys(0..half));
    let half_full = twice.stats().query(keys(all..all + QUERIES));
    half_full
        .add(keys(half..all))
        .stats()
        .query(keys(all..all + QUERIES))
}

pub fn judge(trial: &Rc<Trial>) -> Finding {
    let (capacity, samples) = (u64::from(trial.script.capacity), trial.samples());
    let truths = [
        (0, 0.0),
        (capacity / 2, samples[0].rate()),
        (capacity, samples[1].rate()),
    ];
    let estimates = &trial.replies.estimates;
    let asks = trial.script.requests().enumerate();
    let asks = asks.filter(|(_, request)| request.verb == Verb::Stats);
    for ((line, _), (&said, (items, rate))) in asks.zip(estimates.iter().zip(truths)) {
        if let Some((summary, cause)) = compare(said, items, rate) {
            return Finding::fail(summary, trial).at(line).caused_by(cause);
        }
    }
    let Estimates { rate, count } = estimates[truths.len() - 1];
    Finding::pass(format!(
        "Estimates {} and {} after adding {}",
        percent(rate),
        plural(count.round() as u64, "item"),
        commas(capacity)
    ))
}

fn compare(said: Estimates, items: u64, rate: f64) -> Option<(String, Cause)> {
    let fits_rate = |value: f64| (value - rate).abs() <= RATE_TOLERANCE * rate + RATE_SLACK;
    let fits_count =
        |value: f64| (value - items as f64).abs() <= COUNT_TOLERANCE * items as f64 + 0.5;
    let holding = plural(items, "distinct item");
    if !fits_rate(said.rate) {
        let cause = if items == 0 {
            Cause::FixedEstimate
        } else if fits_rate(said.count) && fits_count(said.rate) {
            Cause::SwappedEstimates
        } else {
            Cause::EstimateFormula
        };
        let (said, rate) = (decimal(said.rate), significant(rate, 2));
        Some((
            format!("Estimates a rate of {said} with {holding}; it is {rate}"),
            cause,
        ))
    } else if !fits_count(said.count) {
        let cause = if items > 0 && fits_count(said.count / 2.0) {
            Cause::CountsDuplicates
        } else {
            Cause::EstimateFormula
        };
        let said = decimal(said.count);
        Some((format!("Estimates a count of {said} with {holding}"), cause))
    } else {
        None
    }
}
