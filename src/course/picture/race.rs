//! `race`: the same lookups against a slow disk, with and without the step's filter in front.
//!
//! The filter's answers and its size are real. The disk is a model: it makes one read at a time,
//! each takes as long as the next, and beside it the filter takes no time.

use std::time::Duration;

use serde_json::{Value, json};

use super::{BaseRate, Control, Live, Options};
use crate::session::{Session, Verdict};
use crate::text::human;

const LOOKUPS: usize = 100;
const MEMBER_COUNTS: &[usize] = &[1, 5, 10, 20, 30, 50, 70, 90, 99];
/// Enough to fill the filter's box on the largest screen.
const MAX_CELLS_SHOWN: u64 = 4096;

/// The lookups with and without a filter. Both runs stop when the one with the filter is done.
#[derive(Debug, Clone)]
pub struct Race {
    /// How many of the lookups are for keys on the disk.
    pub base_rate: BaseRate,
    /// The keys on the disk.
    pub items: u64,
    /// The filter's memory.
    pub filter_bytes: u64,
    /// The memory that a hash set of the same keys would take.
    pub set_bytes: u64,
    /// Whether each of the filter's first cells is in use.
    pub cells: Vec<bool>,
}

/// One lookup, in one of the two runs.
#[derive(Debug, Clone, Copy)]
pub struct Lookup {
    /// A false positive stands for any read that finds nothing.
    pub verdict: Verdict,
    /// When it is answered, counted in disk reads.
    pub time: f64,
}

impl Race {
    /// How long a read is taken to last: a spinning disk's order of magnitude.
    pub const READ_MILLISECONDS: usize = 10;

    pub(super) fn new(options: &Options, session: &Session) -> Result<Self, String> {
        let base_rate = BaseRate::new(options, session, LOOKUPS, MEMBER_COUNTS, 10)?;
        let filter = session.filter();
        let items = (session.summary().items)
            .ok_or("`race` needs a filter whose items can be counted; start it with `new`")?;
        let shown = 0..filter.m().min(MAX_CELLS_SHOWN);
        Ok(Self {
            base_rate,
            items,
            filter_bytes: filter.bytes(),
            set_bytes: set_bytes(items, session.filled_key_bytes(items / 2)),
            cells: shown.map(|position| filter.cell(position) > 0).collect(),
        })
    }

    /// The disk reads that either run has made by the end.
    pub fn reads(&self) -> usize {
        self.base_rate.maybes()
    }

    /// The lookups without a filter: every one is a read.
    pub fn unfiltered(&self) -> Vec<Lookup> {
        let read = |(index, verdict)| Lookup {
            verdict: match verdict {
                Verdict::TruePositive => verdict,
                _ => Verdict::FalsePositive,
            },
            time: f64::from(index),
        };
        (1..).zip(self.verdicts()).map(read).collect()
    }

    /// The lookups with the filter. Its noes are spread over the read that is going on meanwhile.
    pub fn filtered(&self) -> Vec<Lookup> {
        let verdicts = self.verdicts();
        let stretches = verdicts.split_inclusive(|verdict| *verdict != Verdict::TrueNegative);
        let timed = (0..).zip(stretches).flat_map(|(reads, stretch)| {
            (1..).zip(stretch).map(move |(place, &verdict)| Lookup {
                verdict,
                time: f64::from(reads) + f64::from(place) / stretch.len() as f64,
            })
        });
        timed.collect()
    }

    /// The lookups in a shuffled order, but with a member last, so that the race ends on a read.
    fn verdicts(&self) -> Vec<Verdict> {
        let mut ranks = Vec::from_iter((0..LOOKUPS).rev());
        let mut rng = fastrand::Rng::with_seed(1);
        rng.shuffle(&mut ranks[..LOOKUPS - 1]);
        let mut non_members = self.base_rate.non_members().iter();
        let verdict = |rank| match rank < self.base_rate.members() {
            true => Verdict::TruePositive,
            false if non_members.next() == Some(&true) => Verdict::FalsePositive,
            false => Verdict::TrueNegative,
        };
        ranks.into_iter().map(verdict).collect()
    }
}

/// The size of Rust's `HashSet<String>` on a 64-bit machine, without the allocator's overhead: a
/// table of 25-byte slots, a power of two of them and at most 7/8 full, and then the keys.
fn set_bytes(items: u64, key_bytes: u64) -> u64 {
    (items * 8 / 7).next_power_of_two() * 25 + items * key_bytes
}

impl Live for Race {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let (members, reads) = (self.base_rate.members(), self.reads());
        let mut lines = vec![format!(
            "{LOOKUPS} lookups go to a disk, which is modelled as taking {} ms a read. It has the keys for {members} of them.",
            Self::READ_MILLISECONDS
        )];
        if !is_asking {
            lines.push(format!(
                "With a Bloom filter in front, all {LOOKUPS} are answered in {}. In that time the disk alone answers {reads}.",
                human::plural(reads as u64, "read"),
            ));
        }
        lines.push(format!(
            "The filter takes {} of memory. A hash set of the same {} keys would take about {}.",
            human::bytes(self.filter_bytes),
            human::commas(self.items),
            human::bytes(self.set_bytes),
        ));
        lines
    }

    fn facts(&self) -> Value {
        json!({
            "items": self.items,
            "lookups": LOOKUPS,
            "members": self.base_rate.members(),
            "false_positives": self.base_rate.false_positives(),
            "reads": self.reads(),
            "speedup": LOOKUPS as f64 / self.reads() as f64,
            "filter_bytes": self.filter_bytes,
            "set_bytes": self.set_bytes,
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 6 })
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        is_asking
    }

    fn controls(&self) -> Vec<&'static str> {
        self.base_rate.controls()
    }

    fn control(&mut self, control: Control) {
        self.base_rate.control(control);
    }
}
