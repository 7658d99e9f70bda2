//! Estimating a filter's m and k from outside, by how its false positive rate climbs as it fills.

use std::f64::consts::LN_2;

use super::item::{FILM, keys};
use super::script::Script;
use super::trial::{Sample, Trial};
use crate::filter::sizing;
use crate::text::human::{commas, percent};

/// How full the filter is at each measurement, and how many queries that takes.
const LOADS: [(f64, u32); 11] = [
    (1.0 / 256.0, 1_000),
    (1.0 / 64.0, 4_000),
    (1.0 / 16.0, 6_000),
    (0.25, 3_000),
    (0.5, 3_000),
    (1.0, 20_000),
    (1.5, 5_000),
    (2.0, 5_000),
    (3.0, 5_000),
    (4.0, 3_000),
    (6.0, 2_000),
];
const MAX_K: u32 = 40;
/// The most that the squared errors may add up to, in standard deviations. Independent probes
/// give about one for each load.
const MAX_MISFIT: f64 = 35.0;

/// Fills a filter from nearly empty to six times `scale` items, and measures it on the way.
pub fn profile(capacity: u32, target: f64, scale: u32) -> Script {
    let mut script = Script::new(capacity, target).query(FILM);
    let (mut added, mut absent) = (0, 6 * scale);
    for (load, queries) in LOADS {
        let count = (load * f64::from(scale)) as u32;
        script = script
            .add(keys(added..count))
            .query(keys(absent..absent + queries));
        (added, absent) = (count, absent + queries);
    }
    script.query(keys(0..scale))
}

/// The m that the sizing formula gives.
pub fn ideal_m(script: &Script) -> f64 {
    (sizing::bits_per_item(script.target) * f64::from(script.capacity)).ceil()
}

/// The m and k of the textbook filter that behaves most like the program's, beside the right ones.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct Shape {
    pub n: u32,
    pub p: f64,
    pub m: u64,
    pub k: u32,
    pub ideal_m: u64,
    pub ideal_k: u32,
    /// Whether that filter explains the measurements, as it does when probes are independent.
    pub fits: bool,
}

impl Shape {
    /// `None` if the trial says too little, because nearly every answer was the same.
    pub fn of(trial: &Trial) -> Option<Self> {
        let (m, k, fits) = fit(&trial.samples()).filter(|_| trial.is_complete())?;
        let (n, p) = (trial.script.capacity, trial.script.target);
        let ideal_m = ideal_m(&trial.script);
        // More than three digits would be noise.
        let unit = 10_f64.powf((m.log10().floor() - 2.0).max(0.0));
        Some(Self {
            n,
            p,
            m: ((m / unit).round() * unit) as u64,
            k,
            ideal_m: ideal_m as u64,
            ideal_k: (ideal_m / f64::from(n) * LN_2).round() as u32,
            fits,
        })
    }

    /// m as a multiple of the right m.
    pub fn size_ratio(self) -> f64 {
        self.m as f64 / self.ideal_m as f64
    }

    /// Whether the estimate of m is within a tenth of `m`.
    pub fn has_about(self, m: f64) -> bool {
        (self.m as f64 / m - 1.0).abs() < 0.1
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let like = if self.fits {
            "like"
        } else {
            "unlike any textbook filter. The nearest has"
        };
        write!(
            f,
            "For n = {} and p = {}, it behaves {like} m ≈ {} bits and k ≈ {}. The formulas give \
             m = {} and k = {}.",
            commas(self.n.into()),
            percent(self.p),
            commas(self.m),
            self.k,
            commas(self.ideal_m),
            self.ideal_k
        )
    }
}

/// The m and k with the least squared error, and whether chance explains that error.
fn fit(samples: &[Sample]) -> Option<(f64, u32, bool)> {
    let telling = |sample: &&Sample| sample.maybes >= 10 && sample.queries - sample.maybes >= 10;
    if samples.iter().filter(telling).count() < 2 {
        return None;
    }
    // The arcsine of a rate's root has a variance of 1 / (4 · queries), whatever the rate.
    let misfit = |m: f64, k: u32, extra_variance: f64| -> f64 {
        let error = |sample: &Sample| {
            let forecast = sizing::forecast(sample.added, m as u64, k);
            let gap = sample.rate().sqrt().asin() - forecast.sqrt().asin();
            4.0 * gap * gap / (1.0 / sample.queries as f64 + extra_variance)
        };
        samples.iter().map(error).sum()
    };
    let best_m = |k: u32| {
        // Searches log₂ m from 3 to 35, and then twice more, ever closer round the best.
        [1.0, 1.0 / 16.0, 1.0 / 256.0]
            .iter()
            .fold(19.0, |middle: f64, step| {
                let tries = (-16..=16).map(|at| middle + f64::from(at) * step);
                let scored = tries.map(|log| (misfit(log.exp2(), k, 0.0), log));
                scored
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .map_or(middle, |best| best.1)
            })
    };
    let shapes = (1..=MAX_K).map(|k| (best_m(k).exp2(), k));
    let (m, k) = shapes.min_by(|a, b| misfit(a.0, a.1, 0.0).total_cmp(&misfit(b.0, b.1, 0.0)))?;
    // The fill of one filter strays from the forecast too, and more so in a small one.
    Some((m, k, misfit(m, k, 4.0 / m) < MAX_MISFIT))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(rate: impl Fn(u64) -> f64) -> Vec<Sample> {
        let sample = |&(load, queries): &(f64, u32)| {
            let added = (load * 4_000.0) as u64;
            let maybes = (rate(added) * f64::from(queries)).round() as u64;
            Sample {
                added,
                maybes,
                queries: queries.into(),
            }
        };
        LOADS.iter().map(sample).collect()
    }

    #[test]
    fn textbook_filters_are_recognised() {
        for (m, k) in [(38_341, 7), (38_341, 1), (65_536, 12), (5_000, 3), (800, 1)] {
            let found = fit(&measured(|added| sizing::forecast(added, m, k))).unwrap();
            assert!((found.0 / m as f64 - 1.0).abs() < 0.01, "{found:?}");
            assert_eq!((found.1, found.2), (k, true));
        }
    }

    #[test]
    fn colliding_hashes_fit_nothing_and_a_set_says_nothing() {
        let floored = |added| sizing::forecast(added, 38_341, 7).max(added as f64 / 100_000.0);
        assert!(!fit(&measured(floored)).unwrap().2);
        assert!(fit(&measured(|_| 0.0)).is_none());
    }
}
