//! Fills real filters and counts their false positives.

use std::ops::Range;

use super::{Column, Estimate, Measurement, Value};
use crate::filter::{self, Filter, Spec};
use crate::session::{self, Job};

/// How many items go to the engine at once.
const BATCH: usize = 1024;
/// How many items a thread handles between pauses: a few milliseconds' worth.
const ITEMS_PER_PAUSE: u64 = 32 * BATCH as u64;

/// An item is 16 bytes, like a UUID.
pub(super) type Item = [u8; 16];

/// Why measuring ended early.
#[derive(Debug)]
pub(super) enum Stop {
    Cancelled,
    Refused(filter::Error),
}

impl From<filter::Error> for Stop {
    fn from(error: filter::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<session::Error> for Stop {
    fn from(_: session::Error) -> Self {
        Self::Cancelled
    }
}

/// Where an experiment's results go, and the job that says whether they are still wanted.
pub(super) struct Recorder<'a> {
    pub job: &'a Job,
    report: &'a mut dyn FnMut(Measurement),
}

impl<'a> Recorder<'a> {
    pub fn new(job: &'a Job, report: &'a mut dyn FnMut(Measurement)) -> Self {
        Self { job, report }
    }

    pub fn number(&mut self, row: usize, column: Column, number: f64) {
        let value = Value::Number(number);
        (self.report)(Measurement::Cell { row, column, value });
    }

    pub fn estimate(&mut self, row: usize, column: Column, estimate: Estimate) {
        let value = Value::Estimate(estimate);
        (self.report)(Measurement::Cell { row, column, value });
    }
}

/// Numbered items. No two sets share one, and each set is the same on every run.
#[derive(Clone, Copy)]
pub(super) struct Items(u64);

impl Items {
    /// The items to add to one filter of one row.
    pub fn members(row: usize, filter: u64) -> Self {
        Self((row as u64) << 32 | filter << 1)
    }

    /// Items that are never added to any filter.
    pub fn others(row: usize, filter: u64) -> Self {
        Self(Self::members(row, filter).0 | 1)
    }

    /// Hands over the items with these numbers, a batch at a time.
    fn visit(
        self,
        numbers: Range<u64>,
        mut visit: impl FnMut(&[&[u8]]) -> Result<(), filter::Error>,
    ) -> Result<(), filter::Error> {
        let item = |number| (u128::from(self.0) << 64 | u128::from(number)).to_be_bytes();
        numbers.clone().step_by(BATCH).try_for_each(|start| {
            let items: Vec<Item> = (start..numbers.end).take(BATCH).map(item).collect();
            visit(&items.iter().map(Item::as_slice).collect::<Vec<_>>())
        })
    }

    /// The same for any number of items, with pauses.
    pub async fn visit_pausing(
        self,
        numbers: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(&[&[u8]]) -> Result<(), filter::Error>,
    ) -> Result<(), Stop> {
        for start in numbers.clone().step_by(ITEMS_PER_PAUSE as usize) {
            job.pause().await?;
            self.visit(start..numbers.end.min(start + ITEMS_PER_PAUSE), &mut visit)?;
        }
        Ok(())
    }
}

/// A visitor that adds to `total` each item that the filter answers "maybe" to.
pub(super) fn count_maybes(
    filter: &Filter,
    total: &mut u64,
) -> impl FnMut(&[&[u8]]) -> Result<(), filter::Error> {
    move |items| {
        let answers = &mut [false; BATCH][..items.len()];
        filter.might_contain_all(items, answers);
        *total += answers.iter().filter(|&&maybe| maybe).count() as u64;
        Ok(())
    }
}

/// Enough queries to expect 400 hits, which measures a rate to within a tenth of itself.
///
/// The number is settled beforehand: stopping once enough hits are in would bias the rate.
pub(super) fn queries_for(expected_rate: f64) -> u64 {
    (400.0 / expected_rate).clamp(20_000.0, 2_000_000.0).round() as u64
}

/// How many filters of `n` items share a point's queries. Small ones differ more, and cost less.
pub(super) fn filters_for(n: u64) -> u64 {
    (20_000 / n).clamp(20, 1_000)
}

/// The average false positive rate of filters built to `spec`, each holding `n` items of its own.
pub(super) async fn average_rate(
    spec: &Spec,
    n: u64,
    expected_rate: f64,
    row: usize,
    job: &Job,
) -> Result<Estimate, Stop> {
    let filters = filters_for(n);
    let queries_each = queries_for(expected_rate).div_ceil(filters);
    let hits = |number| {
        let (mut filter, mut hits) = (Filter::new(spec)?, 0);
        Items::members(row, number).visit(0..n, |items| filter.add_all(items))?;
        Items::others(row, number).visit(0..queries_each, count_maybes(&filter, &mut hits))?;
        Ok::<_, filter::Error>(hits)
    };
    let per_round = job.host().threads() * ITEMS_PER_PAUSE.div_ceil(n + queries_each) as usize;
    let mut hits_each = Vec::new();
    for first in (0..filters).step_by(per_round) {
        job.pause().await?;
        for hits in job.map((first..filters).take(per_round), hits) {
            hits_each.push(hits?);
        }
    }
    Ok(Estimate::rate(&hits_each, queries_each))
}
