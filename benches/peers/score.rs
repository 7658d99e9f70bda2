//! The best times seen for each contender.

use std::time::Duration;

use indexmap::IndexMap;

/// What is timed: adding, asking about an added item, and asking about another.
#[derive(Clone, Copy)]
pub enum Work {
    Add,
    Hit,
    Miss,
}

pub struct Score {
    /// Nanoseconds an item, by [`Work`].
    pub nanos: [f64; 3],
    /// The measured false-positive rate.
    pub rate: f64,
}

#[derive(Default)]
pub struct Scores(pub IndexMap<String, Score>);

impl Scores {
    /// Keeps the time if it is the best so far. `maybes` counts the answers to a query.
    pub fn record(&mut self, name: &str, work: Work, time: Duration, items: usize, maybes: usize) {
        let score = self.0.entry(name.to_owned()).or_insert(Score {
            nanos: [f64::INFINITY; 3],
            rate: 0.0,
        });
        let best = &mut score.nanos[work as usize];
        *best = best.min(time.as_nanos() as f64 / items as f64);
        match work {
            Work::Add => {}
            Work::Hit => assert_eq!(maybes, items, "{name} lost an item"),
            Work::Miss => score.rate = maybes as f64 / items as f64,
        }
    }

    /// The best time for each work among a peer's variants, whose names start alike.
    pub fn best(&self, peer: &str) -> Option<[f64; 3]> {
        let variants = self.0.iter().filter(|(name, _)| name.starts_with(peer));
        variants
            .map(|(_, score)| score.nanos)
            .reduce(|a, b| std::array::from_fn(|work| a[work].min(b[work])))
    }
}
