//! Fills real filters and counts their false positives.

use std::ops::Range;

use rayon::prelude::*;

use super::{Column, Estimate, Measurement, Value};
use crate::filter::{self, Filter, Spec};
use crate::session::Job;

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

/// One run of an experiment: where its results go, and whether they are still wanted.
pub(super) struct Run<'a> {
    pub job: &'a Job,
    report: &'a mut dyn FnMut(Measurement),
}

impl<'a> Run<'a> {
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

    /// Hands over these items a handful at a time, so that cancelling takes effect at once.
    pub fn visit(
        self,
        numbers: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(&[&[u8]]) -> Result<(), filter::Error>,
    ) -> Result<(), Stop> {
        for start in numbers.clone().step_by(HANDFUL) {
            if job.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            let item = |number| (u128::from(self.0) << 64 | u128::from(number)).to_be_bytes();
            let items: Vec<Item> = (start..numbers.end).take(HANDFUL).map(item).collect();
            visit(&items.iter().map(Item::as_slice).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// How many of the first `count` of these items the filter answers "maybe" to.
    pub fn maybes(self, count: u64, filter: &Filter, job: &Job) -> Result<u64, Stop> {
        let mut total = 0;
        self.visit(0..count, job, |items| {
            total += maybes(filter, items);
            Ok(())
        })?;
        Ok(total)
    }
}

const HANDFUL: usize = 1024;

/// How many of a handful of items the filter answers "maybe" to.
pub(super) fn maybes(filter: &Filter, items: &[&[u8]]) -> u64 {
    let answers = &mut [false; HANDFUL][..items.len()];
    filter.might_contain_all(items, answers);
    answers.iter().filter(|&&maybe| maybe).count() as u64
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
pub(super) fn average_rate(
    spec: &Spec,
    n: u64,
    expected_rate: f64,
    row: usize,
    job: &Job,
) -> Result<Estimate, Stop> {
    let filters = filters_for(n);
    let queries_each = queries_for(expected_rate).div_ceil(filters);
    let hits = |number| {
        let mut filter = Filter::new(spec)?;
        Items::members(row, number).visit(0..n, job, |items| filter.add_all(items))?;
        Items::others(row, number).maybes(queries_each, &filter, job)
    };
    let hits_each: Result<Vec<u64>, Stop> = (0..filters).into_par_iter().map(hits).collect();
    Ok(Estimate::rate(&hits_each?, queries_each))
}
