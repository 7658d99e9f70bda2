//! An index from cells and spellings to items, so that a search need not go through them all.
//!
//! It is built by the second search of a ledger, since one search alone is no slower without it,
//! and later searches extend it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::search::{Candidates, Place};
use super::{Ledger, LogEntry, Sources};
use crate::filter::Filter;
use crate::session::items::{BATCH, Item};
use crate::session::keys::Keys;
use crate::session::{Error, Job};

/// A smaller ledger is quicker to go through than to index.
const MIN_ITEMS: u64 = 500;
/// About two million items at k=7, in 90 MiB.
const MAX_LINKS: u64 = 16 << 20;
const CHAINS: u64 = 1 << 20;

/// The text without its letter case, in one Unicode form.
pub fn fold_case(text: &str) -> String {
    match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => text.to_lowercase().nfc().collect(),
    }
}

/// A hash table with chaining. Each item is filed under its cells and its folded spelling.
#[derive(Default)]
struct Index {
    /// The size of the filter whose cells these are. A scalable filter outgrows it.
    m: u64,
    /// How many of the ledger's rows and generated keys are in it.
    rows: usize,
    keys: u64,
    places: Vec<Place>,
    /// For each chain, the number of its newest link. Links count from 1, and 0 ends a chain.
    heads: Vec<u32>,
    /// For each link, the next in its chain. Every place has the same number of links, in order.
    links: Vec<u32>,
}

impl Index {
    fn insert(&mut self, filter: &Filter, place: Place, item: &str) {
        let cells = filter.positions(&Item::bytes_of(filter, item));
        for key in cells.into_iter().chain([spelling_key(item)]) {
            let head = &mut self.heads[(key % CHAINS) as usize];
            self.links.push(*head);
            *head = self.links.len() as u32;
        }
        self.places.push(place);
    }

    /// The places filed under any of `keys`, and a few that only share a chain with them.
    fn find(&self, keys: &[u64]) -> Vec<Place> {
        let mut places = Vec::new();
        for key in keys {
            let mut link = self.heads[(key % CHAINS) as usize] as usize;
            while link > 0 {
                places.push(self.places[(link - 1) / (self.links.len() / self.places.len())]);
                link = self.links[link - 1] as usize;
            }
        }
        places.sort_unstable();
        places.dedup();
        places
    }
}

fn spelling_key(item: &str) -> u64 {
    xxh3_64(fold_case(item).as_bytes())
}

/// A ledger's index: `None` before its first search, and without chains before its second.
#[derive(Default)]
pub struct IndexCache(Mutex<Option<Index>>);

impl IndexCache {
    fn lock(&self) -> MutexGuard<'_, Option<Index>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops an index that holds more than the first `rows` rows.
    pub fn forget_past(&self, rows: usize) {
        self.lock().take_if(|index| index.rows > rows);
    }
}

impl Clone for IndexCache {
    /// A ledger is cloned in order to be changed, so the index moves to the clone.
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().take()))
    }
}

impl Ledger {
    /// Candidates that include every item with a cell of `filter` among `positions`.
    pub async fn using_cells(
        &self,
        filter: &Filter,
        positions: &[u64],
        job: &Job,
    ) -> Result<Candidates, Error> {
        self.candidates(filter, positions, Sources::All, job).await
    }

    /// Candidates that include every written item with the same [`fold_case`] as `item`.
    pub async fn spelt_like(
        &self,
        filter: &Filter,
        item: &str,
        job: &Job,
    ) -> Result<Candidates, Error> {
        self.candidates(filter, &[spelling_key(item)], Sources::Written, job)
            .await
    }

    /// Frees the index. Later searches build it again.
    pub fn forget_index(&self) {
        *self.index.lock() = None;
    }

    async fn candidates(
        &self,
        filter: &Filter,
        keys: &[u64],
        sources: Sources,
        job: &Job,
    ) -> Result<Candidates, Error> {
        let links_per_item = filter.positions(&[]).len() as u64 + 1;
        let links = self.size(Sources::All).saturating_mul(links_per_item);
        if self.size(sources) < MIN_ITEMS || links > MAX_LINKS {
            return Ok(sources.into());
        }
        let Some(mut index) = self.index.lock().replace(Index::default()) else {
            return Ok(sources.into());
        };
        if index.m != filter.m() {
            index = Index {
                m: filter.m(),
                heads: vec![0; CHAINS as usize],
                ..Index::default()
            };
        }
        let items = self.size(Sources::All) as usize;
        let has_room = index
            .links
            .try_reserve((links as usize).saturating_sub(index.links.len()))
            .is_ok()
            && index
                .places
                .try_reserve(items.saturating_sub(index.places.len()))
                .is_ok();
        if !has_room {
            return Ok(sources.into());
        }
        self.extend(&mut index, filter, job).await?;
        let places = index.find(keys);
        *self.index.lock() = Some(index);
        Ok(Candidates::Only(places))
    }

    /// Adds to `index` the items that have arrived since it was last used.
    async fn extend(&self, index: &mut Index, filter: &Filter, job: &Job) -> Result<(), Error> {
        let (rows, keys) = (index.rows.., index.keys..self.totals.generated);
        (index.rows, index.keys) = (self.rows.len(), keys.end);
        job.start(self.size(Sources::All));
        let mut insert = async |place, item: &str| {
            index.insert(filter, place, item);
            if index.places.len().is_multiple_of(BATCH) {
                job.advance(BATCH as u64);
                job.pause().await?;
            }
            Ok::<_, Error>(())
        };
        for &at in &self.rows[rows] {
            let entry = at as u32;
            match &self.entries[at] {
                LogEntry::Added { item, .. } => insert(Place::Typed { entry }, item).await?,
                LogEntry::File { text, .. } => {
                    let mut start = 0;
                    for line in self.texts[text].lines() {
                        insert(Place::Line { entry, start }, line).await?;
                        start += line.len() as u32 + 1;
                    }
                }
                _ => {}
            }
        }
        let spelling = Keys::members(self.encoding);
        for key in keys {
            insert(Place::Key(key as u32), &spelling.key(key)).await?;
        }
        Ok(())
    }
}
