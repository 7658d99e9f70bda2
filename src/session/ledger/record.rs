//! Writing in the ledger, and keeping its count of members.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Combination, FileText, Ledger, LogEntry, Sources, Truth};
use crate::session::keys::Keys;

/// The most work spent only on counting distinct members: enough for some 20,000.
const MAX_RECOUNT_STEPS: u64 = 400_000;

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
        self.push(LogEntry::Added {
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
        self.push(LogEntry::Removed {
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
        self.push(LogEntry::Generated { keys });
        self.count_many(count, all_new);
    }

    /// Records that these lines of a file were added.
    pub fn add_file(&mut self, name: String, items: u64, text: FileText) {
        let id = text.id();
        self.totals.file_items += items;
        self.totals.file_bytes += text.bytes();
        self.texts.entry(id).or_insert_with(|| Arc::new(text));
        self.push(LogEntry::File {
            name,
            items,
            text: id,
        });
        self.count_many(items, false);
    }

    /// Records that items were added, `items` of them if that is known, but not which.
    pub fn add_unknown(&mut self, name: String, items: Option<u64>) {
        self.totals.incomplete = true;
        self.totals.members = None;
        self.push(LogEntry::Unknown { name, items });
    }

    /// Records a union or an intersection with the filter called `name`, whose ledger is `other`.
    ///
    /// Like a merge of commits, it copies only the history that this ledger does not have yet.
    pub fn combine(&mut self, how: Combination, name: &str, other: &Self) {
        let with = self.entries.len();
        let mut lengths: HashMap<u64, usize> = self.history_ids().into_iter().zip(0..).collect();
        let ids = other.history_ids();
        for (entry, pair) in other.entries.iter().zip(ids.windows(2)) {
            if lengths.contains_key(&pair[1]) {
                continue;
            }
            self.branch(lengths[&pair[0]]);
            let mut entry = entry.without_note();
            match &mut entry {
                LogEntry::Combined { with, .. } => *with = lengths[&ids[*with]],
                LogEntry::File { items, text, .. } => {
                    self.totals.file_items += *items;
                    self.totals.file_bytes += other.texts[text].bytes();
                    self.texts.insert(*text, Arc::clone(&other.texts[text]));
                }
                _ => {}
            }
            self.push(entry);
            lengths.insert(pair[1], self.entries.len());
        }
        self.branch(lengths[&ids[other.entries.len()]]);
        let name = name.to_owned();
        self.push(LogEntry::Combined { how, name, with });

        let (ours, theirs) = (&mut self.totals, other.totals);
        ours.named_keys_end = ours.named_keys_end.max(theirs.named_keys_end);
        ours.generated = ours.generated.max(theirs.generated);
        ours.incomplete |= theirs.incomplete;
        ours.harmed |= theirs.harmed;
        ours.encoding_assumed |= theirs.encoding_assumed;
        self.totals.members = match (how, ours.members, theirs.members) {
            (Combination::Intersection, Some(0), _) | (Combination::Intersection, _, Some(0)) => {
                Some(0)
            }
            _ => self.recount(),
        };
    }

    fn branch(&mut self, after: usize) {
        if after != self.entries.len() {
            self.push(LogEntry::Branch { after });
        }
    }

    /// For each length of the log from zero up, a hash of the history that leads there. It is the
    /// same in every ledger that has that history.
    fn history_ids(&self) -> Vec<u64> {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let mut ids = vec![0];
        for (at, entry) in self.entries.iter().enumerate() {
            ids.push(match entry {
                LogEntry::Branch { after } => ids[*after],
                LogEntry::Combined { how, with, .. } => hasher.hash_one((ids[at], ids[*with], how)),
                _ => hasher.hash_one((ids[at], entry.without_note())),
            });
        }
        ids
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
        (self.is_complete() && steps <= MAX_RECOUNT_STEPS).then(|| self.count_members())?
    }
}
