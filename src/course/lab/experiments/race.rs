//! Every kind of filter and a hash set, on the same items.

use std::time::Duration;

use hashbrown::HashSet;

use super::{BITS_PER_ITEM, Experiment, HASH_SET, items, rate, sized};
use crate::course::lab::parameter::Domain;
use crate::course::lab::trial::{self, Item, Items, Recorder, Stop, queries_for};
use crate::course::lab::values::Values;
use crate::course::lab::{Chart, ChartStatus, Column, Estimate, Figure, Parameter, Table, Unit};
use crate::filter::{self, Filter, Kind, Spec};
use crate::session::Job;

pub const EXPERIMENT: Experiment = Experiment {
    id: "race",
    shows: "Every kind and a hash set on the same items: memory, measured rate and speed",
    parameters: &[
        Parameter::new("n", "items", Domain::Count(1e4, 1e6), 1e5),
        Parameter::new("p", "target rate", Domain::Rate(1e-4, 0.1), 0.01),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const RATE: Column = Column::estimated("measured", "measured rate");
const ADD: Column = Column::new("add_ns", "add (ns)", Unit::Real);
const QUERY: Column = Column::new("query_ns", "query (ns)", Unit::Real);
const COLUMNS: [Column; 4] = [BITS_PER_ITEM, RATE, ADD, QUERY];

const ROUNDS: usize = 3;

/// At any size worth timing, a partitioned filter would repeat the standard one's row.
fn kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL
        .into_iter()
        .filter(|&kind| kind != Kind::Partitioned)
}

fn chart(values: &Values) -> Chart {
    let (n, p) = (values.value("n"), values.value("p"));
    let kinds = kinds().map(|kind| kind.to_string());
    let names: Vec<_> = kinds.chain([HASH_SET.to_owned()]).collect();
    Chart {
        title: format!(
            "The same {} of 16 bytes, with a target of {}",
            items(n),
            rate(p)
        ),
        notice: "Only the hash set is never wrong, and it takes the most memory; the counting \
                 filter pays four times the standard one's bits to be able to delete."
            .into(),
        method: "95% intervals for these filters; times from this computer".into(),
        working: Vec::new(),
        constants: vec![("n", Unit::Count, n), ("p", Unit::Rate, p)],
        table: Table::new(&COLUMNS, names.iter().map(|_| [])).named(&names),
        figure: Figure::Bars(COLUMNS.to_vec()),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(values: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    let (n, p) = (values.value("n") as u64, values.value("p"));
    let queries = queries_for(p).max(200_000);
    for (row, kind) in kinds().enumerate() {
        // A scalable filter that is sized for all its items never has to grow.
        let planned = if kind == Kind::Scalable { n / 10 } else { n };
        let spec = Spec {
            kind,
            ..sized(planned, p)
        };
        let hits = race(row, n, queries, &mut recorder, || Filter::new(&spec)).await?;
        recorder.estimate(row, RATE, Estimate::rate(&[hits], queries));
    }
    let row = kinds().count();
    let set = || Ok(HashSet::<Item>::with_capacity(n as usize));
    let hits = race(row, n, queries, &mut recorder, set).await?;
    // Its zero is no sample, so it has no interval.
    recorder.number(row, RATE, hits as f64 / queries as f64);
    Ok(())
}

/// Reports a contender's size and speed, and returns its false positives.
async fn race<C: Contender>(
    row: usize,
    n: u64,
    queries: u64,
    recorder: &mut Recorder<'_>,
    new: impl Fn() -> Result<C, filter::Error>,
) -> Result<u64, Stop> {
    let (mut adds, mut asks, mut hits) = (Stopwatch::default(), Stopwatch::default(), 0);
    for _ in 0..ROUNDS {
        let mut contender = new()?;
        adds.round(Items::members(0, 0), n, recorder.job, |items| {
            contender.add_all(items)
        })
        .await?;
        hits = 0;
        asks.round(Items::others(0, 0), queries, recorder.job, |items| {
            contender.count_maybes(items, &mut hits)
        })
        .await?;
        let bits = 8 * contender.bytes();
        recorder.number(row, BITS_PER_ITEM, bits as f64 / n as f64);
    }
    recorder.number(row, ADD, adds.nanoseconds() / n as f64);
    recorder.number(row, QUERY, asks.nanoseconds() / queries as f64);
    Ok(hits)
}

/// Keeps each batch's quickest time, as the one least disturbed by other programs.
#[derive(Default)]
struct Stopwatch(Vec<Duration>);

impl Stopwatch {
    /// Times `work` alone, leaving out the making of its items.
    async fn round(
        &mut self,
        items: Items,
        count: u64,
        job: &Job,
        mut work: impl FnMut(&[&[u8]]) -> Result<(), filter::Error>,
    ) -> Result<(), Stop> {
        let mut earlier = std::mem::take(&mut self.0).into_iter();
        items
            .visit_pausing(0..count, job, |batch| {
                let start = job.host().uptime();
                work(batch)?;
                let time = job.host().uptime() - start;
                self.0
                    .push(earlier.next().map_or(time, |best| best.min(time)));
                Ok(())
            })
            .await
    }

    fn nanoseconds(&self) -> f64 {
        self.0.iter().sum::<Duration>().as_nanos() as f64
    }
}

trait Contender {
    fn add_all(&mut self, items: &[&[u8]]) -> Result<(), filter::Error>;
    fn count_maybes(&self, items: &[&[u8]], total: &mut u64) -> Result<(), filter::Error>;
    fn bytes(&self) -> u64;
}

impl Contender for Filter {
    fn add_all(&mut self, items: &[&[u8]]) -> Result<(), filter::Error> {
        Filter::add_all(self, items)
    }

    fn count_maybes(&self, items: &[&[u8]], total: &mut u64) -> Result<(), filter::Error> {
        trial::count_maybes(self, total)(items)
    }

    fn bytes(&self) -> u64 {
        Filter::bytes(self)
    }
}

impl Contender for HashSet<Item> {
    fn add_all(&mut self, items: &[&[u8]]) -> Result<(), filter::Error> {
        for item in items.iter().filter_map(|item| item.first_chunk()) {
            self.insert(*item);
        }
        Ok(())
    }

    fn count_maybes(&self, items: &[&[u8]], total: &mut u64) -> Result<(), filter::Error> {
        let items = items.iter().filter_map(|item| item.first_chunk());
        *total += items.filter(|&item: &&Item| self.contains(item)).count() as u64;
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.allocation_size() as u64
    }
}
