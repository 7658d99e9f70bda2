//! Single adds and removals that say what they did, and can be taken back.

use serde::Serialize;

use super::any::Body;
use super::{Error, Filter};

/// Everything that one add or removal altered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The cells that took a new value, each once.
    pub cells: Vec<CellChange>,
    /// The fingerprints that moved to make room, starting with the one that the item displaced.
    pub evictions: Vec<Eviction>,
    /// Whether a scalable filter opened a layer.
    pub grew: bool,
}

/// A cell that took a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CellChange {
    /// Which cell.
    pub position: u64,
    /// Its old value.
    pub before: u64,
    /// Its new value.
    pub after: u64,
}

/// A fingerprint that moved to its other bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Eviction {
    /// What moved.
    pub fingerprint: u64,
    /// The slot it left.
    pub from: u64,
    /// The slot it took.
    pub to: u64,
}

impl Change {
    /// Whether the filter is any different.
    pub fn changed(&self) -> bool {
        !self.cells.is_empty()
    }
}

impl Filter {
    /// Adds an item. A refusal, from a full cuckoo table or for lack of memory, changes nothing.
    pub fn add(&mut self, item: &[u8]) -> Result<Change, Error> {
        let mut watched = self.watch(item);
        let (m, mut evictions) = (self.m(), Vec::new());
        match &mut self.body {
            Body::Bloom(filter) => _ = filter.add(item),
            Body::Counting(filter) => _ = filter.add(item),
            Body::Blocked(filter) => _ = filter.add(item),
            Body::Scalable(filter) => _ = filter.add(item)?,
            Body::Cuckoo(filter) => evictions = filter.add(item)?,
        }
        let grew = self.m() > m;
        if grew {
            let fresh = self.positions(item).into_iter().filter(|&at| at >= m);
            watched.extend(fresh.map(|position| (position, 0)));
        }
        watched.extend(
            evictions
                .iter()
                .map(|moved| (moved.from, moved.fingerprint)),
        );
        watched.extend(evictions.last().map(|moved| (moved.to, 0)));
        Ok(Change {
            cells: self.differences(watched),
            evictions,
            grew,
        })
    }

    /// Removes an item as well as the kind can. Filters of bits clear them, which loses every item
    /// that shares one; counting and cuckoo filters lose others only if this one was never added.
    /// An item that answers no changes nothing, and a scalable filter refuses.
    pub fn remove_risking_false_negatives(&mut self, item: &[u8]) -> Result<Change, Error> {
        let watched = self.watch(item);
        match &mut self.body {
            Body::Bloom(filter) => filter.clear_bits_risking_false_negatives(item),
            Body::Blocked(filter) => filter.clear_bits_risking_false_negatives(item),
            Body::Counting(filter) => _ = filter.remove(item),
            Body::Cuckoo(filter) => _ = filter.remove(item),
            Body::Scalable(_) => return Err(Error::CannotRemove),
        }
        Ok(Change {
            cells: self.differences(watched),
            ..Change::default()
        })
    }

    /// Takes back the latest change exactly.
    pub fn revert(&mut self, change: &Change) {
        self.write(change, |cell| cell.before);
        if let Body::Scalable(filter) = &mut self.body {
            filter.newest_mut().items -= u64::from(change.changed());
            if change.grew {
                filter.tiers.pop();
            }
        }
    }

    /// Makes again the change that was last reverted.
    pub fn reapply(&mut self, change: &Change) {
        if let Body::Scalable(filter) = &mut self.body {
            if change.grew {
                filter.grow().expect("the memory that revert gave back");
            }
            filter.newest_mut().items += u64::from(change.changed());
        }
        self.write(change, |cell| cell.after);
    }

    /// The item's positions, each with the value it has now.
    fn watch(&self, item: &[u8]) -> Vec<(u64, u64)> {
        let positions = self.positions(item).into_iter();
        positions.map(|at| (at, self.cell(at))).collect()
    }

    fn differences(&self, watched: Vec<(u64, u64)>) -> Vec<CellChange> {
        let mut cells: Vec<CellChange> = Vec::new();
        for (position, before) in watched {
            let after = self.cell(position);
            if after != before && cells.iter().all(|cell| cell.position != position) {
                cells.push(CellChange {
                    position,
                    before,
                    after,
                });
            }
        }
        cells
    }

    fn write(&mut self, change: &Change, value: impl Fn(&CellChange) -> u64) {
        let m = self.m();
        let cells = self.newest_array();
        let offset = m - cells.len();
        for cell in &change.cells {
            cells.set(cell.position - offset, value(cell));
        }
    }
}
