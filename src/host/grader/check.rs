//! The checks, and what each sends.

use std::io::{self, Write};

use super::item::{AWKWARD, FILM, KeyStyle, TWINS, keys};
use super::rules::ROOMY;
use super::script::Script;
use super::{shape, stats};

/// The rate of the classic task, which most checks ask for.
pub const TARGET: f64 = 0.01;
/// The capacity of most checks. Its m is far from a power of two, so rounding up to one shows.
pub const USUAL: u32 = 4_000;
const SMALL: u32 = 1_000;
const MILLION: u32 = 1_000_000;

/// One test of the program. The graver faults are looked for first, and the long checks last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    /// Each line gets its reply
    Protocol,
    /// Added items are found
    Members,
    /// Other items are mostly rejected
    NonMembers,
    /// The rate rises past capacity, and nothing is lost
    Saturation,
    /// Other values of n and p
    Sizes,
    /// Empty, long, padded and non-ASCII items, and near misses
    Items,
    /// Consecutive keys, and keys with a shared prefix
    Keys,
    /// The answers survive saving, and loading in another process
    Reload,
    /// `add` says whether any bit changed
    Duplicates,
    /// The estimated rate and item count
    Stats,
    /// A million items, with no false negative
    Million,
    /// The rate at a million items is at most 20% over the target
    Rate,
    /// A filter beyond 2³¹ bits, which takes about 400 MiB
    Huge,
}

impl Check {
    /// Writes the lines of this check's run number `run`, from 1. False if there is no such run.
    pub fn write_input(self, run: usize, out: &mut dyn Write) -> io::Result<bool> {
        match self.scripts().get(run.wrapping_sub(1)) {
            Some(script) => script.write_to(out).map(|()| true),
            None => Ok(false),
        }
    }

    pub fn is_long(self) -> bool {
        matches!(self, Self::Million | Self::Rate | Self::Huge)
    }

    /// Whether a filter may leave out what this tests.
    pub(super) fn is_optional(self) -> bool {
        matches!(self, Self::Reload | Self::Duplicates | Self::Stats)
    }

    /// Whether the other checks mean nothing until this one passes.
    pub(super) fn is_basic(self) -> bool {
        matches!(self, Self::Protocol | Self::Members)
    }

    /// One script for each run of the program.
    pub(super) fn scripts(self) -> Vec<Script> {
        let filter = |capacity| Script::new(capacity, TARGET);
        let script = match self {
            Self::Protocol => filter(SMALL).add(FILM).query(FILM),
            Self::Members => filter(SMALL).add(keys(0..SMALL)).query(keys(0..SMALL)),
            Self::NonMembers | Self::Saturation => shape::profile(USUAL, TARGET, USUAL),
            Self::Sizes => {
                // The first m is just under a power of two, so rounding up barely changes it.
                let sizes = [
                    (1_700, 0.1, 5_000),
                    (2_000, 0.001, 20_000),
                    (25_000, 0.05, 2_000),
                ];
                return sizes
                    .map(|(n, p, queries)| filled(Script::new(n, p), queries))
                    .into();
            }
            // If the ordinary keys are told apart, a twin that is not was no accident.
            Self::Items => filter(ROOMY)
                .add(AWKWARD)
                .query(AWKWARD)
                .query(keys(1..200))
                .query(TWINS),
            Self::Keys => {
                // No capacity is a power of ten, which would make every absent key longer than
                // every member, and so easy to tell apart.
                let runs = [
                    (KeyStyle::Users, 2_000),
                    (KeyStyle::Numbers, 6_000),
                    (KeyStyle::Addresses, 6_000),
                    (KeyStyle::Numbers, 20_000),
                    (KeyStyle::Users, 3_000),
                    (KeyStyle::Users, 50_000),
                ];
                return runs
                    .map(|(style, n)| filled(filter(n).styled(style), 5_000))
                    .into();
            }
            Self::Reload => {
                // The items added after the first reload show that the copy still works.
                let (early, late) = (keys(0..SMALL), keys(SMALL..SMALL + 100));
                let after = saved_filter()
                    .reload()
                    .query(early)
                    .query(keys(2 * SMALL..5 * SMALL));
                after.add(late.clone()).reload().query(late)
            }
            Self::Duplicates => {
                let each = (0..SMALL).map(|at| keys(at..at + 1));
                let script = each.fold(filter(SMALL), |script, item| {
                    script.query(item.clone()).add(item.clone()).add(item)
                });
                script.add(keys(0..SMALL)).judging_adds()
            }
            Self::Stats => stats::script(filter(2 * SMALL)),
            // The earliest items have had the most chances to be overwritten.
            Self::Million | Self::Rate => filled(filter(MILLION), 200_000).query(keys(0..50_000)),
            // This target makes k 1, and then the rate shows how many bits are in use long
            // before the filter is full. N still fits a 32-bit integer.
            Self::Huge => Script::new(2_000_000_000, 0.45)
                .add(keys(0..MILLION))
                .query(keys(MILLION..3 * MILLION))
                .query(keys(0..MILLION / 10)),
        };
        vec![script]
    }
}

/// Fills the filter to its capacity, and queries the keys that come next.
fn filled(script: Script, queries: u32) -> Script {
    let n = script.capacity;
    script.add(keys(0..n)).query(keys(n..n + queries))
}

/// The filter that `reload` saves, with enough queries to show which false positives it has.
pub fn saved_filter() -> Script {
    Script::new(SMALL, TARGET)
        .add(keys(0..SMALL))
        .query(keys(2 * SMALL..5 * SMALL))
}
