//! Problems about filters that are merged, layered, or put to work.

use super::Generated;
use super::estimate::{
    CLOSE, LOOSE, ONLY_THE_FILL, forecast_working, leeway, number, percent, power_working, rough,
    sized, spoken,
};
use crate::course::drill::rng::SeededRng;
use crate::course::question::Unit;
use crate::filter::sizing::{self, Sizing};
use crate::text::human::commas;

pub fn union(rng: &mut SeededRng) -> Generated {
    let (a, b) = (
        rng.roll(25..=39) as f64 / 100.0,
        rng.roll(40..=50) as f64 / 100.0,
    );
    let k = rng.roll(4..=6) as u32;
    let fill = 1.0 - (1.0 - a) * (1.0 - b);
    let all = |chance: f64| chance.powf(k.into());
    Generated {
        prompt: format!(
            "Two filters with the same size and hash, and k = {k}, have no item in common. One \
             has {} of its bits set, the other {}. What is the false positive rate of their OR? \
             {}",
            percent(a),
            percent(b),
            leeway(LOOSE)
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
            LOOSE,
            [
                (
                    all(a) + all(b),
                    "That is for asking each filter in turn. After OR, a non-member can take some \
                     bits from each.",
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

pub fn layers(rng: &mut SeededRng) -> Generated {
    let first = rng.roll(1..=9) as f64 / rng.pick(&[1_000.0, 10_000.0]);
    let ratio: f64 = rng.pick(&[0.4, 0.5, 0.6, 0.7, 0.75, 0.8]);
    let total = first / (1.0 - ratio);
    Generated {
        prompt: format!(
            "A scalable filter's first layer has a rate of {}, and each new layer has {ratio} \
             times the rate of the one before. What bound does that put on the whole filter's \
             rate, however far it grows? {}",
            percent(first),
            leeway(CLOSE)
        ),
        hint: "A query asks every layer. Sum the geometric series.",
        solution: format!(
            "A maybe from any layer is a maybe, so the rates at most add up: p₀(1 + r + r² + …) = \
             p₀/(1 − r) = {}/{} = {}.",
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
                    "That is the first layer alone. Every later layer adds its own false \
                     positives.",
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

pub fn wasted_reads(rng: &mut SeededRng) -> Generated {
    let files = rng.roll(4..=12);
    let p = rng.pick(&[0.005, 0.01, 0.02]);
    let lookups = rng.roll(2..=9) * 10_000;
    let checks = (lookups * files) as f64;
    let wasted = (checks * p).round();
    Generated {
        prompt: format!(
            "An LSM store gets {} lookups a second for keys that it does not hold. Each must rule \
             out {files} table files, and each file has a {} filter. How many needless file reads \
             are there a second? {}",
            commas(lookups),
            percent(p),
            leeway(CLOSE)
        ),
        hint: "Every filter asked is one more chance of a false positive.",
        solution: format!(
            "A file is read only on a false positive: {} × {files} × {} = {} a second, against {} \
             with no filters.",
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
                    "A filter rules out most absent keys, not all: each false positive costs a \
                     read.",
                ),
            ],
        ),
    }
}

pub fn short_index(rng: &mut SeededRng) -> Generated {
    const REACHED: u64 = 1 << 31;
    let Sizing { n, p, m, k } = sized(
        rng.roll(40..=65) * 10_000_000,
        rng.pick(&[0.01, 0.005, 0.002, 0.001]),
    );
    Generated {
        prompt: format!(
            "A filter holds the {} items it was sized for, at {}: {} bits, and k = {k}. But its \
             positions come from a non-negative 32-bit `int`. What is its real rate? {}",
            spoken(n),
            percent(p),
            spoken(m),
            leeway(LOOSE)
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
            LOOSE,
            [
                (
                    p,
                    "That needs all of the bits, and an int cannot reach them all.",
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
