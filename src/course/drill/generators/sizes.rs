//! Problems that lead from some of n, p, m and k to the others.

use std::f64::consts::{LN_2, LN_10};

use super::Generated;
use super::estimate::{
    CLOSE, forecast_working, item_count, leeway, number, percent, rough, sized, spoken,
};
use crate::course::drill::rng::SeededRng;
use crate::course::question::Unit;
use crate::filter::sizing::{self, Sizing};
use crate::text::human;

const TARGETS: [f64; 8] = [0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001, 0.00001];

const LOWER_BOUND: &str = "That is log₂(1/p) bits per item, the lower bound for any filter. A \
    Bloom filter needs 1.44 times that.";
const WRONG_LOG: &str = "That comes from log₁₀. The formula takes the natural logarithm of p.";

fn bits_working(Sizing { n, p, m, .. }: Sizing) -> String {
    let each = rough(sizing::bits_per_item(p));
    format!(
        "An item takes −ln({p}) / (ln 2)² = {each} bits, so m = {} × {each} ≈ {} bits.",
        spoken(n),
        spoken(m)
    )
}

pub fn bits(rng: &mut SeededRng) -> Generated {
    let plan @ Sizing { n, p, m, .. } = sized(item_count(rng), rng.pick(&TARGETS));
    let m = m as f64;
    Generated {
        prompt: format!(
            "How many bits does a Bloom filter need for {} items at a false positive rate of {}? \
             {}",
            spoken(n),
            percent(p),
            leeway(CLOSE)
        ),
        hint: "m = −n·ln p / (ln 2)². That is 4.8 bits per item for each factor of ten.",
        solution: bits_working(plan),
        expects: number(
            m,
            Unit::Plain,
            CLOSE,
            [
                (n as f64 * sizing::lower_bound_bits(p), LOWER_BOUND),
                (m / LN_10, WRONG_LOG),
                (
                    m / 8.0,
                    "That is the size in bytes. The question asks for bits.",
                ),
                (
                    sizing::bits_per_item(p),
                    "That is for one item. Multiply by n.",
                ),
            ],
        ),
    }
}

pub fn memory(rng: &mut SeededRng) -> Generated {
    let plan @ Sizing { n, p, m, .. } = sized(item_count(rng), rng.pick(&TARGETS));
    let things = rng.pick(&["URLs", "email addresses", "file paths", "search queries"]);
    let length = rng.roll(3..=9) * 10;
    let bytes = crate::filter::sizing::bytes_for(m);
    Generated {
        prompt: format!(
            "How much memory does a Bloom filter take for {} {things} of about {length} bytes \
             each, at {}? Give a unit, such as MB. {}",
            spoken(n),
            percent(p),
            leeway(CLOSE)
        ),
        hint: "Find the bits per item from p alone, then turn bits into bytes.",
        solution: format!(
            "{} Divided by 8, that is {} bytes, or {}. The items' length plays no part.",
            bits_working(plan),
            spoken(bytes),
            human::bytes(bytes)
        ),
        expects: number(
            bytes as f64,
            Unit::Bytes,
            CLOSE,
            [
                (m as f64, "That takes each bit for a byte. Divide by 8."),
                (n as f64 * sizing::lower_bound_bits(p) / 8.0, LOWER_BOUND),
                (
                    (n * length) as f64,
                    "That is the size of the items themselves, which a filter does not store.",
                ),
                (bytes as f64 / LN_10, WRONG_LOG),
            ],
        ),
    }
}

