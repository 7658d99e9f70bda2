//! What a command did, as data.

use serde::Serialize;

use super::{CommandHelp, Format, Probe, Summary};
use crate::filter::Eviction;

/// What a command did, and the filter after it. Serialises as one flat object.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The command word.
    pub command: String,
    /// What is particular to the command.
    #[serde(flatten)]
    pub event: Event,
    /// The current filter, after the command.
    pub filter: Summary,
}

/// The part of an [`Outcome`] that is particular to its command.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Event {
    /// `new`.
    New,
    /// `add`.
    Add {
        /// The item and its cells.
        #[serde(flatten)]
        probe: Probe,
        /// Whether any cell changed.
        changed: bool,
        /// Whether it was already a member; `None` when unknown.
        already_added: Option<bool>,
        /// The cells that were zero and no longer are.
        newly_set: Vec<u64>,
        /// Fingerprints that a cuckoo filter moved to make room.
        evictions: Vec<Eviction>,
        /// Whether a scalable filter began a new layer.
        grew: bool,
    },
    /// `query`.
    Query {
        /// The item and its cells.
        #[serde(flatten)]
        probe: Probe,
        /// The filter's answer.
        maybe: bool,
        /// The truth; `None` when unknown.
        added: Option<bool>,
        /// The answer judged against the truth.
        verdict: Verdict,
        /// The causes of a wrong answer, where they are quick to find.
        #[serde(flatten)]
        explanation: Explanation,
    },
    /// `remove`.
    Remove {
        /// The item and its cells.
        #[serde(flatten)]
        probe: Probe,
        /// Whether any cell changed.
        changed: bool,
        /// Whether it was a member; `None` when unknown.
        was_added: Option<bool>,
        /// How many times it is still known to be a member.
        copies: u64,
        /// The filter's answer for it before.
        was_maybe: bool,
        /// The filter's answer for it now.
        maybe: bool,
        /// The cells that became zero.
        cleared: Vec<u64>,
        /// The counters that stay at their maximum.
        stuck: Vec<u64>,
        /// The first 1,000 members that answered maybe before and now answer no.
        lost: Vec<String>,
        /// How many such members there are.
        lost_count: u64,
    },
    /// `hash`, and the preview of a half-typed command.
    Hash {
        /// The item and its cells.
        #[serde(flatten)]
        probe: Probe,
    },
    /// `why`.
    Why {
        /// The item and its cells.
        #[serde(flatten)]
        probe: Probe,
        /// The filter's answer.
        maybe: bool,
        /// The truth; `None` when unknown.
        added: Option<bool>,
        /// The answer judged against the truth.
        verdict: Verdict,
        /// The causes of the answer.
        #[serde(flatten)]
        explanation: Explanation,
    },
    /// `collide`.
    Collide {
        /// The false positive, if one was found.
        #[serde(flatten)]
        probe: Option<Probe>,
        /// How many items were tried, counting the one found.
        tried: u64,
        /// `None` if nothing was found.
        verdict: Option<Verdict>,
        /// Who set its cells, where that is quick to find.
        #[serde(flatten)]
        explanation: Explanation,
    },
    /// `fill`.
    Fill {
        /// How many keys were added.
        items: u64,
        /// The first of them.
        first: String,
        /// The last of them.
        last: String,
    },
    /// `measure`.
    Measure {
        /// How many keys were queried.
        queries: u64,
        /// How many of those are members, and so left out of the rate.
        members: u64,
        /// How many of the others answered maybe.
        false_positives: u64,
        /// `false_positives / (queries - members)`.
        rate: f64,
    },
    /// `verify`.
    Verify {
        /// How many known members were queried.
        queries: u64,
        /// How many of them answered no.
        false_negatives: u64,
    },
    /// `reload`.
    Reload {
        /// The size of the saved form.
        bytes: u64,
        /// Whether the filter read back equals the one written.
        identical: bool,
    },
    /// `add-file`.
    AddFile {
        /// The file, as it was named.
        path: String,
        /// How many lines were added.
        items: u64,
        /// Whether the ledger kept them.
        remembered: bool,
    },
    /// `query-file`.
    QueryFile {
        /// The file, as it was named.
        path: String,
        /// How many lines were queried.
        queries: u64,
        /// How many answered maybe.
        maybe: u64,
        /// The answers judged against the truth; `None` when that is unknown.
        truth: Option<Tally>,
        /// With `--list`, the first lines that answered maybe.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        first_lines: Vec<String>,
    },
    /// `size`.
    Size {
        /// Items.
        n: u64,
        /// False-positive rate.
        p: f64,
        /// Bits.
        m: u64,
        /// Hashes.
        k: u32,
        /// Memory, in whole 64-bit words.
        bytes: u64,
        /// m / n.
        bits_per_item: f64,
        /// log₂(1/p), the fewest bits an item that any filter needs.
        lower_bound: f64,
        /// (1 − e^(−kn/m))^k.
        forecast: f64,
    },
    /// `stats`.
    Stats,
    /// `undo`.
    Undo {
        /// The command taken back, shortened for display.
        undone: String,
    },
    /// `redo`.
    Redo {
        /// The command done again, shortened for display.
        redone: String,
    },
    /// `help`.
    Help {
        /// One command, or all of them.
        commands: &'static [CommandHelp],
    },
    /// `use`.
    Use {
        /// Whether the name was new.
        created: bool,
    },
    /// `union` and `intersect`.
    Combine {
        /// The filter folded into the current one.
        other: String,
        /// The estimated number of items the two had in common; `None` when unknown.
        overlap: Option<f64>,
        /// The current filter's non-zero cells beforehand.
        ones_before: u64,
    },
    /// `save` and `export-guava`.
    Save {
        /// The file, as it was named.
        path: String,
        /// Its format.
        format: Format,
        /// Its size.
        bytes: u64,
    },
    /// `open` and `import-guava`.
    Open {
        /// The file, as it was named.
        path: String,
        /// Its format.
        format: Format,
    },
}

