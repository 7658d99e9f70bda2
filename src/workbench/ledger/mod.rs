//! The truth: what was really added to one filter.
//!
//! The ledger is a log. A generated range or a whole file is one entry, and an item's [`Truth`]
//! comes from replaying the few entries that can concern it.

mod entry;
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
/// Past this many entries a combined filter's truth is dropped: each union could double them.
const MAX_COMBINED_ENTRIES: usize = 500_000;
/// The most items that are gone through only to count the distinct ones.
const MAX_RECOUNT: u64 = 20_000;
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
pub struct Tail {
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

    /// Roughly the memory that a copy takes. Copies share their files.
    pub fn copy_bytes(&self) -> u64 {
        self.entries.len() as u64 * ENTRY_BYTES
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.copy_bytes() + self.totals.file_bytes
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

    /// Records an addition, and returns the truth before it.
    pub fn add(&mut self, item: &str) -> Truth {
        let before = self.truth(item);
        let after = before
            .plus(1, self.entries.len())
            .capped(self.counts_copies);
        let key_end = Keys::members(self.encoding)
            .index(item)
            .map_or(0, |key| key.saturating_add(1));
        self.totals.named_keys_end = self.totals.named_keys_end.max(key_end);
        self.count(before, after);
        self.push(Entry::Added {
            item: item.into(),
            noted: Some(after),
        });
        before
    }

    /// Records a removal that `changed` the filter or not, and `cleared` these cells. Returns the
    /// truth before and after it.
    pub fn remove(&mut self, item: &str, changed: bool, cleared: &[u64]) -> (Truth, Truth) {
        let before = self.truth(item);
        let after = before.minus_one();
        self.totals.harmed |= changed && !(self.counts_copies && before.is_member());
        self.count(before, after);
        let cleared = cleared.into();
        self.push(Entry::Removed {
            item: item.into(),
            cleared,
            noted: Some(after),
        });
        (before, after)
    }

    /// Records that the next `count` generated keys were added.
    pub fn fill(&mut self, count: u64) {
        let keys = self.totals.generated..self.totals.generated + count;
        let all_new = self.totals.file_items == 0 && self.totals.named_keys_end <= keys.start;
        self.totals.generated = keys.end;
        self.push(Entry::Generated { keys });
        self.count_many(count, all_new);
    }

    /// Records that these lines of a file were added.
    pub fn add_file(&mut self, name: String, items: u64, text: Remembered) {
        self.totals.file_items += items;
        self.totals.file_bytes += text.bytes();
        self.push(Entry::File {
            name,
            items,
            text: Arc::new(text),
        });
        self.count_many(items, false);
    }

    /// Records that items were added, `items` of them if that is known, but not which.
    pub fn add_unknown(&mut self, name: String, items: Option<u64>) {
        self.totals.incomplete = true;
        self.totals.members = None;
        self.push(Entry::Unknown { name, items });
    }

    /// Records that the filter called `name`, whose ledger is `other`, was folded in.
    pub fn combine(&mut self, how: Combination, name: &str, other: &Self) {
        let fits = self.entries.len() + other.entries.len() <= MAX_COMBINED_ENTRIES;
        self.push(Entry::Other);
        if fits {
            other
                .entries
                .iter()
                .for_each(|entry| self.push(entry.without_note()));
            let (ours, theirs) = (&mut self.totals, other.totals);
            ours.named_keys_end = ours.named_keys_end.max(theirs.named_keys_end);
            ours.generated = ours.generated.max(theirs.generated);
            ours.file_items += theirs.file_items;
            ours.file_bytes += theirs.file_bytes;
            ours.incomplete |= theirs.incomplete;
        } else {
            self.add_unknown(format!("filter {name}"), None);
        }
        self.totals.harmed |= other.totals.harmed;
        self.push(Entry::Combined {
            how,
            name: name.to_owned(),
        });
        self.totals.members = self.recount();
    }

    /// The tail that would take the ledger back to how it is now.
    pub fn mark(&self) -> Tail {
        Tail {
            from: self.entries.len(),
            entries: Vec::new(),
            totals: self.totals,
        }
    }

    /// The tail that would turn an empty ledger into this one.
    pub fn whole(&self) -> Tail {
        Tail {
            from: 0,
            entries: self.entries.clone(),
            totals: self.totals,
        }
    }

    /// Puts `tail` at the end of the log, and leaves in it what was there: undo and redo alike.
    pub fn swap_tail(&mut self, tail: &mut Tail) {
        let removed = self.entries.split_off(tail.from.min(self.entries.len()));
        for item in removed.iter().filter_map(Entry::item) {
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
        self.entries.push(entry);
    }

    /// Whether `add` was ever given this item.
    fn was_typed(&self, item: &str) -> bool {
        let is_addition = |&at: &usize| matches!(self.entries[at], Entry::Added { .. });
        self.named
            .get(item)
            .is_some_and(|own| own.iter().any(is_addition))
    }

    fn count(&mut self, before: Truth, after: Truth) {
        let recounted = |members: u64| {
            members
                .checked_add(after.at_least)?
                .checked_sub(before.at_least)
        };
        self.totals.members = self.totals.members.and_then(recounted);
    }

    fn count_many(&mut self, added: u64, all_new: bool) {
        self.totals.members = match self.totals.members {
            Some(members) if all_new || self.counts_copies => members.checked_add(added),
            _ => self.recount(),
        };
    }

    fn recount(&self) -> Option<u64> {
        let quick = self
            .size(Sources::All)
            .saturating_mul(self.bulk.len() as u64)
            <= 16 * MAX_RECOUNT;
        (self.is_complete() && quick && self.size(Sources::All) <= MAX_RECOUNT)
            .then(|| self.count_members())?
    }
}

impl Tail {
    /// Roughly the memory held by the entries that `ledger` has gained since this mark.
    pub fn bytes_since(&self, ledger: &Ledger) -> u64 {
        ledger.entries.len().saturating_sub(self.from) as u64 * ENTRY_BYTES
    }
}
