//! A measured rate and its 95% interval.

/// A value worked out from counted false positives, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The value observed.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// How many queries for items never added were answered "maybe".
    pub hits: u64,
    /// How many such queries were made, over all the filters.
    pub queries: u64,
    /// How many filters they were shared among.
    pub filters: u64,
}

impl Estimate {
    /// The false positive rate of filters that each took `queries_each` queries.
    ///
    /// With one filter the interval covers that filter's rate. With many it covers the
    /// average rate of all filters built that way.
    pub(super) fn rate(hits_each: &[u64], queries_each: u64) -> Self {
        let filters = hits_each.len() as u64;
        let (hits, queries) = (hits_each.iter().sum(), filters * queries_each);
        let value = hits as f64 / queries as f64;
        let (low, high) = if hits == 0 {
            // The highest rate that gives no hits in one run out of twenty.
            (0.0, -(0.05f64.ln() / queries as f64).exp_m1())
        } else if filters == 1 {
            wilson(value, queries as f64, Z)
        } else {
            let freedom = (filters - 1) as f64;
            let deviation = |&hits: &u64| (hits as f64 / queries_each as f64 - value).powi(2);
            let variance = hits_each.iter().map(deviation).sum::<f64>() / freedom / filters as f64;
            // Queries to one filter share its luck, so they count as fewer independent ones.
            let independent = (value * (1.0 - value) / variance).min(queries as f64);
            // Student's t, to within 0.1% from twenty filters up.
            wilson(value, independent, Z + 2.5 / freedom)
        };
        Self {
            value,
            low,
            high,
            hits,
            queries,
            filters,
        }
    }

    /// The estimate of something that only rises, or only falls, with this one.
    pub(super) fn map(self, monotonic: impl Fn(f64) -> f64) -> Self {
        let (one_end, other_end) = (monotonic(self.low), monotonic(self.high));
        Self {
            value: monotonic(self.value),
            low: one_end.min(other_end),
            high: one_end.max(other_end),
            ..self
        }
    }

    /// Whether nothing was observed, so that only [`high`](Self::high) says anything.
    pub fn is_upper_bound(&self) -> bool {
        self.value == 0.0
    }
}

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_964;

/// Wilson's score interval for a share seen in `trials` trials.
fn wilson(share: f64, trials: f64, z: f64) -> (f64, f64) {
    let pull = z * z / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    (
        (centre - reach).clamp(0.0, share),
        (centre + reach).clamp(share, 1.0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_filter_gets_wilsons_interval() {
        let estimate = Estimate::rate(&[10], 100);
        assert!((estimate.low - 0.05523).abs() < 1e-5, "{estimate:?}");
        assert!((estimate.high - 0.17437).abs() < 1e-5, "{estimate:?}");
    }

    #[test]
    fn no_hits_bound_the_rate_by_three_over_the_queries() {
        let estimate = Estimate::rate(&[0; 20], 50_000);
        assert!(estimate.is_upper_bound());
        assert!((estimate.high - 2.9957e-6).abs() < 1e-10, "{estimate:?}");
    }

    #[test]
    fn filters_that_always_say_maybe_give_a_finite_interval() {
        let estimate = Estimate::rate(&[100; 20], 100);
        assert!(estimate.low > 0.99 && estimate.low < 1.0 && estimate.high == 1.0);
    }

    #[test]
    fn filters_that_differ_still_cover_their_average_19_times_in_20() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut covers = || {
            let hits = [(); 20].map(|()| {
                let rate = 0.4 * random.f64();
                (0..200).filter(|_| random.f64() < rate).count() as u64
            });
            let estimate = Estimate::rate(&hits, 200);
            (estimate.low..estimate.high).contains(&0.2)
        };
        let covered = (0..1000).filter(|_| covers()).count();
        assert!((930..=970).contains(&covered), "{covered}");
    }
}
