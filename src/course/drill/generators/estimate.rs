//! What the numeric problems share: tolerances, likely slips, and numbers as they are spoken.

use crate::course::drill::rng::SeededRng;
use crate::course::question::{Expects, Mistake, Number, Unit};
use crate::filter::sizing::{self, Sizing};
use crate::text::human;

/// The tolerance for a size or a short calculation. It lets "ten bits per item" stand for 9.59.
pub const CLOSE: f64 = 0.1;
/// The tolerance for a rate of several steps: a power magnifies every rounding on the way to it.
pub const LOOSE: f64 = 0.15;

pub const ONLY_THE_FILL: &str = "That is the fill: the chance that one probe hits a 1. All k must.";

/// A number to work out, and the slips that lead elsewhere. A slip is left out if it could be
/// taken for the answer or for an earlier slip, or is a chance above 1.
pub fn number<const N: usize>(
    value: f64,
    unit: Unit,
    tolerance: f64,
    slips: [(f64, &str); N],
) -> Expects {
    let apart = |a: f64, b: f64| (a - b).abs() > (a.abs() + b.abs()) * tolerance;
    let mut mistakes: Vec<Mistake<f64>> = Vec::new();
    for (answer, why) in slips {
        let possible = unit != Unit::Rate || answer <= 1.0;
        if possible
            && apart(answer, value)
            && mistakes.iter().all(|known| apart(answer, known.answer))
        {
            mistakes.push(Mistake {
                answer,
                why: why.to_owned(),
            });
        }
    }
    Expects::Number(Number {
        value,
        tolerance,
        unit,
        mistakes,
    })
}

/// Tells the learner how close is close enough.
pub fn leeway(tolerance: f64) -> String {
    format!("(Within {:.0}% of the answer is fine.)", tolerance * 100.0)
}

/// A round number of items, from 2 to 900 million.
pub fn item_count(rng: &mut SeededRng) -> u64 {
    rng.pick(&[2, 3, 4, 5, 6, 7, 8, 9]) * rng.pick(&[1, 10, 100]) * 1_000_000
}

/// The filter that the engine would build.
pub fn sized(n: u64, p: f64) -> Sizing {
    sizing::solve(Some(n), Some(p), None, None).expect("drills use ordinary sizes")
}

/// Three significant digits: enough to follow the working on a calculator.
pub fn rough(number: f64) -> String {
    human::significant(number, 3)
}

/// A share as a [`rough`] percentage.
pub fn percent(share: f64) -> String {
    rough(share * 100.0) + "%"
}

/// `20 million`, `1.5 billion`.
pub fn spoken(count: u64) -> String {
    match count {
        1_000_000_000.. => rough(count as f64 / 1e9) + " billion",
        1_000_000.. => rough(count as f64 / 1e6) + " million",
        _ => human::commas(count),
    }
}

/// The working from a filter's load to its rate.
pub fn forecast_working(n: u64, m: u64, k: u32) -> String {
    let load = rough(f64::from(k) * n as f64 / m as f64);
    let fill = sizing::expected_fill(n, m, k);
    format!(
        "kn/m = {load}, so the fill is 1 − e^(−{load}) = {}. {}",
        rough(fill),
        power_working(fill, k)
    )
}

/// The working from a filter's fill to its rate.
pub fn power_working(fill: f64, k: u32) -> String {
    format!(
        "The rate is {}{} ≈ {}.",
        rough(fill),
        human::superscript(k),
        percent(fill.powf(k.into()))
    )
}
