//! Problems about how often a filter is wrong.

use super::Draft;
use super::estimate::{
    forecast_working, item_count, leeway, number, percent, power_working, rough, sized, spoken,
};
use crate::filter::sizing::{self, Sizing};
use crate::interview::dice::Dice;
use crate::question::Unit;
use crate::workbench::human::commas;

/// A power magnifies every rounding on the way to it, so rates get more room than sizes.
const TOLERANCE: f64 = 0.15;
/// For answers that take only a product or a quotient.
const CLOSE: f64 = 0.1;

const ONLY_THE_FILL: &str = "That is the fill: the chance that one probe hits a 1. All k must.";

pub fn from_fill(dice: &mut Dice) -> Draft {
    let m = dice.pick(&[1, 2, 4, 5, 8]) * dice.pick(&[1_000, 10_000]);
    let ones = m * dice.pick(&[20, 25, 30, 35, 40, 45, 55, 60]) / 100;
    let k = dice.roll(3..=5) as u32;
    let fill = ones as f64 / m as f64;
    let all = |chance: f64| chance.powf(k.into());
    let (m, ones) = (commas(m), commas(ones));
    Draft {
        prompt: format!(
            "A filter has {m} bits, of which {ones} are 1, and k = {k}. What is the chance that an item never added answers maybe? {}",
            leeway(CLOSE)
        ),
        hint: "What is the chance for one probe? How many must succeed?",
        solution: format!(
            "One probe hits a 1 with chance {ones}/{m} = {}, and all {k} must. {}",
            rough(fill),
            power_working(fill, k)
        ),
        expects: number(
            all(fill),
            Unit::Rate,
            CLOSE,
            [
                (fill, ONLY_THE_FILL),
                (
                    all(1.0 - fill),
                    "That is the chance that every probe hits a 0. A maybe needs ones.",
                ),
                (
                    1.0 - all(1.0 - fill),
                    "That is the chance of at least one 1. A maybe needs all k.",
                ),
                (
                    fill / f64::from(k),
                    "Independent chances multiply: raise the fill to the power k.",
                ),
            ],
        ),
    }
}

pub fn forecast(dice: &mut Dice) -> Draft {
    let n = item_count(dice);
    let m = n * dice.roll(6..=10);
    let k = dice.roll(3..=5) as u32;
    let load = f64::from(k) * n as f64 / m as f64;
    Draft {
        prompt: format!(
            "You will put {} items into {} bits, with k = {k}. What false-positive rate do you expect? {}",
            spoken(n),
            spoken(m),
            leeway(TOLERANCE)
        ),
        hint: "A bit stays 0 with chance e^(−kn/m). Find the fill first.",
        solution: forecast_working(n, m, k),
        expects: number(
            sizing::forecast(n, m, k),
            Unit::Rate,
            TOLERANCE,
            [
                (
                    load.powf(k.into()),
                    "kn/m overstates the fill: many probes land on a bit that is already 1.",
                ),
                (sizing::expected_fill(n, m, k), ONLY_THE_FILL),
                (
                    sizing::expected_fill(n, m, 1).powf(k.into()),
                    "Each item sets k bits, so the exponent is −kn/m, not −n/m.",
                ),
            ],
        ),
    }
}

pub fn overload(dice: &mut Dice) -> Draft {
    let Sizing { n, p, m, k } = sized(item_count(dice), dice.pick(&[0.01, 0.005, 0.002, 0.001]));
    let factor = dice.pick(&[2.0, 2.5, 3.0]);
    let held = (n as f64 * factor) as u64;
    Draft {
        prompt: format!(
            "A filter was sized for {} items at {}: {} bits, and k = {k}. It now holds {}. What is its rate? {}",
            spoken(n),
            percent(p),
            spoken(m),
            spoken(held),
            leeway(TOLERANCE)
        ),
        hint: "m and k are fixed. Put the real count into (1 − e^(−kn/m))^k.",
        solution: format!(
            "With the real count, {} That is {:.0} times the target, from {factor} times the items.",
            forecast_working(held, m, k),
            sizing::forecast(held, m, k) / p
        ),
        expects: number(
            sizing::forecast(held, m, k),
            Unit::Rate,
            TOLERANCE,
            [
                (
                    p * factor,
                    "The rate does not grow in step with the items: it is the fill to the power k.",
                ),
                (p, "The target holds only up to the planned count."),
                (sizing::expected_fill(held, m, k), ONLY_THE_FILL),
            ],
        ),
    }
}

pub fn base_rate(dice: &mut Dice) -> Draft {
    const QUERIES: f64 = 100_000.0;
    let p = dice.pick(&[0.01, 0.02, 0.03, 0.04, 0.05]);
    let one_in = dice.pick(&[200, 250, 400, 500, 1_000, 2_000, 2_500, 5_000]);
    let members = QUERIES / one_in as f64;
    let mistaken = (QUERIES - members) * p;
    let right = members / (members + mistaken);
    let false_maybes = commas(mistaken.round() as u64);
    Draft {
        prompt: format!(
            "A filter's false-positive rate is {}, and 1 query in {} is for a member. What share of its maybes are true? {}",
            percent(p),
            commas(one_in),
            leeway(CLOSE)
        ),
        hint: "Take 100,000 queries. Count the true maybes, then the false ones.",
        solution: format!(
            "Of 100,000 queries, {members} are for members, and all get a maybe. So do {} of the rest, about {false_maybes}. The true share is {members}/({members} + {false_maybes}) ≈ {}.",
            percent(p),
            percent(right)
        ),
        expects: number(
            right,
            Unit::Rate,
            CLOSE,
            [
                (
                    1.0 - p,
                    "That is the share of strangers who get a no. Strangers far outnumber members, so even their rare maybes do.",
                ),
                (
                    members / QUERIES,
                    "That is the share of all queries. Count only those that got a maybe.",
                ),
                (1.0 - right, "That is the share of maybes that are false."),
            ],
        ),
    }
}

