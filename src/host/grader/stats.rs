//! Judging the reply to `stats`, which is held to what this filter really does, not to its target.

use super::finding::Finding;
use super::item::{members, strangers};
use super::reply::Estimates;
use super::script::{Script, Verb};
use super::trial::Trial;
use crate::text::human::{commas, decimal, percent, plural, significant};

const QUERIES: u32 = 50_000;
/// An estimated rate may miss the measured one by this share of it, plus [`RATE_SLACK`].
const RATE_TOLERANCE: f64 = 0.25;
const RATE_SLACK: f64 = 0.002;
/// An estimated count may miss the true one by this share of it.
const COUNT_TOLERANCE: f64 = 0.1;

const FORMULAS: &str = "With fill = ones / m, the rate is fill^k and the count is \
                        −(m/k)·ln(1 − fill).";

/// Asks when empty, when half full with every item added twice, and when full.
pub fn script(start: Script) -> Script {
    let (half, all) = (start.capacity / 2, start.capacity);
    let twice = start.stats().add(members(0..half)).add(members(0..half));
    let half_full = twice.stats().query(strangers(QUERIES));
    half_full
        .add(members(half..all))
        .stats()
        .query(strangers(QUERIES))
}

pub fn judge(trial: &Trial) -> Finding {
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
        if let Some(finding) = compare(said, items, rate) {
            return finding.at(Some(line));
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

fn compare(said: Estimates, items: u64, rate: f64) -> Option<Finding> {
    let fits_rate = |value: f64| (value - rate).abs() <= RATE_TOLERANCE * rate + RATE_SLACK;
    let fits_count =
        |value: f64| (value - items as f64).abs() <= COUNT_TOLERANCE * items as f64 + 0.5;
    let holding = plural(items, "distinct item");
    let (summary, guess) = if !fits_rate(said.rate) {
        let guess = if items == 0 {
            "The rate is fixed, perhaps at the target, but it should follow the bits set so far."
        } else if fits_rate(said.count) && fits_count(said.rate) {
            "The numbers are swapped: the rate comes first."
        } else if said.rate < rate {
            "The filter errs more often than it says. Either the formula is wrong (a whole-number \
             division?), or the probes are not independent, as it assumes."
        } else {
            "The rate is too high. Is it the fill itself, or a percentage with no % sign?"
        };
        let (said, rate) = (decimal(said.rate), significant(rate, 2));
        (
            format!("Estimates a rate of {said} with {holding}; it is {rate}"),
            guess,
        )
    } else if !fits_count(said.count) {
        let guess = if items > 0 && fits_count(said.count / 2.0) {
            "The count includes duplicates."
        } else {
            "The count does not follow the formula."
        };
        let said = decimal(said.count);
        (format!("Estimates a count of {said} with {holding}"), guess)
    } else {
        return None;
    };
    Some(Finding::fail(summary, format!("{guess} {FORMULAS}")))
}
