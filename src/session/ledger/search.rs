//! Going through what a ledger holds.

use std::ops::Bound;

use hashbrown::HashSet;
use pollster::FutureExt;

use super::{Ledger, LogEntry, Truth};
use crate::session::items::{BATCH, flagged};
use crate::session::keys::{Keys, SHARE};
use crate::session::{Error, Job};

/// Hashing this much more text takes as long as one more item.
const BYTES_PER_ITEM: u64 = 128;

/// Which items to go through.
#[derive(Clone, Copy, PartialEq)]
pub enum Sources {
    All,
    /// Those typed or read from files, leaving out the generated keys.
    Written,
}

/// Where the ledger has an item. The order is that in which a search meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Typed { entry: u32 },
    Line { entry: u32, start: u32 },
    Key(u32),
}

/// The items that a search goes through: all from some sources, or the few that an index chose.
pub enum Candidates {
    Every(Sources),
    #[expect(private_interfaces, reason = "only the ledger reads places")]
    Only(Vec<Place>),
}

impl From<Sources> for Candidates {
    fn from(sources: Sources) -> Self {
        Self::Every(sources)
    }
}

/// The last thing that made a cell zero.
pub enum Clearing<'a> {
    Removal(&'a str),
    Intersection(&'a str),
}

impl Ledger {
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
        let long_items = (self.named_bytes + self.totals.file_bytes) / BYTES_PER_ITEM;
        self.entries.len() as u64 + self.totals.file_items + generated + long_items
    }

    /// How many entries the [`truth`](Self::truth) of any item may have to replay.
    pub fn bulk_entries(&self) -> u64 {
        self.bulk.len() as u64
    }

    /// Roughly how many steps the next [`truth`](Self::truth) takes.
    pub fn lookup_cost(&self) -> u64 {
        let unindexed = self.texts.values().filter(|text| !text.is_indexed());
        self.bulk_entries() + unindexed.map(|text| text.bytes() / 4).sum::<u64>()
    }

    /// Goes through items known to have been added, whether or not they are still members.
    /// `select` flags the interesting ones in each batch, and `visit` sees each of those once,
    /// until it returns `false`.
    pub async fn search(
        &self,
        candidates: impl Into<Candidates>,
        job: &Job,
        mut select: impl FnMut(&[&str]) -> Vec<bool>,
        mut visit: impl FnMut(&str, Truth) -> bool,
    ) -> Result<(), Error> {
        let mut sift = |batch: &[&str], is_first: &mut dyn FnMut(&str) -> bool| {
            job.advance(batch.len() as u64);
            let mut selected = flagged(batch, select(batch)).filter(|item| is_first(item));
            selected.all(|item| visit(item, self.truth(item)))
        };
        let mut seen = HashSet::new();
        let sources = match candidates.into() {
            Candidates::Every(sources) => sources,
            Candidates::Only(places) => {
                job.start(places.len() as u64);
                for places in places.chunks(BATCH) {
                    job.pause().await?;
                    let items: Vec<_> = places.iter().map(|&place| self.item_at(place)).collect();
                    let items: Vec<_> = items.iter().map(String::as_str).collect();
                    if !sift(&items, &mut |item| seen.insert(item.to_owned())) {
                        break;
                    }
                }
                return Ok(());
            }
        };
        let keys = Keys::members(self.encoding);
        let generated = match sources {
            Sources::All => self.totals.generated,
            Sources::Written => 0,
        };
        job.start(self.size(sources));
        for rows in self.rows.chunks(BATCH) {
            job.pause().await?;
            let typed = rows
                .iter()
                .filter_map(|&at| Some(&**self.entries[at].item()?));
            if !sift(&typed.collect::<Vec<_>>(), &mut |_| true) {
                return Ok(());
            }
        }
        let mut is_first = |item: &str| {
            let is_generated = keys.index(item).is_some_and(|key| key < generated);
            !is_generated && !self.was_typed(item) && seen.insert(item.to_owned())
        };
        let mut lines = self.texts().flat_map(|(_, text)| text.lines()).peekable();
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

    fn item_at(&self, place: Place) -> String {
        let (entry, start) = match place {
            Place::Key(key) => return Keys::members(self.encoding).key(key.into()),
            Place::Typed { entry } => (entry, 0),
            Place::Line { entry, start } => (entry, start as usize),
        };
        let item = match &self.entries[entry as usize] {
            LogEntry::File { text, .. } => self.texts[text].text()[start..].split('\n').next(),
            entry => entry.item().map(|item| &**item),
        };
        item.unwrap_or_default().to_owned()
    }

    /// What last made the cell at `position` zero. `relevant` picks among the removed items.
    pub fn clearing(&self, position: u64, relevant: impl Fn(&str) -> bool) -> Option<Clearing<'_>> {
        let removal = (self.clearings(position))
            .filter_map(|at| Some((at, &**self.entries[at].item()?)))
            .find(|(_, item)| relevant(item));
        let intersection = self.last_intersection();
        match removal {
            Some((_, item)) if removal > intersection => Some(Clearing::Removal(item)),
            _ => intersection.map(|(_, name)| Clearing::Intersection(name)),
        }
    }

    /// The last entry at which a removal from this very filter cleared the cell at `position`.
    pub fn wiped_at(&self, position: u64) -> Option<usize> {
        self.clearings(position)
            .find(|&at| self.entries[at].noted().is_some())
    }

    /// The entries that cleared the cell at `position`, newest first.
    fn clearings(&self, position: u64) -> impl Iterator<Item = usize> {
        self.cleared
            .get(&position)
            .into_iter()
            .flatten()
            .rev()
            .copied()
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
}
