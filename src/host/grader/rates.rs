//! Judging measured false positive rates. `docs/grader.md` says how much room each limit leaves
//! for chance.

use std::rc::Rc;

use super::finding::Finding;
use super::item::{Item, keys};
use super::shape::{Shape, ideal_m};
use super::trial::{Sample, Trial};
use crate::filter::sizing;
use crate::text::human::{commas, compact, list, percent, plural, significant};

// The highest rate that passes, as a multiple of the target.
const MAX_AT_A_MILLION: f64 = 1.2;
const MAX_AT_USUAL_SIZE: f64 = 1.5;
const MAX_ELSEWHERE: f64 = 3.0;
/// Midway to the 55% excess of a 31-bit index.
const MAX_WHEN_HUGE: f64 = 1.27;
/// A loose target is missed from below when the rate is under this share of it.
const MIN_WHEN_LOOSE: f64 = 0.03;

/// The measurement at `times` the capacity.
fn sample_at(trial: &Trial, times: u64) -> Sample {
    let added = times * u64::from(trial.script.capacity);
    let mut samples = trial.samples().into_iter();
    samples
        .find(|sample| sample.added == added)
        .expect("the script measures there")
}

fn overshoot(trial: &Trial) -> f64 {
    sample_at(trial, 1).rate() / trial.script.target
}

fn against_target(trial: &Trial) -> String {
    let (rate, target) = (sample_at(trial, 1).rate(), trial.script.target);
    format!(
        "{} false positives, for a target of {}",
        percent(rate),
        percent(target)
    )
}

pub fn non_members(trial: &Rc<Trial>) -> Finding {
    if overshoot(trial) > MAX_AT_USUAL_SIZE {
        return Finding::fail(against_target(trial), trial);
    }
    let Sample {
        maybes, queries, ..
    } = sample_at(trial, 1);
    let (rejected, others) = (commas(queries - maybes), plural(queries, "item"));
    Finding::pass(format!("Rejected {rejected} of {others} never added"))
}

pub fn saturation(trial: &Rc<Trial>) -> Finding {
    let rate = sample_at(trial, 3).rate();
    let measured = format!("{} false positives at 3× capacity", percent(rate));
    if rate < trial.script.target {
        return Finding::fail(
            format!("{measured}: too few for a filter of the right size"),
            trial,
        );
    }
    let oversized = Shape::of(trial).filter(|shape| shape.fits && shape.size_ratio() > 1.2);
    Finding::pass(format!("{measured}; nothing lost")).remark(oversized.map(|shape| {
        let times = significant(shape.size_ratio(), 2);
        if shape.has_about(shape.ideal_m.next_power_of_two() as f64) {
            format!(
                "m seems to be rounded up to a power of two, here {times} times what is needed. \
                 That lets a mask replace %, and can double the memory: be ready to defend it."
            )
        } else {
            format!(
                "The array is about {times} times as large as it needs to be. The formula is \
                 m = −n·ln p / (ln 2)², with natural logarithms."
            )
        }
    }))
}

pub fn sizes(trials: &[Rc<Trial>]) -> Finding {
    let describe = |trial: &Trial| {
        format!(
            "{} at n = {}",
            against_target(trial),
            commas(trial.script.capacity.into())
        )
    };
    // Only a loose target has enough false positives for their absence to mean anything.
    let wasteful =
        |trial: &&Rc<Trial>| trial.script.target >= 0.1 && overshoot(trial) < MIN_WHEN_LOOSE;
    let too_high = trials.iter().find(|trial| overshoot(trial) > MAX_ELSEWHERE);
    if let Some(trial) = too_high.or(trials.iter().find(wasteful)) {
        return Finding::fail(describe(trial), trial);
    }
    let pairs = trials.iter().map(|trial| {
        format!(
            "{} for {}",
            percent(sample_at(trial, 1).rate()),
            percent(trial.script.target)
        )
    });
    let high = trials.iter().find(|trial| {
        let expected = trial.script.target * sample_at(trial, 1).queries as f64;
        overshoot(trial) > 1.2 + 4.0 / expected.sqrt()
    });
    Finding::pass(format!("Measured {}", list(pairs, "and"))).remark(high.map(|trial| {
        format!(
            "It gives {}. Does k follow p? It should be m/n · ln 2.",
            describe(trial)
        )
    }))
}

/// Whether a rate on realistic keys is far above or below the one on `random` keys, though none
/// has failed yet.
pub fn is_erratic(trials: &[Rc<Trial>], random: &Trial) -> bool {
    let ratios = || trials.iter().map(|trial| overshoot(trial));
    let usual = if random.is_complete() {
        overshoot(random)
    } else {
        0.0
    };
    // An oversized filter has too few false positives to compare.
    usual > 0.5
        && ratios().all(|ratio| ratio <= MAX_ELSEWHERE)
        && ratios().any(|ratio| !(0.45..1.7).contains(&(ratio / usual)))
}

pub fn realistic_keys(trials: &[Rc<Trial>]) -> Finding {
    let worst = trials
        .iter()
        .max_by(|a, b| overshoot(a).total_cmp(&overshoot(b)));
    let worst = worst.expect("the check has scripts");
    let example = Item(keys(0..1).start + 7).label(worst.script.style);
    let summary = format!("{}, on keys like {example}", against_target(worst));
    if overshoot(worst) > MAX_ELSEWHERE {
        return Finding::fail(summary, worst);
    }
    let rate = percent(sample_at(worst, 1).rate());
    let remark = format!("It gives {summary}. A hash that mixes better would not mind them.");
    Finding::pass(format!(
        "At most {rate} false positives on consecutive keys"
    ))
    .remark((overshoot(worst) > 1.8).then_some(remark))
}

pub fn at_a_million(trial: &Rc<Trial>) -> Finding {
    if overshoot(trial) > MAX_AT_A_MILLION {
        return Finding::fail(against_target(trial), trial);
    }
    Finding::pass(against_target(trial))
}

pub fn huge(trial: &Rc<Trial>) -> Finding {
    let (sample, m) = (trial.samples()[0], ideal_m(&trial.script));
    let bits = compact(m);
    let expected = sizing::forecast(sample.added, m as u64, 1) * sample.queries as f64;
    if sample.maybes as f64 <= expected * MAX_WHEN_HUGE {
        return Finding::pass(format!("Works with {bits} bits, which is beyond 2³¹"));
    }
    let measured = plural(sample.maybes, "false positive");
    Finding::fail(
        format!("{measured} where {bits} bits would give about {expected:.0}"),
        trial,
    )
}
