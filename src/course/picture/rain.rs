//! `rain`: queries land on the grid of pairs, and the measured rate settles on the true one.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Live, Options};
use crate::session::Session;
use crate::text::{human, number};

/// Keys that were never added, in the order that they are queried.
#[derive(Debug, Clone)]
pub struct Rain {
    /// Each key's two positions.
    pub pairs: Vec<[u64; 2]>,
    /// The maybes so far, after each key.
    pub maybes: Vec<u32>,
    /// The share of the squares that are lit.
    pub predicted: f64,
}

impl Rain {
    pub(super) fn new(options: &Options, session: &Session) -> Result<Self, String> {
        let queries = options.number("queries", number::count, 100..=4000, 1000)?;
        let filter = session.filter();
        let (mut pairs, mut maybes, mut total) = (Vec::new(), Vec::new(), 0);
        for (key, maybe) in session.non_members(queries)? {
            let pair = filter.positions(&key).try_into();
            pairs.push(pair.map_err(|_| "`rain` needs a filter that can hash any item")?);
            total += u32::from(maybe);
            maybes.push(total);
        }
        Ok(Self {
            pairs,
            maybes,
            predicted: filter.estimated_fpp(),
        })
    }

    /// The false positives among the first `queries`.
    pub fn false_positives(&self, queries: usize) -> u32 {
        self.maybes[..queries].last().copied().unwrap_or(0)
    }

    /// The rate as measured by the first `queries`.
    pub fn rate(&self, queries: usize) -> f64 {
        f64::from(self.false_positives(queries)) / queries.max(1) as f64
    }
}

impl Live for Rain {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        if is_asking {
            return vec!["Items that were never added are about to land on the grid.".into()];
        }
        let all = self.pairs.len();
        let after = |queries: usize| {
            format!(
                "Of {} items that were never added, {} landed on lit squares: {}.",
                human::commas(queries as u64),
                self.false_positives(queries),
                human::percent(self.rate(queries))
            )
        };
        let lit = format!("{} of the squares are lit.", human::percent(self.predicted));
        vec![after(all / 10), after(all), lit]
    }

    fn facts(&self) -> Value {
        let queries = self.pairs.len();
        json!({
            "queries": queries,
            "false_positives": self.false_positives(queries),
            "rate": self.rate(queries),
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 7 })
    }
}
