//! The whole state of a playground: a filter file and a ledger file for each named filter.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::{decode, encode};
use crate::filter::Filter;
use crate::session::history::NamedFilters;
use crate::session::ledger::Ledger;
use crate::session::tracked::{Revision, TrackedFilter};
use crate::session::{Session, files};

const FILTER: &str = "filter";
const LEDGER: &str = "ledger";

/// Why a kept playground cannot be read.
pub type LoadError = Box<dyn std::error::Error>;

/// Which files hold which filters.
#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    filters: Vec<Kept>,
    current: usize,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    /// What its two files are called.
    number: u64,
    /// The bench that they hold, so that an unchanged one is not written again.
    #[serde(skip)]
    revision: Option<Revision>,
}

impl Kept {
    fn file(&self, place: &Path, extension: &str) -> PathBuf {
        place.join(format!("{}.{extension}", self.number))
    }
}

impl Checkpoint {
    /// Writes the filters that changed since `last`, under numbers that `last` does not use.
    pub fn write(place: &Path, session: &Session, last: &Self) -> io::Result<Self> {
        let mut number = last
            .filters
            .iter()
            .map(|kept| kept.number)
            .max()
            .unwrap_or(0);
        let mut filters = Vec::new();
        for (name, tracked) in &session.named.filters {
            let (name, revision) = (name.clone(), Some(tracked.revision));
            if let Some(same) = last.filters.iter().find(|kept| kept.revision == revision) {
                filters.push(Kept { name, ..*same });
                continue;
            }
            number += 1;
            let kept = Kept {
                name,
                number,
                revision,
            };
            let ledger = encode(&tracked.ledger.whole())?;
            files::write_atomically(&kept.file(place, FILTER), true, |out| {
                tracked.filter.write_to(out)
            })?;
            files::write_atomically(&kept.file(place, LEDGER), true, |out| {
                out.write_all(ledger.as_bytes())
            })?;
            filters.push(kept);
        }
        Ok(Self {
            filters,
            current: session.named.current,
        })
    }

    pub fn load(&mut self, place: &Path) -> Result<Session, LoadError> {
        let mut filters = Vec::new();
        for kept in &mut self.filters {
            let file = File::open(kept.file(place, FILTER))?;
            let filter = Filter::read_from(BufReader::new(&file), file.metadata()?.len())?;
            let mut ledger = Ledger::new(&filter);
            ledger.swap_tail(&mut decode(&fs::read(kept.file(place, LEDGER))?)?);
            let tracked = TrackedFilter::new(filter, ledger);
            kept.revision = Some(tracked.revision);
            filters.push((kept.name.clone(), tracked));
        }
        if self.current >= filters.len() {
            return Err("its current filter is missing".into());
        }
        Ok(Session::on(NamedFilters {
            filters,
            current: self.current,
        }))
    }

    /// Removes the files of earlier checkpoints, and any that a kill left half written.
    pub fn remove_other_files(&self, place: &Path) {
        for entry in fs::read_dir(place).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_used = |extension| {
                self.filters
                    .iter()
                    .any(|kept| kept.file(place, extension) == path)
            };
            let is_stale = |extension| {
                path.extension().is_some_and(|found| found == extension) && !is_used(extension)
            };
            if is_stale(FILTER)
                || is_stale(LEDGER)
                || entry.file_name().as_encoded_bytes().starts_with(b".tmp")
            {
                // One that stays only takes room, and is tried again next time.
                let _ = fs::remove_file(&path);
            }
        }
    }
}
