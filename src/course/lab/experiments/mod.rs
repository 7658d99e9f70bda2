//! The experiments, a file each.

mod base_rate;
mod calculator;
mod floor;
mod hashes;
mod memory;
mod race;
mod saturation;

use std::pin::Pin;

use super::parameter::exactly;
use super::trial::{Recorder, Stop, filters_for};
use super::values::Values;
use super::{Chart, Column, Parameter, Unit};
use crate::filter::Spec;

/// A question about Bloom filters, answered in theory and by measurement.
#[derive(Debug)]
pub struct Experiment {
    /// Its name on the command line and in lessons.
    pub id: &'static str,
    /// What it shows, in a line.
    pub shows: &'static str,
    /// What can be set.
    pub parameters: &'static [Parameter],
    pub(super) chart: fn(&Values) -> Chart,
    pub(super) measure: for<'a> fn(&'a Values, Recorder<'a>) -> Measuring<'a>,
}

type Measuring<'a> = Pin<Box<dyn Future<Output = Result<(), Stop>> + 'a>>;

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Every experiment, in the order they are best met.
pub static EXPERIMENTS: [Experiment; 7] = [
    calculator::EXPERIMENT,
    saturation::EXPERIMENT,
    hashes::EXPERIMENT,
    memory::EXPERIMENT,
    floor::EXPERIMENT,
    base_rate::EXPERIMENT,
    race::EXPERIMENT,
];

const RATE_AXIS: &str = "false positive rate";
const HASH_SET: &str = "hash set";
const TARGET: Column = Column::new("target", "target", Unit::Rate);
const FORECAST: Column = Column::new("forecast", "forecast", Unit::Rate);
const MEASURED: Column = Column::estimated("measured", "measured");
const BITS_PER_ITEM: Column = Column::new("bits_per_item", "bits per item", Unit::Real);

/// A standard filter for `n` items at rate `p`.
fn sized(n: u64, p: f64) -> Spec {
    Spec {
        n: Some(n),
        p: Some(p),
        ..Spec::default()
    }
}

/// A count for a title or a sentence, with no digit lost.
fn count(value: f64) -> String {
    exactly(value, Unit::Count)
}

/// `1 item`, `10k items`.
fn items(n: f64) -> String {
    format!("{} item{}", count(n), if n == 1.0 { "" } else { "s" })
}

/// A rate for a title or a sentence.
fn rate(value: f64) -> String {
    Unit::Rate.write(value)
}

/// What the intervals cover when each point is an average over filters of `n` items.
fn over_filters(n: u64) -> String {
    format!("95% intervals over {} filters", filters_for(n))
}
