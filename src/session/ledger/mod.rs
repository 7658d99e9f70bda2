//! The truth: what was really added to one filter.
//!
//! The ledger is a log. A generated range or a whole file is one entry, and an item's [`Truth`]
//! comes from replaying the few entries that can concern it.

mod entry;
mod file_text;
mod index;
mod record;
mod rows;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use entry::LogEntry;
pub use entry::{Combination, Truth};
pub use file_text::{FileText, MAX_FILE_BYTES};
use index::IndexCache;
pub use index::fold_case;
pub use rows::Addition;
pub use search::{Clearing, Sources};

use super::keys::Keys;
use crate::filter::{Encoding, Filter};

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
    entries: Vec<LogEntry>,
    totals: Totals,
    /// The text of each file that an entry names, by id.
    texts: HashMap<u64, Arc<FileText>>,

    // The rest is derived from `entries`, and lists positions in it.
    /// For each item that a command named, the entries that name it.
    named: BTreeMap<Arc<str>, Vec<usize>>,
    /// The length of the items in all those entries.
    named_bytes: u64,
    /// The entries that name no item, and so may concern any.
    bulk: Vec<usize>,
    /// The entries that first bring an item, a range or a file.
    rows: Vec<usize>,
    /// The entries that remove an item.
    removals: Vec<usize>,
    /// For each cell, the removals that made it zero.
    cleared: HashMap<u64, Vec<usize>>,
    index: IndexCache,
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
    /// Whether the filter came from a file that does not say how its items were encoded.
    #[serde(default)]
    encoding_assumed: bool,
}

/// The end of a ledger's log: what to put after its first `from` entries.
#[derive(Clone, Serialize, Deserialize)]
pub struct LedgerSuffix {
    from: usize,
    entries: Vec<LogEntry>,
    totals: Totals,
}

impl Ledger {
    /// An empty ledger for a filter like this one.
    pub fn new(filter: &Filter) -> Self {
        Self {
            counts_copies: filter.kind().counts_copies(),
            encoding: filter.encoding(),
            entries: Vec::new(),
            named: BTreeMap::new(),
            named_bytes: 0,
            bulk: Vec::new(),
            rows: Vec::new(),
            texts: HashMap::new(),
            removals: Vec::new(),
            cleared: HashMap::new(),
            index: IndexCache::default(),
            totals: Totals {
                members: Some(0),
                ..Totals::default()
            },
        }
    }

    /// The ledger of `filter` that [`whole`](Self::whole) and [`texts`](Self::texts) described.
    pub fn restore(
        filter: &Filter,
        mut whole: LedgerSuffix,
        texts: HashMap<u64, Arc<FileText>>,
    ) -> Self {
        let mut ledger = Self {
            texts,
            ..Self::new(filter)
        };
        ledger.swap_suffix(&mut whole);
        ledger
    }

    /// How many members there are; `None` if that is unknown, or too much work to count.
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

    /// Whether the filter's encoding is a guess.
    pub fn is_encoding_assumed(&self) -> bool {
        self.totals.encoding_assumed
    }

    pub fn assume_encoding(&mut self) {
        self.totals.encoding_assumed = true;
    }

