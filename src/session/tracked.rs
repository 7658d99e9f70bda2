//! One filter with its ledger, and changes to the pair that can be taken back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::items::Encoded;
use super::ledger::{Ledger, LedgerSuffix};
use super::{Error, Job};
use crate::filter::{self, CellType, Change, Filter, Spec};
use crate::text::human;

/// Fewer items than this are not worth a second core.
pub const PARALLEL_ITEMS: u64 = 100_000;
/// What the filters of a third core and beyond may take.
const MAX_SPARE_BYTES: u64 = 16 << 20;

/// How many chunks each thread adds between two pauses.
const CHUNKS_PER_ROUND: usize = 16;

/// Adds a batch of items to some filter.
pub type Adder<'a> = &'a mut dyn FnMut(&[&str]) -> Result<(), Error>;

/// Identifies one state of a filter, and is never used twice in a process.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// A filter and the truth about it. Clones share both until one is written to.
#[derive(Clone)]
pub struct TrackedFilter {
    pub filter: Arc<Filter>,
    pub ledger: Arc<Ledger>,
    pub revision: Revision,
}

/// The cells and ledger entries that a command changed, from which it can be undone and redone.
#[derive(Clone)]
pub struct Edit {
    changes: Vec<Change>,
    suffix: LedgerSuffix,
    is_applied: bool,
}

/// A filter and its ledger while a command changes them.
pub struct Transaction<'a> {
    pub filter: &'a mut Filter,
    pub ledger: &'a mut Ledger,
    /// `None` if changes to cells are not being recorded.
    changes: Option<&'a mut Vec<Change>>,
}

impl TrackedFilter {
    pub fn new(filter: Filter, ledger: Ledger) -> Self {
        Self {
            filter: Arc::new(filter),
            ledger: Arc::new(ledger),
            revision: Revision::fresh(),
        }
    }

    pub fn empty(spec: &Spec) -> Result<Self, Error> {
        Ok(Self::unused(Filter::new(spec)?))
    }

    /// Tracks a filter to which nothing has been added.
    pub fn unused(filter: Filter) -> Self {
        let ledger = Ledger::new(&filter);
        Self::new(filter, ledger)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.filter.bytes() + self.ledger.bytes()
    }

    /// The memory that must be copied before it can be written to.
    pub fn shared_bytes(&self) -> u64 {
        u64::from(Arc::strong_count(&self.filter) > 1) * self.filter.bytes()
            + u64::from(Arc::strong_count(&self.ledger) > 1) * self.ledger.copy_bytes()
    }

    /// Whether recording the cells that `items` additions change is cheaper than making a copy.
    pub fn records_cells(&self, items: u64) -> bool {
        items == 1 || self.record_bytes(items) < self.copy_bytes() / 8
    }

    /// The memory that it takes to be able to undo `items` additions.
    pub fn undo_bytes(&self, items: u64) -> u64 {
        match self.records_cells(items) {
            true => self.record_bytes(items),
            false => self.copy_bytes(),
        }
    }

    /// Roughly the memory that a copy takes once it is written to.
    pub fn copy_bytes(&self) -> u64 {
        self.filter.bytes() + self.ledger.copy_bytes()
    }

    fn record_bytes(&self, items: u64) -> u64 {
        items.saturating_mul(change_bytes(self.filter.k() as usize))
    }

    /// Lets `work` change the filter and the ledger. If it fails, the ledger is put back, and so
    /// are the cells if `record` is set.
    pub async fn edit<T>(
        &mut self,
        record: bool,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<T, Error>,
    ) -> Result<(T, Edit), Error> {
        let mut edit = Edit {
            changes: Vec::new(),
            suffix: self.ledger.mark(),
            is_applied: true,
        };
        let result = work(&mut Transaction {
            filter: unshare(&mut self.filter)?,
            ledger: Arc::make_mut(&mut self.ledger),
            changes: record.then_some(&mut edit.changes),
        })
        .await;
        self.revision = Revision::fresh();
        match result {
            Ok(value) => Ok((value, edit)),
            Err(error) => self.reverse(&mut edit).and(Err(error)),
        }
    }

    /// Undoes the latest edit, or redoes the one last undone.
    pub fn reverse(&mut self, edit: &mut Edit) -> Result<(), Error> {
        let (filter, mut changes) = (unshare(&mut self.filter)?, edit.changes.iter());
        match edit.is_applied {
            true => changes.rev().try_for_each(|change| filter.revert(change))?,
            false => changes.try_for_each(|change| filter.reapply(change))?,
        }
        edit.is_applied = !edit.is_applied;
        Arc::make_mut(&mut self.ledger).swap_suffix(&mut edit.suffix);
        self.revision = Revision::fresh();
        Ok(())
    }
}

