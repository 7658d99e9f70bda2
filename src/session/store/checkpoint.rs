//! The whole state of a playground, as entries beside its journal.
//!
//! Each named filter has `N.filter` and `N.ledger`, and each remembered file has `ID.text`.
//! Checkpoints share the entries of whatever did not change between them.

use std::io::{self, BufReader};
use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::salvage::Salvage;
use super::{line, version1};
use crate::filter::{self, Filter, Spec};
use crate::session::Job;
use crate::session::history::NamedFilters;
use crate::session::ledger::{FileText, Ledger};
use crate::session::storage::{self, LoadError, Storage};
use crate::session::tracked::{Revision, TrackedFilter};

/// Which entries hold which filters.
#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The command that led to it.
    #[serde(default)]
    pub command: String,
    pub filters: Vec<StoredFilter>,
    pub current: usize,
}

/// A named filter in a [`Checkpoint`].
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredFilter {
    name: String,
    pub number: u64,
    /// Roughly the room that its entries take.
    #[serde(default)]
    pub bytes: u64,
    /// The ids of its ledger's texts; `None` if the ledger is of version 1.
    texts: Option<Vec<u64>>,
    /// Which state in memory it equals, if that is known.
    #[serde(skip)]
    revision: Option<Revision>,
}

impl Checkpoint {
    /// Writes into `folder` whatever of `named` the `earlier` filters do not hold already.
    pub fn write(
        storage: &dyn Storage,
        folder: &str,
        command: String,
        named: &NamedFilters,
        mut earlier: Vec<StoredFilter>,
    ) -> io::Result<Self> {
        let mut filters = Vec::new();
        for (name, tracked) in &named.filters {
            let same = earlier
                .iter()
                .find(|old| old.revision == Some(tracked.revision));
            let stored = match same {
                Some(same) => same.clone(),
                None => StoredFilter::write(storage, folder, tracked, &earlier)?,
            };
            earlier.push(stored.clone());
            filters.push(StoredFilter {
                name: name.clone(),
                ..stored
            });
        }
        Ok(Self {
            command,
            filters,
            current: named.current,
        })
    }

    /// Reads its filters. A damaged one comes back as the empty filter that a playground starts with.
    pub async fn load(
        &mut self,
        storage: &dyn Storage,
        folder: &str,
        salvage: &mut Salvage<'_>,
        job: &Job,
    ) -> io::Result<NamedFilters> {
        let (mut filters, mut texts) = (Vec::new(), HashMap::new());
        for stored in &mut self.filters {
            job.pause().await.map_err(io::Error::other)?;
            let tracked = match stored.load(storage, folder, &mut texts) {
                Ok(tracked) => tracked,
                Err(LoadError::Unavailable(error)) => return Err(error),
                Err(LoadError::Damaged(cause)) => {
                    salvage.lose(&stored.name, &cause);
                    TrackedFilter::empty(&Spec::default()).map_err(io::Error::other)?
                }
            };
            filters.push((stored.name.clone(), tracked));
        }
        Ok(NamedFilters {
            filters,
            current: self.current,
        })
    }
}

impl StoredFilter {
    fn write(
        storage: &dyn Storage,
        folder: &str,
        tracked: &TrackedFilter,
        earlier: &[Self],
    ) -> io::Result<Self> {
        let number = 1 + earlier.iter().map(|old| old.number).max().unwrap_or(0);
        let mut texts = Vec::new();
        for (id, text) in tracked.ledger.texts() {
            let mut written = earlier.iter().flat_map(Self::texts).chain(&texts);
            if !written.any(|&known| known == id) {
                let name = format!("{folder}/{}", text_entry(id));
                storage::write_all(storage, &name, text.text().as_bytes())?;
            }
            texts.push(id);
        }
        storage.replace(&format!("{folder}/{number}.filter"), &mut |out| {
            tracked.filter.write_to(out)
        })?;
        let ledger = line::encode(&tracked.ledger.whole())?;
        storage::write_all(
            storage,
            &format!("{folder}/{number}.ledger"),
            ledger.as_bytes(),
        )?;
        Ok(Self {
            name: String::new(),
            number,
            bytes: tracked.bytes(),
            texts: Some(texts),
            revision: Some(tracked.revision),
        })
    }

    /// Reads it. `texts` holds those read so far, so that filters go on sharing them.
    fn load(
        &mut self,
        storage: &dyn Storage,
        folder: &str,
        texts: &mut HashMap<u64, Arc<FileText>>,
    ) -> Result<TrackedFilter, LoadError> {
        let missing = || LoadError::damaged("a file is missing");
        let read = |name: String| {
            storage::read_all(storage, &format!("{folder}/{name}"))?.ok_or_else(missing)
        };
        let entry = storage
            .read(&format!("{folder}/{}.filter", self.number))?
            .ok_or_else(missing)?;
        let filter = Filter::read_from(BufReader::new(entry.bytes), entry.length).map_err(
            |error: filter::Error| match error.is_damage() {
                true => LoadError::damaged(error),
                false => io::Error::other(error).into(),
            },
        )?;
        let mut own = HashMap::new();
        for &id in self.texts() {
            if !texts.contains_key(&id) {
                let text = String::from_utf8(read(text_entry(id))?)
                    .map(FileText::from)
                    .ok();
                let text = text.filter(|text| text.id() == id);
                let text = text.ok_or_else(|| LoadError::damaged("a checksum does not match"))?;
                texts.insert(id, Arc::new(text));
            }
            own.insert(id, Arc::clone(&texts[&id]));
        }
        let ledger = read(format!("{}.ledger", self.number))?;
        let whole = match self.texts {
            Some(_) => line::decode(&ledger)?,
            None => version1::ledger(line::decode(&ledger)?, &mut own)?,
        };
        let ledger = Ledger::restore(&filter, whole, own);
        let tracked = TrackedFilter::new(filter, ledger);
        (self.revision, self.bytes) = (Some(tracked.revision), tracked.bytes());
        Ok(tracked)
    }

    /// The names of its entries.
    pub fn entries(&self) -> impl Iterator<Item = String> {
        let own = ["filter", "ledger"].map(|part| format!("{}.{part}", self.number));
        self.texts().iter().copied().map(text_entry).chain(own)
    }

    fn texts(&self) -> &[u64] {
        self.texts.as_deref().unwrap_or_default()
    }
}

fn text_entry(id: u64) -> String {
    format!("{id:016x}.text")
}

/// Whether a checkpoint, or a write that was cut short, would leave an entry of this name.
pub fn is_own_entry(name: &str) -> bool {
    name.starts_with('.')
        || [".filter", ".ledger", ".text"]
            .iter()
            .any(|end| name.ends_with(end))
}
