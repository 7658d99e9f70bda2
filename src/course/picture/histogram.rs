//! `histogram`: one experiment, run many times, and how its result is spread.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Control, Live, Options};
use crate::filter::{Filter, sizing};
use crate::session::{Job, Session};
use crate::text::{human, number};

const MAX_BARS: u64 = 24;
/// Each run of `of=ones` clears a filter and counts its cells.
const MAX_REBUILT_BYTES: u64 = 16 << 10;

/// The results of some runs, in bars of equal width.
#[derive(Debug, Clone)]
pub struct Histogram {
    /// What one run does, such as "1,000 new queries".
    pub run: String,
    /// What it counts, such as "false positives".
    pub counted: &'static str,
    /// The count that the formula expects of a run.
    pub expected: f64,
    /// Each run's count, in order.
    pub results: Vec<u64>,
    /// The lowest count in the first bar.
    pub first: u64,
    /// How many different counts share a bar.
    pub bar_width: u64,
    /// How many bars there are.
    pub bars: usize,
    /// If there is a pass mark, the last bar that passes.
    pub last_passing: Option<usize>,
}

impl Histogram {
    pub(super) async fn new(
        options: &Options<'_>,
        session: &Session,
        job: &Job,
    ) -> Result<Self, String> {
        let runs = options.number("runs", number::count, 10..=1000, 200)?;
        let of = options.text("of").map(str::to_lowercase);
        let filter = session.filter();
        let (run, counted, expected, results) = match of.as_deref() {
            None | Some("false-positives") => {
                let queries = options.number("queries", number::count, 1..=10_000, 1000)?;
                let run = format!("{} new queries", human::commas(queries));
                let results = false_positives(session, runs, queries, job).await?;
                let expected = filter.estimated_fpp() * queries as f64;
                (run, "false positives", expected, results)
            }
            Some("ones") => {
                let items = (session.summary().items)
                    .filter(|_| filter.bytes() <= MAX_REBUILT_BYTES)
                    .ok_or("`of=ones` needs a filter of up to 16 KiB whose items are known")?;
                let run = format!("a new filter of {}", human::plural(items, "item"));
                let expected =
                    sizing::expected_fill(items, filter.m(), filter.k()) * filter.m() as f64;
                let results = ones(session, runs, items, job).await?;
                (run, "bits set", expected, results)
            }
            Some(_) => return Err("in `histogram`, of is `false-positives` or `ones`".into()),
        };
        let limit = (options.text("limit"))
            .map(|_| options.number("limit", number::count, 1..=100_000, 1))
            .transpose()?;
        let shown = || results.iter().copied().chain(limit);
        let (low, high) = (shown().min().unwrap_or(0), shown().max().unwrap_or(0));
        let bar_width = (high - low + 1).div_ceil(MAX_BARS);
        // A pass mark must be the last count in its bar.
        let first = limit.map_or(low, |limit| {
            (limit + 1).saturating_sub((limit + 1 - low).next_multiple_of(bar_width))
        });
        let bar = |count: u64| ((count - first) / bar_width) as usize;
        Ok(Self {
            run,
            counted,
            expected,
            first,
            bar_width,
            bars: bar(high) + 1,
            last_passing: limit.map(bar),
            results,
        })
    }

    /// The bar that a count falls in.
    pub fn bar(&self, count: u64) -> usize {
        ((count - self.first) / self.bar_width) as usize
    }

    /// The lowest count in a bar.
    pub fn start(&self, bar: usize) -> u64 {
        self.first + bar as u64 * self.bar_width
    }

    /// How many of the first `runs` fall in each bar.
    pub fn heights(&self, runs: usize) -> Vec<usize> {
        let mut heights = vec![0; self.bars];
        for count in &self.results[..runs] {
            heights[self.bar(*count)] += 1;
        }
        heights
    }

