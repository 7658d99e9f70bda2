//! Single adds and removals that say what they did, and can be taken back.

use super::any::Body;
use super::{CellChange, Change, Error, Filter};

impl Filter {
    /// Adds an item. A refusal, from a full cuckoo table or for lack of memory, changes nothing.
    pub fn add(&mut self, item: &[u8]) -> Result<Change, Error> {
        let mut watched = self.watch(item);
        let (m, ones) = (self.m(), self.ones());
        let evictions = self.structure_mut().add_item(item)?;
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
            ones: (ones, self.ones()),
        })
    }

    /// Removes an item as well as the kind can. Filters of bits clear them, which loses every item
    /// that shares one; counting and cuckoo filters lose others only if this one was never added.
    /// An item that answers no changes nothing, and a scalable filter refuses.
    pub fn remove_risking_false_negatives(&mut self, item: &[u8]) -> Result<Change, Error> {
        let (watched, ones) = (self.watch(item), self.ones());
        self.structure_mut().remove_item(item)?;
        Ok(Change {
            cells: self.differences(watched),
            ones: (ones, self.ones()),
            ..Change::default()
        })
    }

    /// Takes back the latest change exactly. If the cells are not as the change left them, it is
    /// refused with [`Error::StaleChange`] and nothing happens.
    pub fn revert(&mut self, change: &Change) -> Result<(), Error> {
        if !change.changed() {
            return Ok(());
        }
        self.check(change, change.ones.1, |cell| cell.after)?;
        if let Body::Scalable(filter) = &mut self.body {
            filter.uncount(change.grew)?;
        }
        if !change.grew {
            self.write(change, |cell| cell.before);
        }
        Ok(())
    }

    /// Makes again the change that was last reverted. A refusal changes nothing.
    pub fn reapply(&mut self, change: &Change) -> Result<(), Error> {
        if !change.changed() {
            return Ok(());
        }
        if let (true, Body::Scalable(filter)) = (change.grew, &mut self.body) {
            filter.grow()?;
        }
        let checked = self.check(change, change.ones.0, |cell| cell.before);
        if let Body::Scalable(filter) = &mut self.body {
            match checked {
                Ok(()) => filter.newest_mut().items += 1,
                Err(_) if change.grew => _ = filter.tiers.pop(),
                Err(_) => {}
            }
        }
        checked.map(|()| self.write(change, |cell| cell.after))
    }

    /// Refuses a change that does not fit the newest array, or does not find there what it expects.
    fn check(
        &mut self,
        change: &Change,
        ones: u64,
        expected: impl Fn(&CellChange) -> u64,
    ) -> Result<(), Error> {
        let writable = self.m() - self.newest_array().len()..self.m();
        let fits = |cell: &CellChange| {
            writable.contains(&cell.position)
                && (cell.before | cell.after) >> self.cell_bits() == 0
                && self.cell(cell.position) == expected(cell)
        };
        let current = self.ones() == ones && (self.kind.grows() || !change.grew);
        if current && change.cells.iter().all(fits) {
            Ok(())
        } else {
            Err(Error::StaleChange)
        }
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