pub fn hashes(rng: &mut SeededRng) -> Generated {
    let plan @ Sizing { n, p, m, k } = sized(item_count(rng), rng.pick(&TARGETS));
    let each = m as f64 / n as f64;
    Generated {
        prompt: format!(
            "A filter is sized for {} items at {}. How many hashes should it use? (One more or \
             fewer is fine.)",
            spoken(n),
            percent(p)
        ),
        hint: "At the best k, half the bits are set, so each hash halves the rate.",
        solution: format!(
            "{} Then k = (m/n)·ln 2 = {}, which rounds to {k}. The short way is k = log₂(1/p), \
             whatever n is.",
            bits_working(plan),
            rough(each * LN_2)
        ),
        expects: number(
            k.into(),
            Unit::Plain,
            1.0 / f64::from(k),
            [
                (
                    each.round(),
                    "That is the bits per item, m/n. Multiply by ln 2.",
                ),
                (
                    -p.log10().round(),
                    "That is log₁₀(1/p). Each hash halves the rate, so take log₂.",
                ),
                (
                    -p.ln().round(),
                    "That is ln(1/p). Each hash halves the rate, so take log₂.",
                ),
            ],
        ),
    }
}

pub fn budget(rng: &mut SeededRng) -> Generated {
    /// The rate is exponential in the bits per item, so a rule of thumb lands further off.
    const WIDE: f64 = 0.25;
    let n = rng.pick(&[1, 2, 3, 4, 5]) * rng.pick(&[8_000_000, 40_000_000]);
    // Not 15: its k of 10.4 rounds so far that (1/2)^k misses by more than the tolerance.
    let each = rng.pick(&[7, 9, 10, 11, 12, 13, 14, 16]);
    let m = n * each;
    let k = sizing::best_k(n, m);
    Generated {
        prompt: format!(
            "You can spare {} MB (a million bytes each) for a filter of {} items. With the best \
             k, what false positive rate do you get? {}",
            m / 8_000_000,
            spoken(n),
            leeway(WIDE)
        ),
        hint: "The best k is the bits per item times ln 2, and the rate is about (1/2)^k.",
        solution: format!(
            "That is {} bits, or {each} per item, and k = {each}·ln 2 rounds to {k}. Then {}",
            spoken(m),
            forecast_working(n, m, k)
        ),
        expects: number(
            sizing::forecast(n, m, k),
            Unit::Rate,
            WIDE,
            [
                (
                    sizing::forecast(n, m / 8, sizing::best_k(n, m / 8)),
                    "That takes each byte for one bit. A byte has 8.",
                ),
                (
                    0.5f64.powf(each as f64),
                    "Halving with every bit is the best that any filter can do. A Bloom filter \
                     halves with every 1.44.",
                ),
                (
                    sizing::forecast(n, m, 1),
                    "That is the rate with one hash. The best k does far better.",
                ),
            ],
        ),
    }
}

pub fn items(rng: &mut SeededRng) -> Generated {
    let m = item_count(rng);
    let k = rng.roll(4..=8) as u32;
    let ones = m / 100 * rng.roll(55..=75);
    let fill = ones as f64 / m as f64;
    let items = sizing::items_from_fill(ones, m, k)
        .expect("the filter is not full")
        .round();
    let settings = items * f64::from(k);
    Generated {
        prompt: format!(
            "A filter has {} bits and k = {k}, and {} of the bits are 1. About how many different \
             items does it hold? {}",
            spoken(m),
            percent(fill),
            leeway(CLOSE)
        ),
        hint: "The share of zeros is e^(−kn/m). Solve for n.",
        solution: format!(
            "The share of zeros is e^(−kn/m), so n = −(m/k)·ln(1 − fill) = −({}/{k}) × ln({}) ≈ \
             {}.",
            spoken(m),
            rough(1.0 - fill),
            spoken(items as u64)
        ),
        expects: number(
            items,
            Unit::Plain,
            CLOSE,
            [
                (
                    ones as f64 / f64::from(k),
                    "ones/k supposes that no two probes ever shared a bit. Many have, so there \
                     are more items.",
                ),
                (
                    settings,
                    "That is the number of probes made, kn. Divide by k.",
                ),
                (
                    ones as f64,
                    "That is the number of set bits. Each item sets up to k of them.",
                ),
            ],
        ),
    }
}