    /// The text of each remembered file, oldest first, with its id.
    pub fn texts(&self) -> impl Iterator<Item = (u64, &FileText)> {
        self.bulk.iter().filter_map(|&at| match self.entries[at] {
            LogEntry::File { text, .. } => Some((text, &*self.texts[&text])),
            _ => None,
        })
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
        let note = own
            .iter()
            .rev()
            .find_map(|&at| Some((at, self.entries[at].noted()?)));
        // The truth after each entry, for the entries that refer back.
        let mut trail = Vec::new();
        if let Some((at, noted)) = note {
            let later = &bulk[bulk.partition_point(|&index| index <= at)..];
            let mut references = later
                .iter()
                .filter_map(|&index| self.entries[index].refers_to());
            if references.all(|length| length == 0 || length > at) {
                (truth, bulk) = (noted, later);
                own = &own[own.partition_point(|&index| index <= at)..];
            }
        }
        let (first, key) = (truth, Keys::members(self.encoding).index(item));
        let has_references = bulk
            .iter()
            .any(|&at| self.entries[at].refers_to().is_some());
        loop {
            let own_is_next = bulk.is_empty() || own.first().is_some_and(|&at| at < bulk[0]);
            let Some(&at) = if own_is_next { &mut own } else { &mut bulk }.split_off_first() else {
                return truth;
            };
            let truth_after = |length: usize| {
                let known: &[(usize, Truth)] =
                    &trail[..trail.partition_point(|&(at, _)| at < length)];
                match length {
                    0 => Truth::default(),
                    _ => known.last().map_or(first, |&(_, truth)| truth),
                }
            };
            truth = match &self.entries[at] {
                LogEntry::Added { .. } => truth.plus(1, at),
                LogEntry::Removed { .. } => truth.minus_one(),
                LogEntry::Generated { keys } => {
                    truth.plus(key.is_some_and(|key| keys.contains(&key)).into(), at)
                }
                LogEntry::File { text, .. } => truth.plus(self.texts[text].copies(item), at),
                LogEntry::Unknown { .. } => truth.plus_unknown(),
                LogEntry::Branch { after } => truth_after(*after),
                LogEntry::Combined { how, with, .. } => {
                    // The other filter's items arrive now, however long ago it was given them.
                    truth.added_at = truth.added_at.and(Some(at));
                    truth_after(*with).combine(*how, truth)
                }
            }
            .capped(self.counts_copies);
            trail.extend(has_references.then_some((at, truth)));
        }
    }

    /// The suffix that would take the ledger back to how it is now.
    pub fn mark(&self) -> LedgerSuffix {
        LedgerSuffix {
            from: self.entries.len(),
            entries: Vec::new(),
            totals: self.totals,
        }
    }

    /// The suffix that would turn an empty ledger into this one.
    pub fn whole(&self) -> LedgerSuffix {
        LedgerSuffix {
            from: 0,
            entries: self.entries.clone(),
            totals: self.totals,
        }
    }

    /// Exchanges the end of the log with `suffix`, which serves for both undo and redo.
    pub fn swap_suffix(&mut self, suffix: &mut LedgerSuffix) {
        let removed = self.entries.split_off(suffix.from.min(self.entries.len()));
        for entry in &removed {
            if let Some(item) = entry.item() {
                self.named_bytes -= item.len() as u64;
                if self
                    .named
                    .get_mut(item)
                    .is_some_and(|own| own.pop().is_some() && own.is_empty())
                {
                    self.named.remove(item);
                }
            }
            for cell in entry.cleared() {
                self.cleared.get_mut(cell).and_then(Vec::pop);
            }
        }
        for list in [&mut self.bulk, &mut self.rows, &mut self.removals] {
            list.truncate(list.partition_point(|&at| at < suffix.from));
        }
        self.index.forget_past(self.rows.len());
        for entry in std::mem::replace(&mut suffix.entries, removed) {
            self.push(entry);
        }
        std::mem::swap(&mut self.totals, &mut suffix.totals);
    }

    fn push(&mut self, entry: LogEntry) {
        let at = self.entries.len();
        let begins_row = match &entry {
            LogEntry::Added { item, .. } => !self.was_typed(item),
            LogEntry::Generated { .. } | LogEntry::File { .. } | LogEntry::Unknown { .. } => true,
            LogEntry::Removed { .. } | LogEntry::Branch { .. } | LogEntry::Combined { .. } => false,
        };
        self.rows.extend(begins_row.then_some(at));
        match entry.item() {
            Some(item) => self.named.entry(item.clone()).or_default().push(at),
            None => self.bulk.push(at),
        }
        self.removals
            .extend(matches!(entry, LogEntry::Removed { .. }).then_some(at));
        for &cell in entry.cleared() {
            self.cleared.entry(cell).or_default().push(at);
        }
        self.named_bytes += entry.item().map_or(0, |item| item.len() as u64);
        self.entries.push(entry);
    }

    /// Whether `add` was ever given this item.
    fn was_typed(&self, item: &str) -> bool {
        let is_addition = |&at: &usize| matches!(self.entries[at], LogEntry::Added { .. });
        self.named
            .get(item)
            .is_some_and(|own| own.iter().any(is_addition))
    }

    /// Where the last intersection is in the log, and the name of the other filter.
    fn last_intersection(&self) -> Option<(usize, &str)> {
        self.bulk
            .iter()
            .rev()
            .find_map(|&at| match &self.entries[at] {
                LogEntry::Combined {
                    how: Combination::Intersection,
                    name,
                    ..
                } => Some((at, &**name)),
                _ => None,
            })
    }
}
