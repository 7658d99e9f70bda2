//! The truth: what was really added to one filter.
//!
//! The ledger is a log. A generated range or a whole file is one entry, and an item's [`Truth`]
//! comes from replaying the few entries that can concern it.

mod entry;
mod record;
mod remembered;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use entry::{Combination, Entry, Truth};
pub use remembered::{MAX_FILE_BYTES, Remembered};
pub use search::{Clearing, Row, Sources};

use super::keys::Keys;
use crate::filter::{Encoding, Filter, Kind};

/// The most text of files that one ledger remembers.
const MAX_REMEMBERED_BYTES: u64 = 4 * MAX_FILE_BYTES;
/// Roughly what an entry takes with its share of the indexes.
const ENTRY_BYTES: u64 = 200;

/// What was really added to one filter.
#[derive(Clone)]
pub struct Ledger {
    /// Whether adding an item twice takes two removals to undo.
    counts_copies: bool,
    encoding: Encoding,
    entries: Vec<Entry>,
    /// For each item that a command named, the entries that name it.
    named: BTreeMap<Arc<str>, Vec<usize>>,
    /// The length of the items in all those entries.
    named_bytes: u64,
    /// The entries that name no item, and so may concern any.
    bulk: Vec<usize>,
    /// The entries that first bring an item, a range or a file.
    rows: Vec<usize>,
    totals: Totals,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Totals {
    /// Members, counting copies where the filter does; `None` when not known.
    members: Option<u64>,
    /// Every `fill` counts on from here.
    generated: u64,
    /// One more than the highest index among the named items that `fill` could also make.
    named_keys_end: u64,
    file_items: u64,
    file_bytes: u64,
    /// Whether the filter holds items that the ledger does not know.
    incomplete: bool,
    /// Whether a removal may have lost a member.
    harmed: bool,
}

/// The end of a ledger's log: what to put after its first `from` entries.
#[derive(Clone, Serialize, Deserialize)]
pub struct LedgerSuffix {
    from: usize,
    entries: Vec<Entry>,
    totals: Totals,
}

impl Ledger {
    /// An empty ledger for a filter like this one.
    pub fn new(filter: &Filter) -> Self {
        Self {
            counts_copies: matches!(filter.kind(), Kind::Counting | Kind::Cuckoo),
            encoding: filter.encoding(),
            entries: Vec::new(),
            named: BTreeMap::new(),
            named_bytes: 0,
            bulk: Vec::new(),
            rows: Vec::new(),
            totals: Totals {
                members: Some(0),
                ..Totals::default()
            },
        }
    }

    pub fn members(&self) -> Option<u64> {
        self.totals.members
    }

    /// Whether every item's truth is known.
    pub fn is_complete(&self) -> bool {
        !self.totals.incomplete
    }

    /// Whether any member could answer no.
    pub fn is_harmed(&self) -> bool {
        self.totals.harmed
    }

    /// The index of the next key that `fill` adds.
    pub fn generated(&self) -> u64 {
        self.totals.generated
    }

    /// The most text that the next file may have and be remembered.
    pub fn room_for_file(&self) -> u64 {
        MAX_FILE_BYTES.min(MAX_REMEMBERED_BYTES.saturating_sub(self.totals.file_bytes))
    }

    /// Roughly the memory that a copy takes. Copies share their text.
    pub fn copy_bytes(&self) -> u64 {
        self.entries.len() as u64 * ENTRY_BYTES
    }

    /// The length of the items that commands named.
    pub fn named_bytes(&self) -> u64 {
        self.named_bytes
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.copy_bytes() + self.named_bytes + self.totals.file_bytes
    }

