//! Writing in the ledger, and keeping its count of members.

use std::sync::Arc;

use super::{Combination, Entry, Ledger, Remembered, Sources, Truth};
use crate::session::keys::Keys;

/// Past this many entries a combined filter's truth is dropped: each union could double them.
const MAX_COMBINED_ENTRIES: usize = 500_000;
/// The most work spent only on counting distinct members: enough for some 20,000.
const RECOUNT_STEPS: u64 = 400_000;

impl Ledger {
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
        let steps = self
            .size(Sources::All)
            .saturating_mul(16 + self.bulk_entries());
        (self.is_complete() && steps <= RECOUNT_STEPS).then(|| self.count_members())?
    }
}
