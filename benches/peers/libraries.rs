//! Filters in memory: ours and the Rust peers, taking turns on the same items.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use bloomtutor::filter::{BlockedFilter, BloomFilter, HashedFilter, Scheme, sizing};
use xxhash_rust::xxh3::xxh3_64;

use crate::RATE;
use crate::guava::Guava;
use crate::keys::{Keys, lines};
use crate::score::{Scores, Work};

/// The items timed in one turn.
const TURN: usize = 1_000_000;
/// A turn is timed in this many slices, here and in `GuavaPeer.java`.
const SLICES: usize = 100;
/// The least number of turns at each work. In every third, ours take one item at a time.
const TURNS: usize = 9;
/// What a split-block filter needs to measure 1%.
const SBBF_BITS_PER_ITEM: f64 = 10.53;

trait Contender {
    fn add_one(&mut self, item: &[u8]);
    fn query_one(&self, item: &[u8]) -> bool;

    fn add(&mut self, items: &[&[u8]], _batch: bool) {
        self.add_each(items);
    }

    fn query(&self, items: &[&[u8]], answers: &mut [bool], _batch: bool) {
        self.query_each(items, answers);
    }

    fn add_each(&mut self, items: &[&[u8]]) {
        items.iter().for_each(|item| self.add_one(item));
    }

    fn query_each(&self, items: &[&[u8]], answers: &mut [bool]) {
        for (answer, item) in answers.iter_mut().zip(items) {
            *answer = self.query_one(item);
        }
    }

    fn label(&self, name: &str, _batch: bool) -> String {
        name.to_owned()
    }
}

macro_rules! ours {
    ($($filter:ty),*) => {$(
        impl Contender for $filter {
            #[inline]
            fn add_one(&mut self, item: &[u8]) {
                <$filter>::add(self, item);
            }

            #[inline]
            fn query_one(&self, item: &[u8]) -> bool {
                self.might_contain(item)
            }

            fn add(&mut self, items: &[&[u8]], batch: bool) {
                if batch { self.add_all(items) } else { self.add_each(items) }
            }

            fn query(&self, items: &[&[u8]], answers: &mut [bool], batch: bool) {
                if batch { self.might_contain_all(items, answers) } else { self.query_each(items, answers) }
            }

            fn label(&self, name: &str, batch: bool) -> String {
                format!("{name}, {}", if batch { "batch" } else { "single" })
            }
        }
    )*};
}
ours!(BloomFilter, BlockedFilter);

/// A filter that takes ready-made hashes, with the function that makes them.
struct Hashed<F, H>(F, H);

macro_rules! peers {
    ($($filter:ty),*) => {$(
        impl<H: Fn(&[u8]) -> u64> Contender for Hashed<$filter, H> {
            #[inline]
            fn add_one(&mut self, item: &[u8]) {
                self.0.insert_hash(self.1(item));
            }

            #[inline]
            fn query_one(&self, item: &[u8]) -> bool {
                self.0.contains_hash(self.1(item))
            }
        }
    )*};
}
peers!(fastbloom::BloomFilter, sbbf_rs_safe::Filter);

impl<H: Fn(&[u8]) -> u64> Contender for Hashed<HashedFilter, H> {
    #[inline]
    fn add_one(&mut self, item: &[u8]) {
        self.0.add_hash(self.1(item));
    }

    #[inline]
    fn query_one(&self, item: &[u8]) -> bool {
        self.0.might_contain_hash(self.1(item))
    }

    fn label(&self, name: &str, _batch: bool) -> String {
        format!("{name}, single")
    }
}

fn contenders(n: usize) -> Result<Vec<(&'static str, Box<dyn Contender>)>> {
    let size = sizing::solve(Some(n as u64), Some(RATE), None, None)?;
    let bloom = |scheme| BloomFilter::new(scheme, size.m, size.k).map(Box::new);
    let fastbloom = || fastbloom::BloomFilter::with_false_pos(RATE).expected_items(n);
    let sbbf = || sbbf_rs_safe::Filter::new(1, (SBBF_BITS_PER_ITEM * n as f64) as usize);
    // Faster than `hash_one`, which also hashes the length.
    let foldhash = |item: &[u8]| {
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        hasher.write(item);
        hasher.finish()
    };
    Ok(vec![
        ("double", bloom(Scheme::Double)?),
        ("mixed", bloom(Scheme::Mixed)?),
        (
            "hashed",
            Box::new(Hashed(HashedFilter::for_items(n as u64, RATE)?, foldhash)),
        ),
        (
            "blocked",
            Box::new(BlockedFilter::for_items(n as u64, RATE)?),
        ),
        (
            "fastbloom, foldhash",
            Box::new(Hashed(fastbloom(), foldhash)),
        ),
        ("fastbloom, xxh3", Box::new(Hashed(fastbloom(), xxh3_64))),
        ("sbbf-rs-safe, foldhash", Box::new(Hashed(sbbf(), foldhash))),
        ("sbbf-rs-safe, xxh3", Box::new(Hashed(sbbf(), xxh3_64))),
    ])
}

/// Fills and queries filters of `n` items, a whole number of turns. Guava joins in at one turn.
pub fn race(keys: Keys, n: usize) -> Result<Scores> {
    let mut guava = (n == TURN).then(|| Guava::start(keys, n)).transpose()?;
    let mut scores = Scores::default();
    let mut answers = vec![false; TURN];
    let parts = n / TURN;
    for round in 0..TURNS.div_ceil(parts) {
        let mut contenders = contenders(n)?;
        let adds = (0..parts).map(|part| (Work::Add, part * TURN));
        let queries = [(Work::Hit, 0), (Work::Miss, n)].repeat(parts.min(TURNS));
        for (turn, (work, first)) in adds.chain(queries).enumerate() {
            let text = keys.text(first..first + TURN);
            let items = lines(&text);
            let batch = (round + turn) % 3 != 2;
            for (name, contender) in &mut contenders {
                // Whoever goes first must not be the one to pay for fetching the items.
                black_box(items.iter().filter(|item| item[0] == 0).count());
                let time = take_turn(contender.as_mut(), work, batch, &items, &mut answers);
                let maybes = answers.iter().filter(|&&maybe| maybe).count();
                scores.record(&contender.label(name, batch), work, time, TURN, maybes);
            }
        }
        if let Some(guava) = &mut guava {
            guava.round(&mut scores)?;
        }
    }
    Ok(scores)
}

/// The time for a turn, going by its median slice, which other programs are unlikely to interrupt.
fn take_turn(
    contender: &mut dyn Contender,
    work: Work,
    batch: bool,
    items: &[&[u8]],
    answers: &mut [bool],
) -> Duration {
    let slices = items
        .chunks(TURN / SLICES)
        .zip(answers.chunks_mut(TURN / SLICES));
    let time = |(items, answers)| {
        let start = Instant::now();
        match work {
            Work::Add => contender.add(items, batch),
            Work::Hit | Work::Miss => contender.query(items, answers, batch),
        }
        start.elapsed()
    };
    let mut times: Vec<Duration> = slices.map(time).collect();
    times.sort();
    times[SLICES / 2] * SLICES as u32
}