/// Asks for memory up front, on behalf of collections whose own growth would abort if refused.
pub fn check_memory(bytes: u64) -> Result<(), filter::Error> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX));
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&trial);
    reserved.map_err(|_| filter::Error::OutOfMemory(bytes))
}

/// [`Arc::make_mut`], except that memory which cannot be had is an error.
fn unshare(filter: &mut Arc<Filter>) -> Result<&mut Filter, filter::Error> {
    if Arc::get_mut(filter).is_none() {
        *filter = Arc::new(filter.try_clone()?);
    }
    Ok(Arc::make_mut(filter))
}

impl Edit {
    /// Roughly the memory that its cell changes take.
    pub fn bytes(&self) -> u64 {
        self.changes
            .iter()
            .map(|change| change_bytes(change.cells.len()))
            .sum()
    }
}

fn change_bytes(cells: usize) -> u64 {
    (size_of::<Change>() + cells * size_of::<filter::CellChange>()) as u64
}

impl Transaction<'_> {
    /// Makes one change to the filter.
    pub fn change(
        &mut self,
        make: impl FnOnce(&mut Filter) -> Result<Change, filter::Error>,
    ) -> Result<Change, Error> {
        let change = make(self.filter)?;
        if let Some(changes) = &mut self.changes {
            changes.push(change.clone());
        }
        Ok(change)
    }

    /// Adds a batch to the filter, but not to the ledger.
    pub fn add_all(&mut self, items: &[&str]) -> Result<(), Error> {
        let Some(changes) = &mut self.changes else {
            return add_batch(self.filter, items);
        };
        for (item, bytes) in items.iter().zip(Encoded::new(self.filter, items)?.slices()) {
            changes.push(
                self.filter
                    .add(bytes)
                    .map_err(|error| refusal(item, error))?,
            );
        }
        Ok(())
    }

    /// Adds about `items` items, on several threads if that pays, with the same result as on one.
    /// Each call of `feed` must add the next chunk, a millisecond's work or so, or else return
    /// `false`. Each thread feeds a filter of its own, and their union is the result.
    pub async fn add_chunks(
        &mut self,
        items: u64,
        job: &Job,
        feed: impl Fn(Adder) -> Result<bool, Error> + Sync,
    ) -> Result<(), Error> {
        let can_merge = self.filter.kind().can_merge();
        let bytes = self.filter.bytes();
        let spare_threads = job.host().threads() - 1;
        let pays = spare_threads > 0 && items >= PARALLEL_ITEMS.max(bytes / 8);
        if self.changes.is_some() || !can_merge || !pays {
            while feed(&mut |batch| self.add_all(batch))? {
                job.pause().await?;
            }
            return Ok(());
        }
        let mut parts: Vec<Filter> = (0..spare_threads.min(1 + (MAX_SPARE_BYTES / bytes) as usize))
            .map_while(|_| self.filter.empty_like().ok())
            .collect();
        let round = (CHUNKS_PER_ROUND * (parts.len() + 1)) as u64;
        let mut has_more = true;
        while has_more {
            let taken = AtomicU64::new(0);
            let results = job.map(parts.iter_mut().chain([&mut *self.filter]), |filter| {
                while taken.fetch_add(1, Relaxed) < round {
                    if !feed(&mut |batch| add_batch(filter, batch))? {
                        return Ok(false);
                    }
                }
                Ok::<_, Error>(true)
            });
            for result in results {
                has_more &= result?;
            }
            job.pause().await?;
        }
        Ok(parts.iter().try_for_each(|part| self.filter.union(part))?)
    }
}

fn add_batch(filter: &mut Filter, items: &[&str]) -> Result<(), Error> {
    let before = (filter.kind().cell_type() == CellType::Fingerprint).then(|| filter.ones());
    let added = filter.add_all(&Encoded::new(filter, items)?.slices());
    added.map_err(|error| match before {
        // Each item that went in took one slot.
        Some(before) => refusal(items[(filter.ones() - before) as usize], error),
        None => error.into(),
    })
}

/// Why `item`, one of many, could not be added. Repeats jam a cuckoo table long before it is full.
fn refusal(item: &str, error: filter::Error) -> Error {
    let item = human::quoted(item);
    let cause = match error {
        filter::Error::TooManyCopies => format!("{item} comes more than 8 times"),
        // Distinct items get further than this, even with bad luck in a small table.
        filter::Error::Full { used, slots } if used + 3 * slots.isqrt() < slots / 10 * 9 => {
            format!(
                "repeated items leave no room for {item}, with only {used} of {slots} slots used"
            )
        }
        error => return error.into(),
    };
    Error::new(format!(
        "{cause}: a cuckoo filter keeps every copy in the same 8 slots; \
         take the repeats out of the file, or use kind=standard or kind=counting"
    ))
}