    /// The highest count that passes, and how many of the first `runs` are over it.
    pub fn failures(&self, runs: usize) -> Option<(u64, usize)> {
        let limit = self.start(self.last_passing? + 1) - 1;
        let over = self.results[..runs].iter().filter(|count| **count > limit);
        Some((limit, over.count()))
    }

    /// The lowest, the mean and the highest of the first `runs`.
    pub fn spread(&self, runs: usize) -> (u64, f64, u64) {
        let counts = || self.results[..runs].iter().copied();
        let mean = counts().sum::<u64>() as f64 / runs.max(1) as f64;
        (
            counts().min().unwrap_or(0),
            mean,
            counts().max().unwrap_or(0),
        )
    }
}

/// The step's filter meets new keys in every run.
async fn false_positives(
    session: &Session,
    runs: u64,
    queries: u64,
    job: &Job,
) -> Result<Vec<u64>, String> {
    let (mut non_members, mut results) = (session.non_members(runs * queries)?, Vec::new());
    for _ in 0..runs {
        job.pause().await.map_err(|error| error.to_string())?;
        let run = non_members.by_ref().take(queries as usize);
        results.push(run.filter(|(_, maybe)| *maybe).count() as u64);
    }
    Ok(results)
}

/// Every run has a filter like the step's, with as many items, all of them new.
async fn ones(session: &Session, runs: u64, items: u64, job: &Job) -> Result<Vec<u64>, String> {
    let (mut non_members, mut results) = (session.non_members(runs * items)?, Vec::new());
    for _ in 0..runs {
        job.pause().await.map_err(|error| error.to_string())?;
        let keys: Vec<_> = non_members.by_ref().take(items as usize).collect();
        let keys: Vec<_> = keys.iter().map(|(key, _)| key.as_slice()).collect();
        let ones = Filter::new(&session.filter().spec())
            .and_then(|mut filter| filter.add_all(&keys).map(|()| filter.ones()));
        results.push(ones.map_err(|error| error.to_string())?);
    }
    Ok(results)
}

impl Live for Histogram {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let (runs, run, counted) = (self.results.len(), &self.run, self.counted);
        let mut lines = vec![format!(
            "{runs} runs, each with {run}, count the {counted}."
        )];
        if is_asking {
            let (expected, first) = (self.expected, self.results[0]);
            lines.push(format!(
                "We expect about {expected:.0}, and the first run gives {first}."
            ));
            return lines;
        }
        let (low, mean, high) = self.spread(runs);
        lines.push(format!(
            "The counts go from {low} to {high}, and their average is {mean:.1}."
        ));
        let bars = self.heights(runs).into_iter().enumerate();
        let bars = bars.filter(|(_, height)| *height > 0).map(|(bar, height)| {
            let more = if self.bar_width > 1 { " and up" } else { "" };
            format!("{height} at {}{more}", self.start(bar))
        });
        lines.push(format!("Runs: {}.", human::list(bars, "and")));
        lines.extend(self.failures(runs).map(|(limit, failures)| {
            format!("A test that allows at most {limit} fails in {failures} of the runs.")
        }));
        lines
    }

    fn facts(&self) -> Value {
        let runs = self.results.len();
        let (lowest, mean, highest) = self.spread(runs);
        let squares = self
            .results
            .iter()
            .map(|count| (*count as f64 - mean).powi(2));
        json!({
            "runs": runs,
            "first": self.results[0],
            "lowest": lowest,
            "highest": highest,
            "mean": mean,
            "deviation": (squares.sum::<f64>() / runs as f64).sqrt(),
            "failures": self.failures(runs).map(|(_, failures)| failures),
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 5 })
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        is_asking
    }

    fn controls(&self) -> Vec<&'static str> {
        Vec::from_iter(self.last_passing.map(|_| "limit"))
    }

    fn control(&mut self, control: Control) {
        self.last_passing = self.last_passing.map(|bar| control.moved(bar, self.bars));
    }
}