pub fn union(dice: &mut Dice) -> Draft {
    let (a, b) = (
        dice.roll(25..=39) as f64 / 100.0,
        dice.roll(40..=50) as f64 / 100.0,
    );
    let k = dice.roll(4..=6) as u32;
    let fill = 1.0 - (1.0 - a) * (1.0 - b);
    let all = |chance: f64| chance.powf(k.into());
    Draft {
        prompt: format!(
            "Two like filters with k = {k} have no item in common. One has {} of its bits set, the other {}. What is the false-positive rate of their OR? {}",
            percent(a),
            percent(b),
            leeway(TOLERANCE)
        ),
        hint: "A bit of the result is 0 only if it is 0 on both sides.",
        solution: format!(
            "A bit stays 0 only if it is 0 in both, so the fill is 1 − {} × {} = {}. {}",
            rough(1.0 - a),
            rough(1.0 - b),
            rough(fill),
            power_working(fill, k)
        ),
        expects: number(
            all(fill),
            Unit::Rate,
            TOLERANCE,
            [
                (
                    all(a) + all(b),
                    "That is for asking each filter in turn. After OR, a stranger can take some bits from each.",
                ),
                (
                    all(a + b),
                    "Fills do not add: some bits are set on both sides.",
                ),
                (all(a * b), "That is the rate of their AND."),
                (fill, ONLY_THE_FILL),
            ],
        ),
    }
}

pub fn layers(dice: &mut Dice) -> Draft {
    let first = dice.roll(1..=9) as f64 / dice.pick(&[1_000.0, 10_000.0]);
    let ratio: f64 = dice.pick(&[0.4, 0.5, 0.6, 0.7, 0.75, 0.8]);
    let total = first / (1.0 - ratio);
    Draft {
        prompt: format!(
            "A scalable filter's first layer has a rate of {}, and each new layer has {ratio} times the rate of the one before. What bound does that put on the whole filter's rate, however far it grows? {}",
            percent(first),
            leeway(CLOSE)
        ),
        hint: "A query asks every layer. Sum the geometric series.",
        solution: format!(
            "A maybe from any layer is a maybe, so the rates at most add up: p₀(1 + r + r² + …) = p₀/(1 − r) = {}/{} = {}.",
            percent(first),
            rough(1.0 - ratio),
            percent(total)
        ),
        expects: number(
            total,
            Unit::Rate,
            CLOSE,
            [
                (
                    first,
                    "That is the first layer alone. Every later layer adds its own false positives.",
                ),
                (
                    first * ratio,
                    "That is the second layer alone. A query asks every layer.",
                ),
                (
                    total * ratio,
                    "That sums the later layers, but leaves out the first.",
                ),
            ],
        ),
    }
}

pub fn wasted_reads(dice: &mut Dice) -> Draft {
    let files = dice.roll(4..=12);
    let p = dice.pick(&[0.005, 0.01, 0.02]);
    let lookups = dice.roll(2..=9) * 10_000;
    let checks = (lookups * files) as f64;
    let wasted = (checks * p).round();
    Draft {
        prompt: format!(
            "An LSM store gets {} lookups a second for keys that it does not hold. Each must rule out {files} table files, and each file has a {} filter. How many needless file reads are there a second? {}",
            commas(lookups),
            percent(p),
            leeway(CLOSE)
        ),
        hint: "Every filter asked is one more chance of a false positive.",
        solution: format!(
            "A file is read only on a false positive: {} × {files} × {} = {} a second, against {} with no filters.",
            commas(lookups),
            percent(p),
            commas(wasted as u64),
            commas(lookups * files)
        ),
        expects: number(
            wasted,
            Unit::Plain,
            CLOSE,
            [
                (
                    (lookups as f64 * p).round(),
                    "That is for one file. Each lookup asks the filter of every file.",
                ),
                (
                    checks,
                    "That is the number of filter checks. Only a maybe leads to a read.",
                ),
                (
                    0.0,
                    "A filter rules out most absent keys, not all: each false positive costs a read.",
                ),
            ],
        ),
    }
}

pub fn short_index(dice: &mut Dice) -> Draft {
    const REACHED: u64 = 1 << 31;
    let Sizing { n, p, m, k } = sized(
        dice.roll(40..=65) * 10_000_000,
        dice.pick(&[0.01, 0.005, 0.002, 0.001]),
    );
    Draft {
        prompt: format!(
            "A filter holds the {} items it was sized for, at {}: {} bits, and k = {k}. But its positions come from a non-negative 32-bit `int`. What is its real rate? {}",
            spoken(n),
            percent(p),
            spoken(m),
            leeway(TOLERANCE)
        ),
        hint: "How many different bits can such an int reach? That is the real m.",
        solution: format!(
            "Only 2³¹ bits, or {}, are ever reached. With that as m, {}",
            spoken(REACHED),
            forecast_working(n, REACHED, k)
        ),
        expects: number(
            sizing::forecast(n, REACHED, k),
            Unit::Rate,
            TOLERANCE,
            [
                (
                    p,
                    "That needs all of the bits, and an int cannot reach most of them.",
                ),
                (
                    sizing::forecast(n, 2 * REACHED, k),
                    "That is for 2³² bits. Without its sign bit, an int reaches 2³¹.",
                ),
                (sizing::expected_fill(n, REACHED, k), ONLY_THE_FILL),
            ],
        ),
    }
}
