//! Problems about how often a filter is wrong.

use super::Generated;
use super::estimate::{
    CLOSE, LOOSE, ONLY_THE_FILL, forecast_working, item_count, leeway, number, percent,
    power_working, rough, sized, spoken,
};
use crate::course::drill::rng::SeededRng;
use crate::course::question::Unit;
use crate::filter::sizing::{self, Sizing};
use crate::text::human::commas;

pub fn from_fill(rng: &mut SeededRng) -> Generated {
    let m = rng.pick(&[1, 2, 4, 5, 8]) * rng.pick(&[1_000, 10_000]);
    let ones = m * rng.pick(&[20, 25, 30, 35, 40, 45, 55, 60]) / 100;
    let k = rng.roll(3..=5) as u32;
    let fill = ones as f64 / m as f64;
    let all = |chance: f64| chance.powf(k.into());
    let (m, ones) = (commas(m), commas(ones));
    Generated {
        prompt: format!(
            "A filter has {m} bits, of which {ones} are 1, and k = {k}. What is the chance that \
             an item never added answers maybe? {}",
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

pub fn forecast(rng: &mut SeededRng) -> Generated {
    let n = item_count(rng);
    let m = n * rng.roll(6..=10);
    let k = rng.roll(3..=5) as u32;
    let load = f64::from(k) * n as f64 / m as f64;
    Generated {
        prompt: format!(
            "You will put {} items into {} bits, with k = {k}. What false positive rate do you \
             expect? {}",
            spoken(n),
            spoken(m),
            leeway(LOOSE)
        ),
        hint: "A bit stays 0 with chance e^(−kn/m). Find the fill first.",
        solution: forecast_working(n, m, k),
        expects: number(
            sizing::forecast(n, m, k),
            Unit::Rate,
            LOOSE,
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

pub fn overload(rng: &mut SeededRng) -> Generated {
    let Sizing { n, p, m, k } = sized(item_count(rng), rng.pick(&[0.01, 0.005, 0.002, 0.001]));
    let factor = rng.pick(&[2.0, 2.5, 3.0]);
    let held = (n as f64 * factor) as u64;
    Generated {
        prompt: format!(
            "A filter was sized for {} items at {}: {} bits, and k = {k}. It now holds {}. What \
             is its rate? {}",
            spoken(n),
            percent(p),
            spoken(m),
            spoken(held),
            leeway(LOOSE)
        ),
        hint: "m and k are fixed. Put the real count into (1 − e^(−kn/m))^k.",
        solution: format!(
            "With the real count, {} That is {:.0} times the target, from {factor} times the \
             items.",
            forecast_working(held, m, k),
            sizing::forecast(held, m, k) / p
        ),
        expects: number(
            sizing::forecast(held, m, k),
            Unit::Rate,
            LOOSE,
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

pub fn base_rate(rng: &mut SeededRng) -> Generated {
    const QUERIES: f64 = 100_000.0;
    let p = rng.pick(&[0.01, 0.02, 0.03, 0.04, 0.05]);
    let one_in = rng.pick(&[200, 250, 400, 500, 1_000, 2_000, 2_500, 5_000]);
    let members = QUERIES / one_in as f64;
    let mistaken = (QUERIES - members) * p;
    let right = members / (members + mistaken);
    let false_maybes = commas(mistaken.round() as u64);
    Generated {
        prompt: format!(
            "A filter's false positive rate is {}, and 1 query in {} is for a member. What share \
             of its maybes are true? {}",
            percent(p),
            commas(one_in),
            leeway(CLOSE)
        ),
        hint: "Take 100,000 queries. Count the true maybes, then the false ones.",
        solution: format!(
            "Of 100,000 queries, {members} are for members, and all get a maybe. So do {} of the \
             rest, about {false_maybes}. The true share is {members}/({members} + {false_maybes}) \
             ≈ {}.",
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
                    "That is the share of non-members who get a no. Strangers far outnumber \
                     members, so even their rare maybes do.",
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