    /// What the ledger knows of an item.
    pub fn truth(&self, item: &str) -> Truth {
        let mut own = self.named.get(item).map_or(&[][..], Vec::as_slice);
        let mut bulk = &self.bulk[..];
        let mut truth = Truth::default();
        let noted = own
            .iter()
            .rev()
            .find_map(|&at| Some((at, self.entries[at].noted()?)));
        if let Some((at, noted)) = noted {
            truth = noted;
            own = &own[own.partition_point(|&index| index <= at)..];
            bulk = &bulk[bulk.partition_point(|&index| index <= at)..];
        }
        let key = Keys::members(self.encoding).index(item);
        let mut outer = Vec::new();
        loop {
            let own_is_next = bulk.is_empty() || own.first().is_some_and(|&at| at < bulk[0]);
            let Some(&at) = if own_is_next { &mut own } else { &mut bulk }.split_off_first() else {
                return truth;
            };
            truth = match &self.entries[at] {
                Entry::Added { .. } => truth.plus(1, at),
                Entry::Removed { .. } => truth.minus_one(),
                Entry::Generated { keys } => {
                    truth.plus(key.is_some_and(|key| keys.contains(&key)).into(), at)
                }
                Entry::File { text, .. } => truth.plus(text.copies(item), at),
                Entry::Unknown { .. } => truth.plus_unknown(),
                Entry::Other => {
                    outer.push(truth);
                    Truth::default()
                }
                Entry::Combined { how, .. } => outer.pop().unwrap_or_default().combine(*how, truth),
            }
            .capped(self.counts_copies);
        }
    }

    /// The tail that would take the ledger back to how it is now.
    pub fn mark(&self) -> LedgerSuffix {
        LedgerSuffix {
            from: self.entries.len(),
            entries: Vec::new(),
            totals: self.totals,
        }
    }

    /// The tail that would turn an empty ledger into this one.
    pub fn whole(&self) -> LedgerSuffix {
        LedgerSuffix {
            from: 0,
            entries: self.entries.clone(),
            totals: self.totals,
        }
    }

    /// Puts `tail` at the end of the log, and leaves in it what was there: undo and redo alike.
    pub fn swap_tail(&mut self, tail: &mut LedgerSuffix) {
        let removed = self.entries.split_off(tail.from.min(self.entries.len()));
        for item in removed.iter().filter_map(Entry::item) {
            self.named_bytes -= item.len() as u64;
            if self
                .named
                .get_mut(item)
                .is_some_and(|own| own.pop().is_some() && own.is_empty())
            {
                self.named.remove(item);
            }
        }
        for indexes in [&mut self.bulk, &mut self.rows] {
            indexes.truncate(indexes.partition_point(|&at| at < tail.from));
        }
        std::mem::replace(&mut tail.entries, removed)
            .into_iter()
            .for_each(|entry| self.push(entry));
        std::mem::swap(&mut self.totals, &mut tail.totals);
    }

    fn push(&mut self, entry: Entry) {
        let at = self.entries.len();
        let begins_row = match &entry {
            Entry::Added { item, .. } => !self.was_typed(item),
            Entry::Generated { .. } | Entry::File { .. } | Entry::Unknown { .. } => true,
            Entry::Removed { .. } | Entry::Other | Entry::Combined { .. } => false,
        };
        self.rows.extend(begins_row.then_some(at));
        match entry.item() {
            Some(item) => self.named.entry(item.clone()).or_default().push(at),
            None => self.bulk.push(at),
        }
        self.named_bytes += entry.item().map_or(0, |item| item.len() as u64);
        self.entries.push(entry);
    }

    /// Whether `add` was ever given this item.
    fn was_typed(&self, item: &str) -> bool {
        let is_addition = |&at: &usize| matches!(self.entries[at], Entry::Added { .. });
        self.named
            .get(item)
            .is_some_and(|own| own.iter().any(is_addition))
    }
}

impl LedgerSuffix {
    /// Roughly the memory held by the entries that `ledger` has gained since this mark.
    pub fn bytes_since(&self, ledger: &Ledger) -> u64 {
        ledger.entries.len().saturating_sub(self.from) as u64 * ENTRY_BYTES
    }
}
