//! The checks: what each sends, and who judges the replies.

use std::io::{self, Write};

use super::finding::Finding;
use super::item::{AWKWARD, FILM, TWINS, members, strangers};
use super::reply::Reply;
use super::rules::ROOMY;
use super::script::Script;
use super::trial::Trial;
use super::{rates, stats};
use crate::text::human;

const TARGET: f64 = 0.01;
const SMALL: u32 = 1_000;
const MEDIUM: u32 = 10_000;
const MILLION: u32 = 1_000_000;

/// One test of the program, in a process of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    /// Each line gets its reply
    Protocol,
    /// Added items are found
    Members,
    /// Other items are mostly rejected
    NonMembers,
    /// `add` says whether any bit changed
    Duplicates,
    /// Empty, long and non-ASCII items
    Items,
    /// A million items, with no false negative
    Million,
    /// The measured rate is within 20% of the target
    Rate,
    /// The rate at three times capacity
    Saturation,
    /// The estimated rate and item count
    Stats,
    /// The answers survive serialising
    Reload,
    /// A filter beyond 2³¹ bits, which takes about 400 MiB
    Huge,
}

impl Check {
    /// Writes the lines that this check sends.
    pub fn write_input(self, out: &mut dyn Write) -> io::Result<()> {
        self.script().write_to(out)
    }

    /// Whether the other checks mean nothing until this one passes.
    pub(super) fn is_basic(self) -> bool {
        matches!(self, Self::Protocol | Self::Members)
    }

    pub(super) fn script(self) -> Script {
        let filter = |capacity| Script::new(capacity, TARGET);
        let filled = |capacity| filter(capacity).add(members(0..capacity));
        match self {
            Self::Protocol => filter(SMALL).add(FILM).query(FILM),
            Self::Members => filled(SMALL).query(members(0..SMALL)),
            Self::NonMembers => rates::fill_and_measure(filter(SMALL).query(FILM), 5_000),
            Self::Duplicates => {
                let each = (0..SMALL).map(|at| members(at..at + 1));
                let script = each.fold(filter(SMALL), |script, item| {
                    script.query(item.clone()).add(item.clone()).add(item)
                });
                script.add(members(0..SMALL))
            }
            Self::Items => filter(ROOMY).add(AWKWARD).query(AWKWARD).query(TWINS),
            Self::Million => filled(MILLION).query(members(0..MILLION)),
            Self::Rate => rates::fill_and_measure(filter(MILLION), MILLION / 2),
            Self::Saturation => {
                let all = members(0..rates::OVERLOAD * MEDIUM);
                let overloaded = filter(MEDIUM).add(all.clone());
                overloaded.query(strangers(2 * MEDIUM)).query(all)
            }
            Self::Stats => stats::script(filter(MEDIUM)),
            Self::Reload => {
                // The items added after the first reload show that the copy still works.
                let (early, late) = (members(0..MEDIUM - 100), members(MEDIUM - 100..MEDIUM));
                let others = strangers(MEDIUM / 2);
                let before = filter(MEDIUM).add(early.clone()).query(others.clone());
                let after = before.reload().query(early).query(others);
                after.add(late.clone()).reload().query(late)
            }
            // This target makes k 1, and then the rate shows how many bits are in use long
            // before the filter is full. N still fits a 32-bit integer.
            Self::Huge => Script::new(2_000_000_000, 0.45)
                .add(members(0..MILLION))
                .query(strangers(2 * MILLION))
                .query(members(0..MILLION / 10)),
        }
    }

    /// Judges a trial of [`Self::script`] that broke no rule.
    pub(super) fn judge(self, trial: &Trial) -> Finding {
        match self {
            Self::Protocol => Finding::pass("Answers new, add and query"),
            Self::Members | Self::Million => {
                let items = human::plural(trial.script.capacity.into(), "item");
                Finding::pass(format!("Added {items} and found them all"))
            }
            Self::NonMembers => rates::judge_roughly(trial),
            Self::Duplicates => Finding::pass("add says new exactly when a bit changes"),
            Self::Items => Finding::pass("Handles empty, long and non-ASCII items"),
            Self::Rate => rates::judge_at_capacity(trial),
            Self::Saturation => rates::judge_overload(trial),
            Self::Stats | Self::Reload if trial.replies.words.contains(&Reply::Skip) => {
                Finding::skipped()
            }
            Self::Stats => stats::judge(trial),
            Self::Reload => Finding::pass("Gives the same answers after a reload"),
            Self::Huge => rates::judge_huge(trial),
        }
    }
}
