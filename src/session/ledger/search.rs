//! Going through what a ledger holds.

use std::ops::Bound;

use hashbrown::HashSet;
use pollster::FutureExt;

use super::{Combination, Entry, Ledger, Remembered, Truth};
use crate::session::items::{BATCH, flagged};
use crate::session::keys::{Keys, SHARE};
use crate::session::{Error, Job};
use crate::text::human;

/// Hashing this much more text takes as long as one more item.
const BYTES_AN_ITEM: u64 = 128;

/// Which items to go through.
#[derive(Clone, Copy, PartialEq)]
pub enum Sources {
    All,
    /// Those typed or read from files, leaving out the generated keys.
    Written,
}

/// An item, a generated range or a file.
pub enum Row<'a> {
    Typed(&'a str),
    Bulk { label: String, count: u64 },
}

/// The last thing that made a cell zero.
pub enum Clearing<'a> {
    Removal(&'a str),
    Intersection(&'a str),
}

impl Ledger {
    /// What was added, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator {
        let keys = Keys::members(self.encoding);
        let bulk = |label: &str, count| Row::Bulk {
            label: human::shortened(label),
            count,
        };
        self.rows.iter().map(move |&at| match &self.entries[at] {
            Entry::Added { item, .. } => Row::Typed(item),
            Entry::Generated { keys: range } => match range.end - range.start {
                1 => bulk(&keys.key(range.start), 1),
                count => bulk(
                    &format!("{} … {}", keys.key(range.start), keys.key(range.end - 1)),
                    count,
                ),
            },
            Entry::File { name, items, .. } => bulk(name, *items),
            Entry::Unknown { name, items } => bulk(name, items.unwrap_or(0)),
            _ => unreachable!("only additions begin rows"),
        })
    }

    /// The items that commands have named and that begin with `prefix`, in order.
    pub fn named_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let from = self
            .named
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.map(|(item, _)| &**item)
            .take_while(move |item| item.starts_with(prefix))
    }

    /// How many items and entries a [`search`](Self::search) may go through, a long item counting
    /// as several.
    pub fn size(&self, sources: Sources) -> u64 {
        let generated = if sources == Sources::All {
            self.totals.generated
        } else {
            0
        };
        let long_items = (self.named_bytes + self.totals.file_bytes) / BYTES_AN_ITEM;
        self.entries.len() as u64 + self.totals.file_items + generated + long_items
    }

    /// How many entries the [`truth`](Self::truth) of any item may have to replay.
    pub fn bulk_entries(&self) -> u64 {
        self.bulk.len() as u64
    }

    /// Roughly how many steps the next [`truth`](Self::truth) takes.
    pub fn lookup_cost(&self) -> u64 {
        let unindexed = self.files().filter(|text| !text.is_indexed());
        self.bulk_entries() + unindexed.map(|text| text.bytes() / 4).sum::<u64>()
    }

    /// Goes through every item known to have been added, member or no longer. `select` flags the
    /// interesting ones in each batch, and `visit` sees each of those once, until it returns
    /// `false`.
    pub async fn search(
        &self,
        sources: Sources,
        job: &Job,
        mut select: impl FnMut(&[&str]) -> Vec<bool>,
        mut visit: impl FnMut(&str, Truth) -> bool,
    ) -> Result<(), Error> {
        let mut sift = |batch: &[&str], is_first: &mut dyn FnMut(&str) -> bool| {
            job.advance(batch.len() as u64);
            let mut selected = flagged(batch, select(batch)).filter(|item| is_first(item));
            selected.all(|item| visit(item, self.truth(item)))
        };
        let keys = Keys::members(self.encoding);
        let generated = match sources {
            Sources::All => self.totals.generated,
            Sources::Written => 0,
        };
        job.start(self.size(sources));
        for rows in self.rows.chunks(BATCH) {
            job.pause().await?;
            let typed = rows.iter().filter_map(|&at| self.entries[at].item());
            if !sift(&typed.map(|item| &**item).collect::<Vec<_>>(), &mut |_| {
                true
            }) {
                return Ok(());
            }
        }
        let mut seen = HashSet::new();
        let mut is_first = |item: &str| {
            let is_generated = keys.index(item).is_some_and(|key| key < generated);
            !is_generated && !self.was_typed(item) && seen.insert(item.to_owned())
        };
        let mut lines = self
            .files()
            .flat_map(|file| file.text().split_terminator('\n'))
            .peekable();
        while lines.peek().is_some() {
            job.pause().await?;
            if !sift(
                &lines.by_ref().take(BATCH).collect::<Vec<_>>(),
                &mut is_first,
            ) {
                return Ok(());
            }
        }
        for start in (0..generated).step_by(SHARE as usize) {
            job.pause().await?;
            let sifted = keys.batches(start..generated.min(start + SHARE), |batch| {
                sift(batch, &mut |item| !self.was_typed(item))
                    .then_some(())
                    .ok_or(())
            });
            if sifted.is_err() {
                break;
            }
        }
        Ok(())
    }

    /// What last made the cell at `position` zero. `relevant` picks among the removed items.
    pub fn clearing(&self, position: u64, relevant: impl Fn(&str) -> bool) -> Option<Clearing<'_>> {
        self.entries.iter().rev().find_map(|entry| match entry {
            Entry::Removed { item, cleared, .. }
                if cleared.contains(&position) && relevant(item) =>
            {
                Some(Clearing::Removal(item))
            }
            Entry::Combined {
                how: Combination::Intersection,
                name,
            } => Some(Clearing::Intersection(name)),
            _ => None,
        })
    }

    /// The last entry at which a removal from this very filter cleared the cell at `position`.
    pub fn wiped_at(&self, position: u64) -> Option<usize> {
        self.entries.iter().rposition(|entry| {
            matches!(entry, Entry::Removed { cleared, noted: Some(_), .. } if cleared.contains(&position))
        })
    }

    pub(super) fn count_members(&self) -> Option<u64> {
        let mut members = Some(0u64);
        let count = |_: &str, truth: Truth| {
            members = members.and_then(|members| members.checked_add(truth.at_least));
            true
        };
        self.search(
            Sources::All,
            &Job::default(),
            |batch| vec![true; batch.len()],
            count,
        )
        .block_on()
        .ok()?;
        members
    }

    fn files(&self) -> impl Iterator<Item = &Remembered> {
        self.bulk.iter().filter_map(|&at| match &self.entries[at] {
            Entry::File { text, .. } => Some(&**text),
            _ => None,
        })
    }
}