impl Outcome {
    /// The item that the command was about, with its cells.
    pub fn probe(&self) -> Option<&Probe> {
        match &self.event {
            Event::Add { probe, .. }
            | Event::Query { probe, .. }
            | Event::Remove { probe, .. }
            | Event::Hash { probe }
            | Event::Why { probe, .. } => Some(probe),
            Event::Collide { probe, .. } => probe.as_ref(),
            _ => None,
        }
    }
}

/// A filter's answer, judged against the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Maybe, and a member.
    TruePositive,
    /// Maybe, but not a member.
    FalsePositive,
    /// No, and not a member.
    TrueNegative,
    /// No, but a member.
    FalseNegative,
    /// Maybe, and the truth is unknown.
    UnknownMaybe,
    /// No, and the truth is unknown.
    UnknownNo,
}

impl Verdict {
    pub(super) fn of(maybe: bool, added: Option<bool>) -> Self {
        match (maybe, added) {
            (true, Some(true)) => Self::TruePositive,
            (true, Some(false)) => Self::FalsePositive,
            (true, None) => Self::UnknownMaybe,
            (false, Some(false)) => Self::TrueNegative,
            (false, Some(true)) => Self::FalseNegative,
            (false, None) => Self::UnknownNo,
        }
    }
}

/// The wrong answers among a file's lines.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    /// Lines that answered maybe and are not members.
    pub false_positives: u64,
    /// Lines that answered no and are members.
    pub false_negatives: u64,
}

/// Why a filter answered as it did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Explanation {
    /// Whether the item was added once and is no longer a member.
    pub removed: bool,
    /// One for each distinct cell that decides the answer.
    pub causes: Vec<Cause>,
    /// A member that differs from the item only in letter case or accent encoding.
    pub lookalike: Option<String>,
}

/// How one cell came by its value.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cause {
    /// The cell.
    pub position: u64,
    /// Its bit, counter or fingerprint.
    pub value: u64,
    /// The first few items that set it.
    pub set_by: Vec<String>,
    /// Whether others did too.
    pub more: bool,
    /// Whether those items are no longer members.
    pub former: bool,
    /// The item whose removal made it zero.
    pub cleared_by: Option<String>,
    /// The filter whose intersection left it zero.
    pub intersected_with: Option<String>,
}
